#include "pack/windows_program.hpp"

#include "desktop/icon.hpp"
#include "formats/image.hpp"
#include "formats/square.hpp"
#include "pack/bytes.hpp"
#include "pack/pe_file.hpp"

#include <array>
#include <charconv>
#include <filesystem>

namespace corsac::pack {

namespace {

constexpr std::uint32_t iconType = 3, iconGroupType = 14, versionType = 16;
constexpr std::uint32_t english = 0x409, unicodePage = 1200;
// Those that Windows asks for, at display scales of up to 200%.
constexpr std::uint64_t iconSides[] = {16, 20, 24, 32, 40, 48, 64, 96, 256};

// An icon's image is a bitmap of twice its height, bottom row first: the colours, and then a mask of one bit a pixel.
std::string bitmapOf(const Pixels& icon) {
    const std::uint64_t side = icon.width, maskRow = roundUp(side, 32) / 8;
    std::string bytes, mask(maskRow * side, '\0');
    addNumbers(bytes, 4, {40, side, 2 * side});
    addNumbers(bytes, 2, {1, 32});
    addNumbers(bytes, 4, {0, 4 * side * side + mask.size(), 0, 0, 0, 0});
    for (std::uint64_t row = 0; row < side; ++row) {
        for (std::uint64_t x = 0; x < side; ++x) {
            const std::uint8_t* pixel = &icon.rgba[4 * ((side - 1 - row) * side + x)];
            addNumbers(bytes, 1, {pixel[2], pixel[1], pixel[0], pixel[3]});
            char& bits = mask[row * maskRow + x / 8];
            if (pixel[3] == 0) bits = static_cast<char>(bits | 0x80 >> x % 8);
        }
    }
    return bytes + mask;
}

void setIcon(Resources& resources, const Pixels& picture) {
    resources.erase(iconType);
    resources.erase(iconGroupType);
    std::string group;
    addNumbers(group, 2, {0, 1, std::size(iconSides)});
    std::uint32_t id = 0;
    for (const std::uint64_t side : iconSides) {
        const Pixels icon = formats::fitInSquare(picture, static_cast<int>(side));
        const std::string& image = resources[iconType][++id][english] =
            side == 256 ? formats::encodePng(icon.width, icon.height, icon.rgba) : bitmapOf(icon);
        addNumbers(group, 1, {side % 256, side % 256, 0, 0});
        addNumbers(group, 2, {1, 32});
        addNumbers(group, 4, {image.size()});
        addNumbers(group, 2, {id});
    }
    resources[iconGroupType][1U][english] = group;
}

// With a zero at the end.
std::string utf16Of(const std::string& text) {
    std::string bytes;
    for (const char16_t unit : std::filesystem::path(std::u8string(text.begin(), text.end())).u16string())
        addNumbers(bytes, 2, {unit});
    return bytes.append(2, '\0');
}

// A version resource is a tree of these. The length of a text counts 16-bit units, and that of other data bytes.
std::string versionBlock(const std::string& key, bool isText, const std::string& value,
                         const std::vector<std::string>& children = {}) {
    std::string block;
    addNumbers(block, 2, {0, value.size() / (isText ? 2 : 1), isText});
    block += utf16Of(key);
    padTo(block, 4);
    block += value;
    for (const std::string& child : children) {
        padTo(block, 4);
        block += child;
    }
    setNumber(block, 0, 2, block.size());
    return block;
}

// Installers compare these, and not the text. "v1.2-beta" gives 1, 2, 0, 0.
std::array<std::uint16_t, 4> numbersIn(const std::string& version) {
    std::array<std::uint16_t, 4> numbers = {};
    const char* end = version.data() + version.size();
    const char* at = version.data() + std::min(version.find_first_of("0123456789"), version.size());
    for (std::uint16_t& number : numbers) {
        at = std::from_chars(at, end, number).ptr;
        if (at == end || *at++ != '.') break;
    }
    return numbers;
}

std::string versionResource(const std::string& fileName, const Details& details) {
    constexpr std::uint64_t signature = 0xfeef04bd, layout = 0x10000, allFlags = 0x3f, windowsNt = 0x40004, program = 1;
    const std::array<std::uint16_t, 4> numbers = numbersIn(details.version);
    std::string fixed, translation;
    addNumbers(fixed, 4, {signature, layout});
    // The file's version, and then the product's.
    for (int i = 0; i < 2; ++i) addNumbers(fixed, 2, {numbers[1], numbers[0], numbers[3], numbers[2]});
    addNumbers(fixed, 4, {allFlags, 0, windowsNt, program, 0, 0, 0});
    addNumbers(translation, 2, {english, unicodePage});

    const std::map<std::string, std::string> texts = {
        {"CompanyName", details.publisher}, {"FileDescription", details.title},    {"FileVersion", details.version},
        {"InternalName", fileName},         {"LegalCopyright", details.copyright}, {"OriginalFilename", fileName},
        {"ProductName", details.title},     {"ProductVersion", details.version}};
    std::vector<std::string> strings;
    for (const auto& [key, text] : texts)
        if (!text.empty()) strings.push_back(versionBlock(key, true, utf16Of(text)));
    return versionBlock("VS_VERSION_INFO", false, fixed,
                        {versionBlock("StringFileInfo", true, "", {versionBlock("040904B0", true, "", strings)}),
                         versionBlock("VarFileInfo", true, "", {versionBlock("Translation", false, translation)})});
}

}  // namespace

std::string brandWindowsProgram(std::string_view program, const std::string& fileName, const Details& details) {
    const PeFile file(program);
    Resources resources = file.resources();
    if (details.icon.width > 0) setIcon(resources, details.icon);
    if (!resources.contains(iconGroupType))
        setIcon(resources, formats::decodePng(platform::defaultIconPng(), "icon.png", 256));
    if (details.isDescribed) resources.erase(versionType);
    if (!resources.contains(versionType)) resources[versionType][1U][english] = versionResource(fileName, details);
    return file.asWindowedProgram(resources);
}

}  // namespace corsac::pack
