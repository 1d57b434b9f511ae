-- Starts one side of one scene in a process of its own, so that no scene inherits another's traces or garbage.

local process = {}

local function quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

function process.shell(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = quote(word)
  end
  local pipe = assert(io.popen(table.concat(quoted, " ") .. ' 2>&1; echo "status $?"'))
  local output, status = pipe:read("*a"):match("^(.*)status (%d+)\n$")
  pipe:close()
  return status == "0", output
end

-- The path of the program that bench/NAME.cpp is built into.
function process.program(name)
  return arg[-1]:match(".*/") .. "bench/" .. name
end

function process.fields(output)
  local fields = {}
  for key, value in output:gmatch("bench%.(%w+)=([^\n]*)") do
    fields[key] = tonumber(value) or value
  end
  return fields
end

-- Gives the fields that harness.measure printed and the picture, or nil and the process's output. An
-- idiom is run on LÖVE, unless `onCorsac`.
function process.run(scene, idiom, settings, onCorsac)
  local words = { arg[-1], "run", idiom and "love" or "corsac_side.lua", "--headless", unpack(settings.corsacOptions) }
  table.insert(words, "--")
  if idiom and not onCorsac then
    -- Corsac draws off screen and in silence, so LÖVE does too.
    words = { "env", "SDL_VIDEODRIVER=offscreen", "ALSOFT_DRIVERS=null", "love", "love" }
  end
  local path = os.tmpname()
  local seconds = settings.quick and 0 or settings.seconds
  for _, word in ipairs({ scene.name, idiom and idiom.name or "corsac", seconds, settings.font, path }) do
    table.insert(words, word)
  end

  local succeeded, output = process.shell(words)
  local file = assert(io.open(path, "rb"))
  local rgba = file:read("*a")
  file:close()
  os.remove(path)

  local result = process.fields(output)
  if not (succeeded and result.frameMs) then
    return nil, output
  end
  result.picture = { width = result.width, height = result.height, rgba = rgba }
  return result
end

return process
