#include "desktop/icon.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/witness.hpp"
#include "formats/image.hpp"
#include "formats/square.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac {
std::span<const EmbeddedFile> defaultIcon();
}  // namespace corsac

namespace corsac::platform {

namespace {

constexpr int maxIconFileSide = 4096, maxIconSide = 256;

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
    return formats::fitInSquare(picture, std::min(std::max(picture.width, picture.height), maxIconSide));
}

}  // namespace corsac::platform
