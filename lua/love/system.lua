-- love.system.

local arguments = require("love.internal.arguments")

local system = {}

local isWorker = package.loaded["corsac.internal.worker"] ~= nil

---@param call string
---@return corsac.system
local function desktop(call)
  if isWorker then
    arguments.raise(("love.system.%s cannot be called in a thread; call it from the main one"):format(call))
  end
  return require("corsac.system")
end

---@return string
function system.getOS()
  return jit.os
end

---@return integer
function system.getProcessorCount()
  return require("corsac.threads").cores()
end

---@return string
function system.getClipboardText()
  return desktop("getClipboardText").clipboard()
end

---@param text string
function system.setClipboardText(text)
  desktop("setClipboardText").setClipboard(arguments.string(text, 1, "setClipboardText"):match("^%Z*"))
end

---@return string state, integer? percent, integer? seconds
function system.getPowerInfo()
  local state, percent, seconds = desktop("getPowerInfo").power()
  return (state:gsub("-", "")), percent, seconds
end

---A "file:" URL opens only a folder, since a file could be a program.
---@param url string
---@return boolean
function system.openURL(url)
  local opener = desktop("openURL")
  url = arguments.string(url, 1, "openURL"):match("^%Z*")
  local scheme = url:match("^(%a[%w+.-]+):")
  if scheme and scheme:lower() ~= "file" then
    local isUrl, opened = pcall(opener.openUrl, url, { schemes = { scheme } })
    return isUrl and opened
  end
  local path = url:gsub("^%a%a%a%a://", ""):gsub("^/(%a:)", "%1")
  if path == "" then
    return false
  end
  local decoded = path:gsub("%%([1-9A-Fa-f]%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end)
  return opener.openFolder(path) or decoded ~= path and opener.openFolder(decoded)
end

---Only phones vibrate, in LÖVE too.
---@param seconds? number
function system.vibrate(seconds)
  arguments.number(seconds, 1, "vibrate", 0.5)
end

---Only phones tell, in LÖVE too.
---@return boolean
function system.hasBackgroundMusic()
  return false
end

require("love").system = system
return system
