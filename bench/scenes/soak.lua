-- The three games, played by the computer for a long time in a small picture. Their memory should stay flat.

local games = require("harness.games")
local memory = require("harness.memory")

local function soak(name, options)
  local function corsac(job, draw, assets)
    local game, input = games.start(name, options, assets)

    function job.figures(side)
      local stages, rows = 5, { { "Process" }, { "GPU" }, { "Lua" } }
      for _ = 1, stages do
        for _ = 1, job.count / stages do
          side.frame()
        end
        collectgarbage()
        for i, bytes in ipairs({ memory.resident(), draw:stats().gpuMemoryBytes, 1024 * collectgarbage("count") }) do
          rows[i][2] = (rows[i][2] and rows[i][2] .. ", " or "") .. ("%.1f"):format(bytes / 2 ^ 20)
        end
      end
      return rows
    end

    return function()
      for _, callback in ipairs({ "fixedUpdate", "update" }) do
        if game[callback] then
          game[callback](game, 1 / 60, input)
        end
      end
      game:draw(draw)
      require("corsac").audio.advance(1 / 60)
    end
  end
  local title = ("MiB after each fifth of 50,000 frames of %s"):format(name)
  return {
    name = "soak-" .. name,
    title = title,
    count = 50000,
    size = { 320, 180 },
    figuresOnly = true,
    onRequest = true,
    corsac = corsac,
  }
end

return { soak("swarm", { demo = true, seed = 1 }), soak("wander", { tour = 0 }), soak("halfpipe", { demo = 4 }) }
