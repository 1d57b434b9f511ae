-- Maths. The sides' generators differ, but their means do not.

local support = require("scenes.wide.support")

local calculated, meanOf = support.calculated, support.meanOf

calculated("noise", "100,000 samples of 2D noise", 100000, "noise", function(corsac)
  local noise = corsac.math.Noise.new({ seed = 1 })
  return meanOf(function(i)
    return noise:at(i % 317 * 0.13, i * 0.0004)
  end)
end, function()
  return meanOf(function(i)
    return 2 * love.math.noise(i % 317 * 0.13, i * 0.0004) - 1
  end)
end)

calculated("dice", "200,000 random integers", 200000, "RandomGenerator:random", function(corsac)
  local generator = corsac.math.Random.new(1)
  return meanOf(function()
    return generator:integer(1, 5)
  end)
end, function()
  local generator = love.math.newRandomGenerator(1)
  return meanOf(function()
    return generator:random(1, 5)
  end)
end)

local function steering(Vec2)
  local bodies, target = {}, Vec2.new(3, 4)
  return meanOf(function(i)
    local body = bodies[i] or { position = Vec2.new(i, 1), velocity = Vec2.new(0, 0) }
    bodies[i] = body
    body.velocity = body.velocity * 0.9 + (target - body.position):normalized() * 0.1
    body.position = body.position + body.velocity * 0.016
    return body.velocity:length()
  end)
end

calculated("vectors", "20,000 bodies steered with vectors", 20000, "a plain class", function(corsac)
  return steering(corsac.math.Vec2)
end, function()
  local Plain = {}
  Plain.__index = Plain
  function Plain.new(x, y)
    return setmetatable({ x = x, y = y }, Plain)
  end
  function Plain.__add(a, b)
    return Plain.new(a.x + b.x, a.y + b.y)
  end
  function Plain.__sub(a, b)
    return Plain.new(a.x - b.x, a.y - b.y)
  end
  function Plain.__mul(a, b)
    return Plain.new(a.x * b, a.y * b)
  end
  function Plain:length()
    return math.sqrt(self.x * self.x + self.y * self.y)
  end
  function Plain:normalized()
    local length = self:length()
    return length > 0 and Plain.new(self.x / length, self.y / length) or Plain.new(0, 0)
  end
  return steering(Plain)
end)

calculated("generators", "5,000 new random generators", 5000, "newRandomGenerator", function(corsac)
  return meanOf(function(i)
    return corsac.math.Random.new(i):number() / 4
  end)
end, function()
  return meanOf(function(i)
    return love.math.newRandomGenerator(i):random() / 4
  end)
end)

calculated("inverses", "20,000 points, each through a new inverse", 20000, "inverseTransformPoint", function(corsac)
  local mat4, Vec3 = corsac.math.mat4, corsac.math.Vec3
  return meanOf(function(i)
    return mat4.transformPoint(mat4.inverse(mat4.translate(i, 2, 0)), Vec3.new(i + 5, 0, 0)).x
  end)
end, function()
  local transform = love.math.newTransform()
  return meanOf(function(i)
    return (transform:reset():translate(i, 2):inverseTransformPoint(i + 5, 0))
  end)
end)
