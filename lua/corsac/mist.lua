local check = require("corsac.internal.check")

---Large soft sprites that drift over the ground, around whichever camera they are drawn for.
---@class corsac.Mist
---@field _heightAt? fun(x: number, z: number): number?
---@cpp class Mist <corsac/mist.hpp>
---@cpp include <script/adapters/mist.hpp>
---@cpp bytes 200 * std::pow(self.data().options.distance / self.data().options.spacing, 2)
local Mist = { _kind = "mist" }
Mist.__index = Mist

---@class corsac.MistOptions
---@field ground? number|table|fun(x: number, z: number): number? a height, a function, or an object with `heightAt`
---@field color? corsac.Color multiplies the colour that mist takes from the fog and light; {1, 1, 1, 0.4} by default
---@field size? number the width of a sprite; 28 by default
---@field thickness? number its height, seen from the side; 8 by default
---@field lift? number of its centre above the ground; 2 by default
---@field spacing? number between sprites; 11 by default
---@field cover? number 0 to 1: less leaves wider gaps between banks; 0.7 by default
---@field distance? number from the camera, at which it ends; 200 by default
---@field ceiling? number it thins out as the ground rises to this height, and so keeps to the valleys
---@field area? number[] its bounds, as x, z, width and depth; endless by default
---@field wind? number[] along x and z, in units a second; {1, 0.4} by default
---@field seed? integer of where the banks lie
---@cpp skip ground
---@cpp wide seed
---@cpp count area=4 wind=2

---@param ground any
---@param call string
---@return function?
local function heightFunction(ground, call)
  if type(ground) == "function" then
    return ground
  elseif type(ground) == "table" and ground.heightAt then
    return function(x, z)
      return ground:heightAt(x, z)
    end
  elseif ground ~= nil and type(ground) ~= "number" then
    check.wrong(ground, call, "ground", "a height, a function of x and z, or an object with a method heightAt")
  end
  return nil
end

---@param options? corsac.MistOptions
---@param level? number
---@return corsac.Mist
---@cpp calls script::newMist <script/adapters/mist.hpp>
function Mist._new(options, level) end

---The engine never calls Lua, so `draw:mist` asks it which heights it lacks.
---@param draw corsac.Draw
---@return corsac.Vec[] points x and z
---@cpp = self.data().unknownGround(draw.recorder())
---@cpp include <script/adapters/mist.hpp>
function Mist:_unknownGround(draw) end

---@param x number
---@param z number
---@param height number
---@cpp = self.data().setGround({x, z}, height)
function Mist:_setGround(x, z, height) end

---Makes mist. Call its `update` in each frame, and draw it with `draw:mist`.
---@param options? corsac.MistOptions
---@return corsac.Mist
function Mist.new(options)
  local ground = type(options) == "table" and options.ground
  local mist = Mist._new(options, type(ground) == "number" and ground or nil)
  mist._heightAt = heightFunction(options and options.ground, "mist.new")
  return mist
end

---Lets the wind move it.
---@param dt number seconds
function Mist:update(dt) end

---Changes the option `color`.
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
---@overload fun(self, color: corsac.Color, a?: number)
function Mist:setColor(r, g, b, a) end

---Changes the option `wind`, in units a second.
---@param x number
---@param z number
function Mist:setWind(x, z) end

---Forgets the ground's heights, for when it has changed.
function Mist:refresh() end

return Mist
