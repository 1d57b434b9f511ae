#pragma once

#include <corsac/pixels.hpp>

#include <string>
#include <string_view>

namespace corsac::platform {

// The PNG file of Corsac's own icon.
std::string_view defaultIconPng();

// The game's icon.png, or else Corsac's own.
Pixels gameIcon();
// Reads a PNG or JPEG, for window:setIcon.
Pixels loadIcon(const std::string& path);

// The picture in the middle of a square of at most 256 pixels a side, which every desktop takes.
Pixels fitIcon(const Pixels& picture);

}  // namespace corsac::platform
