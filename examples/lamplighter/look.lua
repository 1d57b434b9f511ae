-- The picture: the night and the dawn, the fires, and the water that mirrors them.

local corsac = require("corsac")

local Vec3, look = corsac.math.Vec3, {}

local night = corsac.sky.palette("night")
for name, color in pairs({
  light = { 0.5, 0.66, 0.78 }, grazing = { 0.3, 0.42, 0.62 }, sun = { 2.4, 2.7, 2.8 }, glow = { 0.1, 0.17, 0.2 },
  farSun = { 0.3, 0.5, 0.6 }, nearSun = { 0.12, 0.26, 0.38 }, farAway = { 0.2, 0.3, 0.48 },
  middle = { 0.12, 0.22, 0.38 }, zenith = { 0.1, 0.15, 0.3 }, moon = { 0, 0, 0 },
}) do
  night[name] = color
end

local function flame(size)
  return corsac.emitter.new({
    rate = 95, life = { 0.3 * size ^ 0.5, 0.65 * size ^ 0.5 }, shape = "disc", extent = 0.3 * size,
    gravity = { 0, 5.5, 0 }, size = { 0.6 * size, 0.55 * size, 0.05 * size }, stretch = 0.12, blend = "add",
    color = { { 1, 0.85, 0.5, 1 }, { 1, 0.6, 0.2, 1 }, { 1, 0.3, 0.05, 0.6 } },
  })
end

function look.load(assets)
  look.assets, look.glow, look.water = assets, assets:softDisc(), assets:shader("water.glsl", { opaque = true })
  look.flames, look.torch = { [1] = flame(1), [2.5] = flame(2.5) }, flame(0.27)
  look.sparks = corsac.emitter.new({
    life = { 0.8, 2.2 }, speed = { 2, 7 }, spread = 1, drag = 1.5, size = 0.05, stretch = 0.04, blend = "add",
    color = { { 1, 0.9, 0.5 }, { 1, 0.4, 0.1, 0 } },
  })
  look.flies = corsac.emitter.new({
    life = { 4, 8 }, rate = 45, position = { -4, 2.5, -10 }, extent = { 20, 2, 24 }, speed = 0.25, size = 0.09,
    blend = "add", color = { { 0.8, 1, 0.4, 0 }, { 0.9, 1, 0.5, 1 }, { 0.8, 1, 0.4, 0 } },
  })
  look.flies:update(6)
end

function look.update(dt, level)
  look.torch:moveTo(level.fox:position("flame"))
  for _, emitter in ipairs({ look.torch, look.flames[1], look.flames[2.5], look.sparks, look.flies }) do
    emitter:update(dt)
  end
end

local function scene(draw, level, eye, target, shadows)
  local time = level.time
  draw:setCamera({ position = eye, target = target, fov = math.rad(55), far = 500 })
  draw:setSky(7.1, {
    physical = true, palette = corsac.sky.blend(night, corsac.sky.palette("dawn"), level.dawn), heading = 1.72,
    distance = 170, clouds = 0.3, drift = time, filter = "linear", noise = 0,
    shadows = shadows and { distance = 45, cascades = 2, size = 2048 },
  })
  draw:setColor(1, 1, 1)
  draw:model(level.ruin)
  if level.distance > 0.7 then draw:model(level.fox) end
  for _, body in ipairs(level.things) do body:draw(draw, body.model) end
  for _, emitter in ipairs({ look.torch, look.sparks, look.flies }) do draw:emitter(emitter) end

  local function lamp(at, size, strength)
    local flicker = 1 + 0.07 * math.sin(11 * time + at.x) + 0.05 * math.sin(23 * time)
    draw:setColor(1, 0.71, 0.42)
    draw:pointLight(at, 10 * size, strength * flicker, { shadows = shadows and { size = 512, clearance = 0.2 } })
  end
  draw:setColor(1, 0.85, 0.75) -- A little light from behind keeps the fox from being a silhouette.
  draw:pointLight(level.target:lerp(level.eye, 0.35), 4.5, 1.2)
  lamp(Vec3.new(level.fox:position("flame")) + { 0, 0.15, 0 }, 0.8, 3)
  for _, fire in ipairs(level.fires) do
    if fire.since then
      draw:setColor(1, 1, 1)
      draw:emitter(look.flames[fire.size], fire.position:unpack())
      lamp(fire.position + { 0, 0.6 * fire.size, 0 }, fire.size, math.min(5, 1 + 12 * (time - fire.since)))
    else -- A cold wisp marks what is still to be lit.
      local at = fire.position + { 0, 0.35 * fire.size + 0.08 * math.sin(2 * time), 0 }
      draw:setColor(0.3, 0.85, 1)
      draw:pointLight(at, 3.5 * fire.size, 1.5)
      draw:setBlend("add")
      draw:setTexture(look.glow)
      for _, size in ipairs({ 0.9, 0.3, 0.2 }) do draw:billboard(at, size * fire.size) end
      draw:clearTexture()
      draw:setBlend("alpha")
    end
  end
end

function look.draw(draw, level, screen)
  local eye, target, sway = level.eye, level.target, math.sin(0.15 * level.time)
  if screen == "title" then
    eye, target = Vec3.new(-1.6 + 0.2 * sway, 1.9, 13.8), Vec3.new(-3.4, 3.6, 0)
  elseif screen == "end" then
    eye, target = eye:lerp({ sway, 2.5, -13 }, level.dawn), target:lerp({ -6, 8, -32 }, level.dawn)
  end
  -- The reflection is the scene as a camera under the water sees it.
  local width, height = draw:viewSize()
  width, height = math.max(1, math.floor(width / 2)), math.max(1, math.floor(height / 2))
  if not look.mirror or look.mirror.width ~= width or look.mirror.height ~= height then
    look.mirror = look.assets:canvas(width, height)
  end
  draw:beginView({ canvas = look.mirror })
  scene(draw, level, eye * { 1, -1, 1 }, target * { 1, -1, 1 }, false)
  draw:endView()
  draw:setPost({ ambientOcclusion = true, antialias = true, toneMap = "soft", bloom = 0.9, vignette = 0.4 })
  scene(draw, level, eye, target, true)
  draw:endShadowCasters()
  look.water:set("mirror", look.mirror)
  look.water:set("time", level.time)
  look.water:set("forward", (target - eye):normalized())
  draw:setShader(look.water)
  draw:plane(0, 0, 0, 900, 900)
  draw:clearShader()
end

return look
