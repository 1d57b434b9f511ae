#pragma once

// What std::filesystem and the C library cannot do to files, or do differently on each system. Whatever has no other
// way to fail throws std::system_error.

#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace corsac::os {

// Nothing if it is not a regular file, is longer than `maxBytes` or cannot be read.
std::optional<std::string> readFile(const std::string& path, std::uint64_t maxBytes);

// False for a folder, a device or a path that names nothing.
bool isFile(const std::string& path);

// Fails if the file exists. Once this returns the bytes are on the disk.
void writeNewFile(const std::string& path, std::string_view bytes);

// Empties or makes a file, for a binary stream that the programs which this one starts do not inherit. Gives null, and
// sets errno, if it cannot.
std::FILE* createStream(const std::string& path);

// Once these return, a file's bytes or a folder's list of names outlast a power cut.
void syncFile(const std::string& path);
void syncFolder(const std::string& path);

// Moves a file or folder on its disk in one step, replacing any file at `to`. On Windows, where a virus scanner or a
// reader that has either open prevents it, it waits up to two seconds for them.
void rename(const std::string& from, const std::string& to);

// Whether some program has the file open in a way that keeps it from being removed or replaced. Only Windows has one.
bool isHeldOpen(const std::string& path);

// Makes a folder whose path is `prefix` and a few random letters, and gives that path. On Linux only this user can read
// it. On Windows it has its parent's permissions.
std::string makeUniqueFolder(const std::string& prefix);

// Only one lives for a folder at a time, among all threads and processes. A killed process frees its own. Where the
// system gives no lock, it holds nothing.
class FolderLock {
public:
    explicit FolderLock(const std::string& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    std::intptr_t handle_;
};

// What a file or folder keeps when it is renamed or moved on its disk, and what no copy of it has.
struct FileId {
    std::uint64_t number = 0;  // a disk gives it out again once the file is deleted
    std::int64_t madeNs = 0;   // since 1970
};
// Nothing if the file is missing, or its disk does not say when files were made.
std::optional<FileId> fileIdOf(const std::string& path);

// It differs once a file has been written to or replaced. Nothing unless the path names a regular file with bytes in
// it.
using FileStamp = std::array<std::int64_t, 4>;
std::optional<FileStamp> stampOf(const std::string& path);

}  // namespace corsac::os
