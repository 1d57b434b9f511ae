-- What a run shares with a library that was written for LÖVE, which is passed no Draw and no Input.

---@class corsac.internal.Guest
---@field runBegun fun(run: corsac.internal.Run)
---@field inputPolled fun()
---@field drawBegun fun()
---@field drawEnding fun()
---@field drawEnded fun()
---@field runEnded fun()

---@class corsac.internal.stage
local stage = {
  ---The innermost run.
  ---@type corsac.internal.Run?
  run = nil,
  ---@type corsac.internal.Guest?
  guest = nil,
}

---@param event "runBegun"|"inputPolled"|"drawBegun"|"drawEnding"|"drawEnded"|"runEnded"
function stage.tell(event)
  if stage.guest and stage.run then
    stage.guest[event](stage.run)
  end
end

return stage
