#include "files/watcher.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace corsac::files {

using namespace std::chrono_literals;

namespace {

// Files that are saved together are given together, unless something writes to their folder without a pause.
constexpr auto quietTime = 30ms, longestWait = 150ms;
// A program may keep a file open for good.
constexpr auto longestWrite = 2s;

}  // namespace

Watcher::Watcher() try {
} catch (const std::system_error& error) {
    fail("--watch: cannot watch files: {}; {}", error.code().message(), os::watchLimitsRemedy);
}

void Watcher::watch(const std::string& path) {
    if (!events_.watch(path) && !std::exchange(warned_, true))
        warn(fmt::format("--watch: cannot watch {}; {}", path, os::watchLimitsRemedy));
}

void Watcher::add(const std::string& path) {
    if (stamps_.contains(path)) return;
    watch(path);
    stamps_[path] = os::stampOf(path);
}

bool Watcher::isTimeToLook(Clock::time_point now) {
    const bool happened = events_.poll();
    if (std::erase_if(unfinished_, [&](const auto& file) { return !events_.isBeingWritten(file.first); }) > 0 ||
        happened) {
        firstEvent_ = firstEvent_.value_or(now);
        lastEvent_ = now;
    }
    return (firstEvent_ && (now - lastEvent_ >= quietTime || now - *firstEvent_ >= longestWait)) ||
           std::ranges::any_of(unfinished_, [&](const auto& file) { return now - file.second.since >= longestWrite; });
}

std::vector<std::string> Watcher::takeChanges(Clock::time_point now) {
    if (!isTimeToLook(now)) return {};
    firstEvent_.reset();

    const std::map<std::string, Unfinished> waited = std::exchange(unfinished_, {});
    std::vector<std::string> changed;
    for (auto& [path, known] : stamps_) {
        std::optional<os::FileStamp> stamp = os::stampOf(path);
        if (stamp && stamp == known) continue;
        watch(path);
        // It may have come before its new folder was watched.
        if (!stamp) stamp = os::stampOf(path);
        if (!stamp) continue;
        const auto earlier = waited.find(path);
        const auto since = earlier != waited.end() && earlier->second.stamp == stamp ? earlier->second.since : now;
        if (now - since < longestWrite && events_.isBeingWritten(path)) {
            unfinished_[path] = {*stamp, since};
        } else {
            known = stamp;
            changed.push_back(path);
        }
    }
    return changed;
}

}  // namespace corsac::files
