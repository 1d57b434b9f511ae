-- Rigid bodies and rays in 2D, against love.physics.

local things = require("harness.things")

local meter, dt = 8, 1 / 60

-- Calls `add(x, y, angle, vx, vy)` for boxes on a grid that fills the picture, and gives their side.
local function scatter(job, add)
  local spacing = math.sqrt(job.width * job.height / job.count)
  local columns = math.ceil(job.width / spacing)
  for i = 0, job.count - 1 do
    local x, y = (i % columns + 0.5) * job.width / columns, (math.floor(i / columns) + 0.5) * spacing * 0.97
    add(spacing * 0.45, x, y, 6 * math.random(), spacing * (4 * math.random() - 2), spacing * (4 * math.random() - 2))
  end
end

local function walls(job)
  return { -2, -2, job.width + 2, -2, job.width + 2, job.height + 2, -2, job.height + 2 }
end

-- The boxes are the same size in metres at any count. They bounce for ever, so all stay awake.
local function meterOf(job)
  return meter * math.sqrt(job.width * job.height / job.count / 184)
end

local function corsacWorld(job, type)
  local world = require("corsac").physics2d.new({ meter = meterOf(job), gravity = { 0, 0 }, sleep = false })
  local bodies, side = {}, nil
  world:body({ type = "static", loop = walls(job), bounce = 1 })
  scatter(job, function(size, x, y, angle, vx, vy)
    side, bodies[#bodies + 1] = size, world:body({
      type = type, position = { x, y }, angle = angle, box = size, friction = 0, bounce = 1,
      velocity = type ~= "static" and { vx, vy } or nil,
    })
  end)
  return world, bodies, side
end

local function loveWorld(job, type)
  local physics = require("love.physics")
  physics.setMeter(meterOf(job))
  local world, bodies, side = physics.newWorld(0, 0, false), {}, nil
  physics.newFixture(physics.newBody(world), physics.newChainShape(true, walls(job))):setRestitution(1)
  scatter(job, function(size, x, y, angle, vx, vy)
    local body = physics.newBody(world, x, y, type)
    local fixture = physics.newFixture(body, physics.newRectangleShape(size, size))
    fixture:setFriction(0)
    fixture:setRestitution(1)
    body:setAngle(angle)
    body:setLinearVelocity(vx, vy)
    side, bodies[#bodies + 1] = size, body
  end)
  return world, bodies, side
end

-- With `steps` false, the frame is all but the solver's time. `atOnce` has Corsac draw them with no loop in Lua.
local function bodies(name, title, count, ratio, steps, atOnce)
  local scene = { name = name, title = title, count = count, ratio = ratio, blur = 8, tolerance = 0.3 }
  function scene.corsac(job, draw, assets)
    local world, list, side = corsacWorld(job, "dynamic")
    local image = things.corsacImage(assets, things.gem(1))
    local function readAndDraw()
      for i = 1, #list do
        local body = list[i]
        local x, y = body:position()
        draw:sprite(image, x, y, body:angle(), side / 8)
      end
    end
    local function figures(timer)
      local rows = {}
      for i, part in ipairs({
        { "`world:step`", function() world:step(dt) end },
        { "Reading and drawing each body in Lua", readAndDraw },
        { "`world:drawBodies`", function() world:drawBodies(draw, image) end },
      }) do
        local times = {}
        for round = 1, job.seconds > 0 and 15 or 1 do
          draw:beginFrame()
          local start = timer.now()
          part[2]()
          times[round] = 1000 * (timer.now() - start)
          draw:endFrame()
        end
        rows[i] = { part[1], ("%.3f ms"):format(require("harness.measure").median(times)) }
      end
      return rows
    end
    job.figures = steps and figures or nil
    return function()
      world:step(steps and dt or 0)
      if atOnce then
        world:drawBodies(draw, image)
      else
        readAndDraw()
      end
    end
  end
  scene.love = { {
    name = "SpriteBatch",
    make = function(job)
      local world, list, side = loveWorld(job, "dynamic")
      local batch = love.graphics.newSpriteBatch(things.loveImage(things.gem(1)), job.count, "stream")
      local add, getPosition, getAngle = batch.add, list[1].getPosition, list[1].getAngle
      return function()
        if steps then
          world:update(dt)
        end
        batch:clear()
        for i = 1, #list do
          local body = list[i]
          local x, y = getPosition(body)
          add(batch, x, y, getAngle(body), side / 8, side / 8, 4, 4)
        end
        love.graphics.draw(batch)
        return world
      end
    end,
  } }
  return scene
end

-- Rays that are about fourteen boxes' spacings long, among half as many boxes. A few of the hits are drawn.
local function rays(name, title, count)
  local scene = { name = name, title = title, count = count, ratio = 3, blur = 4, tolerance = 0.2 }
  local function caster(job, makeWorld)
    local world = makeWorld({ count = math.ceil(job.count / 2), width = job.width, height = job.height }, "static")
    local x1, y1, x2, y2 = {}, {}, {}, {}
    local reach = 20 * math.sqrt(job.width * job.height / job.count)
    for i = 1, job.count do
      local angle = 2 * math.pi * math.random()
      x1[i], y1[i] = job.width * math.random(), job.height * math.random()
      x2[i], y2[i] = x1[i] + reach * math.cos(angle), y1[i] + reach * math.sin(angle)
    end
    return world, x1, y1, x2, y2
  end
  function scene.corsac(job, draw)
    local world, x1, y1, x2, y2 = caster(job, corsacWorld)
    return function()
      for i = 1, job.count do
        local body, x, y = world:raycast(x1[i], y1[i], x2[i], y2[i])
        if i <= 100 and body then
          draw:rect(x - 8, y - 8, 16, 16)
        end
      end
    end
  end
  scene.love = { {
    name = "rayCast",
    make = function(job)
      local world, x1, y1, x2, y2 = caster(job, loveWorld)
      local hit, hitX, hitY
      local function nearest(fixture, x, y, _, _, fraction)
        hit, hitX, hitY = fixture, x, y
        return fraction
      end
      local rayCast = world.rayCast
      return function()
        for i = 1, job.count do
          hit = nil
          rayCast(world, x1[i], y1[i], x2[i], y2[i], nearest)
          if i <= 100 and hit then
            love.graphics.rectangle("fill", hitX - 8, hitY - 8, 16, 16)
          end
        end
      end
    end,
  } }
  return scene
end

local scenes = {
  bodies("bodies-2d", "5,000 awake 2D bodies: stepped, read and drawn", 5000, 1, true),
  bodies("bodies-2d-read", "The same, only read and drawn", 5000, 5, false),
  bodies("bodies-2d-drawn", "The same, only drawn, by `drawBodies`", 5000, 5, false, true),
  rays("rays-2d", "10,000 rays among 5,000 2D bodies", 10000),
  bodies("bodies-2d-x10", "50,000 awake 2D bodies: stepped, read and drawn", 50000, 1, true),
  rays("rays-2d-x10", "100,000 rays among 50,000 2D bodies", 100000),
}
scenes[5].onRequest, scenes[6].onRequest = true, true
return scenes
