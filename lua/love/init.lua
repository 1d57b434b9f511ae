-- The table `love`. In a Corsac game, `love = require("love")` gives it to the libraries that were written for LÖVE.

local arguments = require("love.internal.arguments")
local deprecations = require("love.internal.deprecations")

---@class love
---@field [string] any
local love = {
  _version = "11.4",
  _version_major = 11,
  _version_minor = 4,
  _version_revision = 0,
  _version_codename = "Mysterious Mysteries",
  _version_compat = { "11.4", "11.0", "11.1", "11.2", "11.3" },
  _os = jit.os,
}

---@return integer major, integer minor, integer revision, string codename
function love.getVersion()
  return 11, 4, 0, "Mysterious Mysteries"
end

---@param major string|integer a whole version, such as "11.3", or its first number
---@param minor? integer
---@param revision? integer
---@return boolean
function love.isVersionCompatible(major, minor, revision)
  local call = "isVersionCompatible"
  local version = type(major) == "string" and major
    or ("%d.%d.%d"):format(
      arguments.integer(major, 1, call),
      arguments.integer(minor, 2, call),
      arguments.integer(revision, 3, call, 0)
    )
  return (version:find("^11%.[0-4]$") or version:find("^11%.[0-4]%.0$")) ~= nil
end

---@param enable boolean
function love.setDeprecationOutput(enable)
  deprecations.enable(arguments.boolean(enable, 1, "setDeprecationOutput"))
end

---@return boolean
function love.hasDeprecationOutput()
  return deprecations.isEnabled
end

local isModule = require("love.internal.modules").isModule

-- Each module loads when it is first used. A LÖVE game has only those that its conf.lua asks for, so booting one, or
-- one of its threads, takes this metatable away.
return setmetatable(love, {
  __index = function(_, key)
    return isModule[key] and require("love." .. key) or nil
  end,
})
