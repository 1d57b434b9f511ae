-- One level: a Tiled map with its bodies and lights, and the fox that runs through it.

local corsac = require("corsac")

local Level = {}
Level.__index = Level

function Level.new(assets, path)
  local map = assets:tilemap(path, { filter = "nearest" })
  local world = corsac.physics2d.new({ meter = 16, gravity = { 0, 700 } })
  local self = setmetatable({ assets = assets, map = map, world = world, crates = {}, gems = 0, facing = 1 }, Level)
  map:addColliders(world, { layers = "ground" })
  self.lights = corsac.lights2d.new({ ambient = map.properties.ambient, haze = 0.16 })
  self.lights:addMap(map, { layers = "ground" })

  self.things = map:objects()
  for _, thing in ipairs(self.things) do
    local position = { thing.centerX, thing.centerY }
    if thing.type == "crate" then
      table.insert(self.crates, world:body({ position = position, box = 15.6, friction = 0.3 }))
      self.crateImage = map:tileImage(thing.tile)
      map:setObjectVisible(thing.id, false)
    elseif thing.type == "gem" or thing.type == "door" then
      world:body({ type = "static", position = position, circle = 6, sensor = true }).thing = thing
    end
  end

  self.start = map:object({ type = "start" })
  self.hero = world:character({ position = self.start, radius = 5, height = 17 })
  self.sprite = assets:spriteSheet("art/hero.json", { origin = { 12, 15 } }):animation("idle")
  self.camera = corsac.camera2d.new({ position = self.start, lag = 0.15, bounds = { 0, 0, map.width, map.height } })
  self.sparks = corsac.emitter.new({ flat = true, blend = "add", life = { 0.3, 0.7 }, speed = { 20, 80 }, drag = 3,
    size = { 4, 1 }, color = { { 1, 0.9, 0.5, 1 }, { 1, 0.4, 0.1, 0 } } })
  self.motes = corsac.emitter.new({ flat = true, rate = 60, life = { 3, 6 }, speed = { 1, 6 }, size = 2,
    position = { map.width / 2, map.height / 2 }, shape = "box", extent = { map.width / 2, map.height / 2 },
    color = { { 1, 1, 1, 0 }, { 1, 1, 1, 0.8 }, { 1, 1, 1, 0 } } })
  return self
end

function Level:burst(sound, x, y)
  self.assets:sound("sounds/" .. sound .. ".wav"):play()
  self.sparks:burst(24, x, y)
end

function Level:steer(input)
  local hero, way = self.hero, input:actionAxis("left", "right")
  hero:walk(95 * way)
  self.facing = way > 0 and 1 or way < 0 and -1 or self.facing
  -- A jump still works just after the edge, and is lower if the button is let go early.
  if input:wasActionPressed("jump") and hero:airTime() < 0.1 and select(2, hero:velocity()) > -100 then
    hero:jump(250)
    self.assets:sound("sounds/jump.wav"):play()
  elseif input:wasActionPressed("drop") then
    hero:drop()
  end
  hero:setGravityScale(select(2, hero:velocity()) < 0 and not input:isActionHeld("jump") and 2 or 1)
end

-- With no input the fox stands still. Gives true when it reaches the door.
function Level:update(dt, input)
  local map, hero, sprite = self.map, self.hero, self.sprite
  if input then self:steer(input) else hero:walk(0) end
  self.world:step(dt)
  local x, y = hero:position()
  local speed, fall = hero:velocity()
  sprite:play(hero:airTime() > 0.05 and (fall < 0 and "jump" or "fall") or math.abs(speed) > 5 and "run" or "idle")
  self.camera:follow(x + 24 * self.facing, y - 28)
  for _, part in ipairs({ map, sprite, self.camera, self.sparks, self.motes }) do part:update(dt) end
  if sprite:tag() == "run" and (sprite:entered(2) or sprite:entered(5)) then
    self.assets:sound("sounds/step.wav"):play()
  end

  local tile = map:tile("decor", map:cellAt(x, y))
  if tile ~= 0 and map:tileInfo(tile).type == "spikes" then
    self:burst("hurt", x, y)
    self.camera:shake(5, 0.4)
    hero:setPosition(self.start)
  end
  for _, contact in ipairs(self.world:contacts()) do
    local thing = contact.phase == "begin" and contact.b == hero and contact.a.thing
    if thing then
      self:burst(thing.type, thing.centerX, thing.centerY)
      if thing.type == "door" then return true end
      self.gems, thing.isTaken = self.gems + 1, true
      map:setObjectVisible(thing.id, false)
      contact.a:destroy()
    end
  end
end

function Level:shine(thing, time)
  local x, y, radius, color = thing.centerX, thing.centerY, thing.properties.radius, thing.properties.light
  if thing.type == "moon" then
    self.lights:cone(x, y, radius, thing.angle, 0.4, { color = color, intensity = 1.6, size = 7, depth = 30 })
  elseif thing.type == "lamp" then
    self.lights:cone(x, y, radius, math.pi / 2 + 0.3 * math.sin(1.4 * time), 0.6,
      { color = color, intensity = 3, size = 3 })
  else
    local flicker = thing.type == "torch" and 0.2 * math.sin(11 * time + x) * math.sin(7 * time) or 0
    self.lights:point(x, y, radius, { color = color, intensity = 2 + flicker, shadows = thing.type ~= "gem" })
  end
end

function Level:draw(draw)
  local x, y = self.hero:drawPosition()
  self.camera:push(draw)
  draw:setColor(1, 1, 1)
  draw:tilemap(self.map, 0, 0, "scenery")
  draw:emitter(self.motes)
  for _, crate in ipairs(self.crates) do
    crate:draw(draw, self.crateImage)
    local crateX, crateY = crate:drawPosition()
    self.lights:box(crateX, crateY, 16, 16, crate:drawAngle())
  end
  for _, thing in ipairs(self.things) do
    if thing.properties.light and not thing.isTaken then self:shine(thing, self.world:time()) end
  end
  self.lights:point(x + 3 * self.facing, y - 2, 100, { color = { 1, 0.82, 0.55 }, intensity = 1.3, depth = 36 })
  self.lights:draw(draw)
  -- What is drawn after the light keeps its own colours.
  draw:tilemap(self.map, 0, 0, "things")
  self.sprite:draw(draw, x, y, 0, self.facing, 1)
  draw:emitter(self.sparks)
  draw:pop2D()
end

return Level
