-- Writes the short way to fill a message, for arguments that hold no list and are as they should be. It has no loop and
-- keeps no path for errors, so a game's loop of such calls is compiled whole. Where it gives up, by returning nothing,
-- the wrapper starts the message again the long way.

local shapes = require("shapes")

local quick = {}

---A message always has this much room.
local mostCells = 256

local whole = "if not quick.isWhole(@) then return end cells[at], at = @, at + 1"
local plain = {
  number = 'if type(@) ~= "number" then return end cells[at], at = @, at + 1',
  integer = whole,
  floor = whole,
  wide = whole,
  boolean = 'if type(@) ~= "boolean" then return end cells[at], at = @ and 1 or 0, at + 1',
}
local specialCells = { vector = 3, color = 4 }

local put

---A field that has no short way is not counted, so a table that has it has too many keys.
---@return string? code of a function, integer? cells
local function struct(writer, shape)
  local lines, size = {}, 1
  for id, field in ipairs(shape.fields) do
    local mayBeNil = shape.isPartial or not field.shape or field.shape.kind == "optional"
    local code, cells = put(writer, field.shape and shapes.required(field.shape), "v")
    if code then
      code = ("left, cells[at], at = left - 1, %d, at + 1 %s"):format(id, code)
      code = mayBeNil and ("if %s then %s end"):format(writer.isGiven(field.shape, "v"), code) or code
      lines[#lines + 1], size = ("  v = t[%q] %s\n"):format(field.name, code), size + 1 + cells
    elseif not mayBeNil then
      return nil
    end
  end
  return ([[
function(cells, pointers, at, t)
  if type(t) ~= "table" or getmetatable(t) then return end
  local left, v = quick.countKeys(t), nil
%s  cells[at] = 0
  return left == 0 and at + 1
end]]):format(table.concat(lines)), size
end

---@return string code, integer cells
local function union(writer, shape, value)
  local branches, size = {}, 0
  for i, choice in ipairs(shape) do
    local code, cells = put(writer, choice, value)
    code = code and ("cells[at], at = %d, at + 1 %s"):format(i - 1, code) or "return"
    branches[i], size = ("if %s then %s else"):format(writer.fits(choice, value), code), math.max(size, cells or 0)
  end
  return table.concat(branches) .. " return end", size + 1
end

---The statements that add a value to the message or else return, and the most cells that they fill.
---@param writer any
---@param shape? generator.Shape|table
---@param value string
---@return string? code, integer? cells
function put(writer, shape, value)
  local kind, code, cells = shape and shape.kind, nil, 1
  if not shape then
    return nil
  elseif kind == "union" then
    return union(writer, shape, value)
  elseif kind == "false" then
    return "", 0
  elseif plain[kind] then
    code = plain[kind]
  elseif kind == "enum" then
    local positions = writer:constant(("quick.positions(%s)"):format(writer.quoted(shape)))
    code = ("if not %s[@] then return end cells[at], at = %s[@], at + 1"):format(positions, positions)
  elseif kind == "name" then
    code, cells = "if not quick.isName(@) then return end pointers[at], cells[at + 1], at = @, #@, at + 2", 2
  elseif kind == "handle" then
    code = ('if type(@) ~= "table" or not @.%s then return end pointers[at], at = @.%s, at + 1')
      :format(shape.key, shape.key)
  elseif kind == "special" and specialCells[shape.put] then
    code, cells = ("at = quick.%s(cells, at, @) if not at then return end"):format(shape.put), specialCells[shape.put]
  elseif kind == "struct" then
    code, cells = struct(writer, shape)
    code = code and ("at = %s(cells, pointers, at, @) if not at then return end"):format(writer:constant(code))
  end
  return code and (code:gsub("@", value)), cells
end

---The code that tries to fill the message `m`, and is true if it has. Some calls have none.
---@param writer any
---@param params { name: string, shape: generator.Shape, isDirect?: boolean }[]
---@return string? code, string? values the arguments that the message then points into
function quick.attempt(writer, params)
  local names, lines, size = {}, {}, 0
  for _, param in ipairs(params) do
    if not param.isDirect then
      local value = param.name .. "_"
      local code, cells = put(writer, shapes.required(param.shape), value)
      if param.shape.kind == "optional" then
        code = ("at = at + 1 if %s then cells[at - 1] = 1 %s else cells[at - 1] = 0 end")
          :format(writer.isGiven(param.shape, value), code or "return")
      elseif not code then
        return nil
      end
      names[#names + 1], lines[#lines + 1], size = value, "  " .. code .. "\n", size + 1 + (cells or 0)
    end
  end
  if size > mostCells then
    return nil
  end
  local values = table.concat(names, ", ")
  local code = "function(m, %s)\n  local cells, pointers, at = m.cells, m.pointers, 0\n%s  return true\nend"
  return ("%s(m, %s)"):format(writer:constant(code:format(values, table.concat(lines))), values), values
end

return quick
