-- The hero's sheet, and its JSON as Aseprite would export it.

local corsac = require("corsac")
local paint = require("paint")

local head = { "...kk....kk...", "..kork..kork..", "..kfork.kfok..", "..kfookkoook..", "..kooooooook..",
  ".kooooooooook.",
  ".koooowkoowkk.", ".kwoookkookkok", ".kwwoooooowwwk", "..kwwwwwwwwkk.", "...kkwwwwkk..." }
local body = { "..kcccCcck..", ".kcnnccnk...", "..knnnnnk...", "..knnnnnk...", "..kkkkkkk..." }
local tail = { "kk.....", "kwkk...", "kwwokk.", ".kooook", "..kkook", "....kk." }
local lantern = { ".ss.", "kddk", "kYwk", "kYYk", ".kk." }
local boot = { "uu.", "ubb" }

-- Each frame has how far the body sinks, the places of the two feet, and the lift of the tail and of the lantern.
local tags = {
  { "idle", 220, { 0, -2, 0, 2, 0, 0, 0 }, { 0, -2, 0, 2, 0, 1, 0 }, { 1, -2, 0, 2, 0, 1, 0 },
    { 1, -2, 0, 2, 0, 0, -1 } },
  { "run", 75, { 0, -4, 0, 4, 1, 2, 1 }, { 1, -3, 1, 2, 0, 1, 0 }, { -1, 0, 2, -1, 0, 1, 0 }, { 0, 4, 1, -4, 0, 2, 1 },
    { 1, 2, 0, -3, 1, 1, 0 }, { -1, -1, 0, 0, 2, 1, 0 } },
  { "jump", 100, { -1, -3, 0, 3, 2, -1, -1 } },
  { "fall", 100, { 0, -3, 1, 3, 0, 3, 3 } },
}

local function write(save)
  local sheet, frames, frameTags = corsac.bitmap.new(24 * 12, 24), {}, {}
  for _, tag in ipairs(tags) do
    frameTags[#frameTags + 1] = { name = tag[1], from = #frames, to = #frames + #tag - 3, direction = "forward" }
    for i = 3, #tag do
      local left = 24 * #frames
      local sink, backX, backLift, frontX, frontLift, tailLift, lampLift = unpack(tag[i])
      paint.rows(sheet, left + 2, 15 + sink - tailLift, tail)
      paint.rows(sheet, left + 10 + backX, 22 - backLift, boot, { b = "u" })
      paint.rows(sheet, left + 6, 17 + sink, body)
      paint.rows(sheet, left + 10 + frontX, 22 - frontLift, boot)
      paint.rows(sheet, left + 5, 6 + sink, head)
      paint.rows(sheet, left + 17, 17 - lampLift, lantern)
      paint.rows(sheet, left + 14, 18 + math.min(sink, 0), { "noo" })
      frames[#frames + 1] = {
        filename = "hero " .. #frames .. ".aseprite", duration = tag[2], rotated = false, trimmed = false,
        frame = { x = left, y = 0, w = 24, h = 24 }, spriteSourceSize = { x = 0, y = 0, w = 24, h = 24 },
        sourceSize = { w = 24, h = 24 },
      }
    end
  end
  local meta = { image = "hero.png", format = "RGBA8888", size = { w = 24 * 12, h = 24 }, scale = "1",
    frameTags = frameTags }
  save("art/hero.png", sheet:encode())
  save("art/hero.json", corsac.json.encode({ frames = frames, meta = meta }) .. "\n")
end

return { write = write }
