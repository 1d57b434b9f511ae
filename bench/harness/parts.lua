-- Times parts of a scene's frame alone, to show what no engine could save.

local measure = require("harness.measure")

local parts = {}

-- A C function that takes four numbers, as a drawing call does, and returns at once.
parts.nothing = require("corsac.internal.engine").C.corsac_do_nothing

-- Gives a scene's `figures`. Each of `steps` is { name, run }, and `frame` is the scene's own. They take turns, so that
-- a change in the machine's speed reaches all.
function parts.figures(job, draw, frame, steps)
  return function(side)
    local times, stop = {}, side.now() + job.seconds
    local function time(name, run)
      local start = side.now()
      run()
      times[name] = times[name] or {}
      table.insert(times[name], 1000 * (side.now() - start))
    end
    local function endFrame()
      draw:endFrame()
    end
    local names = {}
    for i, step in ipairs(steps) do
      names[i] = step[1]
    end
    table.insert(names, "Movement and the drawing calls")
    table.insert(names, "`endFrame`")

    repeat
      for i, step in ipairs(steps) do
        for _ = 1, 4 do
          time(names[i], step[2])
        end
      end
      for _ = 1, 4 do
        draw:beginFrame()
        time(names[#names - 1], frame)
        draw:finish()
        time(names[#names], endFrame)
      end
    until side.now() >= stop

    local rows = {}
    for i, name in ipairs(names) do
      rows[i] = { name, ("%.2f ms"):format(measure.median(times[name])) }
    end
    return rows
  end
end

return parts
