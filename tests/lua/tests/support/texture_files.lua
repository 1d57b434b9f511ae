-- Writes the files that hold textures as a GPU does, from their headers' layouts.

local pack = require("corsac.data").pack

local files = {}

-- The same bytes for the same seed. Any bytes are valid blocks of BC and ETC.
function files.noise(count, seed)
  local bytes = {}
  for i = 1, count do
    seed = (seed * 75 + 74) % 65537
    bytes[i] = string.char(math.floor(seed / 3) % 256)
  end
  return table.concat(bytes)
end

-- `format` is a four-letter code, a number of DXGI, or { bits, red, green, blue, alpha } with masks. Options: levels,
-- cube, layers, depth.
function files.dds(width, height, format, texels, options)
  options = options or {}
  local pixel = type(format) == "table"
      and pack("<I4I4I4I4I4I4I4I4", 32, format[5] > 0 and 0x41 or 0x40, 0, unpack(format))
    or pack("<I4I4c4", 32, 4, type(format) == "number" and "DX10" or format) .. ("\0"):rep(20)
  local caps = options.cube and 0xfe00 or options.depth and 0x200000 or 0
  return pack("<c4I4I4I4I4I4I4I4", "DDS ", 124, 0x21007, height, width, 0, options.depth or 0, options.levels or 1)
    .. ("\0"):rep(44)
    .. pixel
    .. pack("<I4I4I4I4I4", 0x1000, caps, 0, 0, 0)
    .. (type(format) ~= "number" and "" or pack(
      "<I4I4I4I4I4", format, options.depth and 4 or 3, options.cube and 4 or 0, options.layers or 1, 0
    ))
    .. texels
end

-- `format` is OpenGL's number for a compressed one, or { type, order, internal }. `levels` holds the bytes of each.
function files.ktx(width, height, format, levels, options)
  options = options or {}
  local kind, order, internal = unpack(type(format) == "table" and format or { 0, 0, format })
  local parts = {
    "\171KTX 11\187\r\n\26\n",
    pack("<I4I4I4I4I4I4I4I4", 0x04030201, kind, 1, order, internal, 0x1908, width, height),
    pack("<I4I4I4I4I4", options.depth or 0, options.layers or 0, options.cube and 6 or 1, #levels, 0),
  }
  for _, bytes in ipairs(levels) do
    parts[#parts + 1] = pack("<I4", #bytes) .. bytes
  end
  return table.concat(parts)
end

-- `format` is Vulkan's number. It has one level, which `zstd` compresses.
function files.ktx2(width, height, format, texels, options)
  options = options or {}
  local stored = options.zstd and require("corsac.data").compress(texels, "zstd") or texels
  return "\171KTX 20\187\r\n\26\n"
    .. pack("<I4I4I4I4I4I4", format, 1, width, height, options.depth or 0, options.layers or 0)
    .. pack("<I4I4I4", options.cube and 6 or 1, 1, options.zstd and 2 or 0)
    .. ("\0"):rep(32)
    .. pack("<I8I8I8", 104, #stored, #texels)
    .. stored
end

function files.pkm(width, height, format, texels)
  return pack(">c6I2I2I2I2I2", "PKM 20", format, width, height, width, height) .. texels
end

function files.pvr(width, height, format, texels)
  return pack("<c4I4I8I4I4I4I4I4I4I4I4I4", "PVR\3", 0, format, 0, 0, height, width, 1, 1, 1, 1, 0) .. texels
end

function files.astc(width, height, blockWidth, blockHeight, texels)
  return pack("<I4BBBI3I3I3", 0x5ca1ab13, blockWidth, blockHeight, 1, width, height, 1) .. texels
end

-- One line of floats for each of B, G and R, in that order. With `zip` the line is compressed.
function files.exr(width, planes, zip)
  local function attribute(name, kind, bytes)
    return pack("<zzs4", name, kind, bytes)
  end
  local channels, line = "", ""
  for index, name in ipairs({ "B", "G", "R" }) do
    channels = channels .. pack("<zI4I4I4I4", name, 2, 0, 1, 1)
    line = line .. pack("<" .. ("f"):rep(width), unpack(planes[index]))
  end
  if zip then
    local sorted, before = line:gsub("(.).", "%1") .. line:gsub(".(.)", "%1"), 128
    local differences = sorted:gsub(".", function(byte)
      local difference = (byte:byte() - before + 128) % 256
      before = byte:byte()
      return string.char(difference)
    end)
    line = require("corsac.data").compress(differences, "zlib")
  end
  local window = pack("<i4i4i4i4", 0, 0, width - 1, 0)
  local header = pack("<I4I4", 20000630, 2)
    .. attribute("channels", "chlist", channels .. "\0")
    .. attribute("compression", "compression", zip and "\2" or "\0")
    .. attribute("dataWindow", "box2i", window)
    .. attribute("displayWindow", "box2i", window)
    .. attribute("lineOrder", "lineOrder", "\0")
    .. attribute("pixelAspectRatio", "float", pack("<f", 1))
    .. attribute("screenWindowCenter", "v2f", pack("<ff", 0, 0))
    .. attribute("screenWindowWidth", "float", pack("<f", 1))
    .. "\0"
  return header .. pack("<I8i4s4", #header + 8, 0, line)
end

return files
