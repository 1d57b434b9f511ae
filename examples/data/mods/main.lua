-- Lists its levels, which are JSON files. Space saves a new one, and a folder or zip in `mods` can add or replace some.

local corsac = require("corsac")
local files, json = corsac.files, corsac.json

local game = {}

function game:findLevels()
  self.levels = {}
  for _, name in ipairs(files.list("levels")) do
    if name:find("%.json$") then
      local level = json.load("levels/" .. name)
      level.label = ("%s (%s)"):format(level.title, files.info("levels/" .. name).origin)
      table.insert(self.levels, level)
    end
  end
end

function game:start()
  for _, name in ipairs(files.list("mods")) do
    files.mount("mods/" .. name)
  end
  self:findLevels()
end

function game:update(_, input)
  if input:wasPressed("space") then
    local level, random = { title = "Mine", heights = {} }, corsac.math.Random.new()
    for i = 1, 12 do
      level.heights[i] = random:integer(1, 6)
    end
    files.write("levels/mine.json", json.encode(level, { indent = 2 }))
    self:findLevels()
  end
end

function game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  for row, level in ipairs(self.levels) do
    local y = 440 - 100 * row
    draw:setColor(0.45, 0.75, 0.4)
    for i, height in ipairs(level.heights) do
      draw:rect(36 * i - 16, y, 34, 13 * height)
    end
    draw:setColor(1, 1, 1)
    draw:text(level.label, 480, y + 40, { size = 30 })
  end
end

corsac.run(game, { title = "Levels and mods" })
