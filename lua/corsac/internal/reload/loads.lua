-- Runs a file's top level, for the first time or again, and notes what it makes and does.

local Journal = require("corsac.internal.reload.journal")
local Text = require("corsac.internal.reload.text")
local declarations = require("corsac.internal.reload.declarations")
local effects = require("corsac.internal.reload.effects")
local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")
local modules = require("corsac.internal.modules")
local outside = require("corsac.internal.reload.outside")
local report = require("corsac.internal.report")
local snapshot = require("corsac.internal.reload.snapshot")

local next = next

local loads = {}

---@class corsac.internal.File
---@field path string
---@field name? string the module's; the entry file has none
---@field arguments any[]
---@field time integer in history, at which it had loaded
---@field source string of its last good version, which the next three describe too
---@field version corsac.internal.Snapshot
---@field journal corsac.internal.Journal
---@field requires table<string, true>
---@field run? corsac.internal.RunCall if it calls `run`, or requires a file that does
---@field editsSeen? integer
---@field isBroken? boolean

---What of a call of `run` cannot change while it lasts.
---@class corsac.internal.RunCall
---@field options? table
---@field line? integer
---@field text fun(): corsac.internal.Text

---One run of a file's top level.
---@class corsac.internal.Load
---@field path string
---@field name? string
---@field source string
---@field text fun(): corsac.internal.Text
---@field arguments any[]
---@field owner integer what stands for it in history
---@field journal corsac.internal.Journal
---@field requires table<string, true>
---@field effects corsac.internal.Effects
---@field nested corsac.internal.Snapshot[] of the files that were first loaded meanwhile
---@field metatypes table<table, table> those that it gave `ffi.metatype`, by the ones in force
---@field run? corsac.internal.RunCall
---@field isGuarded? boolean it asks whether it has run before, and so may skip some of what it did then
---@field isAlone? boolean no other file has been edited since it last ran
---@field isDone? boolean

---@type corsac.internal.File[]
loads.files = {}
---@type table<string, corsac.internal.File>
loads.byName = {}

---Innermost last.
---@type corsac.internal.Load[]
local loading = {}
local count = 0
---While a file runs again: the files loaded after it whose doings it has been shown.
---@type { shown: table<corsac.internal.File, true> }?
local again

---@return corsac.internal.Load?
local function current()
  local load = loading[#loading]
  return load and not load.isDone and load or nil
end

local function useJournal()
  local load = current()
  outside.use(load and load.journal)
end

---Puts what has happened since the last call down to `load`, or else to the running game.
---@param load corsac.internal.Load?
---@param roots table? as for `history.advance`
local function account(load, roots)
  local changes = history.advance(load and load.owner or false, roots)
  if load then
    effects.add(load.effects, changes, load.owner)
  end
end

---@param file { path: string, name: string?, arguments: any[], journal: corsac.internal.Journal? }
---@param source string
---@param saved table<string, true>
---@param say fun(message: string)
---@return corsac.internal.Load
local function begin(file, source, saved, say)
  count = count + 1
  local load, text = { path = file.path, name = file.name, arguments = file.arguments, source = source }, nil
  load.owner, load.requires, load.effects, load.nested, load.metatypes = count, {}, {}, {}, {}
  function load.text()
    text = text or Text.new(source)
    return text
  end
  load.journal = Journal.new(load, file.journal, saved, say)
  table.insert(loading, load)
  useJournal()
  return load
end

---Ends a file's first load.
---@param load corsac.internal.Load
---@param exports table
local function finish(load, exports)
  if load.isDone then
    return
  end
  account(load, { exports, load.metatypes })
  local file = { path = load.path, name = load.name, arguments = load.arguments, source = load.source, run = load.run }
  file.time, file.version, file.journal, file.requires =
    history.now(), snapshot.take(load, exports), load.journal, load.requires
  load.journal:runEndings(true)
  load.isDone = true
  table.insert(loads.files, file)
  if load.name then
    loads.byName[load.name] = file
  end
  for _, outer in ipairs(loading) do
    if not outer.isDone then
      table.insert(outer.nested, file.version)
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
    account(current(), {})
    local load = begin({ path = path, name = name, arguments = { ... } }, source, {}, error)
    local result, returned
    load.journal.chunk = chunk
    report.finally(function()
      result, returned = chunk(unpack(load.arguments)), true
    end, function()
      table.remove(loading)
      if returned then
        finish(load, { module = result })
      elseif name then
        -- LuaJIT would refuse to load it again once it is fixed.
        package.loaded[name] = nil
      end
      useJournal()
    end)
    return result
  end
end

---Whether the file's tables hold what it could not make again: connections and the like, or other files' additions.
---@param version corsac.internal.Snapshot
---@return boolean
local function isIrreplaceable(version)
  for _, other in ipairs(loads.files) do
    for object in next, other.version ~= version and other.version.effects or {} do
      if version.fields[object] then
        return true
      end
    end
  end
  return next(version.sealed) ~= nil
end

---Takes out of the past what the file's last version did there, so that the new one finds things as that one did.
---@param file corsac.internal.File
---@param text corsac.internal.Text
---@return boolean isGuarded its globals are left, since it asks for one of them before it sets it
local function takeBack(file, text)
  local globals, isGuarded = file.version.effects[_G], false
  for name in next, globals and globals.keys or {} do
    local how = type(name) == "string" and type(globals.from[name]) == "nil" and text:asksFirst(name)
    local isObject = how and not fields.isScalar(globals.to[name])
    isGuarded = isGuarded or how == "test" or isObject and isIrreplaceable(file.version) or false
  end
  for object, effect in next, file.version.effects do
    if not (isGuarded and effect == globals) then
      history.alter(object, function(copy)
        effects.undo(copy, effect)
      end)
    end
  end
  return isGuarded
end

---Does in the past what a file that was loaded later did, since the one that is running again has come to require it.
---@param file corsac.internal.File?
local function show(file)
  if not (again and file) or file.time <= history.now() or again.shown[file] then
    return
  end
  again.shown[file] = true
  for name in next, file.requires do
    show(loads.byName[name])
  end
  account(current())
  for object, effect in next, file.version.effects do
    history.alter(object, function(copy)
      effects.undo(copy, effect)
      effects.redo(copy, effect)
    end)
  end
end

---Runs a file again in the past, as far as its call of `run`. The running game is as it was afterwards.
---@param file corsac.internal.File
---@param source string
---@param saved table<string, true>
---@param say fun(message: string)
---@return corsac.internal.Load load, corsac.internal.Snapshot? made, string problem
function loads.rerun(file, source, saved, say)
  local input, output, exports = io.input(), io.output(), {}
  local load = begin(file, source, saved, say)
  history.rewind(file.time)
  load.isGuarded = takeBack(file, load.text())
  local thread = coroutine.create(report.try)
  again = { shown = {} }
  local _, ok, problem = coroutine.resume(thread, function()
    load.journal.chunk = modules.compile(source, file.path)
    exports.module = load.journal.chunk(unpack(file.arguments))
    if file.run then
      error(file.path .. ": it no longer calls run; end it with that call", 0)
    elseif exports.module == nil and file.version.fields[file.version.exports].module ~= nil then
      error(file.path .. ": it no longer returns anything; end it with `return` and its module", 0)
    end
  end)
  if coroutine.status(thread) == "suspended" then
    exports.app, ok = ok, true
  end
  again = nil
  while table.remove(loading) ~= load do
  end
  useJournal()
  account(load)
  local made = ok and snapshot.take(load, exports) or nil
  history.resume()
  load.journal:close(ok, load.isGuarded)
  if not (ok and load.journal.opensNewFiles) then
    pcall(io.input, input)
    pcall(io.output, output)
  end
  return load, made, ok and "" or problem
end

---Call it when the game calls `run`. It does not return to a file that is being run again.
---@param app corsac.App
---@param options? table
function loads.enterRun(app, options)
  local innermost = current()
  if innermost then
    innermost.run = { options = options, line = innermost.journal:currentLineNumber(), text = innermost.text }
  end
  if again then
    coroutine.yield(app)
  end
  for index = #loading, 1, -1 do
    local load = loading[index]
    load.run = load.run or { text = load.text }
    finish(load, { app = load == innermost and app or nil })
  end
  useJournal()
end

---@param require fun(name: string): any
---@return fun(name: string): any
local function noting(require)
  return function(name)
    local load = current()
    if not load or type(name) ~= "string" or package.preload[name] then
      return require(name)
    end
    load.requires[name] = true
    local file = loads.byName[name]
    if file and file.run and again then
      coroutine.yield()
    end
    show(file)
    local search = package.searchpath
    if package.loaded[name] or not (search(name, package.path) or search(name, package.cpath)) then
      return require(name)
    end
    -- A library that LuaJIT loads by itself runs only once, so nothing that it does may be taken for the file's doing.
    account(load, {})
    outside.use(nil)
    local library
    report.finally(function()
      library = require(name)
    end, function()
      local done = { path = name, owner = -1, text = load.text, effects = {}, nested = {}, metatypes = {} }
      effects.add(done.effects, history.advance(false, { library }), done.owner)
      table.insert(load.nested, snapshot.take(done, {}))
      useJournal()
    end)
    return library
  end
end

function loads.install()
  modules.track = track
  outside.install()
  rawset(_G, "require", noting(require))
  declarations.install(function(first, latest)
    if #loading > 0 and type(latest) == "table" then
      loading[#loading].metatypes[first] = latest
    end
  end, function()
    return again ~= nil
  end)
end

return loads
