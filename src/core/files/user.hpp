#pragma once

#include <filesystem>
#include <string>

namespace corsac::files {

// Where this user's programs keep their data. It is absolute, and may not exist yet.
std::string userDataFolder();

// A new, empty folder that only this user can read. It is removed, with what it holds, when this is destroyed.
class TemporaryFolder {
public:
    TemporaryFolder();
    // A hidden one in `parent`, from where files can be renamed into place. Throws std::system_error.
    explicit TemporaryFolder(const std::filesystem::path& parent);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace corsac::files
