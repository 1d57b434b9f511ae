-- Grows the FFI arrays that the running game has made, when a constant that gave their size is raised. LuaJIT checks no
-- bounds, so the new code would otherwise write past their ends. The cells of a grid move with its width.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local fields = require("corsac.internal.reload.fields")
local grids = require("corsac.internal.reload.grids")
local heap = require("corsac.internal.reload.heap")
local history = require("corsac.internal.reload.history")

local arrays = {}

-- C may hold pointers into them.
local retired = {}

---The names and numbers that are mentioned where an array is made, and those that these are worked out from.
---@param texts corsac.internal.Text[]
---@return table<string, true>
local function sizingNames(texts)
  local names, queue = {}, {}
  local function add(expression)
    for name in expression:gsub('%b""', ""):gmatch("[%w_]+") do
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

---The values of those that are numbers, or that a top level has set to one.
---@param sizing table<string, true>
---@param versions corsac.internal.Snapshot[]
---@param numbers { name: string, first: number, wanted: number }[]
---@return corsac.internal.Constants
local function constantsOf(sizing, versions, numbers)
  local constants = {}
  local function add(name, value)
    if sizing[name] and type(value) == "number" then
      constants[name] = { first = value, wanted = value }
    end
  end
  for name in pairs(sizing) do
    add(name, tonumber(name) or rawget(_G, name))
  end
  for _, version in ipairs(versions) do
    for _, variable in ipairs(version.variables) do
      add(variable.name, variable.first)
    end
    for object, copy in pairs(version.fields) do
      for name, value in pairs(version.indices[object] and {} or copy) do
        add(name, value)
      end
    end
  end
  for _, number in ipairs(numbers) do
    constants[number.name] = sizing[number.name] and number or nil
  end
  return constants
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
---@return integer
local function countOf(array)
  local kind = ffi.typeof(array)
  return tonumber(tostring(kind):match("%[(.-)%]")) or ffi.sizeof(array) / math.max(ffi.sizeof(kind, 1) or 1, 1)
end

---@param array any
---@param needed integer
---@param layout corsac.internal.Layout?
---@return any grown false if there is no room
local function regrow(array, needed, layout)
  local kind = ffi.typeof(array)
  local name = tostring(kind):sub(7, -2)
  local made, grown = pcall(ffi.new, name:find("[?]", 1, true) and kind or name:gsub("%[%d+%]", "[?]", 1), needed)
  if made and layout then
    grids.copy(layout, grown, needed, array, countOf(array))
  elseif made then
    ffi.copy(grown, array, ffi.sizeof(array) --[[@as integer]])
  end
  return made and grown
end

---Makes the pointers into an array give way to ones into its successor.
---@param successors table
---@param pointers ffi.cdata*[]
---@param array any
---@param layout corsac.internal.Layout?
local function movePointers(successors, pointers, array, layout)
  local start, size = addressOf(array), ffi.sizeof(array) / countOf(array)
  for _, pointer in ipairs(pointers) do
    local offset = addressOf(pointer) - start
    if offset >= 0 and offset < ffi.sizeof(array) then
      local index = layout and grids.move(layout, math.floor(offset / size), countOf(successors[array]))
      offset = index and index * size + offset % size or layout and 0 or offset
      successors[pointer] = ffi.cast(ffi.typeof(pointer), ffi.cast("char*", successors[array]) + offset)
    end
  end
end

---@param numbers { name: string, first: number, wanted: number }[] the constants that have been edited
---@param versions corsac.internal.Snapshot[] of the game's files
---@param root any
---@param say fun(message: string)
function arrays.grow(numbers, versions, root, say)
  local edited, seen = {}, {}
  for _, number in ipairs(numbers) do
    local key = ("%s %s %s"):format(number.name, number.first, number.wanted)
    if number.first >= 1 and number.wanted >= 1 and number.first % 1 + number.wanted % 1 == 0 then
      edited[#edited + 1], seen[key] = not seen[key] and number or nil, true
    end
  end
  local found, pointers = {}, {}
  if #edited > 0 then
    found, pointers = collect(root)
  end
  if #found == 0 then
    return
  end
  local texts, suspects, successors = {}, {}, {}
  for index, version in ipairs(versions) do
    texts[index] = version.text()
  end
  local sizing = sizingNames(texts)
  for _, number in ipairs(edited) do
    if number.wanted > number.first and (sizing[number.name] or isPassed(texts, number.name)) then
      table.insert(suspects, { first = number.first, wanted = number.wanted, sizes = sizing[number.name] })
    end
  end
  table.sort(suspects, function(a, b)
    return a.first > b.first
  end)
  local constants = constantsOf(sizing, versions, edited)
  local layouts = grids.layouts(texts, constants)
  for _, array in ipairs(found) do
    local count = countOf(array)
    local layout, needed = grids.layoutFor(layouts, count, constants)
    needed = needed or count > 0 and countFor(count, suspects) or 0
    if needed > count or layout then
      successors[array] = regrow(array, needed, layout) or nil
      local outcome = not successors[array] and "cannot grow to %d; restart the game now"
        or layout and "is a grid, and has %d with each cell in its row and column"
        or "has grown to %d, with zeros at its end"
      say(("an FFI array of %d elements that the game has made " .. outcome):format(count, needed))
    end
    if successors[array] then
      retired[#retired + 1] = array
      movePointers(successors, pointers, array, layout)
    end
  end
  if next(successors) then
    heap.replace(heap.survey(root), successors, {})
    jit.flush()
  end
end

return arrays
