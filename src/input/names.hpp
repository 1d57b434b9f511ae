#pragma once

// The names of keys, buttons and axes. Each lookup fails for an unknown name, with the nearest known one.

#include <corsac/input.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace corsac::input {

// One direction of an axis, which also works as a button.
struct HalfAxis {
    std::string_view name;
    int axis;  // an index into platform::gamepadAxisNames
    double sign;
};

inline constexpr auto halfAxes = std::to_array<HalfAxis>({{"left-stick-left", 0, -1},
                                                          {"left-stick-right", 0, 1},
                                                          {"left-stick-down", 1, -1},
                                                          {"left-stick-up", 1, 1},
                                                          {"right-stick-left", 2, -1},
                                                          {"right-stick-right", 2, 1},
                                                          {"right-stick-down", 3, -1},
                                                          {"right-stick-up", 3, 1},
                                                          {"left-trigger", 4, 1},
                                                          {"right-trigger", 5, 1}});
inline constexpr int firstTrigger = 4;

// Null if `button` is not one.
const HalfAxis* findHalfAxis(std::string_view button);

// "enter" becomes "return".
std::string_view canonicalKey(std::string_view key);
// "shift", "ctrl", "alt" or "super": a name for the key on either side.
bool isEitherSide(std::string_view key);
// Whether `wanted` is `key`, or names it without its side.
bool keyMatches(std::string_view wanted, std::string_view key);
bool isPhysicalKey(std::string_view key);
bool isSymbolKey(std::string_view key);
std::string unknownKeyMessage(const char* call, std::string_view key);

std::string_view physicalKeyNamed(const char* call, std::string_view key);
// Also takes a number's digits. Nothing if it is neither.
std::optional<MouseButton> findMouseButton(std::string_view name);
std::string unknownMouseButtonMessage(const char* call, std::string_view name);
std::string mouseButtonName(int number);
std::string_view gamepadButtonNamed(const char* call, std::string_view button);
int gamepadAxisNamed(const char* call, std::string_view axis);

// Checks the number of a "gamepad" or a "player", and gives it counted from 0.
std::size_t indexOf(const char* call, const char* what, int number);

// `call: there is no <what> called "<name>"; ` and then the nearest of `known`, or `otherwise` if none is near.
std::string unknownNameMessage(const char* call, std::string_view what, std::string_view name,
                               std::span<const std::string_view> known, std::string_view otherwise);

}  // namespace corsac::input
