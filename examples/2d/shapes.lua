-- Each smooth shape, filled and outlined, and lines from thick to thinner than a pixel.

local Game = { time = 0 }

local shapes = {
  { "circle", { 1, 0.45, 0.4 }, function(draw, style) draw:circle(0, 0, 54, style) end },
  { "ellipse", { 1, 0.72, 0.3 }, function(draw, style, time)
    draw:ellipse(0, 0, 66, 38 + 14 * math.sin(2 * time), style)
  end },
  { "arc", { 0.55, 0.85, 0.45 }, function(draw, style, time)
    local gap = 0.6 + 0.4 * math.sin(4 * time)
    draw:arc(0, 0, 54, gap, 2 * math.pi - gap, style)
  end },
  { "rect", { 0.35, 0.75, 0.95 }, function(draw, style, time)
    draw:rotate2D(0.3 * math.sin(time))
    draw:rect(-46, -46, 92, 92, style)
  end },
  { "roundedRect", { 0.72, 0.58, 1 }, function(draw, style, time)
    draw:roundedRect(-62, -46, 124, 92, 24 + 16 * math.sin(time), style)
  end },
}

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.07, 0.08, 0.12)

  for column, shape in ipairs(shapes) do
    local name, color, drawShape = unpack(shape)
    local x = 180 * column - 60
    draw:setColor(unpack(color))
    draw:text(name, x, 28, { size = 20, align = "center" })
    for row, style in ipairs({ {}, { outline = 8 } }) do
      draw:push2D()
      draw:translate2D(x, 150 * row - 10)
      drawShape(draw, style, self.time)
      draw:pop2D()
    end
  end

  draw:setColor(0.9, 0.92, 1)
  for i = 0, 40 do
    local x, lean = 70 + 20.5 * i, 18 * math.sin(self.time + i / 6)
    draw:line(x - lean, 405, x + lean, 500, 10 * 0.9 ^ i)
  end
end

require("corsac").run(Game)
