-- Times walks over a large table. scenes/cliffs.lua starts it, with --record and without.

local count, rounds = tonumber((...)), 200
local things, oldest, newest, sum = {}, 1, count, 0
for i = 1, count do
  things["thing" .. i] = i
end

local function walk()
  for _, value in pairs(things) do
    sum = sum + value
  end
end

local function time(name, round)
  round()
  local start = os.clock()
  for _ = 1, rounds do
    round()
  end
  print(("bench.%s=%.9f"):format(name, (os.clock() - start) / rounds))
end

time("changing", function()
  for _ = 1, 20 do
    newest = newest + 1
    things["thing" .. oldest], things["thing" .. newest], oldest = nil, newest, oldest + 1
  end
  walk()
end)
time("steady", walk)
time("next", function()
  sum = sum + select(2, next(things))
end)
