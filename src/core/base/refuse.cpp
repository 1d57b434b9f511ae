#include "base/refuse.hpp"

#include "base/fail.hpp"

#include <atomic>
#include <mutex>
#include <set>

namespace corsac {

namespace {

std::atomic<bool> lupaGame = false;

}  // namespace

void warnOnce(const std::string& problem) {
    static std::mutex mutex;
    static std::set<std::string> reported;
    const std::scoped_lock lock(mutex);
    if (reported.insert(problem).second) warn(problem);
}

void refuse(const std::string& problem) {
    if (!lupaGame) fail("{}", problem);
    warnOnce(problem);
}

void refusals::setLupaGame(bool isLupaGame) { lupaGame = isLupaGame; }

}  // namespace corsac
