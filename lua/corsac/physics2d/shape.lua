-- One shape of a body, and the options that describe shapes.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---A material and a filter. A shape has its body's, apart from those that it gives itself.
---@class corsac.physics2d.Surface
---@field density? number kilograms in a square metre; 1 by default, or 0 for a sensor
---@field friction? number 0.5 by default
---@field bounce? number 0 by default; 1 loses no speed
---@field sensor? boolean it reports contacts, and stops nothing
---@field oneWay? boolean it is solid only from above
---@field layer? string "default" by default
---@field ignores? string|string[] layers that it passes through
---@field group? integer shapes of one negative group never collide
---@field category? integer bits; shapes collide if each has a bit of its category in the other's mask
---@field mask? integer

---A shape has exactly one of the eight forms, from `box` to `outlines`.
---@class corsac.physics2d.Form: corsac.physics2d.Surface
---@field box? corsac.Size2 its full width and height
---@field circle? number its radius
---@field capsule? number[] its radius and its full height; it stands upright
---@field polygon? corsac.Points convex or concave, in either winding
---@field hull? corsac.Points the convex polygon around these
---@field chain? corsac.Points a line with no inside, which is solid from both sides
---@field loop? corsac.Points likewise, with its ends joined
---@field outlines? corsac.Points[] the borders of a solid area, from `physics2d.outlines`
---@field offset? corsac.Vec2Like in the body
---@cpp count capsule=2

---@class corsac.physics2d.ShapeOptions: corsac.physics2d.Form
---@field angle? number in the body

---One shape of a body.
---@class corsac.physics2d.Shape
---@field package _holder corsac.physics2d.Body
---@cpp class physics2d::Shape <corsac/physics2d.hpp>
---@cpp key _shape2d
local Shape = { _kind = "shape" }
Shape.__index = Shape

---The body that it belongs to.
---@return corsac.physics2d.Body
function Shape:body()
  check.object(self, "_shape2d", "shape:body", "self")
  return self._holder
end

---Its place among those that its body has had, from 1. Contacts and hits name it by this.
---@return integer
function Shape:number() end

---Kilograms in a square metre.
---@return number
function Shape:density() end

---Works out the body's mass again, in place of any that was set.
---@param density number
function Shape:setDensity(density) end

---Two shapes rub with the square root of the product of theirs.
---@return number
function Shape:friction() end

---Changes its friction, in the contacts that it has too.
---@param friction number
function Shape:setFriction(friction) end

---Two shapes bounce with the larger of theirs.
---@return number
function Shape:bounce() end

---Changes the share of its speed that it bounces back with.
---@param bounce number
function Shape:setBounce(bounce) end

---Whether it only reports contacts.
---@return boolean
function Shape:isSensor() end

---Makes it a sensor, or solid.
---@param sensor boolean
function Shape:setSensor(sensor) end

---Whether it is solid only from above.
---@return boolean
function Shape:isOneWay() end

---Makes it solid only from above, or from every side.
---@param oneWay boolean
function Shape:setOneWay(oneWay) end

---The name of its layer.
---@return string
function Shape:layer() end

---Moves it to another layer.
---@param layer string
function Shape:setLayer(layer) end

---Its options of those names.
---@return integer group, integer category, integer mask
function Shape:filterBits() end

---Changes its options of those names. One that is left out returns to its default.
---@param bits { group: integer?, category: integer?, mask: integer? }
function Shape:setFilterBits(bits) end

---What it adds to its body's mass.
---@return number mass, number x, number y, number inertia
---@cpp results mass center.x center.y inertia
function Shape:massData() end

---Takes it off its body. A second call does nothing.
function Shape:destroy()
  native.forward(self)
  self._holder._parts[Shape.number(self)] = nil
end

---Whether it or its body was destroyed.
---@return boolean
function Shape:isDestroyed() end

return Shape
