#pragma once

// A path in a std::string is UTF-8, with "/" between its folders, on every system.

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace corsac::os {

// The one way from a std::filesystem::path to a string. On Windows a path does not convert by itself, string() has
// backslashes, and generic_string() spoils the name of a network share.
std::string text(const std::filesystem::path& path);

// The other way, for a name that may not be UTF-8. On Windows the constructor of a path throws at such a name.
std::filesystem::path pathOf(std::string_view text);

// Whether the path is not relative to the working directory. On Windows that includes "/a" and "C:a".
bool isRooted(std::string_view path);

// The absolute path of something that exists, with no links in it, and spelled as on the disk. Use it in place of
// std::filesystem::canonical, which on Windows does neither. It is empty if there is an error.
std::string realPath(const std::filesystem::path& path, std::error_code& error);
// Throws std::filesystem::filesystem_error.
std::string realPath(const std::filesystem::path& path);

// False if a relative path finds its file only because Windows overlooks something: letter case, "\" for "/", or a dot
// or space at the end of a name. Ask only about a file that exists.
bool isSpelledAsOnDisk(const std::string& path);

// Whether the path would find a file of another name. On Windows it does if the two differ only in letter case.
bool findsOtherName(const std::string& path);

// Equal for two names that differ only in letter case.
std::u32string foldCase(const std::string& name);

}  // namespace corsac::os
