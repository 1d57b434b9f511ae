-- The overlay: a crosshair, the blocks to build with, and figures in a font made of rects.

local bit = require("bit")
local kinds = require("blocks.kinds")

local hud = {}

-- Five rows of three pixels, as an octal digit each.
local glyphs = {}
for character, rows in ([[
  0 75557 1 26227 2 71747 3 71717 4 55711 5 74717 6 74757 7 71222 8 75757 9 75717 - 00700 A 25755 B 65656 C 34443
  D 65556 E 74647 F 74644 G 34553 H 55755 I 72227 K 55655 L 44447 N 65555 O 25552 P 65644 R 65655 S 34216 T 72222
  U 55557 W 55775 X 55255 Y 55222 Z 71247
]]):gmatch("(%S) (%d+)") do
  glyphs[character] = tonumber(rows, 8)
end

local function label(draw, text, x, y, pixel)
  draw:setColor(0.05, 0.08, 0.14, 0.5)
  draw:rect(x, y, (4 * #text + 3) * pixel, 9 * pixel)
  draw:setColor(1, 1, 1)
  for i = 1, #text do
    for dot = 0, 14 do
      if bit.band(glyphs[text:sub(i, i)] or 0, 2 ^ dot) ~= 0 then
        draw:rect(x + (4 * i - dot % 3) * pixel, y + (2 + math.floor(dot / 3)) * pixel, pixel, pixel)
      end
    end
  end
end

local function drawHotbar(draw, middle, pixel, chosen)
  local slot = 20 * pixel
  for block = 1, #kinds do
    local x, y, tile = middle + (block - 1 - #kinds / 2) * slot, 4 * pixel, kinds[block].side[0]
    local shade = block == chosen and 1 or 0.08
    draw:setColor(shade, shade, shade, block == chosen and 1 or 0.55)
    draw:rect(x, y, slot, slot)
    draw:setColor(1, 1, 1)
    draw:setTexture(math.floor(tile / 3))
    draw:setTextureRect(0, tile % 3 / 3, 1, (tile % 3 + 1) / 3)
    draw:rect(x + 2 * pixel, y + 2 * pixel, 16 * pixel, 16 * pixel)
    draw:clearTexture()
  end
end

function hud.draw(draw, player, world)
  draw:beginOverlay()
  local width, height = draw:targetSize()
  local pixel, middle = math.max(math.floor(height / 300), 1), math.floor(width / 2)
  local place = ("X %d  Y %d  Z %d  CHUNKS %d"):format(player.eye[1], player.eye[2], player.eye[3], world.count)
  label(draw, place, 4 * pixel, height - 13 * pixel, pixel)
  local help = player.flying and "WASD FLY  LEFT DIG  RIGHT BUILD  1-8 BLOCK  ESC FREE" or "CLICK TO FLY"
  label(draw, help, 4 * pixel, height - 23 * pixel, pixel)
  draw:rect(middle - 4 * pixel, math.floor(height / 2), 9 * pixel, pixel)
  draw:rect(middle, math.floor(height / 2) - 4 * pixel, pixel, 9 * pixel)
  drawHotbar(draw, middle, pixel, player.block)
end

return hud
