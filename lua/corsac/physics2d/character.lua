-- A body that walks where it is told to.

local Body = require("corsac.physics2d.body")

---The defaults of lengths are in metres.
---@class corsac.physics2d.CharacterOptions
---@field position? corsac.Vec2Like of its centre
---@field radius? number of an upright capsule; 0.3 by default
---@field height? number 1.8 by default
---@field box? corsac.Size2 its full size, in place of the capsule
---@field maxSlope? number in radians; 50 degrees by default
---@field stepHeight? number 0.3 by default, or a quarter of its height if that is less
---@field snap? number how far it follows ground that falls away; the same by default
---@field pushForce? number the most that it pushes with; by default, about five times its weight
---@field mass? number by default, that of a body of its shape
---@field gravityScale? number 1 by default
---@field layer? string
---@field ignores? string|string[]

---It stays upright. Its `setVelocity` sets the speeds of walking and of falling, and an impulse knocks it back.
---@class corsac.physics2d.Character: corsac.physics2d.Body
---@cpp class physics2d::Character <corsac/physics2d.hpp>
---@cpp key _character2d
local Character = setmetatable({ _kind = "character" }, Body)
Character.__index = Character

---Sets the velocity at which it walks until the next call.
---@param x number
---@param y? number it counts only while the character has no gravity; 0 by default
---@overload fun(self, velocity: corsac.Vec2Like)
function Character:walk(x, y) end

---Sets its upward speed, whether or not it is on the ground.
---@param speed number
function Character:jump(speed) end

---Falls through the one-way platform that it stands on.
---@return boolean dropped false if it stands on none
function Character:drop() end

---Slides by that much at once, as in a step but with no gravity, and gives how far it went.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, distance: corsac.Vec2Like): number, number
---@cpp = self.move({x, y})
function Character:move(x, y) end

---Whether it stands on something that is not too steep.
---@return boolean
function Character:isGrounded() end

---@return integer body, number nx, number ny
---@cpp calls physics2d::lua::ground <script/adapters/physics2d.hpp>
function Character:_ground() end

---What it stands on, and the normal there. All are nil in the air.
---@return corsac.physics2d.Body? body, number? nx, number? ny
function Character:ground()
  local id, nx, ny = Character._ground(self)
  if id == 0 then
    return nil, nil, nil
  end
  return rawget(self, "_owner")._objects[id], nx, ny
end

---The seconds since it was last on the ground.
---@return number
function Character:airTime() end

---Whether a wall or a steep slope stopped it in its last step or `move`.
---@return boolean
function Character:isOnWall() end

---Likewise for a ceiling.
---@return boolean
function Character:isOnCeiling() end

return Character
