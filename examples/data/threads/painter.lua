-- A worker, which paints strips of the Mandelbrot set until the game ends.

local Bitmap = require("corsac").bitmap
local jobs, strips = ...

while true do
  local job = jobs:wait()
  local view = job.view
  local bitmap = Bitmap.new(job.width, job.height):map(function(column, row)
    local cx, cy, x, y = view.x + column * view.step, view.y + (job.top + row) * view.step, 0, 0
    for turn = 1, 200 do
      x, y = x * x - y * y + cx, 2 * x * y + cy
      if x * x + y * y > 4 then
        local heat = math.sqrt(turn / 60)
        return heat, 0.7 * heat * heat, 0.35 - 0.2 * heat
      end
    end
    return 0, 0, 0
  end)
  strips:push({ bitmap = bitmap, top = job.top, step = view.step })
end
