-- Khronos's sample models that are made to show a viewer's faults, each judged as its own description says.

local picture = require("tests.support.picture")
local shared = require("tests.support.shared")
local test = require("corsac.test")

local size = 240
local draw, assets = picture.newDraw(size, size)

local function sample(name)
  return assets:model(shared.path(("gltf/%s/%s.gltf"):format(name, name)))
end

-- Looks at the origin, and sees `height` units. Gives the picture, and a function that reads it at a point in those.
local function render(model, eye, height, lighting)
  local seen = picture.render(draw, function()
    draw:setCamera({ position = eye, orthoHeight = height })
    if lighting then
      draw:setLighting(lighting)
    end
    draw:model(model)
  end)
  return seen, function(x, y)
    return seen:at((x / height + 0.5) * size, (y / height + 0.5) * size)
  end
end

shared.it("TextureSettingsTest shows green and no red in each row of its test column", function()
  local _, at = render(sample("TextureSettingsTest"), { 0, 0, 20 }, 12)
  for row, y in ipairs({ 2.54, 1.52, 0.47, -0.57, -1.6, -2.64, -3.68, -4.71 }) do
    local red, green = 0, 0
    for x = 0.1, 0.85, 0.05 do
      for dy = -0.35, 0.35, 0.05 do
        local r, g, b = at(x, y + dy)
        red, green = red + (r > 2 * math.max(g, b) and 1 or 0), green + (g > 1.5 * math.max(r, b) and 1 or 0)
      end
    end
    assert(red == 0 and green > 10, ("row %d has %d red points and %d green ones"):format(row, red, green))
  end
end)

shared.it("NormalTangentTest lights each mapped bump as the real one beside it, from either side", function()
  local model = sample("NormalTangentTest")
  for _, side in ipairs({ 1, -1 }) do
    for _, dir in ipairs({ { 1, 0.2, -0.5 * side }, { -0.2, -1, -0.5 * side } }) do
      local lighting = { physical = true, ambient = { 0, 0, 0 }, lights = { { dir = dir } } }
      local _, at = render(model, { 0, 0, 10 * side }, 2.4, lighting)
      -- Where the middle of a bump's light lies, from the bump's own.
      local function brightSpot(x, y)
        local total, sumX, sumY = 1e-9, 0, 0
        for dx = -0.065, 0.066, 0.01 do
          for dy = -0.065, 0.066, 0.01 do
            local light = (at(x * side + dx, y + dy)) ^ 2
            total, sumX, sumY = total + light, sumX + light * dx, sumY + light * dy
          end
        end
        return sumX / total, sumY / total
      end
      for _, x in ipairs({ -0.96, -0.16, 0.64 }) do
        for y = -0.8, 0.81, 0.4 do
          local realX, realY = brightSpot(x, y)
          local mappedX, mappedY = brightSpot(x + 0.32, y)
          local place = ("the pair at %g, %g from z = %d"):format(x, y, side)
          assert(math.sqrt(realX ^ 2 + realY ^ 2) > 0.02, place .. " has no highlight")
          test.near(mappedX, realX, 0.015, place)
          test.near(mappedY, realY, 0.015, place)
        end
      end
    end
  end
end)

shared.it("AnimatedMorphCube becomes a slab and then a wedge", function()
  local pose = sample("AnimatedMorphCube"):pose()
  pose:play("Square")
  -- A time, and the depths of the cube's bottom and top then.
  for _, moment in ipairs({ { 0, 2, 2 }, { 5 / 3, 0.13, 0.11 }, { 10 / 3, 2, 0.01 } }) do
    pose:seek(moment[1])
    local seen = render(pose, { 10, 0, 0 }, 2.4)
    for i, row in ipairs({ 20, 219 }) do
      local depth = seen:count(function(r, _, _, _, _, y)
        return y == row and r > 0
      end) / 100
      test.near(depth, moment[i + 1], 0.04, ("at %.2f s"):format(moment[1]))
    end
  end
end)
