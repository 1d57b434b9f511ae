-- Shapes, lines and points.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C, painter, graphics, start = core.C, core.painter, core.graphics, core.start
local integer, number, ok, type = arguments.integer, arguments.number, native.check, type
local band, rshift = bit.band, bit.rshift

local readMode = core.enum("draw mode", { "fill", "line" })
local readArcKind = core.enum("arc mode", { "pie", "open", "closed" })

---@return integer outline
local function begin(mode, call)
  start()
  return mode == "fill" and 0 or mode == "line" and 1 or readMode(mode, 1, call)
end

function graphics.rectangle(mode, x, y, width, height, rx, ry, segments)
  local direct = core.direct
  if direct and mode == "fill" and rx == nil and direct.fillRectangle(painter, x, y, width, height) == 0 then
    return
  end
  local call = "rectangle"
  local outline = begin(mode, call)
  x, y, width, height = number(x, 2, call), number(y, 3, call), number(width, 4, call), number(height, 5, call)
  if rx ~= nil then
    rx = number(rx, 6, call)
    ry = number(ry, 7, call, rx)
    local count = integer(segments, 8, call, 0)
    ok(C.corsac_love_rectangle(painter, outline, x, y, width, height, rx, ry, segments and 1 or 0, count))
  elseif outline == 0 then
    ok(C.corsac_love_fill_rectangle(painter, x, y, width, height))
  else
    ok(C.corsac_love_rectangle(painter, 1, x, y, width, height, 0, 0, 0, 0))
  end
end

function graphics.circle(mode, x, y, radius, segments)
  local call = "circle"
  local outline = begin(mode, call)
  x, y, radius = number(x, 2, call), number(y, 3, call), number(radius, 4, call)
  ok(C.corsac_love_ellipse(painter, outline, x, y, radius, radius, segments and 1 or 0, integer(segments, 5, call, 0)))
end

function graphics.ellipse(mode, x, y, rx, ry, segments)
  local call = "ellipse"
  local outline = begin(mode, call)
  x, y, rx = number(x, 2, call), number(y, 3, call), number(rx, 4, call)
  ry = number(ry, 5, call, rx)
  ok(C.corsac_love_ellipse(painter, outline, x, y, rx, ry, segments and 1 or 0, integer(segments, 6, call, 0)))
end

local function arc(outline, kind, position, x, y, radius, from, to, segments)
  local call = "arc"
  x, y, radius = number(x, position, call), number(y, position + 1, call), number(radius, position + 2, call)
  from, to = number(from, position + 3, call), number(to, position + 4, call)
  local count = integer(segments, position + 5, call, 0)
  ok(C.corsac_love_arc(painter, outline, kind, x, y, radius, from, to, segments and 1 or 0, count))
end

function graphics.arc(mode, a, b, c, d, e, f, g)
  local outline = begin(mode, "arc")
  if type(a) == "string" then
    arc(outline, readArcKind(a, 2, "arc"), 3, b, c, d, e, f, g)
  else
    arc(outline, 0, 2, a, b, c, d, e, f)
  end
end

-- It always has room for one point more than it was asked for.
local coordinates, room = ffi.new("float[?]", 256), 254

local function reserve(count)
  if count > room then
    coordinates, room = ffi.new("float[?]", 2 * count + 2), 2 * count
  end
end

-- Without a loop, so that a game's own loop over small shapes is compiled as one trace.
local function putEight(at, count, position, call, a, b, c, d, e, f, g, h)
  local into = coordinates
  into[at], into[at + 1] = number(a, position, call), number(b, position + 1, call)
  if count > 2 then
    into[at + 2], into[at + 3] = number(c, position + 2, call), number(d, position + 3, call)
  end
  if count > 4 then
    into[at + 4], into[at + 5] = number(e, position + 4, call), number(f, position + 5, call)
  end
  if count > 6 then
    into[at + 6], into[at + 7] = number(g, position + 6, call), number(h, position + 7, call)
  end
end

local function putList(list, count, call)
  if count <= 16 then
    putEight(0, count, -2, call, list[1], list[2], list[3], list[4], list[5], list[6], list[7], list[8])
    if count > 8 then
      putEight(8, count - 8, -2, call, list[9], list[10], list[11], list[12], list[13], list[14], list[15], list[16])
    end
    return
  end
  reserve(count)
  local into = coordinates
  for i = 2, count, 2 do
    into[i - 2], into[i - 1] = number(list[i - 1], -2, call), number(list[i], -1, call)
  end
end

---Reads a table of coordinates, or up to eight numbers.
---@return integer count of the numbers; nothing has been read if it is odd
local function gather(position, call, a, b, c, d, e, f, g, h)
  local isList = type(a) == "table" and b == nil
  local count = isList and #a
    or h and 8 or g and 7 or f and 6 or e and 5 or d and 4 or c and 3 or b and 2 or a and 1 or 0
  if band(count, 1) == 1 or count == 0 then
    return count
  elseif isList then
    putList(a, count, call)
  else
    putEight(0, count, position, call, a, b, c, d, e, f, g, h)
  end
  return count
end

local oddCount = "Number of vertex components must be a multiple of two"

local function line(a, b, c, d, e, f, g, h)
  start()
  if type(a) ~= "table" and type(a) ~= "number" then
    arguments.expected(1, "line", "table or number", type(a))
  end
  local count = gather(1, "line", a, b, c, d, e, f, g, h)
  if band(count, 1) == 1 then
    arguments.raise(oddCount .. ".")
  elseif count < 4 then
    arguments.raise("Need at least two vertices to draw a line.")
  end
  ok(C.corsac_love_line(painter, coordinates, rshift(count, 1)))
end

local function polygon(mode, a, b, c, d, e, f, g, h)
  local outline = begin(mode, "polygon")
  local count = gather(2, "polygon", a, b, c, d, e, f, g, h)
  if band(count, 1) == 1 then
    arguments.raise(oddCount)
  elseif count < 6 then
    arguments.raise("Need at least three vertices to draw a polygon")
  end
  ok(C.corsac_love_polygon(painter, outline, coordinates, rshift(count, 1)))
end

local function coloredPoints(list)
  local call, count = "points", #list
  reserve(6 * count)
  local into, colors = coordinates, coordinates + 2 * count
  for i = 0, count - 1 do
    local point = arguments.table(list[i + 1], 1, call)
    into[2 * i], into[2 * i + 1] = number(point[1], -6, call), number(point[2], -5, call)
    colors[4 * i], colors[4 * i + 1] = number(point[3], -4, call, 1), number(point[4], -3, call, 1)
    colors[4 * i + 2], colors[4 * i + 3] = number(point[5], -2, call, 1), number(point[6], -1, call, 1)
  end
  ok(C.corsac_love_points(painter, into, colors, count))
end

local function points(a, b, c, d, e, f, g, h)
  start()
  if type(a) == "table" and b == nil and type(a[1]) == "table" then
    return coloredPoints(a)
  end
  local count = gather(1, "points", a, b, c, d, e, f, g, h)
  if band(count, 1) == 1 then
    arguments.raise(oddCount)
  end
  ok(C.corsac_love_points(painter, coordinates, nil, rshift(count, 1)))
end

-- A trace cannot start in a function with `...`, so these three only hand over to one without.

function graphics.line(a, b, c, d, e, f, g, h, i, ...)
  if i == nil then
    return line(a, b, c, d, e, f, g, h)
  end
  line({ a, b, c, d, e, f, g, h, i, ... })
end

function graphics.polygon(mode, a, b, c, d, e, f, g, h, i, ...)
  if i == nil then
    return polygon(mode, a, b, c, d, e, f, g, h)
  end
  polygon(mode, { a, b, c, d, e, f, g, h, i, ... })
end

function graphics.points(a, b, c, d, e, f, g, h, i, ...)
  if i == nil then
    return points(a, b, c, d, e, f, g, h)
  end
  points({ a, b, c, d, e, f, g, h, i, ... })
end
