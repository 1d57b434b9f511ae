#pragma once

#include "ui/editor.hpp"
#include "ui/navigation.hpp"

#include <corsac/input.hpp>

namespace corsac::ui {

std::optional<Direction> directionOfButton(std::string_view button);

// Turns the events of the mouse, the keyboard and gamepads into the focus, scrolling and intents of the menus that were
// last drawn.
class Controls {
public:
    enum class Mode : std::uint8_t { Moving, Editing, Binding };

    void listenTo(const UiOptions& options);
    // `menus` are from back to front.
    void hear(Input& input, std::span<const InputEvent> events, std::span<Menu* const> menus, const Style& style,
              double dt);
    // Lets go of whatever is held or being edited.
    void reset(Input* input);
    // Call it when a menu appears, which then gets the keys.
    void menuOpened() { chosen_ = nullptr; }
    void focusOn(Menu& menu, int index);

    // The menu that the keyboard and gamepads act on.
    Menu* activeOf(std::span<Menu* const> menus) const;
    // The front one at a place in the window, or a modal one that is in the way.
    static Menu* menuAt(std::span<Menu* const> menus, Vec2 position);
    static int itemAt(const Menu& menu, Vec2 point);
    bool usesMouse() const { return mouse_; }
    // Whether the player is holding what moves a slider.
    bool isAdjusting(const Input& input) const;
    bool showsFocus(const Menu& menu) const;
    // Of the menu's focused widget.
    Mode modeOf(const Menu& menu) const { return &menu == busy_ ? mode_ : Mode::Moving; }
    Mode mode() const { return mode_; }
    // Since the mode began, or the last edit.
    double seconds() const { return seconds_; }
    // Ends the mode if it is that menu's.
    void endModeOf(const Menu& menu, Input& input);

    // These are for a menu whose focus is on a field.
    void beginEditing(Menu& menu, Input& input, const Style& style);
    // Call it once the menu is laid out.
    void showEditor(const Menu& menu, Input& input, const Style& style);
    const Editor& editor() const { return editor_; }

    static constexpr double bindingSeconds = 5;

private:
    enum class Drag : std::uint8_t { None, Press, Slider, Thumb, Content, Text };

    // controls.cpp
    bool isHeard(const InputEvent& event) const;
    void take(const InputEvent& event);
    void takeKey(Menu& menu, const InputEvent& event);
    void takeButton(Menu& menu, const InputEvent& event);
    void takeBinding(const InputEvent& event);
    void clearBinding(Menu& menu);
    void repeatButton(double dt);
    void move(Menu& menu, Direction direction);
    void moveTo(Menu& menu, int index);
    void accept(Menu& menu, int index);
    void goBack(Menu& menu);
    void beginMode(Menu& menu, Mode mode);
    void endMode();
    void enter(std::string text);
    static void play(const std::optional<Sound>& sound);

    // editing.cpp
    bool takeForField(Menu& menu, const InputEvent& event);
    void takeButtonForField(const std::string& button);
    void clickField(Menu& menu, Vec2 point);
    void edited();
    void submit();
    void endEditing();

    // pointer.cpp
    void movePointer();
    void pressPointer();
    void releasePointer();
    void dragPointer(Menu& menu);
    void turnWheel(double notches);
    void endDrag();

    bool keyboard_ = true, mouse_ = true;
    std::optional<int> gamepad_;

    // While it hears.
    Input* input_ = nullptr;
    const Style* style_ = nullptr;
    std::span<Menu* const> menus_;

    const Menu* chosen_ = nullptr;  // by a click
    const Menu *active_ = nullptr, *hovered_ = nullptr;
    Mode mode_ = Mode::Moving;
    Menu* busy_ = nullptr;  // whose focused widget has the mode
    double seconds_ = 0;
    Editor editor_;
    bool hadTextInput_ = true;
    int clicks_ = 0;  // in a row, on a field
    double sinceClick_ = 0, clickX_ = 0;

    std::optional<Vec2> pointer_;  // in the window
    Drag drag_ = Drag::None;
    Menu* dragged_ = nullptr;
    Vec2 dragFrom_;
    float scrollFrom_ = 0;

    int repeats_ = 0;                 // of the direction that is held
    std::optional<InputEvent> held_;  // a gamepad's
    double untilRepeat_ = 0;
};

}  // namespace corsac::ui
