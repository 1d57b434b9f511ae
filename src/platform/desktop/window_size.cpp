// A window's size and scale, and fitting them to its display.

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "desktop/window_impl.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string_view>

namespace corsac {

namespace {

constexpr double minScale = 0.5, maxScale = 8;

bool isSensible(double scale) { return scale >= minScale && scale <= maxScale; }

Size scaledBy(Size size, double factor) {
    const auto side = [&](int length) {
        return std::clamp(static_cast<int>(std::lround(length * factor)), 1, Window::maxSize);
    };
    return {side(size.width), side(size.height)};
}

// Pixels per coordinate. SDL_GetWindowPixelDensity is the ratio of two rounded widths, so it changes with the size.
double densityOf(const Window::Impl& window) {
    return SDL_GetWindowPixelDensity(window.handle.get()) == 1 ? 1 : SDL_GetWindowDisplayScale(window.handle.get());
}

double desktopUnitOf(const Window::Impl& window) {
    const double scale = SDL_GetWindowDisplayScale(window.handle.get());
    return window.forcedScale.value_or(window.scaled && isSensible(scale) ? scale : 1) / densityOf(window);
}

// The part of the window's display that its picture may cover, beside the desktop's panels and the window's own frame.
SDL_Rect roomFor(const Window::Impl& window, bool fullscreen) {
    const SDL_DisplayID display = SDL_GetDisplayForWindow(window.handle.get());
    SDL_Rect room = {};
    if (fullscreen || !SDL_GetDisplayUsableBounds(display, &room)) SDL_GetDisplayBounds(display, &room);
    int top = 0, left = 0, bottom = 0, right = 0;
    if (!fullscreen) SDL_GetWindowBordersSize(window.handle.get(), &top, &left, &bottom, &right);
    return {room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};
}

// The longest unit, in coordinates, at which `size` fits. `--size` asks for a picture of that size, seen or not.
double longestUnit(const Window::Impl& window, Size size, const SDL_Rect& room) {
    if (SDL_RectEmpty(&room) || !window.scaled || settings().size) return HUGE_VAL;
    return std::min(room.w / static_cast<double>(size.width), room.h / static_cast<double>(size.height));
}

// A lower scale keeps the game's whole layout in view. A window that can be resized has to cope with other sizes
// anyway, so it keeps at least a pixel for each unit.
double fittedUnit(const Window::Impl& window, Size size, const SDL_Rect& room) {
    const double longest = longestUnit(window, size, room), density = densityOf(window);
    if (longest >= window.unit.desktop || window.forcedScale) return window.unit.desktop;
    constexpr double step = 0.125;
    const double least = window.has(SDL_WINDOW_RESIZABLE) ? 1 : minScale;
    return std::min(window.unit.desktop, std::max(std::floor(longest * density / step) * step, least) / density);
}

// Sets the window's units for `size`, and gives the coordinates that it should have when it is not fullscreen.
Size fit(Window::Impl& window, Size size) {
    const SDL_Rect room = roomFor(window, false);
    window.unit.desktop = desktopUnitOf(window);
    window.unit.windowed = fittedUnit(window, size, room);
    window.unit.fullscreen = fittedUnit(window, size, roomFor(window, true));
    return scaledBy(size, std::min(window.unit.windowed, longestUnit(window, size, room)));
}

double unitOf(const Window::Impl& window) {
    return window.has(SDL_WINDOW_FULLSCREEN) ? window.unit.fullscreen : window.unit.windowed;
}

// Keeps the window's centre, as far as it then lies within its display. The centre decides which display a window is
// on, so a window that grew to one side could change display, and scale, in every frame.
void resizeAboutCentre(const Window::Impl& window, Size size) {
    SDL_Window* handle = window.handle.get();
    const SDL_Rect room = roomFor(window, false);
    const Size before = window.coordinates();
    SDL_Point corner = {};
    SDL_GetWindowPosition(handle, &corner.x, &corner.y);
    SDL_SetWindowSize(handle, size.width, size.height);
    SDL_SetWindowPosition(
        handle, std::max(std::min(corner.x + (before.width - size.width) / 2, room.x + room.w - size.width), room.x),
        std::max(std::min(corner.y + (before.height - size.height) / 2, room.y + room.h - size.height), room.y));
    SDL_SyncWindow(handle);
}

}  // namespace

std::optional<double> platform::scaleFromEnvironment() {
    const char* variable = std::getenv("CORSAC_SCALE");
    const std::string_view text = variable ? variable : "";
    if (text.empty()) return std::nullopt;
    double scale = 0;
    const char* end = text.data() + (text.find_last_not_of(" \t\r") + 1);
    if (std::from_chars(text.data(), end, scale).ptr != end || !isSensible(scale))
        fail("window: CORSAC_SCALE is \"{}\"; set it to a number from {} to {}, or unset it", text, minScale, maxScale);
    return scale;
}

Size Window::Impl::pixels() const {
    Size size;
    SDL_GetWindowSizeInPixels(handle.get(), &size.width, &size.height);
    return size;
}

Size Window::Impl::coordinates() const {
    Size size;
    SDL_GetWindowSize(handle.get(), &size.width, &size.height);
    return scaledBy(size, 1);
}

Size Window::Impl::units() const { return scaledBy(coordinates(), 1 / unitOf(*this)); }

double Window::Impl::scale() const { return unitOf(*this) * densityOf(*this); }

void Window::Impl::show(Size size, bool fullscreen) {
    askedSize = size;
    const Size guess = fit(*this, size);
    SDL_SetWindowSize(handle.get(), guess.width, guess.height);
    SDL_SetWindowPosition(handle.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    if (fullscreen) SDL_SetWindowFullscreen(handle.get(), true);
    SDL_ShowWindow(handle.get());
    SDL_SyncWindow(handle.get());
    // Some desktops tell of the frame, or choose the display, only now.
    if (const Size fitted = fit(*this, size); fitted != guess) resizeAboutCentre(*this, fitted);
}

void Window::Impl::resize(Size size) {
    askedSize = size;
    const Size fitted = fit(*this, size);
    SDL_SetWindowSize(handle.get(), fitted.width, fitted.height);
    SDL_SyncWindow(handle.get());
}

// The window keeps its size in units, as it does on desktops that scale windows themselves.
void Window::Impl::followScale() {
    if (desktopUnitOf(*this) == unit.desktop) return;
    cursorDisplaced = true;
    const bool isFree = !has(SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED);
    const Size fitted = fit(*this, isFree ? units() : askedSize);
    if (isFree) resizeAboutCentre(*this, fitted);
}

}  // namespace corsac
