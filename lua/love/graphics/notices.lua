-- Draws the newest notices of deprecated calls in the window's corner, as each frame is presented.

local clock = require("love.internal.host.clock")
local core = require("love.graphics.core")
local deprecations = require("love.internal.deprecations")
local screen = require("love.internal.screen")

local graphics, notices = core.graphics, deprecations.notices
local newFont, present, printf, rectangle = graphics.newFont, graphics.present, graphics.printf, graphics.rectangle
local push, pop, reset = graphics.push, graphics.pop, graphics.reset
local setColor, setScissor = graphics.setColor, graphics.setScissor

local shownSeconds, mostLines, margin, leastWidth = 20, 4, 5, 600

local font
local text, count, hiddenAt = "", 0, 0

---@param opacity number
local function drawPanel(opacity)
  font = font or newFont(9, (screen.settings.gammaCorrect or screen.scale > 1) and "normal" or "light")
  local width = math.max(leastWidth, font:getWidth(text) + 2 * margin)
  local limit = math.min(screen.width, width - 2 * margin)
  local _, lines = font:getWrap(text, limit)
  local height = math.min(#lines, mostLines) * font:getHeight() + 2 * margin
  local top = math.max(screen.height - height, 0)
  push("all")
  reset()
  setScissor(0, top, width, height)
  setColor(0, 0, 0, 0.85 * opacity)
  rectangle("fill", 0, top, width, height)
  setColor(1, 0.9, 0.8, opacity)
  printf(text, font, margin, top + margin, limit)
  pop()
end

local function drawNotices()
  local now = clock.now()
  if count < #notices then
    local newest = {}
    for index = #notices, math.max(#notices - mostLines + 1, 1), -1 do
      table.insert(newest, notices[index])
    end
    newest[#newest + 1] = #notices > mostLines and ("(And %d more)"):format(#notices - mostLines) or nil
    text, count, hiddenAt = table.concat(newest, "\n"), #notices, now + shownSeconds
  end
  if now < hiddenAt then
    drawPanel(math.min(hiddenAt - now, 1))
  end
end

function graphics.present()
  if notices[1] and deprecations.areShown() and screen.isOpen and not core.state.targets then
    drawNotices()
  end
  present()
end
