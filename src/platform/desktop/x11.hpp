#pragma once

// What SDL does not do on X11. Private to this layer: it includes SDL.

#include <SDL3/SDL_video.h>

#include <optional>

namespace corsac::platform {

// Where the cursor is at this moment, in the window's coordinates, on a desktop that tells.
std::optional<SDL_FPoint> cursorPosition(SDL_Window* window);

// Xlib ends the process when a connection breaks. After this it only notes it.
void outliveConnection(SDL_Window* window);

// From then on SDL's video must be left alone, since it would wait for answers for ever.
bool isConnectionBroken();

}  // namespace corsac::platform
