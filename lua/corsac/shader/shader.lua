-- A game's GLSL functions, and the values of their uniforms.

local check = require("corsac.internal.check")
local ffi = require("ffi")

local Mat4 = require("corsac.math.mat4")._type

---@alias corsac.UniformValue number|boolean|corsac.Vec2|corsac.Vec3|corsac.Mat4|corsac.UniformValue[]

---A game's own GLSL, from `assets:shader`, with the values of its uniforms.
---@class corsac.Shader
---@cpp class Shader <corsac/shader.hpp>
---@cpp live static_cast<bool>(self)
local Shader = { _kind = "shader" }
Shader.__index = Shader

local setCall = "shader:set"
-- As many as the uniforms of one shader can hold, and a matrix to spare.
local maxNumbers = 4096
---@type any
local numbers = ffi.new(ffi.typeof("double[$]", maxNumbers + 16)) -- the JIT cannot take the size of a [?] array
local wanted = "a number, a boolean, a vector, a matrix, a list of these, or a texture"

---Puts the numbers of `value` after the first `count`, and gives the new count.
---@param value any
---@param count integer
---@param depth integer
---@return integer
local function append(value, count, depth)
  local kind = type(value)
  if count >= maxNumbers then
    check.wrong(value, setCall, "number " .. count + 1 .. " of the value", "at most " .. maxNumbers)
  elseif kind == "number" or kind == "boolean" then
    numbers[count] = value
    return count + 1
  elseif check.isInstance(Mat4, value) then
    for i = 0, 15 do
      numbers[count + i] = value.m[i]
    end
    return count + 16
  elseif kind == "cdata" and tonumber(value) then
    return append(check.number(value, setCall, "the value"), count, 3)
  elseif kind == "cdata" then
    numbers[count], numbers[count + 1], numbers[count + 2] = check.vector(value, setCall, "the value", 0, 0, 0)
    return count + 3
  elseif kind == "table" and value.x and depth < 3 then
    count = append(value.y, append(value.x, count, 3), 3)
    count = value.z and append(value.z, count, 3) or count
    return value.w and append(value.w, count, 3) or count
  elseif kind ~= "table" or depth == 3 or value._kind or value[1] == nil then
    check.wrong(value, setCall, depth == 0 and "the value" or "a part of the value", wanted)
  end
  -- A vector needs no loop, which would end the trace of the game's own.
  count = append(value[1], count, depth + 1)
  local length = #value
  count = length >= 2 and append(value[2], count, depth + 1) or count
  count = length >= 3 and append(value[3], count, depth + 1) or count
  count = length >= 4 and append(value[4], count, depth + 1) or count
  if length > 4 then
    for i = 5, length do
      count = append(value[i], count, depth + 1)
    end
  end
  return count
end

---@param name string
---@param values ffi.cdata* doubles
---@param count integer
---@cpp calls script::setNumbers <script/adapters/shaders.hpp>
---@cpp size values = 8 * count
---@cpp skip count
---@cpp binary name
---@cpp name "shader:set"
function Shader:_setNumbers(name, values, count) end

---@param name string
---@param image corsac.Image
---@cpp calls set
---@cpp name "shader:set"
function Shader:_setImage(name, image) end

---Gives a uniform the value that later shapes are drawn with. A vector may be a table, or its numbers in turn. Matrices
---go column by column.
---@param name string
---@param value corsac.UniformValue|corsac.Image
---@param y? number
---@param z? number
---@param w? number
---@param surplus? nil
function Shader:set(name, value, y, z, w, surplus)
  check.object(self, "_shader", setCall, "self")
  name = check.string(name, setCall, "name")
  if surplus ~= nil then
    check.wrong(surplus, setCall, "a fifth value", "more than four numbers as one list")
  elseif type(value) == "table" and value._image then
    self:_setImage(name, value --[[@as corsac.Image]])
    return
  end
  local count = append(value, 0, 0)
  count = (y ~= nil or z ~= nil or w ~= nil) and append(y, count, 1) or count
  count = (z ~= nil or w ~= nil) and append(z, count, 1) or count
  count = w ~= nil and append(w, count, 1) or count
  self:_setNumbers(name, numbers, count)
end

---Whether the shader declares that uniform.
---@param name string
---@return boolean
---@cpp binary name
function Shader:has(name) end

---Makes a shader with the same code, whose values start as this one's and then are its own. All users of a file share
---what `assets:shader` gives.
---@return corsac.Shader
function Shader:copy() end

---Gives the memory back now, and not when it is collected. Any later use is an error.
function Shader:release() end

return Shader
