-- A tree of nested 2D transforms leans towards the sun. Resize the window: the 640 by 360 picture keeps its shape.

local Game = { time = 0, lean = 0, x = 550, y = 280 }

function Game:update(dt, input)
  self.time = self.time + dt
  if input:isMouseHeld("left") then
    self.x, self.y = input:pointer()
  end
  self.lean = self.lean + ((320 - self.x) / 3000 - self.lean) * 3 * dt
end

-- Every branch is drawn at the origin, pointing up. Its parents' transforms put it in place.
local function branch(draw, depth, sway)
  draw:setColor(0.16, 0.1, 0.2)
  draw:roundedRect(-6, -6, 12, 82, 6)
  draw:translate2D(0, 70)
  if depth == 0 then
    draw:setColor(1, 0.72, 0.78, 0.65)
    draw:circle(0, 0, 60)
    return
  end
  for _, fork in ipairs({ { 0.42, 0.78 }, { -0.52, 0.72 } }) do
    draw:push2D()
    draw:rotate2D(fork[1] + sway)
    draw:scale2D(fork[2])
    branch(draw, depth - 1, sway)
    draw:pop2D()
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 640, height = 360 })
  draw:setClearColor(0.36, 0.3, 0.52)
  draw:setColor(1, 0.9, 0.7, 0.15)
  draw:circle(self.x, self.y, 46)
  draw:setColor(1, 0.9, 0.7)
  draw:circle(self.x, self.y, 30)
  draw:setColor(0.16, 0.1, 0.2)
  draw:ellipse(320, -20, 420, 70)

  draw:push2D()
  draw:translate2D(320, 46)
  branch(draw, 8, self.lean + 0.015 * math.sin(1.5 * self.time))
  draw:pop2D()

  draw:setColor(1, 0.9, 0.7)
  draw:text(("Drag the sun. It is at %.0f, %.0f"):format(self.x, self.y), 320, 10, { size = 13, align = "center" })
end

require("corsac").run(Game)
