-- The methods of `corsac.input` for named actions.

local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C, answer, pointerOf = core.C, core.answer, core.pointerOf

---@class corsac.Input
local Input = core.Input

local function numberOf(player, call)
  return check.integer(player, call, "player", 1)
end

---Makes the action, or replaces its controls.
---@param action string
---@param controls string|string[] such as "space", "physical:w", "mouse:left" and "gamepad:a"
---@param player? integer 1 unless given
function Input:bind(action, controls, player)
  local call = "input:bind"
  local pointer = pointerOf(self, call)
  action = check.name(action, call, "action")
  local list = type(controls) == "string" and { controls } or controls --[[@as table]]
  if type(list) ~= "table" then
    check.wrong(controls, call, "controls", 'a list such as {"space", "gamepad:a"}')
  end
  local names = ffi.new("const char*[?]", #list)
  for i = 1, #list do
    names[i - 1] = check.name(list[i], call, "a control")
  end
  for key in pairs(list) do
    if type(key) ~= "number" or key > #list then
      check.wrong(key, call, "a key of controls", 'a plain list such as {"space", "gamepad:a"}')
    end
  end
  native.check(C.corsac_input_bind(pointer, action, names, #list, numberOf(player, call)))
end

---The controls of an action, to show or to save.
---@param action string
---@param player? integer 1 unless given
---@return string[] controls as `bind` takes them
function Input:bindings(action, player)
  local call = "input:bindings"
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_bindings(pointer, check.name(action, call, "action"), numberOf(player, call)))
  local controls = {}
  for control in native.result():gmatch("[^\n]+") do
    table.insert(controls, control)
  end
  return controls
end

---The first control pressed this frame, as `bind` takes it; for a screen that rebinds.
---@param player? integer 1 unless given
---@return string?
function Input:pressedControl(player)
  local call = "input:pressedControl"
  native.check(C.corsac_input_pressed_control(pointerOf(self, call), numberOf(player, call)))
  local control = native.result()
  return control ~= "" and control or nil
end

---Player n starts with gamepad n.
---@param player integer
---@param gamepad integer
function Input:setPlayerGamepad(player, gamepad)
  local call = "input:setPlayerGamepad"
  local pointer = pointerOf(self, call)
  player, gamepad = check.integer(player, call, "player"), check.integer(gamepad, call, "gamepad")
  native.check(C.corsac_input_set_player_gamepad(pointer, player, gamepad))
end

---Leaves the player with no gamepad.
---@param player integer
function Input:clearPlayerGamepad(player)
  local call = "input:clearPlayerGamepad"
  native.check(C.corsac_input_clear_player_gamepad(pointerOf(self, call), check.integer(player, call, "player")))
end

local function ask(self, call, edge, action, player)
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_action(pointer, edge, check.name(action, call, "action"), numberOf(player, call), answer))
  return answer.yes
end

---Whether any of the action's controls is down.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:isActionHeld(action, player)
  return ask(self, "input:isActionHeld", core.held, action, player)
end

---Whether the first of the action's controls went down since the last update.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:wasActionPressed(action, player)
  return ask(self, "input:wasActionPressed", core.pressed, action, player)
end

---Whether the last of the action's controls came up since the last update.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:wasActionReleased(action, player)
  return ask(self, "input:wasActionReleased", core.released, action, player)
end

---From 0 to 1: the strongest of its controls.
---@param action string
---@param player? integer 1 unless given
---@return number
function Input:actionValue(action, player)
  local call = "input:actionValue"
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_action_value(pointer, check.name(action, call, "action"), numberOf(player, call), answer))
  return answer.x
end

---From -1 to 1, out of two actions.
---@param negative string
---@param positive string
---@param player? integer 1 unless given
---@return number
function Input:actionAxis(negative, positive, player)
  local call = "input:actionAxis"
  local pointer = pointerOf(self, call)
  negative, positive = check.name(negative, call, "negative"), check.name(positive, call, "positive")
  native.check(C.corsac_input_action_axis(pointer, negative, positive, numberOf(player, call), answer))
  return answer.x
end

---Two axes out of four actions, with a length of at most 1.
---@param left string
---@param right string
---@param down string
---@param up string
---@param player? integer 1 unless given
---@return number x, number y
function Input:actionVector(left, right, down, up, player)
  local call = "input:actionVector"
  local pointer = pointerOf(self, call)
  left, right = check.name(left, call, "left"), check.name(right, call, "right")
  down, up = check.name(down, call, "down"), check.name(up, call, "up")
  native.check(C.corsac_input_action_vector(pointer, left, right, down, up, numberOf(player, call), answer))
  return answer.x, answer.y
end
