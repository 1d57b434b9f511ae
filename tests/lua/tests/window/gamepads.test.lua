-- Gamepads that come through SDL, as its virtual joysticks.

local desktop = require("tests.support.desktop")
local ffi = require("ffi")
local test = require("corsac.test")

local waitUntil = desktop.waitUntil

-- SDL calls `Rumble` back, which compiled code must not do.
jit.off()

ffi.cdef([[
  typedef struct {
    uint16_t version, type, naxes, nbuttons, nhats, vendor_id, product_id, padding;
    uint32_t button_mask, axis_mask;
    const char* name;
    void *userdata, *Update, *SetPlayerIndex;
    int (*Rumble)(void* userdata, uint16_t low, uint16_t high);
    void *RumbleTriggers, *SetLED, *SendEffect;
  } SDL_VirtualJoystickDesc;
  int SDL_JoystickAttachVirtualEx(const SDL_VirtualJoystickDesc* description);
  int SDL_JoystickDetachVirtual(int index);
  int SDL_NumJoysticks(void);
  int SDL_JoystickGetDeviceInstanceID(int index);
  void* SDL_JoystickFromInstanceID(int id);
  int SDL_JoystickSetVirtualAxis(void* joystick, int axis, int16_t value);
  int SDL_JoystickSetVirtualButton(void* joystick, int button, uint8_t value);
]])
local SDL = ffi.C

-- Plugs one in, and waits until the game has it as gamepad `number`.
local function plugIn(input, number, name, rumble)
  local description = ffi.new("SDL_VirtualJoystickDesc", {
    version = 1,
    type = 1,
    naxes = 6,
    nbuttons = 15,
    vendor_id = 0x1234,
    product_id = number,
    name = name,
    Rumble = rumble,
  })
  local id = SDL.SDL_JoystickGetDeviceInstanceID(SDL.SDL_JoystickAttachVirtualEx(description))
  waitUntil(name .. " is connected", function()
    return input:isGamepadConnected(number)
  end)
  test.equal(input:gamepadName(number), name)

  local pad = {}
  function pad.button(index, value)
    test.equal(SDL.SDL_JoystickSetVirtualButton(SDL.SDL_JoystickFromInstanceID(id), index, value), 0)
    desktop.frames(1)
  end
  function pad.axis(index, value)
    test.equal(SDL.SDL_JoystickSetVirtualAxis(SDL.SDL_JoystickFromInstanceID(id), index, value), 0)
    desktop.frames(1)
  end
  function pad.unplug()
    for index = SDL.SDL_NumJoysticks() - 1, 0, -1 do
      if SDL.SDL_JoystickGetDeviceInstanceID(index) == id then
        SDL.SDL_JoystickDetachVirtual(index)
      end
    end
    waitUntil(name .. " is gone", function()
      return not input:isGamepadConnected(number)
    end)
  end
  return pad
end

test.it("buttons, sticks and triggers arrive, with up positive", function()
  desktop.play({}, function(_, input)
    local pad = plugIn(input, 1, "Pad")
    input:bind("throttle", "gamepad:right-trigger")
    for index, name in pairs({ [0] = "a", [3] = "y", [6] = "start", [10] = "right-shoulder", [14] = "dpad-right" }) do
      pad.button(index, 1)
      test.truthy(input:wasGamepadPressed(name), name)
      pad.button(index, 0)
      test.truthy(input:wasGamepadReleased(name), name)
    end
    pad.axis(0, 3000)
    test.equal(input:gamepadAxis("left-x"), 0)
    pad.axis(0, 0)
    pad.axis(1, -32768)
    test.deepEqual({ input:gamepadStick("left") }, { 0, 1 })
    pad.axis(2, 19660)
    test.near(input:gamepadAxis("right-x"), 0.5, 1e-3)
    pad.axis(5, 32767)
    test.equal(input:actionValue("throttle"), 1)
    pad.axis(5, -32768)
    test.truthy(input:wasActionReleased("throttle"))
    pad.unplug()
  end)
end)

test.it("a gamepad keeps its number while others come and go, and gets it back", function()
  desktop.play({}, function(game, input)
    local first, second = plugIn(input, 1, "First"), plugIn(input, 2, "Second")
    first.button(0, 1)
    first.unplug()
    test.equal(game:count("gamepad-released", "a"), 1)
    second.button(1, 1)
    test.truthy(input:isGamepadHeld("b", 2))
    second.unplug()
    plugIn(input, 2, "Second").unplug()
  end)
end)

test.it("rumble reaches the motors, and stops by itself", function()
  desktop.play({}, function(_, input)
    local motors
    local pad = plugIn(input, 1, "Motors", function(_, low, high)
      motors = { low, high }
      return 0
    end)
    local still = plugIn(input, 2, "Still")
    test.deepEqual({ input:rumble(1, 1, 1, 2), input:rumble(1, 1, 1, 3) }, { false, false })
    test.truthy(input:rumble(1, 0.25, 0.01))
    test.deepEqual(motors, { 65535, 16384 })
    waitUntil("the motors stop", function()
      return motors[1] == 0 and motors[2] == 0
    end)
    pad.unplug()
    still.unplug()
  end)
end)
