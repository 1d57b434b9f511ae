-- The five blend modes, a list that scrolls inside a clip, and stripes seen through a mask and its inverse.

local Game = { time = 0 }

local label = { size = 18, align = "center" }

function Game:update(dt)
  self.time = self.time + dt
end

local function blends(draw, time)
  for i, blend in ipairs({ "alpha", "premultiplied", "add", "multiply", "replace" }) do
    local x = 180 * i - 60
    draw:setColor(1, 1, 1)
    draw:text(blend, x, 205, label)
    draw:setColor(0.8, 0.8, 0.84)
    draw:roundedRect(x - 80, 115, 160, 80, 10)
    draw:setBlend(blend)
    for disc, color in ipairs({ { 1, 0.2, 0.2 }, { 0.2, 0.9, 0.3 }, { 0.2, 0.4, 1 } }) do
      local angle = time / 2 + disc * 2 * math.pi / 3
      draw:setColor(color[1], color[2], color[3], 0.7)
      draw:circle(x + 26 * math.cos(angle), 110 + 26 * math.sin(angle), 42)
    end
    draw:setBlend("alpha")
  end
end

local function list(draw, time)
  draw:setColor(0.14, 0.16, 0.24)
  draw:rect(40, 280, 260, 200)
  draw:setClip(40, 280, 260, 200)
  for row = 1, 12 do
    local y = 240 + 48 * row - 190 * (1 - math.cos(time / 2 + 0.6))
    draw:setColor(0.24, 0.3, 0.48)
    draw:roundedRect(50, y, 240, 40, 8)
    draw:setColor(1, 1, 1)
    draw:text("Level " .. row, 66, y + 20, { size = 18, valign = "middle" })
  end
  draw:clearClip()
  draw:text("clip", 170, 492, label)
end

local function stripes(draw, time, x, invert)
  draw:setClip(x, 280, 280, 200)
  draw:beginMask()
  draw:text("Fox", x + 140, 362, { size = 140, align = "center", valign = "middle" })
  draw:roundedRect(x + 30, 436, 220, 22, 11)
  draw:endMask({ invert = invert })
  for i = -12, 14 do
    local left = x + 20 * i + 30 * time % 40
    draw:setColor(1, i % 2 == 0 and 0.45 or 0.75, 0.25)
    draw:line(left - 20, 260, left + 220, 500, 16)
  end
  draw:clearMask()
  draw:clearClip()
  draw:setColor(1, 1, 1)
  draw:text(invert and "inverted mask" or "mask", x + 140, 492, label)
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.07, 0.08, 0.12)
  blends(draw, self.time)
  list(draw, self.time)
  stripes(draw, self.time, 330, false)
  stripes(draw, self.time, 640, true)
end

require("corsac").run(Game)
