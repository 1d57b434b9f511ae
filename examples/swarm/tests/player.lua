-- Plays the game headless. A script feeds input, and calls `wait` or `waitFor` to let frames pass.

local Game = require("game")
local corsac = require("corsac")

local Player = {}
Player.__index = Player

function Player:wait(frames)
  for _ = 1, frames do
    coroutine.yield()
  end
end

function Player:waitFor(condition)
  repeat
    self:wait(1)
  until condition()
end

-- Presses a key, or with "Gamepad" or "Mouse" a button, for one frame.
function Player:tap(name, device)
  local register = "register" .. (device or "")
  self.input[register .. "Pressed"](self.input, name)
  self:wait(1)
  self.input[register .. "Released"](self.input, name)
  self:wait(1)
end

-- Draws a frame, and counts the pixels of each hue in a part of it. Other frames are not drawn, which saves much time.
function Player:look(left, top, right, bottom)
  self.looking = true
  self:wait(1)
  self.looking = false
  local width, _, rgba = self.draw:capturePixels()
  local scale, seen = width / 1280, { white = 0, gold = 0, blue = 0, pink = 0 }
  for y = math.floor(top * scale), bottom * scale - 1 do
    for x = math.floor(left * scale), right * scale - 1 do
      local r, g, b = rgba:byte((y * width + x) * 4 + 1, (y * width + x) * 4 + 3)
      local hue = math.min(r, g, b) > 200 and "white"
        or r > 120 and r > b + 50 and g > b + 20 and "gold"
        or r > 150 and r > g + 50 and b > g + 20 and "pink"
        or b > 150 and g > r + 50 and "blue"
      if hue then
        seen[hue] = seen[hue] + 1
      end
    end
  end
  return seen
end

-- The peak and the mean level in decibels of what was mixed since the last call.
function Player:listen()
  local samples, peak, energy = corsac.audio.read(), 0, 0
  for _, sample in ipairs(samples) do
    peak, energy = math.max(peak, math.abs(sample)), energy + sample * sample
  end
  return peak, 10 * math.log10(energy / #samples)
end

-- Starts the game afresh, and runs `script(player, game, input)` to its end.
return function(script)
  local game, player = Game.new({ seed = 1 }), setmetatable({}, Player)
  local running = coroutine.create(script)
  function game:update(dt, input)
    player.input = input
    local ok, problem = coroutine.resume(running, player, game, input)
    assert(ok, debug.traceback(running, problem))
    if coroutine.status(running) == "dead" then
      self:quit()
    end
    Game.update(self, dt, input)
  end
  function game:draw(draw)
    player.draw = draw
    draw:setOrtho({ width = 1280, height = 720, yDown = true })
    if player.looking then
      Game.draw(self, draw)
    end
  end
  corsac.audio.reset()
  corsac.run(game, { headless = true, width = 480, height = 270, frames = 5000 })
  assert(coroutine.status(running) == "dead", debug.traceback(running, "the run ended before the script did"))
end
