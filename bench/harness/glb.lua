-- Writes GLB files, for scenes that make their models in code.

local ffi = require("ffi")

local glb = {}

function glb.append(list, ...)
  for i = 1, select("#", ...) do
    list[#list + 1] = select(i, ...)
  end
  return list
end

local function bytesOf(ctype, values)
  local array = ffi.new(ctype .. "[?]", #values)
  for i = 1, #values do
    array[i - 1] = values[i]
  end
  return ffi.string(array, ffi.sizeof(array))
end

-- Keys are sorted, so that the same document always gives the same bytes.
local function encode(value)
  if type(value) ~= "table" then
    return (type(value) == "string" and '"%s"' or "%s"):format(value)
  end
  local items, isList = {}, value[1] ~= nil
  for key, item in pairs(value) do
    items[isList and key or #items + 1] = (isList and "" or encode(key) .. ":") .. encode(item)
  end
  if not isList then
    table.sort(items)
  end
  return (isList and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local components = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local componentTypes = { float = 5126, uint8_t = 5121, uint16_t = 5123, uint32_t = 5125 }

-- `build` returns the document, and is passed `accessor(shape, numbers, ctype = "float")`, which gives an index.
function glb.write(path, build)
  local pieces, size, views, accessors = {}, 0, {}, {}
  local document = build(function(shape, numbers, ctype)
    local width, bytes = components[shape], bytesOf(ctype or "float", numbers)
    local accessor = { bufferView = #views, type = shape, count = #numbers / width }
    accessor.componentType = componentTypes[ctype or "float"]
    -- glTF wants the range of positions and of times.
    for i = 1, not ctype and width <= 3 and #numbers or 0 do
      local at, low, high = (i - 1) % width + 1, accessor.min or {}, accessor.max or {}
      low[at], high[at] = math.min(low[at] or math.huge, numbers[i]), math.max(high[at] or -math.huge, numbers[i])
      accessor.min, accessor.max = low, high
    end
    table.insert(accessors, accessor)
    table.insert(views, { buffer = 0, byteOffset = size, byteLength = #bytes })
    table.insert(pieces, bytes .. ("\0"):rep(-#bytes % 4))
    size = size + #pieces[#pieces]
    return #accessors - 1
  end)
  document.asset, document.buffers = { version = "2.0" }, { { byteLength = size } }
  document.accessors, document.bufferViews = accessors, views
  local json = encode(document)
  json = json .. (" "):rep(-#json % 4)
  local file = assert(io.open(path, "wb"))
  assert(file:write("glTF", bytesOf("uint32_t", { 2, 28 + #json + size, #json }), "JSON", json))
  assert(file:write(bytesOf("uint32_t", { size }), "BIN\0", table.concat(pieces)))
  file:close()
end

-- The model of such a document, from a file that is then removed.
function glb.load(assets, job, build)
  local path = job.picturePath .. ".glb"
  glb.write(path, build)
  local model = assets:model(path)
  os.remove(path)
  return model
end

return glb
