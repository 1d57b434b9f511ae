-- Light maps. `corsac.sky.lightMap` and `assets:lightMap` make them.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C, out = read.C, engine.out

---A cube map that gives each normal a colour of light. Its +Z face turns to the sun.
---@class corsac.LightMap
---@field size integer cells along the side of a face
---@field _map any
local LightMap = { _kind = "light map" }
LightMap.__index = LightMap

---@class corsac.LightMapOptions
---@field filter? "nearest"|"linear" "nearest", the default, gives all the normals in a cell one colour
---@field noise? number each channel of each cell is scaled by up to this share, up or down
---@field seed? integer of the noise

---The colour of the cell that lies in that direction of the map's own axes.
---@param x number
---@param y number
---@param z number
---@return number r, number g, number b
function LightMap:at(x, y, z)
  local call = "lightMap:at"
  x, y, z = check.number(x, call, "x"), check.number(y, call, "y"), check.number(z, call, "z")
  native.check(C.corsac_light_map_at(check.object(self, "_map", call, "self"), x, y, z, out))
  return out[0], out[1], out[2]
end

local lightMap = {}

---Takes over a map that was just made.
---@param pointer ffi.cdata*
---@return corsac.LightMap
function lightMap.own(pointer)
  local map = setmetatable({ _map = native.own(pointer, C.corsac_light_map_free) }, LightMap)
  map.size = C.corsac_light_map_size(pointer)
  native.charge(72 * map.size ^ 2)
  return map
end

---@param options table
---@param call string
---@return integer filter, number noise, number seed
function lightMap.readOptions(options, call)
  local filter = read.filter(options.filter, call, "filter", "nearest")
  return filter, check.number(options.noise, call, "noise", 0), read.seed(options.seed, call)
end

---@param value any nil or false for none
---@param call string
---@param name string
---@return ffi.cdata*?
function lightMap.pointer(value, call, name)
  if value and not (type(value) == "table" and value._map) then
    check.wrong(value, call, name, "a light map, from corsac.sky.lightMap or assets:lightMap")
  end
  return value and value._map or nil
end

return lightMap
