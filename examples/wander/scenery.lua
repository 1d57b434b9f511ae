-- The land, the sky, the mist and the grade: all that makes the picture.

local corsac = require("corsac")

local Scenery = {}
Scenery.__index = Scenery

local planet = {
  seed = 7,
  radius = 1500,
  distance = 640,
  reflections = true,
  materials = { brick = { color = { 0.86, 0.78, 0.66 }, side = { 0.76, 0.5, 0.4 }, smooth = false } },
}
local shadows = { distance = 200, cascades = 3, size = 1024, split = 0.75, filter = 1.2, normalBias = 2.5 }
local grade = {
  hdr = true, bloom = { intensity = 0.3, threshold = 0.95 }, exposure = 0.08, contrast = 1.07,
  lift = { 0.035, 0.045, 0.085 }, vignette = 0.12,
}
local noonCuts = {
  light = { -0.14, -0.07, 0.03 }, grazing = { 0.2, 0.3, 0.35 }, ambientUp = { 0.4, 0.36, 0.25 },
  ambientSide = { 0.5, 0.5, 0.35 }, ambientDown = { 0.4, 0.45, 0.45 }, ambientSun = { 0.7, 0.7, 0.7 },
  nearSun = { 0.3, 0.3, 0.2 }, nearAway = { 0.4, 0.35, 0.2 },
}

function Scenery.new(overrides)
  local options = {}
  for _, given in ipairs({ planet, overrides or {} }) do
    for name, value in pairs(given) do
      options[name] = value
    end
  end
  local land = corsac.terrain.new(options)
  local mist = corsac.mist.new({
    ground = function(x, z)
      return math.max(land:heightAt(x, z) or 0, 0)
    end,
    ceiling = 14, size = 52, thickness = 9, spacing = 26, distance = 300, cover = 0.55,
  })
  local fireflies = corsac.emitter.new({
    life = { 3, 6 }, shape = "box", extent = { 30, 3, 30 }, speed = { 0.1, 0.6 }, size = 0.14, blend = "add",
    color = { { 0.8, 1, 0.3, 0 }, { 0.9, 1, 0.4, 1 }, { 0.8, 1, 0.3, 0.2 }, { 1, 0.9, 0.3, 1 }, { 1, 0.8, 0.2, 0 } },
  })
  local scenery = { land = land, distance = options.distance, mist = mist, fireflies = fireflies, time = 0 }
  return setmetatable(scenery, Scenery)
end

-- 1 by day and 0 at night.
function Scenery.daylight(hour)
  return corsac.math.smoothstep(7, 5.5, math.abs(hour - 12))
end

function Scenery:update(dt, eye, hour)
  self.time = self.time + dt
  self.land:update(dt)
  -- The mist is thickest at dawn, and burns off by noon.
  self.mist:setColor(1, 1, 1, 0.12 + 0.45 * math.cos((hour - 4) * math.pi / 24) ^ 4)
  self.mist:update(dt)
  self.fireflies:setPosition(eye.x, math.max(self.land:heightAt(eye.x, eye.z) or 0, 0) + 2, eye.z)
  self.fireflies:setRate(50 * (1 - Scenery.daylight(hour)))
  self.fireflies:update(dt)
end

-- A high sun lights every face that shows, so around noon the sky's light is cut to keep the shapes of the rock.
local function paletteAt(hour)
  local palette, noon = corsac.sky.palette(hour), corsac.math.smoothstep(4.5, 1.5, math.abs(hour - 12))
  for name, cut in pairs(noonCuts) do
    for channel = 1, 3 do
      palette[name][channel] = palette[name][channel] * (1 - noon * cut[channel])
    end
  end
  return palette
end

function Scenery:draw(draw, eye, forward, hour)
  local lighting = corsac.sky.lighting(hour, {
    distance = self.distance, shadows = shadows, drift = self.time, palette = paletteAt(hour),
  })
  lighting.fog.curve = 1.05
  if eye.y < self.land:water() then
    local light = 0.25 + 0.75 * Scenery.daylight(hour)
    lighting.sky, lighting.fog = nil, { color = { 0.06 * light, 0.34 * light, 0.42 * light }, near = -20, far = 30 }
    draw:setClearColor(unpack(lighting.fog.color))
  end
  draw:setLighting(lighting)
  draw:setCamera({ position = eye, target = eye + forward, far = 2 * self.distance })
  draw:setPost(grade)
  self.land:draw(draw)
  draw:setColor(1, 1, 1)
  draw:mist(self.mist)
  draw:emitter(self.fireflies)
end

return Scenery
