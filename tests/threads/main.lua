-- Keeps every thread of the engine busy at once, while the game's thread changes what they work on. `./dev threads`
-- runs it under ThreadSanitizer. Its one argument is the number of frames.

local corsac = require("corsac")

local audio = corsac.audio
local examples = "../../examples/"
local frames = tonumber((...)) or 24

corsac.storage.useTemporaryFolder()
local random = corsac.math.Random.new(1)
local draw = corsac.draw.new(nil, { width = 48, height = 32 })
local assets = corsac.assets.new(draw)

-- The terrain's workers, with the built-in land and with copies of a Lua function.
local noise = corsac.math.Noise.new({ frequency = 0.05 })
local function newLand(generator)
  return corsac.terrain.new({ generator = generator, workers = 3, distance = 48, detail = 32, blocking = false })
end
local lands = { newLand(), newLand(function(x, z)
  return 6 * noise:at(x, z)
end) }

local function changeLand(frame, x)
  for _, land in ipairs(lands) do
    land:preload(x + 20, 0)
    land:dig(x + random:number(-20, 20), 0, random:number(-20, 20), 3)
    land:setBlock(x, 5, { { top = frame } })
    land:raycast({ x, 200, 0 }, { 0.1, -1, 0 })
    land:stats()
    if frame % 8 == 3 then
      land:save("land")
      land:clearEdits()
      land:load("land")
    elseif frame % 8 == 6 then
      land:wait(x, 0)
    end
  end
  if frame % 8 == 0 then
    lands[1]:release()
    lands[1] = newLand()
  end
end

-- The parallel loops, each with more than the count below which it stays on one thread. Most of it is out of sight.
local emitter = corsac.emitter.new({ life = 100, shape = "box", extent = 30, speed = 1, size = 0.01 })
emitter:burst(40000)
local plane, instances = assets:plane(), draw:newInstances(12000)
for i = 0, 11999 do
  instances[i].x, instances[i].z, instances[i].qy = random:number(-900, 900), random:number(-900, 900), random:number()
end

local function drawCrowds(frame, x)
  emitter:update(1 / 60)
  draw:emitter(emitter, x, 0, 0)
  draw:instances(plane, instances, 12000)
  for _ = 1, frame == 2 and 6 or 0 do
    draw:mesh(assets:sphere(128), x, 0, 0, 0.01)
  end
end

-- The loops of a physics step: one heap that the workers share, and many small islands on land that is being dug.
local world = corsac.physics3d.new()
local ground = world:terrain(lands[2])
world:body({ type = "kinematic", position = { 0, 49, 0 }, velocity = { 0.1, 0, 0 }, box = { 60, 2, 60 } })
for i = 0, 499 do
  local layer = math.floor(i / 100)
  local shift = 0.6 * (layer % 2)
  world:body({ position = { i % 10 * 1.2 + shift, 50.5 + layer, math.floor(i / 10) % 10 * 1.2 + shift }, box = 1 })
  local x, z = i % 50 * 2, math.floor(i / 50) * 2
  world:body({ position = { x, lands[2]:heightAt(x, z) + 0.6, z }, sphere = 0.5 })
end

-- The device's thread, which mixes, and decodes music.
audio.setHeadless(false)
local voices = {}

local function changeSound(frame)
  local blip = assets:sound({ 0, 1, 0, -1 })
  table.insert(voices, blip:play({ loop = true, position = { 1, 0, frame } }))
  table.insert(voices, audio.Music.new(examples .. "audio/theme.ogg"):play({ loop = frame % 2 == 0 }))
  blip:release()
  random:pick(voices):seek(random:number())
  random:pick(voices):fadeTo(random:number(), 0.05)
  random:pick(voices):setPitch(random:number(0.5, 2))
  random:pick(voices):time()
  table.remove(voices, random:integer(1, #voices)):stop(0.02)
  audio.setListener({ position = { frame, 0, 0 } })
  audio[frame % 5 == 0 and "pauseGroup" or "resumeGroup"]("music")
  if frame % 10 == 0 then
    audio.reset()
    audio.setHeadless(false)
  end
end

-- The loader's threads. New assets have an empty cache, and those that are dropped may still have work in hand.
local loaded = 0

local function load(frame)
  local loader = corsac.assets.new(draw):loader({ repeatable = false })
  local loads = {
    loader:model(examples .. "3d/animated_model/character.glb"),
    loader:image(examples .. "halfpipe/art/logo.png"),
    loader:music(examples .. "audio/theme.ogg"),
    loader:sound(examples .. "audio/theme.ogg"),
  }
  loader:image("absent.png")
  loader:progress()
  table.remove(loads, random:integer(1, #loads)):cancel()
  for _, pending in ipairs(frame % 2 == 0 and loads or {}) do
    loaded = loaded + (pending:get() and 1 or 0)
  end
end

local effects, groups = 0, 0
for frame = 1, frames do
  local x = 6 * frame
  changeLand(frame, x)
  world:step(1 / 60)
  changeSound(frame)
  load(frame)
  draw:beginFrame()
  draw:setCamera({ position = { x, 60, 40 }, target = { x, 0, 0 } })
  for _, land in ipairs(lands) do
    land:draw(draw)
    groups = groups + land:stats().drawnGroups
  end
  drawCrowds(frame, x)
  draw:endFrame()
  effects = math.max(effects, draw:stats().visibleEffects)
  collectgarbage()
end

print(("%d groups of land drawn, %d particles in sight, %d files loaded"):format(groups, effects, loaded))
assert(groups > 0 and effects > 16384 and loaded > 0 and ground:touching()[1], "some of the threads had no work")
