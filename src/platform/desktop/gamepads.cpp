#include "desktop/gamepads.hpp"

#include "base/fail.hpp"
#include "os/system.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>

namespace corsac::platform {

using Type = InputEvent::Type;

struct Gamepads::Slot {
    std::unique_ptr<SDL_Gamepad, void (*)(SDL_Gamepad*)> gamepad = {nullptr, SDL_CloseGamepad};
    SDL_JoystickID id = 0;
    std::string identity;  // of the gamepad that has this number, or had it last
};

namespace {

std::string identityOf(SDL_Gamepad* gamepad) {
    std::array<char, 33> guid = {};
    SDL_GUIDToString(SDL_GetJoystickGUID(SDL_GetGamepadJoystick(gamepad)), guid.data(), guid.size());
    const char* serial = SDL_GetGamepadSerial(gamepad);
    return std::string(guid.data()) + (serial ? serial : "");
}

const char* styleOf(SDL_Gamepad* gamepad) {
    switch (SDL_GetGamepadButtonLabel(gamepad, SDL_GAMEPAD_BUTTON_SOUTH)) {
    case SDL_GAMEPAD_BUTTON_LABEL_CROSS: return "playstation";
    case SDL_GAMEPAD_BUTTON_LABEL_B: return "nintendo";
    default: return "";
    }
}

double axisValue(const SDL_GamepadAxisEvent& event) {
    const double value = std::max(event.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
    const bool pointsDown = event.axis == SDL_GAMEPAD_AXIS_LEFTY || event.axis == SDL_GAMEPAD_AXIS_RIGHTY;
    return pointsDown ? -value : value;
}

}  // namespace

Gamepads::Gamepads() : subsystem_(SDL_INIT_GAMEPAD), slots_(maxGamepads) {
    if (!subsystem_) warn(fmt::format("gamepads will not work: {}", SDL_GetError()));
    // Wine's XInput crashes now and then if it is unloaded, which SDL would do before the game has saved.
    if (os::current == os::System::Windows) SDL_LoadObject("XInput1_4.dll");
}

Gamepads::~Gamepads() = default;

void Gamepads::connectAll(std::vector<InputEvent>& events) {
    int count = 0;
    const Owned<SDL_JoystickID[]> ids(SDL_GetGamepads(&count));
    for (int i = 0; i < count; ++i) connect(ids[i], events);
}

void Gamepads::connect(SDL_JoystickID id, std::vector<InputEvent>& events) {
    const auto isFree = [](const Slot& slot) { return !slot.gamepad; };
    if (numberOf(id) != 0 || std::ranges::none_of(slots_, isFree)) return;
    SDL_Gamepad* gamepad = SDL_OpenGamepad(id);
    if (!gamepad) return;

    const std::string identity = identityOf(gamepad);
    auto slot = std::ranges::find_if(slots_, [&](const Slot& s) { return isFree(s) && s.identity == identity; });
    if (slot == slots_.end()) slot = std::ranges::find_if(slots_, isFree);
    slot->gamepad.reset(gamepad);
    slot->id = id;
    slot->identity = identity;

    const int number = numberOf(id);
    SDL_SetGamepadPlayerIndex(gamepad, number - 1);
    const char* name = SDL_GetGamepadName(gamepad);
    events.push_back({.type = Type::GamepadConnected,
                      .name = name ? name : "Gamepad",
                      .physical = styleOf(gamepad),
                      .number = number});
}

int Gamepads::numberOf(SDL_JoystickID id) const {
    for (int i = 0; i < maxGamepads; ++i)
        if (slots_[i].gamepad && slots_[i].id == id) return i + 1;
    return 0;
}

void Gamepads::translate(const SDL_Event& event, std::vector<InputEvent>& events) {
    switch (event.type) {
    case SDL_EVENT_JOYSTICK_ADDED:  // which comes first, and says which gamepad the joystick is
    case SDL_EVENT_GAMEPAD_ADDED: connectAll(events); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (const int number = numberOf(event.gdevice.which)) {
            slots_[number - 1].gamepad.reset();
            events.push_back({.type = Type::GamepadDisconnected, .number = number});
            connectAll(events);  // one may have been waiting for a number
        }
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (const int number = numberOf(event.gbutton.which);
            number && event.gbutton.button < gamepadButtonNames.size())
            events.push_back({.type = event.gbutton.down ? Type::GamepadPressed : Type::GamepadReleased,
                              .name = std::string(gamepadButtonNames[event.gbutton.button]),
                              .number = number});
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (const int number = numberOf(event.gaxis.which); number && event.gaxis.axis < gamepadAxisNames.size())
            events.push_back({.type = Type::GamepadAxis,
                              .name = std::string(gamepadAxisNames[event.gaxis.axis]),
                              .number = number,
                              .x = axisValue(event.gaxis)});
        break;
    default: break;
    }
}

bool Gamepads::rumble(int number, double low, double high, double seconds) {
    SDL_Gamepad* gamepad = slots_[number - 1].gamepad.get();
    const auto strength = [](double value) { return static_cast<Uint16>(std::lround(value * 0xffff)); };
    // To SDL a duration of 0 means for ever.
    const auto milliseconds = static_cast<Uint32>(std::max(std::lround(seconds * 1000), 1L));
    return gamepad && SDL_RumbleGamepad(gamepad, strength(low), strength(high), milliseconds);
}

}  // namespace corsac::platform
