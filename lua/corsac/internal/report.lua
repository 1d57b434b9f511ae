-- Turns an error that nothing caught into text for the game's author.

local errors = require("corsac.internal.errors")

local report = {}

local maxFrames = 20

---@param value any
---@return string
local function messageOf(value)
  local ok, text = pcall(tostring, value)
  if type(value) == "string" or ok and type(text) == "string" and not text:find("^table: ") then
    return text
  end
  local message = type(value) == "table" and rawget(value, "message")
  return type(message) == "string" and message or ("a %s was raised as an error"):format(type(value))
end

---The game's frames on the present stack, innermost first.
---@return string[]
local function gameFrames()
  local lines = {}
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sln")
    if not frame then
      break
    elseif #lines == maxFrames then
      table.insert(lines, "  ...")
      break
    elseif frame.what ~= "C" and not errors.isOwn(frame.source) then
      local name = frame.what ~= "main" and frame.name
      table.insert(lines, ("  at %s:%d%s"):format(frame.short_src, frame.currentline, name and " in " .. name or ""))
    end
  end
  return lines
end

---The error that `report.finally` is raising again, and the frames where it was first raised.
---@type { value: any, frames: string[] }?
local passedOn

---@param value any
---@return string[]
local function framesOf(value)
  local frames = passedOn and rawequal(passedOn.value, value) and passedOn.frames or gameFrames()
  passedOn = nil
  return frames
end

---@param value any
---@return string
local function describe(value)
  local message = messageOf(value)
  local hint = errors.hintFor(message)
  return table.concat({ message .. (hint and "\nhint: " .. hint or ""), unpack(framesOf(value)) }, "\n")
end

report.describe = describe

---Calls `body`. If it raises an error, gives false and the error's message, hint and stack.
---@param body function
---@return boolean ok, string failure, any value what was raised
function report.try(body)
  local value
  local ok, failure = xpcall(body, function(raised)
    value = raised
    return (describe(raised))
  end)
  return ok, ok and "" or tostring(failure), value
end

---Calls `body` and then `cleanUp`. An error in `body` passes on unchanged, and is reported with its own stack.
---@param body function
---@param cleanUp function
function report.finally(body, cleanUp)
  local frames
  local ok, value = xpcall(body, function(raised)
    frames = framesOf(raised)
    return raised
  end)
  cleanUp()
  if not ok then
    passedOn = frames and { value = value, frames = frames }
    error(value, 0)
  end
end

return report
