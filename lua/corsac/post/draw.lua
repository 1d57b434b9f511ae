-- The methods of `draw` for post-processing and distortion.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "shader", "post")
local number = check.number

---@class corsac.Bloom
---@field intensity? number 0.5 by default
---@field threshold? number only light above this spreads; 0.8 by default
---@field radius? number 0 for a tight glow, to 1 for a wide haze; 0.6 by default

---Distances are 0 at the middle of the picture and 1 in its corners.
---@class corsac.Vignette
---@field intensity? number how much of `color` the corners take; 0.5 by default
---@field radius? number where it starts; 0.4 by default
---@field softness? number how much further out it reaches its full intensity; 0.6 by default
---@field color? number[] black by default

---@class corsac.Post
---@field scale? number of the scene's pixels along each side, up to 2
---@field width? integer a fixed size in pixels instead; if only one is given, the other follows the viewport's shape
---@field height? integer
---@field pixelPerfect? boolean enlarge a fixed size by a whole number only
---@field msaa? integer samples for each of the scene's pixels; those of its target by default
---@field filter? "linear"|"nearest" for enlarging
---@field hdr? boolean keep light that is brighter than white, in a float buffer
---@field distortion? number multiplies how far shock waves, heat haze and lenses bend the picture
---@field bloom? boolean|number|corsac.Bloom a number is the intensity
---@field exposure? number in stops: each doubles the colour's numbers
---@field toneMap? "none"|"soft"|"reinhard"|"filmic" "soft" with `hdr` unless given; giving one turns `hdr` on
---@field contrast? number about middle grey
---@field saturation? number 0 for greys
---@field lift? number|number[] what black becomes
---@field gain? number|number[] what white becomes
---@field gamma? number|number[] above 1 brightens what lies between
---@field lut? corsac.Lut|false a colour table from `assets:lut`
---@field lutIntensity? number 0 to 1
---@field vignette? boolean|number|corsac.Vignette a number is the intensity
---@field palette? number[][]|false at most 256 colours, to which the picture is reduced
---@field dither? boolean|number 0 takes the palette's nearest colour; 1, the default, mixes two in a 4x4 pattern
---@field shader? corsac.Shader|false one that defines `post`; its uniforms are read when the view ends

---@class corsac.Draw
local Draw = {}

local call = "draw:setPost"
---@type any
local post = ffi.new("corsac_post")

local postOptions = check.options({
  "scale", "width", "height", "pixelPerfect", "filter", "msaa",
  "hdr", "distortion", "bloom", "exposure", "toneMap", "contrast",
  "saturation", "lift", "gain", "gamma", "lut", "lutIntensity", "vignette", "palette", "dither", "shader",
})
local bloomOptions = check.options({ "intensity", "threshold", "radius" })
local vignetteOptions = check.options({ "intensity", "radius", "softness", "color" })
local filter = check.choice({ "linear", "nearest" })
local toneMap = check.choice({ "none", "soft", "reinhard", "filmic" })

---Reads a colour, or one number for all three channels.
---@param into any
---@param value any
---@param name string
---@param default number
local function readChannels(into, value, name, default)
  if type(value) == "nil" or type(value) == "number" then
    into[0], into[1], into[2] = value or default, value or default, value or default
  else
    into[0], into[1], into[2] = check.color(value, call, name)
  end
end

---The options of an effect that is given as a table, as its intensity, or as true or false.
---@param value any
---@param name string
---@param known fun(value: any, call: string): table
---@return table
local function effectOptions(value, name, known)
  if type(value) == "number" then
    return { intensity = value }
  elseif value and value ~= true and type(value) ~= "table" then
    check.wrong(value, call, name, "true, an intensity or a table of options")
  end
  return known(type(value) == "table" and value or nil, call .. ": " .. name)
end

---@param options corsac.Post
local function readSize(options)
  post.scale = number(options.scale, call, "scale", 1)
  post.hasWidth, post.width = options.width ~= nil, check.integer(options.width, call, "width", 0)
  post.hasHeight, post.height = options.height ~= nil, check.integer(options.height, call, "height", 0)
  post.hasMsaa, post.msaa = options.msaa ~= nil, check.integer(options.msaa, call, "msaa", 1)
  post.pixelPerfect = check.boolean(options.pixelPerfect, call, "pixelPerfect", false)
  post.filter = filter(options.filter, call, "filter", "linear")
end

---@param options corsac.Post
local function readGrade(options)
  post.hdr = check.boolean(options.hdr, call, "hdr", false)
  post.exposure = number(options.exposure, call, "exposure", 0)
  post.toneMap = options.toneMap == nil and -1 or toneMap(options.toneMap, call, "toneMap")
  post.contrast = number(options.contrast, call, "contrast", 1)
  post.saturation = number(options.saturation, call, "saturation", 1)
  readChannels(post.lift, options.lift, "lift", 0)
  readChannels(post.gain, options.gain, "gain", 1)
  readChannels(post.gamma, options.gamma, "gamma", 1)
  if type(options.lut) == "string" then
    check.wrong(options.lut, call, "lut", "what assets:lut returns for that path")
  end
  post.lut = options.lut and check.object(options.lut, "_lut", call, "lut") or nil
  post.lutIntensity = number(options.lutIntensity, call, "lutIntensity", 1)
end

---@param options corsac.Post
local function readEffects(options)
  post.distortion = number(options.distortion, call, "distortion", 1)
  post.shader = options.shader and check.object(options.shader, "_shader", call, "shader") or nil
  local bloom = effectOptions(options.bloom, "bloom", bloomOptions)
  post.hasBloom = not not options.bloom
  post.bloomIntensity = number(bloom.intensity, call, "bloom.intensity", 0.5)
  post.bloomThreshold = number(bloom.threshold, call, "bloom.threshold", 0.8)
  post.bloomRadius = number(bloom.radius, call, "bloom.radius", 0.6)
  local vignette = effectOptions(options.vignette, "vignette", vignetteOptions)
  post.hasVignette = not not options.vignette
  post.vignetteIntensity = number(vignette.intensity, call, "vignette.intensity", 0.5)
  post.vignetteRadius = number(vignette.radius, call, "vignette.radius", 0.4)
  post.vignetteSoftness = number(vignette.softness, call, "vignette.softness", 0.6)
  readChannels(post.vignetteColor, vignette.color, "vignette.color", 0)
end

-- Holds what `post.palette` points to.
---@type any
local channels

---@param options corsac.Post
local function readPalette(options)
  local colors = options.palette and check.table(options.palette, call, "palette")
  if colors and #colors == 0 then
    check.wrong(colors, call, "palette", "a list of colours such as {{0, 0, 0}, {1, 1, 1}}")
  end
  local count = colors and #colors or 0
  if not channels or ffi.sizeof(channels) < 24 * count then
    channels = ffi.new("double[?]", 3 * count)
  end
  for i = 0, count - 1 do
    channels[3 * i], channels[3 * i + 1], channels[3 * i + 2] =
      check.color(colors and colors[i + 1], call, "a colour of the palette")
  end
  post.palette, post.paletteSize = channels, count
  local dither = options.dither
  post.dither = dither == true and 1 or dither == false and 0 or number(dither, call, "dither", 1)
end

---Draws this view's scene off screen, and then to its target through these effects. The overlay stays sharp and
---ungraded. Replaces all earlier options; the values are copied.
---@param options? corsac.Post
function Draw:setPost(options)
  local draw = check.object(self, "_draw", call, "self")
  options = postOptions(options, call)
  readSize(options)
  readGrade(options)
  readEffects(options)
  readPalette(options)
  native.check(C.corsac_draw_set_post(draw, post))
end

---Returns to drawing this view's scene straight to its target.
function Draw:clearPost()
  C.corsac_draw_clear_post(check.object(self, "_draw", "draw:clearPost", "self"))
end

---Until `endDistortion`, billboards, beams and particles are not shown. They bend the picture behind them, as lenses
---that are as thick as their alpha.
function Draw:beginDistortion()
  native.check(C.corsac_draw_begin_distortion(check.object(self, "_draw", "draw:beginDistortion", "self")))
end

---Ends `beginDistortion`: later shapes are shown as usual.
function Draw:endDistortion()
  native.check(C.corsac_draw_end_distortion(check.object(self, "_draw", "draw:endDistortion", "self")))
end

---A ring that faces the camera and pushes the picture outwards.
---@param x number
---@param y number
---@param z number
---@param radius number of the middle of the ring
---@param width number
---@param strength? number at 1 it pushes by half its width, and below 0 it pulls; 0.5 by default
function Draw:shockWave(x, y, z, radius, width, strength)
  local name = "draw:shockWave"
  local draw = check.object(self, "_draw", name, "self")
  x, y, z = number(x, name, "x"), number(y, name, "y"), number(z, name, "z")
  radius, width = number(radius, name, "radius"), number(width, name, "width")
  native.check(C.corsac_draw_shock_wave(draw, x, y, z, radius, width, number(strength, name, "strength", 0.5)))
end

---A round patch that faces the camera, in which the picture ripples.
---@param x number
---@param y number
---@param z number
---@param size number its width
---@param time number in seconds; the ripples rise as it passes
---@param strength? number 0.5 by default
function Draw:heatHaze(x, y, z, size, time, strength)
  local name = "draw:heatHaze"
  local draw = check.object(self, "_draw", name, "self")
  x, y, z = number(x, name, "x"), number(y, name, "y"), number(z, name, "z")
  size, time = number(size, name, "size"), number(time, name, "time")
  native.check(C.corsac_draw_heat_haze(draw, x, y, z, size, time, number(strength, name, "strength", 0.5)))
end

return Draw
