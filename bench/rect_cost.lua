-- The CPU time that recording a rect takes, for comparing two builds, such as Linux's and Windows' under Wine:
--
--   build/corsac bench/rect_cost.lua
--   tools/wine build-windows/corsac bench/rect_cost.lua
--
-- It times batches that are far shorter than a time slice, and leaves out those in which the thread was put aside.

local corsac = require("corsac")

local count, frames = 20000, 200
local draw = corsac.draw.new(nil, { headless = true, width = 16, height = 16 })

local function plain()
  for i = 1, count do
    draw:rect(i % 1024, 20, 4, 4)
  end
end

local function colored()
  for i = 1, count do
    draw:setColor(i / count, 0.5, 1)
    draw:rect(i % 1024, 20, 4, 4)
  end
end

for _, case in ipairs({ { "A rect", plain }, { "A colour and a rect", colored } }) do
  local times = {}
  for frame = 1, frames do
    draw:beginFrame()
    local start = corsac.now()
    case[2]()
    times[frame] = corsac.now() - start
    draw:endFrame()
    draw:finish()
  end
  table.sort(times)
  print(("%s: %.2f ns"):format(case[1], 1e9 * times[frames / 4] / count))
end
