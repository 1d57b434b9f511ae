-- LÖVE's dialect of GLSL, as text that goes between the painter's prelude and a game's code.

local arguments = require("love.internal.arguments")
local watching = require("corsac.internal.watching")

local dialect = {}

local shared = [[
#define number float
#define extern uniform
#define Image sampler2D
#define ArrayImage sampler2DArray
#define CubeImage samplerCube
#define VolumeImage sampler3D
#define precision
#define lowp
#define mediump
#define highp
#define LOVE_HIGHP_OR_MEDIUMP
#define love_ScreenSize love_builtins.screenSize
#define ViewSpaceFromLocal love_builtins.transform
#define ClipSpaceFromView love_projection()
#define ClipSpaceFromLocal (love_projection() * love_builtins.transform)
#define ViewNormalFromLocal love_normalMatrix()
#define TransformMatrix ViewSpaceFromLocal
#define ProjectionMatrix ClipSpaceFromView
#define TransformProjectionMatrix ClipSpaceFromLocal
#define NormalMatrix ViewNormalFromLocal
mat3 love_normalMatrix() { return transpose(inverse(mat3(love_builtins.transform))); }

vec4 love_texel(sampler2D image, vec2 at) { return texture(image, at); }
vec4 love_texel(sampler2DArray image, vec3 at) { return texture(image, at); }
vec4 love_texel(samplerCube image, vec3 at) { return texture(image, at); }
vec4 love_texel(sampler3D image, vec3 at) { return texture(image, at); }
#ifdef PIXEL
vec4 love_texel(sampler2D image, vec2 at, float bias) { return texture(image, at, bias); }
vec4 love_texel(sampler2DArray image, vec3 at, float bias) { return texture(image, at, bias); }
vec4 love_texel(samplerCube image, vec3 at, float bias) { return texture(image, at, bias); }
vec4 love_texel(sampler3D image, vec3 at, float bias) { return texture(image, at, bias); }
#endif
#define texture2D love_texel
#define texture2DArray love_texel
#define textureCube love_texel
#define texture3D love_texel
#define texture2DLod textureLod
#define textureCubeLod textureLod
#define texture3DLod textureLod
#define texture2DProj textureProj
#define texture3DProj textureProj
#define texture2DProjLod textureProjLod
#define texture3DProjLod textureProjLod
#define shadow2D(image, at) vec4(textureLod(image, at, 0.0))
#define shadow2DProj(image, at) vec4(textureProj(image, at))
]]

-- Unless it is asked for, GLSL 3's `texture` is a free name.
local languages = {
  glsl1 = [[
#define LOVE_GLSL1_ON_GLSL3 1
#define Texel love_texel
#define texture love_texture
]],
  glsl3 = [[
#define Texel texture
#define DepthImage sampler2DShadow
#define DepthArrayImage sampler2DArrayShadow
#define DepthCubeImage samplerCubeShadow
#define love_VertexID gl_VertexIndex
#define love_InstanceID gl_InstanceIndex
]],
}

-- The fast forms are LÖVE's approximations, whose results games have tuned their colours to.
local conversions = {
  gammaToLinearPrecise = "mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)))",
  linearToGammaPrecise = "mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)))",
  gammaToLinearFast = "((0.305306011 * c + 0.682171111) * c + 0.012522878) * c",
  linearToGammaFast = "max(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, 0.0)",
}

local overloads = [[
vec3 NAME(vec3 c) { return BODY; }
vec4 NAME(vec4 c) { return vec4(NAME(c.rgb), c.a); }
float NAME(float c) { return NAME(vec3(c)).r; }
]]

---@param isGammaCorrect boolean
---@param isNeeded boolean the functions are left out otherwise, since parsing them is a part of each shader's cost
---@return string
local function gammaText(isGammaCorrect, isNeeded)
  local lines = { "#define gammaToLinear gammaToLinearFast\n#define linearToGamma linearToGammaFast" }
  for _, form in ipairs({ "Precise", "Fast", "" }) do
    for alias, name in ("gammaCorrectColor gammaToLinear unGammaCorrectColor linearToGamma"):gmatch("(%S+) (%S+)") do
      local body = (isNeeded or isGammaCorrect) and conversions[name .. form]
      lines[#lines + 1] = body and overloads:gsub("%u+", { NAME = name .. form, BODY = body }) or ""
      lines[#lines + 1] = ("#define %s%s %s"):format(alias, form, isGammaCorrect and name .. form or "")
    end
  end
  return table.concat(lines, "\n") .. (isGammaCorrect and "\n#define LOVE_GAMMA_CORRECT 1\n" or "\n")
end

local vertexMain = [[
#define attribute in
#define varying out
#define love_Position gl_Position
vec4 position(mat4 transform, vec4 local);
void main() {
    VaryingTexCoord = VertexTexCoord;
    VaryingColor = gammaCorrectColor(VertexColor) * ConstantColor;
    love_finish(position(ClipSpaceFromLocal, VertexPosition));
}
]]

-- In OpenGL, y counts from the bottom of the window, and from the first row of a canvas.
local pixelNames = [[
#define varying in
#define love_MaxCanvases 8
vec2 love_pixelCoord() { return gl_FragCoord.xy; }
vec4 love_fragCoord() {
    return vec4(gl_FragCoord.x, (gl_FragCoord.y - love_ScreenSize.w) * love_ScreenSize.z, gl_FragCoord.zw);
}
vec2 love_pointCoord() { return vec2(gl_PointCoord.x, 0.5 + (0.5 - gl_PointCoord.y) * love_ScreenSize.z); }
#define love_PixelCoord love_pixelCoord()
#define gl_FragCoord love_fragCoord()
#define gl_PointCoord love_pointCoord()
#define dFdy(value) (dFdy(value) * love_ScreenSize.z)
]]

-- A video is drawn as one picture. This sampler has the binding of MainTex, which the game may or may not declare.
local video = [[
uniform sampler2D love_VideoFrame;
vec4 VideoTexel(vec2 at) { return love_texel(love_VideoFrame, at); }
]]

local oneOutput = "layout(location = 0) out vec4 love_PixelColor;\n"
local manyOutputs = [[
#define LOVE_MULTI_CANVAS 1
layout(location = 0) out vec4 love_Canvases[love_MaxCanvases];
#define love_PixelColor love_Canvases[0]
]]

local colorMain = [[
uniform sampler2D MainTex;
vec4 effect(vec4 color, sampler2D image, vec2 at, vec2 pixel);
void main() { love_PixelColor = effect(VaryingColor, MainTex, VaryingTexCoord.st, love_PixelCoord); }
]]
local customMain = "void effect();\nvoid main() { effect(); }\n"

local defaultVertex = "vec4 position(mat4 transform, vec4 local) { return transform * local; }"
local defaultPixel = "vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) { return Texel(image, at) * color; }"

---@param code string
---@return boolean
local function returnsColor(code)
  return code:find("vec4%s+effect%s*%(") ~= nil
end

---Says which of a call's one or two texts has each stage. A later one wins.
---@param first? string
---@param second? string
---@return string? vertex, string? pixel
function dialect.stagesOf(first, second)
  local vertex, pixel = nil, nil
  for _, code in ipairs({ first or "", second }) do
    vertex = code:find("vec4%s+position%s*%(") and code or vertex
    pixel = (returnsColor(code) or code:find("void%s+effect%s*%(")) and code or pixel
  end
  return vertex, pixel
end

---@param code string
---@return string
local function languageOf(code)
  return code:match("^%s*#pragma language (%w+)") or "glsl1"
end

---@param vertex? string
---@param pixel? string at least one is given
---@param isGammaCorrect boolean
---@return string[] texts the dialect and the code of the vertex stage, and then those of the pixel stage
function dialect.textsOf(vertex, pixel, isGammaCorrect)
  local language = languageOf(pixel or vertex --[[@as string]])
  if vertex and languageOf(vertex) ~= language then
    arguments.raise("vertex and pixel shader languages must match")
  elseif not languages[language] then
    arguments.raise("Invalid shader language: " .. language)
  end
  local function startOf(stage, code)
    local hasGamma = code ~= nil and (code:find("amma") ~= nil or watching.isOn())
    local own = languages[code and language or "glsl1"]
    return ("#define %s %s\n"):format(stage, stage) .. shared .. own .. gammaText(isGammaCorrect, hasGamma)
  end
  local code = pixel or defaultPixel
  local isCustom = not returnsColor(code)
  local pixelRest = pixelNames
    .. (code:find("Video") and video or "")
    .. (isCustom and code:find("love_Canvases") and manyOutputs or oneOutput)
    .. (isCustom and customMain or colorMain)
  local vertexDialect, pixelDialect = startOf("VERTEX", vertex) .. vertexMain, startOf("PIXEL", pixel) .. pixelRest
  return { vertexDialect, vertex or defaultVertex, pixelDialect, code }
end

return dialect
