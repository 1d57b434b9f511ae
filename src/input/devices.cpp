// Fingers, raw joysticks and input methods.

#include "base/fail.hpp"
#include "desktop/simulation.hpp"
#include "input/state.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

using namespace input;

namespace {

using Event = InputEvent::Type;

template <class Part>
Part& partOf(std::vector<Part>& parts, const InputEvent& event) {
    const auto index = static_cast<std::size_t>(event.index.value_or(1));
    if (parts.size() < index) parts.resize(index);
    return parts[index - 1];
}

const std::optional<Joystick>& joystickNumbered(const Input::Impl& state, const char* call, int joystick) {
    if (joystick < 1 || joystick > maxJoysticks)
        fail("{}: joystick is {}; pass a number from 1 to {}", call, joystick, maxJoysticks);
    return state.joysticks[joystick - 1];
}

void checkPart(const char* call, const char* what, int number) {
    if (number < 1 || number > maxJoystickParts)
        fail("{}: {} is {}; pass a number from 1 to {}", call, what, number, maxJoystickParts);
}

bool hasButton(const Input::Impl& state, const char* call, const Controls& controls, int button, int joystick) {
    joystickNumbered(state, call, joystick);
    checkPart(call, "button", button);
    return contains(controls, {Kind::Joystick, std::to_string(button), joystick});
}

// The byte at which a character starts.
std::size_t offsetOf(std::string_view text, double characters) {
    std::size_t at = 0;
    for (; characters >= 1 && at < text.size(); --characters)
        for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
    return at;
}

// The first finger works the mouse too, as the desktop has a real one do.
void feedTouch(Input& input, const char* call, Event type, int finger, double x, double y) {
    if (finger < 1 || finger > maxTouches)
        fail("{}: finger is {}; pass a number from 1 to {}", call, finger, maxTouches);
    if (!std::isfinite(x) || !std::isfinite(y)) fail("{}: x and y are {} and {}; pass finite numbers", call, x, y);
    if (finger == 1) input.feed({.type = Event::MouseMove, .x = x, .y = y});
    if (finger == 1 && type != Event::TouchMoved)
        input.feed({.type = type == Event::TouchPressed ? Event::MousePressed : Event::MouseReleased, .number = 1});
    input.feed({.type = type, .number = finger, .x = x, .y = y, .value = type == Event::TouchReleased ? 0 : 1});
}

}  // namespace

bool Input::Impl::applyTouch(const InputEvent& event) {
    auto touch = std::ranges::find(touches, event.number, &Touch::finger);
    if ((touch == touches.end()) != (event.type == Event::TouchPressed)) return false;
    if (event.type == Event::TouchReleased) {
        touches.erase(touch);
        return true;
    }
    if (touch == touches.end()) touch = touches.insert(touch, {.finger = event.number});
    touch->x = event.x;
    touch->y = event.y;
    touch->pressure = event.value.value_or(1);
    return true;
}

void Input::Impl::releaseJoystick(int number) {
    for (const Control& control : Controls(held))
        if (control.kind == Kind::Joystick && control.number == number)
            apply({.type = Event::JoystickReleased, .number = number, .index = std::stoi(control.name)});
}

bool Input::Impl::applyJoystick(const InputEvent& event, Edges edges) {
    std::optional<Joystick>& joystick = joysticks[event.number - 1];
    if (event.type == Event::JoystickConnected) {
        if (joystick) return false;
        joystick = {
            .number = event.number, .name = event.name, .guid = event.physical, .buttons = static_cast<int>(event.y)};
        joystick->axes.resize(static_cast<std::size_t>(event.x));
        joystick->hats.resize(event.index.value_or(0));
        if (event.value >= 1) joystick->gamepad = static_cast<int>(*event.value);
        return true;
    }
    if (event.type == Event::JoystickDisconnected) {
        releaseJoystick(event.number);
        return std::exchange(joystick, {}).has_value();
    }
    if (!joystick && event.type == Event::JoystickReleased) return false;
    if (!joystick) apply({.type = Event::JoystickConnected, .name = "Joystick", .number = event.number});
    if (event.type == Event::JoystickAxis) {
        partOf(joystick->axes, event) = event.x;
    } else if (event.type == Event::JoystickHat) {
        partOf(joystick->hats, event) = {std::round(event.x), std::round(event.y)};
    } else {
        const int button = event.index.value_or(1);
        joystick->buttons = std::max(joystick->buttons, button);
        return applyButton({Kind::Joystick, std::to_string(button), event.number}, event.type == Event::JoystickPressed,
                           edges);
    }
    return true;
}

bool Input::Impl::applyDevice(const InputEvent& event, Edges edges) {
    switch (event.type) {
    case Event::Composition: {
        const Composition next = compositionOf(event);
        return std::exchange(composition, next) != next;
    }
    case Event::TouchPressed:
    case Event::TouchMoved:
    case Event::TouchReleased: return applyTouch(event);
    case Event::FileDropped: platform::keepDropped(event.name); return true;
    case Event::TextDropped: return true;
    case Event::LayoutChanged: symbols.clear(); return false;
    default: return applyJoystick(event, edges);
    }
}

Composition input::compositionOf(const InputEvent& event) {
    return {event.name, offsetOf(event.name, event.x), offsetOf(event.name, event.x + event.y)};
}

const Composition& Input::composition() const { return impl_->composition; }

std::vector<Touch> Input::touches() const {
    std::vector<Touch> all = impl_->touches;
    for (Touch& touch : all) {
        const Vec2 position{touch.x, touch.y}, pointer = impl_->windowToView ? impl_->windowToView(position) : position;
        touch.pointerX = pointer.x;
        touch.pointerY = pointer.y;
        touch.isNew = std::ranges::any_of(events(), [&](const InputEvent& event) {
            return event.type == Event::TouchPressed && event.number == touch.finger;
        });
    }
    return all;
}

std::vector<Joystick> Input::joysticks() const {
    std::vector<Joystick> all;
    for (const std::optional<Joystick>& joystick : impl_->joysticks)
        if (joystick) all.push_back(*joystick);
    return all;
}

bool Input::isJoystickHeld(int button, int joystick) const {
    return hasButton(*impl_, "input:isJoystickHeld", impl_->held, button, joystick);
}

bool Input::wasJoystickPressed(int button, int joystick) const {
    return hasButton(*impl_, "input:wasJoystickPressed", impl_->changes().pressed, button, joystick);
}

bool Input::wasJoystickReleased(int button, int joystick) const {
    return hasButton(*impl_, "input:wasJoystickReleased", impl_->changes().released, button, joystick);
}

double Input::joystickAxis(int axis, int joystick) const {
    const std::optional<Joystick>& device = joystickNumbered(*impl_, "input:joystickAxis", joystick);
    checkPart("input:joystickAxis", "axis", axis);
    return device && std::cmp_less_equal(axis, device->axes.size()) ? device->axes[axis - 1] : 0;
}

Vec2 Input::joystickHat(int hat, int joystick) const {
    const std::optional<Joystick>& device = joystickNumbered(*impl_, "input:joystickHat", joystick);
    checkPart("input:joystickHat", "hat", hat);
    return device && std::cmp_less_equal(hat, device->hats.size()) ? device->hats[hat - 1] : Vec2();
}

void Input::registerText(std::string_view text) { feed({.type = Event::Text, .name = std::string(text)}); }

void Input::registerComposition(std::string_view text) {
    feed({.type = Event::Composition, .name = std::string(text), .x = std::min(static_cast<double>(text.size()), 1e6)});
}

void Input::registerFileDropped(const std::string& path) { feed({.type = Event::FileDropped, .name = path}); }

void Input::registerTouchPressed(double x, double y, int finger) {
    feedTouch(*this, "input:registerTouchPressed", Event::TouchPressed, finger, x, y);
}

void Input::registerTouchMoved(double x, double y, int finger) {
    feedTouch(*this, "input:registerTouchMoved", Event::TouchMoved, finger, x, y);
}

void Input::registerTouchReleased(double x, double y, int finger) {
    feedTouch(*this, "input:registerTouchReleased", Event::TouchReleased, finger, x, y);
}

}  // namespace corsac
