-- love.touch.

local arguments = require("love.internal.arguments")
local devices = require("love.internal.host.devices")

require("love.internal.host.guest")

local touch = {}

---@return lightuserdata[]
function touch.getTouches()
  local ids = {}
  for index, finger in ipairs(devices.touches) do
    ids[index] = finger.id
  end
  return ids
end

---@param id any
---@param call string
---@return love.internal.Touch
local function fingerOf(id, call)
  if type(id) ~= "userdata" then
    arguments.expected(1, call, "touch id", type(id))
  end
  for _, finger in ipairs(devices.touches) do
    if finger.id == id then
      return finger
    end
  end
  return arguments.raise("Invalid active touch ID") --[[@as any]]
end

---@param id lightuserdata
---@return number x, number y
function touch.getPosition(id)
  local finger = fingerOf(id, "getPosition")
  return finger.x, finger.y
end

---@param id lightuserdata
---@return number
function touch.getPressure(id)
  return fingerOf(id, "getPressure").pressure
end

require("love").touch = touch
return touch
