-- The rules. The picture is 960 by 540 in any window, with the origin at the bottom left.

local art = require("art")
local corsac = require("corsac")

local GROUND = 90
local RUN_SPEED = 340
local JUMP_SPEED = 820
local GRAVITY = 1900

---@class Game: corsac.App
local game = {}

local function newFirefly()
  return { x = math.random(60, 900), y = GROUND + math.random(70, 200), age = 0, phase = math.random() * 6 }
end

---@param assets corsac.Assets
---@param input corsac.Input
function game:start(assets, input)
  input:bind("left", { "left", "physical:a", "gamepad:left-stick-left" })
  input:bind("right", { "right", "physical:d", "gamepad:left-stick-right" })
  input:bind("jump", { "space", "up", "physical:w", "gamepad:a" })
  self:restart()
end

function game:restart()
  self.fox = { x = 480, y = GROUND, speedX = 0, speedY = 0, facing = 1 }
  self.fireflies = { newFirefly(), newFirefly(), newFirefly(), newFirefly(), newFirefly() }
  self.score = 0
  self.time = 0
end

---@param dt number
---@param input corsac.Input
function game:update(dt, input)
  if input:wasPressed("escape") then
    self.quit()
  end
  self.time = self.time + dt
  self:moveFox(dt, input)
  self:moveFireflies(dt)
end

---@param dt number
---@param input corsac.Input
function game:moveFox(dt, input)
  local fox = self.fox
  local steer = input:actionAxis("left", "right")
  if steer ~= 0 then
    fox.facing = corsac.math.sign(steer)
  end
  if fox.y == GROUND and input:wasActionPressed("jump") then
    fox.speedY = JUMP_SPEED
  end
  fox.speedX = corsac.math.damp(fox.speedX, steer * RUN_SPEED, 12, dt)
  fox.x = corsac.math.clamp(fox.x + fox.speedX * dt, 30, 930)
  fox.y = math.max(fox.y + (fox.speedY - GRAVITY * dt / 2) * dt, GROUND)
  fox.speedY = fox.y > GROUND and fox.speedY - GRAVITY * dt or 0
end

---@param dt number
function game:moveFireflies(dt)
  for i, firefly in ipairs(self.fireflies) do
    firefly.age = firefly.age + dt
    firefly.x = firefly.x + math.cos(firefly.age + firefly.phase) * 24 * dt
    firefly.y = firefly.y + math.sin(firefly.age * 2 + firefly.phase) * 16 * dt
    if self:foxTouches(firefly, 38) then
      self:catch(firefly)
      self.fireflies[i] = newFirefly()
    end
  end
end

function game:foxTouches(thing, reach)
  return (thing.x - self.fox.x) ^ 2 + (thing.y - self.fox.y - 28) ^ 2 < reach ^ 2
end

function game:catch(firefly)
  self.score = self.score + 1
end

---@param draw corsac.Draw
function game:draw(draw)
  draw:setOrtho({ width = 960, height = 540 })
  art.steppe(draw, GROUND, self.time)
  art.fox(draw, self.fox, self.time)
  for _, firefly in ipairs(self.fireflies) do
    art.firefly(draw, firefly)
  end

  draw:setColor(1, 0.95, 0.8)
  draw:text(self.score, 30, 470, { size = 44 })
  draw:text("Arrows run, space jumps", 480, 30, { size = 18, align = "center" })
end

return game
