-- Swarm, an arcade game. README.md has the rules and a map of the code.

local Game = require("game")
local arena = require("arena")
local corsac = require("corsac")

---@type swarm.Options
local options = {}
for _, argument in ipairs(arg) do
  local seed = argument:match("^%-%-seed=(%d+)$")
  if argument == "--demo" then
    options.demo = true
  elseif seed then
    options.seed = tonumber(seed) --[[@as integer]]
  else
    error(("there is no argument %q; use --demo or --seed=NUMBER"):format(argument), 0)
  end
end

corsac.storage.setIdentity("Corsac Swarm")
local game = Game.new(options)
corsac.run(game, { title = "Swarm", width = arena.width, height = arena.height })
-- Closing the window in mid-round loses no record.
game:keepRecord()
