-- Works out from the game's code how its FFI arrays are laid out in rows, so that each cell can keep its place in the
-- grid when a constant such as the width is edited. An index such as `y * width + x` is evaluated with the old
-- constants and with the new, which gives the stride of each of its variables.

local ffi = require("ffi")

local grids = {}

---@alias corsac.internal.Constants table<string, { first: number, wanted: number }>

---@class corsac.internal.Layout
---@field strides { first: integer, wanted: integer }[] those that have changed, from the largest
---@field start integer the index of the first cell

local isArithmetic = { ["+"] = true, ["-"] = true, ["*"] = true, ["("] = true, [")"] = true, ["."] = true }
local opensExpression = { ["["] = true, ["="] = true, ["return"] = true }

---The index, value or result that the name at `at` is part of, if that is plain arithmetic.
---@param text corsac.internal.Text
---@param at integer
---@return string?
local function expressionAround(text, at)
  local tokens, lines, first, last = text.tokens, text.lines, at, at
  local function belongs(index)
    local token = lines[index] == lines[at] and tokens[index]
    return token and token ~= "return" and token ~= "end" and (isArithmetic[token] or token:find("^[%w_]+$"))
  end
  while belongs(first - 1) do
    first = first - 1
  end
  while belongs(last + 1) do
    last = last + 1
  end
  return opensExpression[tokens[first - 1]] and (table.concat(tokens, " ", first, last):gsub(" %. ", ".")) or nil
end

---@param expression string
---@param constants corsac.internal.Constants
---@return (fun(version: string, base: integer, raised: string?): number)? evaluate with one variable 1 above the others
---@return table<string, true> variables
local function compile(expression, constants)
  local variables = {}
  local source = expression:gsub("%f[%w_][%a_][%w_.]*", function(path)
    local name = path:match("[%w_]*$")
    -- An object's field is a copy, which does not follow the edit.
    if constants[name] and not path:find("^self%.") then
      return ("constants[%q][version]"):format(name)
    end
    variables[path] = true
    return ("(raised == %q and base + 1 or base)"):format(path)
  end)
  local chunk = load("local constants, version, base, raised = ... return " .. source, "=index", "t", {})
  if not (chunk and type((select(2, pcall(chunk, constants, "first", 0)))) == "number") then
    return nil, variables
  end
  return function(version, base, raised)
    return chunk(constants, version, base, raised)
  end, variables
end

---@param expression string
---@param constants corsac.internal.Constants
---@return corsac.internal.Layout?, string? signature
local function layoutOf(expression, constants)
  local evaluate, variables = compile(expression, constants)
  if not evaluate then
    return nil
  end
  local strides, seen, hasInner = {}, {}, false
  for variable in pairs(variables) do
    local first = evaluate("first", 0, variable) - evaluate("first", 0)
    local wanted = evaluate("wanted", 0, variable) - evaluate("wanted", 0)
    if first == wanted then
      hasInner = hasInner or first > 0
    elseif math.min(first, wanted) < 1 or first % 1 + wanted % 1 > 0 then
      return nil
    elseif not seen[first] then
      seen[first], strides[#strides + 1] = true, { first = first, wanted = wanted }
    end
  end
  table.sort(strides, function(a, b)
    return a.first > b.first
  end)
  local signature = ""
  for _, stride in ipairs(strides) do
    signature = ("%s %d %d"):format(signature, stride.first, stride.wanted)
  end
  -- Where x and y count from 1, that cell is the one whose index does not depend on the width.
  local start = evaluate("first", 1) == evaluate("wanted", 1) and math.max(evaluate("first", 1), 0) or 0
  return hasInner and strides[1] and { strides = strides, start = start } or nil, signature
end

---The layouts that the edit has changed.
---@param texts corsac.internal.Text[]
---@param constants corsac.internal.Constants those that the sizes of arrays are worked out from
---@return table<string, corsac.internal.Layout>
function grids.layouts(texts, constants)
  local layouts = {}
  for name, constant in pairs(constants) do
    for _, text in ipairs(constant.first ~= constant.wanted and texts or {}) do
      for _, at in ipairs(text:placesOf(name)) do
        local layout, signature = layoutOf(expressionAround(text, at) or "", constants)
        if layout and signature and layout.start < (layouts[signature] or { start = math.huge }).start then
          layouts[signature] = layout
        end
      end
    end
  end
  return layouts
end

---The one layout, if any, in which an array of `count` elements has as many rows as a constant says, with a border or
---without.
---@param layouts table<string, corsac.internal.Layout>
---@param count integer
---@param constants corsac.internal.Constants
---@return corsac.internal.Layout? layout, integer? count that it needs after the edit
function grids.layoutFor(layouts, count, constants)
  local found, needed, best = nil, 0, math.huge
  for _, layout in pairs(layouts) do
    local rows = (count - layout.start) / layout.strides[1].first
    for name, constant in pairs(rows % 1 == 0 and rows > 1 and constants or {}) do
      -- An exact fit is better evidence than one with a border, and a name than a number.
      local border = rows - constant.first
      local doubt = (border == 0 and 0 or 2) + (tonumber(name) and 1 or 0)
      local room = layout.start + (constant.wanted + border) * layout.strides[1].wanted
      if border >= 0 and border <= 2 and doubt < best then
        found, needed, best = layout, room, doubt
      elseif border >= 0 and border <= 2 and doubt == best then
        -- Too many rows do no harm.
        found, needed = found == layout and layout or nil, math.max(needed, room)
      end
    end
  end
  return found, found and needed
end

---Where an element goes, or nil if the grid has become too small for it.
---@param layout corsac.internal.Layout
---@param index integer
---@param count integer of the new array
---@return integer?
function grids.move(layout, index, count)
  local rest, moved = math.max(index - layout.start, 0), math.min(index, layout.start)
  local room = count - layout.start
  for _, stride in ipairs(layout.strides) do
    local offset = math.floor(rest / stride.first) * stride.wanted
    if offset >= room then
      return nil
    end
    rest, moved, room = rest % stride.first, moved + offset, stride.wanted
  end
  return rest < room and moved + rest or nil
end

---@param layout corsac.internal.Layout
---@param to ffi.cdata*
---@param room integer for elements in `to`
---@param from ffi.cdata*
---@param count integer of the elements of `from`
function grids.copy(layout, to, room, from, count)
  local size, row = ffi.sizeof(from) / count, layout.strides[#layout.strides]
  local target, source = ffi.cast("char*", to), ffi.cast("const char*", from)
  ffi.copy(target, source, layout.start * size)
  for index = layout.start, count - row.first, row.first do
    local moved = grids.move(layout, index, room)
    if moved and moved + row.wanted <= room then
      ffi.copy(target + moved * size, source + index * size, math.min(row.first, row.wanted) * size)
    end
  end
end

return grids
