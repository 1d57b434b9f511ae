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

test.it("reads and writes version 1 of the format", function()
  write("old", fixture("version1"))
  local land = flat({ seed = -5, size = 64, materials = brick })
  test.truthy(land:load("old"))
  test.deepEqual(land:getBlock(3, 63), {
    { bottom = { -512, -512, -512, -512 }, top = { 1, 1.5, 2, 2.0625 }, material = "sand" },
    { bottom = { 4, 4, 4, 4 }, top = { 4, 5, 6, 7 }, material = "brick" },
  })
  test.deepEqual(land:getBlock(10, 0), {})
  land:save("again")
  test.equal(command.read(pathOf("again")), fixture("version1"))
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
  write("newer", fixture("version2"))
  write("old", fixture("version1"))
  local land = flat({ seed = -5, size = 64 })
  test.includes(test.errors(function() land:load("newer") end), "its format has version 2")
  test.includes(test.errors(function() land:save("newer") end), "is not replaced")
  test.equal(command.read(pathOf("newer")), fixture("version2"))
  test.includes(test.errors(function() land:load("old") end), 'there is no material "brick"')
  test.includes(test.errors(function() flat():load("old") end), "seed -5 and size 64, and this one has 0 and 0")
  test.includes(test.errors(function() land:save("../out") end), "cannot be a name")
  test.equal(land:stats().editedBlocks, 0)
end)
