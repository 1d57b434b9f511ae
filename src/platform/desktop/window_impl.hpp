#pragma once

// Private to this layer: it includes SDL.

#include "base/stopwatch.hpp"
#include "desktop/cursor.hpp"
#include "desktop/joysticks.hpp"
#include "desktop/sdl.hpp"
#include "desktop/wayland.hpp"
#include "os/interrupt.hpp"

#include <corsac/window.hpp>

#include <SDL3/SDL_video.h>

#include <deque>

namespace corsac {

namespace platform {

// Keeps SDL's video running, on a real display.
class Video {
public:
    Video();
    ~Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;

private:
    std::optional<Subsystem> subsystem_;
};

// What the desktop decides about a window.
struct WindowState {
    Size units, pixels;
    double scale = 1;
    bool fullscreen = false, focused = false, minimized = false, closeRequested = false;
};

// CORSAC_SCALE, if it is set.
std::optional<double> scaleFromEnvironment();

// Hands each event that SDL has queued to the window that it is for.
void dispatchEvents();

// A window that is on the player's desktop, or null in a headless run, a game under test and a replay.
Window::Impl* desktopWindow();

bool isPossible(const DisplayInfo& display);

}  // namespace platform

// Three measures meet here: pixels; units, which are all that the game sees; and SDL's coordinates, which are pixels on
// X11 and Windows, and the compositor's points on Wayland.
//
// In a replay the game's window is a stand-in, with no handle, that has the recording's state and events.
struct Window::Impl {
    explicit Impl(const WindowOptions& options);
    ~Impl();
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    // The windows that are not released.
    static std::vector<Impl*>& open();

    // The window, which is null for a stand-in or once the display has gone, or an error if it was released.
    SDL_Window* live(const char* call) const;
    bool isOnDesktop() const;
    void showCursor();
    bool has(SDL_WindowFlags flags) const { return (SDL_GetWindowFlags(handle.get()) & flags) != 0; }
    platform::WindowState measure() const;

    // These are in window_size.cpp.
    Size pixels() const;
    Size coordinates() const;
    Size units() const;
    double scale() const;
    // Shows a new window in the middle of its display.
    void show(Size size, bool fullscreen);
    // Asks for `size` in units, or for as much of it as fits the display.
    void resize(Size size);
    void followScale();

    // While a tape runs, the game sees the state as it was at the last `tapeState`.
    platform::WindowState state() const { return taped ? *taped : measure(); }
    void tapeState();
    std::vector<InputEvent> tapeEvents();

    std::optional<os::Interrupts> interrupts;  // nothing once released
    std::optional<platform::Video> video;
    std::optional<double> forcedScale;  // CORSAC_SCALE
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> handle = {nullptr, SDL_DestroyWindow};
    std::unique_ptr<platform::FrameCallbacks> frameCallbacks;  // on Wayland
    std::optional<platform::Gamepads> gamepads;                // nothing once released
    std::optional<platform::Joysticks> joysticks;              // likewise
    platform::Cursors cursors;
    // By the number that the game knows each by: its device, and its id there.
    std::array<std::optional<std::pair<Uint64, Uint64>>, maxTouches> fingers;
    // The length of a unit in coordinates: as the desktop sets it, and as it is after the window was fitted.
    struct {
        double desktop = 1, windowed = 1, fullscreen = 1;
    } unit;
    Size askedSize;  // by the game, in units
    std::vector<InputEvent> events;
    struct {
        std::optional<Stopwatch> polled;                 // started at the last poll
        std::deque<std::optional<Stopwatch>> presented;  // that, for each of the last frames, with the newest first
        std::optional<double> ms;
    } latency;
    std::optional<platform::WindowState> taped;
    std::string title;
    CursorGrab grab = CursorGrab::None;
    // A free cursor's motion is measured from here, in SDL's coordinates.
    std::optional<SDL_FPoint> lastCursor;
    // Since the last poll, the cursor's place in the window may have changed without the mouse having moved.
    bool cursorDisplaced = true;
    bool vsync = true, resizable = true, scaled = true, textInput = true;
    bool focused = false;  // as of the last poll, so that it agrees with the events
    bool closeRequested = false;
    bool desktopEnded = false;  // or is ending
    bool released = false;
};

}  // namespace corsac
