-- How `require` finds a game's modules. Corsac's own are in `package.preload`, so they come before the game's.

local modules = {}

---LuaJIT skips a byte-order mark and a "#!" line itself. Bytecode is refused, since damaged bytecode can crash it.
---@param source string
---@param path string
---@return function
local function compile(source, path)
  local chunk, problem = load(source, "@" .. path, "t")
  if not chunk then
    problem = problem --[[@as string]]
    error(problem:find(":%d+:") and problem or path .. ": it is not Lua source; save it as UTF-8 text", 0)
  end
  return chunk
end

modules.compile = compile

---Gives what runs a file of the game. Live reload puts its own here.
---@type fun(chunk: function, source: string, path: string, name: string?): function
modules.track = function(chunk)
  return chunk
end

---@param host corsac.internal.Launch
---@param path string
---@return function
function modules.load(host, path)
  local source, problem = host.read(path)
  if not source then
    error(("cannot open %s: %s"):format(path, problem), 0)
  end
  return modules.track(compile(source, path), source, path)
end

---The files that could hold a module, best first, and the trouble with the packages that should have held it.
---@param packages corsac.internal.Package[]
---@param name string
---@return string[] paths, string[] problems
local function candidates(packages, name)
  local paths, problems = {}, {}
  local function add(stem)
    table.insert(paths, stem .. ".lua")
    table.insert(paths, stem .. "/init.lua")
  end
  for _, owner in ipairs(packages) do
    if (name .. "."):sub(1, #owner.name + 1) == owner.name .. "." then
      if not owner.folder then
        table.insert(problems, "\n\t" .. owner.problem)
      elseif name == owner.name then
        table.insert(paths, owner.folder .. "/init.lua")
      else
        add(owner.folder .. name:sub(#owner.name + 1):gsub("%.", "/"))
      end
    end
  end
  add((name:gsub("%.", "/")))
  return paths, problems
end

---Suggests the package or built-in module that `name` would have named, but for its letter case.
---@param packages corsac.internal.Package[]
---@param name string
---@return string
local function nameHint(packages, name)
  local meant
  for known in pairs(package.preload) do
    meant = known:lower() == name:lower() and known or meant
  end
  for _, owner in ipairs(packages) do
    local start = owner.name .. "."
    if (name .. "."):sub(1, #start):lower() == start:lower() then
      meant = meant or owner.name .. name:sub(#start)
    end
  end
  return meant and meant ~= name and ("\n\tdid you mean '%s'? Letter case matters"):format(meant) or ""
end

---On Windows LuaJIT would put backslashes into the paths of the modules that it finds.
local function searchWithSlashes()
  local searchPath, searchLua = package.searchpath, package.loaders[2]
  rawset(package, "searchpath", function(name, templates, separator, replacement)
    return searchPath(name, templates, separator or ".", replacement or "/")
  end)
  package.loaders[2] = function(name)
    return searchLua((name:gsub("%.", "/")))
  end
end

local shelf = "corsac.internal.bundled."

---Is told of each of LÖVE's modules once it has loaded. Live reload puts its own here.
---@type fun(name: string, module: any)
modules.loveLoaded = function() end

---Puts some of the modules that come after a game's own before them.
---@param pattern string
local function promote(pattern)
  local loaders = {}
  for name, load in pairs(package.preload) do
    loaders[name:sub(1, #shelf) == shelf and name:match(pattern, #shelf + 1) or false] = load
  end
  loaders[false] = nil
  for name, load in pairs(loaders) do
    package.preload[name] = function()
      local module = load(name)
      modules.loveLoaded(name, module)
      return module
    end
  end
end

---For a LÖVE game and its threads, in which `love`, `utf8`, `socket` and the like come first.
function modules.offerLove()
  promote(".+")
end

---Whether the `require` that is under way was called by pcall, as by a library that asks whether it is in LÖVE.
---@return boolean
local function isProbe()
  local caller = debug.getinfo(4, "f")
  return caller ~= nil and caller.func == pcall
end

---`utf8`, `socket`, `love` and the like come last, since a game may have its own.
---@param name string
---@return function?
local function searchShelf(name)
  if not (package.preload[shelf .. name] and name:find("^love")) then
    return package.preload[shelf .. name]
  elseif not isProbe() then
    promote("^love.*")
    return package.preload[name]
  end
end

---@type function?
local searchGame

---Leaves the finding of the game's modules to love.filesystem.
function modules.stopSearching()
  for index, search in ipairs(package.loaders) do
    if search == searchGame then
      table.remove(package.loaders, index)
    end
  end
end

---@param host corsac.internal.Launch
function modules.install(host)
  modules.host, modules.packages = host, host.packages
  -- No folder's name goes into these templates, where "?" and ";" would be special. The system's modules are left
  -- out, so that a game which runs here runs anywhere. lde installs packages under target/.
  package.path = "target/?.lua;target/?/init.lua"
  package.cpath = jit.os == "Windows" and "./?.dll;target/?.dll" or "./?.so;target/?.so"
  if jit.os == "Windows" then
    searchWithSlashes()
  end

  function searchGame(name)
    local paths, problems = candidates(host.packages, name)
    for _, path in ipairs(paths) do
      local source, problem = host.read(path)
      if source then
        return modules.track(compile(source, path), source, path, name)
      elseif host.exists(path) then
        error(("cannot open %s: %s"):format(path, problem), 0)
      end
      table.insert(problems, ("\n\tno file '%s'%s"):format(path, host.spellingHint(path)))
    end
    return nameHint(host.packages, name) .. table.concat(problems)
  end
  table.insert(package.loaders, 2, searchGame)
  table.insert(package.loaders, searchShelf)
end

return modules
