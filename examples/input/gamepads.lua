-- Shows up to four gamepads as they are plugged in and out. The triggers work the rumble motors.

local corsac = require("corsac")

local game = {}

-- Each button's place on the picture of a gamepad.
local buttons = {
  a = { 110, -4 }, b = { 132, 18 }, x = { 88, 18 }, y = { 110, 40 },
  ["dpad-down"] = { -110, -4 }, ["dpad-right"] = { -88, 18 }, ["dpad-left"] = { -132, 18 }, ["dpad-up"] = { -110, 40 },
  back = { -22, 36 }, start = { 22, 36 }, ["left-shoulder"] = { -64, 46 }, ["right-shoulder"] = { 64, 46 },
}

function game:update(_, input)
  self.input = input
  for pad = 1, 4 do
    input:rumble(input:gamepadAxis("left-trigger", pad), input:gamepadAxis("right-trigger", pad), 0.1, pad)
  end
end

local function drawGamepad(draw, input, pad)
  local connected = input:isGamepadConnected(pad)
  local function ink(lit)
    if lit then
      draw:setColor(1, 0.55, 0.2)
    else
      draw:setColor(1, 1, 1, connected and 0.85 or 0.4)
    end
  end

  ink(false)
  draw:roundedRect(-165, -62, 330, 130, 44, { outline = 2 })
  local name = connected and input:gamepadName(pad) or "plug in a gamepad"
  draw:text(pad .. ": " .. name, 0, -92, { align = "center" })
  for button, at in pairs(buttons) do
    ink(input:isGamepadHeld(button, pad))
    draw:circle(at[1], at[2], 10)
  end
  for side, x in pairs({ left = -44, right = 44 }) do
    local dx, dy = input:gamepadStick(side, pad)
    ink(input:isGamepadHeld(side .. "-stick", pad))
    draw:circle(x, -22, 27, { outline = 2 })
    draw:circle(x + 18 * dx, -22 + 18 * dy, 13)
    ink(input:isGamepadHeld(side .. "-trigger", pad))
    draw:rect(2 * x - 20, 74, 40, 3 + 15 * input:gamepadAxis(side .. "-trigger", pad))
  end
end

function game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.08, 0.09, 0.13)
  for pad = 1, 4 do
    draw:push2D()
    draw:translate2D(pad % 2 == 1 and 205 or 595, pad <= 2 and 335 or 120)
    drawGamepad(draw, self.input, pad)
    draw:pop2D()
  end
end

corsac.run(game, { title = "Gamepads", width = 800, height = 450 })
