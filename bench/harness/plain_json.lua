-- A JSON parser in plain Lua, of the kind that LÖVE's games carry. It finds tokens with patterns, and checks little.

local byte, find, sub = string.byte, string.find, string.sub

local escapes = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }

local function skip(text, at)
  local letter = byte(text, at)
  while letter == 32 or letter == 10 or letter == 13 or letter == 9 do
    at = at + 1
    letter = byte(text, at)
  end
  return at, letter
end

local function parseString(text, at)
  local stop = find(text, '["\\]', at + 1)
  if byte(text, stop) == 34 then
    return sub(text, at + 1, stop - 1), stop + 1
  end
  repeat
    stop = find(text, '["\\]', stop + 2)
  until byte(text, stop) == 34
  return sub(text, at + 1, stop - 1):gsub("\\(.)", escapes), stop + 1
end

local function parse(text, from)
  local at, letter = skip(text, from)
  if letter == 34 then
    return parseString(text, at)
  elseif letter == 91 or letter == 123 then
    local made, key, close = {}, 0, letter + 2
    at, letter = skip(text, at + 1)
    while letter ~= close do
      if close == 125 then
        key, at = parseString(text, (skip(text, at)))
        at = skip(text, at) + 1
      else
        key = key + 1
      end
      made[key], at = parse(text, at)
      at, letter = skip(text, at)
      at = letter == close and at or assert(letter == 44, "a comma is missing") and at + 1
    end
    return made, at + 1
  elseif letter == 116 or letter == 110 then
    return letter == 116 or nil, at + 4
  elseif letter == 102 then
    return false, at + 5
  end
  local stop = find(text, "[^%d.eE+-]", at) or #text + 1
  return assert(tonumber(sub(text, at, stop - 1))), stop
end

return function(text)
  return (parse(text, 1))
end
