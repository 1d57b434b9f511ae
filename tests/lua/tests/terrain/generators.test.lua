local command = require("tests.support.command")
local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local picture = require("tests.support.picture")
local test = require("corsac.test")

-- Over a wide grid: the lowest and highest ground, the share that has a cave, and the materials on top.
local function survey(options)
  local land, found = corsac.terrain.new(options), { low = math.huge, high = -math.huge, caves = 0, materials = {} }
  for x = -2000, 2000, 67 do
    for z = -2000, 2000, 67 do
      local spans = land:getBlock(x, z)
      local top = spans[#spans]
      found.low, found.high = math.min(found.low, top.top[1]), math.max(found.high, top.top[1])
      found.caves, found.materials[top.material] = found.caves + (#spans - 1) / 3600, true
    end
  end
  land:release()
  return found
end

test.it("makes seas, meadows, peaks and caves, as its parameters ask", function()
  local usual = survey({ seed = 1 })
  test.less(usual.low, -5)
  test.greater(usual.high, 80)
  test.greater(usual.caves, 0.02)
  test.match(usual.materials, { sand = true, grass = true, snow = true })
  test.deepEqual(survey({ seed = 1 }), usual)
  test.notEqual(survey({ seed = 2 }).high, usual.high)

  local plain = survey({ seed = 1, hills = 2, mountains = 0, cliffs = 0, caves = 0, water = false })
  test.less(plain.high - plain.low, 8)
  test.deepEqual({ plain.caves, plain.materials }, { 0, { grass = true } })
  test.greater(survey({ seed = 1, hills = 2, mountains = 0, cliffs = 1 }).high, 20)
end)

test.it("makes flat tops at whole heights without slopes", function()
  local land = flat({ slopes = false, generator = function(x) return x / 3 end })
  test.deepEqual(land:getBlock(4, 0)[1].top, { 1, 1, 1, 1 })
  test.equal(land:heightAt(5.9, 0), 2)
end)

test.it("reads a height map from pixels or a file", function()
  local pixels = picture.pixels(4, 2, function(x, y)
    local grey = 51 * (x + y)
    return grey, grey, grey
  end)
  local path = os.tmpname()
  command.write(path, corsac.png.encode(4, 2, pixels))
  for _, map in ipairs({ { pixels = pixels, width = 4, height = 2 }, { path = path } }) do
    map.low, map.high, map.scale = 0, 50, 2
    local land = corsac.terrain.new({ heightMap = map })
    test.deepEqual({ land:heightAt(0, 0), land:heightAt(-1, 0), land:heightAt(0, -2) }, { 30, 25, 20 })
    test.deepEqual({ land:heightAt(-900, -900), land:heightAt(900, 900) }, { 0, 40 })
  end
  os.remove(path)
end)

test.it("keeps all 16 bits of a height map that has them", function()
  -- Its greys are 0, 32768, 32832 and 65535. The middle two are the same in 8 bits.
  local land = corsac.terrain.new({ heightMap = { path = "tests/terrain/grey16.png", low = -512, high = 512 } })
  local heights = { land:heightAt(-2, 0), land:heightAt(-1, 0), land:heightAt(0, 0), land:heightAt(1, 0) }
  test.deepEqual(heights, { -512, 0, 1, 512 })
end)

test.it("keeps a local shared between the functions that use it", function()
  local height, material = 0, nil
  local function measure(x)
    height, material = 2 * x, x > 9 and "snow"
  end
  local land = flat({
    generator = function(x)
      measure(x)
      return height, material
    end,
  })
  test.deepEqual({ land:heightAt(5, 0), land:materialAt(5, 0, 0), land:materialAt(10, 0, 0) }, { 10, "grass", "snow" })
end)

test.it("runs a game's function, with copies of the locals that it uses", function()
  local noise, floor = corsac.math.Noise.new({ seed = 4, frequency = 0.1 }), math.floor
  local Band = { __index = { material = "snow" } }
  local settings = { height = 20, [false] = 3, band = setmetatable({}, Band) }
  settings.itself = settings
  local function steps(n)
    return n > 0 and 1 + steps(n - 1) or 0
  end
  local function generator(x, z)
    local height = floor(settings.itself.height * noise:at(x, z)) + steps(settings[false]) + corsac.math.sign(x)
    return height, settings.band.material, -40, -36
  end
  local land = flat({ generator = generator, workers = 3 })
  land:wait(0, 0)
  for x = -20, 20, 7 do
    test.equal(land:heightAt(x, 3), (generator(x, 3)))
  end
  test.equal(land:heightAt(2, 2, -37), -40)
  test.equal(land:getBlock(2, 2)[2].material, "snow")
  local before = generator(500, 0)
  settings.height = 1000
  test.equal(land:heightAt(500, 0), before)
end)

test.it("does not hold up a frame for a slow function", function()
  local gate = os.tmpname()
  local land = flat({
    blocking = false,
    generator = function()
      local file = io.open(gate)
      while file do
        file:close()
        file = io.open(gate)
      end
      return 0
    end,
  })
  local draw = picture.newDraw(16)
  local ok, problem = pcall(picture.frame, draw, function()
    draw:setCamera({ position = { 0, 5, 5 } })
    land:draw(draw)
    test.equal(land:preload(0, 5), 0)
  end)
  -- Windows refuses while the generator has it open.
  repeat
  until os.remove(gate)
  assert(ok, problem)
  land:wait(0, 5)
  test.equal(land:preload(0, 5), 1)
end)

test.it("reports what goes wrong in a game's function", function()
  for text, generator in pairs({
    ["generators.test.lua:%d+: no land here; it runs on a worker"] = function() error("no land here") end,
    ["gave nil as the height at"] = function() end,
    ["gave number as the material"] = function() return 1, 2 end,
    ["gave string as the cave's ceiling"] = function() return 1, nil, 0, "high" end,
    ["gave half a cave at"] = function() return 9, nil, -5 end,
    ["gave 900 as the height at"] = function() return 900 end,
    ["gave %-inf as the height at"] = function() return -math.huge end,
    ["gave %-600 as the cave's floor at"] = function() return 0, nil, -600, -5 end,
    ["gave a third cave at"] = function() return 50, nil, 0, 1, 2, 3, 4, 5 end,
    ["gave two different answers at"] = function() return 9 * math.random() end,
    ["gave NaN at"] = function() return 0 / 0 end,
    ['no material "lava"'] = function() return 0, "lava" end,
  }) do
    local land = flat({ generator = generator })
    test.match(test.errors(function() land:heightAt(0, 0) end), text)
    test.match(test.errors(function() land:wait(0, 0) end), text)
  end

  local held = { file = io.stdout }
  local problem = test.errors(function() flat({ generator = function() return held and 0 end }) end)
  test.includes(problem, "the generator uses held.file, a userdata, which cannot be copied")
end)

test.it("does not let a function read one of the game's globals as nil", function()
  rawset(_G, "STEEP", true)
  local land = flat({ generator = assert(load("return STEEP and 9 or 0")) })
  rawset(_G, "STEEP", nil)
  test.includes(test.errors(function() land:heightAt(0, 0) end), "it reads the game's global STEEP")
end)

test.it("gives a function all the instructions that it needs to start", function()
  local total
  local land = flat({
    generator = function(x)
      if not total then
        total = 0
        pcall(function()
          for _ = 1, 1e7 do
            total = total + 1
          end
        end)
      end
      return total / 1e6 + x
    end,
  })
  test.deepEqual({ land:heightAt(0, 0), land:heightAt(5, 0) }, { 10, 15 })
end)

test.it("rounds off the highest mountains below the top of the world", function()
  local found = survey({ seed = 1, hills = 200, mountains = 400, scale = 0.2 })
  test.greater(found.high, 448)
  test.less(found.high, 500)
end)
