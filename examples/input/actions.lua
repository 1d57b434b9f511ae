-- Two players on one keyboard, or with a gamepad each. The game asks about actions, never about keys.

local corsac = require("corsac")

local game = {
  players = {
    { x = 280, y = 220, dash = 0, color = { 1, 0.55, 0.2 }, help = "WASD and Space, or gamepad 1" },
    { x = 520, y = 220, dash = 0, color = { 0.3, 0.75, 1 }, help = "Arrows and Enter, or gamepad 2" },
  },
}

-- Keys by position, so that WASD stays a cross on any layout.
local keys = {
  { left = "a", right = "d", down = "s", up = "w", dash = "space" },
  { left = "left", right = "right", down = "down", up = "up", dash = "return" },
}

function game:start(_, input)
  for player, own in ipairs(keys) do
    for _, way in ipairs({ "left", "right", "down", "up" }) do
      input:bind(way, { "physical:" .. own[way], "gamepad:left-stick-" .. way, "gamepad:dpad-" .. way }, player)
    end
    input:bind("dash", { "physical:" .. own.dash, "gamepad:a" }, player)
  end
end

function game:update(dt, input)
  for i, player in ipairs(self.players) do
    player.dash = input:wasActionPressed("dash", i) and 1 or math.max(player.dash - 4 * dt, 0)
    local dx, dy = input:actionVector("left", "right", "down", "up", i)
    local step = (240 + 900 * player.dash) * dt
    player.x, player.y = (player.x + dx * step) % 800, (player.y + dy * step) % 450
  end
end

function game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.08, 0.09, 0.13)
  for i, player in ipairs(self.players) do
    draw:setColor(unpack(player.color))
    draw:circle(player.x, player.y, 20)
    draw:circle(player.x, player.y, 26 + 20 * player.dash, { outline = 2 })
    draw:text(player.help, 20, 440 - 26 * i)
  end
end

corsac.run(game, { title = "Actions", width = 800, height = 450 })
