#pragma once

#include <span>
#include <string>
#include <string_view>

namespace corsac::platform {

// The name of every key position. They are the symbols of a US keyboard.
std::span<const std::string_view> keyNames();

// For an SDL_Scancode. Empty for a key that has no name.
std::string_view physicalKeyName(int scancode);

// For an SDL_Keycode: one of `keyNames`, or one character as UTF-8, or empty.
std::string symbolKeyName(int keycode);

}  // namespace corsac::platform
