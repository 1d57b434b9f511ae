-- A plain to the horizon under a sky, in fog, and graded: what the look costs before a game draws anything.
-- The target is for what they add to the bare plain.

local function scene(name, title, post, gpuMs)
  return {
    name = name,
    title = title,
    count = 100,
    size = { 1920, 1080 },
    gpuMs = gpuMs,
    baseline = gpuMs and "plain",
    corsac = function(_, draw)
      local frame = 0
      if post then
        draw:setSky("dusk", { shadows = false })
        draw:setPost(post)
      end
      return function()
        frame = frame + 1
        draw:setCamera({ position = { 0, 3, 0 }, target = { math.cos(frame / 200), 3, math.sin(frame / 200) } })
        draw:setColor(0.4, 0.55, 0.3)
        draw:plane(0, 0, 0, 2000, 2000)
      end
    end,
  }
end

local grade = { exposure = 0.2, contrast = 1.1, saturation = 1.2, lift = { 0, 0.01, 0.04 }, gamma = 1.1, gain = 0.95 }
local full = { hdr = true, bloom = true, vignette = true }
for option, value in pairs(grade) do
  full[option] = value
end

return {
  scene("plain", "A plain to the horizon, unlit"),
  scene("grading", "The plain with sky, light maps, fog and grading", grade, 1),
  scene("antialias", "The plain with sky and fog, antialiased", { antialias = true }, 1),
  scene("bloom", "The same in a float buffer, with bloom and a vignette", full),
}
