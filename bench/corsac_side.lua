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

function side.frame()
  local start = corsac.now()
  draw:beginFrame()
  drawScene()
  draw:endFrame()
  local elapsed = corsac.now() - start
  stats = draw:stats()
  return elapsed - stats.waitMs / 1000
end

function side.capture()
  side.frame()
  return (select(3, draw:capturePixels()))
end

function side.finish()
  draw:finish()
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
