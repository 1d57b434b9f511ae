-- Passes LÖVE's values through Corsac's channels. A message is a letter and then the value as LuaJIT serialises it. The
-- letter is "p" for plain data, or "o" if tables stand in for objects in it.

local arguments = require("love.internal.arguments")
local buffer = require("string.buffer")
local ffi = require("ffi")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local C, Address, next, type = ffi.C, ffi.typeof("uintptr_t"), next, type

local messages = {}

---@param channel corsac.Channel
---@param bytes string
---@param channels integer[]
---@param blocks integer[]
---@return integer
---@cpp calls script::forLove::push <script/adapters/love_data.hpp>
---@cpp binary bytes
---@cpp wide channels blocks
local function pushKeeping(channel, bytes, channels, blocks) end

---@cpp calls love::syncBlocks <love/data/block.hpp>
local function syncBlocks() end

local StandIn = {}
local options = { metatable = { StandIn } }
local scratch, reader = buffer.new(0, options), buffer.new(0, options)
local maxDepth, maxKeptBytes = 90, 2 ^ 20
local hasShared = false

---Call it on hearing from another thread, which may have written to a Data that both have.
function messages.sync()
  if hasShared then
    syncBlocks()
  end
end

---@param value any
---@param kept love.internal.Kept|table
---@param depth integer
---@return any
local function replaced(value, kept, depth)
  local kind = type(value)
  if objects.test(value, "Object") then
    local name = objects.Object.type(value)
    local sharer = sharing.sharers[name]
      or arguments.raise(("Corsac cannot pass a %s to another thread; pass what it is made from"):format(name))
    local packed = replaced(sharer.pack(objects.state(value), kept, value), kept, depth + 1)
    return setmetatable({ name, sharer.module, packed }, StandIn)
  elseif kind ~= "table" then
    if kind == "userdata" and getmetatable(value) then
      objects.check(value, "Object", kept.position, kept.call)
    elseif not pcall(buffer.encode, value) then
      local wanted = "boolean, number, string, love type, or " .. (kept.call == "start" and "flat table" or "table")
      arguments.raise(("bad argument #%d to '%s' (%s expected)"):format(kept.position, kept.call, wanted))
    end
    return value
  elseif kept[value] then
    arguments.raise("Cycle detected in table")
  elseif depth > maxDepth then
    arguments.raise(("%s: tables are nested over %d deep; flatten them"):format(kept.call, maxDepth))
  end
  local copy = {}
  kept[value] = true
  for key, item in next, value do
    copy[replaced(key, kept, depth + 1)] = replaced(item, kept, depth + 1)
  end
  kept[value] = nil
  return copy
end

---@param channel corsac.Channel
---@param value any
---@param call string
---@return integer number
function messages.push(channel, value, call)
  local kind = type(value)
  if #scratch > maxKeptBytes then
    scratch:free()
  end
  scratch:reset():put("p")
  if kind == "number" or kind == "string" or kind == "boolean" then
    scratch:encode(value)
  elseif kind == "userdata" or not pcall(scratch.encode, scratch, value) then
    local kept = { channels = {}, blocks = {}, position = 1, call = call }
    local plain = replaced(value, kept, 0)
    hasShared = hasShared or #kept.blocks > 0
    return pushKeeping(channel, scratch:reset():put("o"):encode(plain):tostring(), kept.channels, kept.blocks)
  end
  local start, size = scratch:ref()
  return (channel:_push(tonumber(ffi.cast(Address, start)) --[[@as number]], size))
end

---@param value any
---@return any
local function restored(value)
  if type(value) ~= "table" then
    return value
  elseif getmetatable(value) == StandIn then
    local name, module, packed = value[1], value[2], restored(value[3])
    -- A recording is anybody's file.
    if not sharing.sharers[name] and module:find("^love%.") and package.preload[module] then
      require(module)
    end
    local object = sharing.sharers[name].unpack(packed)
    if objects.test(object, "Data") then
      hasShared = true
      messages.sync()
    end
    return object
  end
  local copy = {}
  for key, item in next, value do
    copy[restored(key)] = restored(item)
  end
  return copy
end

---The value that the last native call has left.
---@param size integer 0 if there is none
---@return any value, boolean isThere
function messages.take(size)
  if size == 0 then
    return nil, false
  end
  local start = C.corsac_result_data()
  local isPlain, value = start[0] == ("p"):byte(), reader:set(start + 1, size - 1):decode()
  if not isPlain then
    value = restored(value)
  end
  messages.sync()
  return value, true
end

return messages
