// Devices that come through SDL, as its virtual joysticks and as events put on its queue.

#include "base/tape.hpp"
#include "support/display.hpp"

#include <corsac/input.hpp>
#include <corsac/window.hpp>

#include <SDL3/SDL.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>

namespace corsac {

class Gamepads : public testing::Test {
protected:
    using Motors = std::array<int, 2>;

    // The developer's own gamepads stay out of the tests.
    static Window openWindow() {
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x1,0x1234/0x2");
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        return Window({.width = 40, .height = 40});
    }

    void frame() {
        input.clearFrame();
        input.poll();
    }

    SDL_JoystickID plugIn(int number, const char* name, Motors* motors = nullptr) {
        SDL_VirtualJoystickDesc description;
        SDL_INIT_INTERFACE(&description);
        description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        description.vendor_id = 0x1234;
        description.product_id = static_cast<Uint16>(number);
        description.naxes = SDL_GAMEPAD_AXIS_COUNT;
        description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        description.name = name;
        description.userdata = motors;
        if (motors)
            description.Rumble = [](void* data, Uint16 low, Uint16 high) {
                *static_cast<Motors*>(data) = {low, high};
                return true;
            };
        const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
        frame();
        EXPECT_TRUE(input.isGamepadConnected(number));
        EXPECT_EQ(input.gamepadName(number), name);
        return id;
    }

    void unplug(SDL_JoystickID id) {
        EXPECT_TRUE(SDL_DetachVirtualJoystick(id));
        frame();
    }

    void setButton(SDL_JoystickID id, SDL_GamepadButton button, bool down) {
        EXPECT_TRUE(SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), button, down));
        frame();
    }

    void setAxis(SDL_JoystickID id, SDL_GamepadAxis axis, Sint16 value) {
        EXPECT_TRUE(SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), axis, value));
        frame();
    }

    Display display;
    Input input{openWindow()};
};

TEST_F(Gamepads, ButtonsArriveUnderTheirNames) {
    const SDL_JoystickID pad = plugIn(1, "Pad");
    const std::vector<std::pair<SDL_GamepadButton, const char*>> names = {
        {SDL_GAMEPAD_BUTTON_SOUTH, "a"},
        {SDL_GAMEPAD_BUTTON_NORTH, "y"},
        {SDL_GAMEPAD_BUTTON_START, "start"},
        {SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "right-shoulder"},
        {SDL_GAMEPAD_BUTTON_DPAD_RIGHT, "dpad-right"},
        {SDL_GAMEPAD_BUTTON_MISC1, "misc"},
        {SDL_GAMEPAD_BUTTON_RIGHT_PADDLE1, "paddle-1"},
        {SDL_GAMEPAD_BUTTON_LEFT_PADDLE2, "paddle-4"}};
    for (const auto& [button, name] : names) {
        setButton(pad, button, true);
        EXPECT_TRUE(input.wasGamepadPressed(name)) << name;
        setButton(pad, button, false);
        EXPECT_TRUE(input.wasGamepadReleased(name)) << name;
    }
}

TEST_F(Gamepads, SticksAndTriggersArriveWithUpPositive) {
    const SDL_JoystickID pad = plugIn(1, "Pad");
    input.bind("throttle", {"gamepad:right-trigger"});
    setAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 3000);
    EXPECT_EQ(input.gamepadAxis("left-x"), 0);
    setAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 0);
    setAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, -32768);
    EXPECT_EQ(input.gamepadStick("left"), (Vec2{0, 1}));
    setAxis(pad, SDL_GAMEPAD_AXIS_RIGHTX, 19660);
    EXPECT_NEAR(input.gamepadAxis("right-x"), 0.5, 1e-3);
    setAxis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767);
    EXPECT_EQ(input.actionValue("throttle"), 1);
    setAxis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, -32768);
    EXPECT_TRUE(input.wasActionReleased("throttle"));
}

TEST_F(Gamepads, KeepTheirNumbersWhileOthersComeAndGoAndGetThemBack) {
    const SDL_JoystickID first = plugIn(1, "First"), second = plugIn(2, "Second");
    setButton(first, SDL_GAMEPAD_BUTTON_SOUTH, true);
    unplug(first);
    EXPECT_FALSE(input.isGamepadConnected(1));
    EXPECT_EQ(std::ranges::count(input.events(), InputEvent::Type::GamepadReleased, &InputEvent::type), 1);
    setButton(second, SDL_GAMEPAD_BUTTON_EAST, true);
    EXPECT_TRUE(input.isGamepadHeld("b", 2));
    unplug(second);
    plugIn(2, "Second");
}

TEST_F(Gamepads, RumbleReachesTheMotorsAndStopsByItself) {
    Motors motors = {};
    const SDL_JoystickID pad = plugIn(1, "Motors", &motors);
    plugIn(2, "Still");
    EXPECT_FALSE(input.rumble(1, 1, 1, 2));
    EXPECT_FALSE(input.rumble(1, 1, 1, 3));
    EXPECT_TRUE(input.rumble(1, 0.25, 0.01));
    EXPECT_EQ(motors, (Motors{65535, 16384}));
    SDL_Delay(20);
    frame();
    EXPECT_EQ(motors, Motors{});
    unplug(pad);
}

TEST_F(Gamepads, AreRawJoysticksToo) {
    const SDL_JoystickID pad = plugIn(1, "Pad");
    setButton(pad, SDL_GAMEPAD_BUTTON_EAST, true);
    ASSERT_EQ(input.joysticks().size(), 1U);
    EXPECT_EQ(input.joysticks()[0].gamepad, 1);
    EXPECT_TRUE(input.wasJoystickPressed(2));
    unplug(pad);
    EXPECT_TRUE(input.joysticks().empty());
}

// Keeps values in memory, and then gives them back.
struct MemoryDeck : tape::Deck {
    MemoryDeck() { tape::insert(this, tape::Mode::Record); }
    ~MemoryDeck() override { tape::insert(nullptr, tape::Mode::Off); }
    void put(std::string_view channel, std::string_view bytes) override {
        kept[std::string(channel)].emplace_back(bytes);
    }
    std::optional<std::string_view> take(std::string_view channel) override {
        std::deque<std::string>& values = kept[std::string(channel)];
        if (!plays || values.empty()) return std::nullopt;
        last = values.front();
        values.pop_front();
        return last;
    }

    std::map<std::string, std::deque<std::string>> kept;
    std::string last;
    bool plays = false;
};

TEST_F(Gamepads, AWheelAnInputMethodAndADropArriveAndGoThroughTheTape) {
    frame();
    input.clearFrame();
    MemoryDeck deck;
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_WHEEL;
    description.vendor_id = 0x1234, description.product_id = 1;
    description.naxes = 2, description.nbuttons = 40, description.nhats = 1;
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    input.poll();
    SDL_Joystick* wheel = SDL_GetJoystickFromID(id);
    SDL_SetJoystickVirtualAxis(wheel, 1, -32768);
    SDL_SetJoystickVirtualButton(wheel, 39, true);
    SDL_SetJoystickVirtualHat(wheel, 0, SDL_HAT_LEFTUP);
    SDL_Window** windows = SDL_GetWindows(nullptr);
    const SDL_WindowID window = SDL_GetWindowID(windows[0]);
    SDL_free(static_cast<void*>(windows));
    SDL_Event editing = {
        .edit = {.type = SDL_EVENT_TEXT_EDITING, .windowID = window, .text = "かな", .start = 1, .length = 1}};
    SDL_Event drop = {.drop = {.type = SDL_EVENT_DROP_FILE, .windowID = window, .data = "/a b.png"}};
    SDL_PushEvent(&editing);
    SDL_PushEvent(&drop);
    input.poll();

    EXPECT_FALSE(input.isGamepadConnected());
    EXPECT_EQ(input.joysticks().at(0).buttons, 40);
    EXPECT_EQ(input.joystickAxis(2), -1);
    EXPECT_TRUE(input.wasJoystickPressed(40));
    EXPECT_EQ(input.joystickHat(1), (Vec2{-1, 1}));
    EXPECT_EQ(input.composition(), (Composition{"かな", 3, 6}));
    EXPECT_EQ(std::ranges::count(input.events(), "/a b.png", &InputEvent::name), 1);

    deck.plays = true;
    Input replayed(*input.window());
    replayed.poll();
    replayed.poll();
    EXPECT_TRUE(std::ranges::equal(replayed.events(), input.events()));
    SDL_DetachVirtualJoystick(id);
}

}  // namespace corsac
