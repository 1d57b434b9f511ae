-- The class of `corsac.input`, and what the files that hold its methods share.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local core = { C = native.declare("window", "input"), held = 0, pressed = 1, released = 2, repeated = 3 }

---Which of these keys are held, on either side.
---@class corsac.Modifiers
---@field shift? boolean
---@field ctrl? boolean
---@field alt? boolean

---@class corsac.Input
---@field window? corsac.Window nil in a headless run
---@field _input ffi.cdata*
---@field _modifiers corsac.Modifiers
local Input = { _kind = "input" }
Input.__index = Input
core.Input = Input

---Where each query leaves its answer.
---@type any
core.answer = ffi.new("corsac_input_answer")

---@param input corsac.Input
---@param call string
---@return ffi.cdata*
function core.pointerOf(input, call)
  return check.object(input, "_input", call, "self")
end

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
  local name = check.name(button, call, "button")
  native.check(core.C.corsac_input_mouse_button(core.pointerOf(input, call), call, name, core.answer))
  return core.answer.x
end

---@param bits integer
---@param modifiers corsac.Modifiers filled in and returned
---@return corsac.Modifiers
function core.unpackModifiers(bits, modifiers)
  modifiers.shift, modifiers.ctrl, modifiers.alt = bits % 2 >= 1, bits % 4 >= 2, bits >= 4
  return modifiers
end

---The table that `modifiers` gives is live, so this follows whatever may have changed them.
---@param input corsac.Input
function core.refreshModifiers(input)
  core.unpackModifiers(core.C.corsac_input_modifiers(input._input), input._modifiers)
end

return core
