-- Loading in the background. `assets:loader` makes a loader.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---One file that a loader was asked for. Dropping it does not cancel it.
---@class corsac.Load
---@field path string
---@field _owner corsac.Assets
---@field _method string of `assets`
---@field _options? table
---@cpp class AnyLoad <corsac/loader.hpp>
local Load = { _kind = "load" } -- luacheck: ignore 241
Load.__index = Load

---Whether it has loaded, failed or been cancelled.
---@return boolean
function Load:isDone() end

---From 0 to 1, which it is once it is done.
---@return number
function Load:progress() end

---Why it failed, if it has.
---@return string?
function Load:error() end

---Finishes it now. Raises an error if it failed or was cancelled.
function Load:wait() end

---Waits, and gives what `assets` gives for that file.
---@return any
function Load:get()
  check.object(self, "_load", "load:get", "self")
  self:wait()
  return (self._owner[self._method](self._owner, self.path, self._options))
end

---Does nothing once it is done.
function Load:cancel() end

---Loads files into the cache of `assets` while frames go on. Loads move on at the end of each frame. A load that is
---added when all are done starts a new set, for the methods that are about them together.
---@class corsac.Loader
---@field _owner corsac.Assets
---@cpp class Loader <corsac/loader.hpp>
local Loader = { _kind = "loader" }
Loader.__index = Loader

---@class corsac.LoaderOptions
---@field repeatable? boolean frames wait for the decoding, so a load always ends in the same frame; on if headless
---@field bytesPerFrame? integer that go to the GPU; 4 MiB by default

---As `assets:loader`.
---@param assets corsac.Assets
---@param options? corsac.LoaderOptions
---@return corsac.Loader
---@cpp name "assets:loader"
function Loader.new(assets, options)
  local loader = native.forward(assets, options)
  loader._owner = assets
  return loader
end

---@param load corsac.Load
---@param loader corsac.Loader
---@param method string
---@param path string
---@return corsac.Load
local function started(load, loader, method, path)
  load.path, load._owner, load._method = path, loader._owner, method
  return load
end

---Starts on what `assets:image` loads.
---@param path string
---@param options? corsac.TextureOptions
---@return corsac.Load
function Loader:image(path, options)
  local load = started(native.forward(self, path, options), self, "image", path)
  -- The game may use its table again for the next file.
  load._options = {}
  for _, name in ipairs({ "filter", "wrap", "mipmaps", "rows", "emission", "cutout", "premultiplied" }) do
    load._options[name] = options and options[name]
  end
  return load
end

---Starts on what `assets:obj` loads.
---@param path string
---@return corsac.Load
function Loader:obj(path)
  return (started(native.forward(self, path), self, "obj", path))
end

---Starts on what `assets:model` loads.
---@param path string
---@return corsac.Load
function Loader:model(path)
  return (started(native.forward(self, path), self, "model", path))
end

---Starts on what `assets:panorama` loads.
---@param path string
---@return corsac.Load
function Loader:panorama(path)
  return (started(native.forward(self, path), self, "panorama", path))
end

---Starts on what `assets:sound` loads.
---@param path string
---@return corsac.Load
function Loader:sound(path)
  return (started(native.forward(self, path), self, "sound", path))
end

---Starts on what `assets:music` loads.
---@param path string
---@return corsac.Load
function Loader:music(path)
  return (started(native.forward(self, path), self, "music", path))
end

---Whether each of its loads has loaded, failed or been cancelled.
---@return boolean
function Loader:isDone() end

---The mean of its loads' progress.
---@return number
function Loader:progress() end

---Why those that have failed did, in the order asked for.
---@return string[]
function Loader:errors() end

---Finishes them all now, and then raises the first error.
function Loader:wait() end

---Cancels those that are not done.
function Loader:cancel() end

return Loader
