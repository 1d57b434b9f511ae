-- Checks of argument types. Ranges and finiteness are checked in C++, once for both languages.
--
-- Each check takes the value, the call ("draw:rect") and the argument's name, and returns the value to use. With a
-- `default`, nil is allowed. The passing path of each is small enough for the JIT to remove.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local spelling = require("corsac.internal.spelling")

-- LuaJIT's own `next`, which it compiles. A recording or a test replaces the global one with one that sorts.
local next, type = next, type

local check = {}

---@param value any
---@return string
function check.describe(value)
  local kind = type(value)
  if kind == "string" then
    return ("the string %q"):format(#value > 40 and value:sub(1, 40) .. "..." or value)
  elseif kind == "nil" or kind == "number" or kind == "boolean" then
    return tostring(value)
  end
  return "a " .. (kind == "table" and type(value._kind) == "string" and value._kind or kind)
end

---Whether the method that the game called got a plain value for `self`, which has shifted all its arguments.
---@return boolean
local function calledWithDot()
  local level, name, value = 2, nil, nil
  while errors.isOwn((debug.getinfo(level, "S") or { source = "" }).source) do
    name, value = debug.getlocal(level, 1)
    level = level + 1
  end
  return name == "self" and type(value) ~= "table" and type(value) ~= "cdata"
end

---@param value any
---@param call string
---@param name string
---@param wanted string as in "a number"
function check.wrong(value, call, name, wanted)
  if calledWithDot() then
    errors.raise(call .. ": it was not called on its object; call it with a colon, not a dot")
  end
  errors.raise(("%s: %s is %s; pass %s"):format(call, name, check.describe(value), wanted))
end

---`tonumber` takes a type too, and gives its id.
---@param value any
---@return number?
local function ffiNumber(value)
  local number = tonumber(value)
  local isType = number == tonumber(ffi.typeof(value)) and tostring(value):find("^ctype")
  return not isType and number or nil
end

---Whether `value` is an object of that FFI type. `ffi.istype` also takes a null pointer to one, and the type itself.
---@param ctype ffi.ctype*
---@param value any
---@return boolean
function check.isInstance(ctype, value)
  return ffi.istype(ctype, value) and value ~= nil and not tonumber(value)
end

---@param value any
---@param call string
---@param name string
---@param default? number
---@return number
function check.number(value, call, name, default)
  if type(value) == "number" then
    return value
  end
  local number = type(value) == "nil" and default or type(value) == "cdata" and ffiNumber(value)
  if not number then
    check.wrong(value, call, name, "a number")
  end
  return number --[[@as number]]
end

---A whole number that fits a C int.
---@param value any
---@param call string
---@param name string
---@param default? integer
---@return integer
function check.integer(value, call, name, default)
  local number = check.number(value, call, name, default)
  if number ~= math.floor(number) or math.abs(number) > 0x7fffffff then
    check.wrong(value, call, name, "a whole number of a size below 2^31")
  end
  return number --[[@as integer]]
end

---Likewise, but rounded down, where lupa accepts a fraction.
---@param value any
---@param call string
---@param name string
---@param default? number
---@return integer
function check.floor(value, call, name, default)
  return (check.integer(math.floor(check.number(value, call, name, default)), call, name))
end

---@param kind string
---@param wanted string
---@return fun(value: any, call: string, name: string, default?: any): any
local function ofType(kind, wanted)
  return function(value, call, name, default)
    if type(value) == "nil" and default ~= nil then
      return default
    elseif type(value) ~= kind then
      check.wrong(value, call, name, wanted)
    end
    return value
  end
end

---@type fun(value: any, call: string, name: string, default?: string): string
check.string = ofType("string", "a string")
---@type fun(value: any, call: string, name: string, default?: boolean): boolean
check.boolean = ofType("boolean", "true or false")
---@type fun(value: any, call: string, name: string, default?: table): table
check.table = ofType("table", "a table")

---Whether the game has loaded lupa, which lets pass some of what Corsac refuses.
---@return boolean
function check.isLupaGame()
  return (package.loaded.lupa or package.loaded["lupa.draw"]) ~= nil
end

---@type table<string, boolean>
local reported = {}

---Refuses what lupa lets pass with a wrong result. A game that has loaded lupa is told once, and goes on.
---@param problem string with the call and a remedy
function check.refuse(problem)
  if not check.isLupaGame() then
    errors.raise(problem)
  elseif not reported[problem] then
    reported[problem] = true
    local _, atTheGamesLine = pcall(errors.raise, problem)
    io.stderr:write(("corsac: %s\n"):format(atTheGamesLine))
  end
end

---Likewise for a table of which nothing would be read.
---@param value table
---@param call string
---@param name string
---@param wanted string
local function unreadable(value, call, name, wanted)
  if not check.isLupaGame() then
    check.wrong(value, call, name, wanted)
  end
  check.refuse(("%s: %s is ignored; pass %s"):format(call, name, wanted))
end

---@param refuse fun(value: table, call: string, name: string, wanted: string)
---@return fun(value: any, call: string, name: string, default?: table, example?: string): table
local function ofItems(refuse)
  return function(value, call, name, default, example)
    local list = check.table(value, call, name, default)
    if #list == 0 and next(list) ~= nil then
      local named = ("a list such as %s, not named fields"):format(example or "{ { ... }, { ... } }")
      refuse(list, call, name, list._kind and "a list, in braces even if it has one item" or named)
    end
    return list
  end
end

---Refuses named fields, as of one item passed without the braces of its list, which would read as an empty list.
check.list = ofItems(check.wrong)
---Likewise, for a call that lupa has too.
check.lupaList = ofItems(unreadable)

---A string that C can take without a length, such as a path or a name.
---@param value any
---@param call string
---@param name string
---@param default? string
---@return string
function check.name(value, call, name, default)
  local text = check.string(value, call, name, default)
  if text:find("\0", 1, true) then
    check.wrong(value, call, name, "a string with no zero byte")
  end
  return text
end

---Makes a check for one of `names`, which gives the name's position from 0, as in the matching C++ enum.
---@param names string[]
---@return fun(value: any, call: string, name: string, default?: string): integer
function check.choice(names)
  local positions, quoted = {}, {}
  for i, name in ipairs(names) do
    positions[name], quoted[i] = i - 1, ("%q"):format(name)
  end
  local wanted = table.concat(quoted, ", ", 1, #quoted - 1) .. " or " .. quoted[#quoted]
  return function(value, call, name, default)
    local position = positions[value == nil and default or value or false]
    if not position then
      check.wrong(value, call, name, wanted)
    end
    return position
  end
end

local noOptions = {}

---@param names string[]
---@return table<any, boolean>
local function setOf(names)
  local members = {}
  for _, name in ipairs(names) do
    members[name] = true
  end
  return members
end

local didYouMean = "%s: there is no option %q; did you mean %q?"

---Makes a check for an optional table that refuses keys other than `names`, so that a misspelt option is noticed.
---A table that may hold other keys too takes `check.openOptions`.
---@param names string[]
---@return fun(value: any, call: string): table
function check.options(names)
  local known = setOf(names)
  return function(value, call)
    if type(value) == "nil" then
      return noOptions
    end
    for key in next, check.table(value, call, "options") do
      if not known[key] then
        local meant = spelling.meant(key, names)
        errors.raise(meant and didYouMean:format(call, key, meant)
          or ("%s: there is no option %q; use %s"):format(call, tostring(key), table.concat(names, ", ")))
      end
    end
    return value
  end
end

---@param call string
---@param key string
---@param meant string
function check.misspelt(call, key, meant)
  check.refuse(didYouMean:format(call, key, meant))
end

-- A game may make up keys without end.
local mostKeysRemembered = 1000

---Makes a check for a table that may hold keys other than `names`: one that lupa takes too, or that a game keeps its
---own fields in. It refuses the keys that are near misses of `names`. Each key is judged once, so a table that passes
---costs a lookup for each of its keys.
---@param names string[]
---@return fun(value: table, call: string): table
function check.openOptions(names)
  local passes, meantBy, mayBeOwn, judged = setOf(names), {}, {}, 0

  local function judge(value, key, call)
    if not meantBy[key] then
      if judged == mostKeysRemembered then
        passes, meantBy, mayBeOwn, judged = setOf(names), {}, {}, 0
      end
      meantBy[key], mayBeOwn[key] = spelling.meant(key, names)
      passes[key], judged = not meantBy[key], judged + 1
    end
    if meantBy[key] and not (mayBeOwn[key] and type(value[meantBy[key]]) ~= "nil") then
      check.misspelt(call, key, meantBy[key])
    end
  end

  return function(value, call)
    for key in next, value do
      if not passes[key] and type(key) == "string" then
        judge(value, key, call)
      end
    end
    return value
  end
end

local aVector = "a vector such as {1, 2, 3} or {x = 1, y = 2, z = 3}"

---Reads `{x=, y=, z=}`, `{1, 2, 3}` or an FFI struct with those fields. Missing components take the defaults.
---@param value any
---@param call string
---@param name string
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function check.vector(value, call, name, x, y, z)
  if type(value) == "table" then
    local vx, vy, vz = value.x or value[1], value.y or value[2], value.z or value[3]
    if not (vx and vy and vz) then
      local axis = not vx and value.X and "x" or not vy and value.Y and "y" or not vz and value.Z and "z"
      if axis then
        check.misspelt(call, axis:upper(), axis)
      elseif not (vx or vy or vz) and next(value) ~= nil then
        unreadable(value, call, name, aVector)
      end
    end
    return check.number(vx, call, name, x), check.number(vy, call, name, y), check.number(vz, call, name, z)
  elseif type(value) == "nil" then
    return x, y, z
  end
  local ok, vx, vy, vz = pcall(check._fields, value)
  if type(value) ~= "cdata" or not ok then
    check.wrong(value, call, name, aVector)
  end
  return check.number(vx, call, name), check.number(vy, call, name), check.number(vz, call, name)
end

---@param value any
---@return any, any, any
function check._fields(value)
  assert(value ~= nil)
  return value.x, value.y, value.z
end

---Reads `{r, g, b, a}`, whose alpha may be left out.
---@param value any
---@param call string
---@param name string
---@return number r, number g, number b, number a
function check.color(value, call, name)
  if type(value) ~= "table" then
    check.wrong(value, call, name, "a colour such as {1, 0.5, 0}")
  end
  return check.number(value[1], call, name),
    check.number(value[2], call, name),
    check.number(value[3], call, name),
    check.number(value[4], call, name, 1)
end

---Whether an argument that may be a number is meant as a vector. An FFI integer is a number.
---@param value any
---@return any
function check.isVector(value)
  if type(value) == "table" then
    return value.x or value[1] or value.y or value.z
  end
  return type(value) == "cdata" and not tonumber(value) and (pcall(check._fields, value))
end

---Likewise for a colour.
---@param value any
---@return any
function check.isColor(value)
  return type(value) == "table" and value[1]
end

---Reads a colour, with `alpha` in place of its own if that is given.
---@param value any
---@param call string
---@param name string
---@param alpha any
---@return number r, number g, number b, number a
function check.colorWithAlpha(value, call, name, alpha)
  local r, g, b, a = check.color(value, call, name)
  return r, g, b, check.number(alpha, call, "a", a)
end

---Gives the native pointer of one of Corsac's objects. An object keeps it under a key that names its kind (a mesh
---has `_mesh`), so one lookup both finds the pointer and checks the kind. `_kind` names the object in errors.
---@param value any
---@param key string
---@param call string
---@param name string "self" for the object that a method is called on
---@return ffi.cdata*
function check.object(value, key, call, name)
  local pointer = type(value) == "table" and value[key]
  if not pointer then
    local wanted = (key:find("^_[aeiou]") and "an " or "a ") .. key:sub(2)
    if name == "self" then
      errors.raise(("%s: it was not called on %s; call it with a colon, not a dot"):format(call, wanted))
    end
    check.wrong(value, call, name, wanted)
  end
  return pointer --[[@as ffi.cdata*]]
end

return check
