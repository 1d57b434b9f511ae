-- Times one side of one scene. Corsac and LÖVE both run this file.

local scenes = require("scenes")

local measure = {}

local batchSeconds, minBatchFrames, minBatches = 0.2, 3, 5

function measure.median(values)
  table.sort(values)
  return (values[math.floor((#values + 1) / 2)] + values[math.ceil((#values + 1) / 2)]) / 2
end

-- Reads the words that harness.process passes. With no seconds the run is a quick check.
function measure.job(name, idiom, seconds, font, picturePath)
  local job = { idiom = idiom, seconds = tonumber(seconds), font = font, picturePath = picturePath }
  for _, scene in ipairs(scenes) do
    job.scene = scene.name == name and scene or job.scene
  end
  job.count, job.width, job.height = job.scene.count, unpack(job.scene.size or { 1280, 720 })
  if job.seconds == 0 then
    job.count, job.width, job.height = math.ceil(job.count / 100), 320, 180
  end
  math.randomseed(1)
  return job
end

-- `side` has `now()`, `frame()` which draws a frame and gives the CPU seconds that it took to record, `capture()`
-- which draws a frame and gives its pixels, `finish()` which waits for the GPU, and `facts()` for the report.
function measure.run(job, side)
  local file = assert(io.open(job.picturePath, "wb"))
  assert(file:write(side.capture()))
  file:close()

  local function batch(frames)
    local start, cpu = side.now(), 0
    for _ = 1, frames do
      cpu = cpu + side.frame()
    end
    side.finish()
    return (side.now() - start) / frames, cpu / frames
  end

  local quick = job.seconds == 0
  local warmUntil = side.now() + job.seconds / 4
  local estimate
  repeat
    estimate = batch(minBatchFrames)
  until side.now() >= warmUntil

  local frames = quick and 1 or math.max(minBatchFrames, math.ceil(batchSeconds / estimate))
  local wholes, cpus, stop = {}, {}, side.now() + job.seconds
  repeat
    wholes[#wholes + 1], cpus[#cpus + 1] = batch(frames)
  until quick or #wholes >= minBatches and side.now() >= stop

  local facts = side.facts()
  facts.frameMs, facts.cpuMs = 1000 * measure.median(wholes), 1000 * measure.median(cpus)
  facts.width, facts.height, facts.note = job.width, job.height, job.note
  for i, figure in ipairs(job.figures and job.figures(side, facts) or {}) do
    facts["figure" .. i] = table.concat(figure, " | ")
  end
  for key, value in pairs(facts) do
    print(("bench.%s=%s"):format(key, value))
  end
end

return measure
