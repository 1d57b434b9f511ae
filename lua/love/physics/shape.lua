-- Shapes. One from `Fixture:getShape` is the fixture's own until that is destroyed, and then a copy.

local arguments = require("love.internal.arguments")
local engine = require("love.physics.engine")
local objects = require("love.internal.objects")
local parts = require("love.physics.parts")

local check, number, raise = objects.check, arguments.number, arguments.raise

local shapes = {}

local Shape = parts.class("Shape")

---@return string
function Shape:getType()
  return check(self, "Shape", 0, "getType").kind
end

---@return number
function Shape:getRadius()
  return (engine.shapeValue(check(self, "Shape", 0, "getRadius").address, "radius", 0))
end

---@return integer
function Shape:getChildCount()
  return (engine.shapeValue(check(self, "Shape", 0, "getChildCount").address, "child-count", 0))
end

---@return boolean
function Shape:testPoint(x, y, angle, pointX, pointY)
  local call = "testPoint"
  return engine.containsPoint(check(self, "Shape", 0, call).address, 0, number(x, 1, call), number(y, 2, call),
    number(angle, 3, call), number(pointX, 4, call), number(pointY, 5, call))
end

---@return number ... the normal and the fraction, or nothing
function shapes.cast(shape, body, x, y, angle, child, x1, y1, x2, y2, limit)
  local call = "rayCast"
  local normalX, normalY, fraction, hits = engine.castAtShape(shape, body, x, y, angle, math.max(child, 0) - 1,
    number(x1, 1, call), number(y1, 2, call), number(x2, 3, call), number(y2, 4, call), number(limit, 5, call))
  if hits ~= 0 then
    return normalX, normalY, fraction
  end
end

---@return number ... the normal and the fraction, or nothing
function Shape:rayCast(x1, y1, x2, y2, limit, x, y, angle, child)
  local call = "rayCast"
  return shapes.cast(check(self, "Shape", 0, call).address, 0, number(x, 6, call), number(y, 7, call),
    number(angle, 8, call), arguments.integer(child, 9, call, 1), x1, y1, x2, y2, limit)
end

---@return number left, number top, number right, number bottom
function Shape:computeAABB(x, y, angle, child)
  local call = "computeAABB"
  local left, top, right, bottom = engine.boundsOfShape(check(self, "Shape", 0, call).address, number(x, 1, call),
    number(y, 2, call), number(angle, 3, call), math.max(arguments.integer(child, 4, call, 1), 0) - 1)
  return left, top, right, bottom
end

---@param density number
---@return number x, number y, number mass, number inertia
function Shape:computeMass(density)
  local address = check(self, "Shape", 0, "computeMass").address
  local x, y, mass, inertia = engine.shapeValue(address, "mass", number(density, 1, "computeMass"))
  return x, y, mass, inertia
end

local classes = {
  circle = parts.class("CircleShape", Shape),
  polygon = parts.class("PolygonShape", Shape),
  edge = parts.class("EdgeShape", Shape),
  chain = parts.class("ChainShape", Shape),
}

---@param kind string
---@param address number
---@param owner table a native shape, or the state of a fixture
---@return table state
function shapes.stateOf(kind, address, owner)
  return { kind = kind, class = classes[kind], address = address, owner = owner }
end

---@param kind string
---@param native love.physics.NativeShape
---@return userdata
local function owning(kind, native)
  return parts.objectOf(shapes.stateOf(kind, native:address(), native))
end

---Comes before the shape's fixture is destroyed.
---@param state table
function shapes.detach(state)
  state.owner = engine.Shape.copy(state.address, -1)
  state.address = state.owner:address()
end

---@param radius number
function classes.circle:setRadius(radius)
  engine.setShapeValue(check(self, "CircleShape", 0, "setRadius").address, "radius", number(radius, 1, "setRadius"), 0)
end

---@return number x, number y
function classes.circle:getPoint()
  local x, y = engine.shapeValue(check(self, "CircleShape", 0, "getPoint").address, "point", 0)
  return x, y
end

---@param x number
---@param y number
function classes.circle:setPoint(x, y)
  local call = "setPoint"
  engine.setShapeValue(check(self, "CircleShape", 0, call).address, "point", number(x, 1, call), number(y, 2, call))
end

---@return boolean
function classes.polygon:validate()
  return engine.shapeValue(check(self, "PolygonShape", 0, "validate").address, "convex", 0) ~= 0
end

---The coordinates of a shape's points, which change only with the meter.
---@param state table
---@return number[]
local function pointsOf(state)
  if state.meter ~= shapes.meter then
    local count = engine.listPoints(state.address)
    local listed, points = parts.listed(), {}
    for i = 1, count do
      points[i] = listed[i - 1]
    end
    state.points, state.meter = points, shapes.meter
  end
  return state.points
end

shapes.meter = engine.meter()

for kind, name in pairs({ polygon = "PolygonShape", edge = "EdgeShape", chain = "ChainShape" }) do
  classes[kind].getPoints = function(self)
    local p = pointsOf(check(self, name, 0, "getPoints"))
    if #p == 8 then
      return p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8]
    end
    return unpack(p)
  end
  for _, vertex in ipairs(kind == "polygon" and {} or { "PreviousVertex", "NextVertex" }) do
    local getter, setter, which = "get" .. vertex, "set" .. vertex, parts.wordOf(vertex)
    classes[kind][getter] = function(self)
      local x, y, isThere = engine.shapeValue(check(self, name, 0, getter).address, which, 0)
      if isThere ~= 0 then
        return x, y
      end
    end
    classes[kind][setter] = function(self, x, y)
      local address = check(self, name, 0, setter).address
      engine.setShapeValue(address, which, number(x, 1, setter, 0 / 0), x == nil and 0 or number(y, 2, setter))
    end
  end
end

---@return integer
function classes.chain:getVertexCount()
  return #pointsOf(check(self, "ChainShape", 0, "getVertexCount")) / 2
end

---@param index integer
---@return number x, number y
function classes.chain:getPoint(index)
  local points = pointsOf(check(self, "ChainShape", 0, "getPoint"))
  index = arguments.integer(index, 1, "getPoint")
  return points[2 * index - 1] or raise("Physics error: index out of bounds"), points[2 * index]
end

---@param index integer
---@return userdata
function classes.chain:getChildEdge(index)
  local address = check(self, "ChainShape", 0, "getChildEdge").address
  index = arguments.integer(index, 1, "getChildEdge")
  return owning("edge", engine.Shape.copy(address, index > 0 and index - 1 or 0x7fffffff))
end

---The functions of love.physics that make them.
shapes.makers = {}

---Takes a radius, or a centre and a radius.
---@return userdata
function shapes.makers.newCircleShape(...)
  local count, call, x, y, radius = select("#", ...), "newCircleShape", ...
  if count == 1 then
    x, y, radius = 0, 0, number(x, 1, call)
  elseif count ~= 3 then
    raise("Incorrect number of parameters")
  end
  local numbers = { number(x, 1, call), number(y, 2, call), number(radius, 3, call) }
  return owning("circle", engine.Shape.new("circle", numbers))
end

---Takes a size, or a centre, a size and perhaps an angle.
---@return userdata
function shapes.makers.newRectangleShape(...)
  local count, call, x, y, width, height, angle = select("#", ...), "newRectangleShape", ...
  if count == 2 then
    x, y, width, height = 0, 0, number(x, 1, call), number(y, 2, call)
  elseif count ~= 4 and count ~= 5 then
    raise("Incorrect number of parameters")
  end
  return owning("polygon", engine.Shape.new("rectangle", {
    number(x, 1, call), number(y, 2, call), number(width, 3, call), number(height, 4, call), number(angle, 5, call, 0),
  }))
end

---@return userdata
function shapes.makers.newEdgeShape(x1, y1, x2, y2)
  return owning("edge", engine.Shape.new("edge", parts.coordinates("newEdgeShape", x1, y1, x2, y2)))
end

---@return userdata
function shapes.makers.newPolygonShape(...)
  local numbers = parts.coordinates("newPolygonShape", ...)
  if #numbers < 6 or #numbers > 16 then
    raise(("Expected a %s vertices, got %d."):format(#numbers < 6 and "minimum of 3" or "maximum of 8", #numbers / 2))
  end
  return owning("polygon", engine.Shape.new("polygon", numbers))
end

---@param isLoop boolean
---@return userdata
function shapes.makers.newChainShape(isLoop, ...)
  local numbers = parts.coordinates("newChainShape", ...)
  return owning("chain", engine.Shape.new(arguments.boolean(isLoop, 1, "newChainShape") and "loop" or "chain", numbers))
end

return shapes
