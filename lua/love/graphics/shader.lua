-- The class Shader, and the functions that compile one.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local dialect = require("love.graphics.dialect")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local sources = require("love.internal.sources")
local uniforms = require("love.graphics.uniforms")

local C = native.declare("love_textures")
local check, graphics, raise, select, type = objects.check, core.graphics, arguments.raise, select, type

local Shader = objects.class("Shader")

---@param source any code, a file's name, a File or a FileData
---@param position integer
---@param call string
---@return string?
local function codeOf(source, position, call)
  if type(source) == "number" then
    return tostring(source)
  elseif type(source) ~= "string" then
    return sources.accepts(source) and sources.read(source, position, call) or nil
  elseif #source > 1024 or source:find("\n") then
    return source
  end
  local found, code = pcall(sources.read, source, position, call)
  if not found and #source < 64 and source:find("^[^.]*%.[^; ]*$") then
    raise(("Could not open file %s. Does not exist."):format(source))
  end
  return found and code or source
end

---@param position integer of `first`
---@param call string
---@return string[] texts, boolean hasVertexCode, table<string, string> files the code of each argument that is a path
local function textsOf(first, second, position, call)
  core.start()
  local firstCode, secondCode = codeOf(first, position, call), codeOf(second, position + 1, call)
  if not (firstCode or secondCode) then
    arguments.string(first, position, call)
  end
  local vertex, pixel = dialect.stagesOf(firstCode, secondCode)
  if firstCode and secondCode and not vertex then
    raise("Could not parse vertex shader code (missing 'position' function?)")
  elseif firstCode and secondCode and not pixel then
    raise("Could not parse pixel shader code (missing 'effect' function?)")
  elseif not (vertex or pixel) then
    local text = "bad argument #%d to '%s' (missing 'position' or 'effect' function?)"
    raise(text:format(firstCode and position or position + 1, call))
  end
  local files = {}
  for _, given in ipairs({ { first, firstCode }, { second, secondCode } }) do
    if type(given[1]) == "string" and given[1] ~= given[2] then
      files[given[1]] = given[2]
    end
  end
  return dialect.textsOf(vertex, pixel, core.isGammaCorrect()), vertex ~= nil, files
end

---@param texts string[]
---@param hasVertexCode boolean
---@return ffi.cdata*? handle, string? stage, string? log
local function compile(texts, hasVertexCode)
  local handle = C.corsac_love_new_shader(texts[1], texts[2], texts[3], texts[4], hasVertexCode)
  if handle == nil then
    local message = ffi.string(C.corsac_error_message())
    local stage, log = message:match("^(%l+)\n(.*)")
    return nil, stage or "both", log or message
  end
  return ffi.gc(handle, C.corsac_love_free_shader)
end

---@param first any code, a file's name, a File or a FileData, with either stage or both
---@param second? any
---@return any shader
function graphics.newShader(first, second)
  local texts, hasVertexCode, files = textsOf(first, second, 1, "newShader")
  local handle, stage, log = compile(texts, hasVertexCode)
  if not handle then
    local heading = stage == "both" and "Cannot link shader program object:" or "Error validating %s shader code:"
    local lines = { heading:format(stage) }
    for line in tostring(log):gmatch("[^\n]+") do
      lines[#lines + 1] = line:gsub("^(%u+): %d+:(%d+): ", "Line %2: %1: ")
    end
    raise(table.concat(lines, "\n"))
  end
  ---@cast handle ffi.cdata*
  for path, code in pairs(files) do
    native.check(C.corsac_love_follow_shader(handle, path, code == texts[2], code == texts[4]))
  end
  local base, version = C.corsac_love_shader_base(handle), C.corsac_love_shader_version(handle)
  return (objects.new(Shader, { handle = handle, base = base, version = version, knownVersion = -1 }))
end

---@param forEs boolean the rules of desktop GLSL apply either way
---@param first any
---@param second? any
---@return boolean valid, string? problem
function graphics.validateShader(forEs, first, second)
  arguments.boolean(forEs, 1, "validateShader")
  local texts, hasVertexCode = textsOf(first, second, 2, "validateShader")
  local handle, stage, log = compile(texts, hasVertexCode)
  if handle then
    return true
  end
  local heading = stage == "both" and "Cannot compile shader:\n\n" or "Error validating %s shader:\n\n"
  return false, heading:format(stage) .. log
end

---@return string
function Shader:getWarnings()
  local warnings = ffi.string(C.corsac_love_shader_warnings(check(self, "Shader", 0, "getWarnings").handle))
  return "vertex shader:\npixel shader:\n" .. warnings
end

---Live reload may have moved them.
---@param state table
---@return table<string, love.internal.Uniform>
local function uniformsOf(state)
  if state.knownVersion ~= state.version[0] then
    state.uniforms, state.knownVersion = uniforms.of(state.handle), state.version[0]
  end
  return state.uniforms
end

---@param name string
---@return boolean
function Shader:hasUniform(name)
  return uniformsOf(check(self, "Shader", 0, "hasUniform"))[arguments.string(name, 1, "hasUniform")] ~= nil
end

---@param state table
---@param name any
---@param call string
---@return love.internal.Uniform
local function uniformOf(state, name, call)
  local text = "Shader uniform '%s' does not exist.\nA common error is to define but not use the variable."
  return uniformsOf(state)[name] or raise(text:format(arguments.string(name, 1, call))) --[[@as any]]
end

local readLayout = arguments.enum("matrix layout", { row = false, column = true })

---@param uniform love.internal.Uniform
local function setElement(state, uniform, element, value, position, byColumns, call)
  if uniform.columns > 1 then
    uniforms.setMatrix(uniform, element, value, position, byColumns)
  elseif uniform.kind == "texture" then
    uniforms.setTexture(state, uniform, element, value, position)
  else
    uniforms.setVector(uniform, element, value, position, call)
  end
end

---Any form of the call.
---@param uniform love.internal.Uniform
---@param call string
---@return integer count of the elements that it set
---@return boolean wasData
local function sendList(state, uniform, call, ...)
  local first, byColumns, value, second = 1, uniform.columns == 1, ...
  if not byColumns and type(value) == "string" then
    first, byColumns, value = 2, readLayout(value, 2, call), second
  end
  local data = objects.test(value, "Data")
  if data then
    if uniform.columns > 1 and first == 1 and type(second) == "string" then
      first, byColumns = 2, readLayout(second, 3, call)
    end
    local offset, size = select(first + 1, ...)
    return uniforms.setFromData(uniform, data, offset, size, first + 2, byColumns), true
  end
  local count = math.min(math.max(select("#", ...) - first + 1, 1), uniform.elements)
  for index = first, first + count - 1 do
    setElement(state, uniform, index - first, (select(index, ...)), index + 1, byColumns, call)
  end
  return count, false
end

---@param name string
---@param value any
---@param ... any more elements of an array, or what follows a matrix's layout or a Data
function Shader:send(name, value, ...)
  local state = check(self, "Shader", 0, "send")
  local uniform = uniformOf(state, name, "send")
  if uniform.elements == 1 and type(value) ~= "string" and not objects.test(value, "Data") then
    setElement(state, uniform, 0, value, 2, false, "send")
  else
    sendList(state, uniform, "send", value, ...)
  end
  if uniform.numbers then
    C.corsac_love_shader_changed(state.handle)
  end
end

---@param name string
---@param ... any
function Shader:sendColor(name, ...)
  local state = check(self, "Shader", 0, "sendColor")
  local uniform = uniformOf(state, name, "sendColor")
  if uniform.kind ~= "float" or uniform.columns > 1 or uniform.rows < 3 then
    raise("sendColor can only be used on vec3 or vec4 uniforms.")
  end
  local count, wasData = sendList(state, uniform, "sendColor", ...)
  uniforms.toColors(uniform, count, not wasData, core.isGammaCorrect())
  C.corsac_love_shader_changed(state.handle)
end
