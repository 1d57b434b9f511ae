-- A vault at night, lit by a swinging lantern, a brazier and a torch that follows the mouse. All three cast shadows.
-- 1 switches the shadows, 2 the ambient occlusion, 3 the antialiasing and 4 the sorting of the glass.

local corsac = require("corsac")

local game = { time = 0, aim = { x = 3.5, z = -2 } }

local switches = {
  { name = "shadows", on = true },
  { name = "ambient occlusion", on = true },
  { name = "antialiasing", on = true },
  { name = "sorting", on = true },
}
local shadows, occlusion, antialiasing, sorting = unpack(switches)
local lighting = {
  ambient = { 0.24, 0.26, 0.36 },
  lights = { { dir = { 0.8, -0.5, -0.2 }, color = { 0.06, 0.07, 0.1 } } },
}
local camera = { position = { 1, 5.2, 10.5 }, target = { 0, 0.6, -0.5 }, fov = 0.85 }

function game:start(assets)
  self.cube = assets:cube()
end

function game:update(dt, input)
  self.time = self.time + dt
  for i, switch in ipairs(switches) do
    switch.on = switch.on ~= input:wasPressed(tostring(i))
  end
  local dx, dy = input:mouseMotion()
  self.mouse = (dx ~= 0 or dy ~= 0) and { input:mousePosition() } or nil
end

function game:box(draw, x, y, z, width, height, depth)
  draw:mesh(self.cube, x, y + height / 2, z, width, height, depth)
end

function game:drawVault(draw)
  for x = -7, 7 do
    for z = -5, 6 do
      local shade = 0.6 + 0.08 * ((x + z) % 2) + 0.04 * math.sin(x * 12.9 + z * 7.3)
      draw:setColor(shade, shade * 0.97, shade * 0.92)
      self:box(draw, x, -0.3, z, 1, 0.3, 1)
    end
  end
  draw:setColor(0.74, 0.7, 0.64)
  self:box(draw, 0, 0, -6, 16, 7, 1)
  for side = -1, 1, 2 do
    self:box(draw, 8 * side, 0, 0, 1, 7, 13)
    for z = -4, 2, 3 do
      self:box(draw, 5.5 * side, 0, z, 1.1, 0.35, 1.1)
      self:box(draw, 5.5 * side, 0.35, z, 0.7, 7, 0.7)
    end
  end
  for step = 1, 3 do
    self:box(draw, 0, 0.25 * (step - 1), -4.6 - 0.25 * step, 6.4 - step, 0.25, 3 - 0.5 * step)
  end
  draw:sphere(0, 1.55, -4.7, 0.8, 40)
  draw:setColor(0.62, 0.42, 0.24)
  self:box(draw, 3.4, 0, -2.6, 1.1, 1.1, 1.1)
  self:box(draw, 3.3, 1.1, -2.7, 0.7, 0.7, 0.7)
  self:box(draw, 2.4, 0, -1.7, 0.6, 0.6, 0.6)

  -- The brazier's bars throw spokes of shadow.
  draw:setColor(0.2, 0.19, 0.19)
  self:box(draw, -3.2, 0, 0.5, 0.3, 0.6, 0.3)
  for bar = 1, 9 do
    local angle = bar * 2 * math.pi / 9
    self:box(draw, -3.2 + 0.42 * math.sin(angle), 0, 0.5 + 0.42 * math.cos(angle), 0.07, 1.5, 0.07)
  end
end

function game:draw(draw)
  draw:setCamera(camera)
  draw:setLighting(lighting)
  draw:setPost({ antialias = antialiasing.on, ambientOcclusion = occlusion.on and { radius = 1.2, intensity = 1.5 } })
  draw:setSorting(sorting.on)
  if self.mouse then
    local x, y, z, dx, dy, dz = draw:pickRay(draw:windowToView(unpack(self.mouse)))
    local along = y / math.max(-dy, 0.05)
    self.aim = { x = x + dx * along, z = z + dz * along }
  end

  local options = { shadows = shadows.on, softness = 0.35 }
  local swing = 1.3 * math.sin(1.4 * self.time + 0.6)
  draw:setColor(1, 0.86, 0.6)
  draw:spotLight(swing, 4.4, -3.2, swing * 0.2, -1, -0.15, 13, 0.75, 1.5, options)
  draw:setColor(1, 0.5, 0.18)
  draw:pointLight(-3.2, 1.15, 0.5, 9, 2.2 + 0.2 * math.sin(11 * self.time), options)
  draw:setColor(0.7, 0.85, 1)
  draw:spotLight(0.5, 1.6, 5, self.aim.x - 0.5, -1, self.aim.z - 5, 24, 0.27, 1.8, options)

  -- The nearest pane is drawn first, which only sorting puts right.
  for i, color in ipairs({ { 1, 0.25, 0.2 }, { 0.3, 1, 0.4 }, { 0.3, 0.5, 1 } }) do
    draw:setColor(color[1], color[2], color[3], 0.45)
    self:box(draw, -1.2 + 0.4 * i, 0, 3.4 - 0.6 * i, 1, 1.1, 0.04)
  end
  self:drawVault(draw)

  draw:setBlend("add")
  draw:setColor(1, 0.55, 0.2)
  draw:sphere(-3.2, 1.05, 0.5, 0.25)
  draw:sphere(-3.2, 1, 0.5, 0.15)
  draw:setBlend()

  draw:beginOverlay()
  for i, switch in ipairs(switches) do
    draw:setColor(1, 1, 1, switch.on and 0.9 or 0.4)
    draw:text(("%d  %s"):format(i, switch.name), 16, 12 + 22 * (#switches - i))
  end
end

corsac.run(game, { title = "Lamps", width = 1280, height = 720 })
