-- The class of `corsac.input`, and what the files that hold its methods share.

local check = require("corsac.internal.check")

local core = {}

---Which of these keys are held, on either side.
---@class corsac.Modifiers
---@field shift? boolean
---@field ctrl? boolean
---@field alt? boolean
---@cpp open
---@cpp lenient shift ctrl alt

---@class corsac.Input
---@field window? corsac.Window nil in a headless run
---@field _input ffi.cdata*
---@field _modifiers corsac.Modifiers
---@cpp class Input <corsac/input.hpp>
local Input = { _kind = "input" }
Input.__index = Input
core.Input = Input

---@param call string
---@param button string
---@return integer
---@cpp = static_cast<int>(self.impl().mouseButton(call.c_str(), button))
---@cpp include <input/state.hpp>
---@cpp name call
function Input:_mouseButton(call, button) end

---@return boolean shift, boolean ctrl, boolean alt
---@cpp calls modifiers
function Input:_readModifiers() end

-- The numbers of the buttons that have been asked for by name.
---@type table<string, integer>
local numbers = {}

---@param input corsac.Input
---@param call string
---@param button corsac.MouseButton
---@return integer
function core.mouseButton(input, call, button)
  if type(button) == "number" then
    return check.integer(button, call, "button")
  elseif type(button) ~= "string" then
    check.wrong(button, call, "button", '"left", "middle", "right", "back", "forward" or a number')
  end
  local number = numbers[button]
  if not number then
    check.object(input, "_input", call, "self")
    number = input:_mouseButton(call, button --[[@as string]])
    numbers[button] = number ~= 0 and not tonumber(button) and number or nil
  end
  return number
end

---The table that `modifiers` gives is live, so this follows whatever may have changed them.
---@param input corsac.Input
function core.refreshModifiers(input)
  local held = input._modifiers
  held.shift, held.ctrl, held.alt = input:_readModifiers()
end

return core
