-- Saves, kept as NAME.json in the game's own folder under the user's data folder. A name is 1 to 128 bytes, does not
-- start or end with a dot or a space, and has no control character and none of / \ : * ? " < > |

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local tokens = require("corsac.internal.tokens")

local C = native.declare("storage")

---Saves: tables that are kept by name in the user's data folder.
---@class corsac.storage
---@cpp namespace storage <corsac/storage.hpp>
local storage = {}

---Once this returns the save is on the disk; if it fails or is killed, the earlier save is whole.
---@param name string
---@param data table of tables, strings, numbers and booleans; metatables are left out
function storage.save(name, data)
  local call = "storage.save"
  check.name(name, call, "name")
  local list, count = tokens.flatten(check.table(data, call, "data"), ('%s: "%s"'):format(call, name))
  native.check(C.corsac_storage_save(name, list, count))
end

---A damaged or newer file is an error, and is left as it is.
---@param name string
---@return table? data nil if there is no such save
function storage.load(name)
  local save = native.own(C.corsac_storage_load(check.name(name, "storage.load", "name")), C.corsac_save_free)
  local data = tokens.build(C.corsac_save_tokens(save), 0)
  C.corsac_save_free(ffi.gc(save, nil))
  return data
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
