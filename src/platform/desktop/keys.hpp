#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace corsac {
class Window;
}

namespace corsac::platform {

// The name of every key position. They are the symbols of a US keyboard.
std::span<const std::string_view> keyNames();

// For an SDL_Scancode. Empty for a key that has no name.
std::string_view physicalKeyName(int scancode);

// For a key event's SDL_Scancode and SDL_Keycode: one of `keyNames`, or one character as UTF-8, or empty.
std::string symbolKeyName(int scancode, std::uint32_t keycode);

// The same for the key at a position, in the layout that the window has now.
std::string symbolAt(const Window& window, std::string_view physical);

}  // namespace corsac::platform
