-- The class Font, the current font, and printing.

local arguments = require("love.internal.arguments")
local characters = require("love.font.characters")
local core = require("love.graphics.core")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local screen = require("love.internal.screen")
local watching = require("corsac.internal.watching")

local check, number, place, test, type = objects.check, arguments.number, core.place, objects.test, type
local current, graphics = core.state, core.graphics

local fonts = {}

---@alias love.internal.TextAlign "none"|"left"|"center"|"right"|"justify"

---@class love.internal.Font
---@cpp class love::Font <love/font/font.hpp>
local Glyphs = { _kind = "font of LÖVE's" }
Glyphs.__index = Glyphs

---@param rasterizer love.internal.Rasterizer
---@return love.internal.Font
function Glyphs.new(rasterizer) end

---@return love.internal.Font
function Glyphs:share() end

---@param path string
function Glyphs:follow(path) end

---@return boolean
function Glyphs:wasSaved() end

---@param rasterizer love.internal.Rasterizer
function Glyphs:replace(rasterizer) end

---@param fallbacks love.internal.Font[]
function Glyphs:setFallbacks(fallbacks) end

---@param minify "linear"|"nearest"
---@param magnify "linear"|"nearest"
---@param anisotropy number
function Glyphs:setFilter(minify, magnify, anisotropy) end

---@param height number
function Glyphs:setLineHeight(height) end

---@return number
function Glyphs:lineHeight() end

---@return number height, number ascent, number descent, number baseline
function Glyphs:lines() end

---@param code integer
---@return boolean
---@cpp wide code
function Glyphs:has(code) end

---@param left integer
---@param right integer
---@return number
---@cpp wide left right
function Glyphs:kerning(left, right) end

---@param text love.internal.Characters
---@return number
function Glyphs:width(text) end

---@param text love.internal.Characters
---@param limit number
---@return number width, string[] lines
function Glyphs:wrap(text, limit) end

---@param text love.internal.Characters
---@param limit number
---@param align love.internal.TextAlign
function Glyphs:print(text, limit, align) end

local alignments = { left = "left", center = "center", right = "right", justify = "justify" }
local readAlignment = arguments.enum("alignment", alignments)
local readFilter = arguments.enum("filter mode", { linear = "linear", nearest = "nearest" })

fonts.readAlignMode = arguments.enum("align mode", alignments)

local Font = objects.class("Font")

---By object. A font that the game releases stays in use for as long as it is the current one.
local states = setmetatable({}, { __mode = "k" })
---The states of those that were made of files, under --watch.
local followed = setmetatable({}, { __mode = "k" })

local function takeMetrics(state, rasterizer)
  state.height, state.ascent, state.descent, state.baseline = state.glyphs:lines()
  state.dpiScale, state.pixelHeight = rasterizer.recipe.dpiScale, rasterizer.height
end

local function filterOf(word)
  return word == "nearest" and word or "linear"
end

local function setFilter(state, min, mag, anisotropy)
  state.glyphs:setFilter(filterOf(min), filterOf(mag), anisotropy)
  state.minFilter, state.magFilter, state.anisotropy = min, mag, anisotropy
end

---Tells the collector, once, of about its first page of glyphs and its table of kernings.
local function chargeOwnGlyphs(state)
  if not state.isCharged then
    state.isCharged = true
    native.charge(math.min(128 * state.pixelHeight ^ 2, 2 ^ 22) + 2 ^ 17)
  end
end

local function follow(state, rasterizer)
  for _, file in ipairs(rasterizer.files) do
    if type(file) == "string" then
      state.glyphs:follow(file)
      state.file = file
    end
  end
  state.remake, followed[state] = rasterizer.remake, true
end

local function reload(state)
  local rasterizer = objects.state((state.remake()))
  state.glyphs:replace(rasterizer.source)
  takeMetrics(state, rasterizer)
end

local function reloadSaved()
  for state in next, followed do
    if state.glyphs:wasSaved() then
      local worked, problem = pcall(reload, state)
      watching.report(state.file, worked and "" or tostring(problem))
    end
  end
end

if watching.isOn() then
  screen.listen({ frameBegun = reloadSaved })
end

---By a rasterizer's source, the state of a font that no game sees, whose glyphs its fonts start with.
local originals = setmetatable({}, { __mode = "k" })

local function originalOf(rasterizer)
  local state = originals[rasterizer.source] or {}
  local min, mag, anisotropy = current.minFilter, current.magFilter, current.anisotropy
  if state.minFilter ~= min or state.magFilter ~= mag or state.anisotropy ~= anisotropy then
    state = { glyphs = Glyphs.new(rasterizer.source) }
    originals[rasterizer.source] = state
    takeMetrics(state, rasterizer)
    setFilter(state, min, mag, anisotropy)
    chargeOwnGlyphs(state)
  end
  return state
end

---@param source any a Rasterizer
---@return any font
local function fontOf(source)
  local rasterizer = objects.state(source)
  local state = { glyphs = originalOf(rasterizer).glyphs:share() }
  takeMetrics(state, rasterizer)
  setFilter(state, current.minFilter, current.magFilter, current.anisotropy)
  if rasterizer.files and watching.isOn() then
    follow(state, rasterizer)
  end
  local font = objects.new(Font, state)
  states[font] = state
  core.track(font, "fonts", 0)
  return font
end

---Takes a Rasterizer, or the arguments of love.font.newRasterizer.
---@param ... any
---@return any font
local function newFont(...)
  core.start()
  return fontOf(test((...), "Rasterizer") and (...) or require("love.font").newRasterizer(...))
end

graphics.newFont = newFont

---Takes a Rasterizer, or the arguments of love.font.newImageRasterizer.
---@return any font
function graphics.newImageFont(image, glyphs, spacing, dpiScale)
  core.start()
  if test(image, "Rasterizer") then
    return fontOf(image)
  elseif type(glyphs) ~= "string" then
    arguments.expected(2, "newImageFont", "string", type(glyphs))
  end
  return fontOf(require("love.font").newImageRasterizer(image, glyphs, spacing, dpiScale))
end

---@param ... any
---@return any font
function graphics.setNewFont(...)
  current.font = newFont(...)
  return current.font
end

---@param font any
function graphics.setFont(font)
  check(font, "Font", 1, "setFont")
  current.font = font
end

---A font that is held, as the game may use it again: another object, if the game has released that one.
---@param font any
---@return any font
function fonts.usable(font)
  local again = core.revived(font, states[font])
  states[again] = states[font]
  return again
end

local defaultFont

---@return any font
local function getFont()
  if not test(current.font, "Font") then
    defaultFont = defaultFont or not current.font and newFont(12)
    current.font = fonts.usable(current.font or defaultFont)
  end
  return current.font
end

graphics.getFont = getFont

local stateOf = objects.state

---@param text string|table
function graphics.print(text, a, b, c, d, e, f, g, h, i, j)
  local list, font = characters.colored(text, 1, "print"), test(a, "Font")
  if font then
    place(3, "print", b, c, d, e, f, g, h, i, j)
  else
    font = stateOf(getFont())
    place(2, "print", a, b, c, d, e, f, g, h, i)
  end
  font.glyphs:print(list, 0, "none")
end

local function printWrapped(font, list, first, x, y, limit, align, r, sx, sy, ox, oy, kx, ky)
  local call, position = "printf", first + 2
  if test(x, "Transform") then
    place(first, call, x)
    position, limit, align = first + 1, y, limit
  else
    place(first, call, number(x, first, call), number(y, first + 1, call), r, sx, sy, ox, oy, kx, ky)
  end
  font.glyphs:print(list, number(limit, position, call), readAlignment(align, position + 1, call, "left"))
end

---@param text string|table
function graphics.printf(text, a, b, c, d, e, f, g, h, i, j, k, l)
  local list, font = characters.colored(text, 1, "printf"), test(a, "Font")
  if font then
    printWrapped(font, list, 3, b, c, d, e, f, g, h, i, j, k, l)
  else
    printWrapped(stateOf(getFont()), list, 2, a, b, c, d, e, f, g, h, i, j, k)
  end
end

for method, field in pairs({
  getHeight = "height",
  getAscent = "ascent",
  getDescent = "descent",
  getBaseline = "baseline",
  getDPIScale = "dpiScale",
}) do
  Font[method] = function(self)
    return check(self, "Font", 0, method)[field]
  end
end

---@param text string
---@return integer
function Font:getWidth(text)
  return (check(self, "Font", 0, "getWidth").glyphs:width(characters.plain(text, 1, "getWidth")))
end

---@param text string|table
---@param limit number
---@return integer width, string[] lines
function Font:getWrap(text, limit)
  local glyphs = check(self, "Font", 0, "getWrap").glyphs
  return glyphs:wrap(characters.colored(text, 1, "getWrap"), number(limit, 2, "getWrap"))
end

---@param height number
function Font:setLineHeight(height)
  check(self, "Font", 0, "setLineHeight").glyphs:setLineHeight(number(height, 1, "setLineHeight"))
end

---@return number
function Font:getLineHeight()
  return (check(self, "Font", 0, "getLineHeight").glyphs:lineHeight())
end

---@param min string
---@param mag? string
---@param anisotropy? number
function Font:setFilter(min, mag, anisotropy)
  local call = "setFilter"
  local state = check(self, "Font", 0, call)
  setFilter(state, readFilter(min, 1, call), readFilter(mag, 2, call, min), number(anisotropy, 3, call, 1))
  chargeOwnGlyphs(state)
end

---@return string min, string mag, number anisotropy
function Font:getFilter()
  local state = check(self, "Font", 0, "getFilter")
  return state.minFilter, state.magFilter, state.anisotropy
end

---@param ... string|integer
---@return boolean
function Font:hasGlyphs(...)
  return characters.areAllIn(check(self, "Font", 0, "hasGlyphs").glyphs, ...)
end

---@param left string|integer
---@param right string|integer the same kind as `left`
---@return number
function Font:getKerning(left, right)
  local call = "getKerning"
  local glyphs = check(self, "Font", 0, call).glyphs
  right = type(left) == "string" and arguments.string(right, 2, call) or number(right, 2, call)
  return (glyphs:kerning(characters.code(left, 1, call), characters.code(right, 2, call)))
end

---@param ... any fonts
function Font:setFallbacks(...)
  local state, fallbacks = check(self, "Font", 0, "setFallbacks"), {}
  for i = 1, select("#", ...) do
    fallbacks[i] = check(select(i, ...), "Font", i, "setFallbacks").glyphs
  end
  state.glyphs:setFallbacks(fallbacks)
  chargeOwnGlyphs(state)
end

return fonts
