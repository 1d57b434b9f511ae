local Board = require("bricks.board")
local test = require("lde-test")

local function play(ball, seconds)
  local board = Board.new()
  board.ball = ball
  for _ = 1, 100 * seconds do
    board:step(0.01, 0)
  end
  return board
end

test.it("the ball breaks one brick and comes back", function()
  local board = play({ x = 5, y = 8, dx = 0, dy = 1 }, 0.3)
  test.equal(#board.bricks, 59)
  test.equal(board.ball.dy, -1)
end)

test.it("the right half of the paddle sends the ball up and to the right", function()
  local board = play({ x = 13, y = 3, dx = 0, dy = -1 }, 0.2)
  test.greater(board.ball.dx, 0)
  test.greater(board.ball.dy, 0)
end)

test.it("a missed ball costs a life", function()
  test.equal(play({ x = 2, y = 3, dx = 0, dy = -1 }, 0.5).lives, 2)
end)

test.it("the arrow keys move the paddle", function()
  local game = test.game(nil, { width = 128, height = 96 })
  local middle = game.app.board.paddle
  game:tap("left", 20):skip(20):step()
  test.less(game.app.board.paddle, middle - 2)
  test.matchesImage(game, "tests/pictures/left.png", { tolerance = 16, share = 0.03 })
end)
