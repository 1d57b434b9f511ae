#include "os/file.hpp"

#include "os/linux/descriptor.hpp"

#include <cstdlib>

#include <sys/file.h>
#include <sys/stat.h>

namespace corsac::os {

namespace {

std::optional<struct stat> statusOfFile(const std::string& path) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return status;
}

}  // namespace

std::optional<std::string> readFile(const std::string& path, std::uint64_t maxBytes) {
    // Opening a pipe would otherwise wait for a writer.
    const int number = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (number < 0) return std::nullopt;
    const Descriptor file(number);
    struct stat status = {};
    if (fstat(number, &status) != 0 || !S_ISREG(status.st_mode) ||
        static_cast<std::uint64_t>(status.st_size) > maxBytes)
        return std::nullopt;
    std::string bytes(status.st_size, '\0');
    for (std::size_t at = 0; at < bytes.size();) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(number, &bytes[at], bytes.size() - at));
        if (count <= 0) return std::nullopt;
        at += count;
    }
    return bytes;
}

bool isFile(const std::string& path) { return statusOfFile(path).has_value(); }

void writeNewFile(const std::string& path, std::string_view bytes) {
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    file.write(bytes);
    file.sync();
}

std::FILE* createStream(const std::string& path) { return std::fopen(path.c_str(), "wbe"); }

void syncFile(const std::string& path) { Descriptor(path, O_RDONLY).sync(); }

void syncFolder(const std::string& path) { Descriptor(path, O_DIRECTORY).sync(); }

void rename(const std::string& from, const std::string& to) { checked(std::rename(from.c_str(), to.c_str())); }

bool isHeldOpen(const std::string& /*path*/) { return false; }

std::string makeUniqueFolder(const std::string& prefix) {
    std::string path = prefix + "XXXXXX";
    if (mkdtemp(path.data()) == nullptr) checked(-1);
    return path;
}

FolderLock::FolderLock(const std::string& folder) : handle_(Descriptor(folder, O_DIRECTORY).release()) {
    TEMP_FAILURE_RETRY(flock(static_cast<int>(handle_), LOCK_EX));
}

FolderLock::~FolderLock() { close(static_cast<int>(handle_)); }

std::optional<FileId> fileIdOf(const std::string& path) {
    struct statx found = {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &found) != 0 || (found.stx_mask & STATX_BTIME) == 0 ||
        found.stx_btime.tv_sec == 0)
        return std::nullopt;
    return FileId{found.stx_ino, found.stx_btime.tv_sec * 1'000'000'000 + found.stx_btime.tv_nsec};
}

std::optional<FileStamp> stampOf(const std::string& path) {
    const std::optional<struct stat> status = statusOfFile(path);
    if (!status || status->st_size == 0) return std::nullopt;
    return FileStamp{static_cast<std::int64_t>(status->st_ino), status->st_size, status->st_ctim.tv_sec,
                     status->st_ctim.tv_nsec};
}

}  // namespace corsac::os
