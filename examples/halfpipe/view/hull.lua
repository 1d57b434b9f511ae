-- How one racer looks: its ship, flames, trails, sparks and smoke.

local corsac = require("corsac")

local cos, max, min, sin = math.cos, math.max, math.min, math.sin
local clamp, lerp = corsac.math.clamp, corsac.math.lerp

local trailPoints = 8

---@class halfpipe.Hull
---@field racer halfpipe.Racer
---@field trail {across: number, along: number, lift: number, roll: number, heat: number}[] the newest first
---@field flame number its length, smoothed
---@field steps integer
---@field emitters table<string, corsac.Emitter> whose particles move with the ship
local Hull = {}
Hull.__index = Hull

---@param racer halfpipe.Racer
---@return halfpipe.Hull
function Hull.new(racer)
  local function emitter(options)
    options.capacity, options.seed, options.blend = 300, racer.place, options.blend or "add"
    return corsac.emitter.new(options)
  end
  local emitters = {
    sparks = emitter({
      life = { 0.15, 0.45 }, speed = { 20, 75 }, velocity = { 0, 18, 25 }, gravity = { 0, -140, 170 }, stretch = 0.05,
      size = { 0.8, 0.3 }, color = { { 1, 1, 0.8 }, { 1, 0.6, 0.15 }, { 1, 0.2, 0.05, 0 } },
    }),
    fire = emitter({
      life = { 0.4, 1 }, speed = { 8, 34 }, velocity = { 0, 16, 0 }, drag = 2.5, size = { 4, 9, 4 },
      color = { { 1, 0.8, 0.4 }, { 1, 0.35, 0.05, 0.8 }, { 0.25, 0.08, 0.1, 0 } }, blend = "alpha",
    }),
    smoke = emitter({
      life = { 0.25, 0.45 }, speed = { 0, 7 }, velocity = { 0, 9, 55 }, size = { 2, 7 }, blend = "alpha",
      color = { { 0.1, 0.08, 0.12, 0.7 }, { 0.2, 0.18, 0.22, 0 } }, position = { 0, 3, 3 },
    }),
    charge = emitter({
      life = { 0.2, 0.35 }, shape = "ring", extent = 8, velocity = { 0, 34, 0 }, stretch = 0.08, size = 0.7,
      color = { { 0.5, 1, 0.6 }, { 0.2, 1, 0.4, 0 } }, position = { 0, -2, 0 },
    }),
  }
  return setmetatable({ racer = racer, trail = {}, flame = 0, steps = 0, emitters = emitters }, Hull)
end

---@param event halfpipe.Event
function Hull:react(event)
  local racer, emitters = self.racer, self.emitters
  if event.kind == "scrape" then
    local side = racer.edge * racer.width / 2
    emitters.sparks:burst(4 + math.floor(24 * event.strength), side * cos(racer.roll), side * sin(racer.roll) + 1, 0)
  elseif event.kind == "bump" or event.kind == "burn" then
    emitters.sparks:burst(event.kind == "burn" and 3 or 8 + math.floor(24 * event.strength), 0, 0, 0)
  elseif event.kind == "wreck" then
    emitters.sparks:burst(120, 0, 2, 0)
    emitters.fire:burst(60, 0, 2, 0)
  elseif event.kind == "respawn" then
    self.trail = {}
  end
end

---@param dt number
function Hull:step(dt)
  local racer, emitters = self.racer, self.emitters
  local fast = racer.boosting or racer.surge > 0
  self.flame = corsac.math.damp(self.flame, fast and 2.2 or 0.25 + 0.75 * racer.controls.throttle, 12, dt)
  self.steps = self.steps + 1
  if self.steps % 3 == 0 then
    local point = #self.trail == trailPoints and table.remove(self.trail) or {}
    point.across, point.along, point.lift, point.roll = racer.last.across, racer.last.along, racer.last.lift, racer.roll
    point.heat = racer.wrecked > 0 and 0 or self.flame * min(racer.speed / 500, 1)
    table.insert(self.trail, 1, point)
  end
  emitters.smoke:setRate(racer.energy < 0.25 and racer.wrecked == 0 and 60 or 0)
  emitters.charge:setRate(racer.charging and 110 or racer.carving and 25 or 0)
  for _, emitter in pairs(emitters) do
    emitter:update(dt)
  end
end

---Works out where it is in this view, for the calls that follow.
---@param view corsac.track.View
---@param share number
---@param time number
---@return boolean isShown
function Hull:locate(view, share, time)
  local racer, last = self.racer, self.racer.last
  self.across, self.along = lerp(last.across, racer.across, share), lerp(last.along, racer.along, share)
  self.lift = lerp(last.lift, racer.lift, share) + 0.25 * sin(5 * time + racer.mass)
  local x, y, z, _, pitch, yaw = view:fold(self.across, self.along, self.lift)
  self.x, self.y, self.z, self.ahead = x, y, z, -z - view:along()
  self.pitch, self.yaw = pitch + clamp(racer.climb / 900, -0.25, 0.25), yaw - 0.16 * racer.lean
  self.roll = lerp(last.roll, racer.roll, share) - 0.3 * racer.lean
  -- One that is behind the ship in view, and about to fill the picture, shrinks away.
  self.size = clamp((self.ahead + 27) / 9, 0, 1)
  return view:sees(self.along) and self.size > 0
end

---@param draw corsac.Draw
---@param detailed number how far ahead its voxels can be told apart
function Hull:drawShip(draw, detailed)
  local racer = self.racer
  if racer.wrecked > 0 or racer.grace % 0.2 > 0.13 then
    return
  end
  local pain = max(1 - 5 * racer.hurt, 0)
  draw:setColor(1, 1 - 0.5 * pain, 1 - 0.6 * pain)
  draw:pushModel()
  draw:translate(self.x, self.y, self.z)
  draw:rotate(self.yaw, 0, 1, 0)
  draw:rotate(self.pitch, 1, 0, 0)
  draw:rotate(self.roll, 0, 0, 1)
  if self.ahead < detailed then
    racer.ship.model:draw(draw, 0, 0, 0, racer.ship.scale * self.size)
  else
    draw:setColor(unpack(racer.ship.color))
    draw:scale(racer.width, racer.height, racer.length)
    draw:cube(0, 0.5, 0)
  end
  draw:popModel()
end

---@param draw corsac.Draw
---@param view corsac.track.View
---@param road corsac.track.Track
function Hull:drawFlatShadow(draw, view, road)
  local racer = self.racer
  if racer.wrecked == 0 and racer.lift >= 0 and road:isRoad(self.across, self.along) then
    draw:pushModel()
    view:place(draw, self.across, self.along, 0.8)
    racer.ship.model:drawShadow(draw, 0, 0, 0, racer.ship.scale * self.size)
    draw:popModel()
  end
end

---From the ship's own axes to the world's.
---@return number x, number y, number z
function Hull:toWorld(x, y, z)
  local roll, pitch, yaw, size = self.roll, self.pitch, self.yaw, self.size
  x, y = x * cos(roll) - y * sin(roll), x * sin(roll) + y * cos(roll)
  y, z = y * cos(pitch) - z * sin(pitch), y * sin(pitch) + z * cos(pitch)
  return self.x + size * (x * cos(yaw) + z * sin(yaw)), self.y + size * y, self.z + size * (z * cos(yaw) - x * sin(yaw))
end

---@param draw corsac.Draw
---@param art halfpipe.Art
---@param time number
function Hull:drawFlames(draw, art, time)
  local engines, flame = self.racer.ship.engines, self.flame * (1 + 0.15 * sin(90 * time))
  if self.racer.wrecked > 0 then
    return
  end
  draw:setTexture(art.spot)
  for _, engine in ipairs(engines) do
    local x, y, z = self:toWorld(engine.x, engine.y, engine.z + 0.4)
    local tailX, tailY, tailZ = self:toWorld(engine.x, engine.y, engine.z + 1 + 6 * flame)
    draw:setColor(engine.color[1] ^ 2, engine.color[2] ^ 2, engine.color[3] ^ 2, 2.2 / (1.5 + #engines))
    draw:billboard(x, y, z, (3 + 1.6 * flame + self.ahead / 200) * self.size)
    draw:beam(2 * x - tailX, 2 * y - tailY, 2 * z - tailZ, tailX, tailY, tailZ, 2.6 * self.size)
  end
end

---Lights the road under its engines.
---@param draw corsac.Draw
function Hull:shine(draw)
  local engine = self.racer.ship.engines[1]
  if engine and self.ahead < 400 and self.racer.wrecked == 0 then
    local x, y, z = self:toWorld(0, 2, 10)
    draw:setColor(engine.color[1] ^ 2, engine.color[2] ^ 2, engine.color[3] ^ 2)
    draw:pointLight(x, y, z, 24, (0.25 + 0.6 * self.flame) * self.size)
  end
end

---A ribbon from each wing tip.
---@param draw corsac.Draw
---@param art halfpipe.Art
---@param camera halfpipe.Camera
function Hull:drawTrail(draw, art, camera)
  local racer, color = self.racer, self.racer.ship.color
  draw:setTexture(art.streak)
  for side = -0.44 * racer.width, 0.45 * racer.width, 0.88 * racer.width do
    local x, y, z = self:toWorld(side, 1, 3)
    for i, point in ipairs(self.trail) do
      local nextX, nextY, nextZ = camera.view:fold(point.across, point.along, point.lift + 1)
      nextX, nextY = nextX + side * cos(point.roll), nextY + side * sin(point.roll)
      local clear = clamp((-z - camera.along - 8) / 70, 0, 1)
      if nextZ > z then
        draw:setColor(color[1], color[2], color[3], min(0.6 * point.heat, 1) * (1 - i / (trailPoints + 1)) * clear)
        draw:beam(x, y, z, nextX, nextY, nextZ, 1.3 + 0.5 * point.heat + self.ahead / 400)
        x, y, z = nextX, nextY, nextZ
      end
    end
  end
end

---@param draw corsac.Draw
function Hull:drawParticles(draw)
  draw:setColor(1, 1, 1)
  for _, emitter in pairs(self.emitters) do
    draw:emitter(emitter, self.x, self.y, self.z)
  end
end

return Hull
