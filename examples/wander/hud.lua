-- The sight, the tools, the clock and the help.

local hud = {}

local help = "WASD  walk\nSpace  jump\nShift  run\nF  fly, and C to sink\nLeft button  dig\nRight button  build\n"
  .. "T  hurry the day\nH  hide this\nEsc  save and leave"
local swatches = { earth = { 0.45, 0.6, 0.26 }, brick = { 0.8, 0.52, 0.42 }, lamp = { 1, 0.8, 0.4 } }
local compass = { "east", "south", "west", "north" }

local function label(draw, text, x, y, options)
  draw:setColor(0.08, 0.06, 0.14, 0.55)
  draw:text(text, x + 1, y + 1, options)
  draw:setColor(1, 0.97, 0.9)
  draw:text(text, x, y, options)
end

function hud.draw(draw, game)
  draw:beginOverlay()
  draw:setOrtho({ height = 720, yDown = true })
  local width, height = draw:viewSize()
  local tools, player = game.tools, game.player

  draw:setColor(1, 1, 1, tools.aim and 0.9 or 0.35)
  draw:circle(width / 2, height / 2, tools.aim and 5 or 3, { outline = 1.5 })

  for i, name in ipairs(tools.names) do
    local x, chosen = width / 2 + 72 * (i - 2), i == tools.chosen
    draw:setColor(1, 0.97, 0.9, chosen and 0.95 or 0.25)
    draw:circle(x, height - 58, chosen and 21 or 17, { outline = 2 })
    draw:setColor(unpack(swatches[name]))
    draw:circle(x, height - 58, chosen and 16 or 13)
    label(draw, i .. " " .. name, x, height - 32, { align = "center", size = 14 })
  end

  local heading = compass[math.floor(player.yaw / (math.pi / 2) + 0.5) % 4 + 1]
  local status = ("%02d:%02d\n%s %s\n%.0f, %.0f"):format(game.hour, game.hour % 1 * 60,
    player.flying and "flying" or "facing", heading, player.position.x, player.position.z)
  label(draw, status, width - 24, 20, { align = "right" })
  if game.trouble then
    label(draw, game.trouble, 24, height - 170, { size = 15, width = width - 48 })
  end
  if game.showsHelp then
    label(draw, help, 24, 20, { size = 15, lineHeight = 1.15 })
  end
end

return hud
