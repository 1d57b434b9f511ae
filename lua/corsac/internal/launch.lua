-- Where the host hands a new Lua state over: prepares it, then runs a game or a file of tests.

local aborts = require("corsac.internal.jit.aborts")
local modules = require("corsac.internal.modules")
local recovery = require("corsac.internal.recovery")

---@class corsac.internal.Package
---@field name string
---@field folder? string
---@field problem string why there is no folder

---@class corsac.internal.Launch
---@field file string
---@field module? string one of Corsac's own that gives a function, which is called in the place of the file
---@field source string a LÖVE game's folder or archive, or the folder of a project under test
---@field isLoveGame fun(path: string): boolean
---@field program string the path of the `corsac` command
---@field arguments string[]
---@field packages corsac.internal.Package[]
---@field read fun(path: string): string?, string? the bytes, or nil and why not
---@field exists fun(path: string): boolean
---@field spellingHint fun(path: string): string "; did you mean ...", or empty
---@field validationMessageCount fun(): integer
---@field exit fun(status: integer) closes the state and ends the process

local launch = {}

---@param host corsac.internal.Launch
local function prepare(host)
  -- The defaults suit small scripts. A game that outgrows them has all its machine code flushed, again and again.
  require("jit.opt").start(
    "maxtrace=16000",
    "maxrecord=16000",
    "maxirconst=2000",
    "maxside=400",
    "maxsnap=2000",
    "minstitch=0",
    -- Each tail call counts against this, and a class of vectors makes two for each operator.
    "loopunroll=60",
    "sizemcode=1024",
    "maxmcode=65536"
  )
  aborts.listen()
  modules.install(host)
  rawset(_G, "arg", { [-1] = host.program, [0] = host.file, unpack(host.arguments) })
end

---@param host corsac.internal.Launch
---@return boolean succeeded
function launch.script(host)
  prepare(host)
  require("corsac.internal.repeatable").forTape()
  rawset(os, "exit", function(status)
    host.exit((status == nil or status == true) and 0 or status or 1)
  end)
  return recovery.launch(host)
end

---@param host corsac.internal.Launch
---@return integer passed, integer failed, integer skipped
function launch.tests(host)
  prepare(host)
  rawset(os, "exit", function()
    error("os.exit would end every test; return from the test instead", 2)
  end)
  local suite = require("corsac.internal.suite")
  suite.host = host
  return suite.run(function()
    modules.load(host, host.file)()
  end, host.validationMessageCount)
end

return launch
