local test = require("corsac.test")

local small = { width = 4, height = 4 }

test.it("a game's methods say so when they are called with a dot", function()
  local game = test.game({}, small)
  for _, name in ipairs({ "frames", "ended", "pixels", "pixel", "release", "step" }) do
    test.includes(test.errors(game[name]), "game:" .. name .. ": it was not called on a game")
  end
end)

test.it("a game cannot be stepped or released from its own callback", function()
  local app, messages = {}, {}
  local game = test.game(app, small)
  function app.update()
    for _, name in ipairs({ "step", "skip", "release" }) do
      table.insert(messages, (select(2, pcall(game[name], game))))
    end
  end
  test.equal(game:skip(1):frames(), 1)
  test.equal(#messages, 3)
  for _, message in ipairs(messages) do
    test.includes(message, "the game is in the middle of a frame")
  end
end)
