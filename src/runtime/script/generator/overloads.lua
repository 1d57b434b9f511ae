-- Writes the Lua that lets a function take a vector or a colour in place of its numbers, as its `@overload` declares.

local overloads = {}

---What a module with such code starts with. The JIT folds a call of a local `type`, so numbers pass at no cost.
overloads.locals = 'local typeOf, checks = type, require("corsac.internal.check") '

local spread = 'if $first and typeOf($first) ~= "number" and not ($surplus) and checks.$test($first) then $body end'

---The statement that replaces the value at `names[at]` with its components, and moves the later arguments along.
---With too many arguments for that, the value stays, and is refused as any other that is not a number.
local function spreadAt(names, at, width, param, call)
  local read = ("(%s, %q, %q"):format(names[at], call, param.name)
  local isColor, body = param.type == "corsac.Color", table.concat(names, ", ", at, at + width - 1)
  if isColor then
    body = ("%s, %s = checks.colorWithAlpha%s, %s)"):format(body, names[at + 3], read, names[at + 1])
  else
    body = ("%s = checks.vector%s%s)"):format(body, read, (param.name == "scale" and ", 1" or ", 0"):rep(3))
    for i = at + width, #names do
      body = ("%s = %s %s"):format(names[i], names[i - width + 1], body)
    end
  end
  return (spread:gsub("%$(%a+)", {
    first = names[at],
    surplus = table.concat(names, " or ", #names - width + 2),
    test = isColor and "isColor" or "isVector",
    body = body,
  }))
end

-- How many parameters a value of each type stands for.
local widths = { ["corsac.Vec"] = 3, ["corsac.Scale"] = 3, ["corsac.Color"] = 3, ["corsac.Vec2Like"] = 2 }

---@param definition reference.Function one with an overload
---@param call string how errors name it
---@param suffix string what follows each parameter's name in the code
---@return string statements on one line, for the start of its body
function overloads.prologue(definition, call, suffix)
  local names, statements, at = {}, {}, 1
  for i, param in ipairs(definition.params) do
    names[i] = param.name .. suffix
  end
  for _, param in ipairs(definition.overload) do
    if names[at] == param.name .. suffix then
      at = at + 1
    else
      local width = widths[param.type]
      assert(width and names[at + width - 1],
        ("%s in its @overload is neither the next parameter nor a vector or colour for three"):format(param.name))
      table.insert(statements, spreadAt(names, at, width, param, call))
      at = at + width
    end
  end
  assert(at == #names + 1, "its @overload leaves out a parameter")
  return table.concat(statements, " ")
end

return overloads
