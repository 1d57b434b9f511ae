-- love.boot and love.init: finds the game's files, reads its conf.lua, opens its window and runs its main.lua.

local kept = require("love.internal.host.kept")
local love = require("love")
local modules = require("corsac.internal.modules")
local names = require("love.internal.modules")
local screen = require("love.internal.screen")
local versions = require("love.internal.host.versions")

local setup = {}

---@class love.internal.Game
---@field host corsac.internal.Launch
---@field source string its folder or archive
---@field entry string
---@field name string
---@field isPacked boolean
---@field arguments string[]

---Corsac's key for the profiler is left to a game that names it.
local function spareKeys()
  local track = modules.track
  local function noting(chunk, source, ...)
    if source:find('"f3"', 1, true) or source:find("'f3'", 1, true) then
      local profiler = require("corsac.profiler")
      if not profiler.isVisible() then
        profiler.clearKey()
      end
    end
    return track(chunk, source, ...)
  end
  modules.track = noting
end

---@param game love.internal.Game
function setup.boot(game)
  local words = { [-2] = game.host.program, [-1] = "embedded boot.lua", unpack(game.arguments) }
  if not game.isPacked then
    table.insert(words, 1, game.source)
  end
  rawset(_G, "arg", words)
  love.arg.options.game.set = game.isPacked or nil
  love.arg.parseOptions()

  spareKeys()
  modules.stopSearching()
  -- conf.lua can use this one, and cannot turn it off.
  require("love.data")
  local filesystem = require("love.filesystem")
  filesystem.init()
  filesystem.setFused(game.isPacked or love.arg.options.fused.set or false)
  filesystem.setSource(game.source)
  love.setDeprecationOutput(not filesystem.isFused())
  local identity = game.name:gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("%.", "_")
  pcall(filesystem.setIdentity, identity ~= "" and identity or "lovegame", true)
end

local function defaultConf()
  local conf = {
    title = "Untitled",
    version = love._version,
    identity = false,
    appendidentity = false,
    console = false,
    externalstorage = false,
    accelerometerjoystick = true,
    gammacorrect = false,
    audio = { mixwithsystem = true, mic = false },
    ---@type table<string, any>
    window = { width = 800, height = 600 },
    modules = {},
  }
  for name, value in pairs(require("love.window.mode").defaults) do
    conf.window[name] = value
  end
  conf.window.depth, conf.window.stencil = nil, nil
  for _, name in ipairs(names.optional) do
    conf.modules[name] = true
  end
  return conf
end

---@param conf table
local function openWindow(conf)
  local flags = { x = conf.window.x, y = conf.window.y }
  for name in pairs(require("love.window.mode").defaults) do
    flags[name] = conf.window[name]
  end
  love.window.setTitle(conf.window.title or conf.title)
  love.window.setMode(conf.window.width, conf.window.height, flags)
  if conf.window.icon then
    assert(love.image, "If an icon is set in love.conf, love.image must be loaded!")
    love.window.setIcon(love.image.newImageData(conf.window.icon))
  end
end

---@param wanted table<string, any>
local function loadModules(wanted)
  for _, name in ipairs(names.optional) do
    if wanted[name] then
      love[name] = require("love." .. name)
    end
  end
  -- Some of them need others, which the game is not to see. It can still require those.
  for _, name in ipairs(names.optional) do
    local key = "love." .. name
    local module = not wanted[name] and name ~= "data" and package.loaded[key]
    if module then
      love[name] = nil
      kept.forget(key)
      package.preload[key] = function()
        love[name] = module
        return module
      end
    end
  end
end

---@param game love.internal.Game
function setup.init(game)
  local conf, filesystem = defaultConf(), love.filesystem
  if game.entry == "main.lua" and not love.conf and filesystem.getInfo("conf.lua") then
    require("conf")
  end
  if love.conf then
    love.conf(conf)
  end
  screen.settings.gammaCorrect = conf.gammacorrect and true or false
  loadModules(conf.modules)
  if love.event then
    love.createhandlers()
  end
  local warning = versions.check(conf.version)
  if warning then
    require("corsac.internal.recovery").warn(warning)
  end
  if conf.window and conf.modules.window then
    openWindow(conf)
  end
  if love.timer then
    love.timer.step()
  end
  filesystem.setIdentity(conf.identity or filesystem.getIdentity(), conf.appendidentity and true or false)
  if game.entry == "main.lua" then
    require("main")
  else
    modules.load(game.host, game.entry)()
  end
end

return setup
