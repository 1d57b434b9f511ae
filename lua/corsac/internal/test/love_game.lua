-- A game for LÖVE under test. It gets a `love` of its own, and the globals are put back when it has ended.

local modules = require("corsac.internal.modules")
local report = require("corsac.internal.report")
local stage = require("corsac.internal.stage")

---@param name any
---@return boolean
local function isLove(name)
  return type(name) == "string" and (name == "love" or name:find("^love%.") ~= nil)
end

---Gives a function that puts back what a game may change in its Lua state.
---@return fun()
local function remember()
  local copies, guest, metatable = {}, stage.guest, getmetatable(_G)
  for _, owner in ipairs({ _G, os, math, string, table, package, package.loaders, package.preload, modules }) do
    copies[owner] = require("table.clone")(owner)
  end
  local loaded = require("table.clone")(package.loaded)
  return function()
    setmetatable(_G, metatable)
    setmetatable(package.loaded, nil)
    for owner, copy in next, copies do
      for key in next, owner do
        rawset(owner, key, copy[key])
      end
      for key, value in next, copy do
        rawset(owner, key, value)
      end
    end
    for name in next, package.loaded do
      if isLove(name) or not package.preload[name] then
        package.loaded[name] = nil
      end
    end
    for name, module in next, loaded do
      package.loaded[name] = module
    end
    stage.guest = guest
  end
end

---Plays it once, in a coroutine that can be left unfinished.
---@param game love.internal.Game
---@param driver corsac.internal.Driver
---@param stops function[] gets what ends the run
---@return any status
local function play(game, driver, stops)
  for name in pairs(package.loaded) do
    package.loaded[name] = not isLove(name) and package.loaded[name] or nil
  end
  stage.guest = nil
  modules.offerLove()
  local boot, frames = require("love.internal.host.boot"), require("love.internal.host.frames")
  local devices, screen = require("love.internal.host.devices"), require("love.internal.screen")
  local thread, status, failure
  local function canYield()
    return coroutine.running() == thread and coroutine.isyieldable() ---@diagnostic disable-line: deprecated
  end
  thread = coroutine.create(function()
    local ok, text = report.try(function()
      status = boot.play(game, {
        options = driver.options,
        await = function(loop)
          return not canYield() or coroutine.yield(thread, loop)
        end,
        leave = function()
          if canYield() then
            coroutine.yield(thread)
          end
        end,
      })
    end)
    failure = not ok and text or nil
  end)
  stops[1] = function()
    frames.stop(false)
  end

  local renders
  repeat
    local _, sender, loop = assert(coroutine.resume(thread, renders))
    -- As in LÖVE, the game itself may yield.
    renders = sender == thread and loop and driver.await(require("love"), devices.input, screen.draw, loop) or false
  until coroutine.status(thread) == "dead" or sender == thread and not loop
  if failure then
    error(failure, 0)
  end
  return status
end

---@param host corsac.internal.Launch
---@param path string of the game's entry file, its folder or its .love
---@return fun(...: string) entry, fun() restore
return function(host, path)
  local place, entry = path:match("^(.-)/?([^/]*%.lua)$")
  place = (place or path):gsub("^%./?$", "")
  local source = (place:find("^/") or place:find("^%a:")) and place or (host.source .. "/" .. place):gsub("/$", "")
  local stops, restore = {}, function() end
  local function finish()
    restore()
    restore = function() end
  end
  return function(...)
    local driver = require("corsac.internal.loop").drivers[coroutine.running()]
    local game = { host = host, source = source, entry = entry or "main.lua", isPacked = false, arguments = { ... } }
    game.name = source:match("[^/]*$")
    local status
    repeat
      finish()
      restore = remember()
      report.finally(function()
        status = play(game, driver, stops)
      end, function()
        return stops[1] and stops[1]()
      end)
    until status ~= "restart"
  end, finish
end
