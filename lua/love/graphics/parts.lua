-- The methods that a Mesh and a SpriteBatch share: the range that is drawn, and the texture.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local objects = require("love.internal.objects")

local min = math.min

local parts = {}

---@param class table
---@param name string of that class
function parts.addMethods(class, name)
  function class:setDrawRange(start, count)
    local call = "setDrawRange"
    local state = objects.check(self, name, 0, call)
    if start == nil then
      count = nil
    else
      start, count = arguments.integer(start, 1, call) - 1, arguments.integer(count, 2, call)
      if start < 0 or count < 1 then
        arguments.raise("Invalid draw range.")
      end
    end
    state.rangeStart, state.rangeCount = start, count
  end

  function class:getDrawRange()
    local state = objects.check(self, name, 0, "getDrawRange")
    if state.rangeStart then
      return state.rangeStart + 1, state.rangeCount
    end
  end

  function class:getTexture()
    local state = objects.check(self, name, 0, "getTexture")
    if state.texture then
      state.textureObject = core.revived(state.textureObject, state.texture)
      return state.textureObject
    end
  end

  ---Changes are sent when it is drawn, which is as soon as they can matter.
  function class:flush()
    objects.check(self, name, 0, "flush")
  end
end

---@param state table
---@param total integer at least 1
---@return integer first from 0
---@return integer count
function parts.range(state, total)
  local first = min(state.rangeStart or 0, total - 1)
  return first, min(state.rangeCount or total, total - first)
end

return parts
