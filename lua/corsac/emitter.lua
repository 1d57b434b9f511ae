local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C, out = read.C, engine.out
local number, object, ok = check.number, check.object, native.check

---Starts, moves and ends particles. The same options and calls give the same particles.
---@class corsac.Emitter
---@field _emitter any
---@field _room integer the particles that the collector has been told of
local Emitter = { _kind = "particle emitter" }
Emitter.__index = Emitter

---@class corsac.EmitterOptions
---@field flat? boolean 2D: z is left out, and the particles are drawn in order, as sprites are
---@field rate? number particles a second
---@field capacity? integer no particle starts while this many live; 100,000 by default
---@field seed? integer the same options and calls give the same particles
---@field life? corsac.Interval in seconds; 1 by default
---@field position? corsac.Vec the origin by default
---@field shape? "box"|"sphere"|"shell"|"disc"|"ring" where particles start
---@field extent? number|corsac.Vec half the shape's size, along each axis or along all
---@field direction? corsac.Vec {0, 1, 0} by default
---@field spread? number the widest angle to `direction`; pi by default
---@field speed? corsac.Interval within the cone of `direction` and `spread`
---@field velocity? corsac.Vec added to each particle's own
---@field gravity? corsac.Vec added to each particle's velocity in each second
---@field drag? number speed shrinks by a factor of e in 1 / drag seconds
---@field color? corsac.ColorRamp over a particle's life
---@field size? corsac.NumberRamp likewise; its width, 1 by default
---@field scale? corsac.Interval multiplies the size
---@field angle? corsac.Interval at its start
---@field spin? corsac.Interval radians a second
---@field stretch? number above 0, a particle is a beam, longer by its travel in this many seconds
---@field images? corsac.Image|corsac.Image[] shown in turn over a particle's life; a soft disc by default
---@field blend? "alpha"|"premultiplied"|"add" "alpha" by default
---@field lit? boolean takes on the colour of the view's light, as smoke and dust do
---@field soft? number a billboard fades over this distance in front of solids

local checkOptions = check.options({
  "flat", "rate", "capacity", "seed", "life", "position", "shape", "extent", "direction", "spread", "speed", "velocity",
  "gravity", "drag", "color", "size", "scale", "angle", "spin", "stretch", "images", "blend", "lit", "soft",
})
local checkShape = check.choice({ "box", "sphere", "shell", "disc", "ring" })
local checkBlend = check.choice({ "alpha", "premultiplied", "add" })
local numbers = { rate = 0, spread = math.pi, drag = 0, stretch = 0, soft = 0 }
local intervals = { life = 1, speed = 0, scale = 1, angle = 0, spin = 0 }
local particleBytes = 56

---@param given table
---@param call string
---@return any
local function readOptions(given, call)
  ---@type any
  local into = ffi.new("corsac_emitter_options")
  for name, default in pairs(numbers) do
    into[name] = number(given[name], call, name, default)
  end
  for name, default in pairs(intervals) do
    local value = given[name]
    if type(value) == "table" and #value > 2 then
      check.wrong(value, call, name, "one number, or two between which each particle gets its own")
    end
    into[name] = type(value) == "table" and { number(value[1], call, name), number(value[2], call, name .. "[2]") }
      or { number(value, call, name, default) }
  end
  for _, name in ipairs({ "position", "direction", "velocity", "gravity" }) do
    read.vector(into[name], given[name], call, name)
  end
  local extent = given.extent
  read.vector(into.extent, type(extent) == "number" and { extent, extent, extent } or extent, call, "extent")
  read.colorRamp(into.color, given.color == nil and { 1, 1, 1 } or given.color, call, "color")
  read.numberRamp(into.size, given.size == nil and 1 or given.size, call, "size")
  into.seed, into.capacity = read.seed(given.seed, call), check.integer(given.capacity, call, "capacity", 100000)
  into.shape = checkShape(given.shape, call, "shape", "box")
  into.blend = checkBlend(given.blend, call, "blend", "alpha")
  into.flat, into.lit = check.boolean(given.flat, call, "flat", false), check.boolean(given.lit, call, "lit", false)
  return into
end

---Makes an emitter. Call its `update` in each frame, and draw it with `draw:emitter`.
---@param options? corsac.EmitterOptions
---@return corsac.Emitter
function Emitter.new(options)
  local call = "emitter.new"
  local given = checkOptions(options, call)
  local into, images = readOptions(given, call), check.table(given.images, call, "images", {})
  images = (images._kind or images._image) and { images } or check.list(images, call, "images", nil, "{ a, b }")
  ---@type any
  local pointers = ffi.new("corsac_image*[?]", #images)
  for i = 1, #images do
    pointers[i - 1] = object(images[i], "_image", call, ("images[%d]"):format(i))
  end
  into.imageCount = #images
  local pointer = native.own(C.corsac_emitter_new(into, pointers), C.corsac_emitter_free)
  native.charge(4096)
  return setmetatable({ _emitter = pointer, _room = 0 }, Emitter)
end

---How many particles live.
---@return integer
function Emitter:count()
  ok(C.corsac_emitter_count(object(self, "_emitter", "emitter:count", "self"), out))
  return out[0] --[[@as integer]]
end

---@param emitter corsac.Emitter
local function charge(emitter)
  local count = emitter:count()
  if count > emitter._room then
    native.charge((2 * count - emitter._room) * particleBytes)
    emitter._room = 2 * count
  end
end

---Moves the particles, and starts those that the rate calls for.
---@param dt number seconds
function Emitter:update(dt)
  ok(C.corsac_emitter_update(object(self, "_emitter", "emitter:update", "self"), number(dt, "emitter:update", "dt")))
  charge(self)
end

---Starts `count` particles now, at the emitter or at the point given.
---@param count integer
---@param x? number
---@param y? number
---@param z? number
function Emitter:burst(count, x, y, z)
  local call = "emitter:burst"
  local emitter = object(self, "_emitter", call, "self")
  count = check.floor(count, call, "count")
  if x == nil and y == nil and z == nil then
    ok(C.corsac_emitter_burst(emitter, count))
  else
    ok(C.corsac_emitter_burst_at(emitter, count, number(x, call, "x"), number(y, call, "y"), number(z, call, "z", 0)))
  end
  charge(self)
end

---Ends every particle.
function Emitter:clear()
  ok(C.corsac_emitter_clear(object(self, "_emitter", "emitter:clear", "self")))
end

---Changes how fast particles start. At 0, only `burst` starts any.
---@param rate number particles a second
function Emitter:setRate(rate)
  local call = "emitter:setRate"
  ok(C.corsac_emitter_set_rate(object(self, "_emitter", call, "self"), number(rate, call, "rate")))
end

---@param call string
---@param set function
---@return fun(self: corsac.Emitter, x: number, y: number, z?: number)
local function setter(call, set)
  return function(self, x, y, z)
    ok(set(object(self, "_emitter", call, "self"), number(x, call, "x"), number(y, call, "y"), number(z, call, "z", 0)))
  end
end

---Puts the emitter there at once. Particles that have started stay where they are.
Emitter.setPosition = setter("emitter:setPosition", C.corsac_emitter_set_position)
---Likewise, but the next update starts its particles along the way, which makes an even trail.
Emitter.moveTo = setter("emitter:moveTo", C.corsac_emitter_move_to)
---Changes the option `direction`, for the particles that start later.
Emitter.setDirection = setter("emitter:setDirection", C.corsac_emitter_set_direction)
---Changes the option `velocity`, for the particles that start later.
Emitter.setVelocity = setter("emitter:setVelocity", C.corsac_emitter_set_velocity)
---Changes the option `gravity`.
Emitter.setGravity = setter("emitter:setGravity", C.corsac_emitter_set_gravity)

---Frees the particles now, and not when the emitter is collected. Any later use is an error.
function Emitter:release()
  C.corsac_emitter_release(object(self, "_emitter", "emitter:release", "self"))
end

return Emitter
