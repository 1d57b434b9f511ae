#pragma once

// Private to this layer: it includes SDL.

#include <SDL_video.h>

#include <optional>

namespace corsac::platform {

// Where the cursor is at this moment, in the window's coordinates, on a desktop that tells.
std::optional<SDL_Point> cursorPosition(SDL_Window* window);

}  // namespace corsac::platform
