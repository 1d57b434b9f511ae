-- LÖVE's Data, and FileData. The state of one has `pointer`, which never moves, `size`, and the `block` that owns the
-- memory. Threads share that memory.

local arguments = require("love.internal.arguments")
local buffer = require("string.buffer")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local check, type = objects.check, type
local Bytes, Pointer = ffi.typeof("uint8_t*"), ffi.typeof("void*")

local data = {}

---@class love.internal.Block
---@cpp class love::Block <love/data/block.hpp>
local Block = { _kind = "block" }
Block.__index = Block

---@param size integer
---@return love.internal.Block
---@cpp wide size
function Block.new(size) end

---@param id integer
---@param size integer
---@return love.internal.Block
---@cpp = love::Block::withId(id, size)
---@cpp wide id size
function Block.withId(id, size) end

---@return number
function Block:address() end

---@return integer id
function Block:share() end

---@class love.internal.Data: love.internal.State
---@field pointer ffi.cdata*
---@field size integer
---@field block? love.internal.Block none if the memory is something else's, which threads then get a copy of

---@param block love.internal.Block
---@param size integer
---@return love.internal.Data
local function stateOf(block, size)
  return { pointer = ffi.cast(Bytes, block:address()), size = size, block = block, blockSize = size }
end

local uncharged = 0

---Makes the state of a Data that is full of zeros.
---@param size integer
---@return love.internal.Data
function data.allocate(size)
  local block = Block.new(size)
  uncharged = uncharged + size
  if uncharged >= 65536 then
    native.charge(uncharged)
    uncharged = 0
  end
  return stateOf(block, size)
end

---Makes the state of a Data that holds a copy.
---@param bytes string|ffi.cdata*
---@param size? integer a string's length by default
---@return love.internal.Data
function data.copy(bytes, size)
  local state = data.allocate(size or #bytes)
  ffi.copy(state.pointer, bytes, state.size)
  return state
end

---The bytes that the last native call has left, as the state of a Data.
---@param size? integer how many to take; all by default
---@return love.internal.Data
function data.fromResult(size)
  local state = data.allocate(size or tonumber(ffi.C.corsac_result_size()) --[[@as integer]])
  -- Allocating runs the collector, and a game's finaliser could leave another result.
  local left = tonumber(ffi.C.corsac_result_size()) --[[@as integer]]
  ffi.copy(state.pointer, ffi.C.corsac_result_data(), math.min(state.size, left))
  return state
end

local Data = objects.class("Data")
data.Data = Data

---@return string
function Data:getString()
  local state = check(self, "Data", 0, "getString")
  return ffi.string(state.pointer, state.size)
end

---@return integer
function Data:getSize()
  return check(self, "Data", 0, "getSize").size
end

---@return ffi.cdata*
function Data:getFFIPointer()
  return ffi.cast(Pointer, check(self, "Data", 0, "getFFIPointer").pointer)
end

---Only LuaJIT's deserialiser makes a light userdata without the C API. 5 is its tag for one of 64 bits.
---@return lightuserdata
function Data:getPointer()
  local address = ffi.new("void*[1]", check(self, "Data", 0, "getPointer").pointer)
  return buffer.decode("\5" .. ffi.string(address, 8)) --[[@as lightuserdata]]
end

local isPlain = { string = true, number = true, boolean = true }
local isOwn = { size = true, blockSize = true }

---@param from table
---@param to table
---@return any to
local function withPlainFields(from, to)
  for key, value in next, from do
    if isPlain[type(value)] and not isOwn[key] then
      to[key] = value
    end
  end
  return to
end

---@type table<string, userdata> so that an object which comes back from another thread is itself
local sharedObjects = setmetatable({}, { __mode = "v" })

local function keyOf(name, id, offset, size)
  return ("%s %d %d %d"):format(name, id, offset, size)
end

---@param state love.internal.Data
---@param kept love.internal.Kept
---@param object userdata
local function pack(state, kept, object)
  local whole = state.block and state or data.copy(state.pointer, state.size)
  local id, offset = whole.block:share(), tonumber(whole.pointer - ffi.cast(Bytes, whole.block:address()))
  table.insert(kept.blocks, id)
  state.sentCopy = whole ~= state and whole or nil
  sharedObjects[keyOf(objects.Object.type(object), id, offset, state.size)] = object
  return withPlainFields(state, { id, whole.blockSize, offset, state.size })
end

---Makes a class that derives from Data, whose objects threads share.
---@param name string
---@param module string which makes the class
---@param restore? fun(state: any) adds the fields that are not strings, numbers or booleans to a copy of a state
---@return any class
function data.class(name, module, restore)
  local class = objects.class(name, Data)
  local function finish(from, state)
    withPlainFields(from, state)
    if restore then
      restore(state)
    end
    return objects.new(class, state)
  end
  function class:clone()
    local state = check(self, name, 0, "clone")
    return finish(state, data.copy(state.pointer, state.size))
  end
  sharing.register(name, module, pack, function(packed)
    local id, blockSize, offset, size = unpack(packed, 1, 4)
    if not (offset >= 0 and size >= 0 and offset + size <= blockSize) then
      arguments.raise("Channel: a Data does not fit its memory; the recording is damaged")
    end
    local state, key = stateOf(Block.withId(id, blockSize), blockSize), keyOf(name, id, offset, size)
    local object = sharedObjects[key]
    if not objects.test(object, name) then
      state.pointer, state.size = state.pointer + offset, size
      packed[1], packed[2], packed[3], packed[4] = nil, nil, nil, nil
      object = finish(packed, state)
      sharedObjects[key] = object
      native.charge(size)
    end
    return object
  end)
  return class
end

local FileData = data.class("FileData", "love.internal.data")

---@return string
function FileData:getFilename()
  return check(self, "FileData", 0, "getFilename").name
end

---@return string
function FileData:getExtension()
  return check(self, "FileData", 0, "getExtension").name:match("%.([^.]*)$") or ""
end

---@param state love.internal.Data
---@param name string
---@return userdata
function data.fileData(state, name)
  state.name = name
  return objects.new(FileData, state)
end

---The bytes of an argument that is a string or a Data. They last as long as it does.
---@param value any
---@param position integer
---@param call string
---@return string|ffi.cdata* bytes, integer size
function data.bytesOf(value, position, call)
  if type(value) == "userdata" then
    local state = check(value, "Data", position, call)
    return state.pointer, state.size
  end
  local text = arguments.string(value, position, call)
  return text, #text
end

---Whether the first argument of a call asks for a Data, and not a string.
data.wantsData = arguments.enum("container type", { data = true, string = false })

return data
