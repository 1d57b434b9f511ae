-- Starts Halfpipe's own main.lua, and writes what the game is doing to the file `arg[1]` after each update.

local Game = require("game")
local update = Game.update
function Game:update(dt, input)
  update(self, dt, input)
  local race = self.screen.race
  local player = race and race.players[1]
  local state = not input.window:focused() and "unfocused"
    or self.screen.pause and "paused"
    or player and player.speed > 300 and player.across > 15 and player.boosting and "racing " .. player.ship.name
    or self.screenName == "racing" and "on the grid"
    or self.screenName
  local file = assert(io.open(arg[1] .. ".new", "w"))
  file:write(state)
  file:close()
  os.rename(arg[1] .. ".new", arg[1])
end
assert(loadfile("main.lua"))("--retro")
