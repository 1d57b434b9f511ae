local data = require("corsac").data
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local formats = { "deflate", "zlib", "gzip", "zstd", "lz4", "lz4-block" }

local function hex(text)
  return data.decode(text, "hex")
end

test.it("each format gives back what it was given, at any level", function()
  local noise = {}
  for i = 1, 3000 do
    noise[i] = data.digest(tostring(i), "sha256")
  end
  for _, format in ipairs(formats) do
    for _, bytes in ipairs({ "", "\0", ("fox "):rep(100000), table.concat(noise) }) do
      for _, level in ipairs({ 1, 9 }) do
        test.truthy(data.decompress(data.compress(bytes, format, level), format, #bytes) == bytes, format)
      end
    end
    test.less(#data.compress(("fox "):rep(1000), format), 100)
    refuses("level is 20", data.compress, "", format, 20)
  end
end)

test.it("reads what other programs wrote, in several members", function()
  for format, bytes in pairs({
    gzip = "1f8b08000000000000034bcbaf504883602e000c21c60f0c000000",
    zstd = "28b52ffd200c610000666f7820666f7820666f780a",
    lz4 = "04224d186040820c000080666f7820666f7820666f780a00000000",
  }) do
    test.equal(data.decompress(hex(bytes):rep(2), format), "fox fox fox\nfox fox fox\n")
  end
  test.equal(data.decompress(hex("789c4bcbaf504883602e001cf10432"), "zlib"), "fox fox fox\n")
end)

test.it("refuses what is cut short, damaged or of another format", function()
  for _, format in ipairs(formats) do
    local packed = data.compress(("the quick fox "):rep(50), format)
    for size = 0, #packed - 1 do
      refuses("are not " .. format .. " data, or are damaged", data.decompress, packed:sub(1, size), format)
    end
    refuses("data.decompress: ", data.decompress, packed .. "junk after the end", format)
  end
  for _, format in ipairs({ "zlib", "gzip", "zstd", "lz4" }) do
    local packed = data.compress("abcdefghijklmnopqrstuvwxyz", format, format == "zstd" and 1 or 0)
    refuses("damaged", data.decompress, (packed:gsub("mnop", "MNOP")), format)
  end
end)

test.it("stops a bomb at the limit", function()
  for _, format in ipairs(formats) do
    refuses("more than the limit of 1000 bytes", data.decompress, data.compress(("\0"):rep(1001), format), format, 1000)
  end
  refuses("more than the limit of 268435456", data.decompress, "\255\255\255\127x", "lz4-block")
  refuses("cut short", data.decompress, "\0\0\0\1x", "lz4-block")
  refuses("limit is -1", data.decompress, "", "zlib", -1)
end)

test.it("base64 and hex are those of RFC 4648", function()
  for i, text in ipairs({ "", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy" }) do
    local bytes = ("foobar"):sub(1, i - 1)
    test.equal(data.encode(bytes, "base64"), text)
    test.equal(data.decode(text, "base64"), bytes)
    test.equal(data.decode(data.encode(bytes, "base64url"), "base64url"), bytes)
  end
  test.equal(data.encode("\251\255", "base64url"), "-_8")
  test.equal(data.decode("\n  Zm\r\n9v Yg==\n ", "base64"), "foob")
  test.equal(data.encode("\0\171\255", "hex"), "00abff")
  test.equal(hex("00 AB f\nf"), "\0\171\255")
  refuses("byte 3 of the text is '*'", data.decode, "Zm*v", "base64")
  refuses("byte 3 of the text is '='", data.decode, "Zg==Zg==", "base64")
  refuses("ends in the middle of a byte", data.decode, "Zm9vY", "base64")
  refuses("ends in the middle of a byte", data.decode, "abc", "hex")
end)

test.it("hashes give their published values", function()
  for algorithm, expected in pairs({
    md5 = "900150983cd24fb0d6963f7d28e17f72",
    sha1 = "a9993e364706816aba3e25717850c26c9cd0d89d",
    sha224 = "23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7",
    sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    sha384 = "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7",
    sha512 = "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
      .. "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
    crc32 = "352441c2",
    xxh3 = "78af5f94892f3950",
  }) do
    test.equal(data.hash("abc", algorithm), expected)
    test.equal(data.digest("abc", algorithm), hex(expected))
  end
  test.equal(data.hash("", "md5"), "d41d8cd98f00b204e9800998ecf8427e")
  test.equal(data.hash(("a"):rep(1e6), "sha1"), "34aa973cd4c4daa4f61eeb2bdbad27316534016f")
end)

test.it("packs as Lua 5.3 does", function()
  for _, case in ipairs({
    { "<bBhH", "ff ff feff 0201", -1, 255, -2, 258 },
    { ">i3 I3", "fffffe 010203", -2, 0x10203 },
    { "<j I8", "feffffffffffffff 0000000000000080", -2, 2 ^ 63 },
    { "<i12", "fdffffffffffffffffffffff", -3 },
    { ">f d", "3fc00000 c000000000000000", 1.5, -2 },
    { "z s1 >s2 c3", "6100 026200 000163 646566", "a", "b\0", "c", "def" },
    { "<!4 B i4 B Xi8 x h", "01000000 02000000 03000000 0000 0400", 1, 2, 3, 4 },
  }) do
    local bytes = hex(case[2])
    test.equal(data.encode(data.pack(case[1], unpack(case, 3)), "hex"), data.encode(bytes, "hex"))
    local expected = { unpack(case, 3) }
    table.insert(expected, #bytes + 1)
    test.deepEqual({ data.unpack(case[1], bytes) }, expected)
  end
  test.equal(data.pack("c3", "a"), "a\0\0")
  test.deepEqual({ data.unpack("B", "abc", -1) }, { 99, 4 })
  test.equal(data.packedSize("!8 b d"), 16)
  test.equal(select("#", data.unpack(("B"):rep(500), ("a"):rep(500))), 501)
end)

test.it("refuses values that do not fit, and bytes that run out", function()
  refuses("value 2 is 256; pass 0 to 255", data.pack, "BB", 1, 256)
  refuses("value 1 is 1.5; pass a whole number", data.pack, "i", 1.5)
  refuses("value 2 is missing; pass a string", data.pack, "f z", 1)
  refuses("holds a zero byte", data.pack, "z", "\0")
  refuses("has 256 bytes; pass at most 255", data.pack, "s1", ("a"):rep(256))
  refuses("the format has 'q'", data.pack, "q")
  refuses("a size of 17", data.pack, "i17", 1)
  refuses("alignment of 3", data.pack, "!4 i3", 1)
  refuses("over the limit", data.pack, "c99999999999999999999", "")
  refuses("end before the format does", data.unpack, "s", ("\255"):rep(9))
  refuses("end before the format does", data.unpack, "z", "abc")
  refuses("does not fit in 64 bits", data.unpack, "I9", ("\1"):rep(9))
  refuses("position is 5", data.unpack, "B", "abc", 5)
  refuses("depends on the string", data.packedSize, "z")
  refuses("too many values", data.unpack, ("B"):rep(1e5), ("a"):rep(1e5))
end)
