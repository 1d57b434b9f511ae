-- A planet in ten lines: a flight over endless land, from dawn to night and round again.
local corsac = require("corsac")
local land, game, time = corsac.terrain.new({ seed = 7, radius = 1500 }), {}, 0
function game.update(_, dt) time = time + dt; land:update(dt) end
function game.draw(_, draw)
  draw:setSky(7 + time / 10, { distance = 512 })
  draw:setCamera({ position = { 0, 110, 20 * time }, target = { 40, 70, 20 * time + 100 } })
  land:draw(draw)
end
corsac.run(game)
