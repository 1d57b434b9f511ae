-- Gives the profiler's overlay what only Lua knows.

local native = require("corsac.internal.native")

local C = native.declare("overlay")

local overlay = {}

---Call it between frames, whose times then leave it out.
function overlay.report()
  if C.corsac_profiler_wants_report() then
    local lines = require("corsac.internal.jit.verdicts").text()
    -- Not collectgarbage("count"), which a recording keeps for the game.
    ---@diagnostic disable-next-line: deprecated, undefined-global
    native.check(C.corsac_profiler_report(gcinfo() * 1024, (jit.status()), lines))
  end
end

return overlay
