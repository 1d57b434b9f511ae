-- The game Halfpipe as it is played, with the computer driving: rules, sound calls, instruments and all. Each frame
-- is one step of the race, which is on the course with the most scenery.

local games = require("harness.games")

local function playing(options)
  return function(job, draw, assets)
    options.course = "neon"
    local game, input = games.start("halfpipe", options, assets)
    local function step()
      game:fixedUpdate(1 / 60, input)
    end
    -- Without a GPU some stretches of the course cost half as much again as others, so 20 s of the race are timed.
    job.figures = options.retro and function(side, facts)
      local frames, start, cpu, gpu = job.seconds > 0 and 1200 or 1, side.now(), 0, 0
      for _ = 1, frames do
        cpu = cpu + side.frame()
        gpu = gpu + draw:stats().gpuMs
      end
      side.finish()
      facts.frameMs, facts.cpuMs, facts.gpuMs = 1000 * (side.now() - start) / frames, 1000 * cpu / frames, gpu / frames
      return {}
    end
    while game.screen.race.time < 1 do
      step()
    end
    return function()
      step()
      game:draw(draw)
    end
  end
end

return {
  {
    name = "halfpipe",
    title = "Halfpipe: four views and eight ships, with shadows",
    count = 8,
    size = { 1920, 1080 },
    fps = 300,
    corsac = playing({ demo = 4 }),
  },
  {
    name = "halfpipe-retro",
    title = "Halfpipe: one view in the retro look, whose target is for two cores and no GPU",
    count = 8,
    size = { 512, 512 },
    fps = 60,
    software = true,
    corsac = playing({ demo = 1, retro = true }),
  },
}
