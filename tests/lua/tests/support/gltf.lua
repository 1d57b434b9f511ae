-- Writes small glTF files for tests.

local command = require("tests.support.command")
local ffi = require("ffi")

local gltf = {}

local function json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local items = {}
  for key, item in pairs(value) do
    local named = type(key) == "string"
    items[named and #items + 1 or key] = (named and json(key) .. ":" or "") .. json(item)
  end
  return (value[1] ~= nil and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local widths = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4 }

-- Gives the path of a new file. `build` returns the document, and is passed `accessor(type, numbers, asBytes)`.
function gltf.write(build, files)
  local bytes, views, accessors = "", {}, {}
  local document = build(function(kind, numbers, asBytes)
    local array = ffi.new(asBytes and "uint8_t[?]" or "float[?]", #numbers, numbers)
    table.insert(views, { buffer = 0, byteOffset = #bytes, byteLength = ffi.sizeof(array) })
    table.insert(accessors, {
      bufferView = #views - 1,
      type = kind,
      componentType = asBytes and 5121 or 5126,
      count = #numbers / widths[kind],
    })
    bytes = bytes .. ffi.string(array, ffi.sizeof(array))
    return #accessors - 1
  end)
  document.asset, document.bufferViews, document.accessors = { version = "2.0" }, views, accessors
  document.buffers = { { uri = "data.bin", byteLength = #bytes } }
  files = files or {}
  files["data.bin"], files["é model.gltf"] = bytes, json(document)
  return command.folder(files) .. "/é model.gltf"
end

-- A square from -1 to 1 that faces +Z, with its texture upright.
function gltf.square(accessor, z)
  z = z or 0
  return {
    mode = 5,
    attributes = {
      POSITION = accessor("VEC3", { -1, -1, z, 1, -1, z, -1, 1, z, 1, 1, z }),
      TEXCOORD_0 = accessor("VEC2", { 0, 1, 1, 1, 0, 0, 1, 0 }),
    },
  }
end

return gltf
