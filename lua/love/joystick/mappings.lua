-- The lines that say which of a joystick's buttons and axes are which of a gamepad's, in SDL's format.

local arguments = require("love.internal.arguments")
local screen = require("love.internal.screen")
local system = require("corsac.system")

local mappings = {}

---Those that the game has given, by GUID, and their GUIDs in order.
local given, guids = {}, {}

local platform = "platform:" .. jit.os

---@param guid string
---@return string?
function mappings.get(guid)
  local line = given[guid] or #guid == 32 and not guid:find("%X") and system.gamepadMapping(guid) or ""
  if line == "" then
    return nil
  end
  return line:find("platform:", 1, true) and line or line:gsub(",?$", ",", 1) .. platform
end

---@param line string
---@return boolean isMapping
local function add(line)
  local guid = line:match("^([^,%z]+),[^,%z]*,%Z*$")
  if guid then
    guids[#guids + 1] = not given[guid] and guid or nil
    given[guid] = line
    system.addGamepadMapping(line)
  end
  return guid ~= nil
end

---@param text string
function mappings.load(text)
  local isValid = text == ""
  for line in text:gmatch("[^\r\n]+") do
    local meantFor = line:match("platform:([^,]*)")
    if not line:find("^#") then
      isValid = meantFor and meantFor ~= jit.os or add(line) or isValid
    end
  end
  if not isValid then
    arguments.raise("Invalid gamepad mappings.")
  end
end

---@param others string[] the GUIDs of the gamepads that are in use
---@return string
function mappings.save(others)
  local lines, isListed = {}, {}
  for _, list in ipairs({ guids, others }) do
    for _, guid in ipairs(list) do
      local line = not isListed[guid] and mappings.get(guid)
      lines[#lines + 1], isListed[guid] = line and line:gsub(",?$", ",\n", 1) or nil, true
    end
  end
  return table.concat(lines)
end

local sdlNames = { triggerleft = "lefttrigger", triggerright = "righttrigger" }

---A hat's directions, as SDL's masks.
mappings.hats = { c = 0, u = 1, r = 2, d = 4, l = 8, ru = 3, rd = 6, lu = 9, ld = 12 }

---@param guid string
---@param control string the gamepad's
---@param source string the joystick's, such as "b0"
function mappings.set(guid, control, source)
  control = sdlNames[control] or control
  local name, rest = (mappings.get(guid) or ",Controller,"):match("^[^,]*,([^,]*),(.*)")
  local parts = { guid, name }
  for otherControl, otherSource in rest:gmatch("([^,:]+):([^,]*)") do
    if otherControl ~= control and otherControl ~= "platform" and otherSource ~= source then
      table.insert(parts, otherControl .. ":" .. otherSource)
    end
  end
  table.insert(parts, control .. ":" .. source)
  add(table.concat(parts, ","))
end

---@param guid string
---@param control string
---@return any ... the kind of the joystick's input, its index and a hat's direction; or nothing
function mappings.find(guid, control)
  local pattern = ("," .. (sdlNames[control] or control) .. ":[+-]?([abh])(%d+)%.?(%d*)")
  local kind, index, mask = (mappings.get(guid) or ""):match(pattern)
  if kind == "h" then
    for direction, bits in pairs(mappings.hats) do
      if bits == tonumber(mask) then
        return "hat", index + 1, direction
      end
    end
  elseif kind then
    return kind == "a" and "axis" or "button", index + 1
  end
end

screen.listen({
  opened = function()
    for _, guid in ipairs(guids) do
      system.addGamepadMapping(given[guid])
    end
  end,
})

return mappings
