// What is printed on the player's keys and buttons.

#include "desktop/keys.hpp"
#include "input/names.hpp"
#include "input/state.hpp"

#include <algorithm>

namespace corsac {

using namespace input;

namespace {

// "page-up" gives "Page Up".
std::string titled(std::string_view name) {
    std::string words(name);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == '-') words[i] = ' ';
        if ((i == 0 || words[i - 1] == ' ') && words[i] >= 'a' && words[i] <= 'z') words[i] -= 'a' - 'A';
    }
    return words;
}

// Keys show the capitals of Latin, Greek, Cyrillic and Armenian letters, all of which are two bytes beyond ASCII.
std::string capitalOf(std::string_view letter) {
    if (letter.size() != 2) return letter == "-" ? "-" : titled(letter);
    int code = (letter[0] & 0x1F) << 6 | (letter[1] & 0x3F);
    const auto within = [&](int first, int last) { return code >= first && code <= last; };
    if ((within(0xE0, 0xFE) && code != 0xF7) || (within(0x3B1, 0x3CB) && code != 0x3C2) || within(0x430, 0x44F))
        code -= 0x20;
    else if (within(0x450, 0x45F))
        code -= 0x50;
    else if (within(0x561, 0x586))
        code -= 0x30;
    else if (within(0x100, 0x12F) || within(0x14A, 0x177) || within(0x218, 0x21B) || within(0x48A, 0x4BF))
        code &= ~1;
    else if (within(0x139, 0x148) || within(0x179, 0x17E))
        code -= 1 - code % 2;
    return {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
}

std::string keyLabel(std::string_view key) {
    using Name = std::pair<std::string_view, std::string_view>;
    constexpr auto names = std::to_array<Name>({{"return", "Enter"},
                                                {"escape", "Esc"},
                                                {"alt-gr", "AltGr"},
                                                {"iso-backslash", "\\"},
                                                {"yen", "¥"},
                                                {"keypad-plus", "Keypad +"},
                                                {"keypad-minus", "Keypad -"},
                                                {"keypad-multiply", "Keypad *"},
                                                {"keypad-divide", "Keypad /"},
                                                {"keypad-period", "Keypad ."},
                                                {"keypad-equals", "Keypad ="}});
    if (const auto* found = std::ranges::find(names, key, &Name::first); found != names.end())
        return std::string(found->second);
    return key.size() == 1 || (key[0] & 0x80) != 0 ? capitalOf(key) : titled(key);
}

std::string mouseLabel(int button) {
    const std::string name = titled(mouseButtonName(button));
    return button >= 1 && button <= 3 ? name + " Click" : "Mouse " + name;
}

std::string buttonLabel(std::string_view button, GamepadStyle style) {
    // A name, and then its label in each GamepadStyle.
    using Labels = std::array<std::string_view, 4>;
    constexpr auto labels = std::to_array<Labels>({{"a", "A", "Cross", "B"},
                                                   {"b", "B", "Circle", "A"},
                                                   {"x", "X", "Square", "Y"},
                                                   {"y", "Y", "Triangle", "X"},
                                                   {"back", "View", "Share", "Minus"},
                                                   {"start", "Menu", "Options", "Plus"},
                                                   {"guide", "Guide", "PS", "Home"},
                                                   {"misc", "Share", "Mute", "Capture"},
                                                   {"left-shoulder", "LB", "L1", "L"},
                                                   {"right-shoulder", "RB", "R1", "R"},
                                                   {"left-trigger", "LT", "L2", "ZL"},
                                                   {"right-trigger", "RT", "R2", "ZR"},
                                                   {"left-stick", "LS", "L3", "Left Stick"},
                                                   {"right-stick", "RS", "R3", "Right Stick"}});
    for (const Labels& known : labels)
        if (known[0] == button) return std::string(known[static_cast<std::size_t>(style) + 1]);
    return button.starts_with("dpad-") ? "D-pad " + titled(button.substr(5)) : titled(button);
}

}  // namespace

GamepadStyle Input::gamepadStyle(int gamepad) const {
    return impl_->gamepads[indexOf("input:gamepadStyle", "gamepad", gamepad)].style;
}

std::string Input::keyAt(std::string_view physical) const {
    const std::string_view key = physicalKeyNamed("input:keyAt", physical);
    auto found = impl_->symbols.find(key);
    if (found == impl_->symbols.end()) {
        const std::string symbol = window() ? platform::symbolAt(*window(), key) : "";
        found = impl_->symbols.emplace(key, isSymbolKey(symbol) ? std::string_view(symbol) : key).first;
    }
    return found->second;
}

std::string Input::label(std::string_view control, int player) const {
    constexpr const char* call = "input:label";
    const int gamepad = impl_->playerGamepads[indexOf(call, "player", player)];
    const Control parsed = parseControl(call, control);
    switch (parsed.kind) {
    case Kind::Physical: return keyLabel(keyAt(parsed.name));
    case Kind::Mouse: return mouseLabel(parsed.number);
    case Kind::Gamepad: return buttonLabel(parsed.name, gamepad == 0 ? GamepadStyle::Xbox : gamepadStyle(gamepad));
    default: return keyLabel(parsed.name);
    }
}

std::string Input::actionLabel(std::string_view action, int player) const {
    constexpr const char* call = "input:actionLabel";
    const Controls& controls = actionNamed(*impl_, call, action, player).controls;
    if (controls.empty()) return {};
    const bool onGamepad = impl_->lastGamepad != 0 && impl_->lastGamepad == impl_->playerGamepads[player - 1];
    const auto found = std::ranges::find_if(
        controls, [&](const Control& control) { return (control.kind == Kind::Gamepad) == onGamepad; });
    return label(formatControl(found == controls.end() ? controls[0] : *found), player);
}

}  // namespace corsac
