#pragma once

#include "desktop/sdl.hpp"

#include <corsac/input_event.hpp>

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

union SDL_Event;

namespace corsac {
class Window;
}

namespace corsac::platform {

// In SDL's order.
inline constexpr auto gamepadButtonNames = std::to_array<std::string_view>({"a",
                                                                            "b",
                                                                            "x",
                                                                            "y",
                                                                            "back",
                                                                            "guide",
                                                                            "start",
                                                                            "left-stick",
                                                                            "right-stick",
                                                                            "left-shoulder",
                                                                            "right-shoulder",
                                                                            "dpad-up",
                                                                            "dpad-down",
                                                                            "dpad-left",
                                                                            "dpad-right",
                                                                            "misc",
                                                                            "paddle-1",
                                                                            "paddle-2",
                                                                            "paddle-3",
                                                                            "paddle-4",
                                                                            "touchpad"});
inline constexpr auto gamepadAxisNames =
    std::to_array<std::string_view>({"left-x", "left-y", "right-x", "right-y", "left-trigger", "right-trigger"});

// The gamepads that are plugged in, by number. A gamepad keeps its number while others come and go, and gets it back
// when it is plugged in again.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    // Opens those that are plugged in already. SDL announces them only to the first to ask.
    void connectAll(std::vector<InputEvent>& events);
    // Appends what `event` means, if it is about a gamepad.
    void translate(const SDL_Event& event, std::vector<InputEvent>& events);
    // Strengths run from 0 to 1. False if there is no such gamepad or it has no motors.
    bool rumble(int number, double low, double high, double seconds);
    int numberOf(std::uint32_t id) const;  // 0 for none

private:
    struct Slot;

    void connect(std::uint32_t id, std::vector<InputEvent>& events);

    Subsystem subsystem_;
    std::vector<Slot> slots_;
};

// Gamepads::rumble, for the gamepads that report to `window`.
bool rumble(const Window& window, int number, double low, double high, double seconds);

}  // namespace corsac::platform
