-- The methods of `draw` for post-processing and distortion.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---@class corsac.Bloom
---@field intensity? number 0.5 by default
---@field threshold? number only light above this spreads; 0.8 by default
---@field radius? number 0 for a tight glow, to 1 for a wide haze; 0.6 by default

---Takes ambient light from creases and corners, by what the picture shows around them.
---@class corsac.AmbientOcclusion
---@field intensity? number the share of the ambient light that is left is raised to this power; 1 by default
---@field radius? number how far a surface shades its neighbours, in world units; 1 by default
---@field scale? number of the scene's pixels along each side, at which it is worked out: 0.25 to 1; 0.5 by default

---Distances are 0 at the middle of the picture and 1 in its corners.
---@class corsac.Vignette
---@field intensity? number how much of `color` the corners take; 0.5 by default
---@field radius? number where it starts; 0.4 by default
---@field softness? number how much further out it reaches its full intensity; 0.6 by default
---@field color? number|corsac.Color black by default

---@class corsac.Post
---@field scale? number of the scene's pixels along each side, up to 2
---@field width? integer a fixed size in pixels instead; if only one is given, the other follows the viewport's shape
---@field height? integer
---@field pixelPerfect? boolean enlarge a fixed size by a whole number only
---@field msaa? integer samples for each of the scene's pixels; those of its target by default
---@field antialias? boolean smooths edges in the graded picture, for far less than `msaa` costs
---@field ambientOcclusion? boolean|number|corsac.AmbientOcclusion a number is the intensity
---@field filter? "linear"|"nearest" for enlarging
---@field hdr? boolean keep light that is brighter than white, in a float buffer
---@field distortion? number multiplies how far shock waves, heat haze and lenses bend the picture
---@field bloom? boolean|number|corsac.Bloom a number is the intensity
---@field exposure? number in stops: each doubles the colour's numbers
---@field toneMap? "none"|"soft"|"reinhard"|"filmic"|"neutral" "soft" with `hdr` unless given; giving one turns `hdr` on
---@field contrast? number about middle grey
---@field saturation? number 0 for greys
---@field lift? number|corsac.Color what black becomes
---@field gain? number|corsac.Color what white becomes
---@field gamma? number|corsac.Color above 1 brightens what lies between
---@field lut? corsac.Lut|false a colour table from `assets:lut`
---@field lutIntensity? number 0 to 1
---@field vignette? boolean|number|corsac.Vignette a number is the intensity
---@field palette? corsac.Color[]|false at most 256 colours, to which the picture is reduced
---@field dither? boolean|number 0 takes the palette's nearest colour; 1, the default, mixes two in a 4x4 pattern
---@field shader? corsac.Shader|false one that defines `post`; its uniforms are read when the view ends
---@cpp include <corsac/post.hpp>
---@cpp wanted bloom vignette ambientOcclusion "true, an intensity or a table of options"

---@class corsac.Draw
local Draw = {}

local none = {}

---Draws this view's scene off screen, and then to its target through these effects. The overlay stays sharp and
---ungraded. Replaces all earlier options; the values are copied.
---@param options? corsac.Post
function Draw:setPost(options)
  local given = type(options) == "table" and options or none
  if type(given.palette) == "table" and #given.palette == 0 then
    check.wrong(given.palette, "draw:setPost", "palette", "a list of colours such as {{0, 0, 0}, {1, 1, 1}}")
  elseif type(given.lut) == "string" then
    check.wrong(given.lut, "draw:setPost", "lut", "what assets:lut returns for that path")
  end
  native.forward(self, options)
end

---Returns to drawing this view's scene straight to its target.
function Draw:clearPost() end

---Until `endDistortion`, billboards, beams and particles are not shown. They bend the picture behind them, as lenses
---that are as thick as their alpha.
function Draw:beginDistortion() end

---Ends `beginDistortion`: later shapes are shown as usual.
function Draw:endDistortion() end

---A ring that faces the camera and pushes the picture outwards.
---@param x number
---@param y number
---@param z number
---@param radius number of the middle of the ring
---@param width number
---@param strength? number at 1 it pushes by half its width, and below 0 it pulls; 0.5 by default
---@overload fun(self, position: corsac.Vec, radius: number, width: number, strength?: number)
function Draw:shockWave(x, y, z, radius, width, strength) end

---A round patch that faces the camera, in which the picture ripples.
---@param x number
---@param y number
---@param z number
---@param size number its width
---@param time number in seconds; the ripples rise as it passes
---@param strength? number 0.5 by default
---@overload fun(self, position: corsac.Vec, size: number, time: number, strength?: number)
function Draw:heatHaze(x, y, z, size, time, strength) end

return Draw
