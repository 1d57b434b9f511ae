-- Draws a frame, from back to front. It reads the game and never changes it.

local Glow = require("view.glow")
local actors = require("view.actors")
local arena = require("arena")
local drawHud = require("view.hud")
local ffi = require("ffi")
local particles = require("view.particles")

local maxStride = 6

---@class swarm.View
---@field shaking number from 0 to 1
---@field stride integer one particle in this many is drawn
---@field private glow swarm.Glow
---@field private halo corsac.Texture
---@field private clock number
---@field private slowness number seconds of slow frames, less those of quick ones
local View = {}
View.__index = View

---@param assets corsac.Assets
---@return corsac.Texture halo white, and fading from its centre
local function makeHalo(assets)
  local size = 128
  local pixels = ffi.new("uint8_t[?]", size * size * 4, 255)
  for i = 0, size * size - 1 do
    local x, y = (i % size + 0.5) * 2 / size - 1, (math.floor(i / size) + 0.5) * 2 / size - 1
    local squared = math.min(1, x * x + y * y)
    pixels[i * 4 + 3] = 255 * (1 - squared) ^ 2 / (1 + 22 * squared)
  end
  return assets:texture(size, size, pixels, { mipmaps = false })
end

---@param assets corsac.Assets
---@return swarm.View
function View.new(assets)
  local view = { glow = Glow.new(assets), halo = makeHalo(assets), shaking = 0, stride = 1, clock = 0, slowness = 0 }
  return setmetatable(view, View)
end

---@param strength number from 0 to 1
function View:shake(strength)
  self.shaking = math.max(self.shaking, strength)
end

---Also draws fewer particles while frames are slow, and more again when they have long been quick. The simulation keeps
---them all, so the game is the same on every machine.
---@param dt number
function View:update(dt)
  self.clock, self.shaking = self.clock + dt, math.max(0, self.shaking - 2 * dt)
  self.slowness = self.slowness + (dt > 1 / 28 and dt or dt < 1 / 55 and -dt or 0)
  if self.slowness > 0.6 then
    self.stride, self.slowness = math.min(maxStride, self.stride + 1), 0
  elseif self.slowness < -3 then
    self.stride, self.slowness = math.max(1, self.stride - 1), 0
  end
end

---@param draw corsac.Draw
---@param game swarm.Game
---@param lag number seconds by which to draw behind the last step, for smooth motion at any frame rate
function View:draw(draw, game, lag)
  local swarm, round = game.swarm, game.round
  draw:setOrtho({ width = arena.width, height = arena.height, yDown = true })
  draw:setClearColor(0, 0, 0)

  draw:push2D()
  local sway = 9 * self.shaking ^ 2
  draw:translate2D(sway * math.sin(self.clock * 71), sway * math.cos(self.clock * 53))
  draw:setBlend("add")
  local brush = { draw = draw, glow = self.glow, lag = lag, stride = self.stride }
  particles.drawDust(brush, swarm.dust)
  for _, brood in ipairs(swarm.broods) do
    particles.drawBrood(brush, brood)
  end
  particles.drawSparks(brush, swarm.sparks)
  self.glow:draw(draw)

  for _, queen in ipairs(swarm.queens) do
    if queen:isAlive() then
      actors.drawQueen(draw, self.halo, queen, lag)
    end
  end
  for _, ring in ipairs(round and round.rings or {}) do
    actors.drawRing(draw, self.halo, ring)
  end
  if round and round.lives > 0 then
    actors.drawShip(draw, self.halo, round, lag)
    for _, drop in ipairs(round.venom) do
      actors.drawVenom(draw, self.halo, drop, lag)
    end
  end
  draw:pop2D()

  drawHud(draw, game)
end

return View
