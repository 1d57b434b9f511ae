-- Compresses, encodes, hashes and packs bytes, which are kept in strings.

local check = require("corsac.internal.check")
local codecs = require("corsac.internal.codecs")
local native = require("corsac.internal.native")

---"deflate" has no header. "lz4" is the frame of a .lz4 file, and "lz4-block" one block after its size in four bytes.
---@alias corsac.Compression "deflate"|"zlib"|"gzip"|"zstd"|"lz4"|"lz4-block"

---"base64url" has "-" and "_" for "+" and "/", and no padding.
---@alias corsac.Encoding "base64"|"base64url"|"hex"

---"xxh3" has 64 bits, and is by far the fastest. Only "sha224" to "sha512" resist forgery.
---@alias corsac.Hash "md5"|"sha1"|"sha224"|"sha256"|"sha384"|"sha512"|"crc32"|"xxh3"

---Compression, base64, hashes, and numbers as bytes.
---@class corsac.data
---@cpp namespace data <corsac/data.hpp>
local data = {}

---@param bytes string
---@param format corsac.Compression
---@param level? integer
---@cpp calls script::compressToResult <script/adapters/data.hpp>
---@cpp binary bytes
---@cpp name "data.compress"
local function compress(bytes, format, level) end

---@param bytes string
---@param format corsac.Compression
---@param limit? integer
---@cpp calls script::decompressToResult <script/adapters/data.hpp>
---@cpp binary bytes
---@cpp wide limit
---@cpp name "data.decompress"
local function decompress(bytes, format, limit) end

---Makes bytes smaller.
---@param bytes string
---@param format corsac.Compression
---@param level? integer higher is slower and smaller: 0 to 9, or to 12 for LZ4, or 1 to 19 for "zstd"
---@return string
function data.compress(bytes, format, level)
  compress(bytes, format, level)
  return (native.result())
end

---Undoes `compress`. Damaged bytes are an error.
---@param bytes string
---@param format corsac.Compression
---@param limit? integer the most bytes that they may unpack to; 256 MiB by default
---@return string
function data.decompress(bytes, format, limit)
  decompress(bytes, format, limit)
  return (native.result())
end

---Writes bytes as text.
---@param bytes string
---@param encoding corsac.Encoding
---@return string
---@cpp binary bytes
function data.encode(bytes, encoding) end

---Undoes `encode`. It skips white space, and takes base64 of either alphabet with or without padding.
---@param text string
---@param encoding corsac.Encoding
---@return string
---@cpp binary text
function data.decode(text, encoding) end

---A hash in lower-case hex, as `sha256sum` prints it.
---@param bytes string
---@param algorithm corsac.Hash
---@return string
---@cpp binary bytes
function data.hash(bytes, algorithm) end

---The same hash as bytes.
---@param bytes string
---@param algorithm corsac.Hash
---@return string
---@cpp binary bytes
function data.digest(bytes, algorithm) end

---Numbers and strings as bytes, as by Lua 5.3's `string.pack`.
---@param format string such as "<I2 f s1"
---@param ... number|string
---@return string
function data.pack(format, ...)
  return codecs.pack(check.string(format, "data.pack", "format"), ...)
end

---Undoes `pack`.
---@param format string
---@param bytes string
---@param position? integer of the first byte; 1 by default, and a negative one counts from the end
---@return any ... the values, and then the position of the first byte that was not read
function data.unpack(format, bytes, position)
  local call = "data.unpack"
  check.string(format, call, "format")
  check.string(bytes, call, "bytes")
  local first = check.integer(position, call, "position", 1)
  first = first < 0 and #bytes + 1 + first or first
  if first < 1 or first > #bytes + 1 then
    check.wrong(position, call, "position", ("1 to %d"):format(#bytes + 1))
  end
  return codecs.unpack(format, bytes, first)
end

---How many bytes `pack` gives for a format with no "s" or "z".
---@param format string
---@return integer
function data.packedSize(format) end

return data
