-- love.filesystem.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local deprecations = require("love.internal.deprecations")
local disk = require("love.filesystem.disk")
local ffi = require("ffi")
local file = require("love.filesystem.file")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local searchers = require("love.filesystem.searchers")

local text, type = arguments.string, type

local filesystem = {}

-- The places outlive a Lua state, as when a game starts afresh.
if not package.loaded["corsac.internal.worker"] then
  disk.reset()
end

---Starts with no source, identity or mounts, and lets `require` find the game's modules.
function filesystem.init()
  disk.reset()
  searchers.install()
end

---@param path string
function filesystem.setSource(path)
  local problem = disk.setSource(text(path, 1, "setSource"))
  if problem then
    arguments.raise(problem == "it has been set" and "Could not set source." or "Could not set source: " .. problem)
  end
end

---@param isFused any
function filesystem.setFused(isFused)
  disk.setFused(not not isFused)
end

---@return boolean
function filesystem.isFused()
  return disk.current().isFused
end

---It matters only on Android.
function filesystem._setAndroidSaveExternal()
  return
end

---@param identity string
---@param appends? boolean
function filesystem.setIdentity(identity, appends)
  if not disk.setIdentity(text(identity, 1, "setIdentity"), appends == true) then
    arguments.raise("Could not set write directory.")
  end
end

---@return string
function filesystem.getIdentity()
  return disk.current().identity
end

for name, place in pairs({
  getSource = "source",
  getSourceBaseDirectory = "source-base",
  getSaveDirectory = "save",
  getWorkingDirectory = "working",
  getUserDirectory = "user",
  getAppdataDirectory = "appdata",
  getExecutablePath = "executable",
}) do
  filesystem[name] = function()
    return disk.pathOf(place)
  end
end

---@param path string
---@return string? folder, string? problem
function filesystem.getRealDirectory(path)
  local folder = disk.realDirectory(text(path, 1, "getRealDirectory"))
  if not folder then
    return nil, "File does not exist on disk."
  end
  return folder
end

---@type table<userdata, string>
local mountedNames = setmetatable({}, { __mode = "k" })

---@param archive string|userdata
---@return boolean
function filesystem.mount(archive, second, third, fourth)
  local state, dropped = objects.test(archive, "Data"), objects.test(archive, "DroppedFile")
  if not state then
    return disk.mount(dropped and dropped.name or text(archive, 1, "mount"), text(second, 2, "mount"), third == true)
  end
  local name, at, appends = state.name, second, third
  if not objects.test(archive, "FileData") or type(third) == "string" or type(third) == "number" then
    name, at, appends = text(second, 2, "mount"), text(third, 3, "mount"), fourth
  end
  mountedNames[archive] = name
  return disk.mountBytes(ffi.string(state.pointer, state.size), name, text(at, 2, "mount"), appends == true)
end

---@param archive string|userdata
---@return boolean
function filesystem.unmount(archive)
  return disk.unmount(objects.test(archive, "Data") and (mountedNames[archive] or "") or text(archive, 1, "unmount"))
end

---@param name string
---@param mode? string
---@return userdata? file, string? problem
function filesystem.newFile(name, mode)
  local made = file.new(text(name, 1, "newFile"))
  if type(mode) == "string" or type(mode) == "number" then
    local isOpen, problem = file.open(objects.state(made), file.mode(mode, 2, "newFile"))
    if not isOpen then
      return nil, problem
    end
  end
  return made
end

---@param contents string|userdata or, with no name, a path or a File
---@param name? string
---@return userdata? data, string? problem
function filesystem.newFileData(contents, name)
  local isText, opened = type(contents) == "string" or type(contents) == "number", objects.test(contents, "File")
  if name ~= nil then
    if not (isText or objects.test(contents, "Data")) then
      arguments.raise("bad argument #1 to 'newFileData' (string or Data expected)")
    end
    return data.fileData(data.copy(data.bytesOf(contents, 1, "newFileData")), text(name, 2, "newFileData"))
  elseif opened then
    local bytes, problem = file.read(opened)
    if bytes then
      return data.fileData(data.copy(bytes), opened.name)
    end
    return nil, problem
  elseif not isText then
    arguments.raise("bad argument #1 to 'newFileData' (filename or File expected)")
  elseif not disk.read(tostring(contents), false) then
    return nil, native.result()
  end
  return data.fileData(data.fromResult(), tostring(contents))
end

---Its first argument may also be "string" or "data", before the other two.
---@param path string
---@param count? integer
---@return any contents, any size or else nil and the problem
function filesystem.read(path, count, third)
  local asData, position = false, 1
  if type(count) == "string" then
    asData, position, path, count = data.wantsData(path, 1, "read"), 2, count, third
  end
  path, count = text(path, position, "read"), arguments.integer(count, position + 1, "read", -1)
  if not disk.read(path, false) then
    return nil, native.result()
  elseif count < -1 then
    return nil, "Invalid read size."
  end
  local size = tonumber(ffi.C.corsac_result_size()) --[[@as integer]]
  size = count >= 0 and math.min(count, size) or size
  return asData and data.fileData(data.fromResult(size), path) or ffi.string(ffi.C.corsac_result_data(), size), size
end

for _, name in ipairs({ "write", "append" }) do
  local put = disk[name]
  filesystem[name] = function(path, value, size)
    path = text(path, 1, name)
    local bytes = file.bytesToWrite(value, size, 2, name, "string or Data")
    local problem = not bytes and "Invalid write size." or put(path, bytes)
    if problem then
      return nil, problem
    end
    return true
  end
end

---@param path string
---@return fun(): string?
function filesystem.lines(path)
  if type(path) ~= "string" and type(path) ~= "number" then
    arguments.raise("bad argument #1 to 'lines' (expected filename.)")
  end
  return file.lines(file.stateOf(tostring(path)))
end

---@param path string
---@return function? chunk, string? problem
function filesystem.load(path)
  path = text(path, 1, "load")
  local isRead, source = disk.read(path, false), native.result()
  if not isRead then
    return nil, source
  end
  return searchers.compile(source, path)
end

---@param path string
---@return string[]
function filesystem.getDirectoryItems(path)
  return disk.items(text(path, 1, "getDirectoryItems"))
end

---@param path string
---@return boolean
function filesystem.createDirectory(path)
  return disk.createDirectory(text(path, 1, "createDirectory"))
end

---@param path string
---@return boolean
function filesystem.remove(path)
  return disk.remove(text(path, 1, "remove"))
end

local fileType =
  arguments.enum("file type", { file = "file", directory = "directory", symlink = "symlink", other = "other" })

---@param path string
---@param wanted? string|table a type, or the table to fill
---@param info? table
---@return table?
function filesystem.getInfo(path, wanted, info)
  local kind, size, modified = disk.info(text(path, 1, "getInfo"))
  if type(wanted) ~= "string" and type(wanted) ~= "number" then
    info = wanted --[[@as table?]]
  elseif fileType(wanted, 2, "getInfo") ~= kind then
    return nil
  end
  if kind == "none" then
    return nil
  end
  info = type(info) == "table" and info or {}
  info.type = kind
  -- The top of the tree has neither.
  if tostring(path):find("[^/]") then
    info.size, info.modtime = size, modified
  end
  return info
end

---@param path string
---@return boolean
function filesystem.exists(path)
  return disk.info(text(path, 1, "exists")) ~= "none"
end

for name, kind in pairs({ isFile = "file", isDirectory = "directory", isSymlink = "symlink" }) do
  filesystem[name] = function(path)
    return disk.info(text(path, 1, name)) == kind
  end
end

for name, result in pairs({ getSize = 2, getLastModified = 3 }) do
  filesystem[name] = function(path)
    local results = { disk.info(text(path, 1, name)) }
    if results[1] == "none" then
      return nil, "File does not exist"
    end
    return results[result]
  end
end

for _, name in ipairs({ "exists", "isFile", "isDirectory", "isSymlink", "getSize", "getLastModified" }) do
  deprecations.replace(filesystem, "love.filesystem.", { [name] = "love.filesystem.getInfo" })
end

---@param enable boolean
function filesystem.setSymlinksEnabled(enable)
  disk.setFollowsLinks(arguments.boolean(enable, 1, "setSymlinksEnabled"))
end

---@return boolean
function filesystem.areSymlinksEnabled()
  return disk.current().followsLinks
end

---@return string
function filesystem.getRequirePath()
  return disk.current().requirePath
end

---@return string
function filesystem.getCRequirePath()
  return disk.current().cRequirePath
end

---In a Corsac game, `require` follows LÖVE's paths once one has been set.
---@param templates string
function filesystem.setRequirePath(templates)
  disk.setRequirePaths(text(templates, 1, "setRequirePath"):gsub(";$", ""), disk.current().cRequirePath)
  searchers.install()
end

---@param templates string
function filesystem.setCRequirePath(templates)
  disk.setRequirePaths(disk.current().requirePath, (text(templates, 1, "setCRequirePath"):gsub(";$", "")))
  searchers.install()
end

require("love").filesystem = filesystem
return filesystem
