-- The rules of the game, apart from how it is shown. The field is 24 by 18 units, from its bottom left.

local Board = { width = 24, height = 18, paddleWidth = 4, radius = 0.3, speed = 13 }
Board.__index = Board

function Board.new()
  local board = setmetatable({ bricks = {}, lives = 3, paddle = Board.width / 2 }, Board)
  for row = 1, 6 do
    for column = 1, 10 do
      table.insert(board.bricks, { x = 1 + 2 * column, y = 9.5 + row, row = row })
    end
  end
  board:serve()
  return board
end

function Board:serve()
  self.ball = { x = self.paddle, y = 3, dx = 0.6, dy = 0.8 }
end

-- Breaks a brick that the ball touches, if there is one.
function Board:breakBrick()
  for i, brick in ipairs(self.bricks) do
    if math.abs(self.ball.x - brick.x) < 1 + self.radius and math.abs(self.ball.y - brick.y) < 0.5 + self.radius then
      return table.remove(self.bricks, i)
    end
  end
end

-- `steer` runs from -1 to 1.
function Board:step(dt, steer)
  local ball, half = self.ball, self.paddleWidth / 2
  self.paddle = math.min(math.max(self.paddle + 20 * steer * dt, half), self.width - half)

  local x, y = ball.x, ball.y
  ball.x = x + ball.dx * self.speed * dt
  if ball.x < self.radius or ball.x > self.width - self.radius or self:breakBrick() then
    ball.x, ball.dx = x, -ball.dx
  end
  ball.y = y + ball.dy * self.speed * dt
  if ball.y > self.height - self.radius or self:breakBrick() then
    ball.y, ball.dy = y, -ball.dy
  elseif y >= 1.5 and ball.y < 1.5 and math.abs(ball.x - self.paddle) < half + self.radius then
    local angle = (ball.x - self.paddle) / half
    ball.dx, ball.dy = math.sin(angle), math.cos(angle)
  elseif ball.y < -1 then
    self.lives = self.lives - 1
    self:serve()
  end
end

function Board:isOver()
  return self.lives == 0 or #self.bricks == 0
end

return Board
