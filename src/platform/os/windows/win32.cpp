#include "os/windows/win32.hpp"

#include <algorithm>

namespace corsac::os {

std::wstring wide(std::string_view text) {
    const int size = static_cast<int>(text.size());
    std::wstring result(text.size(), L'\0');
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
    return result;
}

std::string narrow(std::wstring_view text) {
    const int size = static_cast<int>(text.size());
    std::string result(3 * text.size(), '\0');
    result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr, nullptr));
    return result;
}

std::error_code errorCode(DWORD code) {

    if (code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME)
        return std::make_error_code(std::errc::no_such_file_or_directory);
    const std::error_code error(static_cast<int>(code), std::system_category());
    const std::error_condition portable = error.default_error_condition();
    const bool isClearer = code != ERROR_SHARING_VIOLATION && portable.category() == std::generic_category();
    return isClearer ? std::error_code(portable.value(), std::generic_category()) : error;
}

void require(bool succeeded) {
    if (succeeded) return;
    const std::error_code error = errorCode();
    throw std::system_error(error);
}

Handle openPath(const std::wstring& path, DWORD access, DWORD share, DWORD disposition, DWORD flags) {
    HANDLE file = CreateFileW(path.c_str(), access, share, nullptr, disposition, flags, nullptr);
    return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

void writeAll(const Handle& file, std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written))
        require(WriteFile(file.get(), bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 24), &written, nullptr));
}

std::wstring variable(const wchar_t* name) {
    return filledText([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(name, text, size); });
}

}  // namespace corsac::os
