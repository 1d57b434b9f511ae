local Random = require("corsac.math.random")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math")
local number = check.number

local out = ffi.new("double[1]")

---@class corsac.NoiseOptions
---@field seed? integer 0 if left out
---@field frequency? number about one bump per 1 / frequency units; 1 if left out
---@field octaves? integer layers of ever finer detail, 1 (the default) to 16
---@field lacunarity? number each octave's frequency over that of the one before; 2 if left out
---@field gain? number each octave's strength over that of the one before; 0.5 if left out

---Smooth gradient noise in one to three dimensions.
---@class corsac.Noise
---@field private _noise ffi.cdata*
---@field _options corsac.NoiseOptions from which a terrain's workers make the same noise
local Noise = { _kind = "Noise" }
Noise.__index = Noise

local checkOptions = check.options({ "seed", "frequency", "octaves", "lacunarity", "gain" })

---Makes a field of noise.
---@param options? corsac.NoiseOptions
---@return corsac.Noise
function Noise.new(options)
  local call = "Noise.new"
  local given = checkOptions(options, call)
  local noise = C.corsac_noise_new(
    Random._whole(number(given.seed, call, "seed", 0), call, "seed"),
    number(given.frequency, call, "frequency", 1),
    check.integer(given.octaves, call, "octaves", 1),
    number(given.lacunarity, call, "lacunarity", 2),
    number(given.gain, call, "gain", 0.5)
  )
  local made = { _noise = native.own(noise, C.corsac_noise_free), _options = {} }
  for name, value in pairs(given) do
    made._options[name] = tonumber(value)
  end
  return setmetatable(made, Noise)
end

---The noise at a point.
---@param x number
---@param y? number 0 if left out
---@param z? number 0 if left out
---@return number value from -1 to 1
function Noise:at(x, y, z)
  local call = "noise:at"
  local noise = check.object(self, "_noise", call, "self")
  native.check(C.corsac_noise_at(noise, number(x, call, "x"), number(y, call, "y", 0), number(z, call, "z", 0), out))
  return out[0]
end

return Noise
