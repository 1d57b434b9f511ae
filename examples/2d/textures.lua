-- Textures made from pixels: filters, wrapping, texture rects, and one that changes every frame.
-- assets:image("file.png", options) loads one with the same options.

local corsac = require("corsac")
local ffi = require("ffi")

local game = { time = 0, panels = {} }

local fox = table.concat({
  "............",
  ".dd......dd.",
  ".dod....dod.",
  ".owoo..oowo.",
  ".oooooooooo.",
  ".oooooooooo.",
  ".oodoooodoo.",
  "wwodoooodoww",
  ".wwwoooowww.",
  "..wwwddwww..",
  "....wwww....",
  "............",
}):gsub(".", { ["."] = "\0\0\0\0", o = "\242\133\48\255", w = "\255\240\220\255", d = "\92\48\40\255" })

local side = 64
local ripples = ffi.new("uint8_t[?]", 4 * side * side)

function game:start(assets)
  local function add(label, texture, uv)
    table.insert(self.panels, { label = label, texture = texture, uv = uv or { 0, 0, 1, 1 } })
  end
  self.pond = assets:texture(side, side, ripples)
  add('filter = "nearest"', assets:texture(12, 12, fox, { filter = "nearest" }))
  add('filter = "linear"', assets:texture(12, 12, fox))
  add("texture:update", self.pond)
  for _, wrap in ipairs({ "clamp", "repeat", "mirror" }) do
    local texture = assets:texture(12, 12, fox, { filter = "nearest", wrap = wrap })
    add(('wrap = "%s"'):format(wrap), texture, { -1, -1, 2, 2 })
  end
end

function game:update(dt)
  self.time = self.time + dt
  local dropX, dropY = 32 + 20 * math.cos(self.time), 32 + 20 * math.sin(self.time)
  for i = 0, side * side - 1 do
    local x, y = i % side, math.floor(i / side)
    local wave = math.sin(math.sqrt((x - dropX) ^ 2 + (y - dropY) ^ 2) / 2 - 4 * self.time)
      + math.sin(math.sqrt((x - 14) ^ 2 + (y - 18) ^ 2) / 3 - 3 * self.time)
    local light, pixel = 0.5 + wave / 4, ripples + 4 * i
    pixel[0], pixel[1], pixel[2], pixel[3] = 20 + 190 * light ^ 3, 70 + 170 * light, 130 + 120 * light, 255
  end
  self.pond:update(ripples)
end

function game:draw(draw)
  draw:setOrtho({ width = 960, height = 540 })
  draw:setClearColor(0.07, 0.08, 0.12)
  for i, panel in ipairs(self.panels) do
    local x, y = 130 + (i - 1) % 3 * 254, i <= 3 and 318 or 62
    draw:clearTexture()
    draw:setColor(0.15, 0.19, 0.27)
    draw:roundedRect(x - 8, y - 8, 208, 208, 10)
    draw:setColor(1, 1, 1)
    draw:text(panel.label, x + 96, y - 38, { align = "center" })

    draw:setTexture(panel.texture)
    local u0, v0, u1, v1 = unpack(panel.uv)
    local slide = i > 3 and math.sin(self.time) / 2 or 0
    draw:setTextureRect(u0 + slide, v0, u1 + slide, v1)
    draw:rect(x, y, 192, 192)
  end
end

corsac.run(game, { title = "Textures", width = 960, height = 540 })
