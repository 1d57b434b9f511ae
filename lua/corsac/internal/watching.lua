-- The engine's side of live reload. src/runtime/app/reload.hpp describes these.

---@class corsac.internal.watching
---@cpp namespace reload <app/reload.hpp>
local watching = {}

---Whether the command line has --watch.
---@return boolean
---@cpp = settings().watch
---@cpp include <base/settings.hpp>
function watching.isOn() end

---@param path string
---@cpp calls ::watch <corsac/app.hpp>
---@cpp name "watch"
function watching.watch(path) end

---@return string[] paths of the files that were saved
function watching.poll() end

---@param path string
---@param problem string empty if there is none
---@cpp binary problem
function watching.report(path, problem) end

---@param path string
---@return boolean
---@cpp = reload::problems().contains(path)
function watching.hasProblem(path) end

---Whether something that the game holds is replaced when the file is saved.
---@param path string
---@return boolean
---@cpp calls files::isReplaced <files/reload.hpp>
function watching.replaces(path) end

function watching.requestRestart() end

return watching
