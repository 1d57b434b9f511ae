#include "app/reload.hpp"

#include "base/fail.hpp"
#include "files/reload.hpp"

#include <corsac/audio.hpp>

#include <cstdio>
#include <utility>

namespace corsac::reload {

namespace {

std::map<std::string, errors::Failure> standing;
bool restartWanted = false;

}  // namespace

std::vector<std::string> poll() {
    std::vector<std::string> paths;
    for (const auto& [path, problem] : files::reloadSaved()) {
        report(path, problem);
        paths.push_back(path);
    }
    return paths;
}

void report(const std::string& path, const std::string& problem) {
    if (problem.empty()) {
        standing.erase(path);
    } else if (!standing.contains(path) || standing.at(path).report != problem) {
        const errors::Failure& failure = standing.insert_or_assign(path, errors::Failure(problem)).first->second;
        std::fflush(stdout);
        warn(fmt::format("{} is not reloaded, and its last good version stays:\n{}", path, failure.text()));
    }
}

const std::map<std::string, errors::Failure>& problems() { return standing; }

void requestRestart() { restartWanted = true; }

bool takeRestart() {
    if (!std::exchange(restartWanted, false)) return false;
    standing.clear();
    audio::reset();
    return true;
}

}  // namespace corsac::reload
