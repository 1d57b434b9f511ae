-- A car on endless terrain, among its trees and rocks and into its sea. The arrows drive, Space brakes, D digs a pit
-- ahead, and R sets the car upright.

local corsac = require("corsac")

local Vec3 = corsac.math.Vec3
local game = {}
local land = corsac.terrain.new({ seed = 7, hills = 8, cliffs = 0, caves = 0, distance = 200, detail = 48 })
local world = corsac.physics3d.new()

function game:start()
  world:terrain(land)
  local shapes = { { box = { 1.7, 0.6, 3.8 }, density = 3 }, { box = { 1.5, 0.6, 1.8 }, offset = { 0, 0.6, 0.3 } } }
  self.body = world:body({ position = { 30, land:heightAt(30, 430) + 1.5, 430 }, shapes = shapes, mass = 1200 })
  local wheels = {}
  for i, corner in ipairs({ { -1, -1.3 }, { 1, -1.3 }, { -1, 1.3 }, { 1, 1.3 } }) do
    wheels[i] = { position = { corner[1], -0.45, corner[2] }, radius = 0.5 }
  end
  self.car = world:vehicle({ body = self.body, wheels = wheels, travel = 0.3 })
  self.eye = Vec3.new(self.body:toWorld(4, 3, 8))
end

function game:update(dt, input)
  local function held(key)
    return input:isHeld(key) and 1 or 0
  end
  self.car:drive(held("up") - held("down"), held("right") - held("left"), held("space"))
  if input:wasPressed("d") then
    land:dig(Vec3.new(self.body:toWorld(0, 0, -9)), 3)
  elseif input:wasPressed("r") then
    self.body:setAngle(0)
    self.body:setPosition(Vec3.new(self.body:position()) + Vec3.new(0, 2, 0))
  end
  land:update(dt)
  world:step(dt)

  -- The camera trails the car, and a swept ball keeps it out of the hills.
  local car = Vec3.new(self.body:drawPosition()) + Vec3.new(0, 1.5, 0)
  local away = Vec3.new(self.eye.x - car.x, 0, self.eye.z - car.z):normalized() * 8 + Vec3.new(0, 2.5, 0)
  local free = select(8, world:shapecast({ sphere = 0.4 }, car, car + away, { except = self.body })) or 1
  self.eye, self.target = car + away * math.max(free, 0.2), car
end

function game:draw(draw)
  draw:setSky(10, { distance = 200 })
  draw:setCamera({ position = self.eye, target = self.target })
  draw:setColor(0.9, 0.3, 0.2)
  self.body:draw(draw)
  draw:setColor(0.15, 0.15, 0.17)
  self.car:drawWheels(draw)
  land:draw(draw)
end

corsac.run(game)
