// Named actions, and the controls bound to them.

#include "base/fail.hpp"
#include "input/names.hpp"
#include "input/state.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

using namespace input;

Control input::parseControl(const char* call, std::string_view text) {
    const std::size_t colon = text.find(':', 1);  // ":" itself is a key on some layouts
    if (colon == std::string_view::npos) {
        if (!isSymbolKey(canonicalKey(text))) fail("{}", unknownKeyMessage(call, text));
        return Control({Kind::Symbol, canonicalKey(text)});
    }
    const std::string_view device = text.substr(0, colon), name = text.substr(colon + 1);
    if (device == "physical") return Control({Kind::Physical, physicalKeyNamed(call, name)});
    if (device == "gamepad") return Control({Kind::Gamepad, gamepadButtonNamed(call, name)});
    if (device != "mouse")
        fail("{}", unknownNameMessage(call, "kind of control", device, {},
                                      R"(write a control as "space", "physical:w", "mouse:left" or "gamepad:a")"));
    const std::optional<MouseButton> button = findMouseButton(name);
    if (!button) fail("{}", unknownMouseButtonMessage(call, name));
    return Control({Kind::Mouse, {}, static_cast<int>(*button)});
}

std::string input::formatControl(const Control& control) {
    switch (control.kind) {
    case Kind::Physical: return "physical:" + control.name;
    case Kind::Mouse: return "mouse:" + mouseButtonName(control.number);
    case Kind::Gamepad: return "gamepad:" + control.name;
    default: return control.name;
    }
}

namespace {

Action* findAction(Input::Impl& state, std::string_view name, int player) {
    const auto found = std::ranges::find_if(
        state.actions, [&](const Action& action) { return action.player == player && action.name == name; });
    return found == state.actions.end() ? nullptr : &*found;
}

}  // namespace

const Action& input::actionNamed(Input::Impl& state, const char* call, std::string_view name, int player) {
    indexOf(call, "player", player);
    if (const Action* action = findAction(state, name, player)) return *action;
    std::vector<std::string_view> known;
    for (const Action& action : state.actions)
        if (action.player == player) known.push_back(action.name);
    fail("{}", unknownNameMessage(call, fmt::format("action of player {}", player), name, known,
                                  "make it with input:bind first"));
}

namespace {

ControlView asControl(Input::Impl& state, const char* call, std::string_view name, int player) {
    return {Kind::Action, actionNamed(state, call, name, player).name, player};
}

double valueOf(Input::Impl& state, const char* call, std::string_view name, int player) {
    const Action& action = actionNamed(state, call, name, player);
    double strongest = 0;
    for (const Control& bound : action.controls) {
        const ControlView control = state.resolve(action, bound);
        const HalfAxis* half = control.kind == Kind::Gamepad && control.number ? findHalfAxis(control.name) : nullptr;
        if (half)
            strongest = std::max(strongest, state.axis(state.gamepads[control.number - 1], half->axis) * half->sign);
        else if (contains(state.held, control))
            return 1;
    }
    return strongest;
}

// A change of bindings is not something that the player did, so it makes no edges.
void settle(Input::Impl& state) {
    for (const Action& action : state.actions)
        state.setHeld({Kind::Action, action.name, action.player}, state.isHeld(action));
}

}  // namespace

void Input::bind(std::string_view action, const std::vector<std::string>& controls, int player) {
    indexOf("input:bind", "player", player);
    if (action.empty()) fail("input:bind: the action's name is empty; pass one such as \"jump\"");
    Controls parsed;
    for (const std::string& control : controls) parsed.push_back(parseControl("input:bind", control));
    if (Action* existing = findAction(*impl_, action, player))
        existing->controls = std::move(parsed);
    else
        impl_->actions.push_back({std::string(action), player, std::move(parsed)});
    settle(*impl_);
}

std::vector<std::string> Input::bindings(std::string_view action, int player) const {
    std::vector<std::string> result;
    for (const Control& control : actionNamed(*impl_, "input:bindings", action, player).controls)
        result.push_back(formatControl(control));
    return result;
}

std::vector<std::string> Input::actions(int player) const {
    indexOf("input:actions", "player", player);
    std::vector<std::string> names;
    for (const Action& action : impl_->actions)
        if (action.player == player) names.push_back(action.name);
    return names;
}

std::optional<std::string> Input::pressedControl(int player) const {
    const int gamepad = impl_->playerGamepads[indexOf("input:pressedControl", "player", player)];
    for (const Control& control : impl_->changes().pressed)
        if (control.kind == Kind::Gamepad ? control.number == gamepad : control.kind < Kind::Gamepad)
            return formatControl(control);
    return std::nullopt;
}

void Input::setPlayerGamepad(int player, int gamepad) {
    indexOf("input:setPlayerGamepad", "gamepad", gamepad);
    impl_->playerGamepads[indexOf("input:setPlayerGamepad", "player", player)] = gamepad;
    settle(*impl_);
}

void Input::clearPlayerGamepad(int player) {
    impl_->playerGamepads[indexOf("input:clearPlayerGamepad", "player", player)] = 0;
    settle(*impl_);
}

bool Input::isActionHeld(std::string_view action, int player) const {
    return contains(impl_->held, asControl(*impl_, "input:isActionHeld", action, player));
}

bool Input::wasActionPressed(std::string_view action, int player) const {
    return contains(impl_->changes().pressed, asControl(*impl_, "input:wasActionPressed", action, player));
}

bool Input::wasActionReleased(std::string_view action, int player) const {
    return contains(impl_->changes().released, asControl(*impl_, "input:wasActionReleased", action, player));
}

double Input::actionValue(std::string_view action, int player) const {
    return valueOf(*impl_, "input:actionValue", action, player);
}

double Input::actionAxis(std::string_view negative, std::string_view positive, int player) const {
    const double back = valueOf(*impl_, "input:actionAxis", negative, player);
    return valueOf(*impl_, "input:actionAxis", positive, player) - back;
}

Vec2 Input::actionVector(std::string_view left, std::string_view right, std::string_view down, std::string_view up,
                         int player) const {
    const auto value = [&](std::string_view action) { return valueOf(*impl_, "input:actionVector", action, player); };
    const double x = value(right) - value(left), y = value(up) - value(down);
    const double length = std::max(std::hypot(x, y), 1.0);
    return {x / length, y / length};
}

}  // namespace corsac
