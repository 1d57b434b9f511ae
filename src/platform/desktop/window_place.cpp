// A window's place among the others on the desktop, and the cursor's place in it.

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "desktop/window_impl.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>

namespace corsac {

namespace {

SDL_Rect displayBoundsOf(SDL_Window* window) {
    SDL_Rect bounds = {};
    SDL_GetDisplayBounds(SDL_GetDisplayForWindow(window), &bounds);
    return bounds;
}

template <class Request>
void askDesktop(Window::Impl& window, const char* call, const Request& request) {
    if (SDL_Window* handle = window.live(call)) {
        request(handle);
        SDL_SyncWindow(handle);
    }
    window.tapeState();
}

}  // namespace

void Window::setBorderless(bool on) {
    askDesktop(*impl_, "window:setBorderless", [&](SDL_Window* handle) { SDL_SetWindowBordered(handle, !on); });
}

Vec2 Window::position() const {
    const auto along = [&](int SDL_Rect::*axis) {
        return tape::pass("window position", [&] {
            if (!impl_->isOnDesktop()) return 0;
            SDL_Rect own = {};
            SDL_GetWindowPosition(impl_->handle.get(), &own.x, &own.y);
            return own.*axis - displayBoundsOf(impl_->handle.get()).*axis;
        });
    };
    const double x = along(&SDL_Rect::x);
    return {x, static_cast<double>(along(&SDL_Rect::y))};
}

void Window::setPosition(int x, int y) {
    askDesktop(*impl_, "window:setPosition", [&](SDL_Window* handle) {
        const SDL_Rect display = displayBoundsOf(handle);
        const auto limited = [](int offset) { return std::clamp(offset, -maxSize, maxSize); };
        SDL_SetWindowPosition(handle, display.x + limited(x), display.y + limited(y));
    });
}

bool Window::maximized() const {
    return tape::pass("maximized", [&] { return impl_->isOnDesktop() && impl_->has(SDL_WINDOW_MAXIMIZED); });
}

void Window::minimize() { askDesktop(*impl_, "window:minimize", SDL_MinimizeWindow); }
void Window::maximize() { askDesktop(*impl_, "window:maximize", SDL_MaximizeWindow); }
void Window::restore() { askDesktop(*impl_, "window:restore", SDL_RestoreWindow); }

void Window::setVisible(bool visible) {
    askDesktop(*impl_, "window:setVisible", visible ? SDL_ShowWindow : SDL_HideWindow);
}

void Window::requestAttention(bool untilFocused) {
    if (SDL_Window* handle = impl_->live("window:requestAttention"))
        SDL_FlashWindow(handle, untilFocused ? SDL_FLASH_UNTIL_FOCUSED : SDL_FLASH_BRIEFLY);
}

bool Window::hovered() const {
    return tape::pass("hovered", [&] { return impl_->isOnDesktop() && SDL_GetMouseFocus() == impl_->handle.get(); });
}

void Window::setCursorPosition(double x, double y) {
    SDL_Window* handle = impl_->live("window:setCursorPosition");
    if (!std::isfinite(x) || !std::isfinite(y))
        fail("window:setCursorPosition: x and y are {} and {}; pass finite numbers", x, y);
    if (!handle) return;
    const double scale = static_cast<double>(impl_->coordinates().width) / impl_->units().width;
    const auto placed = [&](double at) {
        return static_cast<float>(std::clamp<double>(at * scale, -maxSize, maxSize));
    };
    impl_->cursorDisplaced = true;
    SDL_WarpMouseInWindow(handle, placed(x), placed(y));
}

}  // namespace corsac
