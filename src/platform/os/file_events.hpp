#pragma once

#include <memory>
#include <string>

namespace corsac::os {

// Says when it is worth looking at some files again. It may say so when none has changed. Nothing here blocks.
class FileEvents {
public:
    // Throws std::system_error.
    FileEvents();
    ~FileEvents();
    FileEvents(const FileEvents&) = delete;
    FileEvents& operator=(const FileEvents&) = delete;

    // Neither the file nor its folder need exist yet. Call it again when the file is missing or has changed, since its
    // folders may be new ones. Gives false if the system's limit on watches is reached.
    bool watch(const std::string& path);
    // Whether anything has happened since the last call.
    bool poll();
    // Whether a program is in the middle of writing a watched file.
    bool isBeingWritten(const std::string& path) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

// What to do when files cannot be watched, for an error.
extern const char* const watchLimitsRemedy;

}  // namespace corsac::os
