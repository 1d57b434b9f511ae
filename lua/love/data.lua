-- love.data, ByteData, DataView and CompressedData.

local arguments = require("love.internal.arguments")
local codecs = require("corsac.internal.codecs")
local data = require("love.internal.data")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local bytesOf, raise, wantsData = data.bytesOf, arguments.raise, data.wantsData

local module = {}

---@param bytes string|ffi.cdata*
---@param size number
---@param format "deflate"|"zlib"|"gzip"|"lz4-block"
---@param level integer
---@cpp calls script::forLove::compress <script/adapters/love_data.hpp>
---@cpp size bytes = size
---@cpp skip size
local function compress(bytes, size, format, level) end

---@param bytes string|ffi.cdata*
---@param size number
---@param format "deflate"|"zlib"|"gzip"|"lz4-block"
---@cpp calls script::forLove::decompress <script/adapters/love_data.hpp>
---@cpp size bytes = size
---@cpp skip size
local function decompress(bytes, size, format) end

---@param bytes string|ffi.cdata*
---@param size number
---@param encoding "base64"|"hex"
---@param lineLength integer
---@cpp calls script::forLove::encode <script/adapters/love_data.hpp>
---@cpp size bytes = size
---@cpp skip size
local function encode(bytes, size, encoding, lineLength) end

---@param bytes string|ffi.cdata*
---@param size number
---@param encoding "base64"|"hex"
---@cpp calls script::forLove::decode <script/adapters/love_data.hpp>
---@cpp size bytes = size
---@cpp skip size
local function decode(bytes, size, encoding) end

---@param bytes string|ffi.cdata*
---@param size number
---@param algorithm "md5"|"sha1"|"sha224"|"sha256"|"sha384"|"sha512"
---@cpp calls script::forLove::digest <script/adapters/love_data.hpp>
---@cpp size bytes = size
---@cpp skip size
local function digest(bytes, size, algorithm) end

---@param format string
---@return integer
---@cpp calls data::packedSize <corsac/data.hpp>
local function packedSize(format) end

local formats = { lz4 = "lz4-block", zlib = "zlib", gzip = "gzip", deflate = "deflate" }
local compression = arguments.enum("compressed data format", formats)
local encodings = { base64 = "base64", hex = "hex" }
local encoding, decoding = arguments.enum("encode format", encodings), arguments.enum("decode format", encodings)
local hashFunction = arguments.enum(
  "hash function",
  { md5 = "md5", sha1 = "sha1", sha224 = "sha224", sha256 = "sha256", sha384 = "sha384", sha512 = "sha512" }
)

local ByteData = data.class("ByteData", "love.data")
local DataView = data.class("DataView", "love.data")
local CompressedData = data.class("CompressedData", "love.data")

---@return string
function CompressedData:getFormat()
  return objects.check(self, "CompressedData", 0, "getFormat").format
end

---@param whole love.internal.Data
---@param offset integer
---@param size integer
---@return userdata
local function viewOf(whole, offset, size)
  local state = { pointer = whole.pointer + offset, size = size, block = whole.block, blockSize = whole.blockSize }
  state.whole = whole.whole or whole
  return objects.new(DataView, state)
end

---The clone shows the same memory.
---@return userdata
function DataView:clone()
  local state = objects.check(self, "DataView", 0, "clone")
  return viewOf(state, 0, state.size)
end

---@param source userdata
---@param offset integer
---@param size integer
---@return userdata
function module.newDataView(source, offset, size)
  local whole = objects.check(source, "Data", 1, "newDataView")
  offset, size = arguments.integer(offset, 2, "newDataView"), arguments.integer(size, 3, "newDataView")
  if offset < 0 or size < 0 then
    raise("DataView offset and size must not be negative.")
  elseif offset >= whole.size or offset + size > whole.size then
    raise("Offset and size of Data View must fit within the original Data's size.")
  elseif size == 0 then
    raise("DataView size must be greater than 0.")
  end
  return viewOf(whole, offset, size)
end

---@param source userdata|string|integer
---@param offset? integer
---@param size? integer
---@return userdata
function module.newByteData(source, offset, size)
  local whole = objects.test(source, "Data")
  if whole then
    offset = arguments.integer(offset, 2, "newByteData", 0)
    size = arguments.integer(size, 3, "newByteData", whole.size - offset)
    if offset < 0 then
      raise("Offset argument must not be negative.")
    elseif size <= 0 then
      raise("Size argument must be greater than zero.")
    elseif offset + size > whole.size then
      raise("Offset and size arguments must fit within the given Data's size.")
    end
    return objects.new(ByteData, data.copy(whole.pointer + offset, size))
  elseif source == "" then
    raise("ByteData size must be greater than 0.")
  elseif type(source) == "string" then
    return objects.new(ByteData, data.copy(source))
  end
  size = arguments.integer(source, 1, "newByteData")
  if size <= 0 then
    raise("Data size must be a positive number.")
  end
  return objects.new(ByteData, data.allocate(size))
end

---@param asData boolean
---@return string|userdata
local function result(asData)
  return asData and objects.new(ByteData, data.fromResult()) or native.result()
end

---@param container "string"|"data"
---@param format string
---@param source string|userdata
---@param level? integer
---@return string|userdata
function module.compress(container, format, source, level)
  local asData, method = wantsData(container, 1, "compress"), compression(format, 2, "compress")
  local bytes, size = bytesOf(source, 3, "compress")
  compress(bytes, size, method, arguments.integer(level, 4, "compress", -1))
  if not asData then
    return native.result()
  end
  local state = data.fromResult()
  state.format = format
  return objects.new(CompressedData, state)
end

---@param container "string"|"data"
---@param format string|userdata or a CompressedData, alone
---@param source? string|userdata
---@return string|userdata
function module.decompress(container, format, source)
  local asData, packed = wantsData(container, 1, "decompress"), objects.test(format, "CompressedData")
  local method = compression(packed and packed.format or format, 2, "decompress")
  local bytes, size = bytesOf(packed and format or source, 3, "decompress")
  decompress(bytes, size, method)
  return result(asData)
end

---@param container "string"|"data"
---@param format "base64"|"hex"
---@param source string|userdata
---@param lineLength? integer
---@return string|userdata
function module.encode(container, format, source, lineLength)
  local asData, method = wantsData(container, 1, "encode"), encoding(format, 2, "encode")
  local bytes, size = bytesOf(source, 3, "encode")
  encode(bytes, size, method, arguments.integer(lineLength, 4, "encode", 0))
  return result(asData)
end

---@param container "string"|"data"
---@param format "base64"|"hex"
---@param source string|userdata
---@return string|userdata
function module.decode(container, format, source)
  local asData, method = wantsData(container, 1, "decode"), decoding(format, 2, "decode")
  local bytes, size = bytesOf(source, 3, "decode")
  decode(bytes, size, method)
  return result(asData)
end

---@param name string
---@param source string|userdata
---@return string
function module.hash(name, source)
  local algorithm = hashFunction(name, 1, "hash")
  local bytes, size = bytesOf(source, 2, "hash")
  digest(bytes, size, algorithm)
  return native.result()
end

---@param container "string"|"data"
---@param format string
---@param ... number|string
---@return string|userdata
function module.pack(container, format, ...)
  local asData = wantsData(container, 1, "pack")
  local bytes = codecs.packLeniently(arguments.string(format, 2, "pack"), ...)
  return asData and objects.new(ByteData, data.copy(bytes)) or bytes
end

---@param format string
---@param source string|userdata
---@param position? integer
---@return any ...
function module.unpack(format, source, position)
  format = arguments.string(format, 1, "unpack")
  local bytes, size = bytesOf(source, 2, "unpack")
  local first = arguments.integer(position, 3, "unpack", 1)
  first = first < 0 and size + 1 + first or first
  if first < 1 or first > size + 1 then
    raise("bad argument #3 to 'unpack' (initial position out of string)")
  elseif type(bytes) == "string" then
    return codecs.unpack(format, bytes, first)
  end
  return codecs.unpack(format, tonumber(ffi.cast("uintptr_t", bytes)), first, size, source)
end

---@param format string
---@return integer
function module.getPackedSize(format)
  return packedSize(arguments.string(format, 1, "getPackedSize"))
end

require("love").data = module
return module
