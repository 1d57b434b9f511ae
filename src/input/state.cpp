#include "input/state.hpp"

#include "base/fail.hpp"
#include "input/names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace corsac {

using namespace input;
using Type = InputEvent::Type;

namespace {

// An axis presses its button at one value and lets go at a lower one, so that a trembling thumb makes no edges.
constexpr double pressAt = 0.5, releaseAt = 0.4;

bool matches(ControlView wanted, const Control& control) {
    if (wanted.kind != control.kind || wanted.number != control.number) return false;
    const bool isKey = wanted.kind == Kind::Symbol || wanted.kind == Kind::Physical;
    return isKey ? keyMatches(wanted.name, control.name) : wanted.name == control.name;
}

double pastDeadZone(double travel, double deadZone) { return std::clamp((travel - deadZone) / (1 - deadZone), 0., 1.); }

bool isPrintable(std::string_view text) {
    return !text.empty() && std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; });
}

void add(Vec2& sum, const InputEvent& event) { sum = {sum.x + event.x, sum.y + event.y}; }

}  // namespace

bool input::contains(const Controls& controls, ControlView wanted) {
    return std::ranges::any_of(controls, [&](const Control& control) { return matches(wanted, control); });
}

void Changes::clear() {
    pressed.clear();
    released.clear();
    repeated.clear();
    text.clear();
    motion = scroll = {};
    events.clear();
}

Input::Impl::Impl(const InputOptions& inputOptions) : options(inputOptions) {
    std::iota(playerGamepads.begin(), playerGamepads.end(), 1);
}

template <class Change>
void Input::Impl::record(Change&& change) {
    change(sinceUpdate);
    if (hasFixedSteps) change(sinceStep);
}

void Input::Impl::endFixedStep() {
    if (inFixedStep) sinceStep.clear();
    inFixedStep = false;
}

void Input::Impl::press(ControlView control) {
    if (control.kind <= Kind::Gamepad) lastGamepad = control.kind == Kind::Gamepad ? control.number : 0;
    record([&](Changes& changes) { changes.pressed.emplace_back(control); });
}

void Input::Impl::release(ControlView control) {
    record([&](Changes& changes) { changes.released.emplace_back(control); });
}

void Input::Impl::setHeld(ControlView control, bool down) {
    std::erase_if(held, [&](const Control& other) { return matches(control, other); });
    if (down) held.emplace_back(control);
}

bool Input::Impl::applyButton(ControlView control, bool down, Edges edges) {
    if (edges == Edges::OnChange && contains(held, control) == down) return false;
    setHeld(control, down);
    down ? press(control) : release(control);
    return true;
}

bool Input::Impl::applyKey(const InputEvent& event, Edges edges) {
    if (event.modifiers) modifiers = *event.modifiers;
    const auto found = std::ranges::find_if(keys_, [&](const Key& key) {
        return event.physical.empty() ? key.symbol == event.name : key.physical == event.physical;
    });
    const bool wasDown = found != keys_.end(), down = event.type != Type::KeyReleased;
    const Key key = wasDown ? *found : Key{event.name, event.physical};
    if (event.type == Type::KeyRepeated) {
        if (wasDown)
            record([&](Changes& changes) { changes.repeated.emplace_back(ControlView{Kind::Symbol, key.symbol}); });
        return wasDown;
    }
    if (edges == Edges::OnChange && wasDown == down) return false;

    // A test has no layout to ask, so its keys say what theirs is.
    if (!window && down && !key.physical.empty() && !key.symbol.empty()) symbols[key.physical] = key.symbol;
    if (wasDown) keys_.erase(found);
    if (down) keys_.push_back(key);
    if (!key.physical.empty()) applyButton({Kind::Physical, key.physical}, down, Edges::Always);
    if (!key.symbol.empty()) {
        applyButton({Kind::Symbol, key.symbol}, down, Edges::Always);
        setHeld({Kind::Symbol, key.symbol}, std::ranges::count(keys_, key.symbol, &Key::symbol) > 0);
    }
    return true;
}

void Input::Impl::releaseGamepad(int number) {
    gamepads[number - 1].axes = {};
    for (const Control& control : Controls(held))
        if (control.kind == Kind::Gamepad && control.number == number && !findHalfAxis(control.name))
            apply({.type = Type::GamepadReleased, .name = control.name, .number = number});
}

void Input::Impl::releaseEverything() {
    modifiers = {};
    for (const Key& key : std::vector(keys_))
        apply({.type = Type::KeyReleased, .name = key.symbol, .physical = key.physical, .modifiers = modifiers});
    for (const Control& control : Controls(held))
        if (control.kind == Kind::Mouse) apply({.type = Type::MouseReleased, .number = control.number});
    for (int number = 1; number <= maxGamepads; ++number) releaseGamepad(number);
    for (int number = 1; number <= maxJoysticks; ++number) releaseJoystick(number);
    for (const Touch& touch : std::vector(touches))
        apply({.type = Type::TouchReleased, .number = touch.finger, .x = touch.x, .y = touch.y, .value = 0});
    apply({.type = Type::Composition});
}

// False if the event changes nothing, and so is not passed on.
bool Input::Impl::applyToState(const InputEvent& event, Edges edges) {
    switch (event.type) {
    case Type::KeyPressed:
    case Type::KeyRepeated:
    case Type::KeyReleased: return applyKey(event, edges);
    case Type::Text:
        if (!isPrintable(event.name)) return false;
        composition = {};
        record([&](Changes& changes) { changes.text += event.name; });
        break;
    case Type::MouseMove: mouse = {event.x, event.y}; break;
    case Type::MouseMotion: record([&](Changes& changes) { add(changes.motion, event); }); break;
    case Type::MouseScroll: record([&](Changes& changes) { add(changes.scroll, event); }); break;
    case Type::MousePressed:
    case Type::MouseReleased:
        return applyButton({Kind::Mouse, {}, event.number}, event.type == Type::MousePressed, edges);
    case Type::GamepadConnected:
        gamepads[event.number - 1].name = event.name;
        gamepads[event.number - 1].style = event.physical == "playstation" ? GamepadStyle::Playstation
                                           : event.physical == "nintendo"  ? GamepadStyle::Nintendo
                                                                           : GamepadStyle::Xbox;
        return !std::exchange(gamepads[event.number - 1].connected, true);
    case Type::GamepadDisconnected:
        releaseGamepad(event.number);
        return std::exchange(gamepads[event.number - 1], {}).connected;
    case Type::GamepadPressed:
    case Type::GamepadReleased:
        return applyButton({Kind::Gamepad, event.name, event.number}, event.type == Type::GamepadPressed, edges);
    case Type::GamepadAxis:
        gamepads[event.number - 1].axes[gamepadAxisNamed("input:feed", event.name)] = event.x;
        break;
    case Type::FocusGained: break;
    case Type::FocusLost: releaseEverything(); break;
    default: return applyDevice(event, edges);
    }
    return true;
}

void Input::Impl::apply(const InputEvent& event, Edges edges) {
    const bool usesGamepad = event.type == Type::GamepadPressed || event.type == Type::GamepadAxis;
    if (usesGamepad && !gamepads[event.number - 1].connected)
        apply({.type = Type::GamepadConnected, .name = "Gamepad", .number = event.number});
    if (!applyToState(event, edges)) return;
    record([&](Changes& changes) { changes.events.push_back(event); });
    if (journal) journal->add(event);
    // A mouse sends thousands of these a second, and nothing is bound to them.
    if (event.type != Type::MouseMove && event.type != Type::MouseMotion && event.type <= Type::FocusLost)
        refreshDerived();
}

void Input::Impl::refreshDerived() {
    for (int number = 1; number <= maxGamepads; ++number) {
        for (const HalfAxis& half : halfAxes) {
            const ControlView button = {Kind::Gamepad, half.name, number};
            const double value = axis(gamepads[number - 1], half.axis) * half.sign;
            const bool down = value >= (contains(held, button) ? releaseAt : pressAt);
            if (applyButton(button, down, Edges::OnChange) && journal)
                journal->add({.type = down ? Type::GamepadPressed : Type::GamepadReleased,
                              .name = std::string(half.name),
                              .number = number});
        }
    }
    for (const Action& action : actions)
        applyButton({Kind::Action, action.name, action.player}, isHeld(action), Edges::OnChange);
}

// The dead zone is a disc: one per axis would snap a gentle turn to the nearest compass point.
Vec2 Input::Impl::stick(const Gamepad& gamepad, int firstAxis) const {
    const double x = gamepad.axes[firstAxis], y = gamepad.axes[firstAxis + 1];
    const double length = std::sqrt(x * x + y * y);
    if (length <= stickDeadZone) return {};
    const double stretched = pastDeadZone(length, stickDeadZone);
    return {x / length * stretched, y / length * stretched};
}

double Input::Impl::axis(const Gamepad& gamepad, int index) const {
    if (index >= firstTrigger) return pastDeadZone(gamepad.axes[index], triggerDeadZone);
    const Vec2 both = stick(gamepad, index & ~1);
    return index % 2 == 0 ? both.x : both.y;
}

ControlView Input::Impl::resolve(const Action& action, const Control& control) const {
    ControlView view = control.view();
    if (view.kind == Kind::Gamepad) view.number = playerGamepads[action.player - 1];
    return view;
}

bool Input::Impl::isHeld(const Action& action) const {
    return std::ranges::any_of(action.controls,
                               [&](const Control& control) { return contains(held, resolve(action, control)); });
}

void Input::Impl::refuseName(const std::string& message) {
    if (options.strictNames) fail("{}", message);
    warn(message);
}

ControlView Input::Impl::symbol(const char* call, std::string_view key) {
    key = canonicalKey(key);
    if (!isSymbolKey(key) && (options.strictNames || warnings_.emplace(key).second))
        refuseName(unknownKeyMessage(call, key));
    return {Kind::Symbol, key};
}

MouseButton Input::Impl::mouseButton(const char* call, std::string_view name) {
    const std::optional<MouseButton> button = findMouseButton(name);
    if (!button && (options.strictNames || warnings_.emplace(name).second))
        refuseName(unknownMouseButtonMessage(call, name));
    return button.value_or(MouseButton{0});
}

}  // namespace corsac
