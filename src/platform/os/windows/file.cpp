#include "os/file.hpp"

#include "os/windows/win32.hpp"

#include <algorithm>
#include <random>

namespace corsac::os {

namespace {

// A virus scanner or an indexer opens each file that has just been written, for a moment.
template <class Attempt>
auto patiently(bool alsoIfDenied, Attempt attempt) {
    constexpr DWORD longestPauseMs = 1024;
    for (DWORD pauseMs = 1;; pauseMs *= 2) {
        auto result = attempt();
        const DWORD error = GetLastError();
        const bool isBusy = error == ERROR_SHARING_VIOLATION || (alsoIfDenied && error == ERROR_ACCESS_DENIED);
        if (result || !isBusy || pauseMs > longestPauseMs) return result;
        Sleep(pauseMs);
    }
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

struct FileInfo {
    bool isFolder;
    std::uint64_t disk, number, size;
    std::int64_t made, written;  // in tenths of a microsecond since 1601
};

// Nothing for a device, such as "nul" or a pipe.
std::optional<FileInfo> infoOf(const Handle& file) {
    BY_HANDLE_FILE_INFORMATION info;
    if (!file || GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &info))
        return std::nullopt;
    const auto ticks = [](FILETIME time) {
        return static_cast<std::int64_t>(joined(time.dwHighDateTime, time.dwLowDateTime));
    };
    return FileInfo{.isFolder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
                    .disk = info.dwVolumeSerialNumber,
                    .number = joined(info.nFileIndexHigh, info.nFileIndexLow),
                    .size = joined(info.nFileSizeHigh, info.nFileSizeLow),
                    .made = ticks(info.ftCreationTime),
                    .written = ticks(info.ftLastWriteTime)};
}

}  // namespace

std::optional<std::string> readFile(const std::string& path, std::uint64_t maxBytes) {
    const std::wstring name = wide(path);
    const Handle file = patiently(false, [&] { return openPath(name, GENERIC_READ); });
    const std::optional<FileInfo> info = infoOf(file);
    if (!info || info->isFolder || info->size > maxBytes) return std::nullopt;
    std::string bytes(info->size, '\0');
    DWORD count = 0;
    for (std::size_t at = 0; at < bytes.size(); at += count)
        if (!ReadFile(file.get(), &bytes[at], std::min<std::size_t>(bytes.size() - at, 1 << 24), &count, nullptr) ||
            count == 0)
            return std::nullopt;
    return bytes;
}

bool isFile(const std::string& path) {
    const std::optional<FileInfo> info = infoOf(openPath(wide(path)));
    return info && !info->isFolder;
}

void writeNewFile(const std::string& path, std::string_view bytes) {
    const Handle file = openPath(wide(path), GENERIC_WRITE, shareAll, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    require(file != nullptr);
    writeAll(file, bytes);
    require(FlushFileBuffers(file.get()));
}

std::FILE* createStream(const std::string& path) { return _wfopen(wide(path).c_str(), L"wbN"); }

void syncFile(const std::string& path) {
    const std::wstring name = wide(path);
    // Flushing needs the right to write, which the copy of a read-only file does not give.
    const DWORD attributes = GetFileAttributesW(name.c_str());
    const bool isReadOnly = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
    if (isReadOnly) SetFileAttributesW(name.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
    const Handle file = patiently(false, [&] { return openPath(name, GENERIC_WRITE); });
    require(file && FlushFileBuffers(file.get()));
    if (isReadOnly) SetFileAttributesW(name.c_str(), attributes);
}

// NTFS keeps names in its journal, which `rename` writes through.
void syncFolder(const std::string& /*path*/) {}

void rename(const std::string& from, const std::string& to) {
    const std::wstring source = wide(from), target = wide(to);
    // Windows denies access to a file that is open, and also, for good, to a folder or a read-only file.
    const DWORD attributes = GetFileAttributesW(target.c_str());
    const bool mayBeOpen = attributes == INVALID_FILE_ATTRIBUTES ||
                           (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0;
    require(patiently(mayBeOpen, [&] {
        return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    }));
}

bool isHeldOpen(const std::string& path) {
    const std::wstring name = wide(path);
    return !openPath(name, DELETE) && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::string makeUniqueFolder(const std::string& prefix) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (std::random_device random;;) {
        std::string path = prefix;
        for (int i = 0; i < 6; ++i) path += letters[random() % letters.size()];
        if (CreateDirectoryW(wide(path).c_str(), nullptr)) return path;
        require(GetLastError() == ERROR_ALREADY_EXISTS);
    }
}

// A folder cannot be locked, so a mutex is named after it.
FolderLock::FolderLock(const std::string& folder) {
    const std::optional<FileInfo> info = infoOf(openPath(wide(folder)));
    require(info.has_value());
    const std::string name = "Global\\corsac-folder-" + std::to_string(info->disk) + "-" + std::to_string(info->number);
    HANDLE mutex = CreateMutexW(nullptr, FALSE, wide(name).c_str());
    if (mutex) WaitForSingleObject(mutex, INFINITE);
    handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

FolderLock::~FolderLock() {
    if (const Handle mutex{reinterpret_cast<HANDLE>(handle_)}) ReleaseMutex(mutex.get());
}

std::optional<FileId> fileIdOf(const std::string& path) {
    constexpr std::int64_t ticksBefore1970 = 116'444'736'000'000'000;
    const std::optional<FileInfo> info = infoOf(openPath(wide(path)));
    if (!info || info->made <= ticksBefore1970) return std::nullopt;
    return FileId{info->number, (info->made - ticksBefore1970) * 100};
}

std::optional<FileStamp> stampOf(const std::string& path) {
    const Handle file = openPath(wide(path));
    const std::optional<FileInfo> info = infoOf(file);
    if (!info || info->isFolder || info->size == 0) return std::nullopt;
    // A copy over the file brings its own time of writing, but not its time of change.
    FILE_BASIC_INFO times = {};
    GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
    return FileStamp{static_cast<std::int64_t>(info->number), static_cast<std::int64_t>(info->size), info->written,
                     times.ChangeTime.QuadPart};
}

}  // namespace corsac::os
