-- The methods and fields of `draw` for light, fog and shadows.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local limits = require("corsac.draw.limits")
local look = require("corsac.look.lighting")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C, out = engine.C, engine.out
local number, object, vector, part = check.number, check.object, check.vector, native.part

---@alias corsac.Vec { x: number?, y: number?, z: number? }|number[]|ffi.cdata*

---@class corsac.ShadowOptions
---@field distance? number reach along the view axis; 128 by default
---@field cascades? integer 1 to 4; 4 by default
---@field split? number 0 spaces the cascades evenly, 1 logarithmically; 0.6 by default
---@field blend? number the share of a cascade that fades into the next; 0.1 by default
---@field filter? number spacing of the nine taps, in texels; 2 by default
---@field bias? number in map depth; 0.0004 by default
---@field normalBias? number in texels, along the normal; 4 by default
---@field size? integer texels along a side of each cascade; 1024 by default

---@class corsac.Light
---@field dir? corsac.Vec the way that the light travels
---@field pos? corsac.Vec of a point light
---@field radius? number 16 by default
---@field color? corsac.Vec white by default
---@field shadows? boolean|corsac.ShadowOptions the first directional light that has them casts

---@class corsac.Fog
---@field color? corsac.Vec 0.5 grey by default
---@field near? number a third of `far` by default
---@field far? number the distance at which nothing else shows; there is fog only if it is beyond `near`
---@field towardsSun? corsac.FogColors instead of `color`, when looking that way
---@field awayFromSun? corsac.FogColors likewise, when looking the other way
---@field curve? number the amount of fog is the share of the way from `near` to `far`, to this power; 2 by default

---The sun is the light that casts shadows, or else the first directional light.
---@class corsac.Lighting
---@field ambient? corsac.Vec 0.2 grey by default
---@field lights? corsac.Light[] at most 8
---@field fog? corsac.Fog none by default
---@field sunMap? corsac.LightMap multiplies the sun's colour, instead of the cosine of the angle to it
---@field ambientMap? corsac.LightMap instead of `ambient`; it turns to the sun only about +Y
---@field sunDir? corsac.Vec the sun's `dir` for the fog, sky and ambient map, if it is not the light's
---@field sky? boolean|corsac.Sky drawn behind the scene; true for the default one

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

---@type any, any, any
local lighting, shadows, counts = ffi.new("corsac_lighting"), ffi.new("corsac_shadows"), ffi.new("int[4]")
local ambient, fogColor, slots = lighting.ambient, lighting.fogColor, lighting.lights
local none = {}
local call = "draw:setLighting"

local lightingOptions = check.openOptions({ "ambient", "lights", "fog", "sunMap", "ambientMap", "sunDir", "sky" })
local lightOptions = check.openOptions({ "dir", "pos", "radius", "color", "shadows" })
local fogOptions = check.openOptions({ "color", "near", "far", "towardsSun", "awayFromSun", "curve" })

---@param draw corsac.Draw
local function readSplits(draw)
  C.corsac_draw_shadow_splits(draw._draw, out)
  native.written()
  local splits = draw.shadowSplits
  splits[1], splits[2], splits[3], splits[4] = out[0], out[1], out[2], out[3]
end

---@param into any
---@param light corsac.Light
local function readLight(into, light)
  local where, color = part(into, "vector"), part(into, "color")
  into.hasDir, into.hasPos = not not light.dir, not light.dir and not not light.pos
  where[0], where[1], where[2] = vector(light.dir or light.pos or nil, call, light.dir and "dir" or "pos", 0, 0, 0)
  color[0], color[1], color[2] = vector(light.color, call, "color", 1, 1, 1)
  into.radius = number(light.radius, call, "radius", 16)
  into.hasShadows = into.hasDir and not not light.shadows
  if into.hasShadows or type(light.shadows) == "table" then
    read.shadows(part(into, "shadows"), light.shadows, call)
  end
  if into.hasPos and light.shadows then
    check.refuse(call .. ": a point light casts no shadows; leave out shadows, or give the light a dir")
  end
end

---Replaces all of this view's lighting. The values are copied.
---@param options corsac.Lighting
function Draw:setLighting(options)
  local draw = object(self, "_draw", call, "self")
  options = lightingOptions(check.table(options, call, "the lighting", none), call)
  local lights = check.lupaList(options.lights, call, "lights", none, "{ { dir = ... } }")
  local fog = fogOptions(check.table(options.fog or nil, call, "fog", none), "draw:setLighting: fog")
  if options[1] then
    check.refuse(call .. ": the lighting is a list; pass the lights as { lights = { ... } }")
  elseif fog.near and not fog.far then
    check.refuse(call .. ": the fog has a near but no far, so there is none; pass the distance at which it is complete")
  end
  ambient[0], ambient[1], ambient[2] = vector(options.ambient, call, "ambient", 0.2, 0.2, 0.2)
  fogColor[0], fogColor[1], fogColor[2] = vector(fog.color, call, "fog.color", 0.5, 0.5, 0.5)
  lighting.hasFogNear, lighting.fogNear = fog.near ~= nil, number(fog.near, call, "fog.near", 0)
  lighting.fogFar = number(fog.far, call, "fog.far", 0)
  look.read(lighting, options, fog, call)
  lighting.lightCount = #lights
  for i = 1, math.min(#lights, limits.lights) do
    readLight(part(slots, i - 1), lightOptions(check.table(lights[i], call, "a light"), "draw:setLighting: a light"))
  end
  native.check(C.corsac_draw_set_lighting(draw, lighting))
  readSplits(self)
end

---Returns to full ambient light, with no lights, fog or shadows.
function Draw:clearLighting()
  native.check(C.corsac_draw_clear_lighting(object(self, "_draw", "draw:clearLighting", "self")))
  readSplits(self)
end

---Adds a light of the current colour to this view for this frame. A view takes up to 1024.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param intensity? number 1 by default
function Draw:pointLight(x, y, z, radius, intensity)
  local name = "draw:pointLight"
  x, y, z = number(x, name, "x"), number(y, name, "y"), number(z, name, "z")
  radius, intensity = number(radius, name, "radius"), number(intensity, name, "intensity", 1)
  native.check(C.corsac_draw_point_light(object(self, "_draw", name, "self"), x, y, z, radius, intensity))
end

---Entries may be left out, so a list that is empty by `#` is wrong only if none of them is there.
---@param records any
---@param name string
---@return table
local function countList(records, name)
  local sparse = type(records) == "table" and (records[2] or records[3] or records[4])
  return sparse and records or check.lupaList(records, name, "counts", nil, "{ 40, 20 }")
end

---Only what this view has drawn so far casts shadows.
---@param records? integer[] cascade i draws only the first `records[i]` records; entries are clamped in place
function Draw:endShadowCasters(records)
  local name = "draw:endShadowCasters"
  local draw = object(self, "_draw", name, "self")
  for i = 1, type(records) ~= "nil" and countList(records, name) and 4 or 0 do
    local count = records and records[i]
    counts[i - 1] = type(count) == "number" and count >= 0 and math.min(count, 2 ^ 30) or -1
  end
  native.check(C.corsac_draw_end_shadow_casters(draw, records and counts))
  for i = 1, records and 4 or 0 do
    if records and counts[i - 1] >= 0 then
      records[i] = math.min(counts[i - 1], self.shadowRecords)
    end
  end
  self.casterCounts = records
end

---@type table<string, fun(draw: corsac.Draw): any>
local fields = {
  shadowEnabled = function(draw)
    local enabled = C.corsac_draw_shadows(draw._draw, shadows)
    native.written()
    return enabled
  end,
}
for _, option in ipairs({ "distance", "cascades", "split", "blend", "filter", "bias", "normalBias", "size" }) do
  fields["shadow" .. option:gsub("^.", string.upper)] = function(draw)
    C.corsac_draw_shadows(draw._draw, shadows)
    native.written()
    return shadows[option]
  end
end

return { methods = Draw, fields = fields, readSplits = readSplits }
