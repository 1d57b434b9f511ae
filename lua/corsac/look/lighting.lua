-- What `draw:setLighting` and `draw:setSky` take beyond lupa's lighting.

local check = require("corsac.internal.check")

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
---@field light corsac.Rgb on a face turned to the sun, or at night to the moon
---@field grazing corsac.Rgb on a face that the light only brushes
---@field ambientUp corsac.Rgb ambient light on faces turned up
---@field ambientSide corsac.Rgb on upright faces
---@field ambientDown corsac.Rgb on faces turned down
---@field ambientSun corsac.Rgb added on the side where the sun is
---@field nearSun corsac.Rgb with the next three, the fog
---@field farSun corsac.Rgb
---@field nearAway corsac.Rgb
---@field farAway corsac.Rgb
---@field middle corsac.Rgb this and the rest are as in `corsac.Sky`
---@field zenith corsac.Rgb
---@field sun corsac.Rgb
---@field glow corsac.Rgb
---@field moon corsac.Rgb
---@field stars corsac.Rgb
---@field cloudLight corsac.Rgb
---@field cloudShade corsac.Rgb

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
---@field physical? boolean as in `corsac.Lighting`

local lighting = {}

---@param preset string
---@param call string
---@return number
---@cpp calls sky::hour <corsac/sky.hpp>
---@cpp name call
---@cpp skip call
local function hourOf(preset, call) end

---@param time any
---@param call string
---@return number hour
function lighting.readTime(time, call)
  if type(time) == "string" then
    return (hourOf(time, call))
  elseif type(time) ~= "number" then
    check.wrong(time, call, "the time", 'an hour, or a preset such as "dusk"')
  end
  return time
end

return lighting
