-- The methods and fields of `draw` for light, fog and shadows.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---@alias corsac.Vec { x: number?, y: number?, z: number? }|number[]|ffi.cdata*

---A lamp reads only `filter`, `normalBias`, `size` and `clearance`.
---@class corsac.ShadowOptions
---@field distance? number reach along the view axis; 128 by default
---@field cascades? integer 1 to 4; 4 by default
---@field split? number 0 spaces the cascades evenly, 1 logarithmically; 0.6 by default
---@field blend? number the share of a cascade that fades into the next; 0.1 by default
---@field filter? number spacing of the nine taps, in texels; 2 by default
---@field bias? number as a share of a cascade's diameter plus 128 units; 0.0004 by default
---@field normalBias? number in texels, along the normal; 4 by default
---@field size? integer texels along a side of each cascade, or the most that a lamp's map has; 1024 by default
---@field clearance? number what is nearer to a lamp casts no shadow; by default a fiftieth of its radius, at most 0.1
---@cpp open
---@cpp floor cascades

---A spot light has a `pos`, a `dir` and an `angle`. Any other with a `dir` is a sun, and the rest are point lights.
---@class corsac.Light
---@field dir? corsac.Vec the way that the light travels
---@field pos? corsac.Vec of a point or spot light
---@field radius? number 16 by default
---@field color? corsac.Vec white by default
---@field shadows? boolean|corsac.ShadowOptions at most two suns can have them
---@field angle? number half of a spot light's cone, in radians
---@field softness? number the outer share of `angle`, over which the light fades; 0.2 by default
---@field inverseSquare? boolean a lamp's light falls with the square of the distance, and is `color` at 1 unit
---@cpp open
---@cpp noun light
---@cpp lenient dir pos

---@class corsac.LampOptions
---@field shadows? boolean|corsac.ShadowOptions none by default
---@field softness? number the outer share of a spot light's angle, over which the light fades; 0.2 by default
---@field inverseSquare? boolean the light falls with the square of the distance, and has its own colour at 1 unit

---@class corsac.Fog
---@field color? corsac.Vec 0.5 grey by default
---@field near? number a third of `far` by default
---@field far? number the distance at which nothing else shows; there is fog only if it is beyond `near`
---@field towardsSun? corsac.FogColors instead of `color`, when looking that way
---@field awayFromSun? corsac.FogColors likewise, when looking the other way
---@field curve? number the amount of fog is the share of the way from `near` to `far`, to this power; 2 by default
---@cpp open
---@cpp lenient towardsSun awayFromSun

---The surroundings of a physical view.
---@class corsac.Environment
---@field panorama corsac.Panorama
---@field angle? number turns it about +Y. At 0, the default, the middle of the picture lies towards -Z
---@field intensity? number multiplies its light; 1 by default
---@field background? boolean it is drawn behind the scene, unless the view has a sky; true by default
---@field blur? number of that background, from 0, the default, to 1

---The sun is the light that casts shadows, or else the first directional light.
---@class corsac.Lighting
---@field ambient? corsac.Vec 0.2 grey by default
---@field lights? corsac.Light[] at most 8
---@field fog? corsac.Fog none by default
---@field sunMap? corsac.LightMap multiplies the sun's colour, instead of the cosine of the angle to it
---@field ambientMap? corsac.LightMap instead of `ambient`; it turns to the sun only about +Y
---@field sunDir? corsac.Vec the sun's `dir` for the fog, sky and ambient map, if it is not the light's
---@field sky? boolean|corsac.Sky drawn behind the scene; true for the default one
---@field physical? boolean linear light, materials of metal and roughness, and tone mapping
---@field exposure? number of a physical view, in stops: each doubles all light, but not the sky, fog or background
---@field environment? corsac.Panorama|corsac.Environment lights a physical view instead of `ambient` and the sky
---@cpp open
---@cpp lenient lights fog sunMap ambientMap sunDir
---@cpp wanted sunMap ambientMap "a light map, from corsac.sky.lightMap or assets:lightMap"

---@class corsac.Draw
---@field shadowSplits number[] the far distance of each cascade
---@field casterCounts? integer[] what `endShadowCasters` was given
---@field shadowEnabled boolean whether a light of this view casts shadows
---@field shadowDistance number the shadow option `distance` that is in force
---@field shadowCascades integer likewise `cascades`
---@field shadowSplit number likewise `split`
---@field shadowBlend number likewise `blend`
---@field shadowFilter number likewise `filter`
---@field shadowBias number likewise `bias`
---@field shadowNormalBias number likewise `normalBias`
---@field shadowSize integer likewise `size`
local Draw = {}

local none = {}
local call = "draw:setLighting"

---@return number, number, number, number
---@cpp results [0] [1] [2] [3]
function Draw:_shadowSplits() end

---@param draw corsac.Draw
local function readSplits(draw)
  local splits = draw.shadowSplits
  splits[1], splits[2], splits[3], splits[4] = Draw._shadowSplits(draw)
end

---Refuses what would have no effect.
---@param options table
local function checkEffect(options)
  local fog = options.fog
  check.lupaList(options.lights or nil, call, "lights", none, "{ { dir = ... } }")
  if options[1] then
    check.refuse(call .. ": the lighting is a list; pass the lights as { lights = { ... } }")
  elseif type(fog) == "table" and fog.near and not fog.far then
    check.refuse(call .. ": the fog has a near but no far, so there is none; pass the distance at which it is complete")
  end
end

---In lupa, only the first sun with shadows casts them, and any light with a `dir` is a sun.
---@param options table
---@return table
local function asLupaReads(options)
  local lights, hasCaster, changed = {}, false, false
  for i, light in ipairs(type(options.lights) == "table" and options.lights or none) do
    lights[i] = light
    if type(light) == "table" then
      local casts = light.dir and light.shadows and not hasCaster
      hasCaster = hasCaster or casts
      if light.pos and (light.dir and light.angle or not light.dir and light.shadows) then
        check.refuse(call .. ": in a lupa game a lamp in `lights` has no cone and casts no shadows; add it with "
          .. "draw:spotLight or draw:pointLight")
      end
      if light.shadows and not casts or light.angle or light.softness or light.inverseSquare then
        local shadows = casts and light.shadows or nil
        lights[i] = { dir = light.dir, pos = light.pos, radius = light.radius, color = light.color, shadows = shadows }
        changed = true
      end
    end
  end
  return changed and setmetatable({ lights = lights }, { __index = options }) or options
end

---Replaces all of this view's lighting. The values are copied.
---@param options corsac.Lighting
---@cpp calls script::setLighting <script/adapters/lighting.hpp>
function Draw:setLighting(options)
  check.object(self, "_draw", call, "self")
  options = check.table(options, call, "the lighting", none)
  checkEffect(options)
  options = check.isLupaGame() and asLupaReads(options) or options
  native.forward(self, options)
  readSplits(self)
end

---Returns to full ambient light, with no lights, fog or shadows.
function Draw:clearLighting()
  native.forward(self)
  readSplits(self)
end

---Adds a light of the current colour to this view for this frame. A view takes up to 1024.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param intensity? number 1 by default
---@param options? corsac.LampOptions
---@overload fun(self, position: corsac.Vec, radius: number, intensity?: number, options?: corsac.LampOptions)
function Draw:pointLight(x, y, z, radius, intensity, options) end

-- luacheck: push no max comment line length

---Like `pointLight`, in a cone around the direction dx, dy, dz.
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param radius number
---@param angle number half of the cone, in radians
---@param intensity? number 1 by default
---@param options? corsac.LampOptions
---@overload fun(self, position: corsac.Vec, direction: corsac.Vec, radius: number, angle: number, intensity?: number, options?: corsac.LampOptions)
function Draw:spotLight(x, y, z, dx, dy, dz, radius, angle, intensity, options) end

-- luacheck: pop

---Entries may be left out, so a list that is empty by `#` is wrong only if none of them is there.
---@param records any
---@param name string
---@return table
local function countList(records, name)
  local sparse = type(records) == "table" and (records[2] or records[3] or records[4])
  return sparse and records or check.lupaList(records, name, "counts", nil, "{ 40, 20 }")
end

---@param counts? integer[]
---@cpp calls script::endShadowCasters <script/adapters/lighting.hpp>
---@cpp count counts=4
function Draw:_endShadowCasters(counts) end

local counts = {}

---Only what this view has drawn so far casts shadows.
---@param records? integer[] cascade i draws only the first `records[i]` records; entries are clamped in place
function Draw:endShadowCasters(records)
  local name = "draw:endShadowCasters"
  check.object(self, "_draw", name, "self")
  for i = 1, type(records) ~= "nil" and countList(records, name) and 4 or 0 do
    local count = records and records[i]
    counts[i] = type(count) == "number" and count >= 0 and math.floor(math.min(count, 2 ^ 30)) or -1
  end
  self:_endShadowCasters(records and counts)
  for i = 1, records and 4 or 0 do
    if records and counts[i] >= 0 then
      records[i] = math.min(counts[i], self.shadowRecords)
    end
  end
  self.casterCounts = records
end

---@return corsac.ShadowOptions?
function Draw:_shadows() end

---@type table<string, fun(draw: corsac.Draw): any>
local fields = {
  shadowEnabled = function(draw)
    return draw:_shadows() ~= nil
  end,
}
for _, option in ipairs({ "distance", "cascades", "split", "blend", "filter", "bias", "normalBias", "size" }) do
  local name = "shadow" .. option:gsub("^.", string.upper)
  fields[name] = function(draw)
    local shadows = draw:_shadows()
    return shadows and shadows[option] or draw.limits[name]
  end
end

return { methods = Draw, fields = fields, readSplits = readSplits }
