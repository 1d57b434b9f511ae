-- What becomes of an error that a game has no handler for: Corsac's error screen, or with nobody playing the terminal.

local frames = require("love.internal.host.frames")
local devices = require("love.internal.host.devices")
local love = require("love")
local recovery = require("corsac.internal.recovery")
local report = require("corsac.internal.report")
local screen = require("love.internal.screen")
local versions = require("love.internal.host.versions")

local failure = {}

---Call it while the stack that raised the error stands.
---@param raised any
---@return string
function failure.describe(raised)
  local text = report.describe(raised)
  local hint = not text:find("\nhint: ") and versions.hintFor(text)
  if not hint then
    return text
  end
  local stack = text:find("\n  at ") or #text + 1
  return ("%s\nhint: %s%s"):format(text:sub(1, stack - 1), hint, text:sub(stack))
end

---Undoes what the rest of an abandoned frame would have.
local function unwind()
  local graphics = package.loaded["love.graphics"]
  if graphics and screen.draw then
    graphics.setCanvas()
    for _ = 1, graphics.getStackDepth() do
      graphics.pop()
    end
    graphics.setCanvas()
    graphics.setShader()
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.origin()
  end
end

---Shows it until the player leaves, or under --watch until a fix is saved.
---@param text string
---@param canResume boolean if not, a save starts the game again
---@return "restart"|1|nil outcome nil to go on
function failure.show(text, canResume)
  local fix, restarts
  if screen.isOpen and screen.window then
    pcall(unwind)
    fix, restarts = recovery.tell(text, true, screen.draw, devices.input, canResume and love or nil)
  else
    fix, restarts = recovery.tell(text, not screen.draw and (love.window ~= nil or not love.timer))
  end
  if fix then
    frames.recover()
    if love.timer then
      love.timer.step()
    end
    if love.reloaded then
      love.reloaded(fix)
    end
    return nil
  end
  return restarts and "restart" or 1
end

return failure
