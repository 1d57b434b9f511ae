local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local picture = require("tests.support.picture")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect, run = support.expect, support.run

local function on(land)
  local world = corsac.physics3d.new()
  return world, world:terrain(land)
end

local function heightOf(body)
  return (select(2, body:position()))
end

test.it("holds bodies anywhere, with nothing drawn or streamed", function()
  local land = corsac.terrain.new({ seed = 7, water = false, objects = {}, caves = 0, workers = 1 })
  local world, ground = on(land)
  local crates = {}
  for i = 1, 12 do
    local x, z = 1e6 * (i % 3) + 37 * i, -91 * i
    crates[i] = world:body({ position = { x, land:heightAt(x, z) + 40, z }, box = 1, friction = 4 })
    local body, _, y = world:raycast(x + 2, 500, z, x + 2, -500, z)
    test.truthy(body == ground)
    test.near(y, land:heightAt(x + 2, z), 1e-6)
  end
  run(world, 10)
  for _, crate in ipairs(crates) do
    local x, y, z = crate:position()
    test.truthy(y > land:heightAt(x, z) + 0.3 and crate:touching()[1] == ground)
  end
end)

test.it("follows edits, under sleeping bodies too", function()
  local land = flat()
  local world = on(land)
  local crate = world:body({ position = { 8, 0.5, 8 }, box = 1 })
  local hero = world:character({ position = { 7, 1, 9 } })
  run(world, 2)
  test.falsy(crate:isAwake())
  land:digBox({ 5, -3, 5 }, { 11, 1, 11 })
  run(world, 2)
  expect({ -2.5, -2.1 }, 3e-3, heightOf(crate), heightOf(hero))
  hero:walk(-3, 0)
  run(world, 2)
  test.near(hero:position(), 5.3, 5e-3)
  hero:walk(0, 0)
  land:buildBox({ 5, -3, 5 }, { 11, 4, 11 }, "rock")
  run(world, 1)
  expect({ 4.5, 4.9 }, 3e-3, heightOf(crate), heightOf(hero))
  land:release()
  run(world, 2)
  test.truthy(heightOf(crate) < -10)
end)

test.it("has no seams between its blocks or its squares, and stops a fast body", function()
  local world = on(flat())
  local crate = world:body({ position = { -20, 0.5, -20 }, velocity = { 9, 0, 7 }, box = 1, friction = 0 })
  local bullet = world:body({ position = { 3, 300, 60 }, velocity = { 0, -3000, 0 }, sphere = 0.05 })
  run(world, 4, function()
    expect({ 9, 0, 7 }, 0.01, crate:velocity())
    test.truthy(heightOf(bullet) > 0)
  end)
end)

test.it("floats bodies in its water", function()
  local world = on(flat({ water = 10 }))
  local raft = world:body({ position = { 0, 12, 0 }, box = { 4, 0.5, 4 }, angle = 0.5, axis = { 1, 0, 1 } })
  local buoy = world:body({ position = { 9, 2, 0 }, sphere = 1, buoyancy = 3 })
  local stone = world:body({ position = { -9, 12, 0 }, sphere = 1, buoyancy = 0.4 })
  local swimmer = world:character({ position = { 0, 12, 9 } })
  run(world, 40)
  expect({ 10, 0.5, 1 / 3, 1 }, 0.02, heightOf(raft), raft:submerged(), buoy:submerged(), heightOf(stone))
  test.near(select(2, raft:toWorld(0, 1, 0)), 11, 0.02)
  test.near(swimmer:submerged(), 1 / 1.3, 0.02)
end)

test.it("stops rays and bodies at trees and rocks, until their ground is dug", function()
  for _, shape in ipairs({ "tree", "pine", "rock" }) do
    local land = flat({
      size = 64, objects = { { shape = shape, on = { "rock" }, spacing = 16, density = 1, scale = 2 } },
    })
    local hit
    for z = 0, 16, 0.1 do
      hit = hit or land:raycast({ -64, 0.3, z }, { 1, 0, 0 }, 16)
    end
    test.deepEqual(hit.object, 1)
    local x, z = hit.x + 0.5, hit.z + 0.5
    while not land:raycast({ x, 0.3, z - 9 }, { 0, 0, 1 }, 12) do
      x = x + (x < hit.position.x and 0.1 or -0.1)
    end
    local top = assert(land:raycast({ x, 0.3, z - 9 }, { 0, 0, 1 }, 12), shape)
    local world, ground = on(land)
    test.truthy(world:raycast(x, 0.3, z - 9, x, 0.3, z + 3) == ground)
    test.near(select(8, world:shapecast({ sphere = 0.001 }, x, 0.3, z - 9, x, 0.3, z + 3)) * 12, top.distance, 0.02)
    test.near(land:raycast({ x + 128, 0.3, z - 9 }, { 0, 0, 1 }, 12).distance, top.distance, 1e-9)
    for _, form in ipairs({ "capsule", "box" }) do
      local at = land:move({ x, 0, z - 6 }, { 0, -0.1, top.position.z - z + 6.1 }, { shape = form, step = 0 })
      test.truthy(support.length(at.x - x, at.y, at.z - top.position.z - 0.1) > 0.2, shape)
    end
    land:digBox({ hit.x, -1, hit.z }, { hit.x + 1, 1, hit.z + 1 })
    test.falsy(land:raycast({ x, 0.3, z - 5 }, { 0, 0, 1 }, 7))
    test.falsy(world:shapecast({ sphere = 0.1 }, x, 0.3, z - 5, x, 0.3, z + 2))
  end
end)

test.it("makes a game's own object solid as it is shaped, unless it is low or is told not to be", function()
  local _, assets = picture.newDraw(4)
  -- A table: a top on one thin leg.
  local shape = support.boxes({ -0.1, 0, -0.1, 0.1, 3, 0.1 }, { -2, 3, -2, 2, 3.2, 2 })
  local vertices = {}
  for i = 1, #shape.positions, 3 do
    table.move({ shape.positions[i], shape.positions[i + 1], shape.positions[i + 2], 0, 1, 0, 0, 0 }, 1, 8,
      #vertices + 1, vertices)
  end
  local mesh = assets:mesh(vertices, shape.indices)
  local function topOf(rule)
    rule.mesh, rule.on, rule.spacing, rule.density = mesh, { "rock" }, 16, 1
    local land = flat({ objects = { rule } })
    for i = 0, 160 ^ 2 - 1 do
      local hit = land:raycast({ i % 160 / 10, 9, math.floor(i / 160) / 10 }, { 0, -1, 0 })
      if hit.object then
        return hit, land
      end
    end
  end
  local hit, land = topOf({})
  local x, z = hit.x + 0.5, hit.z + 0.5
  local landed, grounded = land:move({ x, 9, z }, { 0, -20, 0 })
  test.truthy(grounded and hit.material == "rock")
  test.near(landed.y, hit.position.y, 1e-6)
  local under, _, hitWall = land:move({ x - 5, 0, z + 1.1 }, { 10, -0.1, 0 })
  test.truthy(not hitWall and under.x > x + 4.9 and under.y == 0)
  test.falsy(topOf({ solid = false }) or topOf({ scale = 0.2 }))
  test.truthy(topOf({ scale = 0.2, solid = true }))
end)
