#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace corsac::files {

// Where this user's programs keep their data. It is absolute, and may not exist yet.
std::string userDataFolder();
// Likewise for files that can be made again. It is empty if the user has no such folder.
std::string userCacheFolder();

// The running program's file name.
std::string programName();
// Absolute, with no links in it.
std::string programPath();

// What a file or folder keeps when it is renamed or moved on its disk, and what no copy of it has.
struct FileId {
    std::uint64_t number = 0;  // a disk gives it out again once the file is deleted
    std::int64_t madeNs = 0;   // since 1970
};
// Nothing if the file is missing, or its disk does not say when files were made.
std::optional<FileId> fileIdOf(const std::string& path);

// A new, empty folder that only this user can read. It is removed, with what it holds, when this is destroyed.
class TemporaryFolder {
public:
    TemporaryFolder();
    // A hidden one in `parent`, from where files can be renamed into place. Throws std::system_error.
    explicit TemporaryFolder(const std::string& parent);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace corsac::files
