local both = require("tests.support.both")

both.test("love.data", [=[
  local data, text = love.data, ("the quick brown fox\0\255 "):rep(40)
  for _, format in ipairs({ "lz4", "zlib", "gzip", "deflate" }) do
    case(format, function()
      local packed = data.compress("data", format, text)
      local bytes = packed:getString()
      return bytes, data.compress("string", format, text, 9), data.compress("string", format, "", 20),
        packed:getFormat(),
        data.decompress("string", packed:clone()) == text, data.decompress("data", format, packed):getSize(),
        fails(data.decompress, "string", format, bytes:sub(1, 20)),
        format == "lz4" or data.decompress("string", format, bytes .. "more")
    end)
  end
  case("zlib reads gzip", function() return data.decompress("string", "zlib", data.compress("string", "gzip", "x")) end)
  case("encodings", function()
    return data.encode("string", "base64", text), data.encode("string", "base64", text, 76),
      data.encode("string", "base64", "abcdef", 4),
      data.encode("data", "hex", "\1\255"):getString(), data.encode("string", "base64", ""),
      data.decode("string", "hex", "0xAbz1f"),
      data.decode("string", "base64", " YW\nJj!ZA== "),
      data.decode("data", "base64", data.newByteData("YQ==")):getString()
  end)
  case("hashes", function()
    local hashes = {}
    -- The MD5 of Debian's build is wrong.
    for _, name in ipairs({ "sha1", "sha224", "sha256", "sha384", "sha512" }) do
      hashes[name] = { data.hash(name, text), data.hash(name, data.newByteData("abc")), data.hash(name, 5) }
    end
    return hashes, #data.hash("md5", ""), fails(data.hash, "crc", "")
  end)
  case("packing", function()
    local packed = data.pack("data", "<i2>I4s1zdf", -2, "7", 12, "z", 0.1, 0.1)
    return packed:getString(), { data.unpack("<i2>I4s1zdf", packed) }, { data.unpack("B", "abc", -1) },
      data.getPackedSize("!4bi"),
      data.pack("string", "i4", 2.7), (pcall(data.pack, "string", "B", 256)), (pcall(data.unpack, "i4", "a"))
  end)
  case("ByteData and DataView", function()
    local whole = data.newByteData("abcdef")
    local view, copy = data.newDataView(whole, 1, 3), data.newByteData(whole, 2)
    local clone = view:clone()
    require("ffi").cast("char*", whole:getFFIPointer())[2] = 65
    whole:release()
    collectgarbage()
    return view:getString(), clone:getString(), copy:getString(), data.newByteData(2):getString(),
      fails(data.newByteData, 0),
      fails(data.newDataView, copy, 2, 3), fails(data.newByteData, copy, 1, 9), fails(whole.getSize, whole)
  end)
]=])
