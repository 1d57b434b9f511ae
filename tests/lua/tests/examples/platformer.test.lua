-- Plays the packed platformer from its title to its end, with nothing but its controls.

local command = require("tests.support.command")
local test = require("corsac.test")

-- It runs to the right, and jumps before spikes and when it is held up.
local player = [[
  local corsac = require("corsac")
  local run, frame, held, last, screen = corsac.run, 0, 0, 0, nil
  function corsac.run(game, options)
    local update, draw = game.update, game.draw
    function game:update(dt, input)
      local level, x, y = self.level, self.level.hero:position()
      frame, held, last = frame + 1, math.abs(x - last) < 0.05 and held + 1 or 0, x
      if self.screen ~= screen and self.screen ~= "between" then print(self.screen, level.map.properties.name) end
      screen = self.screen
      input:registerReleased("return")
      if screen == "title" and frame == 3 then input:registerPressed("return") end
      if screen == "play" then
        local column, row = level.map:cellAt(x + 4, y)
        local tile = level.map:tile("decor", column, row + 2)
        local leaps = held > 8 or tile ~= 0 and level.map:tileInfo(tile).type == "spikes"
        input:registerPressed("right")
        if leaps and level.hero:isGrounded() then input:registerPressed("space") end
        if select(2, level.hero:velocity()) > 20 then input:registerReleased("space") end
      end
      update(self, dt, input)
      if screen == "end" then
        print(self.gems > 0 and corsac.storage.load("best").gems == self.gems)
        self.quit()
      end
    end
    function game:draw(target)
      if frame < 10 or frame % 100 == 0 then draw(self, target) end
    end
    run(game, options)
  end
  require("game")
]]

test.it("is played from its title to its end, packed", function()
  local source, folder = command.folder(), command.folder()
  test.equal(os.execute(("cp -r ../../examples/platformer/. %s"):format(command.quote(source))), 0)
  command.write(source .. "/game.lua", command.read(source .. "/main.lua"))
  command.write(source .. "/main.lua", player)
  local options = { folder = folder, env = { XDG_DATA_HOME = folder .. "/data" } }
  test.equal(command.run({ "pack", source, "-o", "fox.corsac" }, options).status, 0)
  os.execute("rm -r " .. command.quote(source))
  local result = command.run({ "fox.corsac", "--headless", "--size", "64x36", "--frames", "4000", "--validate" },
    options)
  test.equal(result.status, 0, result.stderr)
  test.equal(result.stdout,
    "title\tThe Mossy Halls\nplay\tThe Mossy Halls\nplay\tThe Crystal Deep\nend\tThe Crystal Deep\ntrue\n")
end)

test.it("has under 250 lines", function()
  local text = command.read("../../examples/platformer/main.lua") .. command.read("../../examples/platformer/level.lua")
  test.less(select(2, text:gsub("\n", "")), 250)
end)
