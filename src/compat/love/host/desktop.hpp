#pragma once

// What love.window and love.mouse need that Corsac's own Lua does not offer.

#include <corsac/pixels.hpp>
#include <corsac/system.hpp>
#include <corsac/window.hpp>

#include <span>

namespace corsac::love {

inline Pixels desktopPicture(int width, int height, std::span<const std::uint8_t> rgba) {
    return {width, height, {rgba.begin(), rgba.end()}};
}

inline Window openWindow(const WindowOptions& options) { return Window(options); }

inline void setWindowIcon(Window& window, int width, int height, std::span<const std::uint8_t> rgba) {
    window.setIcon(desktopPicture(width, height, rgba));
}

inline Cursor newPictureCursor(int width, int height, std::span<const std::uint8_t> rgba, int x, int y) {
    return Cursor(desktopPicture(width, height, rgba), x, y);
}

}  // namespace corsac::love
