-- Grows the FFI arrays that the running game has made, when a constant that gave their size is raised. LuaJIT checks no
-- bounds, so the new code would otherwise write past their ends.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local fields = require("corsac.internal.reload.fields")
local heap = require("corsac.internal.reload.heap")
local history = require("corsac.internal.reload.history")

local arrays = {}

-- C may hold pointers into them.
local retired = {}

---The names that are mentioned where an array is made, and those that these are worked out from.
---@param texts corsac.internal.Text[]
---@return table<string, true>
local function sizingNames(texts)
  local names, queue = {}, {}
  local function add(expression)
    for name in expression:gsub('%b""', ""):gmatch("[%a_][%w_]*") do
      queue[#queue + 1], names[name] = not names[name] and name or nil, true
    end
  end
  for _, text in ipairs(texts) do
    local makers = { "new", "typeof" }
    for _, at in ipairs(text:placesOf("typeof")) do
      makers[#makers + 1] = text.tokens[at - 3] == "=" and text.tokens[at - 4] or nil
    end
    for rank, maker in ipairs(makers) do
      for _, at in ipairs(text:placesOf(maker)) do
        local arguments = text.tokens[at + 1] == "(" and table.concat(text.tokens, " ", at + 1, text:closing(at + 1))
        if arguments and (rank > 2 or text.tokens[at - 2] == "ffi" or arguments:find("[", 1, true)) then
          add(arguments)
        end
      end
    end
  end
  while #queue > 0 do
    local name = table.remove(queue)
    for _, text in ipairs(texts) do
      for _, definition in pairs(text:definitionsOf(name)) do
        add(definition:find("^{") and "" or definition)
      end
    end
  end
  return names
end

---@param texts corsac.internal.Text[]
---@param name string
---@return boolean
local function isPassed(texts, name)
  for _, text in ipairs(texts) do
    for _, at in ipairs(text:placesOf(name)) do
      if text.tokens[text:opening(at)] == "(" then
        return true
      end
    end
  end
  return false
end

---How many elements an array needs, if `count` came from these constants.
---@param count integer
---@param raised { first: number, wanted: number, sizes: boolean }[] from the largest
---@return integer
local function countFor(count, raised)
  local rest, product = count, 1
  for _, constant in ipairs(raised) do
    -- It may be a factor of the count, with a border or without, and more than once.
    for border = 0, constant.sizes and 2 or 1 do
      local side, times = constant.first + border, 0
      while times < 3 and (rest == side or constant.sizes and side > 1 and rest % side == 0) do
        rest, product, times = rest / side, product * (constant.wanted + border), side > 1 and times + 1 or 3
      end
      if times > 0 then
        break
      end
    end
    if product == 1 and constant.sizes and count > constant.first and count - constant.first <= 16 then
      return count + constant.wanted - constant.first
    end
  end
  return rest * product
end

---@param value ffi.cdata*
---@return number
local function addressOf(value)
  return tonumber(ffi.cast("uintptr_t", ffi.cast("const void*", value))) --[[@as number]]
end

---The arrays that the game holds and that no top level made, and the pointers that it holds.
---@param root any
---@return ffi.cdata*[] arrays, ffi.cdata*[] pointers
local function collect(root)
  local found, pointers, roots = {}, {}, { root, _G }
  for name, module in pairs(package.loaded) do
    roots[#roots + 1] = not package.preload[name] and module or nil
  end
  heap.eachHeld(roots, function(value)
    if type(value) == "cdata" then
      local name = tostring(ffi.typeof(value))
      local isArray = name:find("%]>$") and not name:find("%([*&]%)") and not tonumber(value)
      found[#found + 1] = isArray and not history.ownerOf(value) and value or nil
      pointers[#pointers + 1] = name:find("[*&]>$") and not tonumber(value) and value or nil
    end
    local isEngine = type(value) == "function" and errors.isOwn(debug.getinfo(value, "S").source)
    return isEngine or rawequal(value, package) or type(value) == "table" and fields.isSealed(value)
  end)
  return found, pointers
end

---@param array any
---@param raised table[]
---@return any grown, integer count, integer needed
local function grow(array, raised)
  local kind = ffi.typeof(array)
  local name = tostring(kind):sub(7, -2)
  local count = tonumber(name:match("%[(.-)%]")) or ffi.sizeof(array) / math.max(ffi.sizeof(kind, 1) or 1, 1)
  local needed = count > 0 and countFor(count, raised) or 0
  if needed <= count then
    return nil, count, count
  end
  local made, grown = pcall(ffi.new, name:find("[?]", 1, true) and kind or name:gsub("%[%d+%]", "[?]", 1), needed)
  if made then
    ffi.copy(grown, array, ffi.sizeof(array) --[[@as integer]])
  end
  return made and grown, count, needed
end

---@param numbers { name: string, first: number, wanted: number }[] the constants that have been edited
---@param texts fun(): corsac.internal.Text[] of the game's files
---@param root any
---@param say fun(message: string)
function arrays.grow(numbers, texts, root, say)
  local raised, seen = {}, {}
  for _, number in ipairs(numbers) do
    local key = ("%s %s %s"):format(number.name, number.first, number.wanted)
    if number.first >= 1 and number.wanted > number.first and number.first % 1 + number.wanted % 1 == 0 then
      raised[#raised + 1], seen[key] = not seen[key] and number or nil, true
    end
  end
  local found, pointers = {}, {}
  if #raised > 0 then
    found, pointers = collect(root)
  end
  if #found == 0 then
    return
  end
  local all, suspects, successors = texts(), {}, {}
  local sizing = sizingNames(all)
  for _, number in ipairs(raised) do
    if sizing[number.name] or isPassed(all, number.name) then
      table.insert(suspects, { first = number.first, wanted = number.wanted, sizes = sizing[number.name] })
    end
  end
  table.sort(suspects, function(a, b)
    return a.first > b.first
  end)
  for _, array in ipairs(found) do
    local grown, count, needed = grow(array, suspects)
    if needed > count then
      local outcome = grown and "has grown to %d, with zeros at its end" or "cannot grow to %d; restart the game now"
      say(("an FFI array of %d elements that the game has made " .. outcome):format(count, needed))
    end
    if grown then
      local start, size = addressOf(array), ffi.sizeof(array)
      successors[array], retired[#retired + 1] = grown, array
      for _, pointer in ipairs(pointers) do
        local offset = addressOf(pointer) - start
        if offset >= 0 and offset < size then
          successors[pointer] = ffi.cast(ffi.typeof(pointer), ffi.cast("char*", grown) + offset)
        end
      end
    end
  end
  if next(successors) then
    heap.replace(heap.survey(root), successors, {})
    jit.flush()
  end
end

return arrays
