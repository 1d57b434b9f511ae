#include "desktop/icon.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/witness.hpp"
#include "formats/image.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <array>

namespace corsac {
std::span<const EmbeddedFile> defaultIcon();
}  // namespace corsac

namespace corsac::platform {

namespace {

constexpr int maxIconFileSide = 4096, maxIconSide = 256;

// The mean of a square of pixels, in which a transparent one has no colour. It may reach outside the picture.
std::array<std::uint8_t, 4> meanOf(const Pixels& picture, int left, int top, int side) {
    std::array<std::uint64_t, 4> sum = {};
    for (int y = std::max(top, 0); y < std::min(top + side, picture.height); ++y)
        for (int x = std::max(left, 0); x < std::min(left + side, picture.width); ++x) {
            const std::uint8_t* pixel = &picture.rgba[4 * (static_cast<std::size_t>(y) * picture.width + x)];
            for (int i = 0; i < 4; ++i) sum[i] += std::uint64_t{pixel[3]} * (i < 3 ? pixel[i] : 1);
        }
    std::array<std::uint8_t, 4> mean = {};
    for (int i = 0; i < 4 && sum[3] > 0; ++i)
        mean[i] = static_cast<std::uint8_t>(sum[i] / (i < 3 ? sum[3] : static_cast<std::uint64_t>(side) * side));
    return mean;
}

}  // namespace

std::string_view defaultIconPng() { return defaultIcon().front().bytes; }

// The game cannot observe its icon, so a recording does not hear of the file.
Pixels gameIcon() {
    const std::string name = "icon.png";
    try {
        if (const std::optional<std::string> bytes = files::readUnseen(name))
            return formats::decodeImage(*bytes, name, maxIconFileSide);
    } catch (const Error& error) {
        warn(error.message() + " (the window has Corsac's own icon instead)");
    }
    return formats::decodePng(defaultIconPng(), name, maxIconSide);
}

Pixels loadIcon(const std::string& path) {
    const std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("window:setIcon: cannot read \"{}\": {}", path, files::whyUnreadable(path));
    return formats::decodeImage(*bytes, "window:setIcon: " + path, maxIconFileSide);
}

Pixels fitIcon(const Pixels& picture) {
    const int longest = std::max(picture.width, picture.height);
    const int step = (longest + maxIconSide - 1) / maxIconSide, side = (longest + step - 1) / step;
    const int left = (picture.width - side * step) / 2, top = (picture.height - side * step) / 2;
    Pixels icon = {.width = side, .height = side};
    icon.rgba.reserve(std::size_t{4} * side * side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            for (const std::uint8_t channel : meanOf(picture, left + x * step, top + y * step, step))
                icon.rgba.push_back(channel);
    return icon;
}

}  // namespace corsac::platform
