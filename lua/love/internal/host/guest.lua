-- Follows the frames of a Corsac game, for the libraries in it that were written for LÖVE. Requiring it is enough.

local clock = require("love.internal.host.clock")
local devices = require("love.internal.host.devices")
local love = require("love")
local pumped = require("love.internal.pumped")
local queue = require("love.internal.host.queue")
local screen = require("love.internal.screen")
local stage = require("corsac.internal.stage")

local guest = {}

---@param run corsac.internal.Run
function guest.runBegun(run)
  devices.input = run.input
  clock.start(run.assets.draw.headless, run.frames)
  devices.mouse.x, devices.mouse.y = run.input:mousePosition()
  screen.take(run.assets, true)
end

---Events go to the callbacks, such as love.keypressed, so that the game can hand them on as a library asks.
function guest.inputPolled()
  clock.beginFrame()
  local timer = package.loaded["love.timer"]
  if timer then
    timer.step()
  end
  devices.rewind()
  devices.take()
  devices.watchWindow()
  for _, poll in ipairs(pumped) do
    poll(queue.push)
  end
  for name, a, b, c, d, e, f in queue.pop do
    if name == "quit" and not (love.quit and love.quit()) then
      stage.run.loop:quit()
    end
    love.handlers[name](a, b, c, d, e, f)
  end
end

function guest.drawBegun()
  screen.tell("frameBegun")
  local graphics = package.loaded["love.graphics"]
  if graphics then
    graphics.origin()
  end
end

function guest.drawEnding()
  screen.tell("frameEnding")
end

function guest.drawEnded()
  screen.tell("frameEnded")
end

function guest.runEnded()
  devices.input = nil
  screen.drop()
end

if not screen.isBooted then
  stage.guest = guest
  if not love.handlers then
    require("love.internal.host.handlers")(love)
  end
  love.threaderror = love.threaderror or function(_, problem)
    error(problem, 0)
  end
  if stage.run then
    guest.runBegun(stage.run)
  end
end

return guest
