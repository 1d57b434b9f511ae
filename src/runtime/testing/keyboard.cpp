#include "testing/keyboard.hpp"

#include "input/names.hpp"

#include <algorithm>
#include <map>

namespace corsac::test {

namespace {

// Half a second, and then 30 times a second.
constexpr int framesBeforeRepeat = 30, framesPerRepeat = 2;

constexpr std::string_view unshifted = R"(`1234567890-=[]\;',./)", shifted = R"(~!@#$%^&*()_+{}|:"<>?)";

bool repeats(std::string_view key) {
    const auto modifiers = {"shift", "ctrl", "alt", "super", "alt-gr", "caps-lock", "num-lock", "scroll-lock"};
    return std::ranges::none_of(modifiers, [&](const char* modifier) { return input::keyMatches(modifier, key); });
}

}  // namespace

std::string Keyboard::textOf(const Input& input, const std::string& key) const {
    static const std::map<std::string_view, std::string> named = {
        {"space", " "},         {"keypad-plus", "+"},   {"keypad-minus", "-"}, {"keypad-multiply", "*"},
        {"keypad-divide", "/"}, {"keypad-period", "."}, {"keypad-equals", "="}};
    const Modifiers held = input.modifiers();
    if (held.ctrl || held.alt || input.isHeld("super")) return "";
    if (const auto found = named.find(key); found != named.end()) return found->second;
    if (key.starts_with("keypad-")) return key == "keypad-enter" ? "" : key.substr(key.size() - 1);
    // A character beyond ASCII types itself, and any other long name is that of a key which types nothing.
    if (key.size() > 1) return static_cast<unsigned char>(key[0]) >= 0x80 ? key : "";
    char typed = key[0];
    if (typed >= 'a' && typed <= 'z' && held.shift != capsLock_) typed = static_cast<char>(typed - 'a' + 'A');
    if (const std::size_t at = unshifted.find(typed); held.shift && at != std::string_view::npos) typed = shifted[at];
    return {typed};
}

void Keyboard::press(Input& input, const std::string& key) {
    capsLock_ ^= key == "caps-lock";
    input.registerPressed(key, std::nullopt, textOf(input, key));
    if (!repeats(key)) return;
    repeating_ = key;
    framesHeld_ = 0;
}

void Keyboard::passFrame(Input& input) {
    if (!repeating_.empty() && !input.isHeld(repeating_)) repeating_.clear();
    if (repeating_.empty() || ++framesHeld_ < framesBeforeRepeat) return;
    framesHeld_ -= framesPerRepeat;
    input.feed({.type = InputEvent::Type::KeyRepeated,
                .name = repeating_,
                .physical = input::isPhysicalKey(repeating_) ? repeating_ : "",
                .modifiers = input.modifiers()});
    input.feed({.type = InputEvent::Type::Text, .name = textOf(input, repeating_)});
}

}  // namespace corsac::test
