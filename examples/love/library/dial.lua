-- A small library that knows only LÖVE: a dial that the mouse turns.

local Dial = {}
Dial.__index = Dial

local font = love.graphics.newFont(14)

function Dial.new(x, y, value)
  return setmetatable({ x = x, y = y, value = value }, Dial)
end

function Dial:mousepressed(x, y)
  self.isHeld = (x - self.x) ^ 2 + (y - self.y) ^ 2 < 32 ^ 2
end

function Dial:update()
  self.isHeld = self.isHeld and love.mouse.isDown(1)
  if self.isHeld then
    local x, y = love.mouse.getPosition()
    self.value = math.atan2(x - self.x, self.y - y) / (2 * math.pi) % 1
  end
end

function Dial:draw()
  love.graphics.push("all")
  love.graphics.translate(self.x, self.y)
  love.graphics.setLineWidth(6)
  love.graphics.setColor(0.3, 0.3, 0.35)
  love.graphics.circle("line", 0, 0, 26)
  love.graphics.setColor(1, 0.6, 0.2)
  love.graphics.arc("line", "open", 0, 0, 26, -math.pi / 2, (2 * self.value - 0.5) * math.pi)
  love.graphics.printf(math.floor(100 * self.value), font, -26, -8, 52, "center")
  love.graphics.pop()
end

return Dial
