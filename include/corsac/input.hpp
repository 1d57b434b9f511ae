#pragma once

#include <corsac/input_event.hpp>
#include <corsac/math.hpp>
#include <corsac/window.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

/// Other buttons go by their numbers, as in `MouseButton{10}`.
enum class MouseButton : int { Left = 1, Middle = 2, Right = 3, Back = 8, Forward = 9 };

/// Which labels a gamepad's buttons have.
enum class GamepadStyle : std::uint8_t { Xbox, Playstation, Nintendo };

/// What an input method is putting together, and has not typed yet.
struct Composition {
    std::string text;
    std::size_t start = 0, finish = 0;  ///< the bytes that it has selected, or where its caret is
    friend bool operator==(const Composition&, const Composition&) = default;
};

struct Touch {
    int finger = 1;                     ///< the lowest number that was free when it came down
    double x = 0, y = 0;                ///< in the window's units, from its top left
    double pointerX = 0, pointerY = 0;  ///< in the coordinates of the 2D view
    double pressure = 1;                ///< 0 to 1
    bool isNew = false;                 ///< it came down since the last update
};

/// A wheel, a flight stick or any other such device, as it reports itself. A gamepad is one too.
struct Joystick {
    int number = 1;
    std::string name;
    std::string guid;  ///< the same for each device of one model
    std::optional<int> gamepad;
    int buttons = 0;
    std::vector<double> axes;  ///< -1 to 1, with no dead zone
    std::vector<Vec2> hats;    ///< -1, 0 or 1 each way, with right and up positive
};

struct InputOptions {
    /// If false, an unknown key name is reported once and then works as a key of its own, as lupa's games expect.
    bool strictNames = true;
};

/// The keyboard, mouse and gamepads, and named actions over them. docs/input.md lists the names.
///
/// `isX` tells how things stand. `wasX`, text, motion and scroll tell what happened since the last `update`, or inside
/// `fixedUpdate` since the last fixed step.
class Input {
public:
    /// Hears only what it is fed.
    explicit Input(const InputOptions& options = {});
    explicit Input(const Window& window, const InputOptions& options = {});
    ~Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// Null when there is none.
    Window* window() const;

    // Keys by their symbol in the player's layout

    bool isHeld(std::string_view key) const;
    bool wasPressed(std::string_view key) const;
    bool wasReleased(std::string_view key) const;
    /// Pressed, or repeated by the system while held: for menus and text fields.
    bool wasRepeated(std::string_view key) const;
    Modifiers modifiers() const;
    /// What was typed, as UTF-8.
    const std::string& text() const;
    const Composition& composition() const;

    // Keys by position, named as on a US keyboard

    bool isPhysicalHeld(std::string_view key) const;
    bool wasPhysicalPressed(std::string_view key) const;
    bool wasPhysicalReleased(std::string_view key) const;
    /// The symbol of the key at that position, in the player's layout.
    std::string keyAt(std::string_view physical) const;

    // Mouse

    bool isMouseHeld(MouseButton button) const;
    bool wasMousePressed(MouseButton button) const;
    bool wasMouseReleased(MouseButton button) const;
    /// In the window's units, from its top left.
    Vec2 mousePosition() const;
    /// The mouse in the coordinates of the 2D view.
    Vec2 pointer() const;
    Vec2 mouseMotion() const;
    /// In notches; up and left are negative.
    Vec2 mouseScroll() const;
    /// Does nothing without a window.
    void setCursorGrab(CursorGrab grab);

    /// The fingers on the screen, oldest first. The first to come down works the mouse too.
    std::vector<Touch> touches() const;

    // Gamepads, numbered from 1. One that is not connected reads as at rest.

    bool isGamepadConnected(int gamepad = 1) const;
    /// Empty if it is not connected.
    const std::string& gamepadName(int gamepad = 1) const;
    GamepadStyle gamepadStyle(int gamepad = 1) const;
    bool isGamepadHeld(std::string_view button, int gamepad = 1) const;
    bool wasGamepadPressed(std::string_view button, int gamepad = 1) const;
    bool wasGamepadReleased(std::string_view button, int gamepad = 1) const;
    /// -1 to 1 for a stick, with right and up positive; 0 to 1 for a trigger.
    double gamepadAxis(std::string_view axis, int gamepad = 1) const;
    /// Both axes of the "left" or "right" stick. Its length is at most 1.
    Vec2 gamepadStick(std::string_view stick, int gamepad = 1) const;
    /// The share of their travel that reads as 0. The rest is stretched to the full range.
    void setDeadZone(double sticks = 0.2, double triggers = 0.05);
    /// Runs the low and high motors at 0 to 1, in place of any earlier rumble. False if the gamepad cannot.
    bool rumble(double low, double high, double seconds, int gamepad = 1);

    // Raw joysticks. They and their parts are numbered from 1, and one that is missing reads as at rest.

    std::vector<Joystick> joysticks() const;
    bool isJoystickHeld(int button, int joystick = 1) const;
    bool wasJoystickPressed(int button, int joystick = 1) const;
    bool wasJoystickReleased(int button, int joystick = 1) const;
    double joystickAxis(int axis, int joystick = 1) const;
    Vec2 joystickHat(int hat, int joystick = 1) const;

    // Actions, per player

    /// Makes the action, or replaces its controls: "space", "physical:w", "mouse:left", "gamepad:a".
    void bind(std::string_view action, const std::vector<std::string>& controls, int player = 1);
    std::vector<std::string> bindings(std::string_view action, int player = 1) const;
    /// Their names, in the order in which they were made.
    std::vector<std::string> actions(int player = 1) const;
    /// What is printed on a control, on this player's keyboard and gamepad: "Z", "Left Shift", "Cross".
    std::string label(std::string_view control, int player = 1) const;
    /// That of the action's first control on the device that was used last; for prompts.
    std::string actionLabel(std::string_view action, int player = 1) const;
    /// The first control pressed this frame, as `bind` takes it; for a screen that rebinds.
    std::optional<std::string> pressedControl(int player = 1) const;
    /// Player n starts with gamepad n.
    void setPlayerGamepad(int player, int gamepad);
    void clearPlayerGamepad(int player);
    bool isActionHeld(std::string_view action, int player = 1) const;
    bool wasActionPressed(std::string_view action, int player = 1) const;
    bool wasActionReleased(std::string_view action, int player = 1) const;
    /// 0 to 1: the strongest of its controls.
    double actionValue(std::string_view action, int player = 1) const;
    /// -1 to 1.
    double actionAxis(std::string_view negative, std::string_view positive, int player = 1) const;
    /// Two axes, with a length of at most 1.
    Vec2 actionVector(std::string_view left, std::string_view right, std::string_view down, std::string_view up,
                      int player = 1) const;

    // Events. What is fed takes effect at once.

    /// What happened, in order. It lasts until the next call that feeds or clears.
    std::span<const InputEvent> events() const;
    /// Takes an event as from a device: a press of what is held, or a release of what is not, makes no edge.
    void feed(const InputEvent& event);
    /// Feeds the window's events. `run` does this before each frame.
    void poll();
    /// Forgets what happened, but not what is held. `run` does this after each `update`.
    void clearFrame();

    /// Each of these makes its edge, whatever is held. A key is fed as on a US keyboard, by symbol and by position.
    void registerPressed(std::string_view key, std::optional<Modifiers> modifiers = {}, std::string_view text = {});
    void registerReleased(std::string_view key, std::optional<Modifiers> modifiers = {});
    void registerText(std::string_view text);
    /// With its caret at the end. Empty text ends it.
    void registerComposition(std::string_view text);
    void registerFileDropped(const std::string& path);
    /// In the window's units. Finger 1 works the mouse too.
    void registerTouchPressed(double x, double y, int finger = 1);
    void registerTouchMoved(double x, double y, int finger = 1);
    void registerTouchReleased(double x, double y, int finger = 1);
    void registerMouseMove(double x, double y);
    void registerMouseMotion(double dx, double dy);
    void registerMouseScroll(double dx, double dy);
    void registerMousePressed(MouseButton button);
    void registerMouseReleased(MouseButton button);
    void registerGamepadConnected(int gamepad = 1, std::string_view name = "Gamepad");
    void registerGamepadDisconnected(int gamepad = 1);
    /// Feeding a gamepad connects it.
    void registerGamepadPressed(std::string_view button, int gamepad = 1);
    void registerGamepadReleased(std::string_view button, int gamepad = 1);
    /// `value` is the device's, before the dead zone.
    void registerGamepadAxis(std::string_view axis, double value, int gamepad = 1);

    /// For the engine's own use.
    struct Impl;
    Impl& impl() const { return *impl_; }

private:
    std::unique_ptr<Impl> impl_;
};

}  // namespace corsac
