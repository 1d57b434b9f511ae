// Windows lets nobody rename a folder above one that is being watched. So only the working directory is, which the
// process holds anyway. Each poll also looks at a few of the files in turn, which finds the changes outside that
// folder, behind links, and on drives that report none.

#include "os/file_events.hpp"

#include "os/file.hpp"
#include "os/windows/win32.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace corsac::os {

struct FileEvents::Impl {
    ~Impl() {
        if (changes != INVALID_HANDLE_VALUE) FindCloseChangeNotification(changes);
    }

    HANDLE changes = INVALID_HANDLE_VALUE;
    std::map<std::string, std::optional<FileStamp>> stamps;
    std::string lastSeen;
};

FileEvents::FileEvents() : impl_(std::make_unique<Impl>()) {}
FileEvents::~FileEvents() = default;

bool FileEvents::watch(const std::string& path) {
    constexpr DWORD events = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
                             FILE_NOTIFY_CHANGE_LAST_WRITE;
    if (impl_->stamps.empty()) impl_->changes = FindFirstChangeNotificationW(L".", TRUE, events);
    impl_->stamps[path] = stampOf(path);
    return true;
}

bool FileEvents::poll() {
    constexpr std::size_t filesPerPoll = 8;
    bool any = impl_->changes != INVALID_HANDLE_VALUE && WaitForSingleObject(impl_->changes, 0) == WAIT_OBJECT_0;
    if (any) FindNextChangeNotification(impl_->changes);
    for (std::size_t i = 0; i < std::min(filesPerPoll, impl_->stamps.size()); ++i) {
        auto file = impl_->stamps.upper_bound(impl_->lastSeen);
        if (file == impl_->stamps.end()) file = impl_->stamps.begin();
        impl_->lastSeen = file->first;
        const std::optional<FileStamp> stamp = stampOf(file->first);
        any |= std::exchange(file->second, stamp) != stamp;
    }
    return any;
}

// Opening a file without sharing it with writers fails if it has one.
bool FileEvents::isBeingWritten(const std::string& path) const {
    const std::wstring name = wide(path);
    return !openPath(name, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE) &&
           GetLastError() == ERROR_SHARING_VIOLATION;
}

const char* const watchLimitsRemedy = "close other programs";

}  // namespace corsac::os
