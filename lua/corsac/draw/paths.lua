-- Draw's methods for polylines, polygons, raw triangles and nine-slices, and for lines and points in 3D.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math", "draw", "paths")

local number, object, type = check.number, check.object, type

---@alias corsac.Points number[]|corsac.Vec2Like[] `{x1, y1, x2, y2, ...}`, or a list of vectors
---@alias corsac.Points3D number[]|corsac.Vec3Like[] `{x1, y1, z1, x2, y2, z2, ...}`, or a list of vectors
---@alias corsac.Join "miter"|"bevel"|"round"

---@class corsac.LineOptions
---@field width? number 1 unless given
---@field join? corsac.Join "miter" unless given; a miter longer than four widths becomes a bevel
---@field cap? "butt"|"square"|"round" "butt" unless given
---@field closed? boolean joins the last point to the first

---@class corsac.PolygonOptions
---@field outline? number the width of a line centred on the edge, which is drawn instead of the inside
---@field join? corsac.Join of the outline; "miter" unless given

---@alias corsac.Vertex2D number[]|table<"x"|"y"|"u"|"v"|"r"|"g"|"b"|"a", number>

---The edges of a nine-slice that are not stretched, in the image's pixels.
---@class corsac.Borders
---@field left? integer 0 by default
---@field top? integer 0 by default
---@field right? integer 0 by default
---@field bottom? integer 0 by default

---@class corsac.Draw
local Draw = {}

local checkLineOptions = check.options({ "width", "join", "cap", "closed" })
local checkPolygonOptions = check.options({ "outline", "join" })
local checkSides = check.options({ "left", "top", "right", "bottom" })
local checkJoin = check.choice({ "miter", "bevel", "round" })
local checkCap = check.choice({ "butt", "square", "round" })

---Makes a function that gives room for a number of elements, reusing the last if that is enough.
---@param element string
---@return fun(count: integer): any
local function scratch(element)
  local array, capacity, buffer = ffi.typeof(element .. "[?]"), -1, nil
  return function(count)
    if count > capacity then
      buffer, capacity = array(count * 2), count * 2
    end
    return buffer
  end
end

local doubles, floats, words = scratch("double"), scratch("float"), scratch("uint32_t")

---Copies a flat list of numbers, `stride` to an item, and gives the count of items.
---@return integer
local function readFlat(list, out, stride, call, name, wanted)
  if #list % stride ~= 0 then
    errors.raise(("%s: %s has %d numbers; pass %s"):format(call, name, #list, wanted))
  end
  for i = 1, #list do
    local value = list[i]
    out[i - 1] = type(value) == "number" and value or number(value, call, ("%s[%d]"):format(name, i))
  end
  return #list / stride
end

-- The FFI cannot pass a table, so C++ finds a list here. That also keeps the list alive while its numbers are in use.
---@type any[]
local lent = { false, "x", "y", "z" }
local lender = ffi.cast("const void*", tonumber(("%p"):format(lent)) --[[@as number]])
local lentCount = ffi.new("int[1]")

---@param points any
---@param call string
---@return ffi.cdata* coordinates, integer count
local function readPoints(points, call)
  local out = doubles(2 * #check.list(points, call, "points"))
  if type(points[1]) ~= "table" then
    return out, readFlat(points, out, 2, call, "points", "an x and a y for each point")
  end
  for i = 1, #points do
    local point = points[i]
    local x, y = type(point) == "table" and (point.x or point[1]), type(point) == "table" and (point.y or point[2])
    if type(x) ~= "number" or type(y) ~= "number" then
      check.wrong(point, call, ("points[%d]"):format(i), "a point such as {1, 2} or {x = 1, y = 2}")
    end
    out[2 * i - 2], out[2 * i - 1] = x, y
  end
  return out, #points
end

---@param points any
---@param call string
---@return ffi.cdata* coordinates, integer bytes
local function readPoints3D(points, call)
  lent[1] = points
  local borrowed = C.corsac_lent_points_3d(lender, lentCount)
  if borrowed ~= nil then
    return borrowed, 24 * lentCount[0]
  end
  if type(check.list(points, call, "points")[1]) == "number" then
    local out = doubles(#points)
    return out, 24 * readFlat(points, out, 3, call, "points", "an x, a y and a z for each point")
  end
  local out = doubles(3 * #points)
  for i = 1, #points do
    local point = points[i]
    local x, y, z
    if type(point) == "table" then
      x, y, z = point.x or point[1], point.y or point[2], point.z or point[3]
    elseif type(point) == "cdata" then
      x, y, z = check.vector(point, call, "a point", 0, 0, 0)
    end
    if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
      check.wrong(point, call, ("points[%d]"):format(i), "a point such as {1, 2, 3} or {x = 1, y = 2, z = 3}")
    end
    out[3 * i - 3], out[3 * i - 2], out[3 * i - 1] = x, y, z
  end
  return out, 24 * #points
end

local vertexFields = { "x", "y", "u", "v", "r", "g", "b", "a" }
local vertexCapitals = { "X", "Y", "U", "V", "R", "G", "B", "A" }
local vertexDefaults = { false, false, 0, 0, 1, 1, 1, 1 }

---@param vertices any
---@param call string
---@return ffi.cdata* floats, integer count
local function readVertices(vertices, call)
  if type(check.list(vertices, call, "vertices")[1]) ~= "table" then
    local out = floats(#vertices)
    return out, readFlat(vertices, out, 8, call, "vertices", "x, y, u, v, r, g, b, a for each vertex")
  end
  local out = floats(8 * #vertices)
  for i = 1, #vertices do
    local vertex = vertices[i]
    for field = 1, 8 do
      ---@type any
      local value = type(vertex) == "table" and (vertex[vertexFields[field]] or vertex[field])
      if type(vertex) == "table" and not value then
        if vertex[vertexCapitals[field]] then
          check.misspelt(call, vertexCapitals[field], vertexFields[field])
        end
        value = vertexDefaults[field]
      end
      if type(value) ~= "number" then
        check.wrong(vertex, call, ("vertices[%d]"):format(i), "numbers, as {x, y, u?, v?, r?, g?, b?, a?}")
      end
      out[8 * i + field - 9] = value
    end
  end
  return out, #vertices
end

---Draws an antialiased line through the points.
---@param points corsac.Points
---@param options? corsac.LineOptions
function Draw:polyline(points, options)
  local call = "draw:polyline"
  local draw = object(self, "_draw", call, "self")
  options = checkLineOptions(options, call)
  local width, closed = number(options.width, call, "width", 1), check.boolean(options.closed, call, "closed", false)
  local join, cap = checkJoin(options.join, call, "join", "miter"), checkCap(options.cap, call, "cap", "butt")
  lent[1] = points
  local status = C.corsac_draw_lent_polyline(draw, lender, width, join, cap, closed)
  if status < 0 then
    local coordinates, count = readPoints(points, call)
    status = C.corsac_draw_polyline(draw, coordinates, count, width, join, cap, closed)
  end
  native.check(status)
end

---Draws an antialiased polygon, convex or concave, whose outline does not cross itself.
---@param points corsac.Points
---@param options? corsac.PolygonOptions
function Draw:polygon(points, options)
  local call = "draw:polygon"
  local draw = object(self, "_draw", call, "self")
  options = checkPolygonOptions(options, call)
  local outline, join = number(options.outline, call, "outline", 0), checkJoin(options.join, call, "join", "miter")
  lent[1] = points
  local status = C.corsac_draw_lent_polygon(draw, lender, outline, join)
  if status < 0 then
    local coordinates, count = readPoints(points, call)
    status = C.corsac_draw_polygon(draw, coordinates, count, outline, join)
  end
  native.check(status)
end

---Draws a triangle for every three vertices, or every three indices, with the selected texture.
---@param vertices number[]|corsac.Vertex2D[] each is x, y, u, v, r, g, b, a
---@param indices? integer[] counted from 0
function Draw:triangles(vertices, indices)
  local call = "draw:triangles"
  local draw = object(self, "_draw", call, "self")
  local fields, count = readVertices(vertices, call)
  local indexCount = type(indices) == "nil" and 0 or #check.list(indices, call, "indices", nil, "{ 0, 1, 2 }")
  local out = words(indexCount)
  for i = 1, indexCount do
    local index = indices and indices[i]
    if type(index) ~= "number" or index % 1 ~= 0 or index < 0 or index >= count then
      check.wrong(index, call, ("indices[%d]"):format(i), ("a whole number from 0 to %d"):format(count - 1))
    end
    out[i - 1] = index
  end
  native.check(C.corsac_draw_triangles(draw, fields, indices and indexCount == 0 and 0 or count, out, indexCount))
end

---Stretches an image over a rectangle, keeping its corners unstretched.
---@param image corsac.Image
---@param x number
---@param y number
---@param width number
---@param height number
---@param borders integer|corsac.Borders one number for all four sides, or each
---@param scale? number the units that a pixel of the borders covers; 1 unless given
function Draw:nineSlice(image, x, y, width, height, borders, scale)
  local call = "draw:nineSlice"
  local left, top, right, bottom
  if type(borders) == "table" then
    checkSides(borders, call)
    left, top = check.integer(borders.left, call, "left", 0), check.integer(borders.top, call, "top", 0)
    right, bottom = check.integer(borders.right, call, "right", 0), check.integer(borders.bottom, call, "bottom", 0)
  else
    left = check.integer(borders, call, "borders")
    top, right, bottom = left, left, left
  end
  native.check(
    C.corsac_draw_nine_slice(
      object(self, "_draw", call, "self"),
      object(image, "_image", call, "image"),
      number(x, call, "x"),
      number(y, call, "y"),
      number(width, call, "width"),
      number(height, call, "height"),
      left,
      top,
      right,
      bottom,
      number(scale, call, "scale", 1)
    )
  )
end

---Draws a line of the current colour in the scene. It is hidden by what is in front, unlit, and casts no shadow.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param width? number in pixels, at any distance; 1 by default
---@overload fun(self, from: corsac.Vec, to: corsac.Vec, width?: number)
function Draw:line3D(x1, y1, z1, x2, y2, z2, width) end

---Draws a square that faces the camera, as `draw:line3D` draws a line.
---@param x number
---@param y number
---@param z number
---@param size? number in pixels, at any distance; 1 by default
---@overload fun(self, position: corsac.Vec, size?: number)
function Draw:point3D(x, y, z, size) end

---@param points string|ffi.cdata*
---@param width? number
---@param bytes integer
---@cpp size points = bytes
---@cpp skip bytes
function Draw:_lines3D(points, width, bytes) end

---Draws a line for every two points, as `draw:line3D` would.
---@param points corsac.Points3D
---@param width? number in pixels; 1 by default
function Draw:lines3D(points, width)
  local coordinates, bytes = readPoints3D(points, "draw:lines3D")
  Draw._lines3D(self, coordinates, width, bytes)
end

---@param points string|ffi.cdata*
---@param width? number
---@param bytes integer
---@cpp size points = bytes
---@cpp skip bytes
function Draw:_polyline3D(points, width, bytes) end

---Joins each point to the next, as `draw:line3D` would.
---@param points corsac.Points3D
---@param width? number in pixels; 1 by default
function Draw:polyline3D(points, width)
  local coordinates, bytes = readPoints3D(points, "draw:polyline3D")
  Draw._polyline3D(self, coordinates, width, bytes)
end

---@param points string|ffi.cdata*
---@param size? number
---@param bytes integer
---@cpp size points = bytes
---@cpp skip bytes
function Draw:_points3D(points, size, bytes) end

---Draws each point as `draw:point3D` would.
---@param points corsac.Points3D
---@param size? number in pixels; 1 by default
function Draw:points3D(points, size)
  local coordinates, bytes = readPoints3D(points, "draw:points3D")
  Draw._points3D(self, coordinates, size, bytes)
end

return Draw
