local native = require("corsac.internal.native")

---Starts, moves and ends particles. The same options and calls give the same particles.
---@class corsac.Emitter
---@field _refresh function
---@cpp class Emitter <corsac/emitter.hpp>
---@cpp bytes 4096 + 56.0 * std::bit_ceil(unsigned(self.count()))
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
---@cpp wide seed

---Makes an emitter. Call its `update` in each frame, and draw it with `draw:emitter`.
---@param options? corsac.EmitterOptions
---@return corsac.Emitter
function Emitter.new(options) end

---How many particles live.
---@return integer
function Emitter:count() end

---Moves the particles, and starts those that the rate calls for.
---@param dt number seconds
function Emitter:update(dt)
  native.forward(self, dt)
  self:_refresh()
end

---@param count integer
---@param x number
---@param y number
---@param z? number
---@cpp floor count
function Emitter:_burst(count, x, y, z) end

---Starts `count` particles now, at the emitter or at the point given.
---@param count integer
---@param x? number
---@param y? number
---@param z? number
---@overload fun(self, count: integer, position: corsac.Vec)
---@cpp floor count
---@cpp skip x y z
function Emitter:burst(count, x, y, z)
  if x == nil and y == nil and z == nil then
    native.forward(self, count)
  else
    Emitter._burst(self, count, x --[[@as number]], y --[[@as number]], z)
  end
  self:_refresh()
end

---Ends every particle.
function Emitter:clear() end

---Changes how fast particles start. At 0, only `burst` starts any.
---@param rate number particles a second
function Emitter:setRate(rate) end

---Puts the emitter there at once. Particles that have started stay where they are.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, position: corsac.Vec)
function Emitter:setPosition(x, y, z) end

---Likewise, but the next update starts its particles along the way, which makes an even trail.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, position: corsac.Vec)
function Emitter:moveTo(x, y, z) end

---Changes the option `direction`, for the particles that start later.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, direction: corsac.Vec)
function Emitter:setDirection(x, y, z) end

---Changes the option `velocity`, for the particles that start later.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, velocity: corsac.Vec)
function Emitter:setVelocity(x, y, z) end

---Changes the option `gravity`.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, gravity: corsac.Vec)
function Emitter:setGravity(x, y, z) end

---Frees the particles now, and not when the emitter is collected. Any later use is an error.
function Emitter:release() end

return Emitter
