-- Mesh, and drawInstanced.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local parts = require("love.graphics.parts")
local vertices = require("love.graphics.vertices")

local C, painter, graphics = core.C, core.painter, core.graphics
local check, integer, raise, type = objects.check, arguments.integer, arguments.raise, type

local Mesh = objects.class("Mesh", core.Drawable)
parts.addMethods(Mesh, "Mesh")

-- As gfx::Topology.
local readDrawMode = arguments.enum("mesh draw mode", { points = 0, triangles = 3, strip = 4, fan = 5 })
local drawModes = { [0] = "points", [3] = "triangles", [4] = "strip", [5] = "fan" }

local function drawInstances(mesh, instances)
  if mesh.isStale then
    C.corsac_love_mesh_clear(mesh.sources)
    for _, source in ipairs(mesh.attached) do
      if source.isEnabled then
        vertices.addSource(mesh.sources, source.name, source.vertices, source.attribute, source.perInstance)
      end
    end
    mesh.isStale = false
  end
  local map, texture = mesh.map, mesh.texture and mesh.texture.base
  local indices, indexBytes, total = nil, 4, mesh.vertices.count
  if map and map.count > 0 then
    indices, indexBytes, total = map.buffer, map.indexBytes, map.count
  end
  local first, count = parts.range(mesh, total)
  native.check(
    C.corsac_love_mesh_draw(mesh.sources, painter, texture, mesh.mode, first, count, instances, indices, indexBytes, 1)
  )
end

local function drawOnce(mesh)
  drawInstances(mesh, 1)
end

function graphics.drawInstanced(object, instances, x, y, r, sx, sy, ox, oy, kx, ky)
  local call = "drawInstanced"
  local mesh = check(object, "Mesh", 1, call)
  instances = integer(instances, 2, call)
  core.place(3, call, x, y, r, sx, sy, ox, oy, kx, ky)
  if instances > 0 then
    drawInstances(mesh, instances)
  end
end

local usualFormat

local function usualVertices(list)
  usualFormat = usualFormat or vertices.usualFormat(2)
  for i = 1, type(list) == "table" and #list or 0 do
    if type(list[i]) ~= "table" then
      arguments.expected(1, "newMesh", "table of tables", "table")
    end
    arguments.number(list[i][1], -8, "newMesh")
    arguments.number(list[i][2], -7, "newMesh")
  end
  return usualFormat
end

-- `given` is a count, a list or a Data.
local function newVertices(format, given)
  local data = objects.test(given, "Data")
  local count = data and math.floor(data.size / format.stride) or type(given) == "table" and #given
  if count == 0 then
    raise("Data size is too small for specified vertex attribute formats.")
  end
  count = count or integer(given, 1, "newMesh")
  if count < 1 then
    raise(("Invalid number of vertices (%d)."):format(count))
  end
  local store = vertices.new(format, count)
  if data then
    ffi.copy(store.bytes, data.pointer, count * format.stride)
  elseif type(given) == "table" then
    vertices.writeAll(store, 0, given, count, "newMesh")
  end
  return store
end

local function ownSource(store, attribute)
  return { name = attribute.name, vertices = store, attribute = attribute, isEnabled = true }
end

function graphics.newMesh(a, b, c, d)
  local call = "newMesh"
  core.start()
  if type(a) ~= "table" and type(a) ~= "number" then
    raise("bad argument #1 to 'newMesh' (table or number expected)")
  end
  local store, mode
  if type(a) == "table" and (type(b) == "table" or type(b) == "number" or type(b) == "userdata") then
    mode = readDrawMode(c, 3, call, "fan")
    core.readUsage(d, 4, call, "dynamic")
    local format = vertices.format(a)
    if type(b) ~= "number" and not objects.test(b, "Data") and not (type(b) == "table" and type(b[1]) == "table") then
      raise("bad argument #2 to 'newMesh' (expected table of tables)")
    end
    store = newVertices(format, b)
  else
    mode = readDrawMode(b, 2, call, "fan")
    core.readUsage(c, 3, call, "dynamic")
    store = newVertices(usualVertices(a), a)
  end
  local attached = {}
  for index, attribute in ipairs(store.format) do
    attached[index] = ownSource(store, attribute)
  end
  return objects.new(Mesh, {
    draw = drawOnce,
    vertices = store,
    mode = mode,
    attached = attached,
    sources = native.own(C.corsac_love_mesh_new(), C.corsac_love_mesh_free),
    isStale = true,
  })
end

---@return love.graphics.Vertices, integer index from 0
local function vertexAt(object, index, call)
  local store = check(object, "Mesh", 0, call).vertices
  index = integer(index, 1, call)
  if index < 1 or index > store.count then
    raise(("Invalid vertex index: %d"):format(index))
  end
  return store, index - 1
end

function Mesh:setVertex(index, first, ...)
  local call = "setVertex"
  local store, at = vertexAt(self, index, call)
  vertices.change(store, at, 1)
  if type(first) == "table" then
    store.format.whole.writeTable(store, at, call, first)
  else
    store.format.whole.write(store, at, call, first, ...)
  end
end

function Mesh:getVertex(index)
  local store, at = vertexAt(self, index, "getVertex")
  return store.format.whole.read(store, at)
end

function Mesh:setVertexAttribute(index, attribute, a, b, c, d)
  local call = "setVertexAttribute"
  local store, at = vertexAt(self, index, call)
  vertices.change(store, at, 1)
  vertices.accessorsOfAttribute(store.format, integer(attribute, 2, call)).write(store, at, call, a, b, c, d)
end

function Mesh:getVertexAttribute(index, attribute)
  local call = "getVertexAttribute"
  local store, at = vertexAt(self, index, call)
  return vertices.accessorsOfAttribute(store.format, integer(attribute, 2, call)).read(store, at)
end

function Mesh:setVertices(given, start, count)
  local call = "setVertices"
  local store = check(self, "Mesh", 0, call).vertices
  local first, stride, data = integer(start, 2, call, 1) - 1, store.format.stride, objects.test(given, "Data")
  count = count ~= nil and integer(count, 3, call)
  if count and count < 1 then
    raise("Vertex count must be greater than 0.")
  elseif first < 0 or first >= store.count then
    raise(("Invalid vertex start index (must be between 1 and %d)"):format(store.count))
  end
  local room = store.count - first
  count = data and (count or room) or math.min(#arguments.table(given, 1, call), count or math.huge)
  if count > room then
    raise(("Too many vertices (expected at most %d, got %d)"):format(room, count))
  elseif data then
    local bytes = math.min(data.size, count * stride)
    vertices.change(store, first, math.ceil(bytes / stride))
    ffi.copy(store.bytes + first * stride, data.pointer, bytes)
  else
    vertices.writeAll(store, first, given, count, call)
  end
end

function Mesh:getVertexCount()
  return check(self, "Mesh", 0, "getVertexCount").vertices.count
end

function Mesh:getVertexFormat()
  local list = {}
  for index, attribute in ipairs(check(self, "Mesh", 0, "getVertexFormat").vertices.format) do
    list[index] = { attribute.name, attribute.type.word, attribute.components }
  end
  return list
end

---@return table? source, integer place where it is or would go
local function findSource(mesh, name)
  for index, source in ipairs(mesh.attached) do
    if source.name == name then
      return source, index
    end
  end
  return nil, #mesh.attached + 1
end

local function sourceNamed(mesh, name, call)
  name = arguments.string(name, 1, call)
  return findSource(mesh, name) or raise(("Mesh does not have an attached vertex attribute named '%s'"):format(name))
end

function Mesh:setAttributeEnabled(name, enable)
  local call = "setAttributeEnabled"
  local mesh = check(self, "Mesh", 0, call)
  sourceNamed(mesh, name, call).isEnabled, mesh.isStale = arguments.boolean(enable, 2, call), true
end

function Mesh:isAttributeEnabled(name)
  local call = "isAttributeEnabled"
  return sourceNamed(check(self, "Mesh", 0, call), name, call).isEnabled
end

local readStep = arguments.enum("vertex attribute step", { pervertex = false, perinstance = true })

function Mesh:attachAttribute(name, object, step, itsName)
  local call = "attachAttribute"
  local mesh = check(self, "Mesh", 0, call)
  name = arguments.string(name, 1, call)
  local other, perInstance = check(object, "Mesh", 2, call), readStep(step, 3, call, "pervertex")
  for _, source in ipairs(other.attached) do
    if other ~= mesh and source.vertices ~= other.vertices then
      raise("Cannot attach a Mesh which has attached Meshes of its own.")
    end
  end
  local old, place = findSource(mesh, name)
  if place > vertices.maxAttributes then
    raise(("A maximum of %d attributes can be attached at once."):format(vertices.maxAttributes))
  end
  mesh.attached[place] = {
    name = name,
    vertices = other.vertices,
    attribute = vertices.attributeToAttach(other.vertices.format, arguments.string(itsName, 4, call, name)),
    perInstance = perInstance,
    isEnabled = not old or old.isEnabled,
  }
  mesh.isStale = true
end

function Mesh:detachAttribute(name)
  local call = "detachAttribute"
  local mesh = check(self, "Mesh", 0, call)
  local source, place = findSource(mesh, arguments.string(name, 1, call))
  if not source or source.vertices == mesh.vertices then
    return false
  end
  table.remove(mesh.attached, place)
  local own = vertices.attribute(mesh.vertices.format, source.name)
  mesh.attached[#mesh.attached + 1], mesh.isStale = own and ownSource(mesh.vertices, own), true
  return true
end

local readIndexBytes = arguments.enum("index data type", { uint16 = 2, uint32 = 4 })
local indexTypes = { [2] = ffi.typeof("uint16_t*"), [4] = ffi.typeof("uint32_t*") }

---Gives the indices to fill in. A mesh keeps one buffer for them, so that C++ sees how often they change.
local function resizeMap(mesh, count, indexBytes)
  local map = mesh.keptMap
  if not map then
    local buffer, contents = vertices.newBuffer(count * indexBytes)
    map = { buffer = buffer, contents = contents }
  elseif map.count * map.indexBytes ~= count * indexBytes then
    native.check(C.corsac_love_buffer_resize(map.buffer, count * indexBytes))
  end
  map.count, map.indexBytes = count, indexBytes
  map.contents.firstChanged, map.contents.endChanged = 0, count * indexBytes
  mesh.map, mesh.keptMap = map, map
  return ffi.cast(indexTypes[indexBytes], map.contents.bytes)
end

function Mesh:setVertexMap(first, ...)
  local call = "setVertexMap"
  local mesh, data = check(self, "Mesh", 0, call), objects.test(first, "Data")
  if first == nil then
    mesh.map = nil
  elseif data then
    local indexBytes = readIndexBytes((...), 2, call)
    local count = integer(select(2, ...) or math.floor(data.size / indexBytes), 3, call)
    if count < 1 or count * indexBytes > data.size then
      raise(("Invalid index count: %d"):format(count))
    end
    ffi.copy(resizeMap(mesh, count, indexBytes), data.pointer, count * indexBytes)
  else
    local list, most = type(first) == "table" and first or { first, ... }, mesh.vertices.count
    for i = 1, #list do
      local index = integer(list[i], list == first and -1 or i, call)
      if index < 1 or index > most then
        raise(("Invalid vertex map value: %d"):format(index))
      end
    end
    local indices = resizeMap(mesh, #list, most > 65535 and 4 or 2)
    for i = 1, #list do
      indices[i - 1] = list[i] - 1
    end
  end
end

function Mesh:getVertexMap()
  local map = check(self, "Mesh", 0, "getVertexMap").map
  if not map then
    return nil
  end
  local list, indices = {}, ffi.cast(indexTypes[map.indexBytes], map.contents.bytes)
  for i = 1, map.count do
    list[i] = indices[i - 1] + 1
  end
  return list
end

function Mesh:setTexture(texture)
  local mesh = check(self, "Mesh", 0, "setTexture")
  mesh.texture, mesh.textureObject = texture ~= nil and check(texture, "Texture", 1, "setTexture") or nil, texture
end

function Mesh:setDrawMode(mode)
  check(self, "Mesh", 0, "setDrawMode").mode = readDrawMode(mode, 1, "setDrawMode")
end

function Mesh:getDrawMode()
  return drawModes[check(self, "Mesh", 0, "getDrawMode").mode]
end
