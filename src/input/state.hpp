#pragma once

#include "input/journal.hpp"

#include <corsac/input.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <set>

namespace corsac {

namespace input {

enum class Kind : std::uint8_t { Symbol, Physical, Mouse, Gamepad, Joystick, Action };

// Anything that can be held, without owning its name.
struct ControlView {
    Kind kind;
    std::string_view name;  // empty for a mouse button, and the digits of a joystick's
    int number = 0;         // the mouse button, gamepad, joystick or player
};

struct Control {
    explicit Control(ControlView view) : kind(view.kind), name(view.name), number(view.number) {}
    ControlView view() const { return {kind, name, number}; }

    Kind kind;
    std::string name;
    int number;
};

// As Input::bind takes it. A gamepad's has no number.
Control parseControl(const char* call, std::string_view text);
std::string formatControl(const Control& control);

// A handful at most, so a scan is the quickest lookup.
using Controls = std::vector<Control>;
bool contains(const Controls& controls, ControlView wanted);

// What has happened since some moment.
struct Changes {
    void clear();

    Controls pressed, released, repeated;
    std::string text;
    Vec2 motion, scroll;
    std::vector<InputEvent> events;
};

struct Gamepad {
    bool connected = false;
    std::string name;
    GamepadStyle style = GamepadStyle::Xbox;
    std::array<double, 6> axes = {};  // before the dead zone
};

struct Action {
    std::string name;
    int player;
    Controls controls;  // a gamepad's have no number, since that follows the player
};

const Action& actionNamed(Input::Impl& state, const char* call, std::string_view name, int player);
Composition compositionOf(const InputEvent& event);

// Whether a press of what is held, or a release of what is not, makes an edge.
enum class Edges : std::uint8_t { OnChange, Always };

}  // namespace input

struct Input::Impl {
    explicit Impl(const InputOptions& inputOptions);

    // `event` must have been checked.
    void apply(const InputEvent& event, input::Edges edges = input::Edges::OnChange);
    // Brings the buttons that follow from axes, and then the actions, up to date.
    void refreshDerived();
    void setHeld(input::ControlView control, bool down);

    // For the loop. A frame has any number of fixed steps, so they hear of changes separately from `update`: each
    // change reaches one update and one step.
    void beginFixedStep() { inFixedStep = true; }
    void endFixedStep();
    const input::Changes& changes() const { return inFixedStep ? sinceStep : sinceUpdate; }

    std::shared_ptr<input::Journal> openJournal(Input& owner) {
        if (!journal) journal = std::make_shared<input::Journal>(owner);
        return journal;
    }

    input::ControlView symbol(const char* call, std::string_view key);
    MouseButton mouseButton(const char* call, std::string_view name);
    Vec2 stick(const input::Gamepad& gamepad, int firstAxis) const;
    double axis(const input::Gamepad& gamepad, int index) const;
    bool isHeld(const input::Action& action) const;
    // The action's control, on the gamepad of the action's player.
    input::ControlView resolve(const input::Action& action, const input::Control& control) const;

    InputOptions options;
    std::optional<Window> window;
    std::function<Vec2(Vec2)> windowToView;   // set by the loop
    bool hasFixedSteps = false;               // likewise
    std::optional<double> dt;                 // likewise
    std::shared_ptr<input::Journal> journal;  // made by the first to need it

    input::Controls held;
    input::Changes sinceUpdate, sinceStep;
    bool inFixedStep = false;
    Modifiers modifiers;
    Vec2 mouse;
    std::array<input::Gamepad, maxGamepads> gamepads;
    int lastGamepad = 0;  // that was pressed, unless a key or the mouse has been since
    std::array<std::optional<Joystick>, maxJoysticks> joysticks;
    std::vector<Touch> touches;
    Composition composition;
    std::map<std::string, std::string, std::less<>> symbols;  // by position, as far as they are known
    double stickDeadZone = 0.2, triggerDeadZone = 0.05;
    std::vector<input::Action> actions;
    std::array<int, maxGamepads> playerGamepads = {};  // 0 for none

private:
    struct Key {
        std::string symbol, physical;
    };

    template <class Change>
    void record(Change&& change);
    void press(input::ControlView control);
    void release(input::ControlView control);
    bool applyToState(const InputEvent& event, input::Edges edges);
    bool applyButton(input::ControlView control, bool down, input::Edges edges);
    bool applyKey(const InputEvent& event, input::Edges edges);
    // These four are in devices.cpp.
    bool applyDevice(const InputEvent& event, input::Edges edges);
    bool applyTouch(const InputEvent& event);
    bool applyJoystick(const InputEvent& event, input::Edges edges);
    void releaseJoystick(int number);
    void releaseGamepad(int number);
    void releaseEverything();
    void refuseName(const std::string& message);

    std::vector<Key> keys_;  // held; a key is released under the symbol that it went down with
    std::set<std::string> warnings_;
};

}  // namespace corsac
