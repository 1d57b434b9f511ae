-- The menus of the title, the pause and the end of a round.

local gold = { 1, 0.8, 0.38 }

local menus = {}

---@type corsac.Theme
menus.theme = {
  accent = gold,
  widget = { 0.12, 0.1, 0.24, 0.88 },
  focus = { 0.2, 0.17, 0.36, 0.95 },
  panel = { 0.03, 0.02, 0.09, 0.94 },
  radius = 22,
  rowHeight = 44,
  textSize = 19,
}

---A row of buttons, with its middle at `y`.
---@param draw corsac.Draw
---@param game swarm.Game
---@param y number
---@param labels string[]
---@return string? pressed
local function row(draw, game, y, labels)
  local ui, pressed = game.ui, nil
  ui:beginMenu(draw, "", { id = game.screen, panel = false, y = y - 360, width = 170 * #labels })
  ui:beginRow({ spacing = 12 })
  for _, label in ipairs(labels) do
    pressed = ui:button(label) and label or pressed
  end
  ui:endRow()
  ui:endMenu()
  return pressed
end

---@param draw corsac.Draw
---@param game swarm.Game
function menus.draw(draw, game)
  local screen, pressed = game.screen, nil
  if game.showsSettings then
    game.showsSettings = not game.settings:draw(draw, game.ui)
  elseif screen == "title" then
    pressed = row(draw, game, 460, { "Play", "Settings", "Quit" })
  elseif screen == "paused" then
    pressed = row(draw, game, 360, { "Go on", "Settings", "Give up" })
  elseif screen == "over" and game.screenAge > 0.8 then
    -- It comes late, so that a player who is still hammering the fire button gets to see the score.
    pressed = row(draw, game, 506, { "Retry", "Title" })
  end

  if pressed == "Play" or pressed == "Retry" then
    game:beginRound()
  elseif pressed == "Go on" then
    game:show("play")
  elseif pressed == "Settings" then
    game.showsSettings = true
  elseif pressed == "Quit" then
    game:quit()
  elseif pressed then
    game:leave()
  end
end

return menus
