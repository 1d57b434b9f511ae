-- The sight, the tools, the clock and the help.

local hud = {}

-- What each line of the help says, and its actions.
local help = {
  { "Walk", "forward", "left", "back", "right" }, { "Jump", "jump" }, { "Run", "run" }, { "Fly, sink", "fly", "sink" },
  { "Dig", "dig" }, { "Build", "build" }, { "Hurry the day", "hurry" }, { "Hide this", "help" }, { "Pause", "pause" },
}
local swatches = { earth = { 0.45, 0.6, 0.26 }, brick = { 0.8, 0.52, 0.42 }, lamp = { 1, 0.8, 0.4 } }
local compass = { "east", "south", "west", "north" }

local function label(draw, text, x, y, options)
  draw:setColor(0.08, 0.06, 0.14, 0.55)
  draw:text(text, x + 1, y + 1, options)
  draw:setColor(1, 0.97, 0.9)
  draw:text(text, x, y, options)
end

local function plate(draw, x, y, width, height)
  draw:setColor(0.07, 0.06, 0.14, 0.72)
  draw:roundedRect(x, y, width, height, 10)
end

-- It names the player's own controls, on the device that they used last.
local function drawHelp(draw, input)
  local keys, uses = {}, {}
  for line, entry in ipairs(help) do
    local labels = {}
    for i = 2, #entry do
      labels[i - 1] = input:actionLabel(entry[i])
    end
    uses[line], keys[line] = entry[1], labels[1]:match("^(%a+ Stick) ") or table.concat(labels, " ")
  end
  local column = table.concat(keys, "\n")
  local right = 36 + math.max(draw:font():measure(column, { size = 16 }), 92)
  plate(draw, 16, 16, right + 122, 232)
  draw:setColor(1, 0.82, 0.5)
  draw:text(column, right, 28, { size = 16, lineHeight = 1.06, align = "right" })
  draw:setColor(1, 0.97, 0.9)
  draw:text(table.concat(uses, "\n"), right + 14, 28, { size = 16, lineHeight = 1.06 })
end

function hud.draw(draw, game)
  draw:beginOverlay()
  draw:setOrtho({ height = 720, yDown = true })
  local width, height = draw:viewSize()
  local tools, player = game.tools, game.player

  draw:setColor(1, 1, 1, tools.aim and 0.9 or 0.35)
  draw:circle(width / 2, height / 2, tools.aim and 5 or 3, { outline = 1.5 })

  plate(draw, width / 2 - 116, height - 90, 232, 82)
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
  plate(draw, width - 156, 16, 140, 86)
  label(draw, status, width - 30, 26, { align = "right" })
  if game.trouble then
    plate(draw, 16, height - 180, width - 32, 80)
    label(draw, game.trouble, 30, height - 170, { size = 15, width = width - 60 })
  end
  if game.showsHelp then
    drawHelp(draw, game.input)
  end
end

return hud
