-- One sheet, cut into animation frames and tiles, drawn mirrored, turned and tinted in a pixel-perfect view.

local palette = {
  ["."] = "\0\0\0\0", o = "\235\130\50\255", w = "\255\244\225\255", k = "\50\32\44\255",
  g = "\110\185\80\255", G = "\62\135\72\255", b = "\120\80\62\255", B = "\92\60\54\255",
}

-- Two frames of a fox, a tile of ground and a flower. A game would load such a sheet with assets:image.
local art = {
  ".........k.k...........k.k..gggggggggggggg..............",
  ".........ooo..ww.......ooo..gGggggGgggGggg.....w.w......",
  "ww......ookoo.woo.....ookoo.GGgGGGGGgGGGGG....wwwww.....",
  "woo.ooooooowwk.ooooooooowwwkbGGbbGbbGGbGbb.....wow......",
  ".ooooooooowww....ooooooowww.bbbbbbbbbbbbbb....wwwww.....",
  "..o.ooooooww......ooooooww..bbBbbbbbbbBBbb.....wGw......",
  "...oowwwwoo.......owwwwo....bbbbbbBbbbbbbb......G.g.....",
  "..kk......kk.......k..k.....BbbbbbbbbbbbBb......Gg......",
}

local Game = { time = 0 }

function Game:start(assets)
  local sheet = assets:texture(56, 8, (table.concat(art):gsub(".", palette)), { filter = "nearest" })
  local cells = sheet:grid(14, 8)
  self.sheet = sheet:setOrigin(0, 0)
  self.run = { cells[1]:setOrigin(7, 8), cells[2]:setOrigin(7, 8) } -- between the feet
  self.ground = cells[3]:setOrigin(0, 0)
  self.flower = cells[4]:setOrigin(6.5, 8)
  self.blossom = sheet:region(46, 1, 5, 4) -- turns about its centre
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setOrtho({ width = 160, height = 90, yDown = true, pixelPerfect = true })
  draw:setClearColor(0.42, 0.66, 0.82)
  draw:setColor(0.36, 0.58, 0.66)
  for x = 10, 160, 46 do
    draw:circle(x, 100 + x % 17, 48)
  end

  draw:setColor(1, 1, 1)
  draw:sprite(self.sheet, 4, 4)
  for x = 0, 160, 28 do
    draw:sprite(self.ground, x, 74, 0, 2)
    draw:sprite(self.flower, x + 9, 74, 0.2 * math.sin(2 * self.time + x))
  end

  for fox = 1, 2 do
    local phase = 0.5 * self.time + 2.6 * fox
    local facing = math.cos(phase) > 0 and 1 or -1
    local frame = self.run[math.floor(8 * self.time + fox) % 2 + 1]
    draw:sprite(frame, 80 + 60 * math.sin(phase), 74, 0, fox * facing, fox)
  end

  for i = 1, 9 do
    draw:setColor(1, 0.65 + i % 3 / 8, 0.85, 0.9)
    draw:sprite(self.blossom, (37 * i + 9 * self.time) % 170 - 5, 28 + 12 * math.sin(self.time + 2 * i), self.time + i)
  end
end

require("corsac").run(Game)
