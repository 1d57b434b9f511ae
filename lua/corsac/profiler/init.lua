---The overlay that `run` shows over a game. These may be called at any time.
---@class corsac.profiler
---@cpp namespace profiler <corsac/profiler_overlay.hpp>
local profiler = {}

---Shows the overlay, as F3 does.
function profiler.show() end

---Hides the overlay.
function profiler.hide() end

---Whether the overlay is showing.
---@return boolean
function profiler.isVisible() end

---Chooses the key that shows and hides it. That is "f3" at first, but none in a packed game. It does nothing while an
---action is bound to it.
---@param key string
function profiler.setKey(key) end

---Leaves every key to the game.
function profiler.clearKey() end

---@class corsac.InterpretedLine
---@field file string
---@field line integer
---@field reason string
---@field branch boolean only a branch of compiled code is left to the interpreter, and no whole loop or function

---The game's lines at which the JIT has given up for good, or keeps failing. Whole loops and functions come first.
---@return corsac.InterpretedLine[]
function profiler.interpreted()
  return (require("corsac.internal.jit.verdicts").list())
end

return profiler
