-- The way into the engine: declarations, errors and the ownership of native objects.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")

local C = ffi.C

local native = {}

---@type table<string, boolean>
local declared = {}

---Declares the headers `src/runtime/script/c/<name>.h`, in the order given, and returns the namespace that holds their
---functions. The host offers each header's text as the module `corsac.c.<name>`.
---@param ... string
---@return any
function native.declare(...)
  for _, name in ipairs({ ... }) do
    if not declared[name] then
      ffi.cdef(require("corsac.c." .. name))
      declared[name] = true
    end
  end
  return C
end

native.declare("boundary")

---In a declared function with a body of its own, this stands for the wrapper that the build would otherwise have put
---there. It takes `self`, if any, and the declared parameters. See docs/bindings.md.
---@type fun(...): any, any, any, any, any, any, any
native.forward = nil

---Raises the error that the last failed native call left.
function native.raise()
  errors.raise(ffi.string(C.corsac_error_message()), ffi.string(C.corsac_error_hint()))
end

---@param status integer what a native call returned
function native.check(status)
  if status ~= 0 then
    native.raise()
  end
end

---Hands a new native object to the collector, or raises the error that kept it from being made.
---@param pointer ffi.cdata*
---@param free function
---@return ffi.cdata*
function native.own(pointer, free)
  if pointer == nil then
    native.raise()
  end
  return ffi.gc(pointer --[[@as ffi.cdata*]], free)
end

---Tells the collector of memory that it cannot see, so that dropped objects are freed at the pace they are made.
---@param bytes number
function native.charge(bytes)
  collectgarbage("step", math.floor(bytes / 1024))
end

---The bytes that the last native call left with `setResult`.
---@return string
function native.result()
  return ffi.string(C.corsac_result_data(), C.corsac_result_size())
end

return native
