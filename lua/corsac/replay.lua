-- For a game that is recorded with --record and played again with --replay.

local buffer = require("string.buffer")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local native = require("corsac.internal.native")

local C = native.declare("replay")

---@class corsac.replay
local replay = {}

---Whether the process was started with `--record`.
---@return boolean
function replay.isRecording()
  return C.corsac_replay_is_recording()
end

---For leaving out what must not happen twice, such as sending a score.
---@return boolean
function replay.isReplaying()
  return C.corsac_replay_is_replaying()
end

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
  if C.corsac_replay_take(name) then
    local decoded, kept = pcall(buffer.decode, native.result())
    if decoded then
      return kept
    end
    C.corsac_replay_reject(name)
  end

  C.corsac_replay_begin_read()
  local ok, value = pcall(read, ...)
  local encoded, bytes = pcall(buffer.encode, value)
  C.corsac_replay_end_read(name, ok and encoded and bytes or nil, ok and encoded and #bytes or 0)
  if not ok then
    error(value, 0)
  elseif not encoded then
    local message = '%s: "%s" cannot be kept (%s); return nil, a boolean, a number, a string or a table of those'
    errors.raise(message:format(call, name, bytes))
  end
  return value
end

return replay
