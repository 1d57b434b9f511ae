-- The class ParticleSystem.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local deprecations = require("love.internal.deprecations")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local check, number, raise = objects.check, arguments.number, arguments.raise

---@alias love.internal.ParticleSetting "lifetime"|"speed"|"acceleration-x"|"acceleration-y"|"radial"|"tangential"
---|"damping"
---|"rotation"
---|"spin"
---|"offset"
---|"area"
---|"area-angle"
---|"direction"
---|"spread"
---|"size-variation"
---|"spin-variation"
---|"rate"
---|"emitter-lifetime"
---|"position"

---@class love.internal.ParticleDice
---@cpp class love::ParticleDice <love/particles/system.hpp>
local Dice = { _kind = "generator of particles" }
Dice.__index = Dice

---@return love.internal.ParticleDice
function Dice.new() end

---@class love.internal.ParticleSystem
---@cpp class love::ParticleSystem <love/particles/system.hpp>
local System = { _kind = "particle system" }
System.__index = System

---@param dice love.internal.ParticleDice
---@param capacity integer
---@return love.internal.ParticleSystem
function System.new(dice, capacity) end

---@return love.internal.ParticleSystem
function System:clone() end

---@param setting love.internal.ParticleSetting
---@param first number
---@param second number
function System:set(setting, first, second) end

---@param setting love.internal.ParticleSetting
---@return number first, number second
function System:get(setting) end

---@param x number
---@param y number
function System:moveTo(x, y) end

---@param area "none"|"uniform"|"normal"|"ellipse"|"borderellipse"|"borderrectangle"
---@param pointsOutwards boolean
function System:setArea(area, pointsOutwards) end

---@param order "top"|"bottom"|"random"
function System:setOrder(order) end

---@param isRelative boolean
function System:setRelativeRotation(isRelative) end

---@param index integer
---@param size number
function System:setSize(index, size) end

---@param index integer
---@param r number
---@param g number
---@param b number
---@param a number
function System:setColor(index, r, g, b, a) end

---@param index integer
---@param width number
---@param height number
---@param u0 number
---@param v0 number
---@param u1 number
---@param v1 number
function System:setFrame(index, width, height, u0, v0, u1, v1) end

---@param capacity integer
function System:setCapacity(capacity) end

---@param isActive boolean
function System:setActive(isActive) end

function System:stop() end

function System:reset() end

---@param count integer
function System:emit(count) end

---@param dt number
function System:update(dt) end

---@param texture integer
---@cpp wide texture
function System:draw(texture) end

---@return integer
function System:count() end

---@return boolean
function System:isActive() end

---@return boolean
function System:hasAged() end

local dice
local maxCapacity, maxStops = 0x1fffffff, 8

local readOrder = arguments.enum("insert mode", { top = "top", bottom = "bottom", random = "random" })
local readArea = arguments.enum("particle distribution", {
  none = "none",
  uniform = "uniform",
  normal = "normal",
  ellipse = "ellipse",
  borderellipse = "borderellipse",
  borderrectangle = "borderrectangle",
})

local ParticleSystem = objects.class("ParticleSystem", core.Drawable)

---@param self any
---@param call string
---@return any state
local function stateOf(self, call)
  return check(self, "ParticleSystem", 0, call)
end

---Holds an object and its state, which stays whole if the game releases the object.
local function hold(object, name, position, call)
  return { state = check(object, name, position, call), object = object }
end

local function objectOf(held)
  held.object = core.revived(held.object, held.state)
  return held.object
end

local function holdTexture(texture, call)
  local held = hold(texture, "Texture", 1, call)
  if held.state.textureType ~= "2d" then
    raise("Only 2D textures can be used with ParticleSystems.")
  end
  held.address = tonumber(ffi.cast("uintptr_t", held.state.base))
  return held
end

local function centerOffset(state)
  if not state.hasOwnOffset then
    local quad, texture = state.quads[1] and state.quads[1].state, state.texture.state
    state.system:set("offset", (quad and quad.w or texture.width) / 2, (quad and quad.h or texture.height) / 2)
  end
end

---A quad's viewport may have changed since the last time.
local function sendQuads(system, quads)
  for i = 1, #quads do
    local quad = quads[i].state
    system:setFrame(i - 1, quad.w, quad.h, quad.u0, quad.v0, quad.u1, quad.v1)
  end
end

local function draw(state)
  local system, texture = state.system, state.texture
  if state.quads[1] then
    sendQuads(system, state.quads)
  else
    system:setFrame(0, texture.state.width, texture.state.height, 0, 0, 1, 1)
  end
  system:draw(texture.address)
end

local function capacityOf(size, refusal)
  if not (size >= 1 and size <= maxCapacity) then
    raise(refusal)
  end
  native.charge(1024 + 80 * math.min(size, 1e4))
  return math.floor(size)
end

---@param texture any
---@param size? integer
---@return any particles
function core.graphics.newParticleSystem(texture, size)
  local call = "newParticleSystem"
  core.start()
  local state = { texture = holdTexture(texture, call), quads = {}, sizes = { 1 }, colors = { 1, 1, 1, 1 } }
  state.capacity = capacityOf(number(size, 2, call, 1000), "Invalid ParticleSystem size")
  dice = dice or Dice.new()
  state.system, state.draw = System.new(dice, state.capacity), draw
  state.order, state.area, state.pointsOutwards, state.isRelative = "top", "none", false, false
  centerOffset(state)
  return objects.new(ParticleSystem, state)
end

---The lists of a state are replaced and never changed, so the two can share them.
---@return any particles
function ParticleSystem:clone()
  local state, copy = stateOf(self, "clone"), {}
  for key, value in next, state do
    copy[key] = value
  end
  copy.system, copy.capacity = state.system:clone(), capacityOf(state.capacity)
  return objects.new(ParticleSystem, copy)
end

---@param texture any
function ParticleSystem:setTexture(texture)
  local state = stateOf(self, "setTexture")
  state.texture = holdTexture(texture, "setTexture")
  centerOffset(state)
end

---@return any texture
function ParticleSystem:getTexture()
  return objectOf(stateOf(self, "getTexture").texture)
end

---@param ... any quads, or one list of them
function ParticleSystem:setQuads(...)
  local state, isList, quads = stateOf(self, "setQuads"), type((...)) == "table", {}
  local given = isList and (...) or { ... }
  for i = 1, isList and #given or select("#", ...) do
    quads[i] = hold(given[i], "Quad", isList and 1 or i, "setQuads")
  end
  state.quads = quads
  centerOffset(state)
end

---@return any[] quads
function ParticleSystem:getQuads()
  local quads = {}
  for i, held in ipairs(stateOf(self, "getQuads").quads) do
    quads[i] = objectOf(held)
  end
  return quads
end

---@param size integer
function ParticleSystem:setBufferSize(size)
  local state = stateOf(self, "setBufferSize")
  local capacity = capacityOf(number(size, 1, "setBufferSize"), "Invalid buffer size")
  state.system:setCapacity(capacity)
  state.capacity = capacity
end

---@param mode string
function ParticleSystem:setInsertMode(mode)
  local state = stateOf(self, "setInsertMode")
  state.order = readOrder(mode, 1, "setInsertMode")
  state.system:setOrder(state.order)
end

---@param enable boolean
function ParticleSystem:setRelativeRotation(enable)
  local state = stateOf(self, "setRelativeRotation")
  state.isRelative = arguments.boolean(enable, 1, "setRelativeRotation")
  state.system:setRelativeRotation(enable)
end

for call, field in pairs({ getBufferSize = "capacity", getInsertMode = "order", hasRelativeRotation = "isRelative" }) do
  ParticleSystem[call] = function(self)
    return stateOf(self, call)[field]
  end
end

-- Settings of one number, and for some the most that it may be and the error for one that is negative or above that.
for name, about in pairs({
  EmissionRate = { "rate", math.huge, "Invalid emission rate" },
  EmitterLifetime = { "emitter-lifetime" },
  Direction = { "direction" },
  Spread = { "spread" },
  SizeVariation = { "size-variation", 1, "Size variation has to be between 0 and 1, inclusive." },
  SpinVariation = { "spin-variation" },
}) do
  local setting, most, refusal, setter, getter = about[1], about[2], about[3], "set" .. name, "get" .. name
  ParticleSystem[setter] = function(self, value)
    local system = stateOf(self, setter).system
    value = number(value, 1, setter)
    if refusal and (value < 0 or value > most) then
      raise(refusal)
    end
    system:set(setting, value, 0)
  end
  ParticleSystem[getter] = function(self)
    return (stateOf(self, getter).system:get(setting))
  end
end

-- Settings of two numbers. The second of a range is its first by default.
for name, setting in pairs({
  ParticleLifetime = "lifetime",
  Speed = "speed",
  RadialAcceleration = "radial",
  TangentialAcceleration = "tangential",
  LinearDamping = "damping",
  Rotation = "rotation",
  Spin = "spin",
  Position = "position",
  Offset = "offset",
}) do
  local setter, getter, isRange = "set" .. name, "get" .. name, setting ~= "position" and setting ~= "offset"
  ParticleSystem[setter] = function(self, first, second)
    local state = stateOf(self, setter)
    first = number(first, 1, setter)
    second = number(second, 2, setter, isRange and first or nil)
    if setting == "lifetime" and (first < 0 or second < 0) then
      raise("Invalid particle lifetime (must be >= 0)")
    elseif setting == "offset" then
      state.hasOwnOffset = true
    end
    state.system:set(setting, first, setting == "lifetime" and second == 0 and first or second)
  end
  ParticleSystem[getter] = function(self)
    return stateOf(self, getter).system:get(setting)
  end
end

---@param x number
---@param y number
function ParticleSystem:moveTo(x, y)
  stateOf(self, "moveTo").system:moveTo(number(x, 1, "moveTo"), number(y, 2, "moveTo"))
end

function ParticleSystem:setLinearAcceleration(xMin, yMin, xMax, yMax)
  local call = "setLinearAcceleration"
  local system = stateOf(self, call).system
  xMin, yMin = number(xMin, 1, call), number(yMin, 2, call)
  xMax, yMax = number(xMax, 3, call, xMin), number(yMax, 4, call, yMin)
  system:set("acceleration-x", xMin, xMax)
  system:set("acceleration-y", yMin, yMax)
end

---@return number xMin, number yMin, number xMax, number yMax
function ParticleSystem:getLinearAcceleration()
  local system = stateOf(self, "getLinearAcceleration").system
  local xMin, xMax = system:get("acceleration-x")
  local yMin, yMax = system:get("acceleration-y")
  return xMin, yMin, xMax, yMax
end

local function setArea(self, call, area, x, y, angle, pointsOutwards)
  local state = stateOf(self, call)
  area = readArea(area, 1, call, "none")
  if area == "none" then
    x, y, angle, pointsOutwards = 0, 0, 0, false
  end
  x, y, angle = number(x, 2, call), number(y, 3, call), number(angle, 4, call, 0)
  if x < 0 or y < 0 then
    raise("Invalid area spread parameters (must be >= 0)")
  end
  state.area, state.pointsOutwards = area, pointsOutwards == true
  state.system:setArea(area, state.pointsOutwards)
  state.system:set("area", x, y)
  state.system:set("area-angle", angle, 0)
end

function ParticleSystem:setEmissionArea(area, x, y, angle, pointsOutwards)
  setArea(self, "setEmissionArea", area, x, y, angle, pointsOutwards)
end

function ParticleSystem:setAreaSpread(area, x, y)
  setArea(self, "setAreaSpread", area, x, y)
end

---@return string area, number x, number y, number angle, boolean pointsOutwards
function ParticleSystem:getEmissionArea()
  local state = stateOf(self, "getEmissionArea")
  local x, y = state.system:get("area")
  return state.area, x, y, (state.system:get("area-angle")), state.pointsOutwards
end

---@return string area, number x, number y
function ParticleSystem:getAreaSpread()
  local state = stateOf(self, "getAreaSpread")
  return state.area, state.system:get("area")
end

deprecations.replace(ParticleSystem, "ParticleSystem:", {
  setAreaSpread = "ParticleSystem:setEmissionArea",
  getAreaSpread = "ParticleSystem:getEmissionArea",
})

local float = ffi.new("float[1]")

---As a float holds it.
local function narrowed(value)
  float[0] = value
  return float[0]
end

---@param ... number up to eight
function ParticleSystem:setSizes(...)
  local state, sizes, count = stateOf(self, "setSizes"), { ... }, select("#", ...)
  if count > maxStops then
    raise("At most eight (8) sizes may be used.")
  end
  for i = 1, math.max(count, 1) do
    sizes[i] = narrowed(number(sizes[i], i, "setSizes"))
  end
  for i = 1, #sizes do
    state.system:setSize(i - 1, sizes[i])
  end
  state.sizes = sizes
end

---@return number ...
function ParticleSystem:getSizes()
  return unpack(stateOf(self, "getSizes").sizes)
end

---@param lists any[]
---@param count integer
---@return any[] channels
local function channelsOf(lists, count)
  local channels = {}
  for i = 1, count do
    local color = arguments.table(lists[i], i, "setColors")
    if #color < 3 then
      raise(("bad argument #%d to 'setColors' (expected 4 color components)"):format(i))
    end
    for channel = 1, 4 do
      local default = channel == 4 and 1 or nil
      channels[4 * i - 4 + channel] = number(rawget(color, channel), i, "setColors", default)
    end
  end
  return channels
end

---@param ... number|table up to eight colours, each a table or four numbers
function ParticleSystem:setColors(...)
  local state, channels, given = stateOf(self, "setColors"), { ... }, select("#", ...)
  local areTables = type(channels[1]) == "table"
  local count = areTables and given or math.ceil(given / 4)
  if not areTables and given ~= 3 and (given % 4 ~= 0 or given == 0) then
    raise(("Expected red, green, blue, and alpha. Only got %d of 4 components."):format(given % 4))
  elseif count > maxStops then
    raise("At most eight (8) colors may be used.")
  end
  channels = areTables and channelsOf(channels, count) or channels
  for i = 1, 4 * count do
    channels[i] = narrowed(math.max(0, math.min(number(channels[i], i, "setColors"), 1)))
  end
  for i = 1, count do
    state.system:setColor(i - 1, channels[4 * i - 3], channels[4 * i - 2], channels[4 * i - 1], channels[4 * i])
  end
  state.colors = channels
end

---@return table ...
function ParticleSystem:getColors()
  local channels, colors = stateOf(self, "getColors").colors, {}
  for i = 1, #channels / 4 do
    colors[i] = { unpack(channels, 4 * i - 3, 4 * i) }
  end
  return unpack(colors)
end

function ParticleSystem:start()
  stateOf(self, "start").system:setActive(true)
end

function ParticleSystem:pause()
  stateOf(self, "pause").system:setActive(false)
end

function ParticleSystem:stop()
  stateOf(self, "stop").system:stop()
end

function ParticleSystem:reset()
  stateOf(self, "reset").system:reset()
end

---@param count integer
function ParticleSystem:emit(count)
  stateOf(self, "emit").system:emit(math.max(arguments.integer(count, 1, "emit"), -1))
end

---@param dt number
function ParticleSystem:update(dt)
  stateOf(self, "update").system:update(number(dt, 1, "update"))
end

---@return integer
function ParticleSystem:getCount()
  return (stateOf(self, "getCount").system:count())
end

---@return boolean
function ParticleSystem:isActive()
  return (stateOf(self, "isActive").system:isActive())
end

---@return boolean
function ParticleSystem:isPaused()
  local system = stateOf(self, "isPaused").system
  return not system:isActive() and system:hasAged()
end

---@return boolean
function ParticleSystem:isStopped()
  local system = stateOf(self, "isStopped").system
  return not system:isActive() and not system:hasAged()
end
