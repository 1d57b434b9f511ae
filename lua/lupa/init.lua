-- Corsac under lupa's names. Each submodule loads when it is first used: `lupa.png` is `require("lupa.png")`.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local loop = require("corsac.internal.loop")

require("corsac.internal.refusals").setLupaGame(true)

---@class lupa
local lupa = {}

lupa.now = loop.now

local callbacks = { "start(assets)", "update(dt, input)", "draw(draw)" }
local checkOptions = check.openOptions(loop.optionNames)

---As `corsac.run`, but by lupa's rules: `start`, `update` and `draw` are required and nothing else is called, unknown
---options are ignored, with one warning for a misspelt one, and `frames` counts only in a headless run.
---@param app corsac.App
---@param options? corsac.RunOptions
function lupa.run(app, options)
  check.table(app, "run", "app")
  for _, callback in ipairs(callbacks) do
    if not app[callback:match("%a+")] then
      errors.raise(("lupa: App:%s is required"):format(callback), "define it, or use corsac.run, where it is optional")
    end
  end
  local own = {}
  for key, value in pairs(checkOptions(check.table(options, "run", "options", {}), "run")) do
    own[key] = value
  end
  own.headless = own.headless and true or loop.startedHeadless()
  own.frames = own.headless and own.frames or nil
  loop.run(app, own, true)
end

return setmetatable(lupa, {
  __index = function(_, key)
    local name = "lupa." .. tostring(key)
    return package.preload[name] and require(name)
  end,
})
