local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local Bitmap, pack = corsac.bitmap, corsac.data.pack

local colors = { r = "\255\0\0\255", g = "\0\255\0\255", b = "\0\0\255\255", w = "\255\255\255\255", k = "\0\0\0\255" }
colors["."] = "\0\0\0\0"

-- Rows of letters, with spaces between them.
local function drawn(rows)
  local bytes = rows:gsub(" ", ""):gsub(".", colors)
  local width = #rows:match("%S+")
  return Bitmap.fromPixels(width, #bytes / 4 / width, bytes)
end

local function letters(bitmap)
  local names = {}
  for name, bytes in pairs(colors) do
    names[bytes] = name
  end
  return (select(3, bitmap:pixels()):gsub("....", names):gsub(("."):rep(bitmap.width), "%0 "):gsub(" $", ""))
end

test.it("sets and gets pixels, in compiled code too", function()
  local bitmap = Bitmap.new(256, 2, { 0, 0, 1 })
  for x = 0, 255 do
    bitmap:set(x + 0.5, 1, x / 255, -1, 9, 0.2)
  end
  for x = 0, 255 do
    test.deepEqual({ bitmap:get(x, 1) }, { x / 255, 0, 1, 0.2 })
  end
  bitmap:set(1, 0, { 1, 0, 0 })
  test.deepEqual({ bitmap:get(0, 0) }, { 0, 0, 1, 1 })
  test.equal(bitmap:pointer()[4], 255)
  for _, x in ipairs({ -0.5, 256, 0 / 0 }) do
    refuses("is outside the bitmap; pass x from 0 to 255", bitmap.get, bitmap, x, 0)
    refuses("is outside the bitmap", bitmap.set, bitmap, x, 0, 1, 1, 1)
  end
  refuses("a channel is nan", bitmap.set, bitmap, 0, 0, 0 / 0, 1, 1)
  refuses("pass 1 to 16384 pixels a side", Bitmap.new, 1e5, 1e5)
end)

test.it("maps, fills, flips, crops and resizes", function()
  local bitmap = drawn("rg. bw.")
  test.equal(letters(bitmap:copy():map(function(x, _, r, g, b)
    return x < 2 and 1 - r or nil, 1 - g, 1 - b
  end):cropped(1, 1, 2, 1)), "k.")
  test.equal(letters(bitmap:resized(6, 2, { nearest = true })), "rrgg.. bbww..")
  local red, _, _, alpha = drawn("r.r."):resized(1, 1):get(0, 0)
  test.equal(red, 1, "transparent pixels do not darken it")
  test.near(alpha, 0.5, 0.1)
  bitmap:flipX()
  bitmap:flipY()
  bitmap:fill({ 0, 0, 0 }, { -5, 1, 6, 9 })
  test.equal(letters(bitmap), ".wb kgr")
  refuses("is not a part of the bitmap", bitmap.cropped, bitmap, 2, 0, 2, 1)
  refuses("whole numbers", bitmap.fill, bitmap, { 1, 1, 1 }, { 0.5, 0, 1, 1 })
end)

test.it("pastes with clipping, blending and overlap", function()
  local bitmap = drawn("www www")
  bitmap:paste(drawn("rg b."), -1, 0)
  bitmap:paste(drawn("rg b."), 1, 1, { area = { 0, 1, 9, 9 }, blend = true })
  bitmap:paste(bitmap, 2 ^ 31 - 1, -2 ^ 31 + 1)
  test.equal(letters(bitmap), "gww .bw")
  bitmap:paste(bitmap, 1, 1)
  test.equal(letters(bitmap), "gww .gw")
  local clear, white = drawn("."), drawn("w")
  for _, under in ipairs({ clear, white }) do
    under:paste(Bitmap.new(1, 1, { 1, 0, 0, 0.2 }), 0, 0, { blend = true })
  end
  test.deepEqual({ { clear:get(0, 0) }, { white:get(0, 0) } }, { { 1, 0, 0, 0.2 }, { 1, 0.8, 0.8, 1 } })
end)

test.it("reads back what it encodes", function()
  local bitmap = drawn("rg. bwk")
  for _, format in ipairs({ "png", "bmp", "tga" }) do
    test.equal(letters(Bitmap.decode(bitmap:encode(format))), "rg. bwk", format)
  end
  test.near(Bitmap.decode(Bitmap.new(300, 200, { 0.6, 0, 0 }):encode("jpeg", 80)):get(9, 9), 0.6, 0.02)
end)

test.it("reads each kind of BMP and TGA", function()
  local names = "24.bmp 32.bmp 565.bmp old.bmp palette.bmp runs.bmp tga_24.tga tga_runs.tga tga_palette.tga"
  for name in names:gmatch("%S+") do
    test.equal(letters(Bitmap.decode(command.read("../fuzz/inputs/image/good/" .. name))), "rgrrk wrrrr rrbbb", name)
  end
  local function bmp(width, height, bits, method, palette, pixels)
    local header = pack("<I4I4I4 I4i4i4HHI4", 0, 0, 54 + #palette, 40, width, height, 1, bits, method)
    return Bitmap.decode("BM" .. header .. ("\0"):rep(20) .. palette .. pixels)
  end
  local palette = "\0\0\255\0\255\0\0\0"
  test.equal(letters(bmp(1, -2, 32, 0, "", palette)), "r b", "rows from the top, with no alpha")
  test.equal(letters(bmp(3, 1, 1, 0, palette, "\160")), "brb")
  test.equal(letters(bmp(7, 1, 4, 2, palette, "\3\1\0\2\1\0\0\3\17\0\0\1")), "rbr.bbr")
  local function tga(kind, bits, flags, pixels)
    return Bitmap.decode(pack("<xxBc9HHBB", kind, "", 2, 1, bits, flags) .. pixels)
  end
  test.equal(letters(tga(3, 8, 0x10, "\0\255")), "wk", "grey, from the right")
  test.equal(letters(tga(2, 16, 0, "\0\124\31\0")), "rb")
  test.equal(letters(tga(10, 32, 0, "\129\0\255\0\0")), "gg")
  refuses("is not in its palette", bmp, 1, 1, 8, 0, palette, "\2")
  refuses("the BMP is cut short", bmp, 16000, 16000, 24, 0, "", "")
  refuses("the BMP is cut short", bmp, 16000, 16000, 8, 1, palette, "\0\1")
  refuses("over the limit", bmp, 1e9, 1, 24, 0, "", "")
  refuses("the TGA is cut short", tga, 10, 24, 0, "\0\1\2\3")
end)

test.it("goes to textures, and comes from canvases and files", function()
  local draw, assets = picture.newDraw(4)
  local texture, canvas = drawn("rg bw"):toTexture(assets, { filter = "nearest" }), assets:canvas(2, 2)
  drawn("k"):copyTo(texture, 1, 1)
  draw:beginFrame()
  draw:beginView({ canvas = canvas })
  draw:sprite(texture, 1, 1)
  draw:endView()
  draw:endFrame()
  local bitmap = Bitmap.fromPixels(canvas:readPixels())
  test.equal(letters(bitmap), "rg bk")
  corsac.files.write("made.tga", bitmap:encode("tga"))
  test.equal(letters(Bitmap.load("made.tga")), "rg bk")
  test.equal(assets:image("made.tga").width, 2)
  refuses("there is no such file", Bitmap.load, "absent.png")
end)
