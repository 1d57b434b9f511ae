-- A game with a module of many tables and 50 small ones, which edits one of each kind. scenes/cliffs.lua runs a copy of
-- it under --watch.

local count = tonumber((...))

local function write(name, source)
  local file = assert(io.open(name .. ".lua", "w"))
  assert(file:write(source))
  file:close()
end

local function writeLevel(speed)
  local source = "local rows = {} for i = 1, %d do rows[i] = { id = i, x = i %% 97, hp = 5 } end"
  write("level", (source .. " return { rows = rows, speed = %d }"):format(count, speed))
end

local function writePart(number, speed)
  write("part" .. number, ("local M = { speed = %d } function M.get() return M.speed end return M"):format(speed))
end

local game = { edits = 0 }

function game:start()
  writeLevel(1)
  for number = 1, 50 do
    writePart(number, 1)
  end
  local start = os.clock()
  self.level = require("level")
  for number = 1, 50 do
    require("part" .. number)
  end
  print("bench.start=" .. os.clock() - start)
  writePart(1, 2)
end

function game:draw()
  self.before = os.clock()
end

function game:reloaded()
  local seconds = os.clock() - (self.before or 0)
  if self.level.speed == 2 then
    print("bench.own=" .. seconds)
    self:quit()
  elseif require("part1").speed == 2 then
    print("bench.other=" .. seconds)
    writeLevel(2)
  end
end

require("corsac").run(game)
