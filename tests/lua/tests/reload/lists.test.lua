-- Edits of lists under --watch.

local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("a row keeps its identity and state when rows are inserted, removed, moved, renamed and edited", function()
  local result = watch.play({
    ["m.lua"] = 'return { { name = "sword", damage = 5 }, { name = "bow", damage = 3, ammo = { 1 } } }',
  }, function(driver, t)
    local weapons = require("m")
    local sword, bow, ammo = weapons[1], weapons[2], weapons[2].ammo
    bow.kills = 12
    local function save(text, place, name, damage, length)
      local rows = text:gsub("(%a+):(%d+)", '{ name = "%1", damage = %2, ammo = { 1 } }')
      driver.save("m.lua", "return { " .. rows .. " }")
      t.deepEqual({ bow, #weapons }, { { name = name, damage = damage, ammo = { 1 }, kills = 12 }, length }, text)
      t.truthy(weapons[place] == bow and bow.ammo == ammo, text)
    end
    save("dagger:1, sword:5, bow:3", 3, "bow", 3, 3)
    save("bow:3, dagger:1, sword:5", 1, "bow", 3, 3)
    save("axe:3, sword:6, bow:4", 3, "bow", 4, 3)
    t.deepEqual({ weapons[2] == sword, sword.damage }, { true, 6 })
    save("axe:3, sword:6, sling:4", 3, "sling", 4, 3)
    save("axe:3, sword:6, club:9, bow:4", 4, "bow", 4, 4)
    save("axe:3, club:9, longbow:7", 3, "longbow", 7, 3)
    t.deepEqual({ sword.name, sword.damage }, { "sword", 6 })
  end)
  test.includes(result.stderr, "have moved")
end)

test.it("where a row may have been replaced, the running one stays and a note says so", function()
  local result = watch.play({
    ["m.lua"] = [[
      return {
        used = { { name = "sword", damage = 5 }, { name = "bow", damage = 3 } },
        unused = { { name = "hat", armour = 1 } },
        twins = { { hp = 4 }, { hp = 4 }, },
      }]],
  }, function(driver, t)
    local M = require("m")
    local bow, hat, second = M.used[2], M.unused[1], M.twins[2]
    bow.kills, second.hp = 12, 1
    driver.edit("m.lua", '"bow", damage = 3', '"axe", damage = 9', '"hat", armour = 1', '"cape", armour = 2')
    driver.edit("m.lua", "{ hp = 4 },", "")
    t.deepEqual({ bow, hat.name, M.unused[1].name }, { { name = "bow", damage = 3, kills = 12 }, "hat", "cape" })
    t.deepEqual({ M.used[2] == bow, #M.used, M.twins[2] == second }, { true, 2, true })
  end)
  for _, row in ipairs({ "row 2 of used", "row 1 of unused", "row 2 of twins" }) do
    test.includes(result.stderr, "m.lua: it is ambiguous what became of " .. row)
  end
end)

test.it("tells apart rows with no name, equal rows, nested lists, functions and sealed objects", function()
  watch.play({
    ["m.lua"] = [[
      local Random = require("corsac").math.Random
      local function adder(n) return function(x) return x + n end end
      return {
        points = { { 1, 2 }, { 3, 4 } },
        wave = { { kind = "bat" }, { kind = "bat" }, { kind = "rat" } },
        levels = { { id = "cave", rooms = { { size = 1, door = "n" }, { size = 2, door = "s" } } } },
        steps = {
          function() return "walk" end,
          function() return "run" end,
        },
        adders = { adder(1), adder(2) },
        dice = { { name = "red", random = Random.new(1) }, { name = "blue", random = Random.new(2) } },
      }]],
  }, function(driver, t)
    local M = require("m")
    local point, bat, room, run, addTwo = M.points[2], M.wave[2], M.levels[1].rooms[2], M.steps[2], M.adders[2]
    local red, blue = M.dice[1].random, M.dice[2].random
    driver.edit("m.lua", "{ 1, 2 }", "{ 0, 0 }, { 1, 2 }", "{ 3, 4 }", "{ 3, 5 }",
      "wave = {", 'wave = { { kind = "owl" },', "levels = {", 'levels = { { id = "town", rooms = { {} } },',
      "{ size = 1,", '{ size = 7, door = "w" }, { size = 1,', "size = 2", "size = 3",
      "steps = {", 'steps = {\nfunction() return "sit" end,', "{ adder(1)", "{ adder(5), adder(1)",
      "dice = {", 'dice = { { name = "green", random = Random.new(3) },', "new(2)", "new(4)")
    t.deepEqual({ point, room, run(), addTwo(1) }, { { 3, 5 }, { size = 3, door = "s" }, "run", 3 })
    t.deepEqual({ M.points[3] == point, M.wave[3] == bat, M.levels[2].rooms[3] == room, M.steps[1]() },
      { true, true, true, "sit" })
    t.deepEqual({ M.dice[2].random == red, M.dice[3].random == blue }, { true, true }) -- which was replaced here too
    t.equal(M.dice[3].random:state(), require("corsac").math.Random.new(4):state())
    driver.edit("m.lua", '"run"', '"sprint"', "{ 3, 5 }", "{ 8, 9 }", '{ kind = "bat" },', '{ kind = "cat" },')
    t.deepEqual({ run(), point, M.wave[3] == bat, M.wave[2].kind }, { "sprint", { 8, 9 }, true, "cat" })
  end)
end)

test.it("a name for a row keeps that row, and lists in other files and from loops follow", function()
  watch.play({
    ["config.lua"] = 'return { spacing = 10, weapons = { { name = "sword" }, { name = "bow" } } }',
    ["m.lua"] = [[
      local config, hats = require("config"), { { name = "cap" }, { name = "fez" } }
      local M = { hats = hats, player = { hat = hats[2] }, posts = {}, shop = {} }
      for i = 1, 6 do M.posts[i] = { x = i * config.spacing } end
      for i, weapon in ipairs(config.weapons) do M.shop[i] = { name = weapon.name, sold = 0 } end
      return M]],
  }, function(driver, t)
    local M = require("m")
    local post, offer = M.posts[2], M.shop[2]
    post.hits, offer.sold = 1, 7
    driver.edit("m.lua", '{ name = "cap" }', '{ name = "wig" }, { name = "cap" }')
    t.deepEqual({ M.player.hat.name, M.hats[3] == M.player.hat }, { "fez", true })
    driver.edit("config.lua", "10", "20", "weapons = {", 'weapons = { { name = "axe" },')
    t.deepEqual({ M.posts[2] == post, post, M.posts[6] }, { true, { x = 40, hits = 1 }, { x = 120 } })
    t.deepEqual({ M.shop[3] == offer, offer }, { true, { name = "bow", sold = 7 } })
  end)
end)

test.it("a list that the game has sorted takes new rows, and one that it has resized keeps its own", function()
  local result = watch.play({
    ["m.lua"] = 'return { sorted = { { id = "a" }, { id = "b" } }, bag = { "rope" }, words = { "b", "c" } }',
  }, function(driver, t)
    local M = require("m")
    M.sorted[1], M.sorted[2], M.bag[2] = M.sorted[2], M.sorted[1], "gem"
    driver.edit("m.lua", '{ id = "b" }', '{ id = "b" }, { id = "c" }', '"rope"', '"map", "rope"',
      '"b", "c"', '"a", "b"')
    t.deepEqual(M.sorted, { { id = "b" }, { id = "a" }, { id = "c" } })
    t.deepEqual({ M.bag, M.words }, { { "rope", "gem" }, { "a", "b" } })
  end)
  test.includes(result.stderr, "the game has changed the items of bag")
end)

test.it("a numeric id names a row, unless the row has a name", function()
  watch.play({
    ["m.lua"] = 'return { named = { { id = 1, name = "bow" } }, bare = { { id = 20, hp = 3 } } }',
  }, function(driver, t)
    local bow, row = require("m").named[1], require("m").bare[1]
    driver.edit("m.lua", "id = 1,", 'id = 1, name = "axe" }, { id = 2,',
      "20, hp = 3", "30, hp = 3 }, { id = 20, hp = 4")
    t.deepEqual({ bow, row }, { { id = 2, name = "bow" }, { id = 20, hp = 4 } })
  end)
end)

test.it("after random edits a list is as its file says, and no row has turned into another", function()
  watch.play({ ["m.lua"] = "return {}" }, function(driver, t)
    local list, random, rows, made = require("m"), require("corsac").math.Random.new(1), {}, 0
    for _ = 1, 40 do
      local held = {}
      for index, row in ipairs(rows) do
        held[row] = list[index]
        list[index].uses = row.name
      end
      -- One kind of change at a time, or removing one row and adding another could be taken for renaming it.
      local adds = #rows < 3 or random:chance(0.6)
      for _ = 1, random:integer(1, 2) do
        if adds then
          made = made + 1
          table.insert(rows, random:integer(1, #rows + 1), { name = "n" .. made, damage = 1, tags = { "a" } })
        else
          table.remove(rows, random:integer(1, #rows))
        end
      end
      if random:chance(0.3) then
        random:shuffle(rows)
      end
      local lines = {}
      for index, row in ipairs(rows) do
        row.damage = random:chance(0.3) and random:integer(1, 3) or row.damage
        lines[index] = ('{ name = %q, damage = %d, tags = { "a" } },\n'):format(row.name, row.damage)
      end
      driver.save("m.lua", "return {\n" .. table.concat(lines) .. "}")
      t.equal(#list, #rows)
      for index, row in ipairs(rows) do
        local uses = held[row] and row.name
        t.deepEqual(list[index], { name = row.name, damage = row.damage, tags = { "a" }, uses = uses })
        t.equal(held[row] or list[index], list[index])
      end
    end
  end)
end)
