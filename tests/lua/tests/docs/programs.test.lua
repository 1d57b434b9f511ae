-- The whole programs in the README and the guides do what their pages say.

local command = require("tests.support.command")
local corsac = require("corsac")
local markdown = require("tests.support.markdown")
local test = require("corsac.test")

-- The page's first block of Lua that calls `corsac.run`.
local function programOf(path)
  for _, block in ipairs((markdown.read(path))) do
    if block.language == "lua" and block.text:find("\ncorsac.run(", 1, true) then
      return assert(load(("\n"):rep(block.line) .. block.text, "@" .. path))
    end
  end
  error(path .. " has no program")
end

local function isWhite(game, x, y)
  return game:pixel(x, y) == 255
end

test.it("the README's disc moves while the right arrow is held", function()
  local game = test.game(programOf("README.md"), { width = 400, height = 300 }):step()
  test.truthy(isWhite(game, 100, 100) and not isWhite(game, 200, 100))
  game:tap("right", 30):skip(40):step()
  test.truthy(isWhite(game, 200, 100) and not isWhite(game, 100, 100))
end)

test.it("the loop's page has a square that moves, and quits on escape", function()
  local game = test.game(programOf("docs/app.md"), { width = 400, height = 300 })
  game:tap("right", 30):skip(40):step()
  test.truthy(isWhite(game, 220, 180) and not isWhite(game, 120, 180))
  test.truthy(game:tap("escape"):step():ended())
end)

test.it("the port from LÖVE draws its image from the top left, as LÖVE does", function()
  local hero = command.folder({ ["hero.png"] = corsac.png.encode(8, 8, ("\255"):rep(256)) }) .. "/hero.png"
  local image = corsac.assets.image
  function corsac.assets:image(path)
    return image(self, path == "hero.png" and hero or path)
  end
  local game = test.game(programOf("docs/porting_love.md"), { width = 200, height = 100 }):step()
  corsac.assets.image = image
  test.truthy(isWhite(game, 100, 50) and isWhite(game, 107, 57))
  test.falsy(isWhite(game, 99, 50) or isWhite(game, 100, 49) or isWhite(game, 108, 58))
end)
