local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C = read.C
local number, object, ok = check.number, check.object, native.check

---Large soft sprites that drift over the ground, around whichever camera they are drawn for.
---@class corsac.Mist
---@field _mist any
---@field _heightAt? fun(x: number, z: number): number?
local Mist = { _kind = "mist" }
Mist.__index = Mist

---@class corsac.MistOptions
---@field ground? number|table|fun(x: number, z: number): number? a height, a function, or an object with `heightAt`
---@field color? number[] multiplies the colour that mist takes from the fog and light; {1, 1, 1, 0.4} by default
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

local checkOptions = check.options({
  "ground", "color", "size", "thickness", "lift", "spacing", "cover", "distance", "ceiling", "area", "wind", "seed",
})
local defaults = { size = 28, thickness = 8, lift = 2, spacing = 11, cover = 0.7, distance = 200, ceiling = 0 }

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

---Makes mist. Call its `update` in each frame, and draw it with `draw:mist`.
---@param options? corsac.MistOptions
---@return corsac.Mist
function Mist.new(options)
  local call = "mist.new"
  local given = checkOptions(options, call)
  ---@type any
  local into = ffi.new("corsac_mist_options")
  for name, default in pairs(defaults) do
    into[name] = number(given[name], call, name, default)
  end
  into.isLevel, into.hasCeiling, into.hasArea = type(given.ground) == "number", given.ceiling ~= nil, given.area ~= nil
  into.level, into.seed = into.isLevel and given.ground or 0, read.seed(given.seed, call)
  into.color = { check.color(given.color == nil and { 1, 1, 1, 0.4 } or given.color, call, "color") }
  for name, default in pairs({ area = { 0, 0, 0, 0 }, wind = { 1, 0.4 } }) do
    for i = 1, #default do
      into[name][i - 1] = number(check.table(given[name], call, name, default)[i], call, ("%s[%d]"):format(name, i))
    end
  end
  local mist = { _heightAt = heightFunction(given.ground, call) }
  mist._mist = native.own(C.corsac_mist_new(into), C.corsac_mist_free)
  native.charge(200 * (into.distance / into.spacing) ^ 2)
  return setmetatable(mist, Mist)
end

---Lets the wind move it.
---@param dt number seconds
function Mist:update(dt)
  ok(C.corsac_mist_update(object(self, "_mist", "mist:update", "self"), number(dt, "mist:update", "dt")))
end

---Changes the option `color`.
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
function Mist:setColor(r, g, b, a)
  local call = "mist:setColor"
  r, g, b, a = number(r, call, "r"), number(g, call, "g"), number(b, call, "b"), number(a, call, "a", 1)
  ok(C.corsac_mist_set_color(object(self, "_mist", call, "self"), r, g, b, a))
end

---Changes the option `wind`, in units a second.
---@param x number
---@param z number
function Mist:setWind(x, z)
  local call = "mist:setWind"
  ok(C.corsac_mist_set_wind(object(self, "_mist", call, "self"), number(x, call, "x"), number(z, call, "z")))
end

---Forgets the ground's heights, for when it has changed.
function Mist:refresh()
  C.corsac_mist_refresh(object(self, "_mist", "mist:refresh", "self"))
end

return Mist
