-- Colours and sizes in one text, outlines, shadows, a typewriter, and letters that move by themselves.

local corsac = require("corsac")

local Game = { time = 0, pointerX = 0, pointerY = 0 }

local gold = { 1, 0.8, 0.35 }
-- A player chose this name, and it stays text.
local playerName = "[size=99]Robin"
local speech = corsac.text.markup(
  "[name]{player}[/], you found the [color=#7de][size=36]Moon Key[/][/]! It opens the [danger]old lighthouse[/].",
  { player = playerName },
  { name = { color = gold }, danger = { color = { 1, 0.45, 0.45 } } }
)

function Game:update(dt, input)
  self.time = self.time + dt
  self.pointerX, self.pointerY = input:pointer()
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.3, 0.5, 0.62)

  local title = { size = 84, outline = { width = 5, color = { 0.25, 0.1, 0.05 } }, shadow = { x = 0, y = 7 } }
  for i, letter in ipairs(draw:font():characters("Treasure!", { size = 84, align = "center" })) do
    draw:setColor(unpack(gold))
    draw:text(letter.text, 480 + letter.x, 70 + 10 * math.sin(4 * self.time - 0.6 * i), title)
  end

  draw:setColor(0.07, 0.08, 0.14, 0.9)
  draw:roundedRect(150, 280, 660, 170, 16)
  local options = { size = 26, width = 600, visible = 40 + 30 * self.time }
  local pointed = draw:font():characterAt(speech, self.pointerX - 180, self.pointerY - 315, options)
  if pointed then
    draw:setColor(1, 1, 1, 0.2)
    draw:rect(180 + pointed.x, 315 + pointed.y, pointed.width, pointed.height)
  end
  draw:setColor(0.92, 0.94, 1)
  draw:text(speech, 180, 315, options)
end

corsac.run(Game)
