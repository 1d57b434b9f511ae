#include "platform/cursor_position.hpp"

#include <SDL_syswm.h>

namespace corsac::platform {

// SDL_GetGlobalMouseState answers from a cache on X11, which misses a warp by another program.
std::optional<SDL_Point> cursorPosition(SDL_Window* window) {
    SDL_SysWMinfo system = {};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11) return std::nullopt;
    ::Window root = 0, child = 0;
    SDL_Point onScreen = {}, inWindow = {};
    unsigned buttons = 0;
    if (!XQueryPointer(system.info.x11.display, system.info.x11.window, &root, &child, &onScreen.x, &onScreen.y,
                       &inWindow.x, &inWindow.y, &buttons))
        return std::nullopt;
    return inWindow;
}

}  // namespace corsac::platform
