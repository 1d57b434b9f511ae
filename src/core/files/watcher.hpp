#pragma once

#include "os/file.hpp"
#include "os/file_events.hpp"

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace corsac::files {

// Notices when files are saved. The system says when to look and who is still writing, and a file's stamp says what
// differs, so it does not matter how the new content got to its path: written, renamed, linked, or moved in with its
// folder.
class Watcher {
public:
    using Clock = std::chrono::steady_clock;

    Watcher();

    // Neither the file nor its folder need exist yet. Adding it again does nothing.
    void add(const std::string& path);
    // The files that were saved since they were added or last given. One that is missing, empty or still being written
    // is in mid-save, and has to wait. It never blocks.
    std::vector<std::string> takeChanges(Clock::time_point now = Clock::now());

private:
    // A file that has changed, and that its writer still has open.
    struct Unfinished {
        os::FileStamp stamp;
        Clock::time_point since;
    };

    void watch(const std::string& path);
    bool isTimeToLook(Clock::time_point now);

    os::FileEvents events_;
    std::map<std::string, std::optional<os::FileStamp>> stamps_;
    std::map<std::string, Unfinished> unfinished_;
    std::optional<Clock::time_point> firstEvent_;
    Clock::time_point lastEvent_;
    bool warned_ = false;
};

}  // namespace corsac::files
