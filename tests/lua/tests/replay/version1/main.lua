-- `run` is this game, recorded in a window, and printed.txt is what it printed then.

local corsac = require("corsac")

corsac.storage.setIdentity("version1")
print(corsac.math.freshSeed(), os.time(), corsac.storage.load("best").score, corsac.storage.list()[1], ...)

local app = {}

function app:update(dt, input)
  for _, event in ipairs(input:events()) do
    print(dt, corsac.now(), input.window:scale(), input.window:size(), event.type, event.name, event.x, event.y)
  end
end

corsac.run(app, { width = 40, height = 30 })
