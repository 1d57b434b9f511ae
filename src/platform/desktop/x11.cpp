#include "desktop/x11.hpp"

#include "desktop/system_library.hpp"

namespace corsac::platform {

namespace {

bool broken = false;

// Xlib is not linked, so that a game starts on a desktop without it.
struct Xlib {
    using Id = unsigned long;

    SystemLibrary library{"libX11.so.6"};
    int (*queryPointer)(void* display, Id window, Id* root, Id* child, int* screenX, int* screenY, int* x, int* y,
                        unsigned* buttons) = library.find("XQueryPointer");
    void* (*setErrorHandler)(int (*)(void* display)) = library.find("XSetIOErrorHandler");
    // Since Xlib 1.7.
    void (*setExitHandler)(void* display, void (*)(void* display, void* data),
                           void* data) = library.find("XSetIOErrorExitHandler");
};

const Xlib& xlib() {
    static const Xlib functions;
    return functions;
}

void* x11DisplayOf(SDL_Window* window) {
    return SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr);
}

}  // namespace

// SDL_GetGlobalMouseState answers from a cache, which misses a warp by another program.
std::optional<SDL_FPoint> cursorPosition(SDL_Window* window) {
    void* display = x11DisplayOf(window);
    const auto id = static_cast<Xlib::Id>(
        SDL_GetNumberProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
    Xlib::Id root = 0, child = 0;
    SDL_Point onScreen = {}, inWindow = {};
    unsigned buttons = 0;
    if (!display ||
        !xlib().queryPointer(display, id, &root, &child, &onScreen.x, &onScreen.y, &inWindow.x, &inWindow.y, &buttons))
        return std::nullopt;
    return SDL_FPoint{static_cast<float>(inWindow.x), static_cast<float>(inWindow.y)};
}

// Each of the two handlers exits unless it is replaced.
void outliveConnection(SDL_Window* window) {
    void* display = x11DisplayOf(window);
    if (!display || !xlib().setExitHandler) return;
    xlib().setErrorHandler([](void*) { return 0; });
    xlib().setExitHandler(
        display, [](void*, void*) { broken = true; }, nullptr);
}

bool isConnectionBroken() { return broken; }

}  // namespace corsac::platform
