-- The state of love.graphics, but for its transform and its canvases.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local objects = require("love.internal.objects")

local C, painter, settings, state, graphics = core.C, core.painter, core.settings, core.state, core.graphics
local boolean, integer, number, color = arguments.boolean, arguments.integer, arguments.number, core.color
local max, min = math.max, math.min

local function changed()
  C.corsac_love_settings_changed(painter)
end

function graphics.setColor(r, g, b, a)
  local direct = core.direct
  if direct and direct.setColor(painter, r, g, b, a or 1) then
    return
  end
  r, g, b, a = color(1, "setColor", r, g, b, a)
  C.corsac_love_set_color(painter, r, g, b, a)
end

function graphics.getColor()
  return settings.r, settings.g, settings.b, settings.a
end

local rounded = ffi.new("float[1]")

local function asFloat(value)
  rounded[0] = value
  return rounded[0]
end

function graphics.setBackgroundColor(r, g, b, a)
  r, g, b, a = color(1, "setBackgroundColor", r, g, b, a)
  state.background = { asFloat(r), asFloat(g), asFloat(b), asFloat(a) }
end

function graphics.getBackgroundColor()
  local background = state.background
  return background[1], background[2], background[3], background[4]
end

function graphics.setColorMask(r, g, b, a)
  local call = "setColorMask"
  if r == nil and g == nil and b == nil and a == nil then
    r, g, b, a = true, true, true, true
  end
  r, g, b, a = boolean(r, 1, call), boolean(g, 2, call), boolean(b, 3, call), boolean(a, 4, call)
  settings.writesRed, settings.writesGreen, settings.writesBlue, settings.writesAlpha = r, g, b, a
  changed()
end

function graphics.getColorMask()
  return settings.writesRed == 1, settings.writesGreen == 1, settings.writesBlue == 1, settings.writesAlpha == 1
end

local readBlendMode, blendModes =
  core.enum("blend mode", { "alpha", "add", "subtract", "multiply", "lighten", "darken", "screen", "replace", "none" })
local readAlphaMode, alphaModes = core.enum("blend alpha mode", { "alphamultiply", "premultiplied" })
local needsPremultiplied = { multiply = true, lighten = true, darken = true }

function graphics.setBlendMode(mode, alphaMode)
  local place = readBlendMode(mode, 1, "setBlendMode")
  local alpha = readAlphaMode(alphaMode, 2, "setBlendMode", "alphamultiply")
  if alpha == 0 and needsPremultiplied[mode] then
    arguments.raise(("The '%s' blend mode must be used with premultiplied alpha."):format(mode))
  end
  settings.blendMode, settings.isPremultiplied = place, alpha
  changed()
end

function graphics.getBlendMode()
  return blendModes[settings.blendMode], alphaModes[settings.isPremultiplied]
end

local function readScissor(call, x, y, width, height)
  x, y, width, height = integer(x, 1, call), integer(y, 2, call), integer(width, 3, call), integer(height, 4, call)
  if width < 0 or height < 0 then
    arguments.raise("Can't set scissor with negative width and/or height.")
  end
  return x, y, width, height
end

local function setScissor(x, y, width, height)
  settings.scissorX, settings.scissorY, settings.scissorWidth, settings.scissorHeight = x, y, width, height
  settings.hasScissor = 1
  changed()
end

function graphics.setScissor(x, y, width, height)
  if x == nil and y == nil and width == nil and height == nil then
    settings.hasScissor = 0
    changed()
  else
    setScissor(readScissor("setScissor", x, y, width, height))
  end
end

function graphics.intersectScissor(x, y, width, height)
  x, y, width, height = readScissor("intersectScissor", x, y, width, height)
  local left, top, right, bottom = 0, 0, 0x7fffffff, 0x7fffffff
  if settings.hasScissor == 1 then
    left, top = settings.scissorX, settings.scissorY
    right, bottom = left + settings.scissorWidth, top + settings.scissorHeight
  end
  left, top = max(left, x), max(top, y)
  setScissor(left, top, max(min(right, x + width) - left, 0), max(min(bottom, y + height) - top, 0))
end

function graphics.getScissor()
  if settings.hasScissor == 1 then
    return settings.scissorX, settings.scissorY, settings.scissorWidth, settings.scissorHeight
  end
end

local readCompare, compareModes =
  core.enum("compare mode", { "never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always" })

function graphics.setStencilTest(mode, value)
  local call = "setStencilTest"
  local compare = readCompare(mode, 1, call, "always")
  settings.stencilTest, settings.stencilValue = compare, mode and integer(value, 2, call) or 0
  changed()
end

function graphics.getStencilTest()
  return compareModes[settings.stencilTest], settings.stencilValue
end

function graphics.setDepthMode(mode, writes)
  if mode == nil and writes == nil then
    mode, writes = "always", false
  end
  settings.depthTest, settings.writesDepth = readCompare(mode, 1, "setDepthMode"), boolean(writes, 2, "setDepthMode")
  changed()
end

function graphics.getDepthMode()
  return compareModes[settings.depthTest], settings.writesDepth == 1
end

local readCullMode, cullModes = core.enum("cull mode", { "none", "front", "back" })

function graphics.setMeshCullMode(mode)
  settings.meshCull = readCullMode(mode, 1, "setMeshCullMode")
end

function graphics.getMeshCullMode()
  return cullModes[settings.meshCull]
end

local readWinding, windings = core.enum("vertex winding", { "ccw", "cw" })

function graphics.setFrontFaceWinding(winding)
  settings.winding = readWinding(winding, 1, "setFrontFaceWinding")
  changed()
end

function graphics.getFrontFaceWinding()
  return windings[settings.winding]
end

function graphics.setWireframe(enable)
  settings.isWireframe = boolean(enable, 1, "setWireframe")
  changed()
end

function graphics.isWireframe()
  return settings.isWireframe == 1
end

function graphics.setLineWidth(width)
  settings.lineWidth = number(width, 1, "setLineWidth")
end

function graphics.getLineWidth()
  return settings.lineWidth
end

local readLineStyle, lineStyles = core.enum("line style", { "smooth", "rough" })

function graphics.setLineStyle(style)
  settings.hasRoughLines = readLineStyle(style, 1, "setLineStyle")
end

function graphics.getLineStyle()
  return lineStyles[settings.hasRoughLines]
end

local readLineJoin, lineJoins = core.enum("line join", { "miter", "bevel", "none" })

function graphics.setLineJoin(join)
  settings.lineJoin = readLineJoin(join, 1, "setLineJoin")
end

function graphics.getLineJoin()
  return lineJoins[settings.lineJoin]
end

function graphics.setPointSize(size)
  settings.pointSize = number(size, 1, "setPointSize")
end

function graphics.getPointSize()
  return settings.pointSize
end

local readFilter = arguments.enum("filter mode", { linear = "linear", nearest = "nearest", none = "none" })

function graphics.setDefaultFilter(minify, magnify, anisotropy)
  local call = "setDefaultFilter"
  minify = readFilter(minify, 1, call)
  state.minFilter, state.magFilter, state.anisotropy =
    minify, readFilter(magnify, 2, call, minify), asFloat(number(anisotropy, 3, call, 1))
end

function graphics.getDefaultFilter()
  return state.minFilter, state.magFilter, state.anisotropy
end

function graphics.setDefaultMipmapFilter(filter, sharpness)
  local call = "setDefaultMipmapFilter"
  filter, sharpness = readFilter(filter, 1, call, "none"), asFloat(number(sharpness, 2, call, 0))
  state.mipmapFilter, state.mipmapSharpness = filter ~= "none" and filter or nil, sharpness
end

function graphics.getDefaultMipmapFilter()
  return state.mipmapFilter or "none", state.mipmapSharpness
end

---@param shader? userdata
---@param shaderState? table
function core.useShader(shader, shaderState)
  if shaderState ~= state.shaderState then
    C.corsac_love_set_shader(painter, shaderState and shaderState.base)
    core.switches.shader = core.switches.shader + 1
  end
  state.shader, state.shaderState = shader, shaderState
end

function core.setShader(shader)
  core.useShader(shader, shader ~= nil and objects.check(shader, "Shader", 1, "setShader") or nil)
end
graphics.setShader = core.setShader

function graphics.getShader()
  state.shader = state.shader and core.revived(state.shader, state.shaderState)
  return state.shader
end
