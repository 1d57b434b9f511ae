-- The modern look's instruments.

local text = require("ui.text")

local hud = {}

---@param pen halfpipe.Pen
---@param race halfpipe.Race
---@param x number
---@param y number
---@param own? halfpipe.Racer
function hud.ranking(pen, race, x, y, own)
  for place, racer in ipairs(race.ranking) do
    local rowY, isOwn = y + 25 * (place - 1), racer == own or not own and racer.player
    pen:slab(x, rowY, 132, 22, isOwn and pen.white or pen.dark, isOwn and 0.95 or 0.5)
    pen:slab(x + 25, rowY, 5, 22, racer.ship.color)
    pen:text(tostring(place), x + 12, rowY, 14, isOwn and pen.dark or pen.grey, "center")
    local name = racer.player and #race.players > 1 and "Player " .. racer.player or racer.ship.name
    pen:text(name, x + 39, rowY, 14, isOwn and pen.dark or pen.white)
  end
end

---@param pen halfpipe.Pen
---@param racer halfpipe.Racer
---@param time number
local function drawGauges(pen, racer, time)
  local right, bottom = pen.width - 34, pen.height - 34
  local isLow, isGaining = racer.energy < 0.2, racer.charging or racer.carving or racer.draft > 0.5
  local color = racer.boosting and pen.gold or isGaining and pen.green or isLow and pen.red or pen.cyan
  if racer.hurt < 0.12 or isLow and time % 0.4 < 0.15 then
    color = pen.white
  end
  pen:slab(right - 264, bottom, 270, 30, pen.dark, 0.6)
  pen:gauge(right - 257, bottom, 256, 18, 10, racer.energy, color)
  pen:text(text.energy(racer), right - 256, bottom - 29, 16, color)
  pen:text("km/h", right + 8, bottom - 30, 16, pen.grey, "right")
  local speed = ("%d"):format(math.max(racer.speed, 0))
  pen:text(speed, right - 44, bottom - 41, 46, (racer.boosting or racer.surge > 0) and pen.gold or pen.white, "right")
end

---Names the other players over their ships, and points out who is close behind.
---@param pen halfpipe.Pen
---@param racing halfpipe.Racing
---@param own halfpipe.Racer
local function drawMarkers(pen, racing, own)
  for _, hull in ipairs(racing.scene.shown) do
    local racer = hull.racer
    if racer.player and racer ~= own and hull.ahead < 1500 then
      local x, y, _, isVisible = pen.draw:project(hull.x, hull.y + 7, hull.z)
      if isVisible then
        pen:slab(x - 15, y - 12, 30, 19, racer.ship.color, 0.9)
        pen:text("P" .. racer.player, x, y - 12, 14, pen.dark, "center")
      end
    end
  end
  for _, racer in ipairs(racing.race.time > 2 and racing.race.racers or {}) do
    local behind = racing.race.course.track:gap(racer.along, own.along)
    if behind > 22 and behind < 260 and racer.solid then
      local x = pen.width / 2 + 170 * math.tanh((racer.across - own.across) / 45)
      local size, y = 22 - behind / 20, pen.height - 8
      pen:ink(racer.ship.color, math.min((260 - behind) / 80, 0.9))
      pen.draw:polygon({ x, y - size, x + size, y, x, y - size / 3, x - size, y })
    end
  end
end

---@param pen halfpipe.Pen
---@param racing halfpipe.Racing
---@param racer halfpipe.Racer
local function drawNotice(pen, racing, racer)
  local title, detail, age = text.notice(racing, racer)
  if title and not racing.pause then
    local x, y, isBig = pen.width / 2, pen.height * 0.24, #title <= 3
    local color = title == "Wrecked" and pen.red or title == "Go!" and pen.green or pen.gold
    pen.draw:push2D()
    pen.draw:translate2D(x, y)
    pen.draw:scale2D(1 + 0.6 * math.exp(-14 * age))
    pen:text(title, 0, 0, isBig and 120 or 62, color, "center", math.min(0.2 + 10 * age, 1))
    pen.draw:pop2D()
    if detail then
      pen:text(detail, x, y + (isBig and 70 or 50), 26, pen.white, "center")
    end
  end
end

---@param pen halfpipe.Pen
---@param racing halfpipe.Racing
---@param racer halfpipe.Racer
function hud.draw(pen, racing, racer)
  local race, right = racing.race, pen.width - 34
  drawMarkers(pen, racing, racer)

  pen:text(tostring(racer.place), 84, 58, 92, racer.place == 1 and pen.gold or pen.white, "right")
  pen:text(text.suffix(racer.place), 94, 39, 30, racer.place == 1 and pen.gold or pen.white)
  pen:text("of " .. #race.racers, 90, 78, 19, pen.grey)
  if #race.players <= 2 then
    hud.ranking(pen, race, 30, 124, racer)
  end

  pen:text(("%d/%d"):format(racer.lap, race.course.laps), right, 44, 44, pen.white, "right")
  pen:text("Lap", right - 84, 52, 19, pen.grey, "right")
  -- Left-aligned, so that it holds still as its digits change.
  pen:text(text.time(racer.time or race.time), right - 104, 85, 26)
  local best = racing.game.profile:time(race.course, "lap")
  if #race.players == 1 and best then
    pen:text("Best lap " .. text.time(best), right - 2, 112, 14, pen.gold, "right")
  end

  if #race.players ~= 3 then
    pen:map(race.course, #race.players == 2 and 250 or 100, pen.height - 86, 62, race.ranking, racer)
  end
  drawGauges(pen, racer, race.time)
  drawNotice(pen, racing, racer)
end

return hud
