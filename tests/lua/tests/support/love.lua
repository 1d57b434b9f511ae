-- Runs a game for LÖVE with the command.

local command = require("tests.support.command")
local test = require("corsac.test")

local love = {}

-- A conf.lua that opens no window, and one that opens a small one.
love.windowless = "function love.conf(t) t.window, t.modules.audio = false, false end"
love.small = "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 16, 16, false end"

-- The game's folder is called "fox".
function love.folder(files)
  local placed = {}
  for name, content in pairs(files) do
    placed["fox/" .. name] = content
  end
  return command.folder(placed) .. "/fox"
end

function love.run(game, ...)
  return command.run({ game, ... }, { env = { XDG_DATA_HOME = command.folder() } })
end

-- Gives what a headless run prints. It must succeed, and have nothing to complain of.
function love.output(game, ...)
  local result = love.run(game, "--headless", ...)
  test.equal(result.stderr, "")
  test.equal(result.status, 0)
  return result.stdout
end

return love
