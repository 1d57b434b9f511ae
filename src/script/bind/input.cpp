#include "input/state.hpp"
#include "script/boundary.hpp"

#include <array>

extern "C" {
#include "script/c/window.h"

#include "script/c/input.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

Input& get(corsac_input* input) { return *reinterpret_cast<Input*>(input); }

corsac_input_answer asAnswer(bool yes) { return {.yes = yes}; }
corsac_input_answer asAnswer(double x) { return {.x = x}; }
corsac_input_answer asAnswer(Vec2 vector) { return {.x = vector.x, .y = vector.y}; }

template <class Method, class... Arguments>
int ask(corsac_input* input, corsac_input_answer* answer, Method method, Arguments... arguments) {
    return guarded([&] { *answer = asAnswer((get(input).*method)(arguments...)); });
}

int toBits(Modifiers modifiers) {
    return (modifiers.shift ? 1 : 0) | (modifiers.ctrl ? 2 : 0) | (modifiers.alt ? 4 : 0);
}

std::optional<Modifiers> fromBits(int bits) {
    if (bits < 0) return std::nullopt;
    return Modifiers{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
}

void registerEvent(Input& input, const corsac_input_event& event, std::string_view text) {
    using enum InputEvent::Type;
    switch (static_cast<InputEvent::Type>(event.type)) {
    case KeyPressed: return input.registerPressed(event.name, fromBits(event.modifiers), text);
    case KeyReleased: return input.registerReleased(event.name, fromBits(event.modifiers));
    case MouseMove: return input.registerMouseMove(event.x, event.y);
    case MouseMotion: return input.registerMouseMotion(event.x, event.y);
    case MouseScroll: return input.registerMouseScroll(event.x, event.y);
    case MousePressed: return input.registerMousePressed(MouseButton{event.number});
    case MouseReleased: return input.registerMouseReleased(MouseButton{event.number});
    case GamepadConnected: return input.registerGamepadConnected(event.number, event.name);
    case GamepadDisconnected: return input.registerGamepadDisconnected(event.number);
    case GamepadPressed: return input.registerGamepadPressed(event.name, event.number);
    case GamepadReleased: return input.registerGamepadReleased(event.name, event.number);
    case GamepadAxis: return input.registerGamepadAxis(event.name, event.x, event.number);
    default: return;
    }
}

}  // namespace

corsac_input* corsac_input_new(corsac_window* window, bool strictNames) {
    const InputOptions options = {.strictNames = strictNames};
    return reinterpret_cast<corsac_input*>(
        created([&] { return window ? Input(*reinterpret_cast<Window*>(window), options) : Input(options); }));
}

void corsac_input_free(corsac_input* input) { delete &get(input); }

int corsac_input_key(corsac_input* input, int edge, const char* key, corsac_input_answer* answer) {
    static constexpr std::array methods = {&Input::isHeld, &Input::wasPressed, &Input::wasReleased,
                                           &Input::wasRepeated};
    return ask(input, answer, methods[edge], key);
}

int corsac_input_physical(corsac_input* input, int edge, const char* key, corsac_input_answer* answer) {
    static constexpr std::array methods = {&Input::isPhysicalHeld, &Input::wasPhysicalPressed,
                                           &Input::wasPhysicalReleased};
    return ask(input, answer, methods[edge], key);
}

int corsac_input_gamepad(corsac_input* input, int edge, const char* button, int gamepad, corsac_input_answer* answer) {
    static constexpr std::array methods = {&Input::isGamepadHeld, &Input::wasGamepadPressed,
                                           &Input::wasGamepadReleased};
    return ask(input, answer, methods[edge], button, gamepad);
}

int corsac_input_action(corsac_input* input, int edge, const char* action, int player, corsac_input_answer* answer) {
    static constexpr std::array methods = {&Input::isActionHeld, &Input::wasActionPressed, &Input::wasActionReleased};
    return ask(input, answer, methods[edge], action, player);
}

bool corsac_input_mouse(corsac_input* input, int edge, int button) {
    static constexpr std::array methods = {&Input::isMouseHeld, &Input::wasMousePressed, &Input::wasMouseReleased};
    return (get(input).*methods[edge])(MouseButton{button});
}

int corsac_input_mouse_button(corsac_input* input, const char* call, const char* name, corsac_input_answer* answer) {
    return guarded([&] { answer->x = static_cast<int>(get(input).impl().mouseButton(call, name)); });
}

int corsac_input_modifiers(corsac_input* input) { return toBits(get(input).modifiers()); }

const char* corsac_input_text(corsac_input* input) { return get(input).text().c_str(); }

int corsac_input_mouse_vector(corsac_input* input, int which, corsac_input_answer* answer) {
    static constexpr std::array methods = {&Input::mousePosition, &Input::pointer, &Input::mouseMotion,
                                           &Input::mouseScroll};
    return ask(input, answer, methods[which]);
}

int corsac_input_set_cursor_grab(corsac_input* input, int grab) {
    return guarded([&] { get(input).setCursorGrab(static_cast<CursorGrab>(grab)); });
}

int corsac_input_is_gamepad_connected(corsac_input* input, int gamepad, corsac_input_answer* answer) {
    return ask(input, answer, &Input::isGamepadConnected, gamepad);
}

int corsac_input_gamepad_name(corsac_input* input, int gamepad) {
    return guarded([&] { setResult(get(input).gamepadName(gamepad)); });
}

int corsac_input_gamepad_axis(corsac_input* input, const char* axis, int gamepad, corsac_input_answer* answer) {
    return ask(input, answer, &Input::gamepadAxis, axis, gamepad);
}

int corsac_input_gamepad_stick(corsac_input* input, const char* stick, int gamepad, corsac_input_answer* answer) {
    return ask(input, answer, &Input::gamepadStick, stick, gamepad);
}

int corsac_input_set_dead_zone(corsac_input* input, double sticks, double triggers) {
    return guarded([&] { get(input).setDeadZone(sticks, triggers); });
}

int corsac_input_rumble(corsac_input* input, double low, double high, double seconds, int gamepad,
                        corsac_input_answer* answer) {
    return ask(input, answer, &Input::rumble, low, high, seconds, gamepad);
}

int corsac_input_bind(corsac_input* input, const char* action, const char** controls, int count, int player) {
    return guarded([&] { get(input).bind(action, std::vector<std::string>(controls, controls + count), player); });
}

int corsac_input_bindings(corsac_input* input, const char* action, int player) {
    return guarded([&] {
        std::string lines;
        for (const std::string& control : get(input).bindings(action, player)) lines += control + '\n';
        setResult(lines);
    });
}

int corsac_input_pressed_control(corsac_input* input, int player) {
    return guarded([&] { setResult(get(input).pressedControl(player).value_or("")); });
}

int corsac_input_set_player_gamepad(corsac_input* input, int player, int gamepad) {
    return guarded([&] { get(input).setPlayerGamepad(player, gamepad); });
}

int corsac_input_clear_player_gamepad(corsac_input* input, int player) {
    return guarded([&] { get(input).clearPlayerGamepad(player); });
}

int corsac_input_action_value(corsac_input* input, const char* action, int player, corsac_input_answer* answer) {
    return ask(input, answer, &Input::actionValue, action, player);
}

int corsac_input_action_axis(corsac_input* input, const char* negative, const char* positive, int player,
                             corsac_input_answer* answer) {
    return ask(input, answer, &Input::actionAxis, negative, positive, player);
}

int corsac_input_action_vector(corsac_input* input, const char* left, const char* right, const char* down,
                               const char* up, int player, corsac_input_answer* answer) {
    return ask(input, answer, &Input::actionVector, left, right, down, up, player);
}

bool corsac_input_get_event(corsac_input* input, int index, corsac_input_event* event) {
    const std::span<const InputEvent> events = get(input).events();
    if (static_cast<std::size_t>(index) >= events.size()) return false;
    const InputEvent& source = events[index];
    *event = {.type = static_cast<int>(source.type),
              .name = source.name.c_str(),
              .physical = source.physical.c_str(),
              .number = source.number,
              .x = source.x,
              .y = source.y,
              .modifiers = source.modifiers ? toBits(*source.modifiers) : -1};
    return true;
}

int corsac_input_feed(corsac_input* input, int type, const char* name, const char* physical, int number, double x,
                      double y, int modifiers) {
    return guarded([&] {
        get(input).feed({static_cast<InputEvent::Type>(type), name, physical, number, x, y, fromBits(modifiers)});
    });
}

int corsac_input_register(corsac_input* input, const char* text, size_t length, int type, const char* name,
                          const char* physical, int number, double x, double y, int modifiers) {
    return guarded([&] { registerEvent(get(input), {type, name, physical, number, x, y, modifiers}, {text, length}); });
}

int corsac_input_poll(corsac_input* input) {
    return guarded([&] { get(input).poll(); });
}

void corsac_input_clear_frame(corsac_input* input) { get(input).clearFrame(); }
