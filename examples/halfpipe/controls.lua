-- The keys and buttons of the four players.

---@class halfpipe.Press what a player asks of a menu
---@field x integer -1 for left, 1 for right
---@field y integer -1 for up, 1 for down
---@field accept boolean
---@field back boolean
---@field pause boolean

local controls = {}

-- Left, right, up, down and boost.
local keyboards = {
  { "left", "right", "up", "down", "right-shift" },
  { "physical:a", "physical:d", "physical:w", "physical:s", "left-shift" },
  { "physical:j", "physical:l", "physical:i", "physical:k", "physical:h" },
  { "physical:keypad-4", "physical:keypad-6", "physical:keypad-8", "physical:keypad-5", "physical:keypad-0" },
}

---For the screen where ships are chosen.
controls.hints = {
  { move = "Arrows", accept = "Enter" },
  { move = "WASD", accept = "Left Shift" },
  { move = "IJKL", accept = "H" },
  { move = "Keypad 8456", accept = "0" },
}

---A lone player has the second player's keys too.
---@param input corsac.Input
---@param players integer
function controls.bind(input, players)
  for player, keys in ipairs(keyboards) do
    local function bind(action, key, ...)
      local list = { ... }
      list[#list + 1] = keys[key]
      list[#list + 1] = player == 1 and players == 1 and keyboards[2][key] or nil
      input:bind(action, list, player)
    end
    local first = player == 1
    bind("left", 1, "gamepad:left-stick-left", "gamepad:dpad-left")
    bind("right", 2, "gamepad:left-stick-right", "gamepad:dpad-right")
    bind("up", 3, "gamepad:left-stick-up", "gamepad:dpad-up")
    bind("down", 4, "gamepad:left-stick-down", "gamepad:dpad-down")
    bind("throttle", 3, "gamepad:a", "gamepad:right-trigger")
    bind("brake", 4, "gamepad:b", "gamepad:left-trigger")
    bind("boost", 5, "gamepad:x", "gamepad:right-shoulder", first and "space" or nil)
    bind("accept", 5, "gamepad:a", unpack(first and { "space", "enter" } or {}))
    bind("back", nil, "gamepad:b", unpack(first and { "escape", "mouse:right" } or {}))
    bind("pause", nil, "gamepad:start", first and "escape" or nil)
    bind("look", nil, "gamepad:back", first and "tab" or nil)
  end
end

---@param input corsac.Input
---@param player integer
---@param wanted halfpipe.Controls filled in
function controls.read(input, player, wanted)
  wanted.steer = input:actionAxis("left", "right", player)
  wanted.boost = input:isActionHeld("boost", player)
  wanted.throttle, wanted.brake = input:actionValue("throttle", player), input:actionValue("brake", player)
end

---@param input corsac.Input
---@param action string
---@param player? integer any, unless given
---@return boolean
function controls.pressed(input, action, player)
  for each = player or 1, player or #keyboards do
    if input:wasActionPressed(action, each) then
      return true
    end
  end
  return false
end

---@param input corsac.Input
---@param player? integer any, unless given
---@return halfpipe.Press
function controls.menu(input, player)
  local function count(action)
    return controls.pressed(input, action, player) and 1 or 0
  end
  return {
    x = count("right") - count("left"),
    y = count("down") - count("up"),
    accept = count("accept") > 0,
    back = count("back") > 0,
    pause = count("pause") > 0,
  }
end

return controls
