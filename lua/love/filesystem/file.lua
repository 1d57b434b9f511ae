-- File and DroppedFile. One that is open for reading holds all of its bytes, from when they are first needed.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local disk = require("love.filesystem.disk")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local check = objects.check

local file = {}

---@class love.filesystem.File: love.internal.State
---@field name string
---@field mode "c"|"r"|"w"|"a"
---@field isDropped? boolean
---@field bytes? string
---@field output? love.filesystem.Output|table
---@field position integer
---@field size integer
---@field bufferMode string
---@field bufferSize number

---Stands in for an Output. It replaces the dropped file whenever it is flushed.
---@param state love.filesystem.File
---@param bytes string what the file starts with
---@return table
local function droppedOutput(state, bytes)
  local pieces, output = { bytes }, {}
  function output.write(_, more, flushes)
    if state.position < state.size and state.mode == "w" then
      local whole = table.concat(pieces)
      pieces = { whole:sub(1, state.position), more, whole:sub(state.position + #more + 1) }
    else
      table.insert(pieces, ("\0"):rep(state.mode == "w" and state.position - state.size or 0) .. more)
    end
    return not flushes or (pcall(disk.writeDropped, state.name, table.concat(pieces)))
  end
  function output.seek()
    return true
  end
  function output.close()
    return output:write("", true)
  end
  return output
end

---@param state love.filesystem.File
---@return boolean closed
local function close(state)
  local wasOpen = state.mode ~= "c"
  local isWritten = not state.output or state.output:close()
  state.mode, state.bytes, state.output = "c", nil, nil
  return wasOpen and isWritten
end

---@param state love.filesystem.File
---@param mode string
---@return boolean? opened, string? problem
local function open(state, mode)
  if mode == "c" or state.mode ~= "c" then
    return mode == "c"
  end
  local name = state.name
  local size
  if state.isDropped then
    local bytes = mode ~= "w" and disk.readVolatile(name)
    if mode == "r" and not bytes then
      return nil, ("Could not open file %s. Does not exist."):format(name)
    end
    size, state.bytes = bytes and #bytes or 0, mode == "r" and bytes or nil
    state.output = mode ~= "r" and droppedOutput(state, bytes or "") or nil
  elseif mode == "r" then
    local kind
    kind, size = disk.info(name)
    if kind == "none" or kind == "directory" then
      return nil, "Could not open file " .. name .. (kind == "none" and ". Does not exist." or " (not a file)")
    end
  else
    local output = disk.Output.new(name, mode == "a")
    if output:problem() then
      return nil, output:problem()
    end
    size, state.output = output:size(), output
  end
  state.mode, state.size, state.position = mode, size, mode == "a" and size or 0
  return true
end

file.open = open

---@param state love.filesystem.File which is open for reading
---@return string? bytes, string? problem
local function contents(state)
  if not state.bytes then
    if not disk.read(state.name, false) then
      return nil, native.result()
    end
    state.bytes = native.result()
    state.size = #state.bytes
  end
  return state.bytes
end

---Opens the file for this call if it is closed.
---@param state love.filesystem.File
---@param count? number all that is left by default
---@return string? bytes, string? problem
function file.read(state, count)
  if state.mode == "c" then
    local isOpen, refusal = open(state, "r")
    if not isOpen then
      return nil, refusal
    end
    local bytes, problem = file.read(state, count)
    close(state)
    return bytes, problem
  elseif count and count ~= -1 and (count < 0 or count ~= count) then
    return nil, "Invalid read size."
  elseif state.mode ~= "r" then
    return nil, "File is not opened for reading."
  end
  local bytes, problem = contents(state)
  if not bytes then
    return nil, problem
  end
  local first = math.min(state.position, #bytes)
  local last = count and count >= 0 and math.min(first + math.floor(count), #bytes) or #bytes
  state.position = math.max(state.position, last)
  return last - first == #bytes and bytes or bytes:sub(first + 1, last)
end

---Opens the file for reading, and closes it after its last line.
---@param state love.filesystem.File
---@return fun(): string?
function file.lines(state)
  local movesPosition, at = state.mode == "c", 1
  if state.mode ~= "r" then
    close(state)
  end
  local isOpen, problem = open(state, "r")
  local bytes = isOpen ~= nil and contents(state) or arguments.raise(problem or "Could not read from file.")
  ---@cast bytes string
  return function()
    if state.mode ~= "r" then
      arguments.raise("File needs to stay in read mode.")
    elseif at > #bytes then
      close(state)
      return
    end
    local first, ending = at, bytes:find("\n", at, true) or #bytes + 1
    at = ending + 1
    state.position = movesPosition and math.min(ending, #bytes) or state.position
    return bytes:sub(first, ending - (ending > first and bytes:byte(ending - 1) == 13 and 2 or 1))
  end
end

---Reads the bytes and the size that a call to write takes.
---@param value any
---@param size any
---@param position integer of `value`
---@param call string
---@param wanted string
---@return string? bytes nil if the size is negative
function file.bytesToWrite(value, size, position, call, wanted)
  if not (type(value) == "string" or type(value) == "number" or objects.test(value, "Data")) then
    arguments.raise(("bad argument #%d to '%s' (%s expected)"):format(position, call, wanted))
  end
  local bytes, length = data.bytesOf(value, position, call)
  size = math.min(arguments.integer(size, position + 1, call, length), length)
  return size >= 0 and (size == length and bytes == value and value or ffi.string(bytes, size)) or nil
end

file.mode = arguments.enum("file open mode", { c = "c", r = "r", w = "w", a = "a" })
local bufferMode = arguments.enum("file buffer mode", { none = "none", line = "line", full = "full" })

local File = objects.class("File", nil, close)

---@param mode "c"|"r"|"w"|"a"
---@return boolean? opened, string? problem
function File:open(mode)
  return open(check(self, "File", 0, "open"), file.mode(mode, 1, "open"))
end

---@return boolean
function File:close()
  return close(check(self, "File", 0, "close"))
end

---@return boolean
function File:isOpen()
  return check(self, "File", 0, "isOpen").mode ~= "c"
end

---@return integer? size, string? problem
function File:getSize()
  local state = check(self, "File", 0, "getSize")
  if state.mode == "c" then
    local isOpen, problem = open(state, "r")
    if not isOpen then
      return nil, problem
    end
    close(state)
  end
  return state.size
end

---@param container? "string"|"data"|number or the count
---@param count? number
---@return any contents, any size or else nil and the problem
function File:read(container, count)
  local state, hasContainer = check(self, "File", 0, "read"), type(container) == "string"
  local asData = hasContainer and data.wantsData(container, 1, "read")
  if not hasContainer then
    count = container --[[@as number?]]
  end
  local bytes, problem = file.read(state, arguments.number(count, hasContainer and 2 or 1, "read", -1))
  if not bytes then
    return nil, problem
  end
  return asData and data.fileData(data.copy(bytes), state.name) or bytes, #bytes
end

---@param value string|userdata
---@param size? integer
---@return boolean? written, string? problem
function File:write(value, size)
  local state = check(self, "File", 0, "write")
  local bytes = file.bytesToWrite(value, size, 1, "write", "string or data")
  if not state.output then
    return nil, "File is not opened for writing."
  elseif not bytes then
    return nil, "Invalid write size."
  end
  local flushes = state.bufferMode == "none" or state.bufferMode == "line" and bytes:find("\n", 1, true) ~= nil
  if not state.output:write(bytes, flushes and not state.isDropped) then
    return false
  end
  state.position = (state.mode == "a" and state.size or state.position) + #bytes
  state.size = math.max(state.size, state.position)
  return true
end

---@return boolean? flushed, string? problem
function File:flush()
  local output = check(self, "File", 0, "flush").output
  if not output then
    return nil, "File is not opened for writing."
  end
  return output:write("", true)
end

---@return boolean
function File:isEOF()
  local state = check(self, "File", 0, "isEOF")
  return state.mode == "c" or state.mode == "r" and state.position >= state.size
end

---@return integer? position, string? problem
function File:tell()
  local state = check(self, "File", 0, "tell")
  if state.mode == "c" then
    return nil, "Invalid position."
  end
  return state.position
end

---@param position number
---@return boolean moved
function File:seek(position)
  local state = check(self, "File", 0, "seek")
  position = math.floor(arguments.number(position, 1, "seek"))
  local moves = state.mode ~= "c" and position >= 0 and position < 2 ^ 53
    and (not state.output or state.output:seek(position))
  state.position = moves and position or state.position
  return moves
end

---@return fun(): string?
function File:lines()
  return file.lines(check(self, "File", 0, "lines"))
end

---@param mode "none"|"line"|"full"
---@param size? number
---@return boolean
function File:setBuffer(mode, size)
  local state = check(self, "File", 0, "setBuffer")
  size = arguments.integer(size, 2, "setBuffer", 0)
  mode = bufferMode(mode, 1, "setBuffer")
  if size >= 0 then
    state.bufferMode, state.bufferSize = mode, mode == "none" and state.mode ~= "c" and 0 or size
  end
  return size >= 0
end

---@return string mode, number size
function File:getBuffer()
  local state = check(self, "File", 0, "getBuffer")
  return state.bufferMode, state.bufferSize
end

---@return string
function File:getMode()
  return check(self, "File", 0, "getMode").mode
end

---@return string
function File:getFilename()
  return check(self, "File", 0, "getFilename").name
end

---@return string
function File:getExtension()
  return check(self, "File", 0, "getExtension").name:match("%.([^.]*)$") or ""
end

local DroppedFile = objects.class("DroppedFile", File)

---@param name string
---@return love.filesystem.File
function file.stateOf(name)
  return { name = name, mode = "c", position = 0, size = 0, bufferMode = "none", bufferSize = 0 }
end

---@param name string
---@return userdata
function file.new(name)
  return objects.new(File, file.stateOf(name))
end

---@param path string
---@return userdata
function file.dropped(path)
  local state = file.stateOf(path)
  state.isDropped = true
  return objects.new(DroppedFile, state)
end

local function nameOf(state)
  return state.name
end
sharing.register("File", "love.filesystem", nameOf, file.new)
sharing.register("DroppedFile", "love.filesystem", nameOf, file.dropped)

return file
