local both = require("tests.support.both")
local files = require("tests.support.texture_files")

local ramp, flat = {}, {}
for x = 1, 16 do
  ramp[x], flat[x] = x / 4, 0.5
end

both.test("love.image", [[
  local image = love.image
  local function painted(width, height, format)
    local picture = image.newImageData(width, height, format)
    picture:mapPixel(function(x, y) return x / width, y / height, (x * y % 5) / 4, 1 - x / 16 end)
    return picture
  end

  for format in ("r8 rg8 rgba8 r16 rg16 rgba16 r32f rg32f rgba32f rgba4 rgb5a1 rgb565 rgb10a2"):gmatch("%S+") do
    case(format, function()
      local picture = image.newImageData(3, 2, format)
      picture:setPixel(0, 0, 0.11, 0.62, 0.93, 0.8)
      picture:setPixel(1.9, 0.2, { -1, 7, 0.31 })
      return picture:getString(), picture:getFormat(), picture:getSize(), { picture:getPixel(0, 0) },
        { picture:getPixel(1, 0) }, { picture:getPixel(2, 1) }, picture:getDimensions()
    end)
  end
  for _, format in ipairs({ "r16f", "rg16f", "rgba16f", "rg11b10f" }) do
    case(format, function()
      local picture = image.newImageData(3, 1, format)
      picture:setPixel(0, 0, 0.375, 40, format == "rg11b10f" and 3 or 2 ^ -16, 0.25)
      picture:setPixel(1, 0, 1 / 0, 0, 1024)
      local copy = image.newImageData(3, 1, "rgba32f")
      copy:paste(picture, 0, 0)
      return picture:getString(), { picture:getPixel(0, 0) }, { picture:getPixel(1, 0) }, { copy:getPixel(0, 0) }
    end)
  end

  case("a part is mapped", function()
    local picture, seen = painted(4, 4), {}
    picture:mapPixel(function(x, y, r, g, b) seen[#seen + 1] = x + 10 * y return b, r, g end, 1, 2, 2, 2)
    return picture, seen
  end)
  for _, place in ipairs({ { 0, 0 }, { -2, 1 }, { 5, 5 }, { 1, 1, -1, -1, 3, 3 }, { 2, 0, 1, 2, 99, 99 }, { 9, 9 } }) do
    case("paste at " .. table.concat(place, " "), function()
      local picture = image.newImageData(6, 6)
      picture:paste(painted(4, 4, "rgba32f"), unpack(place))
      return picture
    end)
  end
  case("encoding", function()
    local file = painted(5, 3):encode("png")
    local deep = image.newImageData(painted(5, 3, "rgba16"):encode("png", "deep.png") and "deep.png")
    return file:getFilename(), image.newImageData(file), image.newImageData(painted(5, 3):encode("tga")),
      deep:getFormat(), deep:getString()
  end)
  case("bytes and clones", function()
    local picture = image.newImageData(2, 1, "rg8", "abcd")
    local clone = picture:clone()
    picture:setPixel(0, 0, 0, 0, 0)
    return clone:getString(), clone:getFormat(), clone:type(), clone:typeOf("Data"),
      image.newImageData(1, 1, nil, clone):getString()
  end)
  for _, size in ipairs({ { 6, 8 }, { 8, 6 }, { 2, 12 }, { 12, 2 } }) do
    case("faces of " .. size[1], function() return image.newCubeFaces(painted(unpack(size))) end)
  end

  for _, name in ipairs({ "levels.dds", "etc.ktx", "a.pkm", "a.pvr", "a.astc" }) do
    case(name, function()
      local data = image.newCompressedData(name)
      return image.isCompressed(name), data:getFormat(), data:getString(), data:getMipmapCount(),
        data:clone():getWidth(), fails(data.getWidth, data, 9), data:getDimensions(data:getMipmapCount())
    end)
  end
  for _, name in ipairs({ "bgra.dds", "plain.exr", "zip.exr", "a.hdr" }) do
    case(name, function()
      local picture = image.newImageData(name)
      return image.isCompressed(name), picture:getFormat(), picture:getString(), picture:getDimensions()
    end)
  end

  case("misuse", function()
    local picture, new = painted(2, 2), image.newImageData
    return fails(new, 0, 1), fails(new, 1, 1, "DXT1"), fails(new, 1, 1, "rgb"), fails(new, 1, 1, "r8", "ab"),
      fails(new, "missing.png"), fails(new, "cases.lua"), fails(new, "levels.dds"), fails(new, {}),
      fails(picture.getPixel, picture, 2, 0), fails(picture.getPixel, picture, 0 / 0, 0),
      fails(picture.setPixel, picture, -0.5, 0, 1, 1, 1), fails(picture.setPixel, picture, 0, 0, 1),
      fails(picture.mapPixel, picture, print, 1, 1, 2, 2), fails(picture.encode, picture, "jpg"),
      fails(picture.encode, painted(1, 1, "r8"), "png"), fails(image.newCompressedData, "cases.lua"),
      fails(image.newCubeFaces, picture)
  end)
]], {
  files = {
    ["levels.dds"] = files.dds(8, 4, "DXT5", files.noise(80, 1), { levels = 4 }),
    ["bgra.dds"] = files.dds(2, 2, { 32, 0xff0000, 0xff00, 0xff, 0xff000000 }, files.noise(16, 2)),
    ["etc.ktx"] = files.ktx(4, 4, 0x9278, { files.noise(16, 3), files.noise(16, 4), files.noise(16, 5) }),
    ["a.pkm"] = files.pkm(8, 4, 1, files.noise(16, 6)),
    ["a.pvr"] = files.pvr(8, 8, 3, files.noise(32, 7)),
    ["a.astc"] = files.astc(9, 5, 8, 5, files.noise(32, 8)),
    ["plain.exr"] = files.exr(16, { ramp, flat, ramp }),
    ["zip.exr"] = files.exr(16, { flat, ramp, flat }, true),
    ["a.hdr"] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\128\64\32\130\16\200\90\125",
  },
})
