-- Meshes. `assets` makes them.

local bit = require("bit")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local object = check.object

---Triangles. A vertex is `x, y, z, nx, ny, nz, u, v`, followed at stride 9 by `tile`. Indices count from 0.
---@class corsac.Mesh
---@field vertexCount integer
---@field indexCount integer
---@field fringeIndexCount integer of the indices that follow those
---@field stride integer the numbers in a vertex: 8, 9 if it has a tile, or those of the mesh's own format
---@field vertices ffi.cdata* a copy of its floats, counted from 0
---@field indices ffi.cdata* a copy of its indices
---@field attributeCount integer in its own format; 0 if it has none
---@field _released? boolean
---@cpp class Mesh <corsac/mesh.hpp>
---@cpp fields vertexCount indexCount fringeIndexCount stride attributeCount=format().size()
---@cpp bytes 48.0 * self.vertexCount() + 8.0 * self.indexCount() + 56.0 * self.fringeIndexCount()
local Mesh = { _kind = "mesh" }

---One field of the vertices of a mesh with a format of its own. Its `type` is how the GPU stores each component,
---and is "float" by default.
---@class corsac.VertexAttribute
---@field name string the engine reads "position", which every format has, "normal", "uv" and "color"
---@field components? integer 1 to 4, and 1 by default; only types of 32 bits may have 3
---@field type? "float"|"half"|"unorm8"|"snorm8"|"unorm16"|"snorm16"|"uint8"|"int8"|"uint16"|"int16"|"uint32"|"int32"
---@cpp noun attribute

---@class corsac.FringeOptions
---@field width? number how far the longest strokes stick out, in the mesh's units; 0.15 by default
---@field stroke? number how broad they are: below 1 bristles, above 1 waves
---@field angle? number an edge is sharp if its faces turn by this much; pi / 6 by default
---@field distance? number from the camera, by which they have shrunk to nothing
---@field seed? integer of the strokes' pattern
---@cpp wide seed

local Floats, Ints, Bytes = ffi.typeof("float[?]"), ffi.typeof("int32_t[?]"), ffi.typeof("uint8_t[?]")
local FloatPointer, IntPointer = ffi.typeof("const float*"), ffi.typeof("const int32_t*")
local none = {}

---@return string
---@cpp = self.vertices()
function Mesh:_vertices() end

---@return string
---@cpp = self.indices()
function Mesh:_indices() end

-- The arrays are copies, so that they stay good whatever becomes of the mesh.
function Mesh.__index(self, key)
  if key ~= "vertices" and key ~= "indices" then
    return Mesh[key]
  end
  local bytes = Mesh["_" .. key](self)
  local copy = ffi.new(key == "vertices" and Floats or Ints, #bytes / 4)
  ffi.copy(copy, bytes, #bytes)
  rawset(self, key, copy)
  return copy
end

local readFields = Mesh["_refresh"]

function Mesh:_refresh()
  readFields(self)
  -- Storing nil under an absent key would still add the key, in every update.
  if rawget(self, "vertices") or rawget(self, "indices") then
    self.vertices, self.indices = nil, nil
  end
end

function Mesh:_isLive()
  return not self._released
end

---Whether a colour is plainly in bytes, and clamping would change it. One channel alone may be a computed overshoot.
---@param r any
---@param g any
---@param b any
---@return boolean
local function losesBytes(r, g, b)
  r, g, b = tonumber(r) or 0, tonumber(g) or 0, tonumber(b) or 0
  local brightest = math.max(r, g, b)
  return brightest > 16
    and brightest <= 255
    and math.min(r + g, g + b, b + r) > 2
    and r % 1 + g % 1 + b % 1 == 0
    and r % 255 + g % 255 + b % 255 > 0
end

---Copies a flat list of numbers to an FFI array.
---@param list any
---@param Array ffi.ctype*
---@param call string
---@param name string
---@return ffi.cdata* array, integer count
local function copied(list, Array, call, name)
  local count = #(Array == Bytes and check.list or check.lupaList)(list, call, name, nil, "{ 0, 1, 0, ... }")
  ---@type any
  local array = ffi.new(Array, count)
  local whole, unit = Array == Ints, Array == Bytes
  for i = 1, count do
    local value = list[i]
    if type(value) ~= "number" or (whole and bit.tobit(value) ~= value) or (unit and value ~= value) then
      local place = ("%s[%d]"):format(name, i)
      value = (whole and check.integer or check.number)(value, call, place)
      if value ~= value then
        check.wrong(value, call, place, "a number")
      end
    end
    if unit and i % 4 == 0 and losesBytes(list[i - 3], list[i - 2], list[i - 1]) then
      check.refuse(call .. ": colors is a list of bytes, and channels run from 0 to 1; divide each by 255")
    end
    array[i - 1] = unit and math.min(math.max(value, 0), 1) * 255 + 0.5 or value
  end
  return array, count
end

---The default stride is 8 whatever the mesh had, which would shear vertices with tiles if their count allows both.
---@param self corsac.Mesh
---@param stride any
---@param fitsBoth boolean
---@param call string
local function checkStrideGiven(self, stride, fitsBoth, call)
  if stride ~= nil and self.attributeCount > 0 then
    check.refuse(call .. ": the mesh keeps the format that it was made with; pass no stride")
  elseif stride == nil and self.stride == 9 and self.attributeCount == 0 and fitsBoth then
    check.refuse(call .. ": the mesh has tiles, and the stride is 8 unless given; pass 9, or 8 to drop the tiles")
  end
end

local mesh = {}

---@param vertices any
---@param indices any
---@param stride any
---@param call string
---@return ffi.cdata* floats, integer floatCount, ffi.cdata* ints, integer indexCount, integer stride
function mesh.readGeometry(vertices, indices, stride, call)
  local floats, floatCount = copied(vertices, Floats, call, "vertices")
  local ints, indexCount = copied(indices == nil and none or indices, Ints, call, "indices")
  stride = check.integer(stride, call, "stride", 8)
  if indices == nil and floatCount >= 3 * stride and floatCount % math.max(stride, 1) == 0 then
    check.refuse(call .. ": with no indices nothing is drawn; pass three for each triangle, counted from 0")
  end
  return floats, floatCount, ints, indexCount, stride
end

---Makes a mesh that starts as this one, and changes and is released by itself. Use it on what `assets:obj` gives, which
---all users of that file share.
---@return corsac.Mesh
function Mesh:copy() end

---Its positions and indices, without its fringes.
---@return corsac.Triangles
---@cpp calls script::meshTriangles <script/adapters/models.hpp>
function Mesh:triangles() end

---@param vertices ffi.cdata*
---@param floatCount integer
---@param indices ffi.cdata*
---@param indexCount integer
---@param stride integer
---@cpp calls script::updateMesh <script/adapters/meshes.hpp>
---@cpp name "mesh:updateFromData"
---@cpp size vertices = 4 * floatCount; indices = 4 * indexCount
---@cpp skip floatCount indexCount
function Mesh:_update(vertices, floatCount, indices, indexCount, stride) end

---Replaces the geometry, and drops the colours and fringes. What was drawn before the call keeps the old geometry.
---@param vertices number[] `{}` empties the mesh
---@param indices? integer[]
---@param stride? 8|9 8 by default, whatever it was before
function Mesh:update(vertices, indices, stride)
  local call = "mesh:update"
  object(self, "_mesh", call, "self")
  checkStrideGiven(self, stride, type(vertices) == "table" and #vertices > 0 and #vertices % 72 == 0, call)
  self:_update(mesh.readGeometry(vertices, indices, stride, call))
  self:_refresh()
end

---@param data any
---@param count any
---@param width integer
---@param pointerType ffi.ctype*
---@param name string
---@param example string
---@return any data, integer count
local function checkedData(data, count, width, pointerType, name, example)
  local call = "mesh:updateFromData"
  count = check.integer(count, call, "the count of " .. name)
  if count < 0 then
    check.wrong(count, call, "the count of " .. name, "0 or more")
  elseif count == 0 then
    return "", 0
  end
  return memory.array(data, pointerType, call, name, example), width * count
end

---The same from FFI memory, which is copied.
---@param vertices ffi.cdata* floats
---@param vertexCount integer
---@param indices ffi.cdata* 32-bit integers
---@param indexCount integer
---@param stride? 8|9
function Mesh:updateFromData(vertices, vertexCount, indices, indexCount, stride)
  local call = "mesh:updateFromData"
  object(self, "_mesh", call, "self")
  checkStrideGiven(self, stride, vertexCount ~= 0, call)
  stride = check.integer(stride, call, "stride", 8)
  if stride ~= 8 and stride ~= 9 then
    check.wrong(stride, call, "stride", "8, or 9 for vertices with a tile")
  end
  local width = self.attributeCount > 0 and self.stride or stride
  local floats, floatCount = checkedData(vertices, vertexCount, width, FloatPointer, "vertices", "float[?]")
  local ints, intCount = checkedData(indices, indexCount, 1, IntPointer, "indices", "int32_t[?]")
  self:_update(floats, floatCount, ints, intCount, stride)
  self:_refresh()
end

---@param colors string|ffi.cdata*
---@param count integer
---@cpp size colors = count
---@cpp skip count
function Mesh:_setColors(colors, count) end

---Gives each vertex a colour that multiplies the tint.
---@param colors? number[]|string|ffi.cdata* r, g, b, a for each: a list from 0 to 1, or bytes; nil for no colours
function Mesh:setColors(colors)
  local call = "mesh:setColors"
  object(self, "_mesh", call, "self")
  local count = 4 * self.vertexCount
  if type(colors) == "nil" or type(colors) == "table" then
    colors, count = copied(colors or none, Bytes, call, "colors")
  end
  self:_setColors(colors --[[@as any]], count)
end

---Adds brush strokes along each outer or sharp edge, coloured and lit as its face. Their indices follow the mesh's own,
---so `draw:meshRange(mesh, 0, mesh.indexCount)` leaves them out.
---@param options? corsac.FringeOptions
function Mesh:setFringes(options)
  native.forward(self, options)
  self:_refresh()
end

---Removes the brush strokes of `setFringes`.
function Mesh:clearFringes()
  native.forward(self)
  self:_refresh()
end

---Frees the mesh now, and not when it is collected. Any later use is an error.
function Mesh:release()
  native.forward(self)
  self._released = true
end

return mesh
