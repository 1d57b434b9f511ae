-- Writes each call to stderr before it is made, where tools/monkey keeps the last few to show after a failure.

local api = require("api")
local pool = require("pool")

local journal = {}

local function show(value, depth)
  local notes = pool.notes(value)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "string" then
    local start = value:sub(1, 40):gsub('[%c"\\\128-\255]', function(character)
      return ("\\%03d"):format(character:byte())
    end)
    return ('"%s"%s'):format(start, #value > 40 and (" --[[%d bytes]]"):format(#value) or "")
  elseif type(value) == "table" and not rawget(value, "_kind") and not (notes and getmetatable(value)) then
    if depth > 3 then
      return "{...}"
    end
    local items = {}
    for i = 1, math.min(#value, 80) do
      items[i] = show(rawget(value, i), depth + 1)
    end
    for _, key in ipairs(api.sortedKeys(value)) do
      table.insert(items, key .. " = " .. show(value[key], depth + 1))
    end
    return "{" .. table.concat(items, ", "):sub(1, 2000) .. "}"
  elseif notes and type(value) ~= "cdata" then
    return notes.name .. (rawget(value, "y") and tostring(value) or "")
  end
  return type(value) == "function" and "function" or (tostring(value):gsub(": 0x%x+", ""))
end

-- Gives the line too.
function journal.call(serial, entry, arguments)
  local shown = {}
  for i = 1, arguments.n do
    shown[i] = show(arguments[i], 0)
  end
  local line = ("%s(%s)"):format(entry.name, table.concat(shown, ", "))
  io.stderr:write(("#%d %s\n"):format(serial, line))
  return line
end

function journal.say(format, ...)
  io.stderr:write(format:format(...) .. "\n")
end

return journal
