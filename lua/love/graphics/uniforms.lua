-- Writes what a game sends into a shader's block of uniforms, where elements and columns are four numbers apart.

local arguments = require("love.internal.arguments")
local bit = require("bit")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C = native.declare("love_textures")
local max, min, number, raise, rawget, type = math.max, math.min, arguments.number, arguments.raise, rawget, type

---@class love.internal.Uniform
---@field kind "float"|"int"|"uint"|"bool"|"texture"
---@field rows integer
---@field columns integer
---@field elements integer
---@field numbers ffi.cdata* its place in the block
---@field read fun(value: any, position: integer, call: string): number
---@field binding integer of a texture, as are the rest; -1 for MainTex, which each drawing call replaces
---@field textureType string
---@field shadow boolean
---@field textures table[] the states that it holds

local uniforms = {}

local function readBoolean(value, position, call)
  return arguments.boolean(value, position, call) and 1 or 0
end

---Whole numbers wrap round, as they do in C.
local function readWhole(value, position, call)
  value = number(value, position, call)
  return value - value == 0 and bit.tobit(value - math.fmod(value, 1)) or 0
end

local kinds = { [0] = "float", "int", "uint", "bool", "texture" }
local readers = { float = number, int = readWhole, uint = readWhole, bool = readBoolean }
local textureTypes = { [0] = "2d", "array", "cube", "volume" }

---@param handle ffi.cdata*
---@return table<string, love.internal.Uniform>
function uniforms.of(handle)
  local all, found, index = {}, ffi.new("corsac_love_uniform") --[[@as any]], 0
  while C.corsac_love_shader_uniform(handle, index, found) do
    local name, kind = ffi.string(found.name), kinds[found.scalar]
    local uniform = { kind = kind, rows = found.rows, columns = found.columns, elements = found.elements }
    if kind == "texture" then
      uniform.binding, uniform.textures = name == "MainTex" and -1 or found.offset, {}
      uniform.textureType, uniform.shadow = textureTypes[found.textureKind], found.shadow
    else
      local place = C.corsac_love_shader_values(handle) + found.offset
      uniform.read, uniform.numbers = readers[kind], ffi.cast(kind == "float" and "float*" or "int32_t*", place)
    end
    all[name], index = uniform, index + 1
  end
  return all
end

---@param uniform love.internal.Uniform
---@param element integer from 0
---@param value any
---@param position integer
---@param call string
function uniforms.setVector(uniform, element, value, position, call)
  local numbers, rows, read, at = uniform.numbers, uniform.rows, uniform.read, 4 * element
  if rows == 1 then
    numbers[at] = read(value, position, call)
    return
  end
  arguments.table(value, position, call)
  numbers[at], numbers[at + 1] = read(rawget(value, 1), -1, call), read(rawget(value, 2), -1, call)
  if rows > 2 then
    numbers[at + 2] = read(rawget(value, 3), -1, call)
  end
  if rows > 3 then
    numbers[at + 3] = read(rawget(value, 4), -1, call)
  end
end

---Sets one row of a matrix, or one column, from a run of a list.
local function setLine(numbers, at, step, list, first, count)
  numbers[at] = number(rawget(list, first + 1), -1, "send")
  numbers[at + step] = number(rawget(list, first + 2), -1, "send")
  if count > 2 then
    numbers[at + 2 * step] = number(rawget(list, first + 3), -1, "send")
  end
  if count > 3 then
    numbers[at + 3 * step] = number(rawget(list, first + 4), -1, "send")
  end
end

---It has no loop, so that a game's own loop round `send` is compiled whole.
local function setMatrixLine(uniform, element, value, line, byColumns)
  local lines, count = uniform.rows, uniform.columns
  local at, step = 4 * count * element + line, 4
  if byColumns then
    lines, count, at, step = count, lines, at + 3 * line, 1
  end
  if line >= lines then
    return
  elseif type(rawget(value, 1)) == "table" then
    setLine(uniform.numbers, at, step, arguments.table(rawget(value, line + 1), -1, "send"), 0, count)
  else
    setLine(uniform.numbers, at, step, value, line * count, count)
  end
end

---@param uniform love.internal.Uniform
---@param element integer from 0
---@param value any a list of numbers, a list of lists, or a Transform
---@param position integer
---@param byColumns boolean
function uniforms.setMatrix(uniform, element, value, position, byColumns)
  local transform = uniform.rows == 4 and uniform.columns == 4 and objects.test(value, "Transform")
  if transform then
    ffi.copy(uniform.numbers + 16 * element, transform.matrix, 64)
    return
  end
  arguments.table(value, position, "send")
  setMatrixLine(uniform, element, value, 0, byColumns)
  setMatrixLine(uniform, element, value, 1, byColumns)
  setMatrixLine(uniform, element, value, 2, byColumns)
  setMatrixLine(uniform, element, value, 3, byColumns)
end

---@param shader table its state
---@param uniform love.internal.Uniform
---@param element integer from 0
---@param value any
---@param position integer
function uniforms.setTexture(shader, uniform, element, value, position)
  local texture = objects.check(value, "Texture", position, "send")
  if texture.textureType ~= uniform.textureType then
    raise(("bad argument #%d to 'send' (invalid texture type for uniform)"):format(position))
  elseif not texture.readable then
    raise("Textures with non-readable formats cannot be sampled from in a shader.")
  elseif uniform.shadow and not texture.comparison then
    raise("Depth comparison samplers in shaders can only be used with depth textures which have depth comparison set.")
  elseif texture.comparison and not uniform.shadow then
    raise("Depth textures which have depth comparison set can only be used with depth/shadow samplers in shaders.")
  end
  uniform.textures[element + 1] = texture
  C.corsac_love_send_texture(shader.handle, uniform.binding, element, texture.handle)
end

---@param uniform love.internal.Uniform
---@param data table the state of a Data, whose numbers have no gaps
---@param offset any
---@param size any
---@param position integer of `offset`
---@param byColumns boolean
---@return integer count of the elements that it set
function uniforms.setFromData(uniform, data, offset, size, position, byColumns)
  if uniform.kind == "texture" then
    raise("Uniform sampler values (textures) cannot be sent to Shaders via Data objects.")
  end
  local rows, columns = uniform.rows, uniform.columns
  local stride = 4 * rows * columns
  offset = arguments.integer(offset, position, "send", 0)
  if offset < 0 or offset >= data.size then
    raise(offset < 0 and "Offset cannot be negative." or "Offset must be less than the size of the Data.")
  end
  local count = min(math.floor((data.size - offset) / stride), uniform.elements)
  if size ~= nil then
    size = arguments.integer(size, position + 1, "send")
    count = size / stride
    if size <= 0 or size > data.size - offset then
      raise(size <= 0 and "Size must be greater than 0." or "Size and offset must fit within the Data's bounds.")
    elseif count % 1 ~= 0 then
      raise(("Size (%d) must be a multiple of the uniform's size in bytes (%d)."):format(size, stride))
    elseif count > uniform.elements then
      raise("Size must not be greater than the uniform's total size in bytes.")
    end
  elseif count == 0 then
    raise("Size to copy must be greater than 0.")
  end
  local from, to = ffi.cast("int32_t*", data.pointer + offset), ffi.cast("int32_t*", uniform.numbers)
  for index = 0, count * columns - 1 do
    local column = index % columns
    for row = 0, rows - 1 do
      to[4 * index + row] = from[byColumns and index * rows + row or (index - column) * rows + row * columns + column]
    end
  end
  return count
end

---Makes the first elements colours for the shader, which are linear if the game is gamma-correct.
---@param uniform love.internal.Uniform
---@param count integer
---@param clamps boolean
---@param isGammaCorrect boolean
function uniforms.toColors(uniform, count, clamps, isGammaCorrect)
  local numbers = uniform.numbers
  for at = 0, 4 * count - 1 do
    if at % 4 < uniform.rows then
      local value = clamps and min(max(numbers[at], 0), 1) or numbers[at]
      if isGammaCorrect and at % 4 < 3 then
        value = value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4
      end
      numbers[at] = value
    end
  end
end

return uniforms
