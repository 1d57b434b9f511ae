#pragma once

#include <corsac/input_event.hpp>

#include <algorithm>
#include <cmath>

namespace corsac::platform {

// Whether the numbers of an event of a finger or a joystick, or of an input method, are ones that a device can give.
inline bool hasPossibleNumbers(const InputEvent& event) {
    using Type = InputEvent::Type;
    const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
    const bool isJoystick = within(event.number, 1, maxJoysticks);
    const bool isPart = isJoystick && within(event.index.value_or(0), 1, maxJoystickParts);
    switch (event.type) {
    case Type::Composition: return within(event.x, 0, 1e6) && within(event.y, 0, 1e6);
    case Type::TouchPressed:
    case Type::TouchMoved:
    case Type::TouchReleased:
        return within(event.number, 1, maxTouches) && std::isfinite(event.x) && std::isfinite(event.y) &&
               within(event.value.value_or(1), 0, 1);
    case Type::JoystickConnected:
        return isJoystick && within(event.x, 0, maxJoystickParts) && within(event.y, 0, maxJoystickParts) &&
               within(event.index.value_or(0), 0, maxJoystickParts) && within(event.value.value_or(0), 0, maxGamepads);
    case Type::JoystickDisconnected: return isJoystick;
    case Type::JoystickPressed:
    case Type::JoystickReleased: return isPart;
    case Type::JoystickAxis:
    case Type::JoystickHat: return isPart && within(event.x, -1, 1) && within(event.y, -1, 1);
    default: return event.type <= Type::LayoutChanged;
    }
}

}  // namespace corsac::platform
