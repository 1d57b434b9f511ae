-- Plays menus for a test.

local corsac = require("corsac")
local test = require("corsac.test")

local menus = {}

---A game whose `draw` is `body(ui, draw)`, after its first frame. It is 200 by 150 unless `options` say otherwise.
function menus.game(body, options)
  options = options or {}
  local app = {}
  function app:start(assets, input)
    self.assets, self.ui = assets, corsac.ui.new(input, options.ui)
  end
  function app:draw(draw)
    body(self.ui, draw)
  end
  local game = test.game(app, { width = options.width or 200, height = options.height or 150 })
  return game:skip(), app.ui
end

---The same with one menu round `body`.
function menus.one(body, options)
  return menus.game(function(ui, draw)
    ui:beginMenu(draw, "Menu")
    body(ui, draw)
    ui:endMenu()
  end, options)
end

---Taps each control for a frame.
function menus.tap(game, controls)
  for control in controls:gmatch("%S+") do
    game:tap(control):skip()
  end
end

---Puts the mouse on a widget, in a view whose units are the window's and whose y runs up.
function menus.point(game, name, across)
  local box = game.app.ui:find(name).bounds
  local _, height = game.draw:viewSize()
  game.input:registerMouseMove(box[1] + box[3] * (across or 0.5), height - box[2] - box[4] / 2)
end

return menus
