-- Prepares a worker's Lua state, and runs its code.

local errors = require("corsac.internal.errors")
local modules = require("corsac.internal.modules")
local parcels = require("corsac.internal.parcels")
local report = require("corsac.internal.report")

local worker = {}

-- The rest of the engine belongs to the game's thread.
local offered = { "bitmap", "data", "files", "json", "math", "net", "obj", "png", "threads" }

---@return number
---@cpp calls ::now <corsac/app.hpp>
local function now() end

---@param name string
local function refuse(name)
  errors.raise(("a worker cannot use %s; of Corsac it has only now, %s"):format(name, table.concat(offered, ", ")))
end

local function narrowEngine()
  local isOffered = { internal = true, c = true }
  for _, name in ipairs(offered) do
    isOffered[name] = true
  end
  for name in pairs(package.preload) do
    if name:find("^lupa") or not isOffered[name:match("^corsac%.([^.]+)") or "c"] then
      package.preload[name] = refuse
    end
  end
  package.loaded.corsac = setmetatable({ now = now }, {
    __index = function(corsac, key)
      local name = "corsac." .. tostring(key)
      corsac[key] = package.preload[name] and require(name) or key == "run" and refuse(name) or nil
      return rawget(corsac, key)
    end,
  })
  rawset(os, "exit", function()
    errors.raise("os.exit would end the game; return from the worker's code instead")
  end)
end

---@param path string
---@return string? bytes
---@cpp calls files::read <files/read.hpp>
local function read(path) end

---@param path string
---@return string
---@cpp calls files::whyUnreadable <files/read.hpp>
local function whyUnreadable(path) end

---What `modules` needs of a host.
---@type any
local host = {}

---@param path string
---@return boolean
---@cpp calls files::exists <files/read.hpp>
local function exists(path) end

---@param path string
---@return string
---@cpp calls files::spellingHint <files/spelling.hpp>
local function spellingHint(path) end

function host.read(path)
  local bytes = read(path)
  return bytes, not bytes and whyUnreadable(path) or nil
end

---@param bytes string the job that threads.lua has packed
---@return fun(): string? run gives the failure
function worker.prepare(bytes)
  -- Without this, a compiled loop that never ends could not be stopped.
  require("jit.opt").start("checkhook=1")
  narrowEngine()
  local job = parcels.unpack(bytes)
  host.packages, host.exists, host.spellingHint = job.packages, exists, spellingHint
  modules.install(host)
  package.path = job.packagePath
  local function finish(...)
    require("corsac.threads")._push(job.results, { n = select("#", ...), ... }, "the worker's result")
  end
  return function()
    local worked, failure = report.try(function()
      local chunk = job.source and modules.compile(job.source, "worker") or modules.load(host, job.path)
      finish(chunk(unpack(job, 1, job.n)))
    end)
    return not worked and failure or nil
  end
end

return worker
