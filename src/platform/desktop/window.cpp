#include "base/fail.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "desktop/desktop.hpp"
#include "desktop/window_impl.hpp"
#include "desktop/x11.hpp"

#include <SDL.h>
#include <SDL_vulkan.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac {

namespace {

bool driverIs(std::string_view name) { return name == SDL_GetCurrentVideoDriver(); }

std::optional<platform::Video> videoUnlessReplaying() {
    if (tape::isReplay() && tape::deck()) return std::nullopt;
    return std::optional<platform::Video>(std::in_place);
}

void checkSize(const char* call, int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Window::maxSize)
        fail("{}: the size is {}x{}; pass a width and a height from 1 to {}", call, width, height, Window::maxSize);
}

Size scaled(Size size, double factor) {
    const auto side = [&](int length) {
        return std::clamp(static_cast<int>(std::lround(length * factor)), 1, Window::maxSize);
    };
    return {side(size.width), side(size.height)};
}

}  // namespace

platform::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_APP_NAME, settings().gameName.c_str());
    constexpr const char* remedy = "start the game from a desktop, or pass --headless to run it without a window";
    if (isConnectionBroken()) fail("window: the display has gone; {}", remedy);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail("window: there is no display ({}); {}", SDL_GetError(), remedy);
    // With no display SDL falls back to a driver that shows nothing.
    if (driverIs("offscreen") || driverIs("dummy") || driverIs("evdev")) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        fail("window: there is no display; {}", remedy);
    }
}

platform::Video::~Video() {
    if (!isConnectionBroken()) SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

bool platform::rumble(const Window& window, int number, double low, double high, double seconds) {
    auto& gamepads = window.impl().gamepads;
    return tape::pass("rumble", [&] { return gamepads && gamepads->rumble(number, low, high, seconds); });
}

Window::Impl::Impl(const WindowOptions& options)
    : interrupts(platform::Interrupts::Catch::IfUnclaimed), video(videoUnlessReplaying()),
      displayScale(video && driverIs("x11")), title(options.title.empty() ? settings().gameName : options.title),
      vsync(options.vsync) {
    if (!video) {
        taped = {.units = {options.width, options.height}, .pixels = {options.width, options.height}};
        return;
    }
    const Size size = scaled({options.width, options.height}, driverIs("x11") ? displayScale.value().value_or(1) : 1);
    const Uint32 flags = SDL_WINDOW_VULKAN | SDL_WINDOW_ALLOW_HIGHDPI | (options.resizable ? SDL_WINDOW_RESIZABLE : 0) |
                         (options.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    handle.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                  size.height, flags));
    if (!handle)
        fail("window: cannot open a Vulkan window ({}); install the Vulkan loader and a driver (on Debian, libvulkan1 "
             "and mesa-vulkan-drivers), then check with `corsac info`",
             SDL_GetError());
    platform::outliveConnection(handle.get());
    // A compositor's own scale is known only once there is a window.
    if (!driverIs("x11") && displayScale.value()) resize({options.width, options.height});
    gamepads.emplace().connectAll(events);
    open().push_back(this);
}

Window::Impl::~Impl() {
    if (!released) std::erase(open(), this);
    if (platform::isConnectionBroken()) static_cast<void>(handle.release());
}

std::vector<Window::Impl*>& Window::Impl::open() {
    static std::vector<Impl*> windows;
    return windows;
}

SDL_Window* Window::Impl::live(const char* call) const {
    if (released) fail("{}: the window was released; open another", call);
    return platform::isConnectionBroken() ? nullptr : handle.get();
}

Size Window::Impl::pixels() const {
    Size size;
    SDL_Vulkan_GetDrawableSize(handle.get(), &size.width, &size.height);
    return size;
}

Size Window::Impl::coordinates() const {
    Size size;
    SDL_GetWindowSize(handle.get(), &size.width, &size.height);
    return scaled(size, 1);
}

Size Window::Impl::units() const {
    const std::optional<double> factor = displayScale.value();
    return factor ? scaled(pixels(), 1 / *factor) : coordinates();
}

double Window::Impl::scale() const {
    return displayScale.value().value_or(std::max(pixels().width, 1) / static_cast<double>(coordinates().width));
}

void Window::Impl::resize(Size size) const {
    const Size wanted = scaled(size, scale() * coordinates().width / std::max(pixels().width, 1));
    SDL_SetWindowSize(handle.get(), wanted.width, wanted.height);
}

// The window keeps its size in units, as it does on desktops that scale windows themselves.
void Window::Impl::followScale() {
    const std::optional<double> before = displayScale.value();
    const Size size = units();
    displayScale.poll();
    if (displayScale.value() == before) return;
    cursorDisplaced = true;
    if (!has(SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) resize(size);
}

platform::WindowState Window::Impl::measure() const {
    const bool minimized = has(SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    return {.units = units(),
            .pixels = minimized ? Size() : pixels(),
            .scale = scale(),
            .fullscreen = has(SDL_WINDOW_FULLSCREEN),
            .focused = has(SDL_WINDOW_INPUT_FOCUS),
            .minimized = minimized,
            .closeRequested = closeRequested || platform::Interrupts::received() || platform::isConnectionBroken()};
}

Window::Window(const WindowOptions& options) {
    checkSize("window", options.width, options.height);
    const bool showsReplay = tape::mode() == tape::Mode::ReplayInWindow && !tape::deck();
    if (settings().headless && !showsReplay)
        fail("window: the game was started with --headless; use `run`, which then opens none");
    impl_ = std::make_shared<Impl>(options);
    impl_->tapeState();
}

Size Window::size() const { return impl_->state().units; }
Size Window::pixelSize() const { return impl_->state().pixels; }
double Window::scale() const { return impl_->state().scale; }

void Window::setSize(int width, int height) {
    const SDL_Window* handle = impl_->live("window:setSize");
    checkSize("window:setSize", width, height);
    if (handle) impl_->resize({width, height});
    impl_->tapeState();
}

std::string Window::title() const { return impl_->title; }

void Window::setTitle(const std::string& title) {
    if (SDL_Window* handle = impl_->live("window:setTitle")) SDL_SetWindowTitle(handle, title.c_str());
    impl_->title = title;
}

bool Window::vsync() const { return impl_->vsync; }

void Window::setVsync(bool on) {
    impl_->live("window:setVsync");
    impl_->vsync = on;
}

bool Window::fullscreen() const { return impl_->state().fullscreen; }

void Window::setFullscreen(bool on) {
    SDL_Window* handle = impl_->live("window:setFullscreen");
    if (handle && SDL_SetWindowFullscreen(handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        warn(fmt::format("window:setFullscreen: the desktop refused: {}", SDL_GetError()));
    impl_->tapeState();
}

bool Window::focused() const { return !impl_->released && impl_->state().focused; }
bool Window::minimized() const { return impl_->state().minimized; }

CursorGrab Window::cursorGrab() const { return impl_->grab; }

void Window::setCursorGrab(CursorGrab grab) {
    SDL_Window* handle = impl_->live("setCursorGrab");
    if (std::exchange(impl_->grab, grab) == grab || !handle) return;
    impl_->cursorDisplaced = true;
    SDL_SetRelativeMouseMode(SDL_FALSE);
    SDL_SetWindowMouseGrab(handle, grab == CursorGrab::None ? SDL_FALSE : SDL_TRUE);
    if (grab != CursorGrab::Contain && focused()) {
        const Size size = impl_->coordinates();
        SDL_WarpMouseInWindow(handle, size.width / 2, size.height / 2);
    }
    if (grab == CursorGrab::Locked && SDL_SetRelativeMouseMode(SDL_TRUE) != 0)
        warn(fmt::format("setCursorGrab: the desktop cannot lock the cursor: {}", SDL_GetError()));
}

void Window::setCursorVisible(bool visible) {
    if (impl_->live("window:setCursorVisible")) SDL_ShowCursor(visible ? SDL_ENABLE : SDL_DISABLE);
}

void Window::setTextInput(bool on) {
    if (impl_->live("window:setTextInput")) on ? SDL_StartTextInput() : SDL_StopTextInput();
}

std::vector<InputEvent> Window::pollEvents() {
    if (impl_->released) return {};
    if (impl_->handle) {
        impl_->followScale();
        platform::dispatchEvents();
    }
    return impl_->tapeEvents();
}

bool Window::closeRequested() const {
    // A stand-in has the recording's state, which knows of no signal to the replay.
    return impl_->state().closeRequested || impl_->released || (!impl_->handle && platform::Interrupts::received());
}

// A Vulkan surface may still refer to the window, so it is only hidden here.
void Window::release() {
    if (impl_->released) return;
    // SDL keeps these three for the whole process, and the next window must not inherit them.
    setCursorGrab(CursorGrab::None);
    setCursorVisible(true);
    setTextInput(true);
    if (SDL_Window* handle = impl_->live("window:release"); handle && !platform::hasDesktopGone())
        SDL_HideWindow(handle);
    impl_->tapeState();
    impl_->gamepads.reset();
    impl_->interrupts.reset();
    impl_->released = true;
    std::erase(Impl::open(), impl_.get());
}

}  // namespace corsac
