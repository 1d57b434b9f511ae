#include "files/user.hpp"

#include "base/fail.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

// The XDG Base Directory Specification has a relative path ignored.
fs::path absoluteIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? fs::path(value) : fs::path();
}

}  // namespace

std::string userCacheFolder() {
    if (const fs::path cache = absoluteIn("XDG_CACHE_HOME"); !cache.empty()) return cache;
    const fs::path home = absoluteIn("HOME");
    return home.empty() ? home : home / ".cache";
}

std::string userDataFolder() {
    if (const fs::path data = absoluteIn("XDG_DATA_HOME"); !data.empty()) return data;
    if (const fs::path home = absoluteIn("HOME"); !home.empty()) return home / ".local/share";
    fail("there is no folder for the user's data; set HOME or XDG_DATA_HOME to an absolute path");
}

std::string programName() { return program_invocation_short_name; }

std::string programPath() { return fs::read_symlink("/proc/self/exe"); }

std::optional<FileId> fileIdOf(const std::string& path) {
    struct statx found = {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &found) != 0 || (found.stx_mask & STATX_BTIME) == 0 ||
        found.stx_btime.tv_sec == 0)
        return std::nullopt;
    return FileId{found.stx_ino, found.stx_btime.tv_sec * 1'000'000'000 + found.stx_btime.tv_nsec};
}

TemporaryFolder::TemporaryFolder() : path_(fs::absolute(fs::temp_directory_path()) / "corsac-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
        fail("cannot make {} ({}); set TMPDIR to a folder that can be written", path_,
             std::generic_category().message(errno));
}

TemporaryFolder::TemporaryFolder(const std::string& parent) : path_(fs::absolute(parent) / ".corsac-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace corsac::files
