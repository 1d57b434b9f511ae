-- What the command calls in place of the entry file of a game that was written for LÖVE.

local modules = require("corsac.internal.modules")

---@return string
---@cpp = settings().gameName
---@cpp include <base/settings.hpp>
local function gameName() end

return function(...)
  local host, exit = modules.host, os.exit
  local isPacked = package.loaded["corsac.internal.packed"] ~= nil
  modules.offerLove()
  local status = require("love.internal.host.boot").play({
    host = host,
    source = host.source,
    entry = host.file,
    name = (isPacked or host.file ~= "main.lua") and gameName() .. ".love" or host.source:match("[^/]*$"),
    isPacked = isPacked,
    arguments = { ... },
  })
  if status == "restart" then
    require("corsac.internal.watching").requestRestart()
  elseif status ~= 0 then
    exit(status --[[@as integer]])
  end
end
