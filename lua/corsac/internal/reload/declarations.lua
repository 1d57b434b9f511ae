-- Lets a file that declares FFI types run twice. LuaJIT refuses to define a struct or set a metatype again.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local foreign = require("corsac.internal.reload.foreign")

local declarations = {}

local restart = "a C type cannot change while the game runs; restart it"

---The typedefs in `text` by name. LuaJIT passes over a second one of a name with no word, whatever it says.
---@param text string
---@return table<string, string>
local function statementsOf(text)
  local statements = {}
  local bare = text:gsub("/%*.-%*/", ""):gsub("//[^\n]*", ""):gsub("%b{}", function(body)
    return (body:gsub(";", ","))
  end)
  for statement in bare:gmatch("typedef([^;]*);") do
    local name = statement:gsub("%b[]", ""):match("([%a_][%w_]*)%s*$")
    if name then
      statements[name] = statement:gsub("%s", "")
    end
  end
  return statements
end

---Replaces `ffi.cdef`, `ffi.typeof` and `ffi.metatype` with versions that may be called again.
---@param note fun(first: table, latest: table) told of each metatype's table
---@param isRerunning fun(): boolean
function declarations.install(note, isRerunning)
  local cdef, typeof, metatype = ffi.cdef, ffi.typeof, ffi.metatype
  local declared, byName, types, metatables = {}, {}, {}, {}

  ---Errors are raised at the game's line, as LuaJIT's own would be.
  local function checked(ok, result)
    if not ok then
      errors.raise(result, result:find("redefine") and restart or nil)
    end
    return result
  end

  rawset(ffi, "cdef", function(text, ...)
    if type(text) == "string" and text:find("(", 1, true) and not text:find("corsac_", 1, true) then
      foreign.noteDeclaration()
    end
    if not declared[text] then
      local statements = type(text) == "string" and select("#", ...) == 0 and statementsOf(text) or {}
      for name, statement in pairs(isRerunning() and statements or {}) do
        if (byName[name] or statement) ~= statement then
          errors.raise(("the C declaration of %s has changed"):format(name), restart)
        end
      end
      checked(pcall(cdef, text, ...))
      for name, statement in pairs(statements) do
        byName[name] = byName[name] or statement
      end
      declared[text] = select("#", ...) == 0
    end
  end)

  -- Each anonymous struct is a new type, to which the objects that the game has would not convert.
  rawset(ffi, "typeof", function(text, ...)
    if type(text) ~= "string" or select("#", ...) > 0 then
      return typeof(text, ...)
    end
    types[text] = types[text] or checked(pcall(typeof, text))
    return types[text]
  end)

  rawset(ffi, "metatype", function(name, metatable)
    local made = ffi.typeof(name)
    local key = tostring(made)
    note(metatables[key] or metatable, metatable)
    if not (isRerunning() and metatables[key]) then
      checked(pcall(metatype, made, metatable))
      metatables[key] = metatable
    end
    return made
  end)
end

return declarations
