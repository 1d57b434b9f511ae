-- Wander, a walk on a painted planet. README.md has the controls and a map of the code.

local Game = require("game")
local corsac = require("corsac")

local tour = arg[1] == "--tour"
if #arg > (tour and 2 or 0) or arg[2] and not tonumber(arg[2]) then
  error("the only arguments are --tour, which flies a fixed path, and after it the second to start at", 0)
end

corsac.storage.setIdentity("Corsac Wander")
local game = Game.new({ tour = tour and (tonumber(arg[2]) or 0) })
-- The walk is saved even if the GPU fails.
local ended, problem = pcall(corsac.run, game, { title = "Wander", width = 1280, height = 720 })
game:save()
if not ended then
  error(problem, 0)
end
