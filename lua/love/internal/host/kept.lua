-- Games empty `package.loaded` to start afresh. Corsac's modules must run only once, since they hold the engine's
-- state and declare C types, so `require` still finds them, and Lua's own libraries, behind that table.

local kept = {}

---@type table<string, any>
local modules = {}

---@param name any
---@return boolean
local function isOwn(name)
  return package.preload[name] ~= nil and (name:find("^corsac") or name:find("^love")) ~= nil
end

function kept.install()
  for name, module in pairs(package.loaded) do
    if isOwn(name) or rawget(_G, name) == module or name == "ffi" or name == "jit.opt" then
      modules[name] = module
    end
  end
  for name, open in pairs(package.preload) do
    if isOwn(name) then
      package.preload[name] = function(...)
        local module = open(...)
        modules[name] = module == nil or module
        return module
      end
    end
  end
  setmetatable(package.loaded, { __index = modules })
end

---Makes the next `require` run a module again.
---@param name string
function kept.forget(name)
  package.loaded[name], modules[name] = nil, nil
end

return kept
