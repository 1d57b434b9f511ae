-- A windmill with a motor, a lift on a slider, a weight on a spring, a chain, and a bridge that breaks. Space drops a
-- weight on the bridge.

local corsac = require("corsac")

local game = {}
local world = corsac.physics3d.new()

function game:start()
  world:body({ type = "static", position = { 0, -0.5, 0 }, box = { 30, 1, 12 } })

  local cross = { { box = { 4, 0.4, 0.2 } }, { box = { 0.4, 4, 0.2 } } }
  local sails = world:body({ position = { -7, 3, 0 }, shapes = cross })
  world:joint({ type = "hinge", a = sails, axis = { 0, 0, 1 }, motor = { speed = 1.5, force = 50 } })

  local lift = world:body({ position = { -3, 0.3, 0 }, box = { 1.6, 0.2, 1.6 } })
  self.lift = world:joint({ type = "slider", a = lift, limits = { 0, 3 }, motor = { speed = 1.5, force = 40 } })
  world:body({ position = { -3, 0.8, 0 }, box = 0.7 })

  local weight = world:body({ position = { 0, 4, 0 }, sphere = 0.45 })
  world:joint({ type = "spring", a = weight, anchorB = { 0, 6, 0 }, length = 2, frequency = 0.6, damping = 0.02 })

  local last
  for i = 1, 7 do
    local link = world:body({ position = { 4 + 0.5 * i, 6, 0 }, box = { 0.45, 0.18, 0.18 } })
    world:joint({ type = "ball", a = link, b = last, anchor = { 3.75 + 0.5 * i, 6, 0 } })
    last = link
  end

  -- The planks hang on an arc, since a straight bridge would need an endless force.
  local function onArc(angle)
    return { 5.6 + 6 * math.sin(angle), 7.2 - 6 * math.cos(angle), 2 }
  end
  local across = { 0, 0, 1 }
  last = nil
  for i = 1, 9 do
    local angle = 0.13 * (i - 4.5)
    local plank = i < 9 and world:body({ position = onArc(angle), angle = angle, axis = across, box = { 0.7, 0.2, 2 } })
    local a, b = plank or last, plank and last or nil
    world:joint({ type = "hinge", a = a, b = b, anchor = onArc(angle - 0.065), axis = across, breakForce = 300 })
    last = plank
  end
end

function game:update(dt, input)
  if input:wasPressed("space") then
    world:body({ position = { 5.5, 4, 2 }, box = 0.9, mass = 4 })
  end
  self.lift:setMotor(world:time() % 5 < 2.5 and 1.5 or -1.5)
  world:step(dt)
end

function game.draw(_, draw)
  draw:setSky(15)
  draw:setCamera({ position = { 2, 6, 17 }, target = { 0, 2.5, 0 }, fov = 0.75 })
  for _, body in ipairs(world:bodies()) do
    draw:setColor(body:type() == "static" and { 0.5, 0.58, 0.45 } or { 0.85, 0.62, 0.36 })
    body:draw(draw)
  end
  draw:setColor(0.2, 0.2, 0.25)
  for _, joint in ipairs(world:joints()) do
    draw:line3D(joint:anchors())
  end
end

corsac.run(game)
