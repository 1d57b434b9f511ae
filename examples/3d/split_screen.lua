-- One world, seen by up to four players, each with a camera, shadows and an overlay. With three, the spare quarter is
-- an orthographic map. Keys 1 to 4 set the number of players; the arrows steer the first, and a click places its flag.

local corsac = require("corsac")

local game = {}

local sky = { 0.74, 0.86, 0.97 }
local lighting = {
  ambient = { 0.55, 0.58, 0.7 },
  lights = { { dir = { 0.6, -0.7, -0.4 }, color = { 0.68, 0.6, 0.42 }, shadows = { distance = 70, cascades = 3 } } },
  fog = { color = sky, near = 25, far = 85 },
}
local teams = {
  { name = "Ruby", color = { 0.95, 0.28, 0.27 } },
  { name = "Cobalt", color = { 0.22, 0.5, 0.98 } },
  { name = "Amber", color = { 0.93, 0.6, 0.08 } },
  { name = "Violet", color = { 0.68, 0.38, 0.95 } },
}

function game:start()
  self.random, self.count, self.karts, self.trees = corsac.math.Random.new(12), 3, {}, {}
  for i, team in ipairs(teams) do
    local angle = i * math.pi / 2 + 0.5
    local kart = { team = team, x = 11 * math.sin(angle), z = 11 * math.cos(angle), heading = angle + 2.7, score = 0 }
    kart.flag, kart.cameraHeading = { x = -0.4 * kart.x + 0.6 * kart.z, z = -0.4 * kart.z - 0.6 * kart.x }, kart.heading
    self.karts[i] = kart
  end
  for i = 1, 70 do
    local angle, distance = i * 2.4, self.random:number(22, 44)
    self.trees[i] = { distance * math.sin(angle), distance * math.cos(angle), self.random:number(1.3, 2.4) }
  end
end

function game:drive(kart, dt, steering)
  local dx, dz = kart.flag.x - kart.x, kart.flag.z - kart.z
  local turn = (math.atan2(dx, dz) - kart.heading + math.pi) % (2 * math.pi) - math.pi
  kart.heading = kart.heading + 2.2 * dt * (steering or math.max(-1, math.min(turn, 1)))
  kart.cameraHeading = kart.cameraHeading + (kart.heading - kart.cameraHeading) * math.min(3 * dt, 1)
  kart.x, kart.z = kart.x + 5 * dt * math.sin(kart.heading), kart.z + 5 * dt * math.cos(kart.heading)
  if dx * dx + dz * dz < 4 then
    kart.score, kart.flag = kart.score + 1, { x = self.random:number(-13, 13), z = self.random:number(-13, 13) }
  end
end

function game:update(dt, input)
  for count = 1, 4 do
    self.count = input:wasPressed(tostring(count)) and count or self.count
  end
  local steering = input:isHeld("left") and 1 or input:isHeld("right") and -1 or nil
  for i = 1, self.count do
    self:drive(self.karts[i], dt, i == 1 and steering or nil)
  end
  self.click = input:wasMousePressed("left") and { input:mousePosition() } or self.click
end

local function box(draw, x, y, z, width, height, depth)
  draw:pushModel()
  draw:translate(x, y + height / 2, z)
  draw:scale(width, height, depth)
  draw:cube(0, 0, 0)
  draw:popModel()
end

local function drawKart(draw, kart)
  draw:setColor(0.95, 0.95, 0.95)
  box(draw, kart.flag.x, 0, kart.flag.z, 0.12, 3, 0.12)
  draw:setColor(unpack(kart.team.color))
  box(draw, kart.flag.x + 0.66, 2.1, kart.flag.z, 1.2, 0.8, 0.1)
  draw:sphere(kart.flag.x, 0, kart.flag.z, 0.45)
  draw:pushModel()
  draw:translate(kart.x, 0, kart.z)
  draw:rotate(kart.heading)
  box(draw, 0, 0.25, 0, 1.1, 0.35, 2.2)
  box(draw, 0, 0.9, -1.05, 1.5, 0.08, 0.4)
  box(draw, 0, 0.6, -1, 0.5, 0.3, 0.12)
  draw:setColor(0.16, 0.17, 0.2)
  for wheel = 0, 3 do
    draw:pushModel()
    draw:translate(wheel % 2 * 1.4 - 0.7, 0.34, wheel < 2 and 0.7 or -0.7)
    draw:scale(0.6, 1, 1)
    draw:sphere(0, 0, 0, 0.34, 16)
    draw:popModel()
  end
  draw:setColor(0.95, 0.95, 0.95)
  draw:translate(0, 0.9, -0.1)
  draw:sphere(0, 0, 0, 0.34)
  draw:popModel()
end

function game:drawWorld(draw)
  draw:setColor(0.44, 0.7, 0.4)
  draw:plane(0, -0.1, 0, 400, 400)
  for tile = 0, 99 do
    local column, row = tile % 10, math.floor(tile / 10)
    local shade = (column + row) % 2 * 0.06
    draw:setColor(0.88 - shade, 0.81 - shade, 0.68 - shade)
    box(draw, 3 * column - 13.5, -0.1, 3 * row - 13.5, 3, 0.1, 3)
  end
  for i, tree in ipairs(self.trees) do
    local x, z, size = unpack(tree)
    draw:setColor(0.52, 0.36, 0.26)
    box(draw, x, -0.1, z, 0.25 * size, 1.2 * size, 0.25 * size)
    draw:setColor(0.2 + i % 4 * 0.08, 0.56 + i % 3 * 0.03, 0.34)
    draw:sphere(x, 1.8 * size, z, size, 16)
    draw:sphere(x, 2.7 * size, z, 0.65 * size, 16)
  end
  for i = 1, self.count do
    drawKart(draw, self.karts[i])
  end
end

local function tag(draw, text, x, y, color)
  local width = draw:font():measure(text) + 16
  draw:setColor(unpack(color))
  draw:roundedRect(x - width / 2, y, width, 24, 12)
  draw:setColor(1, 1, 1)
  draw:text(text, x, y + 12, { align = "center", valign = "middle" })
end

-- Names every kart but `own`, and frames the view.
function game:drawOverlay(draw, own)
  draw:beginOverlay()
  local width, height = draw:viewSize()
  for i = 1, self.count do
    local kart = self.karts[i]
    local x, y, _, visible = draw:project(kart.x, 1.4, kart.z)
    if kart == own then
      tag(draw, ("%s: %d flags"):format(kart.team.name, kart.score), 76, height - 36, kart.team.color)
    elseif visible then
      tag(draw, kart.team.name, x, y + 8, kart.team.color)
    end
  end
  draw:setColor(0.1, 0.11, 0.16)
  draw:rect(0, 0, width, height, { outline = 3 })
end

-- Moves the kart's flag to the ground under a click, if that was inside the current view.
local function placeFlag(draw, kart, click)
  local u, v = draw:windowToView(unpack(click))
  local width, height = draw:viewSize()
  local x, y, z, dx, dy, dz = draw:pickRay(u, v)
  if u >= 0 and u < width and v >= 0 and v < height and dy < -0.05 then
    kart.flag = { x = x - dx * y / dy, z = z - dz * y / dy }
  end
end

function game:draw(draw)
  draw:setClearColor(unpack(sky))
  draw:setLighting(lighting)
  for view = 1, self.count == 3 and 4 or self.count do
    local kart = view <= self.count and self.karts[view] or nil
    draw:beginView({ viewport = draw:split(view, kart and self.count or 4) })
    if kart then
      local eye = { kart.x - 6 * math.sin(kart.cameraHeading), 3.2, kart.z - 6 * math.cos(kart.cameraHeading) }
      draw:setCamera({ position = eye, target = { kart.x, 1.7, kart.z }, fov = 0.9 })
    else
      draw:setCamera({ position = { 22, 26, 22 }, orthoHeight = 34, near = -20 })
      draw:setLighting({ ambient = lighting.ambient, lights = lighting.lights })
    end
    if self.click then
      placeFlag(draw, self.karts[1], self.click)
    end
    self:drawWorld(draw)
    self:drawOverlay(draw, kart)
  end
  self.click = nil
end

corsac.run(game, { title = "Split screen", width = 1280, height = 720, msaa = 4 })
