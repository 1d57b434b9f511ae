local native = require("corsac.internal.native")

---@class corsac.NoiseOptions
---@field seed? integer 0 if left out
---@field frequency? number about one bump per 1 / frequency units; 1 if left out
---@field octaves? integer layers of ever finer detail, 1 (the default) to 16
---@field lacunarity? number each octave's frequency over that of the one before; 2 if left out
---@field gain? number each octave's strength over that of the one before; 0.5 if left out
---@cpp wide seed

---Smooth gradient noise in one to three dimensions.
---@class corsac.Noise
---@field _options corsac.NoiseOptions from which a terrain's workers make the same noise
---@cpp class math::Noise <corsac/noise.hpp>
local Noise = { _kind = "Noise" }
Noise.__index = Noise

---Makes a field of noise.
---@param options? corsac.NoiseOptions
---@return corsac.Noise
---@cpp name "Noise.new"
function Noise.new(options)
  local noise = native.forward(options)
  noise._options = {}
  for name, value in pairs(options or {}) do
    noise._options[name] = tonumber(value)
  end
  return noise
end

---The noise at a point.
---@param x number
---@param y? number 0 if left out
---@param z? number 0 if left out
---@return number value from -1 to 1
---@overload fun(self, position: corsac.Vec): number
function Noise:at(x, y, z) end

return Noise
