-- Live reload of Lua: runs the game's files so that they can be run again, and does that when they are saved.

local declarations = require("corsac.internal.reload.declarations")
local heap = require("corsac.internal.reload.heap")
local merge = require("corsac.internal.reload.merge")
local modules = require("corsac.internal.modules")
local native = require("corsac.internal.native")
local report = require("corsac.internal.report")
local snapshot = require("corsac.internal.reload.snapshot")

local C = native.declare("reload")

jit.off(true, true) -- snapshot.lua says why

local reload = {}

---@class corsac.internal.File
---@field path string
---@field name? string the module's; the entry file has none
---@field arguments any[]
---@field version corsac.internal.Snapshot the last good one
---@field requires table<string, true>
---@field callsRun boolean
---@field isBroken? boolean

---One run of a file's top level.
---@class corsac.internal.Load
---@field path string
---@field name? string
---@field source string
---@field arguments any[]
---@field requires table<string, true>
---@field before table<table, table> copies of the tables of others that it is likely to assign in
---@field metatypes table<table, table> those that it gave `ffi.metatype`, by the ones in force
---@field isDone? boolean

---Each comes after those that it requires.
---@type corsac.internal.File[]
local files = {}
---@type table<string, corsac.internal.File>
local byName = {}
---Innermost last.
---@type corsac.internal.Load[]
local loading = {}
---@type thread?
local rerunning
---@type corsac.internal.Launch
local host

---@param load corsac.internal.Load?
---@param object any
local function share(load, object)
  if load and not load.isDone and type(object) == "table" and not load.before[object] then
    load.before[object] = snapshot.copy(object)
  end
end

---@param file { path: string, name: string?, arguments: any[] }
---@param source string
---@return corsac.internal.Load
local function begin(file, source)
  local load = { path = file.path, name = file.name, arguments = file.arguments, source = source }
  load.requires, load.before, load.metatypes = {}, {}, {}
  share(load, _G)
  table.insert(loading, load)
  return load
end

---What a top level has assigned in the tables of others: as a list of table, key and value, and by table.
---@param load corsac.internal.Load
---@return any[][], table<table, table>
local function assignments(load)
  local list, byTable = {}, {}
  for object, before in next, load.before do
    local after = snapshot.copy(object)
    local function compare(key)
      if not rawequal(before[key], after[key]) then
        table.insert(list, { object, key, after[key] })
        byTable[object] = byTable[object] or {}
        byTable[object][key] = after[key]
      end
    end
    for key in next, after do
      compare(key)
    end
    for key in next, before do
      if after[key] == nil then
        compare(key)
      end
    end
  end
  return list, byTable
end

---@param load corsac.internal.Load
---@param exports table
---@param assigned table<table, table>
---@param older? table<any, true> all that there was before it began
---@return corsac.internal.Snapshot
local function capture(load, exports, assigned, older)
  for name, library in pairs(package.loaded) do
    if not byName[name] and name ~= load.name then
      snapshot.exclude(library)
    end
  end
  local others = {}
  for _, metatable in pairs(load.metatypes) do
    table.insert(others, metatable)
  end
  -- Functions that it handed to others, such as listeners, must share its variables too.
  for object in next, older and heap.survey(exports) or {} do
    if older and not older[object] and type(object) == "function" then
      table.insert(others, debug.getinfo(object, "S").source == "@" .. load.path and object or nil)
    end
  end
  return snapshot.take(load, exports, assigned, others, older or {})
end

---Ends a file's first load.
---@param load corsac.internal.Load
---@param exports table
---@param callsRun boolean
local function finish(load, exports, callsRun)
  if load.isDone then
    return
  end
  local list, assigned = assignments(load)
  local file = { path = load.path, name = load.name, arguments = load.arguments, requires = load.requires }
  file.version, file.callsRun, load.isDone = capture(load, exports, assigned), callsRun, true
  table.insert(files, file)
  byName[load.name or load] = file
  for _, outer in ipairs(loading) do
    for _, write in ipairs(list) do
      if outer.before[write[1]] then
        outer.before[write[1]][write[2]] = write[3]
      end
    end
  end
end

---Gives a function that runs the chunk for the first time.
---@param chunk function
---@param source string
---@param path string
---@param name? string
---@return function
local function track(chunk, source, path, name)
  return function(...)
    local load = begin({ path = path, name = name, arguments = { ... } }, source)
    local result, returned
    report.finally(function()
      result, returned = chunk(unpack(load.arguments)), true
    end, function()
      table.remove(loading)
      -- LuaJIT would refuse to load it again once it is fixed.
      if name and not returned then
        package.loaded[name] = nil
      end
    end)
    finish(load, { module = result }, false)
    share(loading[#loading], result)
    return result
  end
end

---Runs a file again, as far as its call of `run`. If that fails, it takes back what it can.
---@param file corsac.internal.File
---@param source string
---@param app corsac.App
---@return string problem, boolean? changed as from `merge.apply`
local function rerun(file, source, app)
  local older, old, exports = heap.survey(app), file.version, {}
  local load = begin(file, source)
  for object in next, old.fields do
    share(load, object)
  end
  rerunning = coroutine.create(report.try)
  local _, ok, problem = coroutine.resume(rerunning, function()
    exports.module = modules.compile(source, file.path)(unpack(file.arguments))
    if file.callsRun then
      error(file.path .. ": it no longer calls run; end it with that call", 0)
    elseif exports.module == nil and old.fields[old.exports].module ~= nil then
      error(file.path .. ": it no longer returns anything; end it with `return` and its module", 0)
    end
  end)
  if coroutine.status(rerunning) == "suspended" then
    exports.app, ok = ok, true
  end
  rerunning = nil
  while table.remove(loading) ~= load do
  end

  local list, assigned = assignments(load)
  local new = ok and capture(load, exports, assigned, older)
  for _, write in ipairs(list) do
    merge.set(write[1], write[2], load.before[write[1]][write[2]])
  end
  if not new then
    return problem
  end
  local changed = merge.apply(old, new, list, load.metatypes, app)
  file.version, file.requires = new, load.requires
  if file.name and old.exports.module ~= nil then
    package.loaded[file.name] = old.exports.module
  end
  return "", changed
end

---Handles keep some facts, such as an image's size, in fields.
---@param app corsac.App
---@param paths string[] those saved
local function refreshHandles(app, paths)
  if not (table.concat(paths, "\n") .. "\n"):gsub("[^\n]*%.lua\n", ""):find(".") then
    return
  end
  for object in next, heap.survey(app) do
    local class = type(object) == "table" and debug.getmetatable(object)
    if class and rawget(class, "_kind") and not rawget(object, "_kind") and class._refresh then
      -- It fails for one that was released.
      pcall(class._refresh, object)
    end
  end
end

---Reloads what was saved. Gives the files for which that worked, or nil if there are none.
---@param app corsac.App
---@return string[]?
function reload.poll(app)
  native.check(C.corsac_reload_poll())
  if C.corsac_result_size() == 0 then
    return nil
  end
  local paths, saved, changedModules = {}, {}, {}
  for path in native.result():gmatch("%Z+") do
    table.insert(paths, path)
    saved[path] = true
  end
  refreshHandles(app, paths)
  for _, file in ipairs({ unpack(files) }) do
    -- What broke a file may have been the lack of another.
    local source = (saved[file.path] or file.isBroken) and host.read(file.path)
    for name in pairs(file.requires) do
      source = source or changedModules[name] and file.version.source
    end
    if source then
      local problem, changed = rerun(file, source, app)
      native.check(C.corsac_reload_report(file.path, problem))
      if file.isBroken and not saved[file.path] then
        table.insert(paths, file.path)
      end
      file.isBroken, changedModules[file.name or file] = problem ~= "", changed
    end
  end
  local good = {}
  for _, path in ipairs(paths) do
    good[#good + 1] = not C.corsac_reload_has_problem(path) and path or nil
  end
  return good[1] and good
end

---Call it when the game calls `run`. It does not return to a file that is being run again.
---@param app? corsac.App
function reload.enterRun(app)
  if rerunning then
    coroutine.yield(app)
  end
  for i = #loading, 1, -1 do
    finish(loading[i], { app = i == #loading and app or nil }, true)
  end
end

reload.leaveRun = merge.restoreOrigins

---@param launch corsac.internal.Launch
function reload.install(launch)
  host, modules.track = launch, track
  local require = require
  rawset(_G, "require", function(name)
    local load = loading[#loading]
    if load and not load.isDone and type(name) == "string" then
      load.requires[name] = true
      if byName[name] and byName[name].callsRun and rerunning then
        coroutine.yield()
      elseif byName[name] then
        share(load, package.loaded[name])
      end
    end
    return require(name)
  end)
  declarations.install(function(first, latest)
    if #loading > 0 and type(latest) == "table" then
      loading[#loading].metatypes[first] = latest
    end
    return rerunning ~= nil
  end)
end

return reload
