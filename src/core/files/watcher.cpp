#include "files/watcher.hpp"

#include "base/fail.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

namespace corsac::files {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

// Files that are saved together are given together, unless something writes to their folder without a pause.
constexpr auto quietTime = 30ms, longestWait = 150ms;
// A program may keep a file open for good.
constexpr auto longestWrite = 2s;

constexpr std::uint32_t events = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_MOVED_TO | IN_ATTRIB | IN_ONLYDIR;

}  // namespace

Watcher::Watcher() : inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    if (inotify_ < 0)
        fail("--watch: cannot watch files: {}; close other programs that do, or raise fs.inotify.max_user_instances",
             std::strerror(errno));
}

Watcher::~Watcher() { close(inotify_); }

std::optional<Watcher::Stamp> Watcher::stampOf(const std::string& path) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return std::nullopt;
    return Stamp{static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
                 status.st_ctim.tv_nsec};
}

// Every folder on the way, since any may be made or replaced, and the one that a link leads to.
Watcher::Place Watcher::watchFoldersOf(const std::string& path) {
    const auto watch = [&](const fs::path& folder) {
        const int id = inotify_add_watch(inotify_, folder.c_str(), events);
        if (id < 0 && errno == ENOSPC && !std::exchange(warned_, true))
            warn(fmt::format("--watch: cannot watch {}; raise fs.inotify.max_user_watches", folder.string()));
        return id;
    };
    fs::path folder = ".";
    if (fs::path(path).is_relative()) watch(folder);
    for (const fs::path& part : fs::path(path).parent_path())
        if (watch(folder /= part) < 0 && errno == ENOENT) return {-1, ""};
    std::error_code error;
    const fs::path real = fs::is_symlink(path, error) ? fs::canonical(path, error) : folder / fs::path(path).filename();
    return {watch(real.parent_path()), real.filename()};
}

void Watcher::add(const std::string& path) {
    if (files_.contains(path)) return;
    Place place = watchFoldersOf(path);
    files_[path] = {stampOf(path), std::move(place)};
}

void Watcher::readEvents(Clock::time_point now) {
    alignas(inotify_event) std::array<char, 4096> buffer;
    for (ssize_t size = 0; (size = ::read(inotify_, buffer.data(), buffer.size())) > 0;) {
        firstEvent_ = firstEvent_.value_or(now);
        lastEvent_ = now;
        for (const char* at = buffer.data(); at < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(at);
            const Place place{event.wd, event.len ? event.name : ""};
            if (event.mask & IN_MODIFY) writing_[place] = now;
            if (event.mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) writing_.erase(place);
            at += sizeof event + event.len;
        }
    }
}

std::vector<std::string> Watcher::takeChanges(Clock::time_point now) {
    readEvents(now);
    const bool gaveUp = std::erase_if(writing_, [&](const auto& file) { return now - file.second > longestWrite; }) > 0;
    const bool settled = firstEvent_ && (now - lastEvent_ >= quietTime || now - *firstEvent_ >= longestWait);
    if (!gaveUp && !settled) return {};
    firstEvent_.reset();

    std::vector<std::string> changed;
    for (auto& [path, file] : files_) {
        std::optional<Stamp> stamp = stampOf(path);
        if (stamp && stamp == file.stamp) continue;
        file.place = watchFoldersOf(path);
        // It may have come before its new folder was watched.
        if (!stamp) stamp = stampOf(path);
        if (!stamp || writing_.contains(file.place)) continue;
        file.stamp = stamp;
        changed.push_back(path);
    }
    return changed;
}

}  // namespace corsac::files
