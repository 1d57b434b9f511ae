-- Hundreds of point lights wander through a ruined court at night. Up and down change their number.

local corsac = require("corsac")

local game = {}

local night = { 0.02, 0.03, 0.07 }
local lighting = {
  ambient = { 0.07, 0.08, 0.15 },
  lights = { { dir = { 0.5, -0.6, -0.6 }, color = { 0.16, 0.2, 0.3 }, shadows = { distance = 60, cascades = 2 } } },
  fog = { color = night, near = 14, far = 58 },
}
local colors = { { 1, 0.5, 0.15 }, { 1, 0.22, 0.45 }, { 0.45, 0.3, 1 }, { 0.1, 0.65, 1 }, { 0.2, 1, 0.65 } }
local mostLights = 1024

function game:start(assets)
  self.time, self.count = 0, 400
  self.cube, self.ball = assets:cube(), assets:sphere(10)
  self.glow = assets:texture(1, 1, "\255\255\255\255", { emission = 1 })
end

-- Flagstones, and rings of columns in all states of repair.
local function buildCourt(draw)
  local random, stones, count = corsac.math.Random.new(4), draw:newInstances(4000), 0
  local function add(x, y, z, width, height, angle)
    local stone, shade = stones[count], random:integer(185, 235)
    stone.x, stone.y, stone.z, stone.sx, stone.sy, stone.sz = x, y + height / 2, z, width, height, width
    stone.qy, stone.qw, stone.r, stone.g, stone.b = math.sin(angle / 2), math.cos(angle / 2), shade, shade, shade
    count = count + 1
  end
  for x = -40, 40, 2 do
    for z = -40, 40, 2 do
      add(x, -0.5, z, 1.92, 0.5 + random:number(0, 0.08), 0)
    end
  end
  for ring = 1, 5 do
    for i = 1, 8 * ring do
      local angle, courses = i * math.pi / (4 * ring), random:chance(0.55) and 4 or random:integer(1, 3)
      local x, z = 6.5 * ring * math.sin(angle), 6.5 * ring * math.cos(angle)
      add(x, 0, z, 1.4, 0.4, angle)
      for course = 0, courses - 1 do
        add(x, 0.4 + 0.8 * course, z, 0.9, 0.78, angle + random:normal(0, 0.07))
      end
      if courses == 4 then
        add(x, 3.6, z, 1.3, 0.3, angle)
      end
    end
  end
  return { stones = stones, count = count }
end

function game:update(dt, input)
  self.time = self.time + dt
  local change = (input:isHeld("up") and 4 or 0) - (input:isHeld("down") and 4 or 0)
  self.count = math.max(0, math.min(self.count + change, mostLights))
end

-- Each light circles in one of the aisles between the rings, with the outer ones holding more.
local function lightAt(i, time)
  local aisle = math.floor(5 * math.sqrt(i * 0.7549 % 1))
  local distance = 6.5 * aisle + 3.25 + 1.9 * math.sin(i * 1.7 + time * 0.5)
  local angle = i * 2.4 + (aisle % 2 - 0.5) * time * (2 + i % 3) / (6.5 * aisle + 3.25)
  local y = 1 + 0.45 * math.sin(i * 2.9 + time)
  return distance * math.sin(angle), y, distance * math.cos(angle), colors[(aisle + (i % 5 == 0 and 1 or 0)) % 5 + 1]
end

function game:draw(draw)
  self.court = self.court or buildCourt(draw)
  local orbit = 0.5 + 0.04 * self.time
  draw:setClearColor(unpack(night))
  draw:setCamera({ position = { 24 * math.sin(orbit), 13, 24 * math.cos(orbit) }, target = { 0, -2, 0 }, fov = 0.85 })
  draw:setLighting(lighting)
  draw:setColor(1, 1, 1)
  draw:instances(self.cube, self.court.stones, self.court.count)
  draw:setColor(0.7, 0.7, 0.7)
  draw:sphere(0, 1.5, 0, 1.3, 48)
  draw:endShadowCasters()

  draw:setTexture(self.glow)
  for i = 1, self.count do
    local x, y, z, color = lightAt(i, self.time)
    draw:setColor(unpack(color))
    draw:pointLight(x, y, z, 3.6, 1.4)
    draw:setColor(0.3 + color[1], 0.3 + color[2], 0.3 + color[3])
    draw:mesh(self.ball, x, y, z, 0.08)
  end
  draw:clearTexture()

  draw:beginOverlay()
  draw:setColor(1, 1, 1, 0.85)
  draw:text(("%d lights (up, down)"):format(self.count), 16, 12)
end

corsac.run(game, { title = "Lights", width = 1280, height = 720, msaa = 4 })
