-- Gives the profiler's overlay what only Lua knows.

local overlay = {}

---@return boolean
---@cpp calls profiler::wantsScriptReport <app/profiler/overlay.hpp>
local function wantsReport() end

---@param report { bytes: number, compiles: boolean, interpreted: { place: string, reason: string }[] }
---@cpp calls profiler::setScriptReport <app/profiler/overlay.hpp> <app/profiler/readings.hpp>
local function setReport(report) end

---Call it between frames, whose times then leave it out.
function overlay.report()
  if wantsReport() then
    local lines = {}
    for place, reason in require("corsac.internal.jit.verdicts").text():gmatch("(.-)\n(.-)\n") do
      table.insert(lines, { place = place, reason = reason })
    end
    -- Not collectgarbage("count"), which a recording keeps for the game.
    ---@diagnostic disable-next-line: deprecated, undefined-global
    setReport({ bytes = gcinfo() * 1024, compiles = (jit.status()), interpreted = lines })
  end
end

return overlay
