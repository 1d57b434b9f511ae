-- A character among stairs, a slope, crates, a moving platform and coins. The arrows walk, and Space jumps.

local corsac = require("corsac")

local game = { coins = 0 }
local world = corsac.physics3d.new({ gravity = { 0, -20, 0 } })
local stone, wood, gold = { 0.7, 0.68, 0.64 }, { 0.8, 0.56, 0.32 }, { 1, 0.85, 0.2 }

local function add(color, options)
  local body = world:body(options)
  body.color = color
  return body
end

function game:start()
  add({ 0.45, 0.58, 0.4 }, { type = "static", position = { 0, -0.5, 0 }, box = { 40, 1, 40 } })
  for i = 1, 8 do
    add(stone, { type = "static", position = { -4, i / 8, -0.5 * i }, box = { 3, i / 4, 0.5 } })
  end
  add(stone, { type = "static", position = { 6, 0.8, -2 }, box = { 3, 0.3, 5 }, angle = 0.45, axis = { 1, 0, 0 } })
  for i = 1, 3 do
    add(wood, { position = { 1.3 * i - 1, 0.5, 1 }, box = 1, mass = 20 })
    add(gold, { type = "static", position = { 3 * i - 5, 3, -6 }, sphere = 0.3, sensor = true, layer = "coins" })
  end
  self.platform = add(wood, { type = "kinematic", position = { -4, 1.85, -6 }, box = { 3, 0.3, 3 }, oneWay = true })
  self.hero = world:character({ position = { -1.5, 0.9, 1 } })
  self.hero.color = { 0.9, 0.3, 0.25 }
end

function game:update(dt, input)
  local function axis(less, more)
    return (input:isHeld(more) and 5 or 0) - (input:isHeld(less) and 5 or 0)
  end
  self.hero:walk(axis("left", "right"), axis("up", "down"))
  -- A jump still works just after walking off an edge.
  if input:wasPressed("space") and self.hero:airTime() < 0.1 then
    self.hero:jump(8)
  end
  self.time = (self.time or 0) + dt
  self.platform:moveTo(1 - 5 * math.cos(self.time / 2), 1.85, -6)
  world:step(dt)

  for _, contact in ipairs(world:contacts()) do
    if contact.phase == "begin" and contact.sensor and contact.b == self.hero then
      contact.a:destroy()
      self.coins = self.coins + 1
    end
  end
end

function game:draw(draw)
  local x, y, z = self.hero:drawPosition()
  draw:setSky(14)
  draw:setCamera({ position = { x + 1, y + 6, z + 10 }, target = { x, y + 0.5, z - 2 }, fov = 0.8 })
  for _, body in ipairs(world:bodies()) do
    draw:setColor(body.color)
    body:draw(draw)
  end
  draw:beginOverlay()
  draw:setColor(gold)
  draw:text(("Coins: %d of 3"):format(self.coins), 12, 12)
end

corsac.run(game)
