#include "desktop/gamepads.hpp"

#include "base/fail.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace corsac::platform {

using Type = InputEvent::Type;

struct Gamepads::Slot {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> controller = {nullptr, SDL_GameControllerClose};
    SDL_JoystickID instanceId = -1;
    std::string identity;  // of the gamepad that has this number, or had it last
};

namespace {

std::string identityOf(SDL_GameController* controller) {
    std::array<char, 33> guid = {};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)), guid.data(), guid.size());
    const char* serial = SDL_GameControllerGetSerial(controller);
    return std::string(guid.data()) + (serial ? serial : "");
}

double axisValue(const SDL_ControllerAxisEvent& event) {
    const double value = std::max(event.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
    const bool pointsDown = event.axis == SDL_CONTROLLER_AXIS_LEFTY || event.axis == SDL_CONTROLLER_AXIS_RIGHTY;
    return pointsDown ? -value : value;
}

}  // namespace

Gamepads::Gamepads() : slots_(maxGamepads) {
    // "a" is then the bottom button on every make, as it is wherever SDL cannot read the labels.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!started_) warn(fmt::format("gamepads will not work: {}", SDL_GetError()));
}

Gamepads::~Gamepads() {
    slots_.clear();
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::connectAll(std::vector<InputEvent>& events) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index)
        if (SDL_IsGameController(index)) connect(index, events);
}

void Gamepads::connect(int deviceIndex, std::vector<InputEvent>& events) {
    const SDL_JoystickID instanceId = SDL_JoystickGetDeviceInstanceID(deviceIndex);
    const auto isFree = [](const Slot& slot) { return !slot.controller; };
    if (numberOf(instanceId) != 0 || std::ranges::none_of(slots_, isFree)) return;
    SDL_GameController* controller = SDL_GameControllerOpen(deviceIndex);
    if (!controller) return;

    const std::string identity = identityOf(controller);
    auto slot = std::ranges::find_if(slots_, [&](const Slot& s) { return isFree(s) && s.identity == identity; });
    if (slot == slots_.end()) slot = std::ranges::find_if(slots_, isFree);
    slot->controller.reset(controller);
    slot->instanceId = instanceId;
    slot->identity = identity;

    const int number = numberOf(instanceId);
    SDL_GameControllerSetPlayerIndex(controller, number - 1);
    const char* name = SDL_GameControllerName(controller);
    events.push_back({.type = Type::GamepadConnected, .name = name ? name : "Gamepad", .number = number});
}

int Gamepads::numberOf(int instanceId) const {
    for (int i = 0; i < maxGamepads; ++i)
        if (slots_[i].controller && slots_[i].instanceId == instanceId) return i + 1;
    return 0;
}

void Gamepads::translate(const SDL_Event& event, std::vector<InputEvent>& events) {
    switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: connectAll(events); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (const int number = numberOf(event.cdevice.which)) {
            slots_[number - 1].controller.reset();
            events.push_back({.type = Type::GamepadDisconnected, .number = number});
            connectAll(events);  // one may have been waiting for a number
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (const int number = numberOf(event.cbutton.which);
            number && event.cbutton.button < gamepadButtonNames.size())
            events.push_back({.type = event.cbutton.state == SDL_PRESSED ? Type::GamepadPressed : Type::GamepadReleased,
                              .name = std::string(gamepadButtonNames[event.cbutton.button]),
                              .number = number});
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (const int number = numberOf(event.caxis.which); number && event.caxis.axis < gamepadAxisNames.size())
            events.push_back({.type = Type::GamepadAxis,
                              .name = std::string(gamepadAxisNames[event.caxis.axis]),
                              .number = number,
                              .x = axisValue(event.caxis)});
        break;
    default: break;
    }
}

bool Gamepads::rumble(int number, double low, double high, double seconds) {
    SDL_GameController* controller = slots_[number - 1].controller.get();
    const auto strength = [](double value) { return static_cast<Uint16>(std::lround(value * 0xffff)); };
    // To SDL a duration of 0 means for ever.
    const auto milliseconds = static_cast<Uint32>(std::max(std::lround(seconds * 1000), 1L));
    return controller && SDL_GameControllerRumble(controller, strength(low), strength(high), milliseconds) == 0;
}

}  // namespace corsac::platform
