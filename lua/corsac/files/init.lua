-- The game's files as one tree, packed or not: what it has written, over what it has mounted, over its own.

---@class corsac.FileInfo
---@field type "file"|"folder"
---@field origin "game"|"mounted"|"written"
---@field size number in bytes, and 0 for a folder
---@field modified? number in seconds since 1970. What is in an archive has none

---@class corsac.ListOptions
---@field recursive? boolean gives the files at any depth, by their paths from the folder, and no folders
---@field hidden? boolean includes names that start with a dot

---@class corsac.MountOptions
---@field at? string the folder of the tree in which its files appear; by default the top
---@field from? string the folder of it to take; by default all
---@field under? boolean the game's own files hide its files, and not the other way round

---@class corsac.FileFilter
---@field name? string such as "Pictures"
---@field extensions? string[] such as "png"; none for every file

---@class corsac.DialogOptions
---@field title? string
---@field filters? corsac.FileFilter[]
---@field location? string the folder that it starts in, or the file that it suggests

---The game's files, its mods and what it writes. A path is relative, with "/" between names, and one that would leave
---the tree or that Windows cannot have is an error.
---@class corsac.files
---@cpp namespace files::confined <corsac/files.hpp>
local files = {}

---@param path string
---@return string
---@cpp calls content::whyMissing <content/game_files.hpp>
local function whyMissing(path) end

---@param path string
---@return string? bytes
---@cpp name "files.read"
function files._read(path) end

---The whole of a file.
---@param path string
---@return string? bytes nil if there is no such file
---@return string? problem says so, for `assert`
function files.read(path)
  local bytes = files._read(path)
  if not bytes then
    return nil, ("files.read: %q: %s"):format(path, whyMissing(path))
  end
  return bytes
end

---What is at a path.
---@param path string
---@return corsac.FileInfo? info nil if there is nothing
function files.info(path) end

---Whether there is such a file or folder.
---@param path string
---@return boolean
function files.exists(path) end

---The names in a folder. One that is not there has none.
---@param folder? string the top by default
---@param options? corsac.ListOptions
---@return string[] names sorted by their bytes
function files.list(folder, options) end

---Writes a file in the game's data folder, making any missing folders. Once this returns the file is on the disk; if it
---fails or is killed, the old one is whole.
---@param path string
---@param bytes string
---@cpp binary bytes
function files.write(path, bytes) end

---Adds to what `read` would give. It does not wait for the disk, so a power cut may lose the end.
---@param path string
---@param bytes string
---@cpp binary bytes
function files.append(path, bytes) end

---Makes a folder in the game's data folder, such as one for players to put mods in.
---@param path string
function files.makeFolder(path) end

---Moves a file that the game has written, in one step, over any at `to`.
---@param from string
---@param to string
function files.rename(from, to) end

---Removes a file or an empty folder that the game has written.
---@param path string
---@return boolean removed false if there was none
function files.remove(path) end

---Where the game's written files are.
---@return string path absolute; this makes the folder
function files.folder() end

---Adds the files of a folder or zip to the tree, over those mounted earlier. Assets and `require` then find them.
---@param path string in the tree, or absolute
---@param options? corsac.MountOptions
function files.mount(path, options) end

---Mounts a zip that is in memory.
---@param name string stands for it in errors and to `unmount`
---@param bytes string
---@param options? corsac.MountOptions
---@cpp binary bytes
function files.mountBytes(name, bytes, options) end

---Takes a mount's files out of the tree. What was loaded from them stays as it is.
---@param path string as it was mounted
---@return boolean removed false if it was not mounted
function files.unmount(path) end

---What is mounted.
---@return string[] paths with the one whose files win first
function files.mounts() end

---The files and folders that have been dropped on the window since the last call.
---@return corsac.ChosenFile[]
---@cpp calls files::dropped <corsac/file_dialogs.hpp>
function files.dropped() end

---Asks the player for a file in the desktop's own dialog, and waits. It gives nil if they cancel.
---@param options? corsac.DialogOptions
---@return corsac.ChosenFile?
---@cpp calls files::openDialog <corsac/file_dialogs.hpp>
function files.openDialog(options) end

---The same for any number of files.
---@param options? corsac.DialogOptions
---@return corsac.ChosenFile[]
---@cpp calls files::openManyDialog <corsac/file_dialogs.hpp>
function files.openManyDialog(options) end

---The same for a file to write, which need not exist.
---@param options? corsac.DialogOptions
---@return corsac.ChosenFile?
---@cpp calls files::saveDialog <corsac/file_dialogs.hpp>
function files.saveDialog(options) end

---The same for a folder.
---@param options? corsac.DialogOptions
---@return corsac.ChosenFile?
---@cpp calls files::folderDialog <corsac/file_dialogs.hpp>
function files.folderDialog(options) end

return files
