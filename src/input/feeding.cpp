// How events get into an Input.

#include "base/fail.hpp"
#include "desktop/event_ranges.hpp"
#include "desktop/gamepads.hpp"
#include "input/names.hpp"
#include "input/state.hpp"

#include <cmath>

namespace corsac {

using namespace input;
using Type = InputEvent::Type;

namespace {

InputEvent checkedPoint(const char* call, Type type, double x, double y) {
    if (!std::isfinite(x) || !std::isfinite(y)) fail("{}: x and y are {} and {}; pass finite numbers", call, x, y);
    return {.type = type, .x = x, .y = y};
}

InputEvent checkedAxis(const char* call, std::string_view axis, double value, int gamepad) {
    indexOf(call, "gamepad", gamepad);
    const double least = gamepadAxisNamed(call, axis) >= firstTrigger ? 0 : -1;
    if (!(value >= least && value <= 1)) fail("{}: the value is {}; pass a number from {} to 1", call, value, least);
    return {.type = Type::GamepadAxis, .name = std::string(axis), .number = gamepad, .x = value};
}

// A trigger or a stick's direction is pressed by moving its axis all the way.
InputEvent checkedButton(const char* call, Type type, std::string_view button, int gamepad) {
    if (const HalfAxis* half = findHalfAxis(button))
        return checkedAxis(call, platform::gamepadAxisNames[half->axis], type == Type::GamepadPressed ? half->sign : 0,
                           gamepad);
    indexOf(call, "gamepad", gamepad);
    return {.type = type, .name = std::string(gamepadButtonNamed(call, button)), .number = gamepad};
}

std::string withSide(std::string_view key) { return (isEitherSide(key) ? "left-" : "") + std::string(key); }

InputEvent checkedKey(Input::Impl& state, const char* call, InputEvent event) {
    if (!event.name.empty()) event.name = withSide(state.symbol(call, event.name).name);
    if (!event.physical.empty()) event.physical = withSide(physicalKeyNamed(call, event.physical));
    return event;
}

InputEvent usKey(Input::Impl& state, const char* call, Type type, std::string_view key,
                 std::optional<Modifiers> given) {
    const std::string name = withSide(state.symbol(call, key).name);
    Modifiers modifiers = given.value_or(state.modifiers);
    if (keyMatches("shift", name)) modifiers.shift = type == Type::KeyPressed;
    if (keyMatches("ctrl", name)) modifiers.ctrl = type == Type::KeyPressed;
    if (keyMatches("alt", name)) modifiers.alt = type == Type::KeyPressed;
    return {.type = type, .name = name, .physical = isPhysicalKey(name) ? name : "", .modifiers = modifiers};
}

InputEvent checked(Input::Impl& state, const InputEvent& event) {
    const char* call = "input:feed";
    switch (event.type) {
    case Type::KeyPressed:
    case Type::KeyRepeated:
    case Type::KeyReleased: return checkedKey(state, call, event);
    case Type::MouseMove:
    case Type::MouseMotion:
    case Type::MouseScroll: return checkedPoint(call, event.type, event.x, event.y);
    case Type::GamepadPressed:
    case Type::GamepadReleased: return checkedButton(call, event.type, event.name, event.number);
    case Type::GamepadAxis: return checkedAxis(call, event.name, event.x, event.number);
    case Type::GamepadConnected:
    case Type::GamepadDisconnected: indexOf(call, "gamepad", event.number); return event;
    default:
        if (!platform::hasPossibleNumbers(event))
            fail("{}: a field of the event is missing or out of range; fingers are numbered from 1 to {}, joysticks to "
                 "{} and their "
                 "parts (index) to {}, and an axis, hat or pressure is at most 1",
                 call, maxTouches, maxJoysticks, maxJoystickParts);
        return event;
    }
}

}  // namespace

std::span<const InputEvent> Input::events() const { return impl_->changes().events; }

void Input::feed(const InputEvent& event) { impl_->apply(checked(*impl_, event)); }

void Input::poll() {
    if (Window* own = window())
        for (const InputEvent& event : own->pollEvents()) impl_->apply(event);
}

void Input::clearFrame() {
    (impl_->inFixedStep ? impl_->sinceStep : impl_->sinceUpdate).clear();
    if (impl_->journal && !impl_->dt) impl_->journal->endFrame();
}

void Input::registerPressed(std::string_view key, std::optional<Modifiers> modifiers, std::string_view text) {
    const InputEvent typed = {.type = Type::Text, .name = std::string(text)};
    impl_->apply(usKey(*impl_, "input:registerPressed", Type::KeyPressed, key, modifiers), Edges::Always);
    impl_->apply(typed);
}

void Input::registerReleased(std::string_view key, std::optional<Modifiers> modifiers) {
    impl_->apply(usKey(*impl_, "input:registerReleased", Type::KeyReleased, key, modifiers), Edges::Always);
}

void Input::registerMouseMove(double x, double y) {
    impl_->apply(checkedPoint("input:registerMouseMove", Type::MouseMove, x, y));
}

void Input::registerMouseMotion(double dx, double dy) {
    impl_->apply(checkedPoint("input:registerMouseMotion", Type::MouseMotion, dx, dy));
}

void Input::registerMouseScroll(double dx, double dy) {
    impl_->apply(checkedPoint("input:registerMouseScroll", Type::MouseScroll, dx, dy));
}

void Input::registerMousePressed(MouseButton button) {
    impl_->apply({.type = Type::MousePressed, .number = static_cast<int>(button)}, Edges::Always);
}

void Input::registerMouseReleased(MouseButton button) {
    impl_->apply({.type = Type::MouseReleased, .number = static_cast<int>(button)}, Edges::Always);
}

void Input::registerGamepadConnected(int gamepad, std::string_view name) {
    indexOf("input:registerGamepadConnected", "gamepad", gamepad);
    impl_->apply({.type = Type::GamepadConnected, .name = std::string(name), .number = gamepad});
}

void Input::registerGamepadDisconnected(int gamepad) {
    indexOf("input:registerGamepadDisconnected", "gamepad", gamepad);
    impl_->apply({.type = Type::GamepadDisconnected, .number = gamepad});
}

void Input::registerGamepadPressed(std::string_view button, int gamepad) {
    impl_->apply(checkedButton("input:registerGamepadPressed", Type::GamepadPressed, button, gamepad), Edges::Always);
}

void Input::registerGamepadReleased(std::string_view button, int gamepad) {
    impl_->apply(checkedButton("input:registerGamepadReleased", Type::GamepadReleased, button, gamepad), Edges::Always);
}

void Input::registerGamepadAxis(std::string_view axis, double value, int gamepad) {
    impl_->apply(checkedAxis("input:registerGamepadAxis", axis, value, gamepad));
}

}  // namespace corsac
