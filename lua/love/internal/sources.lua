-- Reads the arguments that may be a file's name, a File, a FileData or another Data.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local disk = require("love.filesystem.disk")
local ffi = require("ffi")
local file = require("love.filesystem.file")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local sources = {}

---@param value any
---@return boolean
local function isName(value)
  return type(value) == "string" or type(value) == "number"
end

---@param value any
---@return boolean
function sources.accepts(value)
  return isName(value) or objects.test(value, "File") ~= nil or objects.test(value, "Data") ~= nil
end

---@param value any
---@param position integer
---@param call string
---@return love.internal.Data
local function checkData(value, position, call)
  if type(value) ~= "userdata" then
    arguments.raise(("bad argument #%d to '%s' (filename, File, or FileData expected)"):format(position, call))
  end
  return objects.check(value, "Data", position, call)
end

---@param value any
---@param position integer
---@param call string
---@return string bytes, string? name
function sources.read(value, position, call)
  local opened = objects.test(value, "File")
  if opened then
    local bytes, problem = file.read(opened)
    return bytes or arguments.raise(tostring(problem)) --[[@as string]], opened.name
  elseif isName(value) then
    if not disk.read(tostring(value), false) then
      arguments.raise(native.result())
    end
    return native.result(), tostring(value)
  end
  local state = checkData(value, position, call)
  return ffi.string(state.pointer, state.size), objects.test(value, "FileData") and state.name
end

---As `read`, but it gives the state of a Data, and does not copy one.
---@param value any
---@param position integer
---@param call string
---@return love.internal.Data state, string? name
function sources.data(value, position, call)
  if objects.test(value, "File") then
    local bytes, name = sources.read(value, position, call)
    return data.copy(bytes), name
  elseif isName(value) then
    if not disk.read(tostring(value), false) then
      arguments.raise(native.result())
    end
    return data.fromResult(), tostring(value)
  end
  local state = checkData(value, position, call)
  return state, objects.test(value, "FileData") and state.name
end

---Writes a file in the save folder, or raises why it cannot.
---@param name string
---@param bytes string
function sources.write(name, bytes)
  local problem = disk.write(name, bytes)
  if problem then
    arguments.raise(problem)
  end
end

return sources
