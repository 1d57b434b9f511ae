-- The retro look: everything is drawn on a canvas of 128 by 128 pixels, in sixteen colours.

local Menu = require("screens.menu")
local Pixels = require("ui.retro.pixels")
local controls = require("controls")
local palette = require("view.palette")
local showroom = require("view.showroom")
local text = require("ui.text")

local side = 128
local post = { palette = palette.list, dither = 0.35, saturation = 1.15, gain = 1.06 }
local enlarged = { width = side, height = side, pixelPerfect = true, filter = "nearest" }

---@class halfpipe.Retro: halfpipe.Look
---@field canvas corsac.Canvas
---@field pixels halfpipe.Pixels
local Retro = { isRich = false, theme = { radius = 0, speed = 0, accent = palette.named.yellow, panel = { 0, 0, 0 } } }
Retro.__index = Retro

---@param assets corsac.Assets
---@return halfpipe.Retro
function Retro.new(assets)
  local canvas = assets:canvas(side, side, { filter = "nearest" })
  return setmetatable({ canvas = canvas, pixels = Pixels.new(assets) }, Retro)
end

---@param draw corsac.Draw
---@param player integer
---@param count integer
---@return number aspect
function Retro:beginFlatView(draw, player, count)
  local columns, rows = count > 2 and 2 or 1, count > 1 and 2 or 1
  local width, height = side / columns, side / rows
  local viewport = { (player - 1) % columns * width, side - height * math.ceil(player / columns), width, height }
  draw:beginView({ canvas = self.canvas, viewport = viewport })
  return width / height
end

function Retro:beginView(draw, player, count)
  local aspect = self:beginFlatView(draw, player, count)
  draw:setPost(post)
  return aspect
end

function Retro:finish(draw)
  draw:endView()
  draw:setClearColor(0, 0, 0)
  -- Without a GPU, this enlarges it much faster than a large sprite would.
  draw:beginView()
  draw:setPost(enlarged)
  draw:setOrtho({ width = side, height = side })
  draw:setColor(1, 1, 1)
  draw:sprite(self.canvas, side / 2, side / 2)
end

function Retro:title(draw, title)
  local pixels = self.pixels
  pixels:begin(draw)
  pixels:panel(0, 28)
  pixels:panel(70, 58)
  pixels:menu(title.menu, 73)
  draw:beginView({ canvas = self.canvas, viewport = { 2, 97, side - 4, 31 } })
  draw:setPost({ palette = palette.list, dither = 0 })
  showroom.drawLogo(draw, title.game.art, title.age, 0.6)
end

function Retro:bay(draw, garage, bay)
  local pixels, color = self.pixels, Pixels.shipColors[bay.ship.number]
  pixels:begin(draw)
  bay.clicked = Menu.carousel(garage.game, draw, "bay " .. bay.player, pixels:placeOf(0, 0, pixels.height))
  local middle, name = pixels.width / 2, bay.ready and "Ready!" or "< " .. bay.ship.name .. " >"
  if #garage.bays == 1 then
    pixels:text("Choose your ship", middle, 4, "pale", "center")
    pixels:text(name, middle, 13, color, "center", 2)
  else
    pixels:text(("P%d %s"):format(bay.player, name), 2, 2, color)
    pixels:text(controls.hints[bay.player].accept, pixels.width - 2, pixels.height - 7, "grey", "right")
  end
  if #garage.bays == 1 then
    pixels:panel(92, 36)
  end
  for i, rating in ipairs(bay.ratings) do
    if #garage.bays == 1 then
      pixels:text(rating.name, 20, 90 + 7 * i)
      pixels:gauge(58, 91 + 7 * i, 50, rating.share, color)
    elseif #garage.bays == 2 then
      pixels:text(rating.name, 2, 1 + 12 * i)
      pixels:gauge(2, 8 + 12 * i, 34, rating.share, color)
    else
      pixels:gauge(2, 42 + 4 * i, 17, rating.share, color)
    end
  end
  if #garage.bays == 3 and bay.player == 3 then
    self:beginFlatView(draw, 4, 4)
    draw:setClearColor(unpack(Pixels.colors.black))
  end
end

function Retro:courses(draw, screen)
  local pixels, game, course = self.pixels, screen.game, screen.game.course
  pixels:begin(draw)
  screen.clicked = Menu.carousel(game, draw, "courses", pixels:placeOf(0, 0, side))
  pixels:text(("< Course %d of %d >"):format(course.number, #game.courses), 64, 4, "white", "center")
  pixels:text(course.name, 64, 13, "yellow", "center", 2)
  pixels:panel(93, 35)
  pixels:map(course, 22, 110, 15, {})
  for i, kind in ipairs({ "lap", "race" }) do
    pixels:text("Best " .. kind, 46, 90 + 8 * i, "grey")
    pixels:text(text.time(game.profile:time(course, kind)), 122, 90 + 8 * i, "white", "right")
  end
  pixels:text("Best place", 46, 114, "grey")
  pixels:text(text.place(game.profile:place(course.id, game.level)), 122, 114, "yellow", "right")
end

function Retro:hud(draw, racing, racer)
  local pixels, race = self.pixels, racing.race
  pixels:begin(draw)
  local right, bottom, isAlone = pixels.width - 2, pixels.height - 2, #race.players == 1
  pixels:text(text.place(racer.place), 2, 2, racer.place == 1 and "yellow" or "white", "left", isAlone and 2 or 1)
  pixels:text(("%s%d/%d"):format(isAlone and "Lap " or "", racer.lap, race.course.laps), right, 2, "white", "right")
  local isGaining, width = racer.charging or racer.carving or racer.draft > 0.5, isAlone and 34 or 18
  local color = racer.boosting and "yellow" or isGaining and "green" or racer.energy < 0.2 and "red" or "cyan"
  pixels:gauge(right - width, bottom - 3, width, racer.energy, racer.hurt < 0.12 and "white" or color)
  if #race.players <= 2 then
    pixels:text(text.time(racer.time or race.time), right, 9, "pale", "right")
    pixels:text(("%d"):format(math.max(racer.speed, 0)), right, bottom - 11, "white", "right")
    pixels:map(race.course, 12, bottom - 9, 9, race.players)
  end

  local title, detail = text.notice(racing, racer)
  if title and not racing.pause then
    local largest, y = isAlone and #title <= 3 and 3 or 2, pixels.height / 5
    local scale = math.max(math.min(math.floor(pixels.width / (4 * #title)), largest), 1)
    pixels:text(title, pixels.width / 2, y, title == "Wrecked" and "red" or "yellow", "center", scale)
    pixels:text(detail or "", pixels.width / 2, y + 6 * scale + 2, "white", "center")
  end
end

function Retro:overRace(draw, racing)
  local pixels, race = self.pixels, racing.race
  self:beginFlatView(draw, 1, 1)
  pixels:begin(draw)
  if #race.players == 3 then
    pixels:box(64, 64, 64, 64, "navy")
    pixels:map(race.course, 96, 96, 26, race.racers)
  end
  pixels:box(0, 64, #race.players > 1 and side or 0, 1, "black")
  pixels:box(64, 0, 1, #race.players > 2 and side or 0, "black")
  if racing.pause then
    pixels:panel(38, 57)
    pixels:text("Paused", 64, 43, "white", "center", 2)
    pixels:menu(racing.pause, 61)
  end
end

function Retro:results(draw, results)
  local pixels = self.pixels
  pixels:begin(draw)
  pixels:text(results.title, 64, 4, "yellow", "center", 2)
  for place, row in ipairs({ unpack(results.rows, 1, results.champion and 3 or #results.rows) }) do
    local y, ink = (results.champion and 76 or 13) + 9 * place, row.player and "black" or "white"
    pixels:box(4, y - 2, 120, 9, row.player and "white" or place % 2 == 1 and "black" or "navy")
    pixels:box(13, y, 2, 5, Pixels.shipColors[row.ship.number])
    pixels:text(tostring(place), 7, y, ink)
    pixels:text(row.player and "Player " .. row.player or row.ship.name, 18, y, ink)
    for i, cell in ipairs(row.cells) do
      if row.records[i] then
        pixels:box(22 + 35 * i, y - 1, 31, 7, results.age % 0.6 < 0.3 and "yellow" or "orange")
      end
      pixels:text(cell, 51 + 35 * i, y, ink, "right")
    end
  end
  if not results.game.options.demo then
    pixels:panel(results.champion and 109 or 96, 32)
    pixels:menu(results.menu, results.champion and 113 or 101)
  end
end

return Retro
