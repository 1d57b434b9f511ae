-- Reads what `draw:setLighting` and `draw:setSky` take beyond lupa's lighting.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local lightMap = require("corsac.look.light_map")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C, out = read.C, engine.out
local number, part = check.number, native.part

---@class corsac.FogColors
---@field near? corsac.Vec the fog's `color` by default
---@field far? corsac.Vec likewise

---@class corsac.Sky
---@field middle? corsac.Vec part of the way up; the horizon has the fog's far colour
---@field zenith? corsac.Vec straight up
---@field sun? corsac.Vec of its disc
---@field glow? corsac.Vec added around the sun
---@field moon? corsac.Vec of a disc opposite the sun; black, for none, by default
---@field stars? corsac.Vec black, for none, by default
---@field cloudLight? corsac.Vec of the clouds' lit parts; white by default
---@field cloudShade? corsac.Vec of their shaded parts; pale blue by default
---@field sunRadius? number of the sun and moon, in radians; 0.04 by default
---@field clouds? number how much of the sky they cover, from 0, the default, to 1
---@field drift? number seconds for which the clouds have moved

---The colours of one moment of the day.
---@class corsac.Palette
---@field light number[] on a face turned to the sun, or at night to the moon
---@field grazing number[] on a face that the light only brushes
---@field ambientUp number[] ambient light on faces turned up
---@field ambientSide number[] on upright faces
---@field ambientDown number[] on faces turned down
---@field ambientSun number[] added on the side where the sun is
---@field nearSun number[] with the next three, the fog
---@field farSun number[]
---@field nearAway number[]
---@field farAway number[]
---@field middle number[] this and the rest are as in `corsac.Sky`
---@field zenith number[]
---@field sun number[]
---@field glow number[]
---@field moon number[]
---@field stars number[]
---@field cloudLight number[]
---@field cloudShade number[]

---@alias corsac.Time number|"dawn"|"noon"|"dusk"|"night" an hour, or a preset

---@class corsac.SkyOptions
---@field distance? number at which land is lost in the fog; 300 by default
---@field shadows? boolean|corsac.ShadowOptions true by default
---@field heading? number turns the sun's path about +Y. At 0 it rises at +X, passes +Z and sets at -X
---@field clouds? number 0 to 1; 0.45 by default
---@field drift? number seconds for which the clouds have moved
---@field noise? number of the light maps; 0.05 by default
---@field filter? "nearest"|"linear" of the light maps
---@field palette? corsac.Palette|table colours that replace those of the hour

local lighting = {}

lighting.skyColors = { "middle", "zenith", "sun", "glow", "moon", "stars", "cloudLight", "cloudShade" }
lighting.skyNumbers = { "sunRadius", "clouds", "drift" }
lighting.paletteColors = {
  "light", "grazing", "ambientUp", "ambientSide", "ambientDown", "ambientSun", "nearSun", "farSun", "nearAway",
  "farAway", unpack(lighting.skyColors),
}

local checkSky = check.options({ "sunRadius", "clouds", "drift", unpack(lighting.skyColors) })
local checkPalette = check.options(lighting.paletteColors)
local checkPair = check.options({ "near", "far" })
local checkOptions = check.options({
  "distance", "shadows", "heading", "clouds", "drift", "noise", "filter", "palette",
})

---@type any
local defaultSky = ffi.new("corsac_sky")
---@type any, any
local defaults, options = ffi.new("corsac_sky_options"), ffi.new("corsac_sky_options")
C.corsac_sky_defaults(defaultSky, defaults)

---@param into any
---@param pair any
---@param color any
---@param call string
---@param name string
---@return boolean given
local function readPair(into, pair, color, call, name)
  if not pair then
    return false
  end
  checkPair(check.table(pair, call, name), call)
  into.near, into.far = color, color
  read.vector(part(into, "near"), pair.near, call, name)
  read.vector(part(into, "far"), pair.far, call, name)
  return true
end

---Fills in the rest of a `corsac_lighting` that has its fog's colour.
---@param into any
---@param given corsac.Lighting
---@param fog table
---@param call string
function lighting.read(into, given, fog, call)
  into.fogCurve = number(fog.curve, call, "fog.curve", 2)
  local color = part(into, "fogColor")
  into.hasTowardsSun = readPair(part(into, "towardsSun"), fog.towardsSun, color, call, "fog.towardsSun")
  into.hasAwayFromSun = readPair(part(into, "awayFromSun"), fog.awayFromSun, color, call, "fog.awayFromSun")
  into.sunMap = lightMap.pointer(given.sunMap, call, "sunMap")
  into.ambientMap = lightMap.pointer(given.ambientMap, call, "ambientMap")
  into.hasSunDir, into.hasSky = not not given.sunDir, not not given.sky
  if given.sunDir then
    local dir = part(into, "sunDir")
    dir[0], dir[1], dir[2] = check.vector(given.sunDir, call, "sunDir", 0, 0, 0)
  end
  if given.sky then
    local sky = checkSky(given.sky ~= true and check.table(given.sky, call, "sky") or nil, call)
    into.sky = defaultSky
    for _, name in ipairs(lighting.skyColors) do
      read.vector(part(part(into, "sky"), name), sky[name], call, name)
    end
    for _, name in ipairs(lighting.skyNumbers) do
      part(into, "sky")[name] = number(sky[name], call, name, defaultSky[name])
    end
  end
end

---@param time any
---@param call string
---@return number hour
function lighting.readTime(time, call)
  if type(time) == "string" then
    native.check(C.corsac_sky_hour(check.name(time, call, "the preset"), out))
    return out[0]
  elseif type(time) ~= "number" then
    check.wrong(time, call, "the time", 'an hour, or a preset such as "dusk"')
  end
  return time
end

---Changes the colours of a `corsac_palette` that `palette` has.
---@param into any
---@param palette any
---@param call string
function lighting.readPalette(into, palette, call)
  checkPalette(check.table(palette, call, "palette"), call)
  for _, name in ipairs(lighting.paletteColors) do
    read.vector(part(into, name), palette[name], call, name)
  end
end

---@param hour number
---@param given any
---@param call string
---@return any options good until the next call
function lighting.readOptions(hour, given, call)
  given = checkOptions(given, call)
  options.distance = number(given.distance, call, "distance", defaults.distance)
  options.heading = number(given.heading, call, "heading", defaults.heading)
  options.clouds = number(given.clouds, call, "clouds", defaults.clouds)
  options.drift = number(given.drift, call, "drift", defaults.drift)
  options.noise = number(given.noise, call, "noise", defaults.noise)
  options.filter = read.filter(given.filter, call, "filter", "nearest")
  options.hasShadows, options.hasPalette = given.shadows ~= false, given.palette ~= nil
  if options.hasShadows then
    read.shadows(part(options, "shadows"), given.shadows or true, call)
  end
  if options.hasPalette then
    native.check(C.corsac_sky_palette(hour, part(options, "palette")))
    lighting.readPalette(part(options, "palette"), given.palette, call)
  end
  return options
end

return lighting
