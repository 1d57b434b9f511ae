#include "desktop/x11.hpp"

#include <SDL_syswm.h>

namespace corsac::platform {

namespace {

bool broken = false;

std::optional<SDL_SysWMinfo> x11Of(SDL_Window* window) {
    SDL_SysWMinfo system = {};
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_X11) return std::nullopt;
    return system;
}

}  // namespace

// SDL_GetGlobalMouseState answers from a cache, which misses a warp by another program.
std::optional<SDL_Point> cursorPosition(SDL_Window* window) {
    const std::optional<SDL_SysWMinfo> system = x11Of(window);
    ::Window root = 0, child = 0;
    SDL_Point onScreen = {}, inWindow = {};
    unsigned buttons = 0;
    if (!system || !XQueryPointer(system->info.x11.display, system->info.x11.window, &root, &child, &onScreen.x,
                                  &onScreen.y, &inWindow.x, &inWindow.y, &buttons))
        return std::nullopt;
    return inWindow;
}

// Each of the two handlers exits unless it is replaced.
void outliveConnection(Display* display) {
    XSetIOErrorHandler([](Display*) { return 0; });
    XSetIOErrorExitHandler(
        display, [](Display*, void*) { broken = true; }, nullptr);
}

void outliveConnection(SDL_Window* window) {
    if (const std::optional<SDL_SysWMinfo> system = x11Of(window)) outliveConnection(system->info.x11.display);
}

bool isConnectionBroken() { return broken; }

}  // namespace corsac::platform
