-- What a run shares with a library that was written for LÖVE, which is passed no Draw and no Input.

---@class corsac.internal.Guest
---@field runBegun fun(run: corsac.internal.Run)
---@field inputPolled fun()
---@field drawBegun fun()
---@field drawEnding fun()
---@field drawEnded fun()

local stage = {
  ---The innermost run.
  ---@type corsac.internal.Run?
  run = nil,
  ---@type corsac.internal.Guest?
  guest = nil,
}

return stage
