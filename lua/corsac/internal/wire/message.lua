-- Carries a call's tables to C++, where the `Reader` of src/runtime/script/wire.hpp takes them.
-- Only generated wrappers use it.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local clear, type = require("table.clear"), type
local Cells, Pointers = ffi.typeof("double[?]"), ffi.typeof("const void**")

---A call's tables as a row of 8-byte cells. Its own items are the path to the value being read, such as
---`{ "options", "profile", 2, "width" }`. It stands for that value's name in errors, and its `place` for the call's, so
---no text is made until one is raised.
---@class corsac.internal.Message
---@field cells any
---@field pointers any the same memory
---@field room integer
---@field at integer
---@field depth integer
---@field call string
---@field place any
---@field placeOfFields any likewise, for an error about the keys of the value being read
---@field kept any[] what the cells point to, which must not be collected before the call
---@field keptCount integer
---@field kinds any[] for each depth: true if its key names a field, or else what its items are called, if anything.
---The first says whether the names of fields start with the argument's
---@field [integer] any
local Message = {}
Message.__index = Message

---Splits the path after the last item of a list that has fields: "track.new: profile[2]" and "width".
---@return string place, string name
function Message:_split()
  local place, name = self.call, self[1]
  for i = 2, self.depth do
    local key, noun = self[i], self.kinds[i]
    if noun ~= true then
      key = type(key) == "number" and key or ("%q"):format(key)
      name = noun and noun .. " " .. key or ("%s[%s]"):format(name, key)
    elseif i == 2 then
      name = self.kinds[1] and name .. "." .. key or key
    elseif self.kinds[i - 1] == true then
      name = name .. "." .. key
    else
      place, name = place .. ": " .. name, key
    end
  end
  return place, name
end

function Message:__tostring()
  return (select(2, self:_split()))
end

local Place = {}

function Place:__tostring()
  local place, name = self.message:_split()
  return self.isOfFields and self.message.depth > 1 and place .. ": " .. name or place
end

function Place.__concat(a, b)
  return tostring(a) .. tostring(b)
end

-- A call takes it, so one that a game's metamethod makes meanwhile gets another. After an error it is not given back.
---@type any
local spare
local mostRoomKept = 2 ^ 16

---@param call string
---@return corsac.internal.Message
function Message.begin(call)
  local m = spare
  spare = nil
  if not m then
    m = setmetatable({ room = 0, at = 0, kinds = {}, kept = {}, keptCount = 0 }, Message)
    m.place = setmetatable({ message = m }, Place)
    m.placeOfFields = setmetatable({ message = m, isOfFields = true }, Place)
    m:_grow()
  end
  m.call, m.at, m.depth = call, 0, 1
  return m
end

---@param status integer what the C function returned
function Message:finish(status)
  if self.keptCount > 0 then
    clear(self.kept)
    self.keptCount = 0
  end
  spare = self.room <= mostRoomKept and self or nil
  native.check(status)
end

function Message:_grow()
  local room = math.max(256, 2 * self.room)
  local cells = ffi.new(Cells, room)
  ffi.copy(cells, self.cells or cells, 8 * self.at)
  self.cells, self.pointers, self.room = cells, ffi.cast(Pointers, cells), room
end

---@return integer
function Message:_next()
  local at = self.at
  if at == self.room then
    self:_grow()
  end
  self.at = at + 1
  return at
end

---@param value number
function Message:number(value)
  local at = self:_next()
  self.cells[at] = value
end

---@param value boolean
function Message:boolean(value)
  self:number(value and 1 or 0)
end

---@param value string|ffi.cdata*
function Message:pointer(value)
  local at, count = self:_next(), self.keptCount + 1
  self.pointers[at], self.kept[count], self.keptCount = value, value, count
end

---@param text string
function Message:text(text)
  self:pointer(text)
  self:number(#text)
end

---@param given boolean
---@return boolean
function Message:given(given)
  self:boolean(given)
  return given
end

---@param kind? boolean|string
function Message:_descend(kind)
  local depth = self.depth + 1
  self.depth, self.kinds[depth] = depth, kind or false
end

---@param value any
---@param known function from `check.options` or `check.openOptions`
function Message:beginFields(value, known)
  known(check.table(value, self.place, self --[[@as any]]), self.placeOfFields)
  self:_descend(true)
end

---@param id integer its position in its class
---@param name string
function Message:field(id, name)
  self[self.depth] = name
  self:number(id)
end

function Message:endFields()
  self:number(0)
  self:endList()
end

---@param value any
---@param noun? string what errors call an item
---@param count? integer how many items it must have, which is then not sent
---@param isLenient? boolean
---@return integer count
function Message:beginList(value, noun, count, isLenient)
  local name = self --[[@as any]]
  if not count then
    count = #(isLenient and check.table or check.list)(value, self.place, name)
    self:number(count)
  elseif #check.table(value, self.place, name) > count then
    errors.raise(("%s: %s has %d items; pass %d"):format(self.place, name, #value, count))
  end
  self:_descend(noun)
  return count
end

---@param list table
---@param index integer
---@return any
function Message:item(list, index)
  self[self.depth] = index
  return list[index]
end

function Message:endList()
  self.depth = self.depth - 1
end

---@param value any
---@param noun? string
function Message:beginMap(value, noun)
  check.table(value, self.place, self --[[@as any]])
  self:_descend(noun)
  return pairs(value)
end

---@param key any
function Message:key(key)
  if type(key) ~= "string" or key:find("\0", 1, true) then
    local noun = self.kinds[self.depth]
    self:endList()
    check.name(key, self.place, noun and ("a %s's name"):format(noun) or ("a key of %s"):format(self))
  end
  self:field(1, key)
  self:text(key)
end

return Message
