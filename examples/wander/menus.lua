-- The title and the pause menu.

local corsac = require("corsac")

local menus = {}

local dark, cream = { 0.07, 0.06, 0.14 }, { 1, 0.97, 0.9 }
menus.theme = { accent = { 1, 0.78, 0.42 } }

function menus.title(draw, game)
  draw:beginOverlay()
  draw:setOrtho({ height = 720, yDown = true })
  local width, height = draw:viewSize()
  for y = 320, height, 4 do
    draw:setColor(dark[1], dark[2], dark[3], 0.55 * corsac.math.smoothstep(320, 500, y))
    draw:rect(0, y, width, 4)
  end
  for _, layer in ipairs({ { 3, dark, 0.45 }, { 0, cream, 1 } }) do
    local drop, color, alpha = unpack(layer)
    draw:setColor(color[1], color[2], color[3], alpha)
    draw:text("W A N D E R", width / 2 + drop, 372 + drop, { align = "center", size = 96 })
  end

  local ui = game.ui
  ui:beginMenu(draw, "", { panel = false, anchor = "bottom", y = -16, width = 300, id = "title" })
  if ui:button(game.resumes and "Continue" or "Set out") then
    game:show("walk")
  end
  if ui:button("Settings") then
    game:show("settings")
  end
  if ui:button("Quit") then
    game:quit()
  end
  ui:endMenu()
end

function menus.pause(draw, game)
  local ui = game.ui
  ui:beginMenu(draw, "Paused", { modal = true })
  if ui:button("Resume") or ui:back() then
    game:show("walk")
  end
  game.showsHelp = ui:toggle("Show the controls", game.showsHelp)
  if ui:button("Settings") then
    game:show("settings")
  end
  if ui:button("Save and quit") then
    game:quit()
  end
  ui:endMenu()
end

function menus.settings(draw, game)
  if game.settings:draw(draw, game.ui) then
    game:show(game.lastScreen)
  end
end

return menus
