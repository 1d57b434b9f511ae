-- The words and gauges of each screen.

local Round = require("play.round")
local actors = require("view.actors")
local arena = require("arena")

local middle, margin = arena.width / 2, 36
local white, gold, mist = { 1, 1, 1 }, { 1, 0.8, 0.38 }, { 0.66, 0.72, 0.95 }
-- It keeps text legible over the swarm.
local rim = { width = 2, color = { 0.01, 0.01, 0.05, 0.9 } }

---What the player's controls are called, on the device that they used last.
---@param game swarm.Game
---@return table<string, string>
local function promptsOf(game)
  local function label(action)
    return game.input:actionLabel(action)
  end
  local keys = table.concat({ label("up"), label("left"), label("down"), label("right") }, " ")
  local move = label("up"):match("^(%a+ Stick) ") or keys
  local fire = game.onGamepad and "Right Stick" or label("fire") .. " or click"
  return { move = move, fire = fire, nova = label("nova"), pause = label("pause") }
end

---@param number integer
---@return string digits with commas between the thousands
local function grouped(number)
  return (("%d"):format(number):reverse():gsub("(%d%d%d)", "%1,"):reverse():gsub("^,", ""))
end

---@param text string
---@return string text with a thin space between its letters
local function spaced(text)
  return (text:gsub("[^\128-\191][\128-\191]*", "%0\u{2009}"):sub(1, -4))
end

---@param draw corsac.Draw
---@param text string
---@param x number
---@param y number of its middle
---@param size number
---@param color number[]
---@param opacity? number
---@param align? "left"|"center"|"right"
local function write(draw, text, x, y, size, color, opacity, align)
  draw:setColor(color[1], color[2], color[3], opacity)
  draw:text(text, x, y, { size = size, align = align or "center", valign = "middle", outline = rim })
end

---@param draw corsac.Draw
---@param x number of its left end
---@param y number
---@param width number
---@param share number from 0 to 1
---@param color number[]
local function gauge(draw, x, y, width, share, color)
  draw:setColor(1, 1, 1, 0.16)
  draw:roundedRect(x, y, width, 4, 2)
  draw:setColor(color[1], color[2], color[3])
  draw:roundedRect(x, y, width * math.min(1, share), 4, 2)
end

---A row of captions, each over its value.
---@param draw corsac.Draw
---@param y number
---@param items string[][]
local function row(draw, y, items)
  for i, item in ipairs(items) do
    local x = middle + (i - (#items + 1) / 2) * 160
    write(draw, spaced(item[1]), x, y, 13, mist)
    write(draw, item[2], x, y + 22, 18, white)
  end
end

---@param draw corsac.Draw
---@param y number
---@param keys table<string, string>
local function legend(draw, y, keys)
  row(draw, y, { { "MOVE", keys.move }, { "FIRE", keys.fire }, { "NOVA", keys.nova }, { "PAUSE", keys.pause } })
end

---@type table<string, fun(draw: corsac.Draw, game: swarm.Game, keys: table<string, string>)>
local screens = {}

function screens.title(draw, game, keys)
  if game.best > 0 then
    write(draw, spaced("BEST  " .. grouped(game.best)), middle, 166, 17, gold)
  end
  write(draw, "Shoot the queens. Gather the sparks. Burn it all.", middle, 404, 21, white, 0.92)
  legend(draw, 514, keys)
end

function screens.play(draw, game, keys)
  local round, right = assert(game.round), arena.width - margin
  write(draw, grouped(round.score), margin, 44, 38, white, 1, "left")
  write(draw, spaced("BEST  " .. grouped(math.max(game.best, round.score))), margin + 2, 78, 14, mist, 1, "left")
  write(draw, spaced("WAVE " .. round.wave.number), right, 78, 14, mist, 1, "right")
  gauge(draw, right - 76, 92, 76, round.wave.killed / round.wave.queens, mist)
  for life = 1, Round.maxLives do
    draw:push2D()
    draw:translate2D(right + 16 - life * 27, 47)
    draw:rotate2D(-math.pi / 2)
    draw:scale2D(0.75)
    actors.drawHull(draw, life <= round.lives and 1 or 0.18)
    draw:pop2D()
  end
  for _, ring in ipairs(round.rings) do
    if ring.label then
      write(draw, ring.label, ring.x, ring.y - 70 - 30 * ring.progress, 30, white, math.min(1, 3 - 3 * ring.progress))
    end
  end
  if round.chain > 1 then
    write(draw, "×" .. round.chain, middle, 42, 32, gold)
    gauge(draw, middle - 45, 66, 90, round.chainLeft / Round.chainSeconds, gold)
  end

  local bottom, ready = arena.height - 32, round.charge == 1
  write(draw, spaced(ready and "NOVA READY: " .. keys.nova:upper() or "NOVA"), middle, bottom - 14, 14, gold)
  gauge(draw, middle - 110, bottom, 220, round.charge, gold)

  local banner = math.min(1, round.waveAge * 3, (2.2 - round.waveAge) * 2)
  if banner > 0 and game.screen == "play" then
    write(draw, spaced("WAVE " .. round.wave.number), middle, 170, 44, white, banner)
  end
end

function screens.paused(draw, game, keys)
  screens.play(draw, game, keys)
  draw:setColor(0.01, 0.01, 0.04, 0.7)
  draw:rect(0, 0, arena.width, arena.height)
  write(draw, spaced("PAUSED"), middle, 270, 56, white)
  legend(draw, 420, keys)
end

function screens.over(draw, game)
  local round = assert(game.round)
  write(draw, spaced(game.isRecord and "NEW HIGH SCORE" or "SCORE"), middle, 322, 15, game.isRecord and gold or mist)
  write(draw, grouped(math.floor(round.score * math.min(1, game.screenAge / 0.8))), middle, 366, 60, white)
  row(draw, 428, {
    { "WAVE", grouped(round.wave.number) },
    { "MOTES BURNT", grouped(round.burnt) },
    { "BEST", grouped(game.best) },
  })
end

---@param draw corsac.Draw
---@param game swarm.Game
return function(draw, game)
  draw:setBlend("alpha")
  screens[game.screen](draw, game, promptsOf(game))
end
