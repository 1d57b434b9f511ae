-- A lupa project, which uses nothing that lupa lacks. Left and right move the paddle.

local Board = require("bricks.board")
local lupa = require("lupa")

local App = {}

local shadows = { distance = 42, cascades = 1, filter = 1, normalBias = 2 }
local rowColors = {
  { 0.4, 0.55, 1 }, { 0.25, 0.8, 0.9 }, { 0.4, 0.85, 0.45 }, { 1, 0.85, 0.3 }, { 1, 0.58, 0.25 }, { 1, 0.35, 0.4 },
}

function App:start(assets)
  self.board = Board.new()
end

function App:update(dt, input)
  local steer = (input:isHeld("right") and 1 or 0) - (input:isHeld("left") and 1 or 0)
  -- Short steps, so that the ball never jumps a brick.
  for _ = 1, 4 do
    self.board:step(dt / 4, steer)
    if self.board:isOver() then
      self.board = Board.new()
    end
  end
  if input:wasPressed("escape") then
    self:quit()
  end
end

-- The field lies on the ground, with its y along -Z.
local function block(draw, x, y, width, depth)
  draw:pushModel()
  draw:scale(width, 0.7, depth)
  draw:cube(x, 0.35, -y)
  draw:popModel()
end

function App:draw(draw)
  local board, ball = self.board, self.board.ball
  local middle = board.width / 2
  draw:setClearColor(0.05, 0.06, 0.1)
  draw:setCamera({ position = { middle, 21, 9 }, target = { middle, 0, -7.6 }, fov = 0.72 })
  draw:setLighting({
    ambient = { 0.3, 0.3, 0.38 },
    lights = {
      { dir = { 0.6, -1, 0.5 }, color = { 0.75, 0.72, 0.65 }, shadows = shadows },
      { pos = { ball.x, 1.5, -ball.y }, radius = 7, color = { 1.6, 1.3, 0.9 } },
    },
  })

  for _, brick in ipairs(board.bricks) do
    draw:setColor(unpack(rowColors[brick.row]))
    block(draw, brick.x, brick.y, 1.85, 0.8)
  end
  draw:setColor(0.4, 0.45, 0.62)
  block(draw, -0.3, board.height / 2, 0.6, board.height)
  block(draw, board.width + 0.3, board.height / 2, 0.6, board.height)
  block(draw, middle, board.height + 0.3, board.width + 1.2, 0.6)
  draw:setColor(1, 1, 1)
  block(draw, board.paddle, 0.9, board.paddleWidth, 0.6)
  draw:sphere(ball.x, board.radius, -ball.y, board.radius)
  draw:endShadowCasters()

  draw:setColor(0.17, 0.2, 0.3)
  draw:plane(middle, 0, -board.height / 2, board.width, board.height)

  draw:beginOverlay()
  local _, height = draw:targetSize()
  draw:setColor(1, 0.35, 0.4)
  for life = 1, board.lives do
    draw:rect(24 * life, height - 40, 16, 16)
  end
end

lupa.run(App)
