local command = require("tests.support.command")
local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local test = require("corsac.test")

local function pathOf(name)
  return ("%s/%s.terrain"):format(corsac.storage.folder(), name)
end

local function write(name, bytes)
  flat():save("first") -- makes the folder
  command.write(pathOf(name), bytes)
end

local function fixture(name)
  return command.read(("tests/terrain/%s.terrain"):format(name))
end

local brick = { brick = { color = { 1, 0.5, 0.5 } } }

test.it("keeps edits through unloading, saving and loading", function()
  local land = corsac.terrain.new({ seed = 9, distance = 16, materials = brick })
  local ground = land:heightAt(0, 0)
  land:wait(0, 0)
  land:dig(0, ground - 1, 0, 4)
  land:build(1, ground + 6, 1, 2, "brick")
  local function blocks(from)
    local all = {}
    for i = 0, 99 do
      all[i + 1] = from:getBlock(i % 10 - 5, math.floor(i / 10) - 5)
    end
    return all
  end
  local edited = blocks(land)
  for _ = 1, 20 do
    land:wait(9000, 0)
  end
  test.deepEqual(blocks(land), edited)
  land:save("world")

  -- Other materials have other numbers, which the file does not depend on.
  local later = corsac.terrain.new({ seed = 9, materials = { ash = brick.brick, brick = brick.brick } })
  local fresh = blocks(later)
  later:buildBox({ 50, 0, 0 }, { 51, 200, 1 }, "ash")
  test.equal(later:load("nothing"), false)
  test.equal(later:heightAt(50.5, 0.5), 200)
  test.equal(later:load("world"), true)
  test.deepEqual(blocks(later), edited)
  test.less(later:heightAt(50.5, 0.5), 200)
  later:clearEdits()
  test.deepEqual(blocks(later), fresh)
end)

test.it("reads every version of the format, and writes the last", function()
  for _, version in ipairs({ "version1", "version2" }) do
    write("old", fixture(version))
    local land = flat({ seed = -5, size = 64, materials = brick })
    test.truthy(land:load("old"))
    test.deepEqual(land:getBlock(3, 63), {
      { bottom = { -512, -512, -512, -512 }, top = { 1, 1.5, 2, 2.0625 }, material = "sand" },
      { bottom = { 4, 4, 4, 4 }, top = { 4, 5, 6, 7 }, material = "brick" },
    })
    test.deepEqual(land:getBlock(10, 0), {})
    land:save("again")
    test.equal(command.read(pathOf("again")), fixture("version2"))
  end
end)

test.it("refuses a damaged file, and leaves it and the world alone", function()
  local good = fixture("version1")
  local land = flat({ seed = -5, size = 64, materials = brick })
  land:setBlock(0, 0, { { top = 9 } })
  local damaged = { good .. "\0", (good:gsub("\r\n", "\n")), fixture("overlapping") }
  for at = 1, #good, 3 do
    table.insert(damaged, good:sub(1, at - 1))
    table.insert(damaged, good:sub(1, at - 1) .. string.char((good:byte(at) + 16) % 256) .. good:sub(at + 1))
  end
  write("bad", "")
  for _, bytes in ipairs(damaged) do
    command.write(pathOf("bad"), bytes)
    test.match(test.errors(function() land:load("bad") end), '^terrain:load: "bad": .* is damaged')
    test.equal(command.read(pathOf("bad")), bytes)
  end
  test.equal(land:heightAt(0.5, 0.5), 9)
  land:save("bad")
  test.equal(command.read(pathOf("bad") .. ".damaged-1"), damaged[#damaged])
  test.truthy(land:load("bad"))
end)

test.it("refuses a newer file, another world's, and a bad name", function()
  write("newer", fixture("version99"))
  write("old", fixture("version1"))
  local land = flat({ seed = -5, size = 64 })
  test.includes(test.errors(function() land:load("newer") end), "its format has version 99")
  test.includes(test.errors(function() land:save("newer") end), "is not replaced")
  test.equal(command.read(pathOf("newer")), fixture("version99"))
  test.includes(test.errors(function() land:load("old") end), 'there is no material "brick"')
  test.includes(test.errors(function() flat():load("old") end), "seed -5 and size 64, and this one has 0 and 0")
  test.includes(test.errors(function() land:save("../out") end), "cannot be a name")
  test.equal(land:stats().editedBlocks, 0)
end)

-- Digs a pit far from the origin, saves it, and gives the height of its floor.
local function savePit(name, options)
  local land = corsac.terrain.new(options)
  land:dig(2000.5, land:heightAt(2000.5, 2000.5), 2000.5, 2)
  land:save(name)
  return land:heightAt(2000.5, 2000.5)
end

test.it("refuses edits that were made on other ground, unless it is asked to take them", function()
  local floor = savePit("pit", { seed = 7 })
  for _, change in ipairs({
    { hills = 40 }, { mountains = 100 }, { cliffs = 0.9 }, { caves = 0 }, { scale = 2 }, { slopes = false },
    { heightMap = "tests/terrain/grey16.png" }, { generator = function() return 3 end },
  }) do
    change.seed = 7
    local land = corsac.terrain.new(change)
    test.match(test.errors(function() land:load("pit") end), "saved from other ground.*otherGround")
    test.equal(land:stats().editedBlocks, 0)
    test.truthy(land:load("pit", { otherGround = true }))
    test.equal(land:heightAt(2000.5, 2000.5), floor)
    land:release()
  end
  test.truthy(corsac.terrain.new({ seed = 8 }):load("pit", { otherGround = true }))
  test.includes(test.errors(function() flat({ size = 64 }):load("pit", { otherGround = true }) end), "and size 0")
  test.includes(test.errors(function() flat():load("pit", { otherground = true }) end), '"otherground"')
  test.truthy(corsac.terrain.new({ seed = 7, water = 30, trees = 0, radius = 900, distance = 64 }):load("pit"))
end)

test.it("knows the ground by its shape, and not by the generator's code", function()
  savePit("shaped", { generator = function(x) return x % 5 end })
  local period = 5
  local function rewritten(x)
    return x - period * math.floor(x / period)
  end
  test.truthy(corsac.terrain.new({ generator = rewritten }):load("shaped"))
  local dented = corsac.terrain.new({ generator = function(x, z) return x == 2001 and z == 2000 and 9 or x % 5 end })
  test.includes(test.errors(function() dented:load("shaped") end), "differs under the edits")
end)

test.it("saves a small world whose generator fails outside it, after any series of edits", function()
  local function generator(x, z)
    assert(x >= 0 and z >= 0 and x < 20 and z < 20)
    return x + z
  end
  local land = flat({ generator = generator })
  land:dig(5, 10, 5, 3)
  land:build(6, 12, 5, 2, "sand")
  land:resetBlock(5, 5)
  land:save("small")
  local later = flat({ generator = generator })
  test.truthy(later:load("small"))
  later:resetBlock(4, 4)
  later:save("small")
  test.truthy(land:load("small"))
  test.falsy(io.open(pathOf("small") .. ".refused-1"))
end)

test.it("keeps a copy of a file that it would refuse, before it saves over it", function()
  for number, options in ipairs({ { seed = 8, materials = brick }, { hills = 40, materials = brick }, {} }) do
    corsac.storage.remove("kept")
    local first = corsac.terrain.new({ materials = brick })
    first:build(0, 90, 0, 2, "brick")
    first:save("kept")
    local bytes, other = command.read(pathOf("kept")), corsac.terrain.new(options)
    other:save("kept")
    other:save("kept")
    test.equal(command.read(("%s.refused-%d"):format(pathOf("kept"), number)), bytes)
    test.falsy(io.open(("%s.refused-%d"):format(pathOf("kept"), number + 1)))
    test.truthy(other:load("kept"))
  end
end)

test.it("is among the saves that storage lists, finds and removes", function()
  local storage = corsac.storage
  storage.useTemporaryFolder()
  flat():save("both")
  flat():save("land")
  storage.save("both", {})
  test.deepEqual(storage.list(), { "both", "land" })
  test.truthy(storage.exists("land"))
  test.deepEqual({ storage.remove("land"), storage.remove("both"), storage.remove("both") }, { true, true, false })
  test.deepEqual(storage.list(), {})
  test.equal(flat():load("both"), false)
end)

test.it("opens version 1 on any ground, but warns and keeps the file where its edits do not meet that", function()
  local function open(hills)
    local folder = command.folder({
      ["corsac/game/pit.terrain"] = fixture("version1-pit"),
      ["main.lua"] = [[
        local corsac = require("corsac")
        corsac.storage.setIdentity("game")
        local land = corsac.terrain.new({ seed = 9, hills = tonumber((...)) })
        assert(land:load("pit"))
        land:save("pit")
      ]],
    })
    local result = command.run({ folder, "--", hills }, { env = { XDG_DATA_HOME = folder } })
    test.equal(result.status, 0, result.stderr)
    return result.stderr, folder .. "/corsac/game/pit.terrain.refused-1"
  end
  test.equal(open("14"), "")
  local stderr, copy = open("60")
  test.includes(stderr, '"pit": its edits do not meet the ground round them')
  test.equal(command.read(copy), fixture("version1-pit"))
end)
