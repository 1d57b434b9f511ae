-- Walking, swimming and flying.

local corsac = require("corsac")

local Vec3, clamp = corsac.math.Vec3, corsac.math.clamp

local Player = { body = { radius = 0.35, height = 1.8, step = 1.05 } }
Player.__index = Player

local gravity, jumpSpeed, eyeHeight = 26, 9.5, 1.65

function Player.new(land, state)
  local player = { land = land, position = Vec3.new(state.x, state.y, state.z), velocity = Vec3.new(0, 0, 0) }
  player.yaw, player.pitch, player.flying, player.eyeLag = state.yaw, state.pitch, state.flying, 0
  return setmetatable(player, Player)
end

function Player:state()
  local x, y, z = self.position:unpack()
  return { x = x, y = y, z = z, yaw = self.yaw, pitch = self.pitch, flying = self.flying }
end

function Player:eye()
  return self.position + Vec3.new(0, eyeHeight - self.eyeLag, 0)
end

function Player:forward()
  local level = math.cos(self.pitch)
  return Vec3.new(level * math.cos(self.yaw), math.sin(self.pitch), level * math.sin(self.yaw))
end

function Player:turn(dt, input)
  local mouseX, mouseY = input:mouseMotion()
  local stickX, stickY = input:actionVector("turnLeft", "turnRight", "lookDown", "lookUp")
  self.yaw = self.yaw + 0.0022 * mouseX + 2.6 * stickX * dt
  self.pitch = clamp(self.pitch - 0.0022 * mouseY + 2 * stickY * dt, -1.55, 1.55)
end

function Player:update(dt, input)
  self:turn(dt, input)
  if input:wasActionPressed("fly") then
    self.flying = not self.flying
  end
  local across, along = input:actionVector("left", "right", "back", "forward")
  local right = Vec3.new(-math.sin(self.yaw), 0, math.cos(self.yaw))
  local swimming, runs = self.position.y + 1.2 < self.land:water(), input:isActionHeld("run")
  local wish, grip
  if self.flying or swimming then
    wish = self:forward() * along + right * across + Vec3.new(0, input:actionAxis("sink", "jump"), 0)
    wish, grip = self.flying and wish * (runs and 50 or 16) or wish * 3.5 + Vec3.new(0, 0.8, 0), 4
  else
    wish = (Vec3.new(right.z, 0, -right.x) * along + right * across) * (runs and 9 or 5)
    grip = self.grounded and 14 or 3
    local jumps = self.grounded and input:isActionHeld("jump")
    self.velocity.y = jumps and jumpSpeed or math.max(self.velocity.y - gravity * dt, -55)
    wish.y = self.velocity.y
  end
  self.velocity = self.velocity:lerp(wish, 1 - math.exp(-grip * dt))

  local before, wasGrounded = self.position, self.grounded
  local position, grounded, _, hitCeiling = self.land:move(before, self.velocity * dt, self.body)
  self.position, self.grounded = position, grounded
  if grounded and self.velocity.y < 0 or hitCeiling then
    self.velocity.y = 0
  end
  -- The eye follows steps smoothly.
  local climbed = grounded and wasGrounded and position.y - before.y or 0
  self.eyeLag = corsac.math.damp(clamp(self.eyeLag + climbed, -0.1, 1), 0, 14, dt)
end

return Player
