-- What generated wrappers call: messages that carry tables to C++, the building of results, and the objects that C++
-- makes. src/script/wire.hpp is the other end, and docs/bindings.md describes both.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local clear, number, type = require("table.clear"), check.number, type

---Red, green, blue and alpha, from 0 to 1. Alpha is 1 if it is left out.
---@alias corsac.Color number[]

---Red, green and blue, from 0 to 1.
---@alias corsac.Rgb number[]

---The x, y, width and height of a rectangle.
---@alias corsac.Rect number[]

---@alias corsac.Interval number|number[] one number, or two between which each particle gets its own

---Values along a line from 0 to 1: evenly spaced, or at the places in `at`. A single value stands for itself.
---@alias corsac.ColorRamp number[]|number[][]|{ at: number[] }
---@alias corsac.NumberRamp number|number[]|{ at: number[] }

local wire = {}

---Where C++ writes results that hold no list. The generator knows its size.
---@type any
wire.out = ffi.new("double[32]")

---Checks for a whole number that a double holds exactly.
---@param value any
---@param call string
---@param name string
---@param default? integer
---@return integer
function wire.wide(value, call, name, default)
  local whole = number(value, call, name, default)
  if whole ~= math.floor(whole) or math.abs(whole) > 2 ^ 53 then
    check.wrong(value, call, name, "a whole number of a size up to 2^53")
  end
  return whole --[[@as integer]]
end

-- By name, each loaded when first used. The JIT cannot compile `require`.
local modules = setmetatable({}, {
  __index = function(loaded, name)
    loaded[name] = require(name)
    return loaded[name]
  end,
})

---A wrapper stores to this after each call that writes to FFI memory. LuaJIT moves a load from such memory down to its
---use, past a call but not past a store, so without it both results in `f(a) - f(b)` could be the second.
---@type any
wire.fence = ffi.new("int[1]")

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
function wire.begin(call)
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
    check.wrong(value, self.place, name, ("a list of %d"):format(count))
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

---The checks of the types that have code of their own. Each adds its value to the message.
---@type table<string, fun(m: any, value: any, call: any)>
local put = {}
wire.put = put

-- Marks a component that was left out. It is the smallest double, so a game that does pass it loses nothing.
local absent = 2 ^ -1074

function put.vector(m, value, call)
  if type(value) == "nil" then
    check.wrong(value, call, m, "a vector such as {1, 2, 3}")
  end
  local x, y, z = check.vector(value, call, m, absent, absent, absent)
  m:number(x)
  m:number(y)
  m:number(z)
end

function put.color(m, value, call)
  local r, g, b, a = check.color(value, call, m)
  m:number(r)
  m:number(g)
  m:number(b)
  m:number(a)
end

local function putSide(m, value, call, side)
  m:number(type(value) == "number" and value or number(value, call, ("the %s's %s"):format(m, side)))
end

function put.rect(m, value, call)
  check.table(value, call, m)
  putSide(m, value[1] or value.x, call, "x")
  putSide(m, value[2] or value.y, call, "y")
  putSide(m, value[3] or value.width, call, "width")
  putSide(m, value[4] or value.height, call, "height")
end

function put.mat4(m, value, call)
  if not check.isInstance(modules["corsac.math.mat4"]._type, value) then
    check.wrong(value, call, m, "a matrix, such as mat4.identity() makes")
  end
  m:pointer(value)
end

local function putNumber(m, value, call)
  m:number(number(value, call, m))
end

local function putList(m, list, call, putItem, count)
  for i = 1, m:beginList(list, nil, count) do
    putItem(m, m:item(list, i), call)
  end
  m:endList()
end

function put.interval(m, value, call)
  if type(value) ~= "table" then
    putNumber(m, value, call)
    putNumber(m, value, call)
  elseif #value > 2 then
    check.wrong(value, call, m, "one number, or two between which each particle gets its own")
  else
    putList(m, value, call, putNumber, 2)
  end
end

local rampFields, none = check.openOptions({ "at" }), {}

local function putRamp(m, ramp, call, putItem)
  rampFields(check.list(ramp, call, m, nil, "{ first, last }"), call)
  putList(m, ramp, call, putItem)
  m:_descend(true)
  m[m.depth] = "at"
  putList(m, check.list(ramp.at, call, m, none, "{ 0, 0.2, 1 }"), call, putNumber)
  m:endList()
end

function put.colorRamp(m, ramp, call)
  putRamp(m, type(check.table(ramp, call, m)[1]) == "number" and { ramp } or ramp, call, put.color)
end

function put.numberRamp(m, ramp, call)
  putRamp(m, type(ramp) == "table" and ramp or { number(ramp, call, m) }, call, putNumber)
end

---Each builds a result from the cells that start at `at`.
---@type table<string, fun(cells: any, at: integer, text: string): any>
local get = {}
wire.get = get

function get.text(cells, at, text)
  return cells[at + 1] == #text and text or text:sub(cells[at] + 1, cells[at] + cells[at + 1])
end

function get.vector(cells, at)
  return { cells[at], cells[at + 1], cells[at + 2] }
end

function get.four(cells, at)
  return { cells[at], cells[at + 1], cells[at + 2], cells[at + 3] }
end

function get.vec2(cells, at)
  return (modules["corsac.math.vec2"].new(cells[at], cells[at + 1]))
end

function get.vec3(cells, at)
  return (modules["corsac.math.vec3"].new(cells[at], cells[at + 1], cells[at + 2]))
end

function get.mat4(cells, at)
  local matrix = modules["corsac.math.mat4"].identity()
  for i = 0, 15 do
    matrix.elements[i] = cells[at + i]
  end
  return matrix
end

---The results of the last call, if they did not go to `out`.
---@return any cells, string text
function wire.grown()
  local start, text = wire.out[0], native.result()
  local cells = ffi.new(Cells, (#text - start) / 8)
  ffi.copy(cells, ffi.cast("const char*", text) + start, #text - start)
  return cells, text
end

---@type table<string, { class: table, keys: string[], free: function, identify?: function, known: table }>
local classes = {}

---@param name string
---@param class table its objects' metatable
---@param keys string[] under which an object keeps its pointer: one for its class, and one for each base
---@param free function
---@param identify? function gives a number that the handles of one C++ object share
function wire.define(name, class, keys, free, identify)
  class._native = { keys = keys, free = free }
  local known = setmetatable({}, { __mode = "v" })
  classes[name] = { class = class, keys = keys, free = free, identify = identify, known = known }
end

---Makes the object for a handle that C++ has put on the heap, and hands that to the collector.
---@param name string of its class
---@param module string which defines the class
---@param address number
---@return any
function wire.adopt(name, module, address)
  local defined = modules[module] and classes[name]
  local pointer, object = ffi.gc(ffi.cast("void*", address), defined.free), {}
  for _, key in ipairs(defined.keys) do
    object[key] = pointer
  end
  local identity = defined.identify and defined.identify(object)
  local known = identity and defined.known[identity]
  if known then
    return known
  elseif identity then
    defined.known[identity] = object
  end
  setmetatable(object, defined.class)
  if defined.class._refresh then
    defined.class._refresh(object)
  end
  return object
end

---Destroys the C++ object now, unless that was done. The Lua one is then not of its class.
---@param object any
function wire.free(object)
  local keys = object._native.keys
  if rawget(object, keys[1]) then
    object._native.free(ffi.gc(object[keys[1]], nil))
    for _, key in ipairs(keys) do
      object[key] = nil
    end
  end
end

---For an object that keeps C++ references to others. It is destroyed by `wire.free`, or else just before the first of
---them, since a closing state runs finalisers in any order. Each may have one such borrower.
---@param object any
---@param ... any
function wire.borrow(object, ...)
  ffi.gc(object[object._native.keys[1]], nil --[[@as any]])
  for _, owner in ipairs({ ... }) do
    local free = owner._native.free
    ffi.gc(owner[owner._native.keys[1]], function(pointer)
      wire.free(object)
      free(pointer)
    end)
  end
end

---The objects that a method with `@cpp cached` has given for `owner`, by its first argument.
---@param owner table
---@param key string
---@return table
function wire.cache(owner, key)
  owner[key] = rawget(owner, key) or {}
  return owner[key]
end

---Tells the collector how far an object has grown past its largest size so far.
---@param object table
---@param bytes number
function wire.charge(object, bytes)
  local charged = rawget(object, "_bytes") or 0
  if bytes > charged then
    object._bytes = bytes
    native.charge(bytes - charged)
  end
end

return wire
