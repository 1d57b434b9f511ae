-- Light, fog and sky for a time of day. `draw:setSky` sets them in one call; this module gives the parts.

local lighting = require("corsac.look.lighting")

---The colours, light and fog of each hour, which `draw:setSky` puts together.
---@class corsac.sky
---@cpp namespace sky <corsac/sky.hpp>
local sky = {}

---A normal's colour is the sum of the two ramps.
---@class corsac.LightRamps: corsac.LightMapOptions
---@field sun? corsac.ColorRamp from facing away from the sun (0), through side-on (0.5), to facing it (1)
---@field up? corsac.ColorRamp from facing down to facing up
---@field size? integer cells along the side of a face, 1 to 256; 11 by default

---The hour of a preset.
---@param preset "dawn"|"noon"|"dusk"|"night"
---@return number
function sky.hour(preset) end

---@param hour number
---@return corsac.Palette
function sky._palette(hour) end

---The presets blended for an hour. The sun rises at 6 and sets at 18, and hours repeat every 24.
---@param time corsac.Time
---@return corsac.Palette
function sky.palette(time)
  return (sky._palette(lighting.readTime(time, "sky.palette")))
end

---`from` at 0 and `to` at 1. A colour that `to` leaves out stays as it is in `from`.
---@param from corsac.Palette
---@param to corsac.Palette|table
---@param share number
---@return corsac.Palette
---@cpp calls script::blendPalettes <script/adapters/lighting.hpp>
function sky.blend(from, to, share) end

---@param hour number
---@param options? corsac.SkyOptions
---@return corsac.Lighting
---@cpp calls script::skyLighting <script/adapters/lighting.hpp>
function sky._lighting(hour, options) end

---What `draw:setSky` sets. Change any part of it, and pass it to `draw:setLighting`.
---@param time corsac.Time
---@param options? corsac.SkyOptions
---@return corsac.Lighting
function sky.lighting(time, options)
  local made = sky._lighting(lighting.readTime(time, "sky.lighting"), options)
  local shadows = options and options.shadows
  made.lights[1].shadows, made.lights[1].radius = shadows == nil or shadows, nil
  return made
end

---Makes a light map from ramps of colour.
---@param ramps corsac.LightRamps
---@return corsac.LightMap
---@cpp calls script::newLightMap <script/adapters/lighting.hpp>
function sky.lightMap(ramps) end

return sky
