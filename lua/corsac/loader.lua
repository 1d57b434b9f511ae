-- Loading in the background. `assets:loader` makes a loader.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")
local texture = require("corsac.texture")

local C = native.declare("math", "window", "draw", "assets", "loader")
local object = check.object

---One file that a loader was asked for. Dropping it does not cancel it.
---@class corsac.Load
---@field path string
---@field _load any
---@field _owner corsac.Assets
---@field _method string of `assets`
---@field _options? table
local Load = { _kind = "load" }
Load.__index = Load

---Whether it has loaded, failed or been cancelled.
---@return boolean
function Load:isDone()
  return (C.corsac_load_is_done(object(self, "_load", "load:isDone", "self")))
end

---From 0 to 1, which it is once it is done.
---@return number
function Load:progress()
  return (C.corsac_load_progress(object(self, "_load", "load:progress", "self")))
end

---Why it failed, if it has.
---@return string?
function Load:error()
  native.check(C.corsac_load_error(object(self, "_load", "load:error", "self")))
  local text = native.result()
  return text ~= "" and text or nil
end

---Finishes it now. Raises an error if it failed or was cancelled.
function Load:wait()
  native.check(C.corsac_load_wait(object(self, "_load", "load:wait", "self")))
end

---Waits, and gives what `assets` gives for that file.
---@return any
function Load:get()
  native.check(C.corsac_load_wait(object(self, "_load", "load:get", "self")))
  return (self._owner[self._method](self._owner, self.path, self._options))
end

---Does nothing once it is done.
function Load:cancel()
  native.check(C.corsac_load_cancel(object(self, "_load", "load:cancel", "self")))
end

---Loads files into the cache of `assets` while frames go on. Loads move on at the end of each frame. A load that is
---added when all are done starts a new set, for the methods that are about them together.
---@class corsac.Loader
---@field _loader any
---@field _owner corsac.Assets
local Loader = { _kind = "loader" }
Loader.__index = Loader

---@class corsac.LoaderOptions
---@field repeatable? boolean frames wait for the decoding, so a load always ends in the same frame; on if headless
---@field bytesPerFrame? integer that go to the GPU; 4 MiB by default

local checkOptions = check.options({ "repeatable", "bytesPerFrame" })

---As `assets:loader`.
---@param assets corsac.Assets
---@param options? corsac.LoaderOptions
---@return corsac.Loader
function Loader.new(assets, options)
  local call = "assets:loader"
  local pointer, given = object(assets, "_assets", call, "self"), checkOptions(options, call)
  local repeatable = given.repeatable == nil and -1 or check.boolean(given.repeatable, call, "repeatable") and 1 or 0
  local bytesPerFrame = check.integer(given.bytesPerFrame, call, "bytesPerFrame", 4 * 2 ^ 20)
  local made = C.corsac_loader_new(pointer, repeatable, bytesPerFrame)
  return setmetatable({ _loader = native.own(made, C.corsac_loader_free), _owner = assets }, Loader)
end

---@param loader corsac.Loader
---@param method string
---@param path string
---@param options? table
---@return corsac.Load
local function start(loader, method, path, options)
  local call = "loader:" .. method
  local pointer, begin = object(loader, "_loader", call, "self"), C["corsac_loader_" .. method]
  local load = { path = check.name(path, call, "path"), _owner = loader._owner, _method = method }
  if method == "image" then
    load._load = native.own(begin(pointer, path, texture.readOptions(options, call)), C.corsac_load_free)
    -- The game may use its table again for the next file.
    load._options = {}
    for _, name in ipairs({ "filter", "wrap", "mipmaps", "rows", "emission", "cutout", "premultiplied" }) do
      load._options[name] = options and options[name]
    end
  else
    load._load = native.own(begin(pointer, path), C.corsac_load_free)
  end
  return setmetatable(load, Load)
end

---Starts on what `assets:image` loads.
---@param path string
---@param options? corsac.TextureOptions
---@return corsac.Load
function Loader:image(path, options)
  return (start(self, "image", path, options))
end

---Starts on what `assets:obj` loads.
---@param path string
---@return corsac.Load
function Loader:obj(path)
  return (start(self, "obj", path))
end

---Starts on what `assets:model` loads.
---@param path string
---@return corsac.Load
function Loader:model(path)
  return (start(self, "model", path))
end

---Starts on what `assets:sound` loads.
---@param path string
---@return corsac.Load
function Loader:sound(path)
  return (start(self, "sound", path))
end

---Starts on what `assets:music` loads.
---@param path string
---@return corsac.Load
function Loader:music(path)
  return (start(self, "music", path))
end

---Whether each of its loads has loaded, failed or been cancelled.
---@return boolean
function Loader:isDone()
  return (C.corsac_loader_is_done(object(self, "_loader", "loader:isDone", "self")))
end

---The mean of its loads' progress.
---@return number
function Loader:progress()
  return (C.corsac_loader_progress(object(self, "_loader", "loader:progress", "self")))
end

---Why those that have failed did, in the order asked for.
---@return string[]
function Loader:errors()
  native.check(C.corsac_loader_errors(object(self, "_loader", "loader:errors", "self")))
  local errors = {}
  for text in native.result():gmatch("%Z+") do
    errors[#errors + 1] = text
  end
  return errors
end

---Finishes them all now, and then raises the first error.
function Loader:wait()
  native.check(C.corsac_loader_wait(object(self, "_loader", "loader:wait", "self")))
end

---Cancels those that are not done.
function Loader:cancel()
  native.check(C.corsac_loader_cancel(object(self, "_loader", "loader:cancel", "self")))
end

return Loader
