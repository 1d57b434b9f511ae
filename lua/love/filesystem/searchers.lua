-- How `require` finds the modules of a LÖVE game.

local arguments = require("love.internal.arguments")
local disk = require("love.filesystem.disk")
local ffi = require("ffi")
local modules = require("corsac.internal.modules")
local native = require("corsac.internal.native")

local searchers = {}

---Bytecode is allowed, since games ship it.
---@param source string
---@param path string
---@return function
function searchers.compile(source, path)
  local chunk, problem = loadstring(source, "@" .. path)
  return chunk or arguments.raise(("Syntax error: %s\n"):format(problem)) --[[@as function]]
end

---@param template string
---@param mark string a pattern
---@param name string
---@return string
local function filled(template, mark, name)
  return (template:gsub(mark, (name:gsub("%%", "%%%%"))))
end

---@param name string
local function findLua(name)
  local stem = name:gsub("%.", "/")
  for template in disk.current().requirePath:gmatch("[^;]+") do
    local path = filled(template, "%?", stem)
    local isRead, source = disk.read(path, true), native.result()
    if isRead then
      return modules.track(searchers.compile(source, path), source, path, name)
    elseif disk.info(path) == "file" then
      arguments.raise(source)
    end
  end
  return ("\n\tno '%s' in LOVE game directories."):format(stem)
end

---@param name string
local function findLibrary(name)
  local stem, symbol = name:gsub("%.", "/"), name:gsub("%.", "_")
  for template in disk.current().cRequirePath:gmatch("[^;]+") do
    local path = filled(filled(template, "%?%?", stem .. (jit.os == "Windows" and ".dll" or ".so")), "%?", stem)
    local folder = disk.info(path) ~= "directory" and disk.realDirectory(path)
    if folder then
      -- In a packed game, `loadlib` finds a relative path in the archive.
      for _, library in ipairs({ folder .. "/" .. path, "./" .. path }) do
        local opener, _, stage = package.loadlib(library, "loveopen_" .. symbol)
        if opener or stage == "init" then
          return opener or package.loadlib(library, "luaopen_" .. symbol)
            or ("\n\tC library '%s' is incompatible."):format(stem)
        end
      end
    end
  end
  return ("\n\tno file '%s' in LOVE paths."):format(stem)
end

---Puts them just after `package.preload`, once.
function searchers.install()
  for _, searcher in ipairs(package.loaders) do
    if searcher == findLua then
      return
    end
  end
  table.insert(package.loaders, 2, findLua)
  table.insert(package.loaders, 3, findLibrary)
  -- On Windows, libraries look for PhysicsFS in love.dll.
  local loadLibrary = ffi.load
  rawset(ffi, "load", function(name, global)
    return name == "love" and ffi.C or loadLibrary(name, global)
  end)
end

return searchers
