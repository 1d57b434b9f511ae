-- The tileset: rock with each set of open sides, slopes, plants and props. Rock repeats after two tiles each way.

local corsac = require("corsac")
local paint = require("paint")

local hash, palette = paint.hash, paint.palette
local sheet, notes = corsac.bitmap.new(256, 144), {}
local tiles = { rock = 0, rising = 64, falling = 68, underRising = 72, underFalling = 76, bricks = 80 }
local free = 84

local function cornerOf(index)
  return index % 16 * 16, math.floor(index / 16) * 16
end

local function fill(index, letterAt)
  local left, top = cornerOf(index)
  for y = 0, 15 do
    for x = 0, 15 do
      local letter = letterAt(x, y)
      if letter then sheet:set(left + x, top + y, palette[letter]) end
    end
  end
end

-- Rounded stones, lit from above.
local function stone(x, y)
  local best, second, rise, tone = 99, 99, 0, 0
  for j = math.floor(y / 6.4) - 1, math.floor(y / 6.4) + 1 do
    for i = math.floor(x / 8) - 1, math.floor(x / 8) + 1 do
      local dx = x - (i + 0.1 + 0.8 * hash(i % 4, j % 5)) * 8
      local dy = y - (j + 0.2 + 0.6 * hash(i % 4 + 9, j % 5)) * 6.4
      local distance = math.sqrt(0.6 * dx * dx + dy * dy)
      second = math.min(second, math.max(distance, best))
      if distance < best then best, rise, tone = distance, dy + 0.3 * dx, hash(i % 4, j % 5 + 20) end
    end
  end
  local shade = (tone > 0.55 and 3 or 2) + (rise < -1.2 and 1 or 0)
  return second - best < 0.8 and "d" or ("dsSl"):sub(shade, shade)
end

-- `depth` is the way down from the open air, and `edge` the way to an open side or underside.
local function rock(x, y, depth, edge)
  local moss = 3 + math.floor(2.2 * hash(math.floor(x / 2), 3) + 1.5 * hash(x, 5))
  if depth < 0 or edge < 0 then return nil end
  if depth < moss then return depth < 1 and "y" or depth < moss - 2 and "G" or "g" end
  return depth < moss + 1 and "e" or edge < 1 and "k" or stone(x, y)
end

local function collision(shape, properties)
  return ('>%s<objectgroup draworder="index"><object id="1" x="0" y="0"%s</object></objectgroup>'):format(
    properties or "", shape)
end

for variant = 0, 3 do
  local u, v = variant % 2 * 16, math.floor(variant / 2) * 16
  -- The bits of `open` are the top, the left, the right and the bottom.
  for open = 0, 15 do
    fill(tiles.rock + 4 * open + variant, function(x, y)
      local function way(flag, distance) return bit.band(open, flag) ~= 0 and distance or 99 end
      local top, side, under = way(1, y), math.min(way(2, x), way(4, 15 - x)), way(8, 15 - y)
      under = under - math.floor(2.5 * hash(math.floor((u + x) / 3), 8))
      return top + side > 0 and rock(u + x, v + y, top, math.min(side, under, side + under - 2)) or nil
    end)
  end
  fill(tiles.rising + variant, function(x, y) return rock(u + x, v + y, x + y - 15, 99) end)
  fill(tiles.falling + variant, function(x, y) return rock(u + x, v + y, y - x, 99) end)
  fill(tiles.underRising + variant, function(x, y) return rock(u + x, v + y, x + y + 1, 99) end)
  fill(tiles.underFalling + variant, function(x, y) return rock(u + x, v + y, y - x + 16, 99) end)
  notes[tiles.rising + variant] = collision('><polygon points="0,16 16,0 16,16"/>')
  notes[tiles.falling + variant] = collision('><polygon points="0,0 16,16 0,16"/>')
  fill(tiles.bricks + variant, function(x, y)
    local row = math.floor((v + y) / 8)
    local along = (u + x + row % 2 * 8) % 32
    if y % 8 == 7 or along % 16 == 15 then return "s" end
    local isWorn = hash(u + x, v + y) < 0.06 + 0.2 * hash(math.floor(along / 16), row) ^ 3
    return (y % 8 == 0 and hash(u + x, row) < 0.8) and "l" or isWorn and "s" or "S"
  end)
end

-- Adds a tile of those rows, which stand on its bottom unless it `hangs`.
local function add(name, rows, options)
  options = options or {}
  local left, top = cornerOf(free)
  paint.rows(sheet, left + math.floor((16 - #rows[1]) / 2), top + (options.hangs and 0 or 16 - #rows), rows,
    options.swaps)
  tiles[name], notes[free], free = tiles[name] or free, options.note, free + 1
end

local function glowing(kind, color, radius, rest)
  return (' type="%s"><properties><property name="light" type="color" value="#ff%s"/>'
    .. '<property name="radius" type="int" value="%d"/></properties>%s'):format(kind, color, radius, rest or "")
end

local function animation(frames, milliseconds)
  local list = {}
  for i, frame in ipairs(frames) do
    list[i] = ('<frame tileid="%d" duration="%d"/>'):format(free + frame, milliseconds)
  end
  return "<animation>" .. table.concat(list) .. "</animation>"
end

add("grass", { "......y.........", ".y....G.....y...", ".G..y.G..G..G.y.", ".gG.G.gG.g.Gg.G." })
add("grass", { "..P.........", ".PYP......w.", "..g...y..wYw", "..gG..G...g.", "G.g..Gg.G.g." })
add("grass", { "....y.....y..", ".y..G..y.G...", "..G.g.G..G..y", "y..GgG..Gg.G.", ".Gg.g.gGg.gg." })
add("vine", { "..g...e.", ".Gg...gG", "..e..Gg.", "..gG..e.", ".Gg...g.", "..e...gG", "..gG..e.", "..g...G.",
  ".Ge.....",
  "..g.....", "..gG....", "..e.....", ".Gg.....", "..y....." }, { hangs = true })
add("vine", { "dSSsd.dSsd", "dlSsd.dSd.", ".dSsd..S..", ".dSd...s..", ".dSd......", "..S.......", "..s......." },
  { hangs = true })
add("vine", { "e.g..g.e.g", "g.gG.e.gGg", "G.e..G.e.G", "..g....g..", "..y...Gg..", ".......y.." }, { hangs = true })
add("plank", { "ttttttttttttBttu", "BBBbBBBBBBBBBBBu", "bbbbbbbbbubbbbbu", "uuuuuuuuuuuuuuuu", "..ub........bu.." }, {
  hangs = true,
  note = collision(' width="16" height="4">',
    '<properties><property name="oneWay" type="bool" value="true"/></properties>'),
})
add("spikes", { "..w.....w....w..", "..w.....w....w..", ".wls...wls..wls.", ".wls...wls..wls.", ".lSs...lSs..lSs.",
  "llSsd.llSsdllSsd", "lSSsd.lSSsdlSSsd" }, { note = ' type="spikes">' })
add("crate", { "uuuuuuuuuuuuuuuu", "ultttttttttttBlu", "utBBBBBBBBBBBBbu", "utbuuuuuuuuuBtbu", "utbubBbbBbbBtubu",
  "utbubBbbBbBtubbu",
  "utbubBbbBBtubBbu", "utbubBbbBtubbBbu", "utbubBbBtuBbbBbu", "utbubBBtubBbbBbu", "utbubBtubbBbbBbu",
    "utbuBtuBbbBbbBbu",
  "utbBtubBbbBbbBbu", "utBtttttttttttbu", "ulbbbbbbbbbbbblu", "uuuuuuuuuuuuuuuu" }, { note = ' type="crate">' })

local flames = {
  { "...o....", "...oo...", "..ooo...", "..oYoo..", ".ooYYo..", ".oYwYoo." },
  { "....o...", "........", "...oo...", "..ooYo..", "..oYYoo.", ".ooYwYo." },
  { "........", "....o...", "...ooo..", "..ooYo..", ".ooYYoo.", ".oYwwYo." },
  { "..o.....", "........", "..oo....", "..oYoo..", ".oYYYo..", ".oYwYYo." },
}
for i, rows in ipairs(flames) do
  for _, row in ipairs({ "..YwwY..", ".kddddk.", "..kbuk..", "...bu...", "...bu...", "..kddk..", "...uk..." }) do
    rows[#rows + 1] = row
  end
  add("torch", rows, { note = i == 1 and glowing("torch", "ffa552", 130, animation({ 0, 1, 2, 3 }, 110)) or nil })
end
for i, rows in ipairs({
  { "..oYYo..", ".oYwYYo.", "oYwwYYor", "oYYYYoor", ".oYYoor.", "..oYor..", "...or..." },
  { "...YY...", "..oYwo..", ".oYYwwr.", ".oYYYor.", "..oYor..", "...Yo...", "...or..." },
  { "...wY...", "...wY...", "..owYr..", "..oYYr..", "...Yo...", "...Yo...", "...or..." },
}) do
  for _ = 1, 4 do rows[#rows + 1] = "" end
  add("gem", rows, { note = i == 1 and glowing("gem", "ffd070", 30, animation({ 0, 0, 0, 0, 1, 2, 1 }, 100)) or nil })
end
local crystal = { "......C.......", ".....CCc......", ".....Cwcn.....", ".....CCcn...C.", ".....CCcn..CCn",
  ".C...CCcn.CCcn",
  ".CCn.CCcn.Cwcn", ".CwcnCCcnCCcn.", "..CCnCCcnCCcn.", "..CCcnCcnCcn..", "...CcnccnCcn..", "..dnnnnnnnnnd." }
add("blue", crystal, { note = glowing("crystal", "45c8ff", 120) })
add("pink", crystal, { note = glowing("crystal", "f060ff", 120), swaps = { C = "P", c = "p", n = "v" } })
add("mushroom", { "..yyyy......", ".yywyGG.....", "yGGGGGwg....", ".eeffee.yyG.", "...ff..yGwGg", "...ff....f..",
  "..fff....f.." },
  { note = glowing("crystal", "8cff90", 60) })
add("lamp", { "...d....", "....s...", "...d....", "...ds...", "..kddk..", ".kdSsdk.", "kdSssddk", ".oYwwYo.",
  "..oYYo.." },
  { hangs = true, note = glowing("lamp", "ffd9a0", 230) })

-- The door is two tiles wide and two high.
tiles.door = 112
for i, index in ipairs({ 112, 113, 128, 129 }) do
  fill(index, function(x, y)
    x, y = x + (i - 1) % 2 * 16, y + (i > 2 and 16 or 0)
    local across, up = x - 15.5, math.max(14 - y, 0)
    local way = math.sqrt(across ^ 2 + up ^ 2)
    local joint = (y < 14 and math.atan2(up, across) * 11.2 or y + 2) % 5 < 1
    if way > 14 then return nil end
    if way > 10 then return (way > 13 or joint) and "d" or way > 12 and "l" or "S" end
    local glow = way + (31 - y) * 0.12 + (x + y) % 2 * 0.7
    return way > 9 and "k" or glow < 5 and "w" or glow < 8 and "Y" or "o"
  end)
end

function tiles.write(write)
  local lines = {
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="144" columns="16">',
    ' <image source="../art/tiles.png" width="256" height="144"/>',
  }
  for index = 0, free do
    if notes[index] then lines[#lines + 1] = (' <tile id="%d"%s</tile>'):format(index, notes[index]) end
  end
  write("levels/cave.tsx", table.concat(lines, "\n") .. "\n</tileset>\n")
  write("art/tiles.png", sheet:encode())
end

return tiles
