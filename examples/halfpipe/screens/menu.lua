-- A list of choices. `corsac.ui` takes the input for it, and each look draws it in its own way.

---@class halfpipe.Item
---@field label string
---@field accept? fun()
---@field value? fun(): string
---@field change? fun(by: integer) left or right; accepting is right

---@class halfpipe.Menu
---@field items halfpipe.Item[]
---@field index integer
---@field game halfpipe.Game
---@field locked? boolean it shows, but takes no press
---@field id? string
---@field wasRetro? boolean
local Menu = {}
Menu.__index = Menu

---@param game halfpipe.Game
---@param items halfpipe.Item[]
---@return halfpipe.Menu
function Menu.new(game, items)
  return setmetatable({ game = game, items = items, index = 1 }, Menu)
end

---Steps round a list that counts from 1.
---@param index integer
---@param by integer
---@param count integer
---@return integer
function Menu.cycle(index, by, count)
  return (index + by - 1) % count + 1
end

---@class halfpipe.Place where a look has its rows, in the view's units from the top left
---@field x number
---@field y number
---@field width number
---@field pitch number from one row to the next
---@field canvasArea? number[] where the window shows the canvas that the view is on

---@param game halfpipe.Game
---@param draw corsac.Draw
---@param id string
---@param place halfpipe.Place
---@param keys boolean
local function begin(game, draw, id, place, keys)
  local pitch = place.pitch
  game.ui:setTheme({
    viewHeight = 0, padding = 0, spacing = 0, rowHeight = pitch, textSize = 1, controlWidth = place.width * 0.55,
  })
  game.ui:beginMenu(draw, "", {
    id = id, anchor = "top-left", x = place.x, y = place.y, width = place.width, canvasArea = place.canvasArea,
    keys = keys, drawn = false,
  })
end

---Does what the player has asked. A look calls it before it draws the rows.
---@param draw corsac.Draw
---@param place halfpipe.Place
function Menu:run(draw, place)
  local game, ui, action = self.game, self.game.ui, nil
  if game.showsSettings then
    return
  end
  -- The key that changes the look is Tab, which moves the focus. A menu with another id has not heard it.
  if self.wasRetro ~= game.retro then
    game.menuCount = game.menuCount + 1
    self.id, self.wasRetro = "menu " .. game.menuCount, game.retro
  end
  begin(game, draw, self.id, place, true)
  for i, item in ipairs(self.items) do
    local options = { focus = i == self.index }
    if item.change then
      local by = ui:choice(item.label, 2, { "", item.value(), "" }, options) - 2
      action = by ~= 0 and { "move", item.change, by } or action
    elseif ui:button(item.label, options) then
      action = { "accept", item.accept }
    end
  end
  ui:endMenu()
  for i, item in ipairs(self.items) do
    if i ~= self.index and item.label == ui:focus() then
      self.index = i
      game.sounds:playMenu("move")
    end
  end
  if action and not self.locked then
    game.sounds:playMenu(action[1])
    action[2](action[3])
  end
end

---Zones that only the mouse can press, for the screens that have keys of their own.
---@param game halfpipe.Game
---@param draw corsac.Draw
---@param id string
---@param place halfpipe.Place
---@param labels string[]
---@param across? boolean they stand side by side, in one row
---@return integer? clicked
function Menu.zones(game, draw, id, place, labels, across)
  local ui, clicked = game.ui, nil
  begin(game, draw, id, place, false)
  if across then
    ui:beginRow()
  end
  for i, label in ipairs(labels) do
    clicked = ui:button(label) and i or clicked
  end
  if across then
    ui:endRow()
  end
  ui:endMenu()
  return clicked
end

---A click to the left or right of something steps through it, and one on it accepts.
---@param game halfpipe.Game
---@param draw corsac.Draw
---@param id string
---@param place halfpipe.Place
---@return halfpipe.Press?
function Menu.carousel(game, draw, id, place)
  local clicked = Menu.zones(game, draw, id, place, { "Previous", "Choose", "Next" }, true)
  return clicked and { x = clicked - 2, y = 0, accept = clicked == 2, back = false, pause = false }
end

return Menu
