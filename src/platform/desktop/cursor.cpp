#include "desktop/cursor.hpp"

#include <SDL3/SDL_mouse.h>

namespace corsac::platform {

bool isCursorVisible() { return SDL_CursorVisible(); }

}  // namespace corsac::platform
