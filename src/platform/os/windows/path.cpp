#include "os/path.hpp"

#include "os/windows/win32.hpp"

#include <algorithm>

namespace corsac::os {

namespace fs = std::filesystem;

std::string text(const fs::path& path) {
    std::string slashed = narrow(path.native());
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    return slashed;
}

fs::path pathOf(std::string_view text) { return wide(text); }

bool isRooted(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

std::string realPath(const fs::path& path, std::error_code& error) {
    const Handle file = openPath(path.native());
    error = file ? std::error_code() : errorCode();
    if (error) return {};
    std::string real = text(
        filledText([&](wchar_t* name, DWORD size) { return GetFinalPathNameByHandleW(file.get(), name, size, 0); }));
    // Devices, and the drives of some RAM disks, have no final path.
    if (real.empty()) return text(fs::absolute(path, error));
    if (real.starts_with("//?/UNC/")) return real.replace(0, 8, "//");
    return real.starts_with("//?/") ? real.substr(4) : real;
}

bool isSpelledAsOnDisk(const std::string& path) {
    if (isRooted(path)) return true;
    for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        end = std::min(path.find('/', start), path.size());
        const std::string_view name = std::string_view(path).substr(start, end - start);
        if (!name.empty() && name != "." && name != ".." && findsOtherName(path.substr(0, end))) return false;
    }
    return true;
}

bool findsOtherName(const std::string& path) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(wide(path).c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return narrow(found.cFileName) != path.substr(path.rfind('/') + 1);
}

std::u32string foldCase(const std::string& name) {
    std::wstring letters = wide(name);
    const int size = static_cast<int>(letters.size());
    // The file system compares names in upper case.
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, letters.data(), size, letters.data(), size, nullptr, nullptr,
                  0);
    return {letters.begin(), letters.end()};
}

}  // namespace corsac::os
