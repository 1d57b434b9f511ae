-- Writes each call to stderr before it is made, where tools/monkey keeps the last few to show after a failure.

local journal = { serial = 0 }

-- By object, the call that gave it.
journal.births = setmetatable({}, { __mode = "k" })

local function show(value, depth)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "string" then
    return (("%q"):format(value:sub(1, 40)):gsub("[\n\128-\255]", "?"))
  elseif type(value) ~= "table" then
    return tostring(value):gsub(": 0x%x+", "") .. (journal.births[value or false] or "")
  end
  local items = {}
  for key, field in pairs(depth < 3 and value or {}) do
    items[#items + 1] = (type(key) == "number" and "" or tostring(key) .. " = ") .. show(field, depth + 1)
  end
  return "{" .. table.concat(items, ", "):sub(1, 500) .. "}"
end

-- Gives the line too.
function journal.call(name, arguments)
  local shown = {}
  for index = 1, arguments.n do
    shown[index] = show(arguments[index], 0)
  end
  local line = ("%s(%s)"):format(name, table.concat(shown, ", "))
  journal.serial = journal.serial + 1
  io.stderr:write(("#%d %s\n"):format(journal.serial, line))
  return line
end

function journal.say(format, ...)
  io.stderr:write(format:format(...) .. "\n")
end

return journal
