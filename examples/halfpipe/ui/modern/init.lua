-- The modern look: full resolution, shadows and bloom.

local Cup = require("race.cup")
local Menu = require("screens.menu")
local Pen = require("ui.modern.pen")
local Scenery = require("view.scenery")
local controls = require("controls")
local hud = require("ui.modern.hud")
local showroom = require("view.showroom")
local text = require("ui.text")

local post = {
  msaa = 4,
  toneMap = "none",
  bloom = { intensity = 0.7, radius = 0.6 },
  contrast = 1.06,
  saturation = 1.05,
  vignette = 0.2,
}
local plainPost = { antialias = true, toneMap = "none" }

---@class halfpipe.Modern: halfpipe.Look
---@field pen halfpipe.Pen
---@field sheet corsac.Texture
local Modern = { isRich = true }
Modern.__index = Modern

---@param assets corsac.Assets
---@return halfpipe.Modern
function Modern.new(assets)
  local pen, sheet = Pen.new(assets), assets:image("art/ships.png", { filter = "nearest" })
  local theme = { font = pen.font, textSize = 20, radius = 0, accent = Pen.gold, panel = { 0.05, 0.04, 0.13, 0.94 } }
  return setmetatable({ pen = pen, sheet = sheet, theme = theme }, Modern)
end

---@param glare? number in a race, the brightness above which light blooms
function Modern:beginView(draw, player, count, glare)
  local viewport = draw:split(player, count)
  viewport[3], viewport[4] = math.max(viewport[3], 1), math.max(viewport[4], 1)
  draw:beginView({ viewport = viewport })
  post.bloom.threshold = glare or 0.7
  -- Three or four views of a race, each with its own shadows, leave time only to smooth their edges.
  draw:setPost((count < 3 or not glare) and post or plainPost)
  return viewport[3] / viewport[4]
end

function Modern:finish(draw)
  draw:endView()
  draw:setClearColor(unpack(Pen.dark))
end

function Modern:title(draw, title)
  local pen = self.pen
  pen:begin(draw, 1100, 720)
  pen:shade(120, 720, 0.55)
  pen:text("Ride the walls. Spend your shield on speed.", 76, 222, 21)
  pen:menu(title.menu, 122, 292, 370)
  local function key(action)
    return title.game.input:actionLabel(action)
  end
  pen:hints(key("throttle"), "Thrust", key("left") .. " / " .. key("right"), "Steer", key("brake"), "Brake",
    key("boost"), "Boost", key("look"), "Retro look")

  local width, height = draw:targetSize()
  local unit = math.max(width, 1) / pen.width
  draw:beginView({ viewport = { 30 * unit, height - 215 * unit, 700 * unit, 175 * unit } })
  draw:setPost({ msaa = 4 })
  showroom.drawLogo(draw, title.game.art, title.age, 1)
end

function Modern:bay(draw, garage, bay)
  local pen, ship, count = self.pen, bay.ship, #garage.bays
  pen:begin(draw, count == 1 and 1000 or 800, count == 1 and 720 or 480)
  local x, y = count == 1 and 90 or 56, pen.height / 2 - 190
  pen:shade(0, 520, 0.5)
  pen:text(count == 1 and "Choose your ship" or "Player " .. bay.player, x + 10, y, 22, pen.grey)
  pen:text(ship.name, x + 30 * math.exp(-12 * (garage.age - bay.changed)), y + 52, 72, ship.color)
  for i, rating in ipairs(bay.ratings) do
    pen:text(rating.name, x, y + 90 + 32 * i, 17)
    pen:gauge(x + 112, y + 90 + 32 * i, 200, 15, 10, rating.share, ship.color)
  end

  for layer = 0, 2 do
    pen:ink(pen.grey, 0.2)
    draw:rect(x + 76 * layer, y + 250, 68, 68)
    pen:ink({ 1, 1, 1 })
    draw:sprite(self.sheet:region(8 * layer, 8 * (ship.number - 1), 8, 8), x + 76 * layer + 34, y + 284, 0, 7)
  end
  pen:text(("%d voxels,  %d engines"):format(ship.model.mass, ship.model.glowCount), x, y + 338, 15, pen.grey)

  local middle, ships = pen.width / 2 + 0.23 * math.min(pen.width, 2.2 * pen.height), garage.game.ships
  for i, other in ipairs(ships) do
    local isOwn = other == ship
    pen:slab(middle + 34 * (i - 1 - #ships / 2), 48, 28, isOwn and 20 or 7, other.color, isOwn and 1 or 0.6)
  end
  local reach = 0.26 * pen.width
  pen:text("<", middle - reach * 0.85, pen.height / 2, 54, pen.white, "center", bay.ready and 0 or 0.7)
  pen:text(">", middle + reach * 0.85, pen.height / 2, 54, pen.white, "center", bay.ready and 0 or 0.7)
  local place = { x = middle - reach, y = 0, width = 2 * reach, pitch = pen.height }
  bay.clicked = Menu.carousel(garage.game, draw, "bay " .. bay.player, place)
  if bay.ready then
    pen:text("Ready!", middle, pen.height * 0.84, 54, pen.green, "center")
  end
  local keys = controls.hints[bay.player]
  pen:hints(keys.move, "Choose", keys.accept, "Ready", unpack(bay.player == 1 and { "Esc", "Back" } or {}))
end

local legend = {
  { "boost", "Pads give a free boost" },
  { "charge", "Strips, carving and slipstreams give energy" },
  { "hazard", "Hazards and rails take it" },
}

function Modern:courses(draw, screen)
  local pen, game, course = self.pen, screen.game, screen.game.course
  pen:begin(draw, 1100, 720)
  pen:shade(300, 800, 0.62)
  pen:text("Choose a course", 100, 66, 22, pen.grey)
  pen:text(course.name, 88, 118, 68, pen.gold)
  pen:text(course.blurb, 88, 170, 18)
  local items, names = {}, {}
  for i, each in ipairs(game.courses) do
    local function bestPlace()
      return text.place(game.profile:place(each.id, game.level))
    end
    items[i], names[i] = { label = each.name, value = bestPlace }, each.name
  end
  pen:rows(items, course.number, 100, 244, 370)
  local clicked = Menu.zones(game, draw, "courses", pen:placeOf(#items, 100, 244, 370), names)
  screen.clicked = clicked and { x = 0, y = clicked - course.number, accept = clicked == course.number }
  for i, kind in ipairs({ "lap", "race" }) do
    pen:text("Best " .. kind, 72 + 180 * (i - 1), 464, 15, pen.grey)
    pen:text(text.time(game.profile:time(course, kind)), 68 + 180 * (i - 1), 494, 32)
  end
  for i, entry in ipairs(legend) do
    pen:slab(62, 536 + 27 * i, 26, 14, Scenery.markColors[entry[1]])
    pen:text(entry[2], 100, 536 + 27 * i, 15)
  end
  pen:map(course, pen.width - 170, 160, 110, {})
  local facts = ("%d laps,  %s rivals"):format(course.laps, Cup.levels[game.level].name)
  pen:text(facts, pen.width - 170, 300, 17, pen.white, "center")
  pen:hints("Arrows", "Choose", "Enter", "Race", "Esc", "Back")
end

function Modern:hud(draw, racing, racer)
  self.pen:begin(draw, 800, #racing.race.players == 1 and 720 or 500)
  hud.draw(self.pen, racing, racer)
end

function Modern:overRace(draw, racing)
  local pen, race = self.pen, racing.race
  if #race.players == 3 then
    self:beginView(draw, 4, 4)
    draw:clearPost()
    pen:begin(draw, 600, 330)
    pen:map(race.course, pen.width / 2 + 100, pen.height / 2, 125, race.ranking)
    hud.ranking(pen, race, pen.width / 2 - 240, pen.height / 2 - 88)
  end
  draw:beginView()
  pen:begin(draw, 1100, 720)
  pen:ink(pen.dark)
  if #race.players > 1 then
    draw:rect(0, pen.height / 2 - 1.5, pen.width, 3)
  end
  if #race.players > 2 then
    draw:rect(pen.width / 2 - 1.5, 0, 3, pen.height)
  end
  if racing.pause then
    pen:ink(pen.dark, 0.65)
    draw:rect(0, 0, pen.width, pen.height)
    pen:text("Paused", pen.width / 2, pen.height / 2 - 120, 76, pen.white, "center")
    pen:menu(racing.pause, pen.width / 2 - 160, pen.height / 2 - 30, 330)
  end
end

function Modern:results(draw, results)
  local pen = self.pen
  pen:begin(draw, 1100, 720)
  pen:shade(300, 900, 0.55)
  pen:text(results.title, 96, 72, 60, pen.gold)
  for i, heading in ipairs(results.headings) do
    pen:text(heading, 330 + 130 * i, 130, 14, pen.grey, "right")
  end
  for place, row in ipairs(results.rows) do
    local arrival = math.max(1 - 5 * math.max(results.age - 0.05 * place, 0), 0) ^ 3
    local x, y, ink = 110 - 5 * place - 700 * arrival, 120 + 43 * place, row.player and pen.dark or pen.white
    pen:slab(x, y, 500, 38, row.player and pen.white or pen.dark, row.player and 0.95 or 0.7)
    pen:slab(x + 44, y, 8, 38, row.ship.color)
    pen:text(tostring(place), x + 22, y, 22, ink, "center")
    pen:text(row.player and ("P%d  %s"):format(row.player, row.ship.name) or row.ship.name, x + 68, y, 20, ink)
    for i, cell in ipairs(row.cells) do
      if row.records[i] then
        pen:slab(x + 130 + 130 * i, y, 110, 38, pen.gold)
        pen:text("New record", x + 516, y, 18, pen.gold)
      end
      pen:text(cell, x + 225 + 130 * i, y, 20, ink, "right")
    end
  end
  if not results.game.options.demo then
    pen:menu(results.menu, 84, 542, 370)
  end
end

return Modern
