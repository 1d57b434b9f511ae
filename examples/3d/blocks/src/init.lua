-- An endless world of blocks, as a lupa project that uses nothing but lupa's API. The camera tours until you click.

local World = require("blocks.world")
local ffi = require("ffi")
local hud = require("blocks.hud")
local kinds = require("blocks.kinds")
local land = require("blocks.land")
local lupa = require("lupa")
local noise = require("blocks.noise")

local app = {}

local radius, chunksPerFrame = 11, 2
local sight, sky = radius * land.side - 8, { 0.7, 0.83, 0.96 }
local shadows = { distance = sight, filter = 1 }
local lighting = {
  ambient = { 0.54, 0.59, 0.72 },
  lights = { { dir = { -0.3, -0.56, -0.77 }, color = { 0.8, 0.68, 0.44 }, shadows = shadows } },
  fog = { color = sky, near = 0.3 * sight, far = sight },
}

function app:start(assets)
  kinds.paint(assets)
  self.cloud = assets:texture(1, 1, ffi.new("uint8_t[4]", 255), { emission = 0.45 })
  self.time, self.world = 0, World.new(assets, radius)
  self.player = { eye = { 268, 36, 430 }, yaw = 0.64, pitch = -0.17, block = kinds.grass }
  self.world:stream(self.player.eye[1], self.player.eye[3], math.huge)
end

local function gaze(player)
  local level = math.cos(player.pitch)
  return { math.sin(player.yaw) * level, math.sin(player.pitch), -math.cos(player.yaw) * level }
end

local function move(player, ahead, right, up)
  local eye, sin, cos = player.eye, math.sin(player.yaw), math.cos(player.yaw)
  eye[1], eye[2], eye[3] = eye[1] + ahead * sin + right * cos, eye[2] + up, eye[3] - ahead * cos + right * sin
end

-- Drifts ahead, and climbs over what is coming.
local function tour(player, dt)
  local eye, ahead, ground = player.eye, gaze(player), land.sea
  for distance = 0, 30, 5 do
    ground = math.max(ground, land.heightAt(eye[1] + distance * ahead[1], eye[3] + distance * ahead[3]))
  end
  move(player, 6 * dt, 0, (ground + 18 - eye[2]) * 0.6 * dt)
end

local function fly(player, dt, input)
  local function axis(less, more)
    return ((input:isHeld(more) and 1 or 0) - (input:isHeld(less) and 1 or 0)) * 18 * dt
  end
  local dx, dy = input:mouseMotion()
  player.yaw, player.pitch = player.yaw + dx / 400, math.max(-1.55, math.min(player.pitch - dy / 400, 1.55))
  move(player, axis("s", "w"), axis("a", "d"), axis("shift", "space"))
end

local function build(player, world, input)
  local digs, places = input:wasMousePressed("left"), input:wasMousePressed("right")
  if digs or places then
    local hit, before = world:trace(player.eye, gaze(player), 40)
    local cell = digs and hit or before
    if cell then
      world:set(cell[1], cell[2], cell[3], digs and kinds.air or player.block)
    end
  end
end

function app:update(dt, input)
  local player = self.player
  self.time = self.time + dt
  if player.flying then
    fly(player, dt, input)
    build(player, self.world, input)
  elseif player.flying == nil then
    tour(player, dt)
  end
  if player.flying and input:wasPressed("escape") or not player.flying and input:wasMousePressed("left") then
    player.flying = not player.flying
    input:setCursorGrab(player.flying and "locked" or "none")
  end
  for block = 1, #kinds do
    player.block = input:wasPressed(tostring(block)) and block or player.block
  end
  self.world:stream(player.eye[1], player.eye[3], chunksPerFrame)
end

local function drawClouds(draw, eye, drift)
  local size = 12
  local middle, reach = math.floor((eye[1] - drift) / size), math.ceil(sight / size)
  draw:pushModel()
  draw:scale(size, 3, size)
  for column = middle - reach, middle + reach do
    for row = math.floor(eye[3] / size) - reach, math.floor(eye[3] / size) + reach do
      if noise.smooth(column / 2.3, row / 1.7, 20) > 0.45 then
        draw:cube(column * size + drift, 72, row * size)
      end
    end
  end
  draw:popModel()
end

function app:draw(draw)
  local eye, ahead = self.player.eye, gaze(self.player)
  draw:setClearColor(unpack(sky))
  draw:setCamera({ position = eye, target = { eye[1] + ahead[1], eye[2] + ahead[2], eye[3] + ahead[3] } })
  draw:setLighting(lighting)
  draw:setColor(1, 1, 1)
  self.world:draw(draw)
  draw:endShadowCasters()

  draw:setTexture(self.cloud)
  drawClouds(draw, eye, self.time)
  draw:clearTexture()
  -- Sheets of water, from the deepest up, so that the sea darkens with its depth.
  for depth = 4, 0, -1 do
    draw:setColor(0.16 - 0.03 * depth, 0.6 - 0.08 * depth, 0.8 - 0.04 * depth, 0.42)
    draw:plane(eye[1], land.sea - 0.2 - depth, eye[3], 2 * sight, 2 * sight)
  end
  hud.draw(draw, self.player, self.world)
end

lupa.run(app)
