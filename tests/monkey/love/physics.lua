-- Hints for love.physics. docs/sanitizers.md has the format.

local dice = require("dice")
local given = require("love_api.given")
local pool = require("love_api.pool")

local physics = love.physics

local function body(world)
  return physics.newBody(world or pool.right("World"), dice.whole(0, 30), dice.whole(0, 30), "dynamic")
end

local function fixture(world)
  return physics.newFixture(body(world), pool.right("Shape") or physics.newCircleShape(20))
end

local hints = {
  World = function()
    return physics.newWorld(0, 50)
  end,
  Body = body,
  Fixture = fixture,
  Shape = function()
    return physics.newCircleShape(20)
  end,
  Contact = function()
    local world = physics.newWorld()
    for _ = 1, 2 do
      physics.newFixture(body(world), physics.newCircleShape(40))
    end
    world:update(0.01)
    pool.collect(world)
    return world:getContacts()[1]
  end,

  ["love.physics.newPolygonShape"] = given(0, 0, 30, 0, 30, 30, 0, 40),
  ["love.physics.newChainShape"] = given(false, 0, 0, 30, 0, 30, 30, 0, 40),
  ["love.physics.newCircleShape"] = given(1, 2, 20),
  ["love.physics.newRectangleShape"] = given(20, 30),
  ["love.physics.newEdgeShape"] = given(0, 0, 30, 5),
  ["love.physics.setMeter"] = given(30),
  ["love.physics.newGearJoint"] = function()
    local world = pool.right("World")
    local ground = physics.newBody(world)
    return physics.newRevoluteJoint(ground, body(world), 0, 0), physics.newRevoluteJoint(ground, body(world), 9, 0), 2
  end,
  ["love.physics.newMouseJoint"] = function()
    return fixture():getBody(), 3, 4
  end,
  ["World:update"] = { arguments = given(1 / 60, 8, 3), most = 1000 },
  ["World:setCallbacks"] = function()
    local callback = require("love_api.calls").callback
    return callback(), callback(), callback(), callback()
  end,
  ["World:setContactFilter"] = function()
    return require("love_api.calls").callback()
  end,
  ["*:getWorldPoints"] = given(1, 2, 3, 4),
  ["*:getLocalPoints"] = given(1, 2, 3, 4),
  ["*:setUserData"] = given({ 1 }),
}

for kind, rest in pairs({
  Distance = { 0, 0, 9, 9 },
  Friction = { 1, 2 },
  Motor = { 0.3 },
  Prismatic = { 1, 2, 1, 0 },
  Pulley = { 0, -50, 30, -50, 0, 0, 30, 0, 1 },
  Revolute = { 1, 2 },
  Rope = { 0, 0, 9, 9, 40 },
  Weld = { 1, 2 },
  Wheel = { 1, 2, 0, 1 },
}) do
  hints["love.physics.new" .. kind .. "Joint"] = function()
    local world = pool.right("World")
    return body(world), body(world), unpack(rest)
  end
end

for _, kind in ipairs({ "PolygonShape", "ChainShape", "EdgeShape" }) do
  hints[kind] = function()
    return physics["new" .. kind](hints["love.physics.new" .. kind]())
  end
end
hints.CircleShape = hints.Shape
for kind in ("Distance Friction Gear Motor Mouse Prismatic Pulley Revolute Rope Weld Wheel"):gmatch("%a+") do
  hints[kind .. "Joint"] = function()
    return physics["new" .. kind .. "Joint"](hints["love.physics.new" .. kind .. "Joint"]())
  end
end

return hints
