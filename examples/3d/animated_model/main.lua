-- One model, many poses. Each robot picks its own clips and cross-fades between them. Space makes them all jump.

local corsac = require("corsac")

local game = {}

local trackRadius, walkSpeed = 3.4, 1.7
local jumpSeconds, jumpHeight = 0.6, 1.1
local ballColors = { { 1, 0.42, 0.35 }, { 1, 0.8, 0.25 }, { 0.3, 0.8, 0.95 }, { 0.85, 0.5, 1 } }

local lighting = {
  ambient = { 0.56, 0.58, 0.68 },
  lights = { { dir = { 0.6, -0.8, -0.35 }, color = { 0.62, 0.56, 0.42 }, shadows = { distance = 30, size = 2048 } } },
  fog = { color = { 0.72, 0.86, 0.96 }, near = 14, far = 34 },
}

function game:start(assets)
  local model = assets:model("character.glb")
  self.time, self.robots = 0, {}
  for i = 1, 7 do
    self.robots[i] = { pose = model:pose(), angle = i * 2 * math.pi / 7, speed = 0, clock = i * 0.83 }
  end
  self.host = model:pose()
  self.host:play("idle")
end

-- Each robot walks for four seconds, jumps, and rests.
local function updateRobot(robot, dt, jump)
  robot.clock = (robot.clock + dt) % 6
  if jump and not robot.airborne then
    robot.clock = 4
  end
  local walking, flight = robot.clock < 4, (robot.clock - 4) / jumpSeconds
  robot.airborne = flight >= 0 and flight < 1
  robot.height = robot.airborne and 4 * flight * (1 - flight) * jumpHeight or 0
  robot.speed = robot.speed + ((flight < 1 and walkSpeed or 0) - robot.speed) * math.min(8 * dt, 1)
  robot.angle = robot.angle + robot.speed * dt / trackRadius

  -- Asking for the clip that is already playing does not restart it.
  robot.pose:play(walking and "walk" or robot.airborne and "jump" or "idle", { fade = 0.2 })
  robot.pose:update(dt)
end

function game:update(dt, input)
  self.time = self.time + dt
  self.host:update(dt)
  for _, robot in ipairs(self.robots) do
    updateRobot(robot, dt, input:wasPressed("space"))
  end
end

local function box(draw, x, y, z, width, height, depth)
  draw:pushModel()
  draw:translate(x, y + height / 2, z)
  draw:scale(width, height, depth)
  draw:cube(0, 0, 0)
  draw:popModel()
end

local function drawPark(draw)
  draw:setColor(0.45, 0.74, 0.42)
  draw:plane(0, 0, 0, 120, 120)
  for i = 1, 20 do
    draw:pushModel()
    draw:rotate(i * math.pi / 10)
    draw:setColor(0.93, 0.85 - i % 2 * 0.04, 0.68 - i % 2 * 0.05)
    box(draw, trackRadius, 0, 0, 1.5, 0.03, 0.8)
    local distance, size = 9.5 + i * 7 % 5 * 1.4, 0.8 + i * 3 % 4 * 0.14
    draw:setColor(0.55, 0.38, 0.28)
    box(draw, distance, 0, 0, 0.28, size * 1.2, 0.28)
    draw:setColor(0.22 + i % 3 * 0.07, 0.6, 0.38)
    draw:translate(distance, size * 1.7, 0)
    draw:sphere(0, 0, 0, size)
    draw:sphere(0.2, size * 0.9, 0.1, size * 0.65)
    draw:popModel()
  end
  draw:setColor(0.95, 0.62, 0.42)
  box(draw, 0, 0, 0, 2.2, 0.3, 2.2)
  box(draw, 0, 0.3, 0, 1.6, 0.3, 1.6)
end

function game:draw(draw)
  local orbit = 0.35 + self.time * 0.08
  draw:setClearColor(unpack(lighting.fog.color))
  local eye = { 8.2 * math.sin(orbit), 3.3, 8.2 * math.cos(orbit) }
  draw:setCamera({ position = eye, target = { 0, 0.7, 0 }, fov = 0.8 })
  draw:setLighting(lighting)
  drawPark(draw)

  draw:setColor(1, 1, 1)
  draw:model(self.host, 0, 0.6, 0, 1.3)

  for i, robot in ipairs(self.robots) do
    draw:pushModel()
    draw:rotate(-robot.angle)
    draw:translate(trackRadius, 0.03 + (robot.height or 0), 0)
    draw:setColor(1, 1, 1)
    draw:model(robot.pose)

    -- A ball that rides on a node of the model.
    draw:pushNode(robot.pose, "antenna")
    draw:setColor(unpack(ballColors[i % #ballColors + 1]))
    draw:translate(0, 0.22, 0)
    draw:sphere(0, 0, 0, 0.17)
    draw:popModel()
    draw:popModel()
  end
end

corsac.run(game, { title = "Animated model", width = 1280, height = 720, msaa = 4 })
