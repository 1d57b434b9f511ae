-- Polylines with each join and cap, concave polygons, and raw coloured triangles.

local Game = { time = 0 }

local zigzag = { 0, 90, 50, 0, 100, 90, 140, 30, 220, 30 }
local styles = {
  { width = 22, join = "miter", cap = "butt" },
  { width = 22, join = "bevel", cap = "square" },
  { width = 22, join = "round", cap = "round" },
}

local star = {}
for i = 0, 9 do
  local radius = i % 2 == 0 and 90 or 38
  star[i + 1] = { x = radius * math.sin(i * math.pi / 5), y = -radius * math.cos(i * math.pi / 5) }
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.07, 0.08, 0.12)

  for i, style in ipairs(styles) do
    draw:push2D()
    draw:translate2D(i * 300 - 230, 70)
    draw:setColor(0.4, 0.7, 1, 0.6)
    draw:polyline(zigzag, style)
    draw:setColor(1, 1, 1)
    draw:polyline(zigzag)
    draw:text(("%s join, %s cap"):format(style.join, style.cap), 110, 120, { align = "center" })
    draw:pop2D()
  end

  draw:push2D()
  draw:translate2D(180, 380)
  draw:rotate2D(self.time / 2)
  draw:setColor(1, 0.8, 0.35, 0.4)
  draw:polygon(star)
  draw:setColor(1, 0.8, 0.35)
  draw:polygon(star, { outline = 4, join = "round" })
  draw:pop2D()

  local wave = {}
  for x = 0, 240, 3 do
    table.insert(wave, { 360 + x, 380 + x / 3.5 * math.sin(x / 16 - self.time * 3) })
  end
  draw:setColor(0.4, 0.85, 0.75)
  draw:polyline(wave, { width = 3, join = "round", cap = "round" })

  draw:setColor(1, 1, 1)
  draw:triangles({
    { x = 680, y = 460, r = 1, g = 0.2, b = 0.3 },
    { x = 880, y = 460, r = 0.2, g = 1, b = 0.5 },
    { x = 780, y = 290, r = 0.3, g = 0.4, b = 1 },
  })
end

require("corsac").run(Game)
