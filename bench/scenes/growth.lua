-- How the time and memory of a scene grow with its objects.

local memory = require("harness.memory")

local function growth(scene, things)
  local title = ("From 10,000 to 1,000,000 %s: ns of CPU and of GPU an object; process and GPU memory"):format(things)
  local function corsac(job, draw, assets)
    local frame = scene.corsac(job, draw, assets)

    function job.figures(side)
      local rows, fewest = {}, job.count
      for _, times in ipairs(job.seconds == 0 and { 1 } or { 1, 10, 100 }) do
        job.count = fewest * times
        frame = scene.corsac(job, draw, assets)
        collectgarbage()
        local cpu, stop = {}, side.now() + job.seconds / 2
        repeat
          cpu[#cpu + 1] = side.frame()
        until side.now() >= stop and (#cpu >= 15 or job.seconds == 0)
        table.sort(cpu)
        local stats = draw:stats()
        local figures = ("%.1f, %.1f; %s, %s"):format(
          1e9 * cpu[math.ceil(#cpu / 2)] / job.count,
          1e6 * stats.gpuMs / job.count,
          memory.mebibytes(memory.resident()),
          memory.mebibytes(stats.gpuMemoryBytes)
        )
        table.insert(rows, { job.count, figures })
      end
      return rows
    end

    return function()
      frame()
    end
  end
  return { name = "growth-" .. things, title = title, count = 10000, figuresOnly = true, corsac = corsac }
end

return {
  growth(require("scenes.rects")[1], "rects"),
  growth(require("scenes.sprites")[1], "sprites"),
  growth(require("scenes.cubes")[1], "cubes"),
}
