-- Turns a value into the bytes that a channel carries, and back. A parcel is a letter and then the value as LuaJIT
-- serialises it. The letter is "p" for plain data, or "o" if tables stand in for objects in it.

local Vec2, Vec3 = require("corsac.math.vec2"), require("corsac.math.vec3")
local buffer = require("string.buffer")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")

local C, Address = require("corsac.internal.native").declare(), ffi.typeof("uintptr_t")
local next, type = next, type

local parcels = {}

local StandIn = {}
local options = { metatable = { Vec2, Vec3, StandIn } }
local scratch, reader = buffer.new(0, options), buffer.new(0, options)
local maxDepth, maxKeptBytes = 90, 2 ^ 20

---@param value any
---@param call string
---@param ids integer[] gets those of the channels in it
---@param path any[] the keys that lead to it
---@return any
local function replaced(value, call, ids, path)
  local kind, class = type(value), getmetatable(value)
  local function refuse(cause)
    local place = "value"
    for i = 1, math.min(#path, 8) do
      place = place .. (type(path[i]) == "string" and "." .. path[i] or ("[%s]"):format(tostring(path[i])))
    end
    errors.raise(("%s: %s %s"):format(call, place, cause))
  end
  if kind == "table" and rawget(value, "_channel") then
    table.insert(ids, value:_id())
    return setmetatable({ channel = ids[#ids] }, StandIn)
  elseif kind == "table" and rawget(value, "_bitmap") then
    return setmetatable({ bitmap = { value:pixels() } }, StandIn)
  elseif kind == "userdata" and value == require("corsac.json").null then
    return setmetatable({}, StandIn)
  elseif class == Vec2 or class == Vec3 or kind ~= "table" and pcall(buffer.encode, value) then
    return value
  elseif kind ~= "table" or type(class) == "table" and rawget(class, "_kind") then
    refuse(("is %s; pass only tables, strings, numbers, booleans, vectors, bitmaps and channels")
      :format(check.describe(value)))
  elseif #path >= maxDepth then
    refuse(("is nested over %d deep; look for a table that holds itself"):format(maxDepth))
  end
  local copy, depth = {}, #path + 1
  for key, item in next, value do
    path[depth] = key
    copy[replaced(key, call, ids, path)] = replaced(item, call, ids, path)
  end
  path[depth] = nil
  return copy
end

---Makes a parcel, which `bytes` and `place` give until the next.
---@param value any
---@param call string
---@return integer[]? ids of the channels in it
function parcels.pack(value, call)
  local kind = type(value)
  if #scratch > maxKeptBytes then
    scratch:free()
  end
  scratch:reset():put("p")
  if kind == "number" or kind == "string" or kind == "boolean" then
    scratch:encode(value)
  elseif not pcall(scratch.encode, scratch, value) then
    local ids = {}
    scratch:reset():put("o"):encode(replaced(value, call, ids, {}))
    return ids
  end
end

---@return string
function parcels.bytes()
  return scratch:tostring()
end

---@return number address, integer size
function parcels.place()
  local start, size = scratch:ref()
  return tonumber(ffi.cast(Address, start)) --[[@as number]], size
end

---@param value any
---@return any
local function restored(value)
  if type(value) ~= "table" then
    return value
  elseif getmetatable(value) == StandIn then
    return value.channel and require("corsac.threads")._withId(value.channel)
      or value.bitmap and require("corsac.bitmap").fromPixels(unpack(value.bitmap))
      or require("corsac.json").null
  end
  local copy = setmetatable({}, getmetatable(value))
  for key, item in next, value do
    copy[restored(key)] = restored(item)
  end
  return copy
end

---@param bytes string
---@return any
function parcels.unpack(bytes)
  return (restored(reader:set(bytes):skip(1):decode()))
end

---Unpacks the parcel that the last native call has left, in place.
---@param size integer 0 if there is none
---@return any
function parcels.unpackResult(size)
  if size == 0 then
    return nil
  end
  local start = C.corsac_result_data()
  local isPlain, value = start[0] == ("p"):byte(), reader:set(start + 1, size - 1):decode()
  if isPlain then
    return value
  end
  return (restored(value))
end

return parcels
