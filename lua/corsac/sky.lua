-- Light, fog and sky for a time of day. `draw:setSky` sets them in one call; this module gives the parts.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local lightMap = require("corsac.look.light_map")
local lighting = require("corsac.look.lighting")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C = read.C

---The colours, light and fog of each hour, which `draw:setSky` puts together.
---@class corsac.sky
local sky = {}

---A normal's colour is the sum of the two ramps.
---@class corsac.LightRamps: corsac.LightMapOptions
---@field sun? corsac.ColorRamp from facing away from the sun (0), through side-on (0.5), to facing it (1)
---@field up? corsac.ColorRamp from facing down to facing up
---@field size? integer cells along the side of a face, 1 to 256; 11 by default

---@type any, any, any
local palette, other, made = ffi.new("corsac_palette"), ffi.new("corsac_palette"), ffi.new("corsac_lighting")
local sun, up = ffi.new("corsac_ramp"), ffi.new("corsac_ramp")
local checkRamps = check.options({ "sun", "up", "size", "filter", "noise", "seed" })

---@param numbers any
---@return number[]
local function three(numbers)
  return { numbers[0], numbers[1], numbers[2] }
end

---@param struct any
---@param names string[]
---@return any
local function colorsOf(struct, names)
  local colors = {}
  for _, name in ipairs(names) do
    colors[name] = three(struct[name])
  end
  return colors
end

---The hour of a preset.
---@param preset "dawn"|"noon"|"dusk"|"night"
---@return number
function sky.hour(preset)
  return (lighting.readTime(check.string(preset, "sky.hour", "the preset"), "sky.hour"))
end

---The presets blended for an hour. The sun rises at 6 and sets at 18, and hours repeat every 24.
---@param time corsac.Time
---@return corsac.Palette
function sky.palette(time)
  native.check(C.corsac_sky_palette(lighting.readTime(time, "sky.palette"), palette))
  return colorsOf(palette, lighting.paletteColors)
end

---`from` at 0 and `to` at 1. A colour that `to` leaves out stays as it is in `from`.
---@param from corsac.Palette
---@param to corsac.Palette|table
---@param share number
---@return corsac.Palette
function sky.blend(from, to, share)
  local call = "sky.blend"
  lighting.readPalette(palette, check.table(from, call, "from"), call)
  for _, name in ipairs(lighting.paletteColors) do
    if from[name] == nil then
      check.wrong(nil, call, "from." .. name, "a whole palette, as sky.palette gives")
    end
  end
  ffi.copy(other, palette, ffi.sizeof(palette) --[[@as integer]])
  lighting.readPalette(other, to, call)
  native.check(C.corsac_sky_blend(palette, other, check.number(share, call, "share")))
  return colorsOf(palette, lighting.paletteColors)
end

---What `draw:setSky` sets. Change any part of it, and pass it to `draw:setLighting`.
---@param time corsac.Time
---@param options? corsac.SkyOptions
---@return corsac.Lighting
function sky.lighting(time, options)
  local call = "sky.lighting"
  local hour = lighting.readTime(time, call)
  native.check(C.corsac_sky_lighting(hour, lighting.readOptions(hour, options, call), made))
  local shadows = options and options.shadows
  local dome = colorsOf(made.sky, lighting.skyColors)
  for _, name in ipairs(lighting.skyNumbers) do
    dome[name] = made.sky[name]
  end
  return {
    ambient = three(made.ambient),
    lights = {
      { dir = three(made.lights[0].vector), color = three(made.lights[0].color), shadows = shadows == nil or shadows },
    },
    fog = {
      color = three(made.fogColor),
      near = made.fogNear,
      far = made.fogFar,
      curve = made.fogCurve,
      towardsSun = colorsOf(made.towardsSun, { "near", "far" }),
      awayFromSun = colorsOf(made.awayFromSun, { "near", "far" }),
    },
    sunMap = lightMap.own(made.sunMap),
    ambientMap = lightMap.own(made.ambientMap),
    sunDir = three(made.sunDir),
    sky = dome,
  }
end

---Makes a light map from ramps of colour.
---@param ramps corsac.LightRamps
---@return corsac.LightMap
function sky.lightMap(ramps)
  local call = "sky.lightMap"
  local given = checkRamps(ramps, call)
  read.colorRamp(sun, given.sun, call, "sun")
  read.colorRamp(up, given.up, call, "up")
  local size = check.integer(given.size, call, "size", 11)
  return (lightMap.own(C.corsac_light_map_new(sun, up, size, lightMap.readOptions(given, call))))
end

return sky
