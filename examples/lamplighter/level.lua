-- The rules: the bodies, the fox and its camera. The named nodes of ruin.glb say where things are.

local corsac = require("corsac")
local look = require("look")
local sounds = require("sounds")

local M, Vec3, up = corsac.math, corsac.math.Vec3, { 0, 1, 0 }

local Level = {}
Level.__index = Level

-- `lit` lists the braziers that burn, in the order in which they were lit. The level adds to it.
function Level.new(assets, lit)
  local world, ruin = corsac.physics3d.new({ gravity = { 0, -20, 0 } }), assets:model("art/ruin.glb"):pose()
  local self = setmetatable({ world = world, ruin = ruin, lit = lit, fires = {}, things = {}, bolts = {} }, Level)
  self.time, self.yaw, self.pitch, self.heading, self.distance, self.dawn = 0, 0, 0.2, -1.2, 5, 0
  world:body({ type = "static", mesh = ruin:triangles("Collision") })
  ruin:hide("Collision")
  sounds.crackle:stop()

  local function thing(node, model, options)
    local angle, x, y, z = ruin:rotation(node)
    options.position, options.angle, options.axis = self:place(node), angle, { x, y, z }
    local body = world:body(options)
    body.model, body.home = model, options.position
    table.insert(self.things, body)
    return body
  end
  local crate, door, ferry = assets:model("art/crate.glb"), assets:model("art/door.glb"), assets:model("art/ferry.glb")
  for i = 1, 4 do
    thing("Crate" .. i, crate, { box = 1, mass = 25, friction = 0.25, layer = "crates" })
  end
  for i = 1, 2 do
    local leaf = thing("Door" .. i, door, { hull = door, mass = 30, ignores = "default", layer = "doors" })
    world:joint({ type = "hinge", a = leaf, limits = { -1.5, 1.5 }, motor = { speed = 0, force = 15 } })
    self.bolts[i] = world:joint({ type = "fixed", a = leaf })
  end
  self.ferry = thing("Ferry1", ferry, { type = "kinematic", hull = ferry })
  for _, name in ipairs({ "Brazier1", "Brazier2", "Brazier3", "Beacon" }) do
    table.insert(self.fires, { name = name, position = self:place(name), size = name == "Beacon" and 2.5 or 1 })
  end

  self.hero = world:character({ position = self:checkpoint(), height = 1.3, layer = "hero" })
  self.fox = assets:model("art/fox.glb"):pose()
  self.fox:model():setEvents("run", { { name = "step", time = 0.12 }, { name = "step", time = 0.37 } })
  self.speed, self.target = Vec3.new(0, 0, 0), self:checkpoint()
  for _, fire in ipairs(self.fires) do
    if table.concat(lit, " "):find(fire.name) then self:kindle(fire) end
  end
  self:update(0)
  return self
end

function Level:place(node)
  return Vec3.new(self.ruin:position(node))
end

-- Where the fox starts, and comes back to from the water: beside the last fire.
function Level:checkpoint()
  return #self.lit > 0 and self:place(self.lit[#self.lit]) + { 0, -0.4, 1.3 } or self:place("Start") + { 0, 0.7, 0 }
end

function Level:kindle(fire)
  fire.since, self.won = self.time, fire.name == "Beacon"
  sounds.crackle:play({ loop = true, position = fire.position, maxDistance = 14 })
  if #self.lit >= 3 then
    self.ruin:hide("Seal")
    for _, bolt in ipairs(self.bolts) do bolt:destroy() end
    self.bolts = {}
  end
end

function Level:steer(dt, input)
  local lookX, lookY = input:actionVector("look left", "look right", "look down", "look up")
  local mouseX, mouseY = input:mouseMotion()
  self.yaw = self.yaw - 2.6 * lookX * dt - 0.003 * mouseX
  self.pitch = M.clamp(self.pitch - 1.6 * lookY * dt + 0.003 * mouseY, -0.25, 1.2)
  if input:wasActionPressed("jump") and self.hero:airTime() < 0.12 and select(2, self.hero:velocity()) < 3 then
    self.hero:jump(7.2)
    sounds.step:play({ pitch = 1.6 })
  end
  local x, y = input:actionVector("left", "right", "back", "forward")
  return Vec3.new(x, 0, -y):rotated(self.yaw, up) * 4.5
end

-- With no input the fox stands still. It gives true if a fire was lit.
function Level:update(dt, input)
  local hero, fox = self.hero, self.fox
  self.time, self.dawn = self.time + dt, M.damp(self.dawn, self.won and 1 or 0, 0.4, dt)
  self.speed = self.speed:moveTowards(input and self:steer(dt, input) or { 0, 0, 0 }, 36 * dt)
  hero:walk(self.speed.x, self.speed.z)
  self.ferry:moveTo(self.ferry.home:lerp(self:place("Ferry2"), M.smoothstep(0.9, -0.9, math.cos(0.6 * self.time))))
  self.world:step(dt)
  for _, contact in ipairs(self.world:contacts()) do
    if contact.phase == "begin" and contact.speed > 2 then
      sounds.thud:play({ position = { contact.x, contact.y, contact.z }, minDistance = 4, volume = 0.4 })
    end
  end
  hero.home = self:checkpoint()
  for _, body in ipairs({ hero, unpack(self.things) }) do
    if select(2, body:position()) < -0.6 then
      sounds.splash:play({ position = { body:position() }, minDistance = 5 })
      body:setPosition(body.home + up)
      body:setVelocity(0, 0, 0)
    end
  end

  local at, pace = Vec3.new(hero:drawPosition()), self.speed:length()
  if pace > 0.3 then
    self.heading = M.lerpAngle(self.heading, math.atan2(self.speed.x, self.speed.z), M.damp(0, 1, 14, dt))
  end
  local clip = hero:airTime() > 0.08 and "jump" or pace > 0.3 and "run" or "idle"
  fox:play(clip, { fade = 0.12, speed = clip == "run" and 0.4 + pace / 6 or 1 })
  fox:update(dt)
  fox:place(at.x, at.y - 0.65, at.z, self.heading)
  if fox:fired("step") then sounds.step:play({ volume = 0.4, pitch = 0.9 + 0.2 * math.random() }) end

  -- The camera jumps in front of a wall at once, and eases back out.
  self.target = Vec3.new(at.x, M.damp(self.target.y, at.y + 0.75, 8, dt), at.z)
  local back = Vec3.new(0, math.sin(self.pitch), math.cos(self.pitch)):rotated(self.yaw, up)
  local filter = { ignores = { "hero", "crates" } }
  local free = select(8, self.world:shapecast({ sphere = 0.25 }, self.target, self.target + back * 5, filter)) or 1
  self.distance = math.min(math.max(5 * free, 0.05), M.damp(self.distance, 5, 3, dt))
  self.eye = self.target + back * self.distance
  corsac.audio.setListener({ position = self.target, forward = back * -1 })
  look.update(dt, self)

  for _, fire in ipairs(self.fires) do
    local reach = not fire.since and (fire.size == 1 or #self.lit == 3) and 1 + 0.45 * fire.size or 0
    if input and fire.position:distance(at + { 0, 0.5, 0 }) < reach then
      table.insert(self.lit, fire.name)
      self:kindle(fire)
      look.sparks:burst(120 * fire.size, fire.position:unpack())
      sounds.bell:play({ pitch = ({ 1, 1.2, 1.5, 0.5 })[#self.lit], reverb = { decay = 4 } })
      input:rumble(0.3, 0.6, 0.25)
      return true
    end
  end
end

return Level
