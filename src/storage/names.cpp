#include "storage/names.hpp"

#include "base/fail.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <zlib.h>

#include <regex>

namespace corsac::storage {

namespace {

constexpr std::size_t maxNameBytes = 128;

// What Windows forbids is refused here too, so that saves can move between systems.
bool isAllowed(std::string_view name, std::size_t i) {
    const auto c = static_cast<unsigned char>(name[i]);
    if (c == '.' || c == ' ') return i != 0 && i + 1 != name.size();
    return c >= 0x20 && c != 0x7f && std::string_view(R"(/\:*?"<>|)").find(name[i]) == std::string_view::npos;
}

// No name starts with a dot, and the checksum tells apart those that differ only in letter case.
std::string markOf(std::string_view name) {
    return fmt::format(".{:08x}-", crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

// Windows 11 allows most of these with an extension, and Windows 10 none.
bool namesDevice(const std::string& name) {
    static const std::regex device(R"((con|conin\$|conout\$|prn|aux|nul|(com|lpt)(\d|¹|²|³)) *(\..*)?)",
                                   std::regex::icase);
    return std::regex_match(name, device);
}

}  // namespace

std::string tamed(std::string_view text) {
    std::string name(text.substr(0, maxNameBytes));
    for (std::size_t i = 0; i < name.size(); ++i)
        if (!isAllowed(name, i)) name[i] = '_';
    return name.empty() ? "_" : name;
}

void checkName(std::string_view call, const std::string& name) {
    if (tamed(name) != name)
        fail("{}: \"{}\" cannot be a name; use 1 to {} bytes, with no dot or space at either end, no control "
             "character and none of / \\ : * ? \" < > |",
             call, name.substr(0, 40).c_str(), maxNameBytes);
}

std::string pathIn(const std::string& folder, const std::string& name) {
    std::string plain = folder + "/" + name, marked = folder + "/" + markOf(name) + name;
    std::error_code unreadable;
    if (std::filesystem::exists(os::pathOf(marked), unreadable) || os::findsOtherName(plain)) return marked;
    const bool isUsable = !namesDevice(name) || os::isFile(plain) || std::filesystem::is_directory(plain, unreadable);
    return isUsable ? plain : marked;
}

std::string unmarked(const std::string& fileName) {
    const std::string name = fileName.substr(fileName.find('-') + 1);
    return fileName == markOf(name) + name ? name : fileName;
}

}  // namespace corsac::storage
