-- A mesh's vertices: their format, and reading and writing them.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = core.C
local max, min, number, raise = math.max, math.min, arguments.number, arguments.raise

local vertices = { maxAttributes = 32 }

---@class love.graphics.Attribute
---@field name string
---@field type { word: string, component: integer, bytes: integer, view: string, full?: integer }
---@field components integer
---@field offset integer

---@class love.graphics.VertexFormat
---@field [integer] love.graphics.Attribute
---@field stride integer
---@field whole love.graphics.Accessors
---@field parts love.graphics.Accessors[] for each attribute, once it has been asked for

---Each takes the Vertices and an index from 0. They do not check that.
---@class love.graphics.Accessors
---@field read function
---@field write function takes the components
---@field writeTable function takes a list of them

---@class love.graphics.Vertices
---@field format love.graphics.VertexFormat
---@field count integer
---@field buffer ffi.cdata*
---@field contents any
---@field bytes any
---@field shorts any
---@field floats any

-- `component` is as gfx::Component, and `full` is what 1 is stored as.
local types = {
  float = { word = "float", component = 0, bytes = 4, view = "floats" },
  byte = { word = "byte", component = 2, bytes = 1, view = "bytes", full = 255 },
  unorm16 = { word = "unorm16", component = 4, bytes = 2, view = "shorts", full = 65535 },
}
local readType = arguments.enum("Mesh vertex data type name", types)

local function real(value, position, call)
  return number(value, position, call, 0)
end

-- NaN gives 0.
local function share(value, position, call)
  return min(max(number(value, position, call, 1), 0), 1)
end

-- Straight code for each format lets a loop over vertices compile as one trace. Only numbers go into its text.
---@return love.graphics.Accessors
local function accessorsOf(attributes, stride, firstPosition)
  local names, reads, writes, fields = {}, {}, {}, {}
  for _, attribute in ipairs(attributes) do
    local kind = attribute.type
    for component = 0, attribute.components - 1 do
      local n = #names + 1
      local offset = attribute.offset / kind.bytes + component
      local place = ("to.%s[i * %d + %d]"):format(kind.view, stride / kind.bytes, offset)
      names[n], fields[n] = "c" .. n, ("list[%d]"):format(n)
      reads[n] = kind.full and ("%s / %d"):format(place, kind.full) or place
      writes[n] = (kind.full and "%s = share(c%d, %d, call) * " .. kind.full or "%s = real(c%d, %d, call)"):format(
        place,
        n,
        firstPosition + n - 1
      )
    end
  end
  local text = [[
    local real, share = ...
    local function write(to, i, call, %s) %s end
    return {
      read = function(to, i) return %s end,
      write = write,
      writeTable = function(to, i, call, list) write(to, i, call, %s) end,
    }
  ]]
  local concat = table.concat
  text = text:format(concat(names, ", "), concat(writes, " "), concat(reads, ", "), concat(fields, ", "))
  return assert(loadstring(text, "=love.graphics.vertices"))(real, share)
end

---@type table<string, love.graphics.VertexFormat>
local formats = setmetatable({}, { __mode = "v" })

---@param list table as newMesh takes it
---@return love.graphics.VertexFormat
function vertices.format(list)
  local call, format, words = "newMesh", { stride = 0, parts = {} }, {}
  if type(list[1]) ~= "table" then
    raise("bad argument #1 to 'newMesh' (table of tables expected)")
  elseif #list > vertices.maxAttributes then
    raise(("A maximum of %d attributes can be attached at once."):format(vertices.maxAttributes))
  end
  for index = 1, #list do
    local given = arguments.table(list[index], 1, call)
    local name, kind = arguments.string(given[1], -3, call), readType(given[2], -2, call)
    local components = arguments.integer(given[3], -1, call)
    if components < 1 or components > 4 then
      raise(("Number of vertex attribute components must be between 1 and 4 (got %d)"):format(components))
    elseif vertices.attribute(format, name) then
      raise("Duplicate vertex attribute name: " .. name)
    elseif components * kind.bytes % 4 ~= 0 then
      raise("Vertex attributes must have enough components to be a multiple of 32 bits.")
    end
    format[index] = { name = name, type = kind, components = components, offset = format.stride }
    format.stride = format.stride + components * kind.bytes
    words[index] = ("%q %s %d"):format(name, kind.word, components)
  end
  local key = table.concat(words)
  if formats[key] then
    return formats[key]
  end
  format.whole, formats[key] = accessorsOf(format, format.stride, 2), format
  return format
end

---@param coordinates integer of the texture: 2, or 3 with a layer
---@return love.graphics.VertexFormat
function vertices.usualFormat(coordinates)
  return vertices.format({
    { "VertexPosition", "float", 2 },
    { "VertexTexCoord", "float", coordinates },
    { "VertexColor", "byte", 4 },
  })
end

---@param format love.graphics.VertexFormat
---@param name string
---@return love.graphics.Attribute?
function vertices.attribute(format, name)
  for _, attribute in ipairs(format) do
    if attribute.name == name then
      return attribute
    end
  end
end

---@param format love.graphics.VertexFormat
---@param index integer from 1
---@return love.graphics.Accessors
function vertices.accessorsOfAttribute(format, index)
  if not format[index] then
    raise(("Invalid vertex attribute index: %d"):format(index))
  end
  format.parts[index] = format.parts[index] or accessorsOf({ format[index] }, format.stride, 3)
  return format.parts[index]
end

---A MirroredBuffer of zeros, and its contents.
---@param bytes number
---@return ffi.cdata* buffer, any contents
function vertices.newBuffer(bytes)
  local buffer = native.own(C.corsac_love_buffer_new(), C.corsac_love_buffer_free)
  native.check(C.corsac_love_buffer_resize(buffer, bytes))
  if bytes >= 1024 then
    native.charge(2 * bytes)
  end
  return buffer, C.corsac_love_buffer_contents(buffer)
end

local shorts, floats = ffi.typeof("uint16_t*"), ffi.typeof("float*")

---@param format love.graphics.VertexFormat
---@param count integer
---@return love.graphics.Vertices
function vertices.new(format, count)
  local buffer, contents = vertices.newBuffer(count * format.stride)
  local bytes = contents.bytes
  return {
    format = format,
    count = count,
    buffer = buffer,
    contents = contents,
    bytes = bytes,
    shorts = ffi.cast(shorts, bytes),
    floats = ffi.cast(floats, bytes),
  }
end

---Says that those vertices are being written.
---@param store love.graphics.Vertices
---@param first integer from 0
---@param count integer
function vertices.change(store, first, count)
  local contents, stride = store.contents, store.format.stride
  contents.firstChanged = min(contents.firstChanged, first * stride)
  contents.endChanged = max(contents.endChanged, (first + count) * stride)
end

---@param store love.graphics.Vertices
---@param first integer from 0
---@param list table[]
---@param count integer
---@param call string
function vertices.writeAll(store, first, list, count, call)
  vertices.change(store, first, count)
  local write, checked = store.format.whole.writeTable, arguments.table
  for i = 1, count do
    write(store, first + i - 1, call, checked(list[i], -1, call))
  end
end

---Tells C++ where a mesh finds one attribute.
---@param sources ffi.cdata*
---@param name string
---@param store love.graphics.Vertices
---@param attribute love.graphics.Attribute
---@param perInstance? boolean
function vertices.addSource(sources, name, store, attribute, perInstance)
  local kind, components, offset = attribute.type.component, attribute.components, attribute.offset
  local buffer, stride = store.buffer, store.format.stride
  native.check(C.corsac_love_mesh_add(sources, name, buffer, kind, components, offset, stride, perInstance or false))
end

---@param format love.graphics.VertexFormat
---@param name string
---@return love.graphics.Attribute
function vertices.attributeToAttach(format, name)
  return vertices.attribute(format, name)
    or raise(("The specified mesh does not have a vertex attribute named '%s'"):format(name))
end

return vertices
