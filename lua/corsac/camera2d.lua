---Looks at a 2D world. Screen coordinates are the view's own, as `input:pointer` gives them.
---@class corsac.Camera2D
---@cpp class Camera2D <corsac/camera2d.hpp>
---@cpp prefix camera
---@cpp key _camera2d
local Camera2D = { _kind = "2D camera" }
Camera2D.__index = Camera2D

---@class corsac.Camera2DOptions
---@field position? corsac.Vec2Like what is at the view's centre. With none, the first `follow` jumps to its point
---@field zoom? number view units for each world unit; 1 by default
---@field angle? number 0 by default
---@field lag? number its distance from where it should be shrinks by a factor of e in these seconds; 0.1 by default
---@field deadZone? corsac.Vec2Like the size of the box, in world units, inside which a target does not move it
---@field bounds? corsac.Rect the part of the world that it may show
---@field snap? "none"|"screen"|"world" draws from whole pixels of the target, or whole world units; "none" by default
---@field viewSize? corsac.Vec2Like until the first `push` finds it

---Makes a camera. Call its `update` in each frame, and draw the world after its `push`.
---@param options? corsac.Camera2DOptions
---@return corsac.Camera2D
---@cpp name "camera2d.new"
function Camera2D.new(options) end

---Sets the point that `update` moves towards.
---@param x number
---@param y number
---@overload fun(self, position: corsac.Vec2Like)
function Camera2D:follow(x, y) end

---Jumps there, and stops following until the next `follow`.
---@param x number
---@param y number
---@overload fun(self, position: corsac.Vec2Like)
function Camera2D:setPosition(x, y) end

---What is at the view's centre, inside the bounds and without any shake.
---@return number x, number y
function Camera2D:position() end

---Follows, and shakes.
---@param dt number seconds
function Camera2D:update(dt) end

---Changes the option `zoom`.
---@param zoom number
function Camera2D:setZoom(zoom) end

---Likewise, and keeps what is at that point of the screen there.
---@param zoom number
---@param x number
---@param y number
function Camera2D:zoomAt(zoom, x, y) end

---View units for each world unit.
---@return number
function Camera2D:zoom() end

---Turns the camera, so that the world seems to turn the other way.
---@param angle number
function Camera2D:setAngle(angle) end

---In radians.
---@return number
function Camera2D:angle() end

---Changes the option `lag`. At 0 it keeps up exactly.
---@param lag number
function Camera2D:setLag(lag) end

---Changes the option `deadZone`.
---@param width number
---@param height number
function Camera2D:setDeadZone(width, height) end

---Shows only this part of the world. Where that is smaller than the view, it is centred.
---@param x number
---@param y number
---@param width number
---@param height number
function Camera2D:setBounds(x, y, width, height) end

---Lets it go anywhere.
function Camera2D:clearBounds() end

---Shakes by up to `strength` view units, and dies away. Of several shakes at once, the strongest shows.
---@param strength number
---@param seconds? number 0.3 by default
function Camera2D:shake(strength, seconds) end

---Ends every shake.
function Camera2D:clearShake() end

---As `draw:push2D`, and then what follows is in the world, until `draw:pop2D`.
---@param draw corsac.Draw
---@param parallaxX? number under 1, the layer moves less than the camera and looks further away; 1 by default
---@param parallaxY? number `parallaxX` by default
function Camera2D:push(draw, parallaxX, parallaxY) end

---The box around what shows of the world, or of a layer with that parallax.
---@param parallaxX? number
---@param parallaxY? number
---@return number x, number y, number width, number height
function Camera2D:visible(parallaxX, parallaxY) end

---What is at that point of the screen.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, position: corsac.Vec2Like): number, number
function Camera2D:toWorld(x, y) end

---Where that point of the world shows.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, position: corsac.Vec2Like): number, number
function Camera2D:toScreen(x, y) end

return Camera2D
