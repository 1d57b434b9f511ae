#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace corsac::files {

// Notices when files are saved. inotify says when to look and who is still writing, and `stat` says what differs, so it
// does not matter how the new content got to its path: written, renamed, linked, or moved in with its folder.
class Watcher {
public:
    using Clock = std::chrono::steady_clock;

    Watcher();
    ~Watcher();
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    // Neither the file nor its folder need exist yet. Adding it again does nothing.
    void add(const std::string& path);
    // The files that were saved since they were added or last given. One that is missing, empty or still being written
    // is in mid-save, and has to wait. It never blocks.
    std::vector<std::string> takeChanges(Clock::time_point now = Clock::now());

private:
    using Stamp = std::array<std::int64_t, 4>;
    using Place = std::pair<int, std::string>;  // a folder's watch, and a name in it
    struct File {
        std::optional<Stamp> stamp;
        Place place;
    };

    static std::optional<Stamp> stampOf(const std::string& path);
    Place watchFoldersOf(const std::string& path);
    void readEvents(Clock::time_point now);

    int inotify_;
    std::map<std::string, File> files_;
    std::map<Place, Clock::time_point> writing_;  // when each was last written to and not closed
    std::optional<Clock::time_point> firstEvent_;
    Clock::time_point lastEvent_;
    bool warned_ = false;
};

}  // namespace corsac::files
