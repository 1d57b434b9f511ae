-- Light and shadow for 2D scenes.

---@class corsac.Lights2DOptions
---@field ambient? corsac.Color what multiplies the colours that no light reaches; `{0.2, 0.2, 0.25}` by default
---@field haze? number 0 to 1: how much light shows in the air itself; 0 by default
---@field resolution? number of the light, as a share of the view's, from 0.05 to 1; 0.5 by default

---@class corsac.Light2DOptions
---@field color? corsac.Color white by default
---@field intensity? number 1 by default
---@field shadows? boolean true by default
---@field size? number the radius of its source, which softens shadows; by default a thirtieth of the light's
---@field depth? number how far it reaches into what casts a shadow; by default a fifth of its radius
---@field softness? number 0 to 1: how much of a cone's angle fades; 0.5 by default

---Positions are in the coordinates that shapes have when `draw` is called. Walls last until they are cleared. Lights,
---polygons, boxes and circles are added in each frame.
---@class corsac.Lights2D
---@cpp class Lights2D <corsac/lights2d.hpp>
---@cpp prefix lights
---@cpp key _lights2d
---@cpp bytes 4 << 20
local Lights2D = { _kind = "set of lights" }
Lights2D.__index = Lights2D

---Makes a set with no lights and no walls.
---@param options? corsac.Lights2DOptions
---@return corsac.Lights2D
---@cpp name "lights2d.new"
function Lights2D.new(options) end

---Sets what multiplies the colours that no light reaches.
---@param color corsac.Color
function Lights2D:setAmbient(color) end

---Sets how much light shows in the air itself.
---@param haze number 0 to 1
function Lights2D:setHaze(haze) end

---Adds walls of any shape and either winding, which may overlap.
---@param polygons corsac.Points[]
function Lights2D:addWalls(polygons) end

---Adds walls by their borders, as `physics2d.outlines` gives them.
---@param loops corsac.Points[]
function Lights2D:addOutlines(loops) end

---Adds what is solid in a map as walls, which follow later changes to it.
---@param map corsac.Tilemap
---@param options? corsac.tilemap.SolidOptions
function Lights2D:addMap(map, options) end

---Removes all walls.
function Lights2D:clearWalls() end

---Adds a light for this frame.
---@param x number
---@param y number
---@param radius number at which it has faded to nothing
---@param options? corsac.Light2DOptions
---@overload fun(self, position: corsac.Vec2Like, radius: number, options?: corsac.Light2DOptions)
function Lights2D:point(x, y, radius, options) end

---Adds a light that shines one way, for this frame.
---@param x number
---@param y number
---@param radius number
---@param direction number in radians from +X towards +Y
---@param angle number half of the cone, in radians
---@param options? corsac.Light2DOptions
---@overload fun(self, at: corsac.Vec2Like, radius: number, direction: number, angle: number, options?: table)
function Lights2D:cone(x, y, radius, direction, angle, options) end

---Adds a polygon that casts shadows in this frame. It is turned about its own origin, which is then put on `x`, `y`.
---@param points corsac.Points
---@param x? number 0 by default
---@param y? number 0 by default
---@param angle? number 0 by default
function Lights2D:polygon(points, x, y, angle) end

---Likewise a box, by its middle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param angle? number 0 by default
---@overload fun(self, position: corsac.Vec2Like, width: number, height: number, angle?: number)
function Lights2D:box(x, y, width, height, angle) end

---Likewise a disc.
---@param x number
---@param y number
---@param radius number
---@overload fun(self, position: corsac.Vec2Like, radius: number)
function Lights2D:circle(x, y, radius) end

---Multiplies all that the current view has drawn so far by the light that falls on it.
---@param draw corsac.Draw
function Lights2D:draw(draw) end

---Gives the memory back now, and not when the lights are collected. Any later use is an error.
function Lights2D:release() end

return Lights2D
