-- For a game that is recorded with --record and played again with --replay.

local buffer = require("string.buffer")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")

---@class corsac.replay
---@cpp namespace replay <corsac/replay.hpp>
local replay = {}

---Whether the process was started with `--record`.
---@return boolean
function replay.isRecording() end

---For leaving out what must not happen twice, such as sending a score.
---@return boolean
function replay.isReplaying() end

---@param name string
---@return string? bytes
---@cpp calls script::takeValue <script/adapters/replay.hpp>
local function take(name) end

---@param name string
---@cpp calls script::rejectValue <script/adapters/replay.hpp>
local function reject(name) end

---@cpp calls script::beginRead <script/adapters/replay.hpp>
local function beginRead() end

---@param name string
---@param bytes? string
---@cpp calls script::endRead <script/adapters/replay.hpp>
---@cpp binary bytes
local function endRead(name, bytes) end

---Gives what `read(...)` returns, which a recording keeps; a replay gives the kept value and does not call `read`. It
---is for what the game takes from outside Corsac. The value is nil, a boolean, a number, a string or a table of those.
---@generic T
---@param name string says what kind of value it is; a game has a few names at most
---@param read fun(...): T
---@param ... any
---@return T
function replay.value(name, read, ...)
  local call = "replay.value"
  name = check.name(name, call, "name")
  if type(read) ~= "function" then
    check.wrong(read, call, "read", "a function")
  end
  local taken = take(name)
  if taken then
    local decoded, kept = pcall(buffer.decode, taken)
    if decoded then
      return kept
    end
    reject(name)
  end

  beginRead()
  local ok, value = pcall(read, ...)
  local encoded, bytes = pcall(buffer.encode, value)
  endRead(name, ok and encoded and bytes or nil)
  if not ok then
    error(value, 0)
  elseif not encoded then
    local message = '%s: "%s" cannot be kept (%s); return nil, a boolean, a number, a string or a table of those'
    errors.raise(message:format(call, name, bytes))
  end
  return value
end

return replay
