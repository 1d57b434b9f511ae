#include "base/fail.hpp"
#include "base/rehearsal.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "desktop/desktop.hpp"
#include "desktop/dialog.hpp"
#include "desktop/icon.hpp"
#include "desktop/window_impl.hpp"
#include "desktop/x11.hpp"
#include "os/system.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac {

namespace {

// An X server resets when its last client leaves, as after system::displays, and drops those that come meanwhile.
constexpr double serverResetMs = 2000;
std::optional<Stopwatch> videoClosed;

bool driverIs(std::string_view name) { return name == SDL_GetCurrentVideoDriver(); }

std::optional<platform::Video> videoUnlessReplaying() {
    if (tape::isReplay() && tape::deck()) return std::nullopt;
    return std::optional<platform::Video>(std::in_place);
}

void checkSize(const char* call, int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Window::maxSize)
        fail("{}: the size is {}x{}; pass a width and a height from 1 to {}", call, width, height, Window::maxSize);
}

// A Wayland compositor may refuse it, and take the icon from the game's desktop entry.
void giveIcon(SDL_Window* window, const Pixels& picture) {
    Pixels icon = platform::fitIcon(picture);
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        SDL_CreateSurfaceFrom(icon.width, icon.height, SDL_PIXELFORMAT_RGBA32, icon.rgba.data(), 4 * icon.width),
        SDL_DestroySurface);
    SDL_SetWindowIcon(window, surface.get());
}

std::unique_ptr<platform::FrameCallbacks> frameCallbacksOf(SDL_Window* window) {
    const auto property = [&](const char* name) {
        return SDL_GetPointerProperty(SDL_GetWindowProperties(window), name, nullptr);
    };
    void* surface = property(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER);
    if (!surface) return nullptr;
    return std::make_unique<platform::FrameCallbacks>(property(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER), surface);
}

}  // namespace

platform::Video::Video() {
    constexpr const char* remedy = "start the game from a desktop, or pass --headless to run it without a window";
    if (isConnectionBroken()) fail("window: the display has gone; {}", remedy);
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_MOUSE_EMULATE_WARP_WITH_RELATIVE, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    quietenCompositorSearch();
    // With no display SDL falls back to a driver that shows nothing.
    const auto showsNothing = [] { return driverIs("offscreen") || driverIs("dummy") || driverIs("evdev"); };
    while ((!subsystem_.emplace(SDL_INIT_VIDEO) || showsNothing()) && videoClosed && videoClosed->ms() < serverResetMs)
        SDL_Delay(20);
    if (!*subsystem_) fail("window: there is no display ({}); {}", SDL_GetError(), remedy);
    if (showsNothing()) fail("window: there is no display; {}", remedy);
}

platform::Video::~Video() {
    if (subsystem_ && isConnectionBroken()) subsystem_->abandon();
    videoClosed.emplace();
}

bool platform::rumble(const Window& window, int number, double low, double high, double seconds) {
    auto& gamepads = window.impl().gamepads;
    return tape::pass("rumble", [&] { return gamepads && gamepads->rumble(number, low, high, seconds); });
}

Window::Impl::Impl(const WindowOptions& options)
    : interrupts(os::Interrupts::Catch::IfUnclaimed), video(videoUnlessReplaying()),
      title(options.title.empty() ? settings().gameName : options.title), vsync(options.vsync),
      resizable(options.resizable), scaled(options.scaled) {
    askedSize = {options.width, options.height};
    if (!video) {
        taped = {.units = {options.width, options.height}, .pixels = {options.width, options.height}};
        return;
    }
    forcedScale = platform::scaleFromEnvironment();
    SDL_PumpEvents();  // the desktop's scale may have changed since an earlier window last polled
    const SDL_WindowFlags flags = SDL_WINDOW_VULKAN | SDL_WINDOW_HIDDEN | (scaled ? SDL_WINDOW_HIGH_PIXEL_DENSITY : 0) |
                                  (options.resizable ? SDL_WINDOW_RESIZABLE : 0);
    handle.reset(SDL_CreateWindow(title.c_str(), options.width, options.height, flags));
    if (!handle)
        fail("window: cannot open a Vulkan window ({}); {}", SDL_GetError(),
             os::current == os::System::Windows ? "install the newest driver from the maker of your GPU"
                                                : "install the Vulkan loader and a driver (on Debian, libvulkan1 and "
                                                  "mesa-vulkan-drivers), then check with `corsac info`");
    platform::outliveConnection(handle.get());
    frameCallbacks = frameCallbacksOf(handle.get());
    giveIcon(handle.get(), platform::gameIcon());
    show({options.width, options.height}, options.fullscreen);
    // Keys make text from the start, but a Steam Deck's keyboard is not to cover the game until the game asks for text.
    SDL_SetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD, "0");
    SDL_StartTextInput(handle.get());
    SDL_ResetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD);
    gamepads.emplace().connectAll(events);
    joysticks.emplace(*gamepads).connectAll(events);
    showCursor();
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

bool Window::Impl::isOnDesktop() const { return handle && !released && !platform::isConnectionBroken(); }

Window::Impl* platform::desktopWindow() {
    const std::vector<Window::Impl*>& windows = Window::Impl::open();
    const bool isPlayed = !windows.empty() && !tape::isReplay() && !Rehearsal::current();
    return isPlayed && windows.back()->isOnDesktop() ? windows.back() : nullptr;
}

// Other desktops scale a cursor themselves.
void Window::Impl::showCursor() {
    if (!tape::isReplay())
        cursors.show(driverIs("x11") ? std::clamp(static_cast<int>(std::lround(unit.desktop)), 1, 4) : 1);
}

platform::WindowState Window::Impl::measure() const {
    const bool minimized = has(SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    return {.units = units(),
            .pixels = minimized ? Size() : pixels(),
            .scale = scale(),
            .fullscreen = has(SDL_WINDOW_FULLSCREEN),
            .focused = focused,
            .minimized = minimized,
            .closeRequested = closeRequested || os::Interrupts::received() || platform::isConnectionBroken()};
}

Window::Window(const WindowOptions& options) {
    checkSize("window", options.width, options.height);
    const bool showsReplay = tape::mode() == tape::Mode::ReplayInWindow && !tape::deck();
    if (settings().headless && !showsReplay)
        fail("window: the game was started with --headless; use `run`, which then opens none");
    platform::setWindowAwaited(true);
    impl_ = std::make_shared<Impl>(options);
    impl_->tapeState();
}

Size Window::size() const { return impl_->state().units; }
Size Window::pixelSize() const { return impl_->state().pixels; }
double Window::scale() const { return impl_->state().scale; }

void Window::setSize(int width, int height) {
    const SDL_Window* handle = impl_->live("window:setSize");
    checkSize("window:setSize", width, height);
    impl_->askedSize = {width, height};
    if (handle) impl_->resize({width, height});
    impl_->tapeState();
}

Size Window::askedSize() const { return impl_->askedSize; }
bool Window::resizable() const { return impl_->resizable; }

void Window::setResizable(bool on) {
    if (SDL_Window* handle = impl_->live("window:setResizable")) SDL_SetWindowResizable(handle, on);
    impl_->resizable = on;
}

void Window::setMinSize(int width, int height) {
    SDL_Window* handle = impl_->live("window:setMinSize");
    checkSize("window:setMinSize", width, height);
    const auto side = [&](int length) {
        return std::clamp(static_cast<int>(std::lround(length * impl_->unit.windowed)), 1, maxSize);
    };
    if (handle) SDL_SetWindowMinimumSize(handle, side(width), side(height));
    impl_->tapeState();
}

std::string Window::title() const { return impl_->title; }

void Window::setTitle(const std::string& title) {
    if (SDL_Window* handle = impl_->live("window:setTitle")) SDL_SetWindowTitle(handle, title.c_str());
    impl_->title = title;
}

void Window::setIcon(const std::string& path) {
    impl_->live("window:setIcon");
    setIcon(platform::loadIcon(path));
}

void Window::setIcon(const Pixels& picture) {
    SDL_Window* handle = impl_->live("window:setIcon");
    checkSize("window:setIcon", picture.width, picture.height);
    if (picture.rgba.size() != std::size_t{4} * picture.width * picture.height)
        fail("window:setIcon: the picture is {}x{} and has {} bytes; pass 4 for each pixel", picture.width,
             picture.height, picture.rgba.size());
    if (handle) giveIcon(handle, picture);
}

bool Window::vsync() const { return impl_->vsync; }

void Window::setVsync(bool on) {
    impl_->live("window:setVsync");
    impl_->vsync = on;
}

bool Window::fullscreen() const { return impl_->state().fullscreen; }

void Window::setFullscreen(bool on) {
    SDL_Window* handle = impl_->live("window:setFullscreen");
    if (handle && !SDL_SetWindowFullscreen(handle, on))
        warn(fmt::format("window:setFullscreen: the desktop refused: {}", SDL_GetError()));
    if (handle) SDL_SyncWindow(handle);
    impl_->tapeState();
}

bool Window::focused() const { return !impl_->released && impl_->state().focused; }
bool Window::minimized() const { return impl_->state().minimized; }

CursorGrab Window::cursorGrab() const { return impl_->grab; }

void Window::setCursorGrab(CursorGrab grab) {
    SDL_Window* handle = impl_->live("setCursorGrab");
    if (std::exchange(impl_->grab, grab) == grab || !handle) return;
    impl_->cursorDisplaced = true;
    SDL_SetWindowRelativeMouseMode(handle, false);
    SDL_SetWindowMouseGrab(handle, grab != CursorGrab::None);
    if (grab != CursorGrab::Contain && impl_->has(SDL_WINDOW_INPUT_FOCUS)) {
        const Size size = impl_->coordinates();
        SDL_WarpMouseInWindow(handle, static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2);
    }
    if (grab == CursorGrab::Locked && !SDL_SetWindowRelativeMouseMode(handle, true))
        warn(fmt::format("setCursorGrab: the desktop cannot lock the cursor: {}", SDL_GetError()));
}

void Window::setCursorVisible(bool visible) {
    if (impl_->live("window:setCursorVisible")) visible ? SDL_ShowCursor() : SDL_HideCursor();
}

void Window::setTextInput(bool on) {
    if (SDL_Window* handle = impl_->live("window:setTextInput"))
        on ? SDL_StartTextInput(handle) : SDL_StopTextInput(handle);
    impl_->textInput = on;
}

bool Window::textInput() const { return impl_->textInput; }

void Window::setTextInputArea(double x, double y, double width, double height) {
    constexpr const char* call = "window:setTextInputArea";
    SDL_Window* handle = impl_->live(call);
    if (!std::isfinite(x + y + width + height))
        fail("{}: it is {}, {}, {}, {}; pass finite numbers", call, x, y, width, height);
    if (!handle) return;
    const double scale = static_cast<double>(impl_->coordinates().width) / impl_->units().width;
    const auto scaled = [&](double length) { return static_cast<int>(std::clamp(length * scale, -1e6, 1e6)); };
    const SDL_Rect area = {scaled(x), scaled(y), scaled(width), scaled(height)};
    SDL_Rect before = {};
    SDL_GetTextInputArea(handle, &before, nullptr);
    if (!SDL_RectsEqual(&area, &before)) SDL_SetTextInputArea(handle, &area, 0);
}

std::vector<InputEvent> Window::pollEvents() {
    if (impl_->released) return {};
    if (impl_->handle) {
        impl_->latency.polled.emplace();
        platform::dispatchEvents();
    }
    return impl_->tapeEvents();
}

bool Window::closeRequested() const {
    // A stand-in has the recording's state, which knows of no signal to the replay.
    return impl_->state().closeRequested || impl_->released || (!impl_->handle && os::Interrupts::received());
}

void Window::cancelClose() {
    impl_->closeRequested = false;
    impl_->tapeState();
}

// A Vulkan surface may still refer to the window, so it is only hidden here.
void Window::release() {
    if (impl_->released) return;
    setCursorGrab(CursorGrab::None);
    setCursorVisible(true);  // SDL keeps this for the whole process
    setTextInput(false);     // which closes a keyboard on the screen
    if (SDL_Window* handle = impl_->live("window:release"); handle && !platform::hasDesktopGone())
        SDL_HideWindow(handle);
    impl_->tapeState();
    impl_->cursors = {};
    impl_->joysticks.reset();
    impl_->gamepads.reset();
    impl_->interrupts.reset();
    impl_->released = true;
    std::erase(Impl::open(), impl_.get());
}

}  // namespace corsac
