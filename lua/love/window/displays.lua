-- The displays, as love.window knows them. Games ask in every frame, and the desktop is slow to list them.

local screen = require("love.internal.screen")
local system = require("corsac.system")

local displays = {}

---@type corsac.DisplayInfo[]?
local known

function displays.forget()
  known = nil
end

---@return corsac.DisplayInfo[]
function displays.all()
  known = known or system.displays()
  return known
end

---@return integer
function displays.current()
  return screen.window and screen.window:display() or 1
end

---The nearest number that a display has.
---@param number integer
---@return integer
function displays.clamp(number)
  return math.max(math.min(number, #displays.all()), 1)
end

---In the desktop's mode, or 0 by 0 if there is no such display.
---@param number integer
---@return integer width, integer height
function displays.size(number)
  local display = displays.all()[number]
  if not display then
    return 0, 0
  end
  -- Wayland measures windows in its own points.
  local scale = screen.window and screen.scale ~= 1 and display.scale or 1
  return math.floor(display.width / scale + 0.5), math.floor(display.height / scale + 0.5)
end

---Largest first, and each size once.
---@param number integer
---@return { width: integer, height: integer }[]
function displays.sizes(number)
  local sizes, isListed = {}, {}
  for _, mode in ipairs(displays.all()[number] and displays.all()[number].modes or {}) do
    local name = mode.width .. "x" .. mode.height
    sizes[#sizes + 1] = not isListed[name] and { width = mode.width, height = mode.height } or nil
    isListed[name] = true
  end
  return sizes
end

return displays
