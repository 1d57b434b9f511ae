-- The native calls of love.filesystem. src/compat/love/filesystem describes them.

---@class love.filesystem.Settings
---@field identity string
---@field requirePath string
---@field cRequirePath string
---@field isFused boolean
---@field followsLinks boolean

---@class love.filesystem.Output
---@cpp class love::filesystem::Output <love/filesystem/saving.hpp>
local Output = { _kind = "output" }
Output.__index = Output

---@param path string
---@param appends boolean
---@return love.filesystem.Output
---@cpp binary path
function Output.new(path, appends) end

---@return string?
function Output:problem() end

---@return number
function Output:size() end

---@param bytes string
---@param flushes boolean
---@return boolean
---@cpp binary bytes
function Output:write(bytes, flushes) end

---@param position integer
---@return boolean
---@cpp wide position
function Output:seek(position) end

---@return boolean
function Output:close() end

---@class love.filesystem.disk
---@cpp namespace love::filesystem <love/filesystem/places.hpp>
local disk = { Output = Output }

function disk.reset() end

---@param path string
---@return string? problem
---@cpp binary path
function disk.setSource(path) end

---@param isFused boolean
function disk.setFused(isFused) end

---@param identity string
---@param appends boolean
---@return boolean
---@cpp binary identity
function disk.setIdentity(identity, appends) end

---@return love.filesystem.Settings
function disk.current() end

---@param requirePath string
---@param cRequirePath string
---@cpp binary requirePath cRequirePath
function disk.setRequirePaths(requirePath, cRequirePath) end

---@param followsLinks boolean
function disk.setFollowsLinks(followsLinks) end

---@param place "save"|"source"|"source-base"|"working"|"user"|"appdata"|"executable"
---@return string
function disk.pathOf(place) end

---@param path string
---@param at string
---@param appends boolean
---@return boolean
---@cpp binary path at
function disk.mount(path, at, appends) end

---@param bytes string
---@param name string
---@param at string
---@param appends boolean
---@return boolean
---@cpp binary bytes name at
function disk.mountBytes(bytes, name, at, appends) end

---@param path string
---@return boolean
---@cpp binary path
function disk.unmount(path) end

---@param path string
---@return boolean isFolder
---@cpp binary path
function disk.allowMount(path) end

---@param path string
---@return "none"|"file"|"directory"|"symlink" type, number size, number modified
---@cpp include <love/filesystem/reading.hpp>
---@cpp binary path
function disk.info(path) end

---@param path string
---@return string[]
---@cpp include <love/filesystem/reading.hpp>
---@cpp binary path
function disk.items(path) end

---@param path string
---@return string?
---@cpp include <love/filesystem/reading.hpp>
---@cpp binary path
function disk.realDirectory(path) end

---Leaves the bytes, or else the problem, for `native.result`.
---@param path string
---@param isAwaited boolean
---@return boolean isRead
---@cpp calls script::forLove::read <script/adapters/love_data.hpp>
---@cpp binary path
function disk.read(path, isAwaited) end

---@param diskPath string
---@return string?
---@cpp include <love/filesystem/reading.hpp>
---@cpp binary diskPath
function disk.readVolatile(diskPath) end

---@param path string
---@param bytes string
---@return string? problem
---@cpp include <love/filesystem/saving.hpp>
---@cpp binary path bytes
function disk.write(path, bytes) end

---@param path string
---@param bytes string
---@return string? problem
---@cpp include <love/filesystem/saving.hpp>
---@cpp binary path bytes
function disk.append(path, bytes) end

---@param path string
---@return boolean
---@cpp include <love/filesystem/saving.hpp>
---@cpp binary path
function disk.createDirectory(path) end

---@param path string
---@return boolean
---@cpp include <love/filesystem/saving.hpp>
---@cpp binary path
function disk.remove(path) end

---@param path string
---@param bytes string
---@cpp = files::ChosenFile({path}).write(bytes)
---@cpp include <corsac/file_dialogs.hpp>
---@cpp binary bytes
function disk.writeDropped(path, bytes) end

return disk
