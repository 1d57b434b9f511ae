-- 3D physics: a heap of boxes stepped, read and drawn from Lua, and the step alone against bare Bullet.

local process = require("harness.process")

local function heapOf(count)
  local world, bodies = require("corsac").physics3d.new({ sleep = false }), {}
  world:body({ type = "static", position = { 0, -1, 0 }, box = { 1000, 2, 1000 } })
  local side = math.ceil(math.sqrt(count / 8))
  for i = 0, count - 1 do
    local layer, row = math.floor(i / side ^ 2), math.floor(i / side) % side
    local shift = 0.6 * (layer % 2 - side)
    bodies[i + 1] = world:body({ position = { i % side * 1.2 + shift, 0.5 + layer, row * 1.2 + shift }, box = 1 })
  end
  return world, bodies, side
end

-- Gives the nanoseconds and the bytes of garbage for each of `count` things that `work` does.
local function costOf(side, count, work)
  work()
  collectgarbage("stop")
  local start, before = side.now(), collectgarbage("count")
  work()
  local seconds, bytes = side.now() - start, 1024 * (collectgarbage("count") - before)
  collectgarbage("restart")
  return ("%.0f ns, %.1f bytes"):format(1e9 * seconds / count, bytes / count)
end

local function boxes(job, draw, assets)
  local world, bodies, width = heapOf(job.count)
  local cube = assets:cube()

  function job.figures(side)
    local rows = {}
    local function add(name, work)
      table.insert(rows, { name, costOf(side, #bodies, work) })
    end
    add("Reading a position and a rotation", function()
      for i = 1, #bodies do
        bodies[i]:position()
        bodies[i]:quaternion()
      end
    end)
    add("A placement for `draw:instances`", function()
      world:instances()
    end)
    add("A ray into the heap", function()
      for i = 1, #bodies do
        world:raycast(0, 30, 0, width * math.cos(i) / 2, 0, width * math.sin(i) / 2)
      end
    end)
    for _, times in ipairs({ 1, 10 }) do
      local steps = job.seconds == 0 and 10 or times == 1 and 120 or 30
      local succeeded, output = process.shell({ process.program("bare_bullet"), job.count * times, steps })
      assert(succeeded, output)
      for name, figures in output:gmatch("([^\n]+) | ([^\n]+)") do
        table.insert(rows, { name, figures })
      end
    end
    return rows
  end

  return function()
    world:step(1 / 60)
    draw:setCamera({ position = { width, 8 + width, 1.5 * width }, target = { 0, 3, 0 } })
    draw:setSky("noon")
    draw:instances(cube, world:instances())
  end
end

return {
  { name = "physics3d", title = "2,000 awake boxes, stepped and drawn", count = 2000, corsac = boxes },
}
