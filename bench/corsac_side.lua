-- Corsac's side of one scene. main.lua starts it.

local corsac = require("corsac")
local measure = require("harness.measure")

local job = measure.job(...)
local draw = corsac.draw.new(nil, { headless = true, width = job.width, height = job.height })
draw:setClearColor(0.1, 0.1, 0.1)
draw:setOrtho({ yDown = true })
local drawScene = job.scene.corsac(job, draw, corsac.assets.new(draw))

local side = { now = corsac.now }
local stats
-- An idle GPU keeps no frame waiting. What such a frame reports is the wait that made the GPU idle.
local idle = true

function side.frame()
  local start = corsac.now()
  draw:beginFrame()
  drawScene()
  draw:endFrame()
  local elapsed = corsac.now() - start
  stats = draw:stats()
  local waited = idle and 0 or stats.waitMs / 1000
  idle = false
  return elapsed - waited
end

function side.capture()
  side.frame()
  idle = true
  return (select(3, draw:capturePixels()))
end

function side.finish()
  draw:finish()
  idle = true
end

function side.facts()
  return {
    device = draw:deviceName(),
    gpuMs = stats.gpuMs,
    drawCalls = stats.drawCalls,
    submissions = stats.submissions,
  }
end

measure.run(job, side)
