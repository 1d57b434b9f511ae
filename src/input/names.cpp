#include "input/names.hpp"

#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "desktop/gamepads.hpp"
#include "desktop/keys.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_set>
#include <utility>
#include <vector>

namespace corsac::input {

namespace {

constexpr auto eitherSide = std::to_array<std::string_view>({"shift", "ctrl", "alt", "super"});
constexpr auto mouseNames = std::to_array<std::string_view>({"left", "middle", "right", "back", "forward"});
constexpr std::array mouseButtons = {MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::Back,
                                     MouseButton::Forward};

bool holds(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

// What a key can print: one character, and not a capital, since keys go by their unshifted symbol.
bool isCharacter(std::string_view key) {
    if (key.empty()) return false;
    const auto first = static_cast<unsigned char>(key[0]);
    if (key.size() == 1) return first > ' ' && first < 0x7f && (first < 'A' || first > 'Z');
    return key.size() == static_cast<std::size_t>(std::countl_one(first));
}

}  // namespace

std::string unknownNameMessage(const char* call, std::string_view what, std::string_view name,
                               std::span<const std::string_view> known, std::string_view otherwise) {
    name = name.substr(0, 64);
    const auto score = [&](std::string_view candidate) { return remoteness(name, candidate); };
    const auto nearest = std::ranges::min_element(known, {}, score);
    const bool isNear = nearest != known.end() && score(*nearest) < 1;
    return fmt::format("{}: there is no {} called \"{}\"; {}", call, what, name,
                       isNear ? fmt::format("did you mean \"{}\"?", *nearest) : otherwise);
}

const HalfAxis* findHalfAxis(std::string_view button) {
    const auto* found = std::ranges::find(halfAxes, button, &HalfAxis::name);
    return found == halfAxes.end() ? nullptr : found;
}

std::string_view canonicalKey(std::string_view key) { return key == "enter" ? "return" : key; }

bool isEitherSide(std::string_view key) { return holds(eitherSide, key); }

bool keyMatches(std::string_view wanted, std::string_view key) {
    if (wanted == key) return true;
    return (key.starts_with("left-") || key.starts_with("right-")) && key.substr(key.find('-') + 1) == wanted &&
           isEitherSide(wanted);
}

bool isPhysicalKey(std::string_view key) {
    static const std::unordered_set<std::string_view> names(platform::keyNames().begin(), platform::keyNames().end());
    const bool isLetter = key.size() == 1 && key[0] >= 'a' && key[0] <= 'z';
    return isLetter || names.contains(key) || isEitherSide(key);
}

bool isSymbolKey(std::string_view key) { return isCharacter(key) || isPhysicalKey(key); }

std::string unknownKeyMessage(const char* call, std::string_view key) {
    std::vector<std::string_view> known(platform::keyNames().begin(), platform::keyNames().end());
    known.insert(known.end(), eitherSide.begin(), eitherSide.end());
    known.emplace_back("enter");
    return unknownNameMessage(call, "key", key, known, R"(use a name such as "w", "1", "space" or "left-shift")");
}

std::string_view physicalKeyNamed(const char* call, std::string_view key) {
    key = canonicalKey(key);
    if (isPhysicalKey(key)) return key;
    if (isCharacter(key))
        fail("{}: no key of a US keyboard is called \"{}\"; name the position as it is there", call, key);
    fail("{}", unknownKeyMessage(call, key));
}

std::optional<MouseButton> findMouseButton(std::string_view name) {
    if (const auto* found = std::ranges::find(mouseNames, name); found != mouseNames.end())
        return mouseButtons[found - mouseNames.begin()];
    int number = 0;
    const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (problem != std::errc() || end != name.data() + name.size()) return std::nullopt;
    return MouseButton{number};
}

std::string unknownMouseButtonMessage(const char* call, std::string_view name) {
    return unknownNameMessage(call, "mouse button", name, mouseNames,
                              R"(use "left", "middle", "right", "back", "forward" or a number)");
}

std::string mouseButtonName(int number) {
    const auto* found = std::ranges::find(mouseButtons, MouseButton{number});
    return found == mouseButtons.end() ? std::to_string(number) : std::string(mouseNames[found - mouseButtons.begin()]);
}

std::string_view gamepadButtonNamed(const char* call, std::string_view button) {
    if (holds(platform::gamepadButtonNames, button) || findHalfAxis(button)) return button;
    std::vector<std::string_view> known(platform::gamepadButtonNames.begin(), platform::gamepadButtonNames.end());
    for (const HalfAxis& half : halfAxes) known.push_back(half.name);
    fail("{}", unknownNameMessage(call, "gamepad button", button, known,
                                  R"(use a name such as "a", "start", "dpad-up" or "left-trigger")"));
}

int gamepadAxisNamed(const char* call, std::string_view axis) {
    const auto& names = platform::gamepadAxisNames;
    const auto* found = std::ranges::find(names, axis);
    if (found == names.end())
        fail("{}", unknownNameMessage(call, "gamepad axis", axis, names,
                                      R"(use a name such as "left-x", "right-y" or "left-trigger")"));
    return static_cast<int>(found - names.begin());
}

std::size_t indexOf(const char* call, const char* what, int number) {
    if (number < 1 || number > maxGamepads)
        fail("{}: {} is {}; pass a number from 1 to {}", call, what, number, maxGamepads);
    return static_cast<std::size_t>(number - 1);
}

}  // namespace corsac::input
