-- LÖVE's empty game, which harness.start times. It starts in the folder above.

package.path = "./?.lua"

local clock = require("harness.clock")
local ffi = require("ffi")

ffi.cdef("void* SDL_GL_GetProcAddress(const char* name);")

local present = love.graphics.present

-- The next callback would come after the loop's sleep.
function love.graphics.present() -- luacheck: ignore 122
  present()
  ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))()
  clock.reportFirstFrame()
  love.event.quit()
end
