-- Wavefront OBJ text to the arrays that `assets:mesh` takes.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("formats")

---OBJ files, as text in memory. `assets:obj` and `assets:model` load one for drawing.
---@class corsac.obj
local obj = {}

---@param numbers ffi.cdata*
---@param count ffi.cdata*
---@return number[]
local function toArray(numbers, count)
  local array = {}
  for i = 1, tonumber(count) do
    array[i] = numbers[i - 1]
  end
  return array
end

---Reads unindented `v`, `vt`, `vn` and `f` lines, and cuts each face into a fan. `assets:obj` also handles concave
---faces.
---@param text string
---@return number[] vertices `x, y, z, nx, ny, nz, u, v` for each, in order of first use
---@return integer[] indices three for each triangle, counted from 0
function obj.parse(text)
  check.string(text, "obj.parse", "text")
  local mesh = native.own(C.corsac_obj_parse(text, #text), C.corsac_obj_free)
  local vertices = toArray(C.corsac_obj_numbers(mesh), C.corsac_obj_number_count(mesh))
  local indices = toArray(C.corsac_obj_indices(mesh), C.corsac_obj_index_count(mesh))
  C.corsac_obj_free(ffi.gc(mesh, nil))
  return vertices, indices
end

return obj
