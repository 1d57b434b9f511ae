-- LÖVE's side of one scene. ../main.lua starts it, on LÖVE and on Corsac.

package.path = ("BENCH/?.lua;BENCH/?/init.lua"):gsub("BENCH", love.filesystem.getSource():match("(.*)/love/?$"))

local ffi = require("ffi")
local measure = require("harness.measure")

local graphics = love.graphics

-- Gives a function that waits for the GPU, which LÖVE has no call for.
local function finisher()
  if package.preload.corsac then
    local draw = require("corsac.love").assets().draw
    return function()
      draw:finish()
    end
  end
  ffi.cdef("void* SDL_GL_GetProcAddress(const char* name);")
  return ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
end

local function makeScene(job)
  for _, idiom in ipairs(job.scene.love) do
    if idiom.name == job.idiom then
      return idiom.make(job)
    end
  end
end

-- LÖVE's own loop would sleep for a millisecond in every frame.
function love.run()
  local job = measure.job(unpack(arg, 2))
  assert(love.window.setMode(job.width, job.height, { vsync = 0, depth = 24 }))
  local drawScene = makeScene(job)

  local side = { now = package.preload.corsac and require("corsac").now or love.timer.getTime, finish = finisher() }

  function side.frame()
    local start = side.now()
    graphics.clear(0.1, 0.1, 0.1, 1)
    drawScene()
    graphics.flushBatch()
    local recorded = side.now()
    graphics.present()
    return recorded - start
  end

  function side.capture()
    local pixels
    graphics.captureScreenshot(function(image)
      pixels = image:getString()
    end)
    side.frame()
    return pixels
  end

  function side.facts()
    return { device = select(4, graphics.getRendererInfo()), version = ("%d.%d"):format(love.getVersion()) }
  end

  measure.run(job, side)
  return function()
    return 0
  end
end
