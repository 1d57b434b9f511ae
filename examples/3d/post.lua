-- Post-processing. The number keys choose a look, and space sets off a shock wave.
-- `corsac run examples/3d/post.lua -- 4` starts with the fourth look.

local Game = { time = 0, waveAge = 1 }

-- Sixteen colours, as red, green and blue from 0 to 255.
local palette = {
  { 30, 22, 44 }, { 48, 56, 54 }, { 78, 60, 84 }, { 84, 66, 52 }, { 122, 76, 84 }, { 150, 92, 52 }, { 130, 100, 132 },
  { 164, 112, 126 }, { 196, 130, 122 }, { 228, 146, 112 }, { 255, 166, 96 }, { 240, 104, 64 }, { 255, 206, 110 },
  { 255, 255, 130 }, { 140, 255, 255 }, { 255, 250, 240 },
}
for i, color in ipairs(palette) do
  palette[i] = { color[1] / 255, color[2] / 255, color[3] / 255 }
end

function Game:start(assets)
  local crt = assets:shader("post/crt.glsl")
  crt:set("bulge", 0.08)
  self.looks = {
    { "None", { distortion = 0 } },
    { "Colour correction", { exposure = 0.2, contrast = 1.15, saturation = 1.3, lift = { 0, 0.02, 0.07 } } },
    { "Look-up table", { lut = assets:lut("post/amber.cube") } },
    { "Bloom", { hdr = true, bloom = { intensity = 1.2, threshold = 1 } } },
    { "Vignette", { vignette = { intensity = 0.9, radius = 0.25 } } },
    { "Palette", { height = 128, filter = "nearest", palette = palette } },
    { "A game's shader", { scale = 0.5, hdr = true, bloom = true, shader = crt } },
  }
  self.look = tonumber(arg[1]) or 4
  self.glow = assets:texture(1, 1, "\255\255\255\255", { emission = 5 })
end

function Game:update(dt, input)
  self.time, self.waveAge = self.time + dt, input:wasPressed("space") and 0 or self.waveAge + dt
  for i = 1, #self.looks do
    self.look = input:wasPressed(tostring(i)) and i or self.look
  end
end

function Game:drawShrine(draw)
  draw:setColor(0.4, 0.62, 0.38)
  draw:plane(0, 0, 0, 400, 400)
  for i = 1, 9 do
    local x, z, height = 6 * math.cos(i * 2 * math.pi / 9), 6 * math.sin(i * 2 * math.pi / 9), 2 + i % 2
    draw:setColor(0.8, 0.75, 0.7)
    for level = 1, height do
      draw:cube(x, 0.8 * level - 0.4, z, 1 - level * 0.06)
    end
    draw:setTexture(self.glow)
    draw:setColor(0.1, 0.35, 1)
    draw:sphere(x, 0.8 * height + 0.5 + 0.1 * math.sin(self.time * 2 + i), z, 0.22)
    draw:clearTexture()
  end
  draw:setColor(0.5, 0.45, 0.45)
  draw:cube(0, 0, 0, 1.8)
  draw:setColor(1, 0.35, 0.08)
  draw:pointLight(0, 1.8, 0, 11, 2.5)
  draw:setTexture(self.glow)
  draw:sphere(0, 1.55, 0, 0.55)
  draw:clearTexture()
end

function Game:draw(draw)
  local name, options = unpack(self.looks[self.look])
  local angle = 0.33 + self.time / 12
  draw:setPost(options)
  draw:setSky(18.1, { distance = 120 })
  draw:setCamera({ position = { 13 * math.cos(angle), 3.2, 13 * math.sin(angle) }, target = { 0, 2, 0 }, fov = 0.8 })
  self:drawShrine(draw)

  draw:heatHaze(0, 3, 0, 3.5, self.time, 0.3)
  if self.waveAge < 1 then
    draw:shockWave(0, 1.55, 0, 10 * self.waveAge, 2.5, 0.8 * (1 - self.waveAge))
  end

  draw:beginOverlay()
  draw:setColor(1, 1, 1)
  draw:text(("%d  %s"):format(self.look, name), 12, 10)
end

require("corsac").run(Game)
