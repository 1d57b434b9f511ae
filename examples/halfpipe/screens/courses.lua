-- The choice of course, over a race on it.

local Attract = require("screens.attract")
local Menu = require("screens.menu")
local controls = require("controls")

---@class halfpipe.Courses: halfpipe.Screen
---@field game halfpipe.Game
---@field attract halfpipe.Attract
---@field clicked? halfpipe.Press what the mouse has asked for
local Courses = {}
Courses.__index = Courses

---@param game halfpipe.Game
function Courses.new(game)
  game.sounds:playMusic("menu")
  return setmetatable({ game = game, attract = Attract.new(game, game.course) }, Courses)
end

function Courses:step()
  self.attract:step()
end

---@param input corsac.Input
function Courses:update(input)
  local game, press = self.game, self.clicked or controls.menu(input)
  self.clicked = nil
  if press.x + press.y ~= 0 then
    game.course = game.courses[Menu.cycle(game.course.number, press.x + press.y, #game.courses)]
    self.attract = Attract.new(game, game.course)
    game.sounds:playMenu("move")
  elseif press.accept then
    game.sounds:playMenu("accept")
    game:show("racing", game:newCup())
  elseif press.back then
    game.sounds:playMenu("back")
    game:show("garage")
  end
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Courses:draw(draw, look)
  self.attract:draw(draw, look)
  look:courses(draw, self)
end

return Courses
