-- Starts one of the example games, for a scene to step. It is silent, and has saves of its own.

local games = {}

function games.start(name, options, assets)
  local corsac, ffi = require("corsac"), require("ffi")
  ffi.cdef("int chdir(const char* path);")
  assert(ffi.C.chdir("../examples/" .. name) == 0, ("there is no examples/%s beside bench"):format(name))
  package.path = "./?.lua;./?/init.lua;" .. package.path
  corsac.audio.setHeadless(true)
  corsac.storage.useTemporaryFolder()
  local game, input = require("game").new(options), corsac.input.new()
  function game.interpolation()
    return 1
  end
  game:start(assets, input)
  return game, input
end

return games
