-- A list of choices.

---@class halfpipe.Item
---@field label string
---@field accept? fun()
---@field value? fun(): string
---@field change? fun(by: integer) left or right; accepting is right

---@class halfpipe.Menu
---@field items halfpipe.Item[]
---@field index integer
---@field sounds halfpipe.Sounds
local Menu = {}
Menu.__index = Menu

---@param sounds halfpipe.Sounds
---@param items halfpipe.Item[]
---@return halfpipe.Menu
function Menu.new(sounds, items)
  return setmetatable({ sounds = sounds, items = items, index = 1 }, Menu)
end

---Steps round a list that counts from 1.
---@param index integer
---@param by integer
---@param count integer
---@return integer
function Menu.cycle(index, by, count)
  return (index + by - 1) % count + 1
end

---@param press halfpipe.Press
function Menu:update(press)
  local item = self.items[self.index]
  if press.y ~= 0 then
    self.index = Menu.cycle(self.index, press.y, #self.items)
    self.sounds:playMenu("move")
  elseif item.change and (press.x ~= 0 or press.accept) then
    item.change(press.accept and 1 or press.x)
    self.sounds:playMenu("move")
  elseif item.accept and press.accept then
    self.sounds:playMenu("accept")
    item.accept()
  end
end

return Menu
