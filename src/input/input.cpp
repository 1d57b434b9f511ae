// What Input tells of the keyboard, the mouse and gamepads.

#include "base/fail.hpp"
#include "desktop/gamepads.hpp"
#include "input/names.hpp"
#include "input/state.hpp"

namespace corsac {

using namespace input;

namespace {

ControlView physical(const char* call, std::string_view key) { return {Kind::Physical, physicalKeyNamed(call, key)}; }

ControlView mouse(MouseButton button) { return {Kind::Mouse, {}, static_cast<int>(button)}; }

ControlView onGamepad(const char* call, std::string_view button, int gamepad) {
    indexOf(call, "gamepad", gamepad);
    return {Kind::Gamepad, gamepadButtonNamed(call, button), gamepad};
}

void checkRange(const char* call, const char* name, double value, double most) {
    if (!(value >= 0 && value <= most)) fail("{}: {} is {}; pass a number from 0 to {}", call, name, value, most);
}

}  // namespace

Input::Input(const InputOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Input::Input(const Window& window, const InputOptions& options) : Input(options) { impl_->window = window; }
Input::~Input() {
    if (impl_->journal) impl_->journal->input = nullptr;
}

Window* Input::window() const { return impl_->window ? &*impl_->window : nullptr; }

bool Input::isHeld(std::string_view key) const { return contains(impl_->held, impl_->symbol("input:isHeld", key)); }

bool Input::wasPressed(std::string_view key) const {
    return contains(impl_->changes().pressed, impl_->symbol("input:wasPressed", key));
}

bool Input::wasReleased(std::string_view key) const {
    return contains(impl_->changes().released, impl_->symbol("input:wasReleased", key));
}

bool Input::wasRepeated(std::string_view key) const {
    const ControlView control = impl_->symbol("input:wasRepeated", key);
    return contains(impl_->changes().pressed, control) || contains(impl_->changes().repeated, control);
}

Modifiers Input::modifiers() const { return impl_->modifiers; }
const std::string& Input::text() const { return impl_->changes().text; }

bool Input::isPhysicalHeld(std::string_view key) const {
    return contains(impl_->held, physical("input:isPhysicalHeld", key));
}

bool Input::wasPhysicalPressed(std::string_view key) const {
    return contains(impl_->changes().pressed, physical("input:wasPhysicalPressed", key));
}

bool Input::wasPhysicalReleased(std::string_view key) const {
    return contains(impl_->changes().released, physical("input:wasPhysicalReleased", key));
}

bool Input::isMouseHeld(MouseButton button) const { return contains(impl_->held, mouse(button)); }
bool Input::wasMousePressed(MouseButton button) const { return contains(impl_->changes().pressed, mouse(button)); }
bool Input::wasMouseReleased(MouseButton button) const { return contains(impl_->changes().released, mouse(button)); }
Vec2 Input::mousePosition() const { return impl_->mouse; }
Vec2 Input::pointer() const { return impl_->windowToView ? impl_->windowToView(impl_->mouse) : impl_->mouse; }
Vec2 Input::mouseMotion() const { return impl_->changes().motion; }
Vec2 Input::mouseScroll() const { return impl_->changes().scroll; }

void Input::setCursorGrab(CursorGrab grab) {
    if (Window* own = window()) own->setCursorGrab(grab);
}

bool Input::isGamepadConnected(int gamepad) const {
    return impl_->gamepads[indexOf("input:isGamepadConnected", "gamepad", gamepad)].connected;
}

const std::string& Input::gamepadName(int gamepad) const {
    return impl_->gamepads[indexOf("input:gamepadName", "gamepad", gamepad)].name;
}

bool Input::isGamepadHeld(std::string_view button, int gamepad) const {
    return contains(impl_->held, onGamepad("input:isGamepadHeld", button, gamepad));
}

bool Input::wasGamepadPressed(std::string_view button, int gamepad) const {
    return contains(impl_->changes().pressed, onGamepad("input:wasGamepadPressed", button, gamepad));
}

bool Input::wasGamepadReleased(std::string_view button, int gamepad) const {
    return contains(impl_->changes().released, onGamepad("input:wasGamepadReleased", button, gamepad));
}

double Input::gamepadAxis(std::string_view axis, int gamepad) const {
    const char* call = "input:gamepadAxis";
    return impl_->axis(impl_->gamepads[indexOf(call, "gamepad", gamepad)], gamepadAxisNamed(call, axis));
}

Vec2 Input::gamepadStick(std::string_view stick, int gamepad) const {
    const char* call = "input:gamepadStick";
    if (stick != "left" && stick != "right")
        fail("{}", unknownNameMessage(call, "stick", stick, {}, R"(use "left" or "right")"));
    return impl_->stick(impl_->gamepads[indexOf(call, "gamepad", gamepad)], stick == "left" ? 0 : 2);
}

void Input::setDeadZone(double sticks, double triggers) {
    checkRange("input:setDeadZone", "sticks", sticks, 0.9);
    checkRange("input:setDeadZone", "triggers", triggers, 0.9);
    impl_->stickDeadZone = sticks;
    impl_->triggerDeadZone = triggers;
    impl_->refreshDerived();
}

bool Input::rumble(double low, double high, double seconds, int gamepad) {
    const char* call = "input:rumble";
    checkRange(call, "low", low, 1);
    checkRange(call, "high", high, 1);
    checkRange(call, "seconds", seconds, 60);
    indexOf(call, "gamepad", gamepad);
    const Window* own = window();
    return own && platform::rumble(*own, gamepad, low, high, seconds);
}

}  // namespace corsac
