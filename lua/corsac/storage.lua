-- Saves, kept as NAME.json in the game's own folder under the user's data folder. A name is 1 to 128 bytes, does not
-- start or end with a dot or a space, and has no control character and none of / \ : * ? " < > |

local build = require("corsac.internal.saves.build")
local check = require("corsac.internal.check")
local classes = require("corsac.internal.saves.classes")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local flatten = require("corsac.internal.saves.flatten")
local names = require("corsac.internal.saves.names")
local native = require("corsac.internal.native")

local C = native.declare("storage")

---Saves: tables that are kept by name in the user's data folder.
---@class corsac.storage
---@cpp namespace storage <corsac/storage.hpp>
local storage = {}

---Once this returns the save is on the disk; if it fails or is killed, the earlier save is whole.
---@param name string
---@param data table of tables, strings, numbers and booleans. Objects keep their classes, and shared tables stay shared
function storage.save(name, data)
  check.name(name, "storage.save", "name")
  local save = flatten(check.table(data, "storage.save", "data"), name)
  local status = C.corsac_storage_save(name, save)
  C.corsac_save_free(ffi.gc(save, nil))
  native.check(status)
end

---@param name string
---@return ffi.cdata* save
function storage._read(name)
  return native.own(C.corsac_storage_load(name), C.corsac_save_free)
end

---A large save's memory is given back at once. Live reload keeps what a top level has read, and replaces this.
---@param save ffi.cdata*
function storage._free(save)
  C.corsac_save_free(ffi.gc(save, nil))
end

---A damaged or newer file is an error, and is left as it is.
---@param name string
---@return table? data nil if there is no such save
function storage.load(name)
  local save = storage._read(check.name(name, "storage.load", "name"))
  local data = build(C.corsac_save_view(save), name)
  storage._free(save)
  return data
end

---Names a class for saves, whose objects then load with it as their metatable. A class that a module returns is found
---without this.
---@param name string
---@param class table the objects' metatable
function storage.register(name, class)
  local call = "storage.register"
  name = check.name(name, call, "name")
  if name == "" or name:find("^{") or name:find("^corsac%.") then
    check.wrong(name, call, "name", 'one such as "Player", which does not start with "{" or "corsac."')
  elseif names.isOwn(check.table(class, call, "class")) and rawget(class, "__index") == class then
    errors.raise(call .. ": the class is one of Corsac's own; pass one of the game's")
  end
  classes.register(name, class)
end

---Whether there is a save of this name, of a table or of a terrain.
---@param name string
---@return boolean
function storage.exists(name) end

---Deletes the table and the terrain that were saved under this name.
---@param name string
---@return boolean removed false if there was no such save
function storage.remove(name) end

---The names of the game's saves, with those of its terrains.
---@return string[] names sorted by their bytes
function storage.list() end

---Names the game's folder, by the rules for a save's name. Without it, each game has a folder of its own.
---@param identity string
function storage.setIdentity(identity) end

---The name of the game's folder of saves.
---@return string
function storage.identity() end

---Where the game's saves are.
---@return string path absolute; the folder is made by the first save
function storage.folder() end

---From now on, keeps saves in a new, empty folder that goes at exit or at the next call, and forgets the identity.
---`corsac test` does so before each file.
function storage.useTemporaryFolder() end

return storage
