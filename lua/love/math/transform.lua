-- Transform. Its state has `matrix`, a `float[16]` by columns.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local C = require("corsac.internal.native").declare("love_math")
local check, number = objects.check, arguments.number
local Matrix = ffi.typeof("float[16]")
local identity, matrixBytes = Matrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), 64

local Transform = objects.class("Transform")

---@param source ffi.cdata*|string
---@return userdata transform, any matrix
local function copyOf(source)
  local matrix = Matrix()
  ffi.copy(matrix, source, matrixBytes)
  return objects.new(Transform, { matrix = matrix, isInverted = false }), matrix
end

---The matrix of a transform that is about to change.
---@param transform any
---@param call string
---@return any
local function changing(transform, call)
  local state = check(transform, "Transform", 0, call)
  state.isInverted = false
  return state.matrix
end

---@param transform any
---@param call string
---@return any
local function inverseOf(transform, call)
  local state = check(transform, "Transform", 0, call)
  if not state.isInverted then
    state.inverse, state.isInverted = state.inverse or Matrix(), true
    C.corsac_love_matrix_invert(state.matrix, state.inverse)
  end
  return state.inverse
end

local function set(matrix, call, x, y, angle, sx, sy, ox, oy, kx, ky)
  sx = number(sx, 4, call, 1)
  C.corsac_love_matrix_set(matrix, x, y, number(angle, 3, call, 0), sx, number(sy, 5, call, sx),
    number(ox, 6, call, 0), number(oy, 7, call, 0), number(kx, 8, call, 0), number(ky, 9, call, 0))
end

---@return userdata
function Transform:clone()
  return (copyOf(check(self, "Transform", 0, "clone").matrix))
end

---@return userdata
function Transform:inverse()
  return (copyOf(inverseOf(self, "inverse")))
end

---@param other userdata
function Transform:apply(other)
  C.corsac_love_matrix_multiply(changing(self, "apply"), check(other, "Transform", 1, "apply").matrix)
  return self
end

---@param other userdata
---@return userdata
function Transform:__mul(other)
  local result, matrix = copyOf(check(self, "Transform", 1, "__mul").matrix)
  C.corsac_love_matrix_multiply(matrix, check(other, "Transform", 2, "__mul").matrix)
  return result
end

---@return boolean
function Transform:isAffine2DTransform()
  local m = check(self, "Transform", 0, "isAffine2DTransform").matrix
  return math.abs(m[2] + m[3] + m[6] + m[7] + m[8] + m[9] + m[11] + m[14]) < 1e-5 and math.abs(m[10] + m[15] - 2) < 1e-5
end

---@param x number
---@param y number
function Transform:translate(x, y)
  local call = "translate"
  C.corsac_love_matrix_apply(changing(self, call), 1, 0, 0, 1, number(x, 1, call), number(y, 2, call))
  return self
end

---@param angle number
function Transform:rotate(angle)
  C.corsac_love_matrix_rotate(changing(self, "rotate"), number(angle, 1, "rotate"))
  return self
end

---@param x number
---@param y? number
function Transform:scale(x, y)
  local matrix = changing(self, "scale")
  x = number(x, 1, "scale")
  C.corsac_love_matrix_apply(matrix, x, 0, 0, number(y, 2, "scale", x), 0, 0)
  return self
end

---@param x number
---@param y number
function Transform:shear(x, y)
  local matrix = changing(self, "shear")
  x = number(x, 1, "shear")
  C.corsac_love_matrix_apply(matrix, 1, number(y, 2, "shear"), x, 1, 0, 0)
  return self
end

function Transform:reset()
  ffi.copy(changing(self, "reset"), identity, matrixBytes)
  return self
end

function Transform:setTransformation(x, y, angle, sx, sy, ox, oy, kx, ky)
  local call = "setTransformation"
  set(changing(self, call), call, number(x, 1, call, 0), number(y, 2, call, 0), angle, sx, sy, ox, oy, kx, ky)
  return self
end

local isByColumns = arguments.enum("matrix layout", { row = false, column = true })
local scratch = Matrix()

---Takes perhaps a layout, and then sixteen numbers, a list of them, or four lists of four.
function Transform:setMatrix(layout, ...)
  local matrix, hasLayout = changing(self, "setMatrix"), type(layout) == "string"
  local byColumns = hasLayout and isByColumns(layout, 1, "setMatrix")
  local list = hasLayout and ... or layout
  if type(list) ~= "table" then
    list = hasLayout and { ... } or { layout, ... }
  end
  local isNested = type(list[1]) == "table"
  for line = 0, 3 do
    local from, first = isNested and arguments.table(list[line + 1], 1, "setMatrix") or list, isNested and 0 or 4 * line
    for i = 0, 3 do
      local position = 4 * line + i + (hasLayout and 2 or 1)
      scratch[byColumns and 4 * line + i or 4 * i + line] = number(from[first + i + 1], position, "setMatrix")
    end
  end
  ffi.copy(matrix, scratch, matrixBytes)
  return self
end

---@return number ... by rows
function Transform:getMatrix()
  local m = check(self, "Transform", 0, "getMatrix").matrix
  return m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]
end

local function transformed(matrix, x, y, call)
  x, y = number(x, 1, call), number(y, 2, call)
  return C.corsac_love_matrix_point(matrix, 0, x, y), C.corsac_love_matrix_point(matrix, 1, x, y)
end

---@param x number
---@param y number
---@return number x, number y
function Transform:transformPoint(x, y)
  return transformed(check(self, "Transform", 0, "transformPoint").matrix, x, y, "transformPoint")
end

---@param x number
---@param y number
---@return number x, number y
function Transform:inverseTransformPoint(x, y)
  return transformed(inverseOf(self, "inverseTransformPoint"), x, y, "inverseTransformPoint")
end

sharing.register("Transform", "love.math", function(state)
  return ffi.string(state.matrix, matrixBytes)
end, function(bytes)
  return (copyOf(bytes .. ("\0"):rep(matrixBytes)))
end)

---love.math.newTransform.
---@return userdata
return function(x, y, angle, sx, sy, ox, oy, kx, ky)
  local call, transform, matrix = "newTransform", copyOf(identity)
  if x ~= nil then
    set(matrix, call, number(x, 1, call), number(y, 2, call), angle, sx, sy, ox, oy, kx, ky)
  end
  return transform
end
