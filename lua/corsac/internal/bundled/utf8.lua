-- Lua 5.3's library `utf8`, with its errors. It is in Lua so that the JIT can compile a loop over characters.

local bit = require("bit")
local errors = require("corsac.internal.errors")

local band, bor, lshift, rshift = bit.band, bit.bor, bit.lshift, bit.rshift
local byte, char, select, type = string.byte, string.char, select, type

local utf8 = { charpattern = "[%z\1-\127\194-\244][\128-\191]*" }

---@param position integer
---@param call string
---@param cause string
local function refuse(position, call, cause)
  errors.raise(("bad argument #%d to '%s' (%s)"):format(position, call, cause))
end

---@param value any
---@param call string
---@return string
local function text(value, call)
  if type(value) == "string" then
    return value
  elseif type(value) ~= "number" then
    refuse(1, call, "string expected, got " .. type(value))
  end
  return tostring(value)
end

---A fraction is cut off, as LuaJIT's own functions do.
---@param value any
---@param position integer
---@param call string
---@param default? integer
---@return integer
local function integer(value, position, call, default)
  local number = value == nil and default or tonumber(value)
  if not number or number ~= number then
    refuse(position, call, "number expected, got " .. (number and "nan" or type(value)))
  end
  ---@cast number number
  return number >= 0 and math.floor(number) or math.ceil(number)
end

---@param position integer a negative one counts from the end
---@param length integer
---@return integer
local function absolute(position, length)
  return position >= 0 and position or math.max(length + position + 1, 0)
end

---@param s string
---@param at integer
---@return boolean
local function continues(s, at)
  return band(byte(s, at) or 0, 0xc0) == 0x80
end

---As in Lua 5.3, surrogates are let through.
---@param s string
---@param at integer
---@return integer? code, integer after
local function decode(s, at)
  local first = byte(s, at)
  if first < 0x80 then
    return first, at + 1
  elseif first < 0xc2 or not continues(s, at + 1) then
    return nil, at
  end
  local code = bor(lshift(first, 6), band(byte(s, at + 1), 0x3f))
  if first < 0xe0 then
    return band(code, 0x7ff), at + 2
  elseif not continues(s, at + 2) then
    return nil, at
  end
  code = bor(lshift(code, 6), band(byte(s, at + 2), 0x3f))
  if first < 0xf0 then
    code = band(code, 0xffff)
    return code >= 0x800 and code or nil, at + 3
  elseif first > 0xf4 or not continues(s, at + 3) then
    return nil, at
  end
  code = band(bor(lshift(code, 6), band(byte(s, at + 3), 0x3f)), 0x1fffff)
  return code >= 0x10000 and code <= 0x10ffff and code or nil, at + 4
end

---@param code integer
---@param shift integer
---@return integer
local function continuation(code, shift)
  return (bor(0x80, band(rshift(code, shift), 0x3f)))
end

---@param value any
---@param position integer
---@return string
local function encode(value, position)
  local code = integer(value, position, "char")
  if code < 0 or code > 0x10ffff then
    refuse(position, "char", "value out of range")
  elseif code < 0x80 then
    return (char(code))
  elseif code < 0x800 then
    return (char(bor(0xc0, rshift(code, 6)), continuation(code, 0)))
  elseif code < 0x10000 then
    return (char(bor(0xe0, rshift(code, 12)), continuation(code, 6), continuation(code, 0)))
  end
  return (char(bor(0xf0, rshift(code, 18)), continuation(code, 12), continuation(code, 6), continuation(code, 0)))
end

---@param ... integer
---@return string
function utf8.char(...)
  local count = select("#", ...)
  if count == 1 then
    return (encode(..., 1))
  end
  local parts = { ... } ---@type any[]
  for i = 1, count do
    parts[i] = encode(parts[i], i)
  end
  return table.concat(parts)
end

---@param s string
---@param i? integer
---@param j? integer
---@return integer ...
function utf8.codepoint(s, i, j)
  s = text(s, "codepoint")
  local at = absolute(integer(i, 2, "codepoint", 1), #s)
  local last = absolute(integer(j, 3, "codepoint", at), #s)
  if at < 1 or last > #s then
    refuse(at < 1 and 2 or 3, "codepoint", "out of range")
  elseif at == last then
    return (decode(s, at) or errors.raise("invalid UTF-8 code")) --[[@as integer]]
  end
  local codes, count = {}, 0
  while at <= last do
    local code, after = decode(s, at)
    count, at = count + 1, after
    codes[count] = code or errors.raise("invalid UTF-8 code")
  end
  if count > 7990 then
    errors.raise("string slice too long")
  end
  return unpack(codes, 1, count)
end

---@param s string
---@param i? integer
---@param j? integer
---@return integer? count, integer? position of the first wrong byte
function utf8.len(s, i, j)
  s = text(s, "len")
  local at, last = absolute(integer(i, 2, "len", 1), #s), absolute(integer(j, 3, "len", -1), #s)
  if at < 1 or at > #s + 1 then
    refuse(2, "len", "initial position out of string")
  elseif last > #s then
    refuse(3, "len", "final position out of string")
  end
  local count = 0
  while at <= last do
    local code, after = decode(s, at)
    if not code then
      return nil, at
    end
    count, at = count + 1, after
  end
  return count
end

---@param s string
---@param n integer
---@param i? integer
---@return integer?
function utf8.offset(s, n, i)
  s, n = text(s, "offset"), integer(n, 2, "offset")
  local at = absolute(integer(i, 3, "offset", n >= 0 and 1 or #s + 1), #s)
  if at < 1 or at > #s + 1 then
    refuse(3, "offset", "position out of range")
  elseif n == 0 then
    while at > 1 and continues(s, at) do
      at = at - 1
    end
    return at
  elseif continues(s, at) then
    errors.raise("initial position is a continuation byte")
  end
  local step, left, last = n < 0 and -1 or 1, n < 0 and -n or n - 1, n < 0 and 1 or #s + 1
  while left > 0 and at ~= last do
    at = at + step
    left = left - ((at == 1 or not continues(s, at)) and 1 or 0)
  end
  return left == 0 and at or nil
end

---@param s string
---@param at integer of the last character, or 0
---@return integer? position, integer? code
local function nextCode(s, at)
  if at > 0 then
    local first = byte(s, at) or 0
    at = at + (first < 0x80 and 0 or first < 0xe0 and 1 or first < 0xf0 and 2 or 3)
  end
  if at >= #s then
    return nil
  end
  local code, after = decode(s, at + 1)
  if not code or continues(s, after) then
    errors.raise("invalid UTF-8 code")
  end
  return at + 1, code
end

---@param s string
---@return fun(s: string, at: integer): integer?, integer?
---@return string
---@return integer
function utf8.codes(s)
  return nextCode, text(s, "codes"), 0
end

return utf8
