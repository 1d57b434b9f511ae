-- What generated wrappers need for the short way to fill a message (src/runtime/script/generator/write_quick.lua).
-- Nothing here raises an error: it gives up, and the long way says what is wrong.

local abs, find, floor, type = math.abs, string.find, math.floor, type

local quick = {}

---Marks a component of a vector that was left out. It is the smallest double, so a game that passes it loses nothing.
quick.absent = 2 ^ -1074

---@type fun(value: table): integer
quick.countKeys = require("table.nkeys")

---@param value any
---@return boolean
function quick.isWhole(value)
  return type(value) == "number" and value == floor(value) and abs(value) <= 0x7fffffff
end

---@param value any
---@return boolean
function quick.isName(value)
  return type(value) == "string" and not find(value, "\0", 1, true)
end

---@param names string[]
---@return table<string, integer> positions from 0
function quick.positions(names)
  local positions = {}
  for i, name in ipairs(names) do
    positions[name] = i - 1
  end
  return positions
end

---@param cells any
---@param at integer
---@param value any
---@return integer? at
function quick.vector(cells, at, value)
  if type(value) == "table" then
    local x, y, z = value.x or value[1], value.y or value[2], value.z or value[3]
    if type(z) == "nil" and not value.Z then
      z = quick.absent
    end
    if type(x) == "number" and type(y) == "number" and type(z) == "number" then
      cells[at], cells[at + 1], cells[at + 2] = x, y, z
      return at + 3
    end
  end
end

---@param cells any
---@param at integer
---@param value any
---@return integer? at
function quick.color(cells, at, value)
  if type(value) == "table" then
    local r, g, b, a = value[1], value[2], value[3], value[4]
    if type(a) == "nil" then
      a = 1
    end
    if type(r) == "number" and type(g) == "number" and type(b) == "number" and type(a) == "number" then
      cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = r, g, b, a
      return at + 4
    end
  end
end

return quick
