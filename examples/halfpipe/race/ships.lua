-- The ships. Each is a row of art/ships.png, and its handling follows from its voxels: repaint one and it drives anew.

local voxel = require("corsac").voxel

local scale = 1.35

-- In the order of the sheet's rows.
local roster = {
  { "Kestrel", { 1, 0.3, 0.25 } },
  { "Wasp", { 1, 0.85, 0.25 } },
  { "Manta", { 0.25, 0.82, 1 } },
  { "Bulwark", { 0.38, 0.9, 0.4 } },
  { "Lance", { 0.7, 0.45, 1 } },
  { "Gemini", { 1, 0.58, 0.2 } },
  { "Moth", { 1, 0.45, 0.75 } },
  { "Comet", { 0.28, 0.5, 1 } },
}
local engineColors = { { 159 / 255, 246 / 255, 1 }, { 1, 233 / 255, 160 / 255 } }

---@class halfpipe.Ship
---@field name string
---@field number integer its row
---@field color number[]
---@field model corsac.voxel.Model
---@field scale number
---@field engines {x: number, y: number, z: number, color: number[]}[] where the glowing voxels end
---@field topSpeed number
---@field pickup number the rate at which it nears its top speed
---@field agility number its sideways acceleration
---@field armor number divides damage

local ships = {}

---@param model corsac.voxel.Model
local function enginesOf(model)
  local engines = {}
  for x = 0, model.width - 1 do
    for y = 0, model.height - 1 do
      for z = 0, model.length - 1 do
        local color, glows = model:at(x, y, z)
        if glows then
          local across, back = x + 0.5 - model.width / 2, z + 1 - model.length / 2
          table.insert(engines, { x = across * scale, y = (y + 0.5) * scale, z = back * scale, color = color })
        end
      end
    end
  end
  return engines
end

---@param ship halfpipe.Ship
local function rate(ship)
  local model = ship.model
  local weight, power = model.mass / 64, math.max(model.glowCount, 1) / 4
  ship.topSpeed = 760 * weight ^ 0.045 * power ^ 0.012 * (model.length / model.width) ^ 0.03
  ship.pickup = 0.8 * power ^ 0.25 / weight ^ 0.6
  ship.agility = 1000 * (model.width / model.length) ^ 0.3 / weight ^ 0.3
  ship.armor = weight ^ 0.8
end

---@return halfpipe.Ship[]
function ships.load()
  local list = {}
  for number, entry in ipairs(roster) do
    local row = { 0, 8 * (number - 1), 24, 8 }
    local model = voxel.loadSheet("art/ships.png", { region = row, glow = engineColors, occlusion = 0.55 })
    local ship = { name = entry[1], number = number, color = entry[2], model = model, scale = scale }
    ship.engines = enginesOf(model)
    rate(ship)
    list[number] = ship
  end
  return list
end

return ships
