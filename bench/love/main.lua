-- LÖVE's side of one scene. ../main.lua starts it, in that folder.

package.path = "./?.lua;./?/init.lua"

local ffi = require("ffi")
local measure = require("harness.measure")

ffi.cdef("void* SDL_GL_GetProcAddress(const char* name);")

local graphics = love.graphics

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

  local glFinish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
  local side = { now = love.timer.getTime, finish = glFinish }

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
