-- Named actions, and the orders that they add up to.

local bindings = {
  left = { "physical:a", "left", "gamepad:left-stick-left", "gamepad:dpad-left" },
  right = { "physical:d", "right", "gamepad:left-stick-right", "gamepad:dpad-right" },
  up = { "physical:w", "up", "gamepad:left-stick-up", "gamepad:dpad-up" },
  down = { "physical:s", "down", "gamepad:left-stick-down", "gamepad:dpad-down" },
  aimLeft = { "gamepad:right-stick-left" },
  aimRight = { "gamepad:right-stick-right" },
  aimUp = { "gamepad:right-stick-up" },
  aimDown = { "gamepad:right-stick-down" },
  fire = { "space", "gamepad:a", "gamepad:right-trigger" },
  fireAtPointer = { "mouse:left" },
  nova = { "shift", "mouse:right", "gamepad:b", "gamepad:left-trigger" },
  pause = { "escape", "p", "gamepad:start" },
  leave = { "q", "gamepad:back" },
  mute = { "m" },
  fullscreen = { "f11" },
}

local controls = {}

---@param input corsac.Input
function controls.bind(input)
  for action, list in pairs(bindings) do
    input:bind(action, list)
  end
end

---@param input corsac.Input
---@param ship swarm.Ship
---@return swarm.Orders
function controls.read(input, ship)
  -- Up comes before down because y runs down the arena.
  local moveX, moveY = input:actionVector("left", "right", "up", "down")
  local aimX, aimY = input:actionVector("aimLeft", "aimRight", "aimUp", "aimDown")
  if input:isActionHeld("fireAtPointer") then
    local x, y = input:pointer()
    aimX, aimY = x - ship.x, y - ship.y
  end
  local aim = aimX * aimX + aimY * aimY > 0.1 and math.atan2(aimY, aimX) or nil
  local fire = aim ~= nil or input:isActionHeld("fire") or input:wasActionPressed("fire")
  return { moveX = moveX, moveY = moveY, aim = aim, fire = fire, nova = input:wasActionPressed("nova") }
end

return controls
