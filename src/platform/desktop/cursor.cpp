#include "desktop/cursor.hpp"

#include <SDL_events.h>
#include <SDL_mouse.h>

namespace corsac::platform {

bool isCursorVisible() { return SDL_ShowCursor(SDL_QUERY) == SDL_ENABLE; }

}  // namespace corsac::platform
