#pragma once

// What each file that calls Windows needs.

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <windows.h>

namespace corsac::os {

// Between UTF-8 and UTF-16. What is not valid becomes U+FFFD.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// As an errno value where there is one, so that it reads and compares as on Linux.
std::error_code errorCode(DWORD code = GetLastError());

// Throws std::system_error with the thread's last error.
void require(bool succeeded);

struct CloseHandleCall {
    void operator()(HANDLE handle) const {
        const DWORD error = GetLastError();
        CloseHandle(handle);
        SetLastError(error);
    }
};
using Handle = std::unique_ptr<void, CloseHandleCall>;

inline constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Opens a file or a folder, or gives null. With no `access` it is in no other program's way.
Handle openPath(const std::wstring& path, DWORD access = 0, DWORD share = shareAll, DWORD disposition = OPEN_EXISTING,
                DWORD flags = FILE_FLAG_BACKUP_SEMANTICS);

void writeAll(const Handle& file, std::string_view bytes);

// The value of an environment variable, or empty.
std::wstring variable(const wchar_t* name);

// Calls a function of Windows that fills a buffer with text, and that gives the size needed if the buffer is too small.
// It gives empty text if the call fails.
template <class Fill>
std::wstring filledText(Fill fill) {
    for (std::wstring text(MAX_PATH, L'\0');;) {
        const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
        const bool fitted = size < text.size();
        text.resize(fitted ? size : 2 * size);
        if (fitted) return text;
    }
}

}  // namespace corsac::os
