-- Decodes the text that a call is given, into one list that C++ then reads.

local Characters = require("love.font.character_list")
local arguments = require("love.internal.arguments")

local number, rawget, type = arguments.number, rawget, type

local list = Characters.new()

local characters = {}

---@param text table colours, each followed by its strings
---@param position integer
---@param call string
local function readColored(text, position, call)
  local r, g, b, a = 1, 1, 1, 1
  list:clear()
  for i = 1, #text do
    local item = rawget(text, i)
    if type(item) == "table" then
      r, g = number(rawget(item, 1), position, call), number(rawget(item, 2), position, call)
      b, a = number(rawget(item, 3), position, call), number(rawget(item, 4), position, call, 1)
    else
      list:add(arguments.string(item, position, call), r, g, b, a)
    end
  end
end

---The list lasts until the next call.
---@param text any
---@param position integer
---@param call string
---@return love.internal.Characters
function characters.plain(text, position, call)
  list:set(arguments.string(text, position, call))
  return list
end

---Likewise, for a string or a table of coloured text.
---@param text any
---@param position integer
---@param call string
---@return love.internal.Characters
function characters.colored(text, position, call)
  if type(text) == "table" then
    readColored(text, position, call)
  else
    list:set(arguments.string(text, position, call))
  end
  return list
end

---A glyph's number, or the first character of a string.
---@param glyph any
---@param position integer
---@param call string
---@return integer
function characters.code(glyph, position, call)
  if type(glyph) == "string" then
    return (Characters.firstCode(glyph))
  end
  local code = number(glyph, position, call)
  return code - code == 0 and math.modf(code) % 2 ^ 32 or 0
end

---Answers `hasGlyphs`, whose arguments are strings and numbers.
---@param font { has: fun(self: any, code: integer): boolean }
---@param ... any
---@return boolean
function characters.areAllIn(font, ...)
  for position = 1, math.max(select("#", ...), 1) do
    local glyphs = select(position, ...)
    if type(glyphs) ~= "string" then
      if not font:has(characters.code(glyphs, position, "hasGlyphs")) then
        return false
      end
    else
      list:set(glyphs)
      for index = 0, list:size() - 1 do
        if not font:has(list:codeAt(index)) then
          return false
        end
      end
      if list:size() == 0 then
        return false
      end
    end
  end
  return true
end

return characters
