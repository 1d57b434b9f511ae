-- In a packed game, makes Lua's own file functions see the archive as the working directory.

local ffi = require("ffi")
local routes = require("corsac.internal.routes")

local packed = {}

---@alias corsac.internal.Access "read" | "load" | "write" | "update"

---Calls `use` with a real path that stands for the relative one, and gives its results, or else nil and why not.
---@alias corsac.internal.Reach fun(path: string, access: corsac.internal.Access, use: fun(real: string): ...): ...

local isWindows = jit.os == "Windows"

---@param path any
---@return boolean
local function isRelative(path)
  return type(path) == "string" and not (path:find("^/") or isWindows and (path:find("^\\") or path:find("^%a:")))
end

---@param mode any as for `io.open`
---@return corsac.internal.Access
local function accessOf(mode)
  mode = type(mode) == "string" and mode or "r"
  return mode:find("^w") and "write" or mode:find("[a+]") and "update" or "read"
end

---@param text string
---@param old string
---@param new string
---@return string
local function replace(text, old, new)
  local first, last = text:find(old, 1, true)
  return first and text:sub(1, first - 1) .. new .. text:sub(last + 1) or text
end

---A function like `original`, whose first argument is a path and which fails by giving nil and a message.
---@param reach corsac.internal.Reach
---@param original function
---@param accessFor fun(second: any): corsac.internal.Access
---@return function
local function redirect(reach, original, accessFor)
  return function(path, second)
    if not isRelative(path) then
      return original(path, second)
    end
    return reach(path, accessFor(second), function(real)
      local result, problem, code = original(real, second)
      if result then
        return result
      end
      return nil, replace(problem, real, path), code
    end)
  end
end

---@param reach corsac.internal.Reach
local function installIo(reach)
  local open = redirect(reach, io.open, accessOf)
  rawset(io, "open", open)

  local function openOrRaise(path, mode)
    local file, problem = open(path, mode)
    return file or error(problem, 3)
  end
  for name, mode in pairs({ input = "r", output = "w" }) do
    local original = io[name]
    rawset(io, name, function(...)
      if isRelative((...)) then
        return original(openOrRaise(..., mode))
      end
      return original(...)
    end)
  end

  local lines = io.lines
  rawset(io, "lines", function(...)
    if not isRelative((...)) then
      return lines(...)
    end
    local file = openOrRaise(..., "r")
    local nextLine = file:lines(select(2, ...))
    local function closingAtEnd(first, ...)
      if first == nil then
        file:close()
      end
      return first, ...
    end
    return function()
      return closingAtEnd(nextLine())
    end
  end)
end

---The game's file that `ffi.load` would find by this name if the game were not packed.
---@param name string
---@return string?
local function libraryFile(name)
  if isWindows then
    return (package.searchpath(name, "?;?.dll", ""))
  end
  -- A name with no "/" is one of the system's libraries.
  return name:find("/") and package.searchpath(name, "?", "") or nil
end

---@param reach corsac.internal.Reach
local function installOs(reach)
  local function always(access)
    return function()
      return access
    end
  end
  rawset(os, "remove", redirect(reach, os.remove, always("write")))
  local rename = os.rename
  local renameTo = redirect(reach, function(to, from)
    return rename(from, to)
  end, always("write"))
  rawset(os, "rename", redirect(reach, function(from, to)
    return renameTo(to, from)
  end, always("update")))
  rawset(package, "loadlib", redirect(reach, package.loadlib, always("load")))

  local loadLibrary = ffi.load
  rawset(ffi, "load", function(name, global)
    local path = isRelative(name) and libraryFile(name)
    if not path then
      return loadLibrary(name, global)
    end
    return assert(reach(path, "load", function(real)
      return loadLibrary(real, global)
    end))
  end)
end

local function installSearching()
  local open, loadFile = io.open, loadfile
  local function search(name, templates, separator, replacement)
    if separator ~= "" then
      name = name:gsub(((separator or "."):gsub("%p", "%%%0")), ((replacement or "/"):gsub("%%", "%%%%")))
    end
    local tried = {}
    for template in templates:gmatch("[^;]+") do
      local path = template:gsub("%?", (name:gsub("%%", "%%%%")))
      local file = open(path, "rb")
      if file then
        file:close()
        return path
      end
      table.insert(tried, ("\n\tno file '%s'"):format(path))
    end
    return nil, table.concat(tried)
  end
  rawset(package, "searchpath", search)

  ---One of LuaJIT's searchers, in Lua: it finds a file in `package[list]` and gives it to `loadFrom`.
  local function searcher(list, loadFrom)
    return function(name)
      local path, tried = search(name, package[list])
      if not path then
        return tried
      end
      local loader, problem = loadFrom(path, name)
      return loader or error(("error loading module '%s' from file '%s':\n\t%s"):format(name, path, problem), 0)
    end
  end
  local function opener(name)
    return "luaopen_" .. name:gsub("^[^-]*%-", ""):gsub("%.", "_")
  end
  package.loaders[2] = searcher("path", function(path)
    return loadFile(path)
  end)
  package.loaders[3] = searcher("cpath", function(path, name)
    return package.loadlib(path, opener(name))
  end)
  package.loaders[4] = function(name)
    local path = name:find("%.") and search(name:match("^[^.]*"), package.cpath)
    return path and package.loadlib(path, opener(name)) or nil
  end
end

---@param reach corsac.internal.Reach
function packed.install(reach)
  installIo(reach)
  installOs(reach)
  routes.loadThroughOpen()
  installSearching()
end

return packed
