-- Sends a top level's dealings with files, saves, clocks, random numbers and sound through its journal.

local Journal = require("corsac.internal.reload.journal")
local fields = require("corsac.internal.reload.fields")
local foreign = require("corsac.internal.reload.foreign")
local history = require("corsac.internal.reload.history")
local routes = require("corsac.internal.routes")
local watching = require("corsac.internal.watching")
local worlds = require("corsac.internal.reload.worlds")

local outside = {}

---That of the top level that is running.
---@type corsac.internal.Journal?
local journal

---The files that the game has written, whose changes are therefore no edits.
---@type table<string, true>
local written = {}
---The Lua files that are watched only because a top level has read them.
---@type table<string, true>
local watched = {}

local maxKeptBytes = 2 ^ 26
-- A top level that has drawn this many frames is a game's loop, whose journal would grow without end.
local framesOfALoop = 100
-- Lua's own, before they are replaced.
local open, remove, temporaryName = io.open, os.remove, os.tmpname

---@class corsac.internal.Rule
---@field key? fun(name: string, ...: any): string in place of all the arguments
---@field before? fun(journal: corsac.internal.Journal, ...: any): any precedes a new call, and gives true to skip it
---@field after? fun(result: any) follows a new call
---@field undo? fun(result: any)

---@param owner table
---@param field string
---@param name string
---@param rule? corsac.internal.Rule
local function wrap(owner, field, name, rule)
  local original = owner[field]
  rule = rule or {}
  rawset(owner, field, function(...)
    if not journal then
      return original(...)
    end
    local call, isKept = journal:enter((rule.key or Journal.keyOf)(name, ...))
    if isKept then
      return Journal.give(call, name)
    elseif rule.before and rule.before(journal, ...) then
      return Journal.keep(call)
    end
    call.undo = rule.undo
    if not rule.after then
      return Journal.keep(call, original(...))
    end
    rule.after((Journal.keep(call, original(...))))
    return Journal.give(call, name)
  end)
end
outside.wrap = wrap

---For a function that looks at a file. What the game has written is no edit, but a change to any other file is.
---@param owner table
---@param field string
---@param name string
function outside.wrapReading(owner, field, name)
  local look, lastSeen = owner[field], {}
  wrap(owner, field, name, {
    key = function(_, path, ...)
      if path == nil or select("#", ...) > 0 then
        return Journal.keyOf(name, path, ..., (look(path, ...)))
      elseif not (written[path] and lastSeen[path]) then
        lastSeen[path] = Journal.keyOf(name, path, (look(path)))
      end
      return lastSeen[path]
    end,
  })
end

---For a function that changes a file. As with a save, the bytes do not count.
---@param owner table
---@param field string
---@param name string
function outside.wrapWriting(owner, field, name)
  wrap(owner, field, name, {
    key = function(call, path)
      return Journal.keyOf(call, path)
    end,
  })
  local change = owner[field]
  owner[field] = function(path, ...)
    written[tostring(path)], written[field == "rename" and tostring((...)) or ""] = true, true
    return change(path, ...)
  end
end

---@param path string
---@return string|false|nil bytes false if there is no such file, and nil if they cannot be kept
local function contentsOf(path)
  local file = open(path, "rb")
  if not file then
    return false
  end
  local size = file:seek("end")
  local bytes = size and size <= maxKeptBytes and file:seek("set") and file:read("*a") or nil
  file:close()
  return bytes
end

---@param path any
---@return boolean
local function isDevice(path)
  local top = type(path) == "string" and not path:find("^/dev/shm/") and path:match("^/(%a+)/")
  return top == "dev" or top == "proc"
end

---Whether a file that the earlier version read has been edited, and is to be read again.
---@param running corsac.internal.Journal
---@param path string
---@param bytes string|false
---@return boolean
local function isEdited(running, path, bytes)
  if written[path] or contentsOf(path) == bytes then
    return false
  elseif running.saved[path] or watched[path] then
    return true
  end
  running.say(("%s has changed, but is read as it was; call corsac.watch(%q) to follow its edits"):format(path, path))
  return false
end

---A file that the earlier version used is given as a copy of what that one found, which may be written to in safety.
---@type corsac.internal.Route
local function route(path, access)
  written[path] = written[path] or access ~= "read" or nil
  if not journal or isDevice(path) then
    return path
  elseif journal.files[path] then
    return journal.standIns[path] or path
  end
  local kept = journal.earlier and journal.earlier.files[path]
  if kept and kept.bytes ~= nil and isEdited(journal, path, kept.bytes) then
    kept, journal.readsAnew = nil, true
  end
  if not kept or kept.bytes == nil and access == "read" then
    journal.files[path], journal.opensNewFiles = { bytes = access ~= "write" and contentsOf(path) }, true
    if access == "read" and path:find("%.lua$") then
      watched[path] = true
      watching.watch(path)
    end
    return path
  end
  local standIn = temporaryName()
  local file = assert(open(standIn, "wb"))
  assert(file:write(kept.bytes or ""))
  file:close()
  journal.files[path], journal.standIns[path] = kept, standIn
  if not kept.bytes then
    remove(standIn)
  end
  return standIn
end

local function wrapStreams()
  local streams = {
    read = function(_, original, ...)
      return original(...)
    end,
  }
  wrap(streams, "read", "file:read", {
    key = function(_, name, _, _, ...)
      return Journal.keyOf(name, ...)
    end,
  })
  local mark, popen, routedOpen = routes.interceptStreams(streams.read), io.popen, io.open
  rawset(io, "open", function(path, ...)
    if journal and isDevice(path) then
      return mark(path, routedOpen(path, ...))
    end
    return routedOpen(path, ...)
  end)
  rawset(io, "popen", function(...)
    if not journal then
      return popen(...)
    end
    local key = Journal.keyOf("io.popen", ...)
    if select(2, journal:enter(key)) then
      return mark(key, io.tmpfile())
    end
    journal.opensNewFiles = true
    return mark(key, popen(...))
  end)
end

local function wrapRandom()
  wrap(math, "randomseed", "math.randomseed", {
    before = function(running)
      running.isReseeded = true
    end,
  })
  local random, randomseed = math.random, math.randomseed
  rawset(math, "randomseed", function(...)
    if journal then
      journal.streams = {}
    end
    return randomseed(...)
  end)
  rawset(math, "random", function(...)
    local count, low, high = select("#", ...), ...
    if count == 1 then
      low, high = 1, low
    end
    if not journal or count > 0 and not (tonumber(low) and tonumber(high)) then
      return random(...)
    end
    -- As LuaJIT works it out.
    local fraction = journal:fraction(random)
    return count == 0 and fraction or math.floor(fraction * (high - low + 1)) + low
  end)
end

---Makes the rule for a call that writes the save whose name is its argument at `position`. Its data does not count: an
---edit must not put back what was loaded when the game started.
---@param position integer
---@return corsac.internal.Rule
local function saving(position)
  return {
    key = function(name, ...)
      return Journal.keyOf(name, (select(position, ...)))
    end,
    before = function(running, ...)
      local name = select(position, ...)
      local earlier = running.earlier
      if earlier and (earlier.calls[Journal.keyOf("storage.load", name)] or position == 2) then
        running.say(("a reload does not write the save %q; restart to write it"):format(tostring(name)))
        return true
      end
    end,
  }
end

---Makes the rule for a call whose result, if any, has that method for when a later version no longer makes the call.
---@param method string
---@return corsac.internal.Rule
local function undoneBy(method)
  return {
    undo = function(result)
      return result and result[method](result)
    end,
  }
end

---By the name of one of Corsac's modules, what wraps its functions.
---@type table<string, fun(module: table)>
local modules = {
  corsac = function(corsac)
    wrap(corsac, "now", "corsac.now")
  end,
  ["corsac.draw"] = function(Draw)
    local endFrame = Draw.endFrame
    function Draw.endFrame(draw)
      if journal then
        journal.frames = journal.frames + 1
        if journal.frames == framesOfALoop then
          io.stderr:write("corsac: --watch: a game with a loop of its own is not reloaded; use corsac.run\n")
          outside.use(nil)
        end
      end
      return endFrame(draw)
    end
  end,
  ["corsac.files"] = function(files)
    for field, name in pairs({ _read = "files.read", info = "files.info", exists = "files.exists" }) do
      outside.wrapReading(files, field, name)
    end
    for _, name in ipairs({ "write", "append", "makeFolder", "rename", "remove" }) do
      outside.wrapWriting(files, name, "files." .. name)
    end
    for _, name in ipairs({ "mount", "mountBytes", "unmount" }) do
      wrap(files, name, "files." .. name)
    end
  end,
  ["corsac.threads"] = function(threads)
    wrap(threads, "channel", "threads.channel")
    for _, name in ipairs({ "push", "supply", "pop", "peek", "wait", "count", "clear" }) do
      wrap(threads._Channel, name, "channel:" .. name)
    end
    for _, name in ipairs({ "start", "startFromString" }) do
      wrap(threads, name, "threads." .. name, undoneBy("stop"))
    end
  end,
  ["corsac.net"] = function(net)
    for _, name in ipairs({ "send", "poll" }) do
      wrap(net._Host, name, "host:" .. name)
    end
    wrap(net, "listen", "net.listen", undoneBy("close"))
    wrap(net, "connect", "net.connect", undoneBy("close"))
  end,
  ["corsac.internal.bundled.enet"] = function(enet)
    wrap(enet, "host_create", "enet.host_create", undoneBy("destroy"))
  end,
  ["corsac.internal.bundled.socket"] = function(socket)
    wrap(socket, "bind", "socket.bind", undoneBy("close"))
  end,
  ["corsac.math.random"] = function(Random)
    wrap(Random, "_freshSeed", "freshSeed")
  end,
  ["corsac.replay"] = function(replay)
    local value = replay.value
    -- `read` is not called again, so the C calls in it need not be kept.
    function replay.value(...)
      foreign.use(nil)
      local succeeded, result = pcall(value, ...)
      foreign.use(journal)
      if not succeeded then
        error(result, 0)
      end
      return result
    end
    wrap(replay, "value", "replay.value")
  end,
  ["corsac.storage"] = function(storage)
    for _, name in ipairs({ "exists", "remove", "list", "setIdentity", "useTemporaryFolder" }) do
      wrap(storage, name, "storage." .. name)
    end
    -- Its tables are made again, with the classes of the version that is running.
    wrap(storage, "_read", "storage.load")
    local free = storage._free
    function storage._free(save)
      if not journal then
        free(save)
      end
    end
    wrap(storage, "save", "storage.save", saving(1))
  end,
  ["corsac.terrain"] = function(Terrain)
    wrap(Terrain, "save", "terrain:save", saving(2))
  end,
  ["corsac.audio"] = function(audio)
    for name, value in pairs(fields.copy(audio)) do
      if type(value) == "function" then
        wrap(audio, name, "audio." .. name)
      end
    end
  end,
  ["corsac.audio.clip"] = function(clip)
    for _, class in ipairs({ clip.Sound, clip.Music }) do
      wrap(class, "play", class._playCall, {
        undo = function(voice)
          voice:stop()
        end,
      })
    end
  end,
}

for _, name in ipairs(worlds.makers) do
  modules[name] = function(module)
    local new = module.new
    function module.new(options)
      return journal and worlds.new(journal, name, new, options) or new(options)
    end
  end
  -- Their methods are wrapped in a file's first run too.
  for _, class in ipairs(worlds.classes) do
    modules[name .. "." .. class] = package.preload[name .. "." .. class] and function(methods)
      history.classes[methods] = true
      outside.use(journal)
    end or nil
  end
end

---A Random that another file or the game made draws the same numbers again, and then goes on from where it was.
---@param running corsac.internal.Journal
---@param generator any
local function rewindGenerator(running, generator)
  if not running.generators[generator] then
    local kept = running.earlier and running.earlier.generators[generator]
    running.generators[generator] = { first = "" }
    local state = generator:state()
    running.generators[generator] = { first = kept and kept.first or state, running = kept and state }
    generator:setState(kept and kept.first or state)
  end
end

---@param call corsac.internal.Call
---@param mayFill boolean it was given a table or FFI data, which it may have written its results to
local function keepUnlessFilled(call, mayFill, ...)
  if not mayFill or select("#", ...) == 0 then
    Journal.keep(call, ...)
  end
  return ...
end

---Wraps a method for the objects that the running top level did not make, such as the game's terrain.
---@param name string
---@param method function
---@return function
local function wrapMethod(name, method)
  return function(object, ...)
    if journal and fields.isInWorld(object) then
      return worlds.call(journal, name, method, object, ...)
    end
    local owner = journal and history.ownerOf(object)
    if not journal or owner == nil or owner == journal.owner then
      return method(object, ...)
    elseif type(object) == "table" and object._kind == "Random" then
      -- A loop on the way here would make the JIT give up for good on a game's function that draws many numbers.
      rewindGenerator(journal, object)
      return method(object, ...)
    elseif not fields.isSealed(object) then
      return method(object, ...)
    end
    local call = journal:enter(Journal.keyOf(name, Journal.idOf(object), ...))
    if call.results then
      return Journal.give(call, name)
    end
    local mayFill = false
    for index = 1, select("#", ...) do
      mayFill = mayFill or not fields.isScalar((select(index, ...)))
    end
    return keepUnlessFilled(call, mayFill, method(object, ...))
  end
end

---By class, its methods, while they are wrapped. That is only while a top level runs, since games call them in bulk.
---@type table<table, table<string, function>>
local unwrapped = {}

---Says whose top level is running, if any.
---@param running? corsac.internal.Journal
function outside.use(running)
  journal = running and running.frames < framesOfALoop and running or nil
  foreign.use(journal)
  for class in pairs(journal and history.classes or {}) do
    -- These two make objects, which must follow the file.
    if not unwrapped[class] and class._kind ~= "assets" and class._kind ~= "draw" then
      unwrapped[class] = {}
      for name, method in pairs(class) do
        if type(method) == "function" and name:find("^%a") and name ~= "new" and name ~= "play" then
          unwrapped[class][name], class[name] = method, wrapMethod(name, method)
        end
      end
    end
  end
  for class, methods in pairs(journal and {} or unwrapped) do
    unwrapped[class] = nil
    for name, method in pairs(methods) do
      class[name] = method
    end
  end
end

---Whether a save of this file was the game's own doing, and nobody asked to hear of it.
---@param path string
---@return boolean
function outside.isOwnWrite(path)
  return watched[path] and written[path] or false
end

function outside.install()
  routes.install(route)
  foreign.install()
  wrapStreams()
  for _, name in ipairs({ "time", "clock", "date", "getenv", "tmpname", "execute" }) do
    wrap(os, name, "os." .. name)
  end
  wrapRandom()
  for name, wrapModule in pairs(modules) do
    local load = package.preload[name]
    if package.loaded[name] then
      wrapModule(package.loaded[name])
    end
    package.preload[name] = function(...)
      local module = load(...)
      wrapModule(module)
      return module
    end
  end
end

return outside
