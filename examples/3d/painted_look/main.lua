-- The painted look. The number keys switch each technique, up and down change the hour, and left and right turn.
-- Game arguments: a preset or an hour, and the names of techniques, or `text`, to switch at the start.

local corsac = require("corsac")
local valley = require("valley")

local game = { time = 0, hour = corsac.sky.hour("dusk"), turn = 0 }

local techniques = { "maps", "fog", "sky", "effects", "particles", "mist", "fringes", "post", "curve" }
local on = { text = true }
for _, name in ipairs(techniques) do
  on[name] = name ~= "curve"
end
for _, argument in ipairs({ ... }) do
  if on[argument] ~= nil then
    on[argument] = not on[argument]
  else
    game.hour = tonumber(argument) or corsac.sky.hour(argument)
  end
end

local post = {
  toneMap = "none", bloom = { intensity = 0.4, threshold = 0.95 }, contrast = 1.1, saturation = 1.04,
  lift = { 0.015, 0.01, 0.05 }, vignette = { intensity = 0.3, color = { 0.08, 0.04, 0.2 } },
}

local fringeDistance = 130
local camp = { x = 30, z = 27 }
camp.y = valley.heightAt(camp.x, camp.z)
local beacon = { x = -46, z = -32 }
beacon.y = valley.heightAt(beacon.x, beacon.z)

function game:setFringes()
  for _, thing in ipairs(self.things) do
    if on.fringes then
      thing.mesh:setFringes({ width = thing.fringe, angle = 0.3, distance = fringeDistance })
    else
      thing.mesh:clearFringes()
    end
  end
end

function game:start(assets)
  self.land, self.things = valley.make(assets, camp)
  self.land[1]:setFringes({ width = 0.8, stroke = 0.6, angle = 0 })
  self.land[2]:setFringes({ width = 2.2, stroke = 1.1, angle = 0.15 })
  self:setFringes()
  self.disc, self.line = assets:softDisc(), assets:softLine()
  self.mist = corsac.mist.new({
    ground = function(x, z) return math.max(valley.heightAt(x, z), 0) end,
    ceiling = 10, distance = 240,
  })

  local fire = { camp.x, camp.y + 0.15, camp.z }
  self.emitters = {
    corsac.emitter.new({ -- flames
      position = fire, shape = "disc", extent = 0.45, rate = 70, life = { 0.5, 1.1 }, speed = { 0.6, 1.4 },
      spread = 0.2, gravity = { 0, 2.4, 0 }, size = { 0.7, 0.8, 0.2 }, blend = "add",
      color = { { 1, 0.8, 0.3, 0 }, { 1, 0.55, 0.12, 0.7 }, { 0.9, 0.15, 0.05, 0 }, at = { 0, 0.15, 1 } },
    }),
    corsac.emitter.new({ -- sparks
      position = fire, rate = 24, life = { 1, 2.6 }, speed = { 2, 5 }, spread = 0.5, gravity = { 0.3, 0.3, -0.8 },
      drag = 0.9, size = 0.09, stretch = 0.09, blend = "add", color = { { 1, 0.9, 0.5 }, { 1, 0.4, 0.1, 0 } },
    }),
    corsac.emitter.new({ -- smoke
      position = fire, rate = 9, life = { 5, 7 }, speed = { 1.2, 1.8 }, spread = 0.2, gravity = { 0, 0.2, -0.3 },
      drag = 0.2, size = { 1, 3, 6 }, lit = true, soft = 1,
      color = { { 0.7, 0.7, 0.7, 0 }, { 0.7, 0.7, 0.7, 0.2 }, { 0.9, 0.9, 0.9, 0 }, at = { 0.05, 0.3, 1 } },
    }),
  }
  for _, emitter in ipairs(self.emitters) do
    emitter:update(7)
  end
end

function game:update(dt, input)
  local function axis(less, more)
    return (input:isHeld(more) and 1 or 0) - (input:isHeld(less) and 1 or 0)
  end
  self.time = self.time + dt
  self.hour = (self.hour + 2 * dt * axis("down", "up")) % 24
  self.turn = self.turn + dt * axis("left", "right")
  for key, name in ipairs(techniques) do
    if input:wasPressed(tostring(key)) then
      on[name] = not on[name]
      self:setFringes()
    end
  end
  self.mist:update(dt)
  for _, emitter in ipairs(self.emitters) do
    emitter:update(dt)
  end
end

-- With everything on, `draw:setSky(self.hour, options)` does this.
function game:light(draw)
  local lighting = corsac.sky.lighting(self.hour, {
    distance = 330, heading = -0.12, drift = self.time, shadows = { distance = 150, cascades = 3, filter = 1 },
  })
  if not on.maps then
    lighting.sunMap, lighting.ambientMap, lighting.ambient = nil, nil, { 0.35, 0.35, 0.35 }
  end
  if not on.fog then
    lighting.fog.far = 0
  end
  if not on.sky then
    lighting.sky = nil
  end
  draw:setClearColor(unpack(lighting.fog.color))
  draw:setLighting(lighting)
  local flicker = 0.25 * math.sin(self.time * 11) * math.sin(self.time * 7)
  draw:setColor(1, 0.42, 0.14)
  draw:pointLight(camp.x, camp.y + 1.6, camp.z, 14, 1.8 + 1.6 * lighting.sunDir[2] + flicker)
end

function game:drawSolids(draw)
  draw:setColor(1, 1, 1)
  for _, mesh in ipairs(self.land) do
    draw:meshRange(mesh, 0, mesh.indexCount + (on.fringes and mesh.fringeIndexCount or 0))
  end
  for _, thing in ipairs(self.things) do
    for _, place in ipairs(thing) do
      draw:pushModel()
      draw:rotate(place[5])
      local x, y, z, scale = unpack(place)
      -- Far away, fringes have shrunk to nothing, and their range of indices can be left out.
      local near = (x - camp.x) ^ 2 + (z - camp.z) ^ 2 < (fringeDistance + 30) ^ 2
      local mesh = thing.mesh
      draw:meshRange(mesh, 0, mesh.indexCount + (near and mesh.fringeIndexCount or 0), x, y, z, scale)
      draw:popModel()
    end
  end
  draw:endShadowCasters()
  draw:setColor(0.3, 0.56, 0.72)
  -- In pieces, so that it can follow the curve of the ground.
  for x = -340, 340, 20 do
    for z = -60, 60, 20 do
      draw:plane(x, 0, z, 20, 20)
    end
  end
end

-- A pillar of light, with wisps that circle it.
function game:drawBeacon(draw)
  local x, y, z = beacon.x, beacon.y, beacon.z
  draw:setBlend("add")
  draw:setTexture(self.line)
  for i, width in ipairs({ 7, 1.2 }) do
    draw:setColor(0.3 * i, 0.8, 1, 0.35 * i)
    draw:beam(x, y, z, x, y + 320, z, width)
  end
  draw:setTexture(self.disc)
  draw:billboard(x, y + 4, z, 9)
  for i = 1, 40 do
    local angle, height = i * 2.4 + self.time * 0.6, (i * 1.1 + self.time * 2) % 44
    draw:setColor(0.6, 0.95, 1, math.sin(height / 44 * math.pi))
    draw:billboard(x + 5 * math.cos(angle), y + height, z + 5 * math.sin(angle), 1.6)
  end
  draw:clearTexture()
  draw:setBlend("alpha")
end

function game:drawText(draw)
  draw:beginOverlay()
  draw:setOrtho({ height = 720, yDown = true })
  draw:setColor(0.05, 0.04, 0.12, 0.55)
  draw:roundedRect(16, 16, 170, 60 + 24 * #techniques, 8)
  for key, name in ipairs(techniques) do
    draw:setColor(1, 1, 1, on[name] and 1 or 0.4)
    draw:text(("%d   %s"):format(key, name), 32, 4 + 24 * key)
  end
  draw:setColor(1, 0.85, 0.55)
  draw:text(("↑↓  %02d:%02d   ←→"):format(self.hour, self.hour % 1 * 60), 32, 38 + 24 * #techniques)
end

function game:draw(draw)
  local angle = 0.5 + self.turn + 0.04 * math.sin(self.time * 0.2)
  local x, z = camp.x + 19 * math.cos(angle), camp.z + 19 * math.sin(angle) - 5
  local y = math.max(valley.heightAt(x, z) + 3, camp.y + 5.5)
  draw:setCamera({ position = { x, y, z }, target = { camp.x, camp.y + 4.2, camp.z - 3 }, fov = 0.9 })
  if on.curve then
    draw:setCurvature(500)
  else
    draw:clearCurvature()
  end
  self:light(draw)
  self:drawSolids(draw)

  if on.effects then
    self:drawBeacon(draw)
  end
  draw:setColor(1, 1, 1)
  for _, emitter in ipairs(on.particles and self.emitters or {}) do
    draw:emitter(emitter)
  end
  if on.mist then
    draw:mist(self.mist)
  end
  if on.post then
    draw:setPost(post)
    draw:heatHaze(camp.x, camp.y + 2.2, camp.z, 3, self.time, 0.3)
  else
    draw:clearPost()
  end
  if on.text then
    self:drawText(draw)
  end
end

corsac.run(game, { title = "The painted look", width = 1280, height = 720, msaa = 4 })
