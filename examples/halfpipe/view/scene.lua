-- Draws a race from each player's camera.

local Camera = require("view.camera")
local Hull = require("view.hull")

local shakes = { bump = 1, scrape = 0.6, burn = 0.4, wreck = 2.5, pad = 0.35, launch = 0.5 }

---@class halfpipe.Scene
---@field art halfpipe.Art
---@field race halfpipe.Race
---@field scenery halfpipe.Scenery
---@field cameras halfpipe.Camera[] by player
---@field hulls halfpipe.Hull[]
---@field shown halfpipe.Hull[] in the view that was drawn last
---@field roams? boolean the camera swings about, as behind a menu
local Scene = {}
Scene.__index = Scene

---@param art halfpipe.Art
---@param race halfpipe.Race
---@param roams? boolean
---@return halfpipe.Scene
function Scene.new(art, race, roams)
  local self = setmetatable({ art = art, race = race, roams = roams, cameras = {}, hulls = {} }, Scene)
  self.scenery = art:sceneryOf(race.course)
  for i, racer in ipairs(race.racers) do
    self.hulls[i] = Hull.new(racer)
  end
  for player, racer in ipairs(race.players) do
    self.cameras[player] = Camera.new(race.course.track, racer, self:swingOf(racer))
  end
  return self
end

---@param racer halfpipe.Racer
---@return number
function Scene:swingOf(racer)
  local time = self.race.time
  if self.roams or racer.time then
    return 0.22 * math.sin(0.35 * time) - 0.1
  end
  return time < -1.2 and (racer.across < 0 and 1 or -1) * 0.33 * (-time - 1.2) or 0
end

---Call it after each step of the race.
function Scene:step()
  local race = self.race
  for _, event in ipairs(race.events) do
    for _, hull in ipairs(self.hulls) do
      if hull.racer == event.racer then
        hull:react(event)
      end
    end
    local camera = event.racer and self.cameras[event.racer.player]
    if camera and shakes[event.kind] then
      camera.shake = math.max(camera.shake, shakes[event.kind] * (0.3 + 0.7 * event.strength))
    end
  end
  for _, hull in ipairs(self.hulls) do
    hull:step(race.dt)
  end
  for _, camera in ipairs(self.cameras) do
    camera:step(race.dt, self:swingOf(camera.racer))
  end
end

---Streaks of air that rush past a fast ship.
---@param draw corsac.Draw
---@param camera halfpipe.Camera
function Scene:drawRush(draw, camera)
  local strength, spacing = camera.now.rush - 0.35, 22
  local first = math.floor(camera.along / spacing)
  draw:setTexture(self.art.spot)
  for i = first, strength > 0 and first + 22 or first - 1 do
    local angle, radius = i * 2.4, 34 + i * 7 % 31
    local x, y, z = camera.view:fold(0, i * spacing)
    x, y = x + camera.now.x + 1.4 * radius * math.cos(angle), y + camera.now.y + 16 + radius * math.sin(angle)
    draw:setColor(1, 1, 1, math.min(strength, 0.6) * (1 - (i - first) / 23))
    draw:beam(x, y, z, x, y, z - 110, 0.9)
  end
end

---Begins the view of `player` among `count`, and draws the race in it.
---@param draw corsac.Draw
---@param look halfpipe.Look
---@param player integer
---@param count integer
---@param share number of the way from the last step to this one
function Scene:draw(draw, look, player, count, share)
  local art, scenery, camera = self.art, self.scenery, self.cameras[player]
  camera:setReach(look.isRich and scenery.blocksAhead or scenery.retroBlocksAhead)
  local view, time = camera.view, self.race.time + share * self.race.dt
  local pan, tilt = self.roams and look.isRich and 0.4 or 0, self.roams and not look.isRich and 0.26 or 0
  camera:aim(draw, share, look:beginView(draw, player, count, scenery.theme.glare), time, pan, tilt)
  scenery:light(draw, camera.heading, look.isRich)

  local shown = {}
  for _, hull in ipairs(self.hulls) do
    if hull:locate(view, share, time) then
      table.insert(shown, hull)
      hull:drawShip(draw, look.isRich and 2400 or 330)
    end
  end
  self.shown = shown
  draw:setColor(1, 1, 1)
  scenery:drawGates(draw, view)
  draw:endShadowCasters()
  scenery:drawRoad(draw, view, time)
  scenery:drawLand(draw, camera, time)
  for _, hull in ipairs(shown) do
    if look.isRich then
      hull:shine(draw)
    elseif hull.ahead < 200 then
      draw:setColor(0.05, 0.04, 0.12, 0.8)
      hull:drawFlatShadow(draw, view, self.race.course.track)
    end
  end

  scenery:drawRails(draw, view, look.isRich and 0.75 or 1.6)
  draw:setBlend("add")
  for _, hull in ipairs(shown) do
    -- In so few pixels, every ship's trail would hide the road.
    if look.isRich and hull.ahead < 1500 or hull.flame > 1.5 and hull.ahead > -5 then
      hull:drawTrail(draw, art, camera)
    end
    hull:drawFlames(draw, art, time)
    hull:drawParticles(draw)
  end
  self:drawRush(draw, camera)
  draw:setBlend("alpha")
  draw:clearTexture()
end

return Scene
