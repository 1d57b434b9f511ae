-- One small scene for each 2D, text, maths, input and audio feature that LÖVE has too, written as game code usually is.
-- `wide` names them all. Each has a twin with ten times the objects, and `wide-x10` names those.

local scenes = require("scenes.wide.support").scenes

for _, file in ipairs({ "shapes", "text", "maths", "devices" }) do
  require("scenes.wide." .. file)
end

local usual = { name = "wide", title = "The scenes of single features", scenes = {}, meanRatio = 4, worstRatio = 1 }
local large = { name = "wide-x10", title = "The same, ten times as large", scenes = {}, meanRatio = 4, worstRatio = 1 }

for i = 1, #scenes do
  local scene = scenes[i]
  local twin = setmetatable({
    name = scene.name .. "-x10",
    title = scene.title .. ", times ten",
    count = 10 * scene.count,
    onRequest = true,
    group = large,
  }, { __index = scene })
  scene.group, usual.scenes[i], large.scenes[i] = usual, scene, twin
  table.insert(scenes, twin)
end

return scenes
