local test = require("corsac.test")
local watch = require("tests.support.watch")

for _, name in ipairs({ "physics2d", "physics3d" }) do
  test.it(name .. ": whatever held an edited body holds the new one, which has the game's fields", function()
    watch.play({
      ["m.lua"] = [[
        local M = { posts = {} }
        local world = require("corsac").]] .. name .. [[.new()
        local hero = world:body({ box = 1 })
        hero.health, hero.speed = 3, 5
        local leash = world:joint({ type = "rope", a = hero, anchorB = { 0, 2 } })
        for _, size in ipairs({ 1, 2 }) do table.insert(M.posts, world:body({ type = "static", box = size })) end
        function M.get() return world, hero, leash end
        return M]],
    }, function(driver, t)
      local M, game = require("m"), driver.game
      game.world, game.hero, game.leash = M.get()
      game.scores, game.post = { [game.hero] = 9 }, M.posts[2]
      game.hero.health, game.hero.hat = 1, "red"
      driver.edit("m.lua", "box = 1", "box = 1, mass = 40", "3, 5", "3, 6")
      local _, hero, leash = M.get()
      t.truthy(game.hero == hero and game.leash == leash and not leash:isDestroyed())
      t.deepEqual({ hero:mass(), hero.health, hero.speed, hero.hat, game.scores[hero] }, { 40, 1, 6, "red", 9 })

      driver.edit("m.lua", "{ 1, 2 }", "{ 1, 4 }")
      t.truthy(game.post == M.posts[2])
      t.near(game.post:bounds(), -2, 1e-9)
      driver.edit("m.lua", "{ 1, 4 }", "{ 1 }")
      t.truthy(game.post:isDestroyed())
      game.world:step(1)
      t.equal(#game.world:bodies(), 2)
    end)
  end)
end

test.it("a collider follows its model's file, and wakes what lies on it", function()
  watch.play({
    ["hill.obj"] = "v -9 2 -9\nv 9 2 -9\nv 0 2 9\nv 0 -5 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n",
    ["other.obj"] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n",
  }, function(driver, t)
    local world, model = require("corsac").physics3d.new(), driver.assets:model("hill.obj")
    local other = driver.assets:model("other.obj")
    world:body({ type = "static", mesh = model })
    world:body({ type = "static", position = { 50, 0, 0 }, shapes = { { hull = model, scale = 2 } } })
    world:body({ type = "static", position = { 99, 0, 0 }, mesh = other })
    local rock = world:body({ position = { -50, 0, 0 }, hull = model, gravityScale = 0 })
    local crate, mass = world:body({ position = { 0, 2.5, 0 }, box = 1 }), rock:mass()
    other:release()
    world:step(2)
    t.truthy(not crate:isAwake())

    driver.edit("hill.obj", "-9 2 -9\nv 9 2 -9\nv 0 2 9", "-9 1 -9\nv 9 1 -9\nv 0 1 9")
    t.near(select(3, world:raycast(50, 9, 0, 50, 0, 0)), 2, 1e-6)
    t.truthy(world:raycast(99.2, 9, 0.2, 99.2, -1, 0.2))
    t.near(rock:mass() / mass, 6 / 7, 1e-6)
    world:step(2)
    t.near(select(2, crate:position()), 1.5, 0.01)

    driver.saveBad("hill.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n", "enclose no space")
    t.near(select(3, world:raycast(3, 9, 0, 3, -1, 0)), 1, 1e-6)
    world:release()
    driver.edit("other.obj", "v 1", "v 2")
  end)
end)

test.it("a collider follows its voxel model's file", function()
  watch.play({}, function(driver, t)
    local corsac = require("corsac")
    driver.write("sheet.png", driver.png(6, 1, "\0\0\255\255"))
    local world, ship = corsac.physics3d.new(), corsac.voxel.loadSheet("sheet.png")
    local solid, wrapped = world:body({ mesh = ship }), world:body({ hull = ship })
    local before = wrapped:mass()
    driver.save("sheet.png", driver.png(12, 2, "\0\0\255\255"))
    t.near(solid:mass(), ship.mass, 1e-9)
    t.greater(wrapped:mass(), 2 * before)
  end)
end)

test.it("a terrain's body follows an edit of the statement that makes the terrain", function()
  watch.play({
    ["m.lua"] = [[
      local corsac, M = require("corsac"), { n = 1 }
      local land = corsac.terrain.new({ seed = 1 })
      local world = corsac.physics3d.new()
      local ground = world:terrain(land)
      ground.name = "ground"
      function M.get() return world, land, ground end
      return M]],
  }, function(driver, t)
    local M = require("m")
    for _, edit in ipairs({ { "n = 1", "n = 2" }, { "seed = 1", "seed = 2" }, { "seed = 2", "seed = 3" } }) do
      driver.edit("m.lua", unpack(edit))
      local world, land, ground = M.get()
      local body, _, y = world:raycast(0.3, 500, 0.6, 0.3, -500, 0.6)
      t.near(y, land:raycast({ 0.3, 500, 0.6 }, { 0, -1, 0 }).position.y, 1e-3)
      t.truthy(body == ground and ground.name == "ground" and world:bodyCount() == 1)
    end
  end)
end)
