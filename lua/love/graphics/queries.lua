-- The size of the screen, and what the device can do.

local core = require("love.graphics.core")
local screen = require("love.internal.screen")

local graphics = core.graphics

-- In a LÖVE game that has no window yet, the sizes are 0. Anywhere else, asking makes a screen.
local function sized()
  if not screen.draw then
    pcall(screen.open)
  end
  return screen
end

function graphics.isCreated()
  return sized().isOpen
end

function graphics.isActive()
  return sized().isOpen
end

graphics.isGammaCorrect = core.isGammaCorrect

function graphics.getWidth()
  return sized().width
end

function graphics.getHeight()
  return sized().height
end

function graphics.getDimensions()
  return sized().width, screen.height
end

function graphics.getPixelWidth()
  return sized().pixelWidth
end

function graphics.getPixelHeight()
  return sized().pixelHeight
end

function graphics.getPixelDimensions()
  return sized().pixelWidth, screen.pixelHeight
end

function graphics.getDPIScale()
  return sized().pixelHeight / screen.height
end

local function filled(into, values)
  into = type(into) == "table" and into or {}
  for key, value in pairs(values) do
    into[key] = value
  end
  return into
end

-- Vulkan 1.3 promises all of these.
function graphics.getSupported(into)
  return filled(into, {
    clampzero = true,
    fullnpot = true,
    glsl3 = true,
    instancing = true,
    lighten = true,
    multicanvasformats = true,
    pixelshaderhighp = true,
    shaderderivatives = true,
  })
end

function graphics.getTextureTypes(into)
  return filled(into, { ["2d"] = true, array = true, cube = true, volume = true })
end

function graphics.getSystemLimits(into)
  core.start()
  local limits = core.limits
  return filled(into, {
    -- Vulkan promises these two where it has the feature at all.
    anisotropy = 16,
    pointsize = 64,
    canvasmsaa = limits.samples,
    cubetexturesize = limits.textureSize,
    multicanvas = limits.canvases,
    texturelayers = limits.layers,
    texturesize = limits.textureSize,
    volumetexturesize = limits.volumeSize,
  })
end

-- Games compare the name with "OpenGL" and "OpenGL ES" to choose their shaders, and read the version as a number.
function graphics.getRendererInfo()
  return "OpenGL", "3.3 (Corsac, on Vulkan)", "Corsac", screen.open():deviceName()
end
