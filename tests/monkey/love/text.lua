-- Hints for fonts, text and particles. docs/sanitizers.md has the format.

local dice = require("dice")
local pool = require("love_api.pool")

local function text()
  return dice.oneOf("Fox AVA", "two\r\nlines  of\té 日", { { 1, 0, 0 }, "red ", { 0, 1, 0, 0.5 }, "green" }, "")
end

local function align()
  return dice.oneOf("left", "center", "right", "justify")
end

local function strip()
  return "fox.png", "ab F", dice.whole(-1, 2)
end

local function font()
  local form = dice.pick({ { 9 }, { "fox.ttf", 14, dice.oneOf("light", "mono"), 2 }, { "love.fnt" } })
  love.filesystem.write("love.fnt", 'info\npage id=0 file="fox.png"\nchar id=70 x=0 y=0 width=3 height=4 xadvance=4\n'
    .. "kerning first=70 second=70 amount=-1")
  return unpack(form)
end

local function particles()
  local system = love.graphics.newParticleSystem(love.graphics.newImage("fox.png"), 50)
  system:setParticleLifetime(0.5, 3)
  system:setEmissionRate(20)
  system:emit(9)
  return system
end

return {
  Rasterizer = function()
    return love.font.newRasterizer(font())
  end,
  GlyphData = function()
    return love.font.newRasterizer(9):getGlyphData("a")
  end,
  Font = function()
    return love.graphics.newFont(font())
  end,
  Text = function()
    return love.graphics.newText(love.graphics.getFont(), text())
  end,
  ParticleSystem = particles,

  ["love.font.newRasterizer"] = { arguments = font, most = 99 },
  ["love.font.newImageRasterizer"] = strip,
  ["love.font.newBMFontRasterizer"] = function()
    font()
    return "love.fnt", { "fox.png" }
  end,
  ["love.graphics.newFont"] = { arguments = font, most = 99 },
  ["love.graphics.setNewFont"] = { arguments = font, most = 99 },
  ["love.graphics.newImageFont"] = strip,
  ["love.graphics.print"] = function()
    return text(), dice.real(), 2, dice.real(), 1
  end,
  ["love.graphics.printf"] = function()
    return text(), pool.right("Font"), 1, 2, dice.whole(0, 60), align()
  end,
  ["Font:getWrap"] = function()
    return text(), dice.whole(0, 60)
  end,
  ["Font:setFallbacks"] = function()
    return pool.right("Font")
  end,
  ["Text:setf"] = function()
    return text(), 30, align()
  end,
  ["Text:addf"] = function()
    return text(), 30, align(), 4, 4, dice.real()
  end,
  ["ParticleSystem:setBufferSize"] = { most = 1025 },
  ["ParticleSystem:setColors"] = function()
    return { 1, 0, 0 }, { 0, 1, 1, 0 }
  end,
  ["ParticleSystem:setQuads"] = function()
    return pool.right("Quad"), pool.right("Quad")
  end,
  ["ParticleSystem:setEmissionArea"] = function()
    return dice.oneOf("uniform", "normal", "ellipse", "borderellipse", "borderrectangle"), 4, 2, dice.real(), true
  end,
}
