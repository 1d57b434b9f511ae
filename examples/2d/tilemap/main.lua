-- An isometric map from Tiled, with animated water and objects. Click a cell to turn grass into water, or back.

local corsac = require("corsac")

local Game = { column = 4, row = 3 }

function Game:start(assets)
  self.map = assets:tilemap("island.tmx", { filter = "nearest" })
  self.grass, self.water = self.map:tileId("island", 0), self.map:tileId("island", 1)
end

function Game:update(dt, input)
  local map = self.map
  map:update(dt)
  local x, y = input:pointer()
  local column, row = map:cellAt(x - 16, y - 18)
  if map:tile("ground", column, row) ~= 0 then
    self.column, self.row = column, row
    if input:wasMousePressed("left") then
      map:setTile("ground", column, row, map:tile("ground", column, row) == self.water and self.grass or self.water)
    end
  end
end

function Game:draw(draw)
  local map = self.map
  draw:setOrtho({ width = 320, height = 180, yDown = true })
  draw:setClearColor(map.background)
  draw:translate2D(16, 18)
  draw:tilemap(map, 0, 0, "ground")
  local x, y = map:cellCenter(self.column, self.row)
  draw:polygon({ x - 16, y, x, y - 8, x + 16, y, x, y + 8 }, { outline = 1 })
  draw:tilemap(map, 0, 0, "trees")
  draw:text(map.properties.name, -8, -12, { size = 12 })
end

corsac.run(Game, { width = 1280, height = 720 })
