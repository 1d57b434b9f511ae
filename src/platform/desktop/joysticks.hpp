#pragma once

#include "desktop/gamepads.hpp"

namespace corsac::platform {

struct JoystickDetails {
    int gamepad = 0;  // its number as one
    int vendor = 0, product = 0, version = 0;
    bool hasMotors = false;
};

// Every device with axes, buttons or hats, as it reports them, whether or not it is a gamepad too. They keep their
// numbers as gamepads do.
class Joysticks {
public:
    // The gamepads must have heard of each event first.
    explicit Joysticks(const Gamepads& gamepads);
    ~Joysticks();
    Joysticks(const Joysticks&) = delete;
    Joysticks& operator=(const Joysticks&) = delete;

    // These are as in Gamepads.
    void connectAll(std::vector<InputEvent>& events);
    void translate(const SDL_Event& event, std::vector<InputEvent>& events);
    bool rumble(int number, double low, double high, double seconds);
    JoystickDetails details(int number) const;

private:
    struct Slot;

    int numberOf(std::uint32_t id) const;  // 0 for none

    const Gamepads& gamepads_;
    std::vector<Slot> slots_;
};

// The same, for the joysticks that report to `window`. Any number may be asked for.
bool rumbleJoystick(const Window& window, int number, double low, double high, double seconds);
JoystickDetails joystickDetails(const Window& window, int number);

}  // namespace corsac::platform
