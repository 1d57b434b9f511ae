local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local test = require("corsac.test")

local function four(height)
  return { height, height, height, height }
end

test.it("gets and sets spans, with sloping tops and bottoms", function()
  local land = flat()
  test.deepEqual(land:getBlock(-3, 9), { { bottom = four(-512), top = four(0), material = "rock" } })
  land:setBlock(-3, 9, { { top = 1.01, material = "sand" }, { bottom = { 3, 4, 3, 4 }, top = { 5, 6, 7, 8 } } })
  test.deepEqual(land:getBlock(-2.5, 9.9), {
    { bottom = four(-512), top = four(1), material = "sand" },
    { bottom = { 3, 4, 3, 4 }, top = { 5, 6, 7, 8 }, material = "rock" },
  })
  test.near(land:heightAt(-2.75, 9.5), 6.25)
  test.equal(land:heightAt(-2.75, 9.5, 3), 1)
  test.equal(land:materialAt(-2.5, 0.5, 9.5), "sand")
  test.equal(land:materialAt(-2.5, 3.4, 9.5), nil)
  test.equal(land:materialAt(-2.5, 3.6, 9.5), "rock")

  land:setBlock(-3, 9, {})
  test.equal(land:heightAt(-2.5, 9.5), nil)
  land:resetBlock(-3, 9)
  test.equal(land:heightAt(-2.5, 9.5), 0)
  test.equal(land:stats().editedBlocks, 0)
end)

test.it("digs and builds balls and boxes", function()
  local land = flat({ generator = function() return 0, "grass" end })
  land:dig(0, 0, 0, 3)
  test.equal(land:heightAt(0, 0), -3)
  test.equal(land:heightAt(3, 0), 0)
  test.equal(land:materialAt(0, -3.1, 0), "earth", "digging lays bare what is beneath")
  land:dig(20, -10, 0, 2)
  test.deepEqual({ land:heightAt(20, 0), land:heightAt(20, 0, -1) }, { 0, -12 })
  land:build(40, 10, 0, 2, "snow")
  test.deepEqual({ land:heightAt(40, 0), land:heightAt(40, 0, 11), land:materialAt(40, 8.1, 0) }, { 12, 0, "snow" })

  land:build(80, 1, 0, 1.5, "rock")
  test.equal(land:heightAt(82, 0.01), 0, "a ball on the ground has no brim")

  land:buildBox({ 62, 2, 2 }, { 60, -1, 0 }, "sand")
  test.deepEqual({ land:heightAt(61.9, 1.9), land:heightAt(62, 1), land:heightAt(59.9, 1) }, { 2, 0, 0 })
  land:digBox({ 60, 0, 0 }, { 61, 1, 1 })
  test.equal(#land:getBlock(60, 0), 3)
  land:buildBox({ 60, 0, 0 }, { 61, 1, 1 }, "sand")
  test.deepEqual(land:getBlock(60, 0), land:getBlock(61, 1))
  local edited = land:stats().editedBlocks
  land:dig(100, 50, 0, 5)
  test.equal(land:stats().editedBlocks, edited, "digging air edits nothing")
end)

test.it("casts rays and moves bodies where nothing is resident", function()
  local land = flat()
  land:buildBox({ 5e8 + 4, 0, -3 }, { 5e8 + 5, 3, 3 }, "snow")
  local hit = land:raycast({ 5e8, 1, 0.5 }, { 2, 0, 0 })
  test.match(hit, { distance = 4, x = 5e8 + 4, z = 0, material = "snow" })
  test.deepEqual({ hit.position:unpack() }, { 5e8 + 4, 1, 0.5 })
  test.deepEqual({ hit.normal:unpack() }, { -1, 0, 0 })
  test.equal(land:raycast({ 5e8, 1, 0.5 }, { 1, 0, 0 }, 3.9), nil)
  test.equal(land:raycast({ 0, 1, 0 }, { 0, 1, 0 }), nil)

  local at, grounded, hitWall, hitCeiling = land:move({ 5e8, 1, 0 }, { 100, -50, 0 }, { shape = "box", radius = 0.5 })
  test.near(at.x, 5e8 + 3.5, 0.002)
  test.deepEqual({ at.y, grounded, hitWall, hitCeiling }, { 0, true, true, false })
  test.equal(land:stats().groups, 0)
end)

test.it("repeats at its size, edits included", function()
  local land = corsac.terrain.new({ seed = 2, size = 128, scale = 0.2 })
  test.equal(land:heightAt(5.5, -7.25), land:heightAt(5.5 - 256, 128 - 7.25))
  test.near(land:heightAt(127.99, 40), land:heightAt(0.01, 40), 0.3)
  land:buildBox({ -1, 0, -1 }, { 1, 300, 1 }, "rock")
  test.equal(land:heightAt(127.5, 128.5), 300)
  test.equal(land:stats().editedBlocks, 4)
end)

test.it("refuses bad edits and questions, and changes nothing", function()
  local land, nan = flat(), 0 / 0
  for text, body in pairs({
    ['no material "gold"; use one of "earth"'] = function() land:build(0, 0, 0, 1, "gold") end,
    ["terrain:build: material is nil"] = function() land:build(0, 0, 0, 1) end,
    ["terrain:dig: radius is -1"] = function() land:dig(0, 0, 0, -1) end,
    ["terrain:dig: y is"] = function() land:dig(0, nan, 0, 1) end,
    ["edit at most 1048576 at a time"] = function() land:digBox({ -1e9, 0, -1e9 }, { 1e9, -1, 1e9 }) end,
    ["terrain:digBox: to is nil"] = function() land:digBox({ 0, 0, 0 }) end,
    ["span 2 has its top under"] = function() land:setBlock(0, 0, { { top = 2 }, { bottom = 1, top = 3 } }) end,
    ["a height is 600"] = function() land:setBlock(0, 0, { { top = 600 } }) end,
    ["terrain:setBlock: spans[1]: top is a table"] = function() land:setBlock(0, 0, { { top = { 1, 2 } } }) end,
    ["pass a list of spans"] = function() land:setBlock(0, 0, { top = 1 }) end,
    ['there is no option "tops"'] = function() land:setBlock(0, 0, { { tops = 1 } }) end,
    ["terrain:getBlock: x is 2000000000"] = function() land:getBlock(2e9, 0) end,
    ["terrain:heightAt: z is inf"] = function() land:heightAt(0, math.huge) end,
    ["the direction's length is 0"] = function() land:raycast({ 0, 1, 0 }, { 0, 0, 0 }) end,
    ["terrain:raycast: distance is inf"] = function() land:raycast({ 0, 1, 0 }, { 1, 0, 0 }, math.huge) end,
    ["the motion's length is"] = function() land:move({ 0, 0, 0 }, { nan, 0, 0 }) end,
    ["terrain:move: height is 0.5"] = function() land:move({ 0, 0, 0 }, { 0, 0, 0 }, { height = 0.5 }) end,
    ['pass "capsule" or "box"'] = function() land:move({ 0, 0, 0 }, { 0, 0, 0 }, { shape = "ball" }) end,
    ["top is a table; pass one height, or a list of four"] = function()
      land:setBlock(0, 0, { { top = { 1, 2, 3, 4, 5 } } })
    end,
    ["call it with a colon"] = function() land.heightAt(1, 2) end,
    ["terrain:update: dt is -1"] = function() land:update(-1) end,
    ["the wind's x is 9"] = function() land:setWind(9, 0) end,
    ["terrain:wait: distance is -1"] = function() land:wait(0, 0, -1) end,
  }) do
    test.includes(test.errors(body), text)
  end
  test.equal(land:stats().editedBlocks, 0)

  for y = 1, 63 do
    land:buildBox({ 5, 2 * y, 0 }, { 6, 2 * y + 1, 1 }, "rock")
  end
  test.includes(test.errors(function() land:buildBox({ 0, 200, 0 }, { 9, 201, 1 }, "rock") end), "over 64 spans")
  test.equal(land:stats().editedBlocks, 1)

  land:release()
  land:release()
  test.includes(test.errors(function() land:heightAt(0, 0) end), "the terrain was released")
end)

test.it("refuses bad options", function()
  for text, options in pairs({
    ['there is no option "sead"'] = { sead = 1 },
    ["seed is 0.5"] = { seed = 0.5 },
    ["hills is -1"] = { hills = -1 },
    ["size is 100; pass a multiple of 64"] = { size = 100 },
    ["radius is 3"] = { radius = 3 },
    ["distance is 5000"] = { distance = 5000 },
    ["workers is 1000"] = { workers = 1000 },
    ["water is true"] = { water = true },
    ["wind[2] is nil"] = { wind = { 1 } },
    ['material "ice": color is nil'] = { materials = { ice = {} } },
    ['material "ice": color is 255'] = { materials = { ice = { color = { 255, 0, 0 } } } },
    ['beneath: there is no material "mud"'] = { materials = { ice = { color = { 1, 1, 1 }, beneath = "mud" } } },
    ["the terrain has no texture"] = { materials = { ice = { color = { 1, 1, 1 }, tile = 0 } } },
    ["a material's name is 1"] = { materials = { { color = { 1, 1, 1 } } } },
    ['object 1: there is no material "mud"'] = { objects = { { on = { "mud" } } } },
    ["wind has 3 items; pass 2"] = { wind = { 1, 0, 1 } },
    ["objects is a table; pass a list"] = { objects = { shape = "pine" } },
    ["on is a table; pass a list"] = { objects = { { on = { sand = true } } } },
    ["object 2: spacing is 0"] = { objects = { {}, { spacing = 0 } } },
    ["would be in sight"] = { objects = { { spacing = 1, density = 1, distance = 4000 } } },
    ["mesh is a table; pass a mesh"] = { objects = { { mesh = {} } } },
    ["generator is the string"] = { generator = "hills" },
    ['cannot open "missing.png"'] = { heightMap = "missing.png" },
    ["pixels has 3 bytes"] = { heightMap = { pixels = "abc", width = 2, height = 2 } },
    ["both a generator and a heightMap"] = { heightMap = "a.png", generator = math.max },
  }) do
    test.includes(test.errors(function() corsac.terrain.new(options) end), text)
  end
end)
