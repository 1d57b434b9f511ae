-- Islands from octaves of noise. Space picks another seed.

local corsac = require("corsac")

local M = corsac.math
local cell = 5

-- Each colour covers the heights up to its first number.
local bands = {
  { -0.12, 0.08, 0.22, 0.42 },
  { 0.02, 0.13, 0.38, 0.58 },
  { 0.07, 0.88, 0.80, 0.56 },
  { 0.20, 0.40, 0.64, 0.33 },
  { 0.31, 0.22, 0.46, 0.28 },
  { 0.39, 0.48, 0.46, 0.44 },
  { math.huge, 0.95, 0.96, 0.98 },
}

local Game = { scroll = 0 }

function Game:start()
  self:reseed(1)
end

function Game:reseed(seed)
  self.seed, self.noise = seed, M.Noise.new({ seed = seed, frequency = 1 / 180, octaves = 5 })
end

function Game:update(dt, input)
  self.scroll = self.scroll + 20 * dt
  if input:wasPressed("space") then
    self:reseed(self.seed + 1)
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  local shift = self.scroll % cell
  for y = 0, 450 - cell, cell do
    for x = 0, 800, cell do
      local height, band = self.noise:at(x + self.scroll - shift, y), 1
      while height > bands[band][1] do
        band = band + 1
      end
      draw:setColor(bands[band][2], bands[band][3], bands[band][4])
      draw:rect(x - shift, y, cell, cell)
    end
  end
  draw:setColor(0, 0, 0, 0.6)
  draw:roundedRect(12, 12, 250, 34, 8)
  draw:setColor(1, 1, 1)
  draw:text(("Seed %d. Space picks another."):format(self.seed), 24, 18, { size = 16 })
end

corsac.run(Game)
