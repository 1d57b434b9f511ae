-- Steps a world, and calls the game in the middle of that. An error must not pass through Box2D, so the first is held
-- until the step has ended, and no callback runs after it.

local contacts = require("love.physics.contact")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local parts = require("love.physics.parts")

local C, objectOf = native.declare("love_physics"), parts.objectOf

-- A Lua state has room for few callbacks, and tests load this module again and again.
local registry = debug.getregistry()
local bridge = registry["love.physics"] or { cells = ffi.new("double[10]") }
registry["love.physics"] = bridge
bridge.callback = bridge.callback or ffi.cast("void (*)(void)", function()
  bridge.hear()
end)

local cells, postSolve, filter = bridge.cells, 3, 4
local stepped, failure

local function dispatch(world)
  local event = cells[0]
  local callback = world.callbacks[event + 1]
  local first, second = objectOf(world.parts[cells[1]]), objectOf(world.parts[cells[2]])
  if event == filter then
    cells[0] = callback(first, second) and 1 or 0
    return
  end
  local contact = objectOf(contacts.inSlot(world, cells[3], cells[4]))
  if event ~= postSolve then
    callback(first, second, contact)
  elseif cells[5] == 1 then
    callback(first, second, contact, cells[6], cells[7])
  else
    callback(first, second, contact, cells[6], cells[7], cells[8], cells[9])
  end
end

local function hear()
  if not failure then
    local worked, raised = pcall(dispatch, stepped)
    failure = not worked and { raised } or nil
  end
end

---@param world love.physics.World
---@param seconds number
---@param velocityIterations integer
---@param positionIterations integer
---@return table? failure with what a callback has raised first
local function step(world, seconds, velocityIterations, positionIterations)
  local outer, outerHear = stepped, bridge.hear
  stepped, bridge.hear, world.isLocked = world, hear, true
  local status =
    C.corsac_love_step(world.address, seconds, velocityIterations, positionIterations, bridge.callback, cells)
  local held = failure
  stepped, bridge.hear, world.isLocked, failure = outer, outerHear, false, nil
  native.check(status)
  return held
end

jit.off(step)

return step
