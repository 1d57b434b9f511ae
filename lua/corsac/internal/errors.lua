-- Errors that point at the game's line, however deep in Corsac they are raised.

local errors = {}

-- The host names the chunks of its own modules "=corsac/<path>".
local ownPrefix = "=corsac/"

---@type string?, string?
local hintedMessage, lastHint

---@param source string a chunk name, as in `debug.getinfo(level).source`
---@return boolean
function errors.isOwn(source)
  return source:sub(1, #ownPrefix) == ownPrefix
end

---Raises `message` at the innermost line of the game.
---@param message string
---@param hint? string a remedy, shown only if nothing catches the error
function errors.raise(message, hint)
  hintedMessage, lastHint = message, hint ~= "" and hint or nil
  local level = 2
  local frame = debug.getinfo(level, "S")
  while frame and (frame.what == "C" or errors.isOwn(frame.source)) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(message, frame and level or 0)
end

---The hint that was raised with this error, if there was one.
---@param text string an error's text, with or without its "file:line:" prefix
---@return string?
function errors.hintFor(text)
  return hintedMessage and text:sub(-#hintedMessage) == hintedMessage and lastHint or nil
end

return errors
