#include "os/path.hpp"

#include <clocale>
#include <cwctype>

namespace corsac::os {

namespace fs = std::filesystem;

std::string text(const fs::path& path) { return path.native(); }

fs::path pathOf(std::string_view text) { return text; }

bool isRooted(std::string_view path) { return path.starts_with('/'); }

std::string realPath(const fs::path& path, std::error_code& error) { return fs::canonical(path, error); }

bool isSpelledAsOnDisk(const std::string& /*path*/) { return true; }

bool findsOtherName(const std::string& /*path*/) { return false; }

std::u32string foldCase(const std::string& name) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::u32string letters;
    try {
        letters = fs::path(name).u32string();
    } catch (const fs::filesystem_error&) {
        letters.assign(name.begin(), name.end());  // it is not UTF-8
    }
    for (char32_t& letter : letters) letter = unicode ? towlower_l(letter, unicode) : std::towlower(letter);
    return letters;
}

}  // namespace corsac::os
