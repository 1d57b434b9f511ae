#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace corsac {

/// Gamepads and players are numbered from 1 to this.
inline constexpr int maxGamepads = 8;
/// Likewise raw joysticks; each one's axes, buttons and hats; and fingers.
inline constexpr int maxJoysticks = 16, maxJoystickParts = 256, maxTouches = 32;

struct Modifiers {
    bool shift = false, ctrl = false, alt = false;
    friend bool operator==(const Modifiers&, const Modifiers&) = default;
};

/// One thing that a player did. It is a plain value, and the state of an Input follows from these alone.
struct InputEvent {
    enum class Type : std::uint8_t {
        KeyPressed,           ///< `name`, `physical` and `modifiers`
        KeyRepeated,          ///< likewise; the system's auto-repeat of a held key
        KeyReleased,          ///< likewise
        Text,                 ///< `name` is what was typed, as UTF-8
        MouseMove,            ///< `x` and `y` are the position, from the window's top left
        MouseMotion,          ///< `x` and `y` are a distance
        MouseScroll,          ///< `x` and `y` are notches; up and left are negative
        MousePressed,         ///< `number` is the button
        MouseReleased,        ///< likewise
        GamepadConnected,     ///< `number` is the gamepad, `name` its model, and `physical` its style or empty
        GamepadDisconnected,  ///< `number` is the gamepad
        GamepadPressed,       ///< `number` is the gamepad, and `name` the button
        GamepadReleased,      ///< likewise
        GamepadAxis,          ///< `number` is the gamepad, `name` the axis, and `x` its value before the dead zone
        FocusGained,
        FocusLost,
        Composition,    ///< `name` is an input method's unfinished text; `x` and `y` start and count its selected
                        ///< characters
        TouchPressed,   ///< `number` is the finger, `x` and `y` its position in the window, and `value` its pressure
        TouchMoved,     ///< likewise
        TouchReleased,  ///< likewise
        JoystickConnected,  ///< `number`, `name`, `physical` (its GUID), `x` axes, `y` buttons, `index` hats, `value`
                            ///< (its gamepad or 0)
        JoystickDisconnected,  ///< `number` is the joystick
        JoystickPressed,       ///< `number` is the joystick, and `index` the button
        JoystickReleased,      ///< likewise
        JoystickAxis,          ///< `number` is the joystick, `index` the axis, and `x` its value
        JoystickHat,           ///< `number` is the joystick, `index` the hat, and `x` and `y` are -1, 0 or 1
        FileDropped,           ///< `name` is the path, and `x` and `y` are where in the window
        TextDropped,           ///< `name` is the text; likewise
        LayoutChanged,         ///< the keyboard's; an Input does not list it
    };

    Type type = Type::FocusGained;
    std::string name;      ///< of a key, its symbol in the player's layout; empty if it has none
    std::string physical;  ///< the name that the key in this position has on a US keyboard
    int number = 0;
    double x = 0, y = 0;
    std::optional<Modifiers> modifiers;
    std::optional<int> index;
    std::optional<double> value;

    friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

}  // namespace corsac
