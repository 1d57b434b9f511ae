-- Physics at only 12 steps a second. The upper ball is drawn where the last step left it, and stutters. The lower one
-- is drawn between the last two steps, and moves smoothly at any frame rate. Space kicks them.

local Game = { ball = { x = 60, y = 130, vx = 190, vy = 0 }, steps = { { x = 60, y = 130 } } }

function Game:fixedUpdate(dt, input)
  local ball = self.ball
  ball.vy = input:wasPressed("space") and 300 or ball.vy - 700 * dt
  ball.x, ball.y = ball.x + ball.vx * dt, math.min(ball.y + ball.vy * dt, 170)
  if ball.y < 0 then
    ball.y, ball.vy = 0, 450
  end
  if ball.x < 40 or ball.x > 920 then
    ball.vx = -ball.vx
  end
  table.insert(self.steps, 1, { x = ball.x, y = ball.y })
  self.steps[40] = nil
end

function Game:lane(draw, floor, label, x, y)
  draw:setColor(0.2, 0.24, 0.36)
  draw:roundedRect(20, floor - 22, 920, 6, 3)
  for age, step in ipairs(self.steps) do
    draw:setColor(0.4, 0.7, 1, 1 - age / 40)
    draw:circle(step.x, floor + step.y, 3)
  end
  draw:setColor(1, 0.66, 0.26)
  draw:circle(x, floor + y, 16)
  draw:setColor(0.9, 0.92, 1)
  draw:text(label, 20, floor - 54, { size = 18 })
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540 })
  draw:setClearColor(0.07, 0.08, 0.12)
  local now, before, share = self.steps[1], self.steps[2] or self.steps[1], self:interpolation()
  self:lane(draw, 335, "At the last step", now.x, now.y)
  self:lane(draw, 75, "Interpolated", before.x + (now.x - before.x) * share, before.y + (now.y - before.y) * share)
end

require("corsac").run(Game, { fixedStep = 1 / 12 })
