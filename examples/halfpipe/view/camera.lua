-- Follows one ship. It moves in the race's fixed steps, and is drawn between the last two.

local corsac = require("corsac")

local cos, sin = math.cos, math.sin
local damp, lerp = corsac.math.damp, corsac.math.lerp

---@class halfpipe.Camera
---@field racer halfpipe.Racer
---@field road corsac.track.Track
---@field view corsac.track.View
---@field views table<integer, corsac.track.View> by their reach
---@field heading number
---@field east number with `south`, where it would be if the turns were real
---@field south number
---@field along number of the eye
---@field shake number
---@field now table<string, number>
---@field last table<string, number>
local Camera = {}
Camera.__index = Camera

---@param road corsac.track.Track
---@param racer halfpipe.Racer
---@param swing number
---@return halfpipe.Camera
function Camera.new(road, racer, swing)
  local self = { racer = racer, road = road, views = {}, shake = 0 }
  self.now = { x = 0, y = 0, roll = 0, rush = 0, swing = 0, along = racer.last.along, east = 0, south = 0 }
  self.last = {}
  setmetatable(self, Camera):step(60, swing)
  self:remember()
  return self
end

---@param blocks integer
function Camera:setReach(blocks)
  self.views[blocks] = self.views[blocks] or self.road:view({ ahead = blocks, behind = 4 })
  self.view = self.views[blocks]
end

function Camera:remember()
  for key, value in pairs(self.now) do
    self.last[key] = value
  end
end

---@param dt number
---@param swing number radians round the ship, from behind it
function Camera:step(dt, swing)
  local racer, road, now = self.racer, self.road, self.now
  self:remember()
  local x, y = road:fold(racer.across, racer.along)
  local _, middle = road:fold(0, racer.along)
  local rush = math.max(racer.speed / 760 - 0.75, 0) + ((racer.boosting or racer.surge > 0) and 0.25 or 0)
  now.x, now.y = damp(now.x, x, 19, dt), damp(now.y, y - middle + 0.9 * math.max(racer.lift, -6), 16, dt)
  now.roll = damp(now.roll, 0.5 * racer.roll - 0.04 * racer.lean, 7, dt)
  now.rush, now.swing = damp(now.rush, rush, 4, dt), damp(now.swing, swing, 5, dt)

  -- It catches up smoothly with a ship that was put back on the road.
  local jumped = racer.last.along - now.along
  local moved = racer.along - racer.last.along + jumped * math.min(8 * dt, 1)
  local heading = road:heading(now.along)
  now.along, now.east, now.south = now.along + moved, now.east + moved * sin(heading), now.south - moved * cos(heading)
  self.shake = damp(self.shake, 0, 7, dt)
end

---@param draw corsac.Draw
---@param share number of the way from the last step to this one
---@param aspect number the view's width over its height
---@param time number
---@param pan number with `tilt`, how far it looks left and down, as shares of the distance; to make room for a menu
---@param tilt number
function Camera:aim(draw, share, aspect, time, pan, tilt)
  local function value(key)
    return lerp(self.last[key], self.now[key], share)
  end
  local along, x, y = value("along"), value("x"), value("y")
  local roll, rush, swing = value("roll"), value("rush"), value("swing")
  self.view:moveTo(along)
  self.heading, self.east, self.south = self.road:heading(along), value("east"), value("south")

  local back, aside = 37 - 6 * rush, math.min(math.abs(swing), 1)
  local height, ahead = 17 - 7 * aside, lerp(110, 8, aside ^ 0.5)
  local upX, upY, jolt = -sin(roll), cos(roll), 0.9 * self.shake
  self.along = along - back * cos(swing)
  local eyeX, eyeY, eyeZ = self.view:fold(0, self.along)
  local toX, toY, toZ = self.view:fold(0, along + ahead)
  local sideways = back * sin(swing)
  eyeX = eyeX + x + upX * height + upY * sideways + jolt * sin(71 * time)
  eyeY = eyeY + y + upY * height + math.max(-upX * sideways, 0) + jolt * sin(93 * time)

  -- A wide view sees less from top to bottom, rather than stretching its sides, and looks down to keep its ship in.
  local squeeze = math.min((1.78 / aspect) ^ 0.45, 1.1)
  tilt = tilt + 0.4 * math.max(1 - squeeze, 0)
  pan = pan * (back + ahead)
  toX = toX + x * lerp(0.85, 1, aside) - pan * upY
  toY = toY + y * lerp(0.8, 1, aside) + pan * upX + 4 * aside + 1 - tilt * (back + ahead)
  draw:setCamera({
    position = { eyeX, eyeY, eyeZ },
    target = { toX, toY, toZ },
    up = { upX, upY, 0 },
    fov = 2 * math.atan((0.6 + 0.24 * rush) * squeeze),
    near = 2,
    far = 9000,
  })
end

return Camera
