-- Meshes. `assets` makes them.

local bit = require("bit")
local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C = engine.C
local object = check.object

---Triangles. A vertex is `x, y, z, nx, ny, nz, u, v`, followed at stride 9 by `tile`. Indices count from 0.
---@class corsac.Mesh
---@field vertexCount integer
---@field indexCount integer
---@field fringeIndexCount integer of the indices that follow those
---@field stride integer 8, or 9 if its vertices have tiles
---@field vertices ffi.cdata* a copy of its floats, counted from 0
---@field indices ffi.cdata* a copy of its indices
---@field _mesh any
---@field _bytes number what the collector has been told that it holds
---@field _released? boolean
---@cpp class Mesh <corsac/mesh.hpp>
local Mesh = { _kind = "mesh" }

local Floats, Ints, Bytes = ffi.typeof("float[?]"), ffi.typeof("int32_t[?]"), ffi.typeof("uint8_t[?]")
local FloatPointer, IntPointer = ffi.typeof("const float*"), ffi.typeof("const int32_t*")
---@type any
local contents = ffi.new("corsac_mesh_contents")
local none = {}

-- The arrays are copies, so that they stay good whatever becomes of the mesh.
function Mesh.__index(self, key)
  if key ~= "vertices" and key ~= "indices" then
    return Mesh[key]
  end
  native.check(C.corsac_mesh_get_contents(self._mesh, contents))
  local count = key == "vertices" and contents.vertexCount * contents.stride or contents.indexCount
  local copy = ffi.new(key == "vertices" and Floats or Ints, count)
  ffi.copy(copy, contents[key], 4 * count)
  rawset(self, key, copy)
  return copy
end

---@param mesh corsac.Mesh
local function refresh(mesh)
  native.check(C.corsac_mesh_get_contents(mesh._mesh, contents))
  mesh.vertexCount, mesh.indexCount, mesh.stride = contents.vertexCount, contents.indexCount, contents.stride
  native.check(C.corsac_mesh_fringe_index_count(mesh._mesh, engine.out))
  mesh.fringeIndexCount = engine.out[0] --[[@as integer]]
  rawset(mesh, "vertices", nil)
  rawset(mesh, "indices", nil)
  local bytes = 48 * mesh.vertexCount + 8 * mesh.indexCount + 56 * mesh.fringeIndexCount
  if bytes > mesh._bytes then
    native.charge(bytes - mesh._bytes)
  end
  mesh._bytes = bytes
end

Mesh._refresh = refresh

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
    array[i - 1] = unit and math.min(math.max(value, 0), 1) * 255 + 0.5 or value
  end
  return array, count
end

local lastTile = 126

---@param floats any
---@param floatCount integer
---@param stride integer
---@param call string
local function checkTiles(floats, floatCount, stride, call)
  for i = 8, stride == 9 and floatCount - 1 or 0, 9 do
    if floats[i] >= lastTile + 1 and floats[i] < math.huge then
      check.refuse(call .. ": a tile is over 126, the last that a mesh can name; load the tiles' textures first")
      return
    end
  end
end

---The default stride is 8 whatever the mesh had, which would shear vertices with tiles if their count allows both.
---@param self corsac.Mesh
---@param stride any
---@param fitsBoth boolean
---@param call string
local function checkStrideGiven(self, stride, fitsBoth, call)
  if stride == nil and self.stride == 9 and fitsBoth then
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
  checkTiles(floats, floatCount, stride, call)
  return floats, floatCount, ints, indexCount, stride
end

---Takes over a mesh that was just made.
---@param pointer ffi.cdata*
---@return corsac.Mesh
function mesh.own(pointer)
  local made = setmetatable({ _mesh = native.own(pointer, C.corsac_mesh_free), _bytes = 0 }, Mesh)
  refresh(made)
  return made
end

---Makes a mesh that starts as this one, and changes and is released by itself. Use it on what `assets:obj` gives, which
---all users of that file share.
---@return corsac.Mesh
function Mesh:copy()
  return (mesh.own(C.corsac_mesh_copy(object(self, "_mesh", "mesh:copy", "self"))))
end

---Replaces the geometry, and drops the colours and fringes. What was drawn before the call keeps the old geometry.
---@param vertices number[] `{}` empties the mesh
---@param indices? integer[]
---@param stride? 8|9 8 by default, whatever it was before
function Mesh:update(vertices, indices, stride)
  local call = "mesh:update"
  local pointer = object(self, "_mesh", call, "self")
  checkStrideGiven(self, stride, type(vertices) == "table" and #vertices > 0 and #vertices % 72 == 0, call)
  native.check(C.corsac_mesh_update(pointer, mesh.readGeometry(vertices, indices, stride, call)))
  refresh(self)
end

---@param data any
---@param count any
---@param width integer
---@param pointerType ffi.ctype*
---@param name string
---@param example string
---@return ffi.cdata*? data, integer count
local function checkedData(data, count, width, pointerType, name, example)
  local call = "mesh:updateFromData"
  count = check.integer(count, call, "the count of " .. name)
  if count < 0 then
    check.wrong(count, call, "the count of " .. name, "0 or more")
  elseif count == 0 then
    return nil, 0
  end
  return memory.array(data, pointerType, 4 * width * count, call, name, example), width * count
end

---The same from FFI memory, which is copied.
---@param vertices ffi.cdata* floats
---@param vertexCount integer
---@param indices ffi.cdata* 32-bit integers
---@param indexCount integer
---@param stride? 8|9
function Mesh:updateFromData(vertices, vertexCount, indices, indexCount, stride)
  local call = "mesh:updateFromData"
  local pointer = object(self, "_mesh", call, "self")
  checkStrideGiven(self, stride, vertexCount ~= 0, call)
  stride = check.integer(stride, call, "stride", 8)
  if stride ~= 8 and stride ~= 9 then
    check.wrong(stride, call, "stride", "8, or 9 for vertices with a tile")
  end
  local floats, floatCount = checkedData(vertices, vertexCount, stride, FloatPointer, "vertices", "float[?]")
  local ints, intCount = checkedData(indices, indexCount, 1, IntPointer, "indices", "int32_t[?]")
  checkTiles(ffi.cast(FloatPointer, floats), floatCount, stride, call)
  native.check(C.corsac_mesh_update(pointer, floats, floatCount, ints, intCount, stride))
  refresh(self)
end

---Gives each vertex a colour that multiplies the tint.
---@param colors? number[]|string|ffi.cdata* r, g, b, a for each: a list from 0 to 1, or bytes; nil for no colours
function Mesh:setColors(colors)
  local call = "mesh:setColors"
  local pointer = object(self, "_mesh", call, "self")
  local count = 4 * self.vertexCount
  if type(colors) == "nil" or type(colors) == "table" then
    colors, count = copied(colors or none, Bytes, call, "colors")
  end
  native.check(C.corsac_mesh_set_colors(pointer, memory.bytes(colors, count, call, "colors"), count))
end

---Adds brush strokes along each outer or sharp edge, coloured and lit as its face. Their indices follow the mesh's own,
---so `draw:meshRange(mesh, 0, mesh.indexCount)` leaves them out.
---@param options? corsac.FringeOptions
function Mesh:setFringes(options)
  local call = "mesh:setFringes"
  native.check(C.corsac_mesh_set_fringes(object(self, "_mesh", call, "self"), read.fringes(options, call)))
  refresh(self)
end

---Removes the brush strokes of `setFringes`.
function Mesh:clearFringes()
  native.check(C.corsac_mesh_clear_fringes(object(self, "_mesh", "mesh:clearFringes", "self")))
  refresh(self)
end

---Frees the mesh now, and not when it is collected. Any later use is an error.
function Mesh:release()
  C.corsac_mesh_release(object(self, "_mesh", "mesh:release", "self"))
  self._released = true
end

return mesh
