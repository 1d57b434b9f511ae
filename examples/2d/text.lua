-- Text needs no set-up: sizes, alignment, wrapping, other scripts and transforms.

local Game = { time = 0 }

local story = "The lighthouse keeper counted the waves until the fog lifted, then wrote the number in a well-worn book."

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.07, 0.08, 0.12)

  draw:setColor(1, 0.8, 0.35)
  draw:text("Corsac", 40, 16, { size = 72 })
  draw:text(("%.1f s"):format(self.time), 920, 93, { size = 32, align = "right", valign = "baseline" })

  draw:setColor(0.9, 0.92, 1)
  draw:text("Ελληνικά · Русский · Tiếng Việt · עברית 123 · مرحبا بالعالم · ★ → ♥", 40, 130, { size = 24 })

  local _, height = draw:font():measure(story, { width = 240, size = 18 })
  for i, align in ipairs({ "left", "center", "right" }) do
    local x = 40 + (i - 1) * 304
    draw:setColor(0.15, 0.17, 0.26)
    draw:roundedRect(x, 200, 272, height + 32, 10)
    draw:setColor(0.9, 0.92, 1)
    draw:text(story, x + 16, 216, { width = 240, size = 18, align = align })
  end

  draw:push2D()
  draw:translate2D(480, 440)
  draw:rotate2D(0.12 * math.sin(self.time * 2))
  draw:scale2D(3 + math.sin(self.time))
  draw:setColor(0.4, 0.85, 0.75)
  draw:text("Sharp at any scale", 0, 0, { align = "center", valign = "middle", snap = false })
  draw:pop2D()
end

require("corsac").run(Game)
