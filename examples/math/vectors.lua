-- A shoal steers towards a moving point, or the mouse while its button is held. The seed makes each run the same.

local corsac = require("corsac")

local Vec2 = corsac.math.Vec2

local Game = { time = 0, shoal = {}, goal = Vec2.new(400, 225) }

function Game:start()
  local random = corsac.math.Random.new(7)
  for i = 1, 300 do
    self.shoal[i] = {
      position = Vec2.new(random:normal(400, 150), random:normal(225, 90)),
      velocity = Vec2.fromAngle(random:number(0, corsac.math.tau), 100),
      place = Vec2.new(random:normal(0, 50), random:normal(0, 50)),
      speed = random:number(110, 220),
    }
  end
end

function Game:update(dt, input)
  self.time = self.time + dt
  self.goal = input:isMouseHeld("left") and Vec2.new(input:pointer())
    or Vec2.new(400 + 260 * math.sin(0.7 * self.time), 225 + 120 * math.sin(1.4 * self.time))
  for _, fish in ipairs(self.shoal) do
    local wanted = (self.goal + fish.place - fish.position):normalized() * fish.speed
    fish.velocity = fish.velocity:moveTowards(wanted, 260 * dt)
    fish.position = fish.position + fish.velocity * dt
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.04, 0.09, 0.15)
  for _, fish in ipairs(self.shoal) do
    local head = fish.position
    local tail = head - fish.velocity:normalized() * 10
    draw:setColor(0.3, corsac.math.remap(fish.speed, 110, 220, 0.45, 0.95), 0.95)
    draw:line(head.x, head.y, tail.x, tail.y, 1.5)
    draw:circle(head.x, head.y, 2)
  end
  draw:setColor(1, 0.66, 0.26)
  draw:circle(self.goal.x, self.goal.y, 6)
end

corsac.run(Game)
