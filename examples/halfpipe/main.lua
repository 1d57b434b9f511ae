-- Halfpipe, a racing game for one to four players. README.md has the rules and a map of the code.

local Game = require("game")
local corsac = require("corsac")

local usage = "use --demo PLAYERS, --course NAME, --seed NUMBER or --retro"

---@type halfpipe.Options
local options = {}
local words = { ... }
while #words > 0 do
  local word = table.remove(words, 1)
  if word == "--retro" then
    options.retro = true
  elseif word == "--demo" then
    local players = words[1] and not words[1]:find("^%-%-") and table.remove(words, 1) or "1"
    options.demo = tonumber(players:match("^[1-4]$")) or error("--demo takes 1 to 4 players, not " .. players, 0)
  elseif word == "--course" then
    options.course = table.remove(words, 1) or error("--course needs a name", 0)
  elseif word == "--seed" then
    local seed = table.remove(words, 1) or ""
    options.seed = #seed < 15 and tonumber(seed:match("^%d+$")) or error("--seed needs a whole number", 0)
  else
    error(("there is no argument %q; %s"):format(word, usage), 0)
  end
end

corsac.storage.setIdentity("Corsac Halfpipe")
local window = options.retro and { width = 512, height = 512 } or { width = 1280, height = 720 }
window.title = "Halfpipe"
local game = Game.new(options)
corsac.run(game, window)
-- Closing the window in mid-race loses no record.
game.profile:save()
