-- Retained batches of solids, against the same drawing done directly.

local corsac = require("corsac")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(64)

local function recorded(body)
  local batch = assets:batch()
  draw:beginBatch(batch)
  body()
  draw:endBatch()
  return batch
end

-- Looks at a floor at that point, under a sun with shadows.
local function shown(at, body)
  return picture.render(draw, function()
    draw:clearMaterial()
    draw:setCull()
    draw:setColor(0.5, 0.5, 0.5)
    draw:plane(at[1], at[2] - 1, at[3], 30, 30)
    draw:setColor(1, 1, 1)
    body()
    draw:setCamera({ position = { at[1] + 3, at[2] + 7, at[3] + 9 }, target = at })
    draw:setLighting({ lights = { { dir = { -1, -2, -0.5 }, shadows = { size = 128, cascades = 2, distance = 30 } } } })
  end)
end

local origin = { 0, 0, 0 }

local function expectAlike(kept, direct, note)
  test.greater(direct:differences(shown(origin, function() end), 3), 30, note)
  test.less(kept:differences(direct, 3), 5, note)
end

local quarters, large = solids.quarters(assets, 8), solids.quarters(assets, 600)
local model = assets:model(gltf.write(function(accessor)
  local primitive = gltf.square(accessor)
  primitive.material = 0
  primitive.attributes.JOINTS_0 = accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, true)
  primitive.attributes.WEIGHTS_0 = accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
  return {
    nodes = { { mesh = 0, skin = 0 }, { translation = { 0, 1, 0 } } },
    skins = { { joints = { 1 } } },
    meshes = { { primitives = { primitive } } },
    materials = { { emissiveFactor = { 0, 0.5, 0 } } },
  }
end))
local wedge = assets:mesh({ 0, 0, 0, 2, 0, 0, 0, 2, 1 }, { 0, 1, 2 }, { { name = "position", components = 3 } })
local offCentre = solids.quadMesh(assets, 10, 0, 2, 2)

-- Each solid is placed by the model matrix, so that turning that turns the whole scene.
local function at(x, y, z, body)
  draw:pushModel()
  draw:translate(x, y, z)
  body()
  draw:popModel()
end

local function scene()
  for i = 1, 6 do
    draw:setColor(1, i / 6, 0.2)
    at(1.5 * i - 5, 0, i % 2, function()
      draw:rotate(i)
      draw:cube(0, 0, 0, 1)
    end)
  end
  draw:setColor(1, 1, 1)
  at(3, 0, 3, function() draw:model(model) end)
  at(-4, 0, 3, function() draw:mesh(wedge) end)
  draw:setTexture(quarters)
  at(0, 1, -3, function() draw:sphere(0, 0, 0, 1.5, 8) end)
  draw:setTexture(large)
  at(-12, 0, 3, function() draw:mesh(offCentre) end)
  draw:clearTexture()
  draw:line3D(-4, 2, 0, 4, 2, 1, 2)
  draw:setColor(0, 0, 1, 0.5)
  at(1, 0, 3, function() draw:cube(0, 0, 0, 1.5) end)
  draw:setColor(1, 1, 1)
end

it("draws solids, meshes, models and lines with their shadows, under any model matrix", function()
  local batch = recorded(scene)
  for note, before in pairs({
    ["as it is"] = function() end,
    turned = function()
      draw:translate(1, 0.5, 0)
      draw:rotate(0.6)
      draw:scale(0.8, 1.2, 0.9)
    end,
    ["mirrored, with faces culled"] = function()
      draw:scale(-1, 1, 1)
      draw:setCull("front")
    end,
  }) do
    local function after(what)
      return shown(origin, function()
        before()
        what()
      end)
    end
    expectAlike(after(function() draw:batch(batch) end), after(scene), note)
  end
end)

it("is exact far from the origin, whether it is recorded there or drawn there", function()
  local far, near = { 3e9, 0, -2e9 }, recorded(scene)
  local direct = shown(origin, scene)
  local distant = recorded(function()
    draw:cube(0, 0, 0)
    draw:translate(unpack(far))
    scene()
  end)
  local there = shown(far, function()
    draw:translate(unpack(far))
    scene()
  end)
  expectAlike(shown(far, function() draw:batch(distant) end), there, "recorded there")
  expectAlike(shown(far, function() draw:batch(near, far) end), there, "drawn there")
  expectAlike(shown(origin, function() draw:batch(distant, -far[1], 0, -far[3]) end), direct, "brought back")
end)

it("takes the current colour, blend and material, and keeps a material of its own", function()
  local folder = require("tests.support.command").folder({
    ["lift.glsl"] = "uniform float lift; void vertex(inout Vertex v) { v.position.y += lift; }",
  })
  local material = assets:material(folder .. "/lift.glsl")
  material:set("lift", 100)
  for note, before in pairs({
    tinted = function() draw:setColor(1, 0, 0, 0.5) end,
    added = function()
      draw:setColor(0, 0.3, 0)
      draw:setBlend("add")
    end,
    lifted = function()
      draw:translate(0, -100, 0)
      draw:setMaterial(material)
    end,
  }) do
    local function body()
      draw:cube(0, 0, 0, 3)
    end
    local batch = recorded(body)
    local kept = shown(origin, function() before() draw:batch(batch) end)
    expectAlike(kept, shown(origin, function() before() body() end), note)
  end
  local batch = recorded(function()
    draw:setMaterial(material)
    draw:cube(0, -100, 0, 3)
  end)
  material:set("lift", 0)
  local direct = shown(origin, function() draw:cube(0, 0, 0, 3) end)
  expectAlike(shown(origin, function() draw:batch(batch) end), direct, "own")
end)

it("keeps the order of flat meshes that lie in one plane", function()
  local function rugs()
    for i = 1, 40 do
      draw:setColor(i % 2, i % 3 / 2, 1)
      draw:setTexture(i % 4 == 0 and quarters or nil)
      draw:plane(i * 7 % 9 - 4, 0, i * 5 % 7 - 3, 2, 2)
    end
    draw:clearTexture()
    draw:setColor(1, 1, 1)
  end
  local batch = recorded(rugs)
  local function fromAbove(body)
    return picture.render(draw, function()
      draw:setCamera({ position = { 0, 8, 0 }, orthoHeight = 16 })
      body()
    end)
  end
  test.equal(fromAbove(function() draw:batch(batch) end):differences(fromAbove(rugs), 1), 0)
end)

it("culls in chunks, though the instances came in no order, and shadows come from out of sight", function()
  local random = corsac.math.Random.new(1)
  local places = {}
  for i = 1, 20000 do
    places[i] = { random:number(-300, 300), i == 1 and 0 or random:number(0, 1), random:number(-300, 300) }
  end
  places[1] = { 10, 20, 5 }
  local function field()
    for i, place in ipairs(places) do
      draw:cube(place[1], place[2], place[3], i == 1 and 3 or 1)
    end
  end
  local function near(body)
    return picture.render(draw, function()
      draw:plane(0, -1, 0, 30, 30)
      body()
      draw:setCamera({ position = { 0, 12, 1 }, far = 30 })
      local shadows = { size = 128, cascades = 1, distance = 20 }
      draw:setLighting({ lights = { { dir = { -1, -2, -0.5 }, shadows = shadows } } })
    end)
  end
  local batch = recorded(field)
  local kept, stats = near(function() draw:batch(batch) end), draw:stats()
  test.truthy(stats.visibleInstances < 1500 and stats.shadowInstances < 2500 and stats.drawCalls < 8)
  test.less(kept:differences(near(field), 3), 5)
end)

it("casts no shadow after endShadowCasters", function()
  local function body()
    draw:cube(0, 1, 0, 3)
  end
  local batch = recorded(body)
  for _, isBefore in ipairs({ true, false }) do
    local function ended(what)
      return shown(origin, function()
        local first, second = what, function() draw:endShadowCasters() end
        if not isBefore then
          first, second = second, first
        end
        first()
        second()
      end)
    end
    expectAlike(ended(function() draw:batch(batch) end), ended(body), tostring(isBefore))
  end
end)

it("blends translucent solids with each other under lighten and darken", function()
  for _, blend in ipairs({ "lighten", "darken" }) do
    local function pile()
      draw:setBlend(blend)
      draw:setColor(1, 0, 1, 0.4)
      draw:translate(5, 0, 0)
      for _ = 1, 4 do
        draw:translate(0.5, 0.25, 0)
        draw:plane(0, 0, 0, 3, 2)
      end
    end
    local function placed(body)
      return shown(origin, function()
        draw:rotate(0.6, 0, 1, 0)
        draw:translate(-6, 0, 1)
        body()
      end)
    end
    local batch = recorded(pile)
    expectAlike(placed(function() draw:batch(batch) end), placed(pile), blend)
  end
end)

it("keeps a mesh as it was recorded", function()
  local mesh = solids.quadMesh(assets, -2, 0, 4, 4)
  local batch = recorded(function() draw:mesh(mesh) end)
  local direct = shown(origin, function() draw:mesh(mesh) end)
  mesh:update(solids.quad(0, 0, 1, 1), { 0, 1, 2 })
  mesh:release()
  expectAlike(shown(origin, function() draw:batch(batch) end), direct, "released")
end)
