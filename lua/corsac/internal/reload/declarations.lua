-- Lets a file that declares FFI types run twice. LuaJIT refuses to define a struct or set a metatype again.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")

local declarations = {}

---Replaces `ffi.cdef`, `ffi.typeof` and `ffi.metatype` with versions that may be called again.
---@param note fun(first: table, latest: table): boolean told of each metatype's table; true if it may be a second one
function declarations.install(note)
  local cdef, typeof, metatype = ffi.cdef, ffi.typeof, ffi.metatype
  local declared, types, metatables = {}, {}, {}

  ---Errors are raised at the game's line, as LuaJIT's own would be.
  local function checked(ok, result)
    if not ok then
      errors.raise(result, result:find("redefine") and "a C type cannot change while the game runs; restart it" or nil)
    end
    return result
  end

  rawset(ffi, "cdef", function(text, ...)
    if not declared[text] then
      checked(pcall(cdef, text, ...))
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
    if not (note(metatables[key] or metatable, metatable) and metatables[key]) then
      checked(pcall(metatype, made, metatable))
      metatables[key] = metatable
    end
    return made
  end)
end

return declarations
