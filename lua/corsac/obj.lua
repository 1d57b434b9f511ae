-- Wavefront OBJ text to the arrays that `assets:mesh` takes.

---OBJ files, as text in memory. `assets:obj` and `assets:model` load one for drawing.
---@class corsac.obj
local obj = {}

---Reads unindented `v`, `vt`, `vn` and `f` lines, and cuts each face into a fan. `assets:obj` also handles concave
---faces.
---@param text string
---@return number[] vertices `x, y, z, nx, ny, nz, u, v` for each, in order of first use
---@return integer[] indices three for each triangle, counted from 0
---@cpp calls formats::parseLupaObj <formats/obj.hpp>
---@cpp name "obj.parse"
---@cpp binary text
function obj.parse(text) end

return obj
