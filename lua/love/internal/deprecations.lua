-- The notices that LÖVE gives of the first use of each deprecated function. love.graphics draws them.

local screen = require("love.internal.screen")

local deprecations = {
  ---From the oldest.
  ---@type string[]
  notices = {},
  isEnabled = true,
}

local printed = 0

---Only a LÖVE game gives them, and not its threads, nor a library in a Corsac game.
---@return boolean
function deprecations.areShown()
  return deprecations.isEnabled and screen.isBooted
end

local function printNew()
  while deprecations.areShown() and printed < #deprecations.notices do
    printed = printed + 1
    io.stdout:write("LOVE - Warning: ", deprecations.notices[printed], "\n")
  end
end

---@param enable boolean
function deprecations.enable(enable)
  deprecations.isEnabled = enable
  printNew()
end

---@param name string
---@param remedy string
---@param body function of at most four arguments
---@return function
local function withNotice(name, remedy, body)
  local isUsed = false
  return function(a, b, c, d)
    if not isUsed then
      isUsed = true
      local caller = debug.getinfo(2, "Sl")
      local place = caller and caller.currentline > 0 and ("%s:%d: "):format(caller.short_src, caller.currentline) or ""
      local kind = name:find(":") and "method" or "function"
      table.insert(deprecations.notices, ("%sUsing deprecated %s %s (%s)"):format(place, kind, name, remedy))
      printNew()
    end
    return body(a, b, c, d)
  end
end

---Gives functions their deprecated names too.
---@param owner table a module or a class
---@param prefix string such as "love.audio." or "Body:"
---@param names table<string, string> the present name for each deprecated one
function deprecations.rename(owner, prefix, names)
  for old, new in pairs(names) do
    owner[old] = withNotice(prefix .. old, "renamed to " .. prefix .. new, owner[new])
  end
end

---Marks functions that the owner has as deprecated.
---@param owner table a module or a class
---@param prefix string
---@param names table<string, string> the whole name of the successor of each
function deprecations.replace(owner, prefix, names)
  for old, new in pairs(names) do
    owner[old] = withNotice(prefix .. old, "replaced by " .. new, owner[old])
  end
end

return deprecations
