#include "desktop/desktop.hpp"
#include "desktop/keys.hpp"
#include "desktop/window_impl.hpp"
#include "desktop/x11.hpp"
#include "os/path.hpp"

#include <SDL3/SDL_events.h>

#include <algorithm>
#include <utility>

namespace corsac::platform {

namespace {

using Type = InputEvent::Type;

InputEvent keyEvent(const SDL_KeyboardEvent& key) {
    const Type down = key.repeat ? Type::KeyRepeated : Type::KeyPressed;
    const auto has = [&](SDL_Keymod modifier) { return (key.mod & modifier) != 0; };
    return {.type = key.down ? down : Type::KeyReleased,
            .name = symbolKeyName(key.scancode, key.key),
            .physical = std::string(physicalKeyName(key.scancode)),
            .modifiers = Modifiers{has(SDL_KMOD_SHIFT), has(SDL_KMOD_CTRL), has(SDL_KMOD_ALT)}};
}

// Goes by the two sizes rather than by the scale, because that is how the picture is stretched over the window.
InputEvent inUnits(const Window::Impl& window, Type type, double x, double y) {
    const Size units = window.units(), coordinates = window.coordinates();
    return {.type = type, .x = x * units.width / coordinates.width, .y = y * units.height / coordinates.height};
}

// lupa numbers buttons as X11 does, where 4 to 7 are the wheel. SDL closes that gap.
int buttonNumber(int sdlButton) { return sdlButton >= SDL_BUTTON_X1 ? sdlButton + 4 : sdlButton; }

void addMotion(Window::Impl& window, const SDL_MouseMotionEvent& motion) {
    if (window.grab == CursorGrab::Locked) {
        window.events.push_back({.type = Type::MouseMotion, .x = motion.xrel, .y = motion.yrel});
        return;
    }
    window.events.push_back(inUnits(window, Type::MouseMove, motion.x, motion.y));
    const std::optional<SDL_FPoint> last = std::exchange(window.lastCursor, SDL_FPoint{motion.x, motion.y});
    if (last && (motion.x != last->x || motion.y != last->y))
        window.events.push_back(inUnits(window, Type::MouseMotion, motion.x - last->x, motion.y - last->y));
}

// SDL reports a warp, or a window that moved under the cursor, as motion, and not in step with the event that tells
// of it. So a poll with such an event has no motion, and the next one measures from where the cursor really is.
void settleCursor(Window::Impl& window) {
    if (!std::exchange(window.cursorDisplaced, false) || window.grab == CursorGrab::Locked) return;
    std::erase_if(window.events, [](const InputEvent& event) { return event.type == Type::MouseMotion; });
    window.lastCursor = cursorPosition(window.handle.get());
    if (window.lastCursor && SDL_GetMouseFocus() == window.handle.get())
        window.events.push_back(inUnits(window, Type::MouseMove, window.lastCursor->x, window.lastCursor->y));
}

void addTouch(Window::Impl& window, const SDL_TouchFingerEvent& finger) {
    if (SDL_GetTouchDeviceType(finger.touchID) != SDL_TOUCH_DEVICE_DIRECT) return;
    const std::pair<Uint64, Uint64> id{finger.touchID, finger.fingerID};
    const Type type = finger.type == SDL_EVENT_FINGER_DOWN     ? Type::TouchPressed
                      : finger.type == SDL_EVENT_FINGER_MOTION ? Type::TouchMoved
                                                               : Type::TouchReleased;
    auto* slot = std::ranges::find_if(window.fingers, [&](const auto& held) { return held == id; });
    if (slot == window.fingers.end() && type == Type::TouchPressed)
        slot = std::ranges::find_if(window.fingers, [](const auto& held) { return !held; });
    if (slot == window.fingers.end()) return;
    *slot = type == Type::TouchReleased ? std::nullopt : std::optional(id);
    const Size units = window.units();
    window.events.push_back({.type = type,
                             .number = static_cast<int>(slot - window.fingers.begin()) + 1,
                             .x = static_cast<double>(finger.x) * units.width,
                             .y = static_cast<double>(finger.y) * units.height,
                             .value = std::clamp<double>(finger.pressure, 0, 1)});
}

void addDrop(Window::Impl& window, const SDL_DropEvent& drop) {
    const bool isFile = drop.type == SDL_EVENT_DROP_FILE;
    InputEvent event = inUnits(window, isFile ? Type::FileDropped : Type::TextDropped, drop.x, drop.y);
    event.name = isFile ? os::text(os::pathOf(drop.data)) : drop.data;
    window.events.push_back(std::move(event));
}

void addWindowEvent(Window::Impl& window, const SDL_WindowEvent& event) {
    switch (event.type) {
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED: window.closeRequested = true; break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        window.focused = true;
        window.events.push_back({.type = Type::FocusGained});
        [[fallthrough]];
    case SDL_EVENT_WINDOW_MOUSE_ENTER:
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
    case SDL_EVENT_WINDOW_MOVED:
    case SDL_EVENT_WINDOW_RESIZED: window.cursorDisplaced = true; break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        window.focused = false;
        window.events.push_back({.type = Type::FocusLost});
        break;
    default: break;
    }
}

void dispatch(Window::Impl& window, const SDL_Event& event) {
    const Uint32 id = SDL_GetWindowID(window.handle.get());
    std::vector<InputEvent>& events = window.events;
    switch (event.type) {
    case SDL_EVENT_QUIT: window.closeRequested = window.desktopEnded = true; break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (event.key.windowID == id) events.push_back(keyEvent(event.key));
        break;
    case SDL_EVENT_TEXT_INPUT:
        if (event.text.windowID == id) events.push_back({.type = Type::Text, .name = event.text.text});
        break;
    case SDL_EVENT_TEXT_EDITING:
        if (event.edit.windowID != id || !event.edit.text) break;
        // With no caret given, it is at the end.
        events.push_back({.type = Type::Composition,
                          .name = event.edit.text,
                          .x = event.edit.start < 0 ? 1e6 : std::min<double>(event.edit.start, 1e6),
                          .y = std::clamp<double>(event.edit.length, 0, 1e6)});
        break;
    case SDL_EVENT_KEYMAP_CHANGED: events.push_back({.type = Type::LayoutChanged}); break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        if (event.tfinger.windowID == id) addTouch(window, event.tfinger);
        break;
    case SDL_EVENT_DROP_FILE:
    case SDL_EVENT_DROP_TEXT:
        if (event.drop.windowID == id && event.drop.data) addDrop(window, event.drop);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        if (event.motion.windowID == id) addMotion(window, event.motion);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        if (event.button.windowID == id)
            events.push_back({.type = Type::MousePressed, .number = buttonNumber(event.button.button)});
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:  // wherever the cursor is by now
        events.push_back({.type = Type::MouseReleased, .number = buttonNumber(event.button.button)});
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        if (event.wheel.windowID == id)
            events.push_back({.type = Type::MouseScroll, .x = event.wheel.x, .y = -event.wheel.y});
        break;
    default:
        if (event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST && event.window.windowID == id)
            addWindowEvent(window, event.window);
        if (window.gamepads) window.gamepads->translate(event, events);
        if (window.joysticks) window.joysticks->translate(event, events);
    }
}

}  // namespace

bool hasDesktopGone() {
    for (const Window::Impl* window : Window::Impl::open()) cursorPosition(window->handle.get());  // a round trip
    if (!isConnectionBroken()) SDL_PumpEvents();
    return isConnectionBroken() || SDL_HasEvent(SDL_EVENT_QUIT) ||
           std::ranges::any_of(Window::Impl::open(), &Window::Impl::desktopEnded);
}

void dispatchEvents() {
    if (isConnectionBroken()) return;
    for (SDL_Event event; SDL_PollEvent(&event);)
        for (Window::Impl* window : Window::Impl::open()) dispatch(*window, event);
    for (Window::Impl* window : Window::Impl::open()) {
        if (isConnectionBroken()) return;
        window->followScale();
        settleCursor(*window);
        window->showCursor();  // its scale or its file may have changed
    }
}

}  // namespace corsac::platform
