#include "desktop/keys.hpp"

#include "base/tape.hpp"
#include "desktop/window_impl.hpp"

#include <SDL3/SDL_keyboard.h>

#include <algorithm>
#include <array>

namespace corsac::platform {

namespace {

struct Key {
    SDL_Scancode scancode;
    std::string_view name;
};

// clang-format off
constexpr auto keys = std::to_array<Key>({
    {SDL_SCANCODE_A, "a"}, {SDL_SCANCODE_B, "b"}, {SDL_SCANCODE_C, "c"}, {SDL_SCANCODE_D, "d"}, {SDL_SCANCODE_E, "e"},
    {SDL_SCANCODE_F, "f"}, {SDL_SCANCODE_G, "g"}, {SDL_SCANCODE_H, "h"}, {SDL_SCANCODE_I, "i"}, {SDL_SCANCODE_J, "j"},
    {SDL_SCANCODE_K, "k"}, {SDL_SCANCODE_L, "l"}, {SDL_SCANCODE_M, "m"}, {SDL_SCANCODE_N, "n"}, {SDL_SCANCODE_O, "o"},
    {SDL_SCANCODE_P, "p"}, {SDL_SCANCODE_Q, "q"}, {SDL_SCANCODE_R, "r"}, {SDL_SCANCODE_S, "s"}, {SDL_SCANCODE_T, "t"},
    {SDL_SCANCODE_U, "u"}, {SDL_SCANCODE_V, "v"}, {SDL_SCANCODE_W, "w"}, {SDL_SCANCODE_X, "x"}, {SDL_SCANCODE_Y, "y"},
    {SDL_SCANCODE_Z, "z"}, {SDL_SCANCODE_0, "0"}, {SDL_SCANCODE_1, "1"}, {SDL_SCANCODE_2, "2"}, {SDL_SCANCODE_3, "3"},
    {SDL_SCANCODE_4, "4"}, {SDL_SCANCODE_5, "5"}, {SDL_SCANCODE_6, "6"}, {SDL_SCANCODE_7, "7"}, {SDL_SCANCODE_8, "8"},
    {SDL_SCANCODE_9, "9"}, {SDL_SCANCODE_MINUS, "-"}, {SDL_SCANCODE_EQUALS, "="}, {SDL_SCANCODE_LEFTBRACKET, "["},
    {SDL_SCANCODE_RIGHTBRACKET, "]"}, {SDL_SCANCODE_BACKSLASH, "\\"}, {SDL_SCANCODE_SEMICOLON, ";"},
    {SDL_SCANCODE_APOSTROPHE, "'"}, {SDL_SCANCODE_GRAVE, "`"}, {SDL_SCANCODE_COMMA, ","}, {SDL_SCANCODE_PERIOD, "."},
    {SDL_SCANCODE_SLASH, "/"}, {SDL_SCANCODE_SPACE, "space"}, {SDL_SCANCODE_BACKSPACE, "backspace"},
    {SDL_SCANCODE_TAB, "tab"}, {SDL_SCANCODE_RETURN, "return"}, {SDL_SCANCODE_ESCAPE, "escape"},
    {SDL_SCANCODE_HOME, "home"}, {SDL_SCANCODE_END, "end"}, {SDL_SCANCODE_INSERT, "insert"},
    {SDL_SCANCODE_DELETE, "delete"}, {SDL_SCANCODE_PAGEUP, "page-up"}, {SDL_SCANCODE_PAGEDOWN, "page-down"},
    {SDL_SCANCODE_LEFT, "left"}, {SDL_SCANCODE_RIGHT, "right"}, {SDL_SCANCODE_UP, "up"}, {SDL_SCANCODE_DOWN, "down"},
    {SDL_SCANCODE_CAPSLOCK, "caps-lock"}, {SDL_SCANCODE_NUMLOCKCLEAR, "num-lock"},
    {SDL_SCANCODE_SCROLLLOCK, "scroll-lock"}, {SDL_SCANCODE_PRINTSCREEN, "print-screen"},
    {SDL_SCANCODE_PAUSE, "pause"}, {SDL_SCANCODE_APPLICATION, "menu"}, {SDL_SCANCODE_LSHIFT, "left-shift"},
    {SDL_SCANCODE_RSHIFT, "right-shift"}, {SDL_SCANCODE_LCTRL, "left-ctrl"}, {SDL_SCANCODE_RCTRL, "right-ctrl"},
    {SDL_SCANCODE_LALT, "left-alt"}, {SDL_SCANCODE_RALT, "right-alt"}, {SDL_SCANCODE_LGUI, "left-super"},
    {SDL_SCANCODE_RGUI, "right-super"}, {SDL_SCANCODE_MODE, "alt-gr"}, {SDL_SCANCODE_NONUSBACKSLASH, "iso-backslash"},
    {SDL_SCANCODE_INTERNATIONAL1, "ro"}, {SDL_SCANCODE_INTERNATIONAL3, "yen"},
    {SDL_SCANCODE_KP_DIVIDE, "keypad-divide"}, {SDL_SCANCODE_KP_MULTIPLY, "keypad-multiply"},
    {SDL_SCANCODE_KP_MINUS, "keypad-minus"}, {SDL_SCANCODE_KP_PLUS, "keypad-plus"},
    {SDL_SCANCODE_KP_ENTER, "keypad-enter"}, {SDL_SCANCODE_KP_PERIOD, "keypad-period"},
    {SDL_SCANCODE_KP_EQUALS, "keypad-equals"}, {SDL_SCANCODE_KP_0, "keypad-0"}, {SDL_SCANCODE_KP_1, "keypad-1"},
    {SDL_SCANCODE_KP_2, "keypad-2"}, {SDL_SCANCODE_KP_3, "keypad-3"}, {SDL_SCANCODE_KP_4, "keypad-4"},
    {SDL_SCANCODE_KP_5, "keypad-5"}, {SDL_SCANCODE_KP_6, "keypad-6"}, {SDL_SCANCODE_KP_7, "keypad-7"},
    {SDL_SCANCODE_KP_8, "keypad-8"}, {SDL_SCANCODE_KP_9, "keypad-9"}, {SDL_SCANCODE_F1, "f1"},
    {SDL_SCANCODE_F2, "f2"}, {SDL_SCANCODE_F3, "f3"}, {SDL_SCANCODE_F4, "f4"}, {SDL_SCANCODE_F5, "f5"},
    {SDL_SCANCODE_F6, "f6"}, {SDL_SCANCODE_F7, "f7"}, {SDL_SCANCODE_F8, "f8"}, {SDL_SCANCODE_F9, "f9"},
    {SDL_SCANCODE_F10, "f10"}, {SDL_SCANCODE_F11, "f11"}, {SDL_SCANCODE_F12, "f12"}, {SDL_SCANCODE_F13, "f13"},
    {SDL_SCANCODE_F14, "f14"}, {SDL_SCANCODE_F15, "f15"}, {SDL_SCANCODE_F16, "f16"}, {SDL_SCANCODE_F17, "f17"},
    {SDL_SCANCODE_F18, "f18"}, {SDL_SCANCODE_F19, "f19"}, {SDL_SCANCODE_F20, "f20"}, {SDL_SCANCODE_F21, "f21"},
    {SDL_SCANCODE_F22, "f22"}, {SDL_SCANCODE_F23, "f23"}, {SDL_SCANCODE_F24, "f24"},
});
// clang-format on

constexpr auto names = [] {
    std::array<std::string_view, keys.size()> result;
    std::ranges::transform(keys, result.begin(), &Key::name);
    return result;
}();

}  // namespace

std::span<const std::string_view> keyNames() { return names; }

std::string_view physicalKeyName(int scancode) {
    const auto* key = std::ranges::find(keys, scancode, &Key::scancode);
    return key == keys.end() ? std::string_view() : key->name;
}

std::string symbolKeyName(int scancode, std::uint32_t keycode) {
    // An event has Latin letters for a Thai keyboard. It has digits for a French one's top row, as players expect.
    if (keycode < SDLK_0 || keycode > SDLK_9)
        keycode = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode), SDL_KMOD_NONE, false);
    // AltGr is the right Alt key, whatever a layout uses it for.
    if (keycode == SDLK_MODE || (keycode & SDLK_EXTENDED_MASK)) return std::string(physicalKeyName(scancode));
    if (keycode & SDLK_SCANCODE_MASK)
        return std::string(physicalKeyName(static_cast<int>(keycode & ~SDLK_SCANCODE_MASK)));
    switch (keycode) {
    case SDLK_SPACE: return "space";
    case SDLK_BACKSPACE: return "backspace";
    case SDLK_TAB: return "tab";
    case SDLK_RETURN: return "return";
    case SDLK_ESCAPE: return "escape";
    case SDLK_DELETE: return "delete";
    default: break;
    }
    if (keycode < ' ') return {};
    std::array<char, 4> bytes = {};
    return {bytes.data(), SDL_UCS4ToUTF8(keycode, bytes.data())};
}

std::string symbolAt(const Window& window, std::string_view physical) {
    return tape::pass("key symbol", [&] {
        const auto* key = std::ranges::find(keys, physical, &Key::name);
        if (key == keys.end() || !window.impl().isOnDesktop()) return std::string();
        return symbolKeyName(key->scancode, SDL_GetKeyFromScancode(key->scancode, SDL_KMOD_NONE, true));
    });
}

}  // namespace corsac::platform
