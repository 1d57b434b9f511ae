-- Menus, and the kinds of text that games draw beside them.

local things = require("harness.things")

local widgets = { name = "ui", title = "1,000 widgets, all in view", count = 1000, cpuMs = 1 }

function widgets.corsac(job, draw)
  local corsac = require("corsac")
  local theme =
    { viewHeight = 0, textSize = 8, rowHeight = 13, spacing = 1, padding = 4, radius = 3, controlWidth = 36 }
  local input = corsac.input.new()
  local ui, choices, names = corsac.ui.new(input, { theme = theme }), { "Low", "High" }, {}
  for i = 1, job.count do
    names[i] = "No " .. i
  end
  local options, frame = { width = job.width }, 0
  return function()
    frame = frame + 1
    input:registerMouseMove(frame * 7 % job.width, frame * 3 % job.height)
    ui:beginMenu(draw, "", options)
    for i = 1, job.count, 5 do
      if i % 20 == 1 then
        ui:beginRow()
      end
      ui:label(names[i])
      ui:button(names[i + 1])
      ui:toggle(names[i + 2], i % 2 == 0)
      ui:slider("", (i + frame) % 100 / 100)
      ui:choice("", i % 2 + 1, choices)
      if i % 20 == 16 or i + 5 > job.count then
        ui:endRow()
      end
    end
    ui:endMenu()
    input:clearFrame()
  end
end

local colored = {
  name = "labels-colored", title = "2,000 labels of three colours", count = 2000, ratio = 1, blur = 16, tolerance = 0.4,
}

local white, gold, blue = { 1, 1, 1 }, { 1, 0.8, 0.3 }, { 0.4, 0.7, 1 }

-- Gives a frame that calls `print` with what `spansOf` has made of each label's three parts.
local function chat(job, spansOf, print)
  local swarm, lines = things.swarm(job.count, job.width, job.height), {}
  for i = 1, job.count do
    lines[i] = spansOf("Fox " .. i, " took ", i % 90 .. " gems")
  end
  return function()
    for i = 1, #lines do
      print(lines[i], math.floor(swarm.x[i]), math.floor(swarm.y[i]))
    end
  end
end

function colored.corsac(job, draw, assets)
  draw:setFont(assets:font(job.font, 12))
  return chat(job, function(a, b, c)
    return { { text = a, color = gold }, { text = b, color = white }, { text = c, color = blue } }
  end, function(spans, x, y)
    draw:text(spans, x, y)
  end)
end

colored.love = {
  {
    name = "print",
    make = function(job)
      love.graphics.setFont(things.loveFont(job.font, 12))
      return chat(job, function(a, b, c)
        return { gold, a, white, b, blue, c }
      end, love.graphics.print)
    end,
  },
}

return { widgets, colored }
