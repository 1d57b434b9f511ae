-- Replaces the parts of Lua's own library that differ from run to run.

local replay = require("corsac.replay")
local routes = require("corsac.internal.routes")

local repeatable = {}

---@alias corsac.internal.Replacement { [1]: table, [2]: string, [3]: any } the owner, the name and the new value

---Each set of replacements that is in force, oldest first, and holding the values that it put aside.
---@type corsac.internal.Replacement[][]
local layers = {}

---@param replacements corsac.internal.Replacement[]
local function swap(replacements)
  for _, entry in ipairs(replacements) do
    local owner, name, other = entry[1], entry[2], entry[3]
    entry[3] = rawget(owner, name)
    rawset(owner, name, other)
  end
end

---@param replacements corsac.internal.Replacement[]
---@return fun() restore which may be called in any order
local function replace(replacements)
  local ordered = require("corsac.internal.ordered")
  -- The game's globals, and those of Corsac's modules.
  for _, globals in ipairs({ _G, getfenv(1) }) do
    table.insert(replacements, { globals, "pairs", ordered.pairs })
    table.insert(replacements, { globals, "next", ordered.next })
  end
  table.insert(layers, replacements)
  swap(replacements)
  return function()
    local all = layers
    for index = #all, 1, -1 do
      swap(all[index])
    end
    layers = {}
    for _, layer in ipairs(all) do
      if layer ~= replacements then
        table.insert(layers, layer)
        swap(layer)
      end
    end
  end
end

---Call it while recording or replaying, before Lua uses a file by itself.
---@param path string
---@param access "read"|"write"|"append"|"remove"
---@return string path to use
---@cpp calls script::reach <script/adapters/replay.hpp>
---@cpp binary path
local function reach(path, access) end

---LuaJIT's own searchers read modules, such as those that lde installs, by themselves.
---@param name string
local function noteModule(name)
  local path = package.searchpath(name, package.path) or package.searchpath(name, package.cpath)
  if path then
    reach(path, "read")
  end
end

---Keeps what commands and the terminal give. A replay starts no command that the recorded game started.
---@param stream fun(live: function): any gives what `live` does, through the recording
local function tapeStreams(stream)
  local function pack(...)
    return { n = select("#", ...), ... }
  end
  local mark = routes.interceptStreams(function(_, read, ...)
    local arguments = pack(...)
    local results = stream(function()
      return pack(read(unpack(arguments, 1, arguments.n)))
    end)
    if type(results) ~= "table" then
      return read(...)
    end
    return unpack(results, 1, results.n)
  end)
  local popen = io.popen
  rawset(io, "popen", function(command, mode)
    local opened
    stream(function()
      opened = pack(popen(command, mode))
    end)
    return mark("command", unpack(opened or { io.tmpfile() }, 1, opened and opened.n or 1))
  end)
end

---While recording or replaying, sends clocks, commands and files through the recording. Otherwise it does nothing.
function repeatable.forTape()
  if not (replay.isRecording() or replay.isReplaying()) then
    return
  end
  local errors = require("corsac.internal.errors")
  local value = require("corsac.replay").value
  local function taped(name, live)
    return function(...)
      local ok, result = pcall(value, name, live, ...)
      if not ok then
        errors.raise(result)
      end
      return result
    end
  end
  routes.install(reach)
  tapeStreams(function(live)
    return value("stream", live)
  end)
  table.insert(package.loaders, 3, noteModule)
  local collect = collectgarbage
  local count = taped("collectgarbage", collect)
  replace({
    { os, "clock", taped("os.clock", os.clock) },
    -- With a time given as well, since they depend on the time zone.
    { os, "date", taped("os.date", os.date) },
    { os, "time", taped("os.time", os.time) },
    -- A command that ran again could overwrite the player's files.
    { os, "execute", taped("os.execute", os.execute) },
    {
      _G,
      "collectgarbage",
      function(option, ...)
        return (option == "count" and count or collect)(option, ...)
      end,
    },
  })
end

local startOf2000 = 946684800

---For a game under test: the calendar starts `seed` seconds into the year 2000, and follows `now`.
---@param now fun(): number
---@param seed integer
---@param others corsac.internal.Replacement[] to make as well
---@return fun() restore
function repeatable.forTest(now, seed, others)
  local date, time = os.date, os.time
  local function present()
    return startOf2000 + seed + math.floor(now())
  end
  math.randomseed(seed)
  return replace({
    { os, "clock", now },
    {
      os,
      "date",
      function(format, at)
        return date(format, at or present())
      end,
    },
    {
      os,
      "time",
      function(fields)
        return fields == nil and present() or time(fields)
      end,
    },
    unpack(others),
  })
end

return repeatable
