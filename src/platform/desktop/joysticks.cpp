#include "desktop/joysticks.hpp"

#include "base/tape.hpp"
#include "desktop/window_impl.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>

namespace corsac::platform {

static auto fields(JoystickDetails& details) {
    return std::tie(details.gamepad, details.vendor, details.product, details.version, details.hasMotors);
}

struct Joysticks::Slot {
    std::unique_ptr<SDL_Joystick, void (*)(SDL_Joystick*)> joystick = {nullptr, SDL_CloseJoystick};
    SDL_JoystickID id = 0;
    std::string guid;  // of the joystick that has this number, or had it last
};

Joysticks::Joysticks(const Gamepads& gamepads) : gamepads_(gamepads), slots_(maxJoysticks) {}
Joysticks::~Joysticks() = default;

int Joysticks::numberOf(SDL_JoystickID id) const {
    const auto found = std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.joystick && slot.id == id; });
    return found == slots_.end() ? 0 : static_cast<int>(found - slots_.begin()) + 1;
}

void Joysticks::connectAll(std::vector<InputEvent>& events) {
    const Owned<SDL_JoystickID[]> ids(SDL_GetJoysticks(nullptr));
    for (std::size_t i = 0; ids && ids[i] != 0; ++i) {
        if (numberOf(ids[i]) != 0) continue;
        std::array<char, 33> guid = {};
        SDL_GUIDToString(SDL_GetJoystickGUIDForID(ids[i]), guid.data(), guid.size());
        auto slot = std::ranges::find_if(slots_, [&](const Slot& s) { return !s.joystick && s.guid == guid.data(); });
        if (slot == slots_.end()) slot = std::ranges::find_if(slots_, [](const Slot& s) { return !s.joystick; });
        SDL_Joystick* joystick = slot == slots_.end() ? nullptr : SDL_OpenJoystick(ids[i]);
        if (!joystick) continue;
        slot->joystick.reset(joystick);
        slot->id = ids[i];
        slot->guid = guid.data();
        const char* name = SDL_GetJoystickName(joystick);
        const auto limited = [](int count) { return std::clamp(count, 0, maxJoystickParts); };
        events.push_back({.type = InputEvent::Type::JoystickConnected,
                          .name = name ? name : "Joystick",
                          .physical = slot->guid,
                          .number = numberOf(ids[i]),
                          .x = static_cast<double>(limited(SDL_GetNumJoystickAxes(joystick))),
                          .y = static_cast<double>(limited(SDL_GetNumJoystickButtons(joystick))),
                          .index = limited(SDL_GetNumJoystickHats(joystick)),
                          .value = gamepads_.numberOf(ids[i])});
    }
}

void Joysticks::translate(const SDL_Event& event, std::vector<InputEvent>& events) {
    using Type = InputEvent::Type;
    const auto add = [&](Type type, SDL_JoystickID id, int part, double x = 0, double y = 0) {
        if (const int number = numberOf(id))
            events.push_back({.type = type, .number = number, .x = x, .y = y, .index = part + 1});
    };
    const auto hat = [&](int side) { return (event.jhat.value & side) != 0 ? 1 : 0; };
    switch (event.type) {
    case SDL_EVENT_JOYSTICK_ADDED: return connectAll(events);
    case SDL_EVENT_JOYSTICK_REMOVED:
        if (const int number = numberOf(event.jdevice.which)) {
            slots_[number - 1].joystick.reset();
            events.push_back({.type = Type::JoystickDisconnected, .number = number});
            connectAll(events);
        }
        return;
    case SDL_EVENT_JOYSTICK_BUTTON_DOWN: return add(Type::JoystickPressed, event.jbutton.which, event.jbutton.button);
    case SDL_EVENT_JOYSTICK_BUTTON_UP: return add(Type::JoystickReleased, event.jbutton.which, event.jbutton.button);
    case SDL_EVENT_JOYSTICK_AXIS_MOTION:
        return add(Type::JoystickAxis, event.jaxis.which, event.jaxis.axis,
                   std::max(event.jaxis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0));
    case SDL_EVENT_JOYSTICK_HAT_MOTION:
        return add(Type::JoystickHat, event.jhat.which, event.jhat.hat, hat(SDL_HAT_RIGHT) - hat(SDL_HAT_LEFT),
                   hat(SDL_HAT_UP) - hat(SDL_HAT_DOWN));
    default: return;
    }
}

bool Joysticks::rumble(int number, double low, double high, double seconds) {
    SDL_Joystick* joystick = slots_[number - 1].joystick.get();
    const auto strength = [](double value) {
        return static_cast<Uint16>(value > 0 ? std::min(value, 1.0) * 0xffff : 0);
    };
    // To SDL a duration of 0 means for ever.
    const auto milliseconds = static_cast<Uint32>(seconds >= 0 ? std::clamp(seconds * 1000, 1.0, 65535.0) : 0);
    return joystick && SDL_RumbleJoystick(joystick, strength(low), strength(high), milliseconds);
}

JoystickDetails Joysticks::details(int number) const {
    const Slot& slot = slots_[number - 1];
    SDL_Joystick* joystick = slot.joystick.get();
    if (!joystick) return {};
    return {gamepads_.numberOf(slot.id), SDL_GetJoystickVendor(joystick), SDL_GetJoystickProduct(joystick),
            SDL_GetJoystickProductVersion(joystick),
            SDL_GetBooleanProperty(SDL_GetJoystickProperties(joystick), SDL_PROP_JOYSTICK_CAP_RUMBLE_BOOLEAN, false)};
}

bool rumbleJoystick(const Window& window, int number, double low, double high, double seconds) {
    std::optional<Joysticks>& all = window.impl().joysticks;
    return tape::pass("rumble", [&] {
        return all && number >= 1 && number <= maxJoysticks && all->rumble(number, low, high, seconds);
    });
}

JoystickDetails joystickDetails(const Window& window, int number) {
    const std::optional<Joysticks>& all = window.impl().joysticks;
    return tape::pass("joystick", [&] {
        return all && number >= 1 && number <= maxJoysticks ? all->details(number) : JoystickDetails();
    });
}

}  // namespace corsac::platform

bool corsac::system::addGamepadMapping(const std::string& line) {
    return tape::pass("add mapping",
                      [&] { return platform::desktopWindow() && SDL_AddGamepadMapping(line.c_str()) >= 0; });
}

std::string corsac::system::gamepadMapping(const std::string& guid) {
    return tape::pass("mapping", [&] {
        const platform::Owned<char[]> line(
            platform::desktopWindow() ? SDL_GetGamepadMappingForGUID(SDL_StringToGUID(guid.c_str())) : nullptr);
        return std::string(line ? line.get() : "");
    });
}
