-- The methods of `corsac.input` for named actions.

local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local native = require("corsac.internal.native")

---@class corsac.Input
local Input = core.Input

---Makes the action, or replaces its controls.
---@param action string
---@param controls string|string[] such as "space", "physical:w", "mouse:left" and "gamepad:a"
---@param player? integer 1 unless given
function Input:bind(action, controls, player)
  for key in pairs(type(controls) == "table" and controls or {}) do
    if type(key) ~= "number" or key > #controls then
      check.wrong(key, "input:bind", "a key of controls", 'a plain list such as {"space", "gamepad:a"}')
    end
  end
  native.forward(self, action, controls, player)
end

---The controls of an action, to show or to save.
---@param action string
---@param player? integer 1 unless given
---@return string[] controls as `bind` takes them
function Input:bindings(action, player) end

---The names of the player's actions, in the order in which they were made.
---@param player? integer 1 unless given
---@return string[]
function Input:actions(player) end

---What is printed on a control, on this player's keyboard and gamepad: "Z", "Left Shift", "Cross".
---@param control string as `bind` takes it
---@param player? integer 1 unless given
---@return string
function Input:label(control, player) end

---The label of the action's first control on the device that was used last; for prompts.
---@param action string
---@param player? integer 1 unless given
---@return string
function Input:actionLabel(action, player) end

---The first control pressed this frame, as `bind` takes it; for a screen that rebinds.
---@param player? integer 1 unless given
---@return string?
function Input:pressedControl(player) end

---Player n starts with gamepad n.
---@param player integer
---@param gamepad integer
function Input:setPlayerGamepad(player, gamepad) end

---Leaves the player with no gamepad.
---@param player integer
function Input:clearPlayerGamepad(player) end

---Whether any of the action's controls is down.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:isActionHeld(action, player) end

---Whether the first of the action's controls went down since the last update.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:wasActionPressed(action, player) end

---Whether the last of the action's controls came up since the last update.
---@param action string
---@param player? integer 1 unless given
---@return boolean
function Input:wasActionReleased(action, player) end

---From 0 to 1: the strongest of its controls.
---@param action string
---@param player? integer 1 unless given
---@return number
function Input:actionValue(action, player) end

---From -1 to 1, out of two actions.
---@param negative string
---@param positive string
---@param player? integer 1 unless given
---@return number
function Input:actionAxis(negative, positive, player) end

---Two axes out of four actions, with a length of at most 1.
---@param left string
---@param right string
---@param down string
---@param up string
---@param player? integer 1 unless given
---@return number x, number y
function Input:actionVector(left, right, down, up, player) end
