-- The game Halfpipe as it is played, with the computer driving: rules, sound calls, instruments and all. Each frame
-- is one step of the race, which is on the course with the most scenery.

local function playing(options)
  return function(_, draw, assets)
    local corsac, ffi = require("corsac"), require("ffi")
    ffi.cdef("int chdir(const char* path);")
    assert(ffi.C.chdir("../examples/halfpipe") == 0, "there is no examples/halfpipe beside bench")
    package.path = "./?.lua;./?/init.lua;" .. package.path
    corsac.audio.setHeadless(true)
    corsac.storage.useTemporaryFolder()
    options.course = "neon"
    local game, input = require("game").new(options), corsac.input.new()
    function game.interpolation()
      return 1
    end
    game:start(assets, input)
    local function step()
      game:fixedUpdate(1 / 60, input)
    end
    while game.screen.race.time < 1 do
      step()
    end
    return function()
      step()
      game:draw(draw)
    end
  end
end

return {
  {
    name = "halfpipe",
    title = "Halfpipe: four views and eight ships, with shadows",
    count = 8,
    size = { 1920, 1080 },
    fps = 300,
    corsac = playing({ demo = 4 }),
  },
  {
    name = "halfpipe-retro",
    title = "Halfpipe: one view in the retro look, whose target is for two cores and no GPU",
    count = 8,
    size = { 512, 512 },
    fps = 60,
    software = true,
    corsac = playing({ demo = 1, retro = true }),
  },
}
