-- The main.lua of the programs that both.lua runs. It runs cases.lua, and writes what the cases give as Lua.
-- luacheck: globals love case fails

local function pack(...)
  return { n = select("#", ...), ... }
end

local function pictureOf(image)
  local texels = {}
  for y = 0, image:getHeight() - 1 do
    for x = 0, image:getWidth() - 1 do
      for _, channel in ipairs({ image:getPixel(x, y) }) do
        texels[#texels + 1] = string.char(math.floor(math.min(math.max(channel, 0), 1) * 255 + 0.5))
      end
    end
  end
  return { width = image:getWidth(), height = image:getHeight(), rgba = table.concat(texels) }
end

local function spelt(value)
  local kind = type(value)
  if kind == "userdata" and getmetatable(value) and value.typeOf then
    return spelt(value:typeOf("ImageData") and pictureOf(value) or "a " .. value:type())
  elseif kind == "table" then
    local fields = {}
    for key, field in pairs(value) do
      fields[#fields + 1] = ("[%s]=%s"):format(spelt(key), spelt(field))
    end
    return "{" .. table.concat(fields, ",") .. "}"
  elseif kind == "number" then
    return value - value == 0 and ("%.17g"):format(value) or spelt(value ~= value and "NaN" or tostring(value))
  elseif kind == "string" then
    return ("%q"):format(value)
  end
  return (kind == "boolean" or kind == "nil") and tostring(value) or spelt("a " .. kind)
end

local results = {}

-- Runs `body` at once. What it returns is compared, and so is how many values that is. An ImageData is compared as a
-- picture, and another object by its type.
function case(name, body, options)
  local result = { name = name, options = options or {} }
  local ok, raised = xpcall(function()
    result.values = pack(body())
  end, debug.traceback)
  result.raised = not ok and tostring(raised) or nil
  results[#results + 1] = spelt(result)
end

-- Gives the text of the error that a call raises, without its place, or false. The name in "bad argument #1 to 'name'"
-- and the order of an enum's words are left out too, and a missing argument counts as nil.
function fails(call, ...)
  local ok, raised = pcall(call, ...)
  if ok then
    return false
  end
  local text = tostring(raised):gsub("^[^\n]-:%d+: ", ""):gsub(" to '[^']*' %(", " (")
  return (text:gsub(", expected one of: .*", ""):gsub("got no value", "got nil"))
end

function love.errorhandler(message)
  print(debug.traceback(tostring(message)))
  os.exit(1)
end

require("cases")
local file = assert(io.open(os.getenv("BOTH_RESULTS"), "wb"))
file:write("return {\n", table.concat(results, ",\n"), "}")
file:close()

function love.run()
  return function()
    return 0
  end
end
