local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("a top level's world keeps running through a reload, and follows edits of its bodies", function()
  watch.play({
    ["m.lua"] = [[
      local M, height = {}, 2
      local world = require("corsac").physics2d.new({ gravity = { 0, -10 } })
      world:body({ type = "static", box = { 100, 1 } })
      local crate = world:body({ box = 1, position = { 0, 9 } })
      crate.health = 3
      crate:setVelocity(0, -1)
      local post = world:body({ type = "static", box = { 1, height }, position = { 9, 0 } })
      function M.get() return world, crate, post end
      return M]],
  }, function(driver, t)
    local M = require("m")
    local world, crate, post = M.get()
    world:step(2)
    crate.health = 1
    local _, y = crate:position()
    driver.edit("m.lua", "function M.get", "world:body({ circle = 1, position = { 5, 5 } })\nfunction M.get")
    t.truthy(M.get() == world and select(2, M.get()) == crate and select(3, M.get()) == post)
    t.deepEqual({ world:bodyCount(), crate.health, select(2, crate:position()) }, { 4, 1, y })

    driver.edit("m.lua", "{}, 2", "{}, 6", "-10", "-5", "health = 3", "health = 7")
    local taller = select(3, M.get())
    t.truthy(post == taller and world:raycast(9, 9, 9, 0) == taller)
    t.deepEqual({ world:bodyCount(), crate.health, select(2, world:gravity()), (select(4, taller:bounds())) },
      { 4, 7, -5, 3 })
  end)
end)
