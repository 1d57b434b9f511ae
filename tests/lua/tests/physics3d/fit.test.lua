-- How a world fits the rest of the engine.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local support = require("tests.support.physics3d")
local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("keeps running through a live reload", function()
  watch.play({
    ["m.lua"] = [[
      local M = {}
      local world = require("corsac").physics3d.new()
      world:body({ type = "static", box = { 100, 1, 100 } })
      local hero = world:character({ position = { 0, 9, 0 } })
      hero.coins = 3
      function M.get() return world, hero end
      return M]],
  }, function(driver, t)
    local M = require("m")
    local world, hero = M.get()
    world:step(2)
    hero.coins = 5
    local _, y = hero:position()
    driver.edit("m.lua", "function M.get", "world:body({ sphere = 1, position = { 5, 5, 5 } })\nfunction M.get")
    t.truthy(M.get() == world and select(2, M.get()) == hero and hero:isGrounded())
    t.deepEqual({ world:bodyCount(), hero.coins, (select(2, hero:position())) }, { 3, 5, y })
  end)
end)

test.it("draws a body in the same place by every call, a million units out", function()
  local draw, assets = picture.newDraw(32)
  local world, cube = support.weightless(), assets:cube()
  local body = world:body({ position = { 1e6 + 0.4, 0.2, 0 }, box = 1, angle = 0.7, axis = { 1, 2, 3 } })
  local function covered(paint)
    draw:beginFrame()
    draw:setClearColor(0, 0, 0)
    draw:setCamera({ position = { 1e6, 0, 4 }, target = { 1e6, 0, 0 } })
    paint()
    draw:endFrame()
    local count, sum, rgba = 0, 0, select(3, draw:capturePixels())
    for i = 1, #rgba, 4 do
      count, sum = count + (rgba:byte(i) > 0 and 1 or 0), sum + (rgba:byte(i) > 0 and (i - 1) / 4 % 32 or 0)
    end
    return count, sum / count
  end
  local expected = { covered(function()
    draw:pushModel()
    draw:translate(1e6 + 0.4, 0.2, 0)
    draw:rotate(0.7, 1, 2, 3)
    draw:mesh(cube)
    draw:popModel()
  end) }
  test.truthy(expected[1] > 40)
  for _, paint in ipairs({
    function() body:draw(draw) end,
    function() body:draw(draw, cube) end,
    function() world:drawBodies(draw, cube) end,
    function() draw:instances(cube, world:instances()) end,
  }) do
    support.expect(expected, 1, covered(paint))
  end
  test.near(select(2, covered(function() world:draw(draw) end)), expected[2], 1.5)
end)

test.it("takes a level and a prop from a model", function()
  local _, assets = picture.newDraw(4)
  local model = assets:model("../../examples/3d/animated_model/character.glb")
  local bounds = model:bounds()
  local scale = 2 / (bounds.max.y - bounds.min.y)
  local world = support.floored()
  local statue = world:body({ type = "static", position = { 20, 0, 0 }, mesh = model, scale = scale })
  test.near(select(5, statue:bounds()), bounds.max.y * scale, 1e-5)
  local prop = world:body({ position = { 0, 4, 0 }, angle = 1, axis = { 1, 0, 1 }, mesh = model, scale = scale })
  support.run(world, 15)
  test.falsy(prop:isAwake())
  local x, _, z = prop:centerOfMass()
  test.near(select(8, world:shapecast({ box = { 9, 2, 9 } }, x, -2, z, x, 0, z, { type = "dynamic" })), 0.5, 2e-3)
  -- Its pieces leave out the air between its limbs.
  local share = prop:mass() / corsac.physics3d.new():body({ hull = model, scale = scale }):mass()
  test.truthy(share > 0.2 and share < 0.9, share)
end)

test.it("replays exactly", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      local world, random, frames = corsac.physics3d.new(), corsac.math.Random.new(), 0
      world:terrain(corsac.terrain.new({ seed = 7, workers = 2 }))
      corsac.run({ update = function(_, dt)
        world:body({ position = { 30 + random:number(), 7, 430 + random:number() }, box = 0.5 })
        world:step(4 * dt)
        frames = frames + 1
        for _, body in ipairs(frames == 20 and world:bodies() or {}) do
          print(("%a %a %a"):format(body:position()))
        end
      end })]],
  })
  local path = folder .. "/run.replay"
  local played = command.run({ "run", folder, "--headless", "--size", "8x8", "--frames", "20", "--record", path })
  local replayed = command.run({ "run", folder, "--headless", "--replay", path })
  test.equal(select(2, played.stdout:gsub("\n", "")), 21, played.stderr)
  test.equal(replayed.stdout, played.stdout, replayed.stderr)
end)
