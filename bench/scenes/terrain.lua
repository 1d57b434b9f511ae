-- Wander's tour, and the streaming of its land.

local memory = require("harness.memory")

local mebibytes = memory.mebibytes

local function sorted(values)
  table.sort(values)
  return function(share)
    return values[math.max(math.ceil(share * #values), 1)]
  end
end

local function mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

-- Wander's own modules. They load only when a scene runs, since LÖVE reads this file too.
local function wander(name)
  package.path = "../examples/wander/?.lua;" .. package.path
  return require(name)
end

-- `count` is how far it sees.
local tour = { name = "wander", title = "Wander's whole tour", count = 640, size = { 1920, 1080 }, fps = 350 }

-- The land streams in the background as it does in a window, and the flight keeps to the clock.
function tour.corsac(job, draw, assets)
  local corsac = require("corsac")
  local input, started = corsac.input.new(), corsac.now()
  local game = wander("game").new({ tour = 0, land = { distance = math.max(job.count, 48), blocking = false } })
  game:start(assets, input)
  game:update(0, input)
  local function secondsUntil(distance)
    game.land:wait(game.eye.x, game.eye.z, distance)
    draw:beginFrame()
    game:draw(draw)
    draw:endFrame()
    draw:finish()
    return ("%.2f s"):format(corsac.now() - started)
  end
  local playable, whole = secondsUntil(24), secondsUntil(nil)

  local last = corsac.now()
  function job.figures(side, facts)
    local series = { frame = {}, cpu = {}, gpuMs = {}, triangles = {}, shadowTriangles = {}, visibleInstances = {} }
    local mostMemory, behind, stop = 0, 0, corsac.now() + 25 * job.seconds
    game.tour = 0
    secondsUntil(nil)
    last = corsac.now()
    repeat
      local before = corsac.now()
      table.insert(series.cpu, 1000 * side.frame())
      table.insert(series.frame, 1000 * (corsac.now() - before))
      local stats = draw:stats()
      for _, name in ipairs({ "gpuMs", "triangles", "shadowTriangles", "visibleInstances" }) do
        table.insert(series[name], stats[name])
      end
      mostMemory = math.max(mostMemory, stats.gpuMemoryBytes)
      behind = #series.frame % 64 == 0 and math.max(behind, game.land:stats().pending) or behind
    until corsac.now() >= stop

    facts.frameMs, facts.cpuMs, facts.gpuMs = mean(series.frame), mean(series.cpu), mean(series.gpuMs)
    local function spread(name, format)
      local at = sorted(series[name])
      return (format .. ", " .. format .. ", " .. format):format(at(0.5), at(0.99), at(1))
    end
    return {
      { ("Frame ms over %.0f s: median, 99th percentile, most"):format(game.tour), spread("frame", "%.2f") },
      { "CPU ms, likewise", spread("cpu", "%.2f") },
      { "GPU ms", spread("gpuMs", "%.2f") },
      { "Triangles in the view", spread("triangles", "%d") },
      { "Triangles in the cascades", spread("shadowTriangles", "%d") },
      { "Ranges in the view", spread("visibleInstances", "%d") },
      { "Most groups waited for", behind },
      { "Most GPU memory", mebibytes(mostMemory) },
      { "From the start to a playable view, and to the whole view", playable .. ", " .. whole },
    }
  end

  return function()
    local now = corsac.now()
    game:update(math.min(now - last, 0.1), input)
    game:draw(draw)
    last = now
  end
end

local travel = { name = "travel", title = "Wander's land, with no shadows or effects", count = 100000 }

-- The journey waits for every group and uploads it, but looks at the sky, so that a software rasteriser can make it.
function travel.corsac(job, draw)
  local land = wander("scenery").new(job.seconds == 0 and { distance = 48 } or nil).land
  local camera = { position = { 0, 90, 0 }, target = { 100, 0, 0 } }

  function job.figures(side)
    local stride, stages = 50, 4
    local gpu, process, groups, bytes = {}, {}, 0, 0
    for stage = 1, stages do
      local mostGpu, mostProcess = 0, 0
      for x = (stage - 1) * job.count / stages + stride, stage * job.count / stages, stride do
        camera = { position = { x, 600, 0 }, target = { x, 601, 0 }, far = 1 }
        side.frame()
        local stats = land:stats()
        groups, bytes = groups + stats.groups, bytes + stats.bytes
        mostGpu, mostProcess = math.max(mostGpu, draw:stats().gpuMemoryBytes), math.max(mostProcess, memory.resident())
      end
      gpu[stage], process[stage] = mebibytes(mostGpu), mebibytes(mostProcess)
    end
    local stats = land:stats()
    return {
      { "Groups that one worker makes in a second", math.floor(1000 * stats.meshedGroups / stats.meshingMs) },
      { "Bytes in a group, on average", math.floor(bytes / groups) },
      { ("Most GPU memory in each quarter of %d blocks"):format(job.count), table.concat(gpu, ", ") },
      { "Most memory of the process, likewise", table.concat(process, ", ") },
    }
  end

  return function()
    draw:setCamera(camera)
    land:draw(draw)
  end
end

return { tour, travel }
