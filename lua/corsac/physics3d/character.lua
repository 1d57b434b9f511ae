-- A body that walks where it is told to.

local Body = require("corsac.physics3d.body")

---@class corsac.physics3d.CharacterOptions
---@field position? corsac.Vec of its centre
---@field radius? number of an upright capsule; 0.3 by default
---@field height? number 1.8 by default
---@field maxSlope? number in radians; 50 degrees by default
---@field stepHeight? number the highest ledge that it walks up; 0.3 by default
---@field snap? number how far it follows ground that falls away; 0.3 by default
---@field pushForce? number the most that it pushes with; 500 by default
---@field mass? number 70 by default
---@field gravityScale? number 1 by default
---@field buoyancy? number as a body's; 1.3 by default
---@field layer? string
---@field ignores? string|string[]

---It stays upright. Its `setVelocity` sets the speeds of walking and of falling, and an impulse knocks it back.
---@class corsac.physics3d.Character: corsac.physics3d.Body
---@cpp class physics3d::Character <corsac/physics3d/body.hpp>
---@cpp key _character3d
local Character = setmetatable({ _kind = "character" }, Body)
Character.__index = Character

---Sets the velocity at which it walks until the next call.
---@param x number
---@param z number
function Character:walk(x, z) end

---Sets its upward speed, whether or not it is on the ground.
---@param speed number
function Character:jump(speed) end

---Falls through the one-way platform that it stands on.
---@return boolean dropped false if it stands on none
function Character:drop() end

---Slides by that much at once, as in a step but with no gravity, and gives how far it went.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
---@overload fun(self, distance: corsac.Vec): number, number, number
---@cpp = self.move({x, y, z})
function Character:move(x, y, z) end

---Whether it stands on something.
---@return boolean
function Character:isGrounded() end

---@return integer body, number nx, number ny, number nz
---@cpp calls physics3d::lua::ground <script/adapters/physics3d.hpp>
function Character:_ground() end

---What it stands on, and the normal there.
---@return corsac.physics3d.Body? body nil in the air, as the rest are
---@return number? nx, number? ny, number? nz
function Character:ground()
  local id, nx, ny, nz = Character._ground(self)
  if id == 0 then
    return nil, nil, nil, nil
  end
  return self._owner._objects[id], nx, ny, nz
end

---The seconds since it last stood on something.
---@return number
function Character:airTime() end

---Whether a wall was in the way of its last move.
---@return boolean
function Character:isOnWall() end

---Whether a ceiling stopped its last move.
---@return boolean
function Character:isOnCeiling() end

return Character
