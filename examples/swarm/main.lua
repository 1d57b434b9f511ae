-- Swarm, an arcade game. README.md has the rules and a map of the code.

local Game = require("game")
local arena = require("arena")
local corsac = require("corsac")

local demo = arg[1] == "--demo"
if #arg > (demo and 1 or 0) then
  error("the only argument is --demo, which makes the computer play", 0)
end

corsac.storage.setIdentity("Corsac Swarm")
local game = Game.new({ demo = demo, seed = demo and 1 or nil })
corsac.run(game, { title = "Swarm", width = arena.width, height = arena.height })
-- Closing the window in mid-round loses no record.
game:keepRecord()
