local corsac = require("corsac")

local support = {}

---A small terrain of bare rock, level at height 0 and with no sea, but for the options given.
function support.flat(options)
  local all = { water = false, objects = {}, distance = 32, detail = 16, workers = 1 }
  function all.generator()
    return 0, "rock"
  end
  for name, value in pairs(options or {}) do
    all[name] = value
  end
  return corsac.terrain.new(all)
end

return support
