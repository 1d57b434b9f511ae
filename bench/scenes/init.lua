-- Every scene, in the order of the report. A scene has:
--
--   name, title, count   `count` objects, which a quick run divides by 100
--   size                 { width, height }; 1280x720 unless given
--   corsac(job, draw, assets)   makes the function that moves and draws one frame
--                        It may set job.figures(side, facts), which measures more, may correct the facts, and gives
--                        rows of { name, value }. With `figuresOnly`, nothing else is reported
--   love                 LÖVE's idioms, each { name, make(job) }; one that is an `aside` is shown but sets no target
--   many                 it draws many sprites or shapes, so those idioms should be 5x as fast on Corsac as on LÖVE
--   repeatsLove          another scene has the same idioms, so they are not run on Corsac for this one
--   ratio, fps or cpuMs  its target; or the `gpuMs` that it may add to, or the `times` that it may take, the earlier
--                        scene named by `baseline`
--   timesGpu             meets the ratio too, if a frame takes at most this many times its GPU time
--   group                { name, title, scenes, meanRatio, worstRatio }, shared by scenes that one name selects and
--                        that the report sums up
--   onRequest            it runs only when it is named
--   blur, tolerance      how the two pictures are compared; see harness.picture

local scenes = {}

for _, file in ipairs({
  "rects", "sprites", "cubes", "circles", "text", "chunks", "models", "lights", "room", "look", "post", "halfpipe",
  "terrain", "lines", "menus", "loading", "everyday", "wide", "calls_3d", "poses", "physics2d", "physics3d", "toolbox",
  "motion", "maps", "media", "cliffs", "growth", "soak",
}) do
  for _, scene in ipairs(require("scenes." .. file)) do
    table.insert(scenes, scene)
  end
end

return scenes
