-- Every kind of shape tumbles down a ramp. Space drops more, and Tab shows the debug view.

local corsac = require("corsac")

local game = {}
local world = corsac.physics3d.new()
local forms = {
  { box = { 1, 0.7, 1.3 } },
  { sphere = 0.5, bounce = 0.6 },
  { capsule = { 0.35, 1.5 } },
  { cylinder = { 0.5, 0.9 } },
  { hull = { { 0, 0.8, 0 }, { 0.7, -0.3, 0 }, { -0.4, -0.3, 0.6 }, { -0.4, -0.3, -0.6 } } },
}

local function drop()
  for i = 1, 12 do
    local position = { i % 3 * 1.6 - 5, 5 + i / 3, i % 4 * 1.6 - 2.4 }
    -- One in six is a compound: a hammer with a heavy head.
    local hammer = { { capsule = { 0.12, 1.8 } }, { box = { 0.9, 0.4, 0.4 }, offset = { 0, 0.8, 0 }, density = 8 } }
    local shapes = i % 6 == 0 and hammer or { forms[i % 6] }
    local body = world:body({ position = position, angle = i, axis = { 1, 1, 0 }, shapes = shapes })
    body.color = { 0.6 + 0.35 * math.sin(i), 0.6 + 0.35 * math.sin(i + 2), 0.6 + 0.35 * math.sin(i + 4) }
  end
end

function game.start()
  world:body({ type = "static", position = { 0, -0.5, 0 }, box = { 24, 1, 14 } }).color = { 0.5, 0.6, 0.45 }
  local ramp = { type = "static", position = { -3, 1.7, 0 }, box = { 7, 0.3, 8 }, angle = -0.55, axis = { 0, 0, 1 } }
  world:body(ramp).color = { 0.8, 0.72, 0.6 }
  drop()
end

function game:update(dt, input)
  if input:wasPressed("space") then
    drop()
  end
  self.outlines = input:wasPressed("tab") ~= (self.outlines or false)
  world:step(dt)
end

function game:draw(draw)
  draw:setSky("noon")
  draw:setCamera({ position = { 6, 7, 13 }, target = { -1, 2.5, 0 }, fov = 0.8 })
  if self.outlines then
    return world:draw(draw)
  end
  for _, body in ipairs(world:bodies()) do
    draw:setColor(body.color)
    body:draw(draw)
  end
end

corsac.run(game)
