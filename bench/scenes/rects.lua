-- 4 px rects, each with its own colour.

local ffi = require("ffi")
local things = require("harness.things")

-- The least that a frame could do: by two calls an object, or by no call and a record of 12 bytes.
local function floors(job, draw, frame, swarm)
  local parts = require("harness.parts")
  local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  local nothing, records = parts.nothing, ffi.new("struct { float x, y; uint8_t r, g, b, a; }[?]", count)
  local function call()
    swarm.move()
    for i = 1, count do
      nothing(r[i], g[i], b[i], 1)
      nothing(x[i], y[i], 4, 4)
    end
  end
  local function store()
    swarm.move()
    for i = 1, count do
      local record = records[i - 1]
      record.x, record.y, record.r, record.g, record.b = x[i], y[i], r[i] * 255, g[i] * 255, b[i] * 255
    end
  end
  return parts.figures(job, draw, frame, {
    { "Movement", swarm.move },
    { "Movement and two calls that do nothing", call },
    { "Movement and unchecked stores from Lua", store },
  })
end

-- `prepare` is given the function that holds the drawing loop.
local function rects(scene, prepare)
  local compiled = not prepare
  prepare = prepare or function() end

  function scene.corsac(job, draw)
    local swarm = things.swarm(job.count, job.width, job.height)
    local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
    local function frame()
      swarm.move()
      for i = 1, count do
        draw:setColor(r[i], g[i], b[i])
        draw:rect(x[i], y[i], 4, 4)
      end
    end
    -- Only when asked, since the scene of growth shares this code and would count their memory.
    job.figures = compiled and function(side)
      return floors(job, draw, frame, swarm)(side)
    end
    prepare(frame)
    return frame
  end

  local function rectangle(job)
    local swarm = things.swarm(job.count, job.width, job.height)
    local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
    local setColor, fill = love.graphics.setColor, love.graphics.rectangle
    local function frame()
      swarm.move()
      for i = 1, count do
        setColor(r[i], g[i], b[i])
        fill("fill", x[i], y[i], 4, 4)
      end
    end
    prepare(frame)
    return frame
  end

  local function spriteBatch(job)
    local swarm = things.swarm(job.count, job.width, job.height)
    local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
    local white = things.loveImage(things.pixels(4, 4, function()
      return 1, 1, 1, 1
    end))
    local batch = love.graphics.newSpriteBatch(white, count, "stream")
    local setColor, add = batch.setColor, batch.add
    local function frame()
      swarm.move()
      batch:clear()
      for i = 1, count do
        setColor(batch, r[i], g[i], b[i])
        add(batch, x[i], y[i])
      end
      love.graphics.draw(batch)
    end
    prepare(frame)
    return frame
  end

  scene.many = compiled
  scene.love = { { name = "rectangle", make = rectangle }, { name = "SpriteBatch", make = spriteBatch } }
  return scene
end

local function interpret(frame)
  jit.off(frame)
end

local function turnJitOff()
  jit.off()
  jit.flush()
end

return {
  rects({
    name = "rects",
    title = "100,000 rects, 4 px, each its own colour",
    count = 100000,
    ratio = 20,
    timesGpu = 1.2,
  }),
  rects({ name = "rects-million", title = "1,000,000 such rects", count = 1000000, fps = 90 }),
  rects({
    name = "rects-interpreted",
    title = "100,000 rects from a caller that the JIT cannot compile",
    count = 100000,
    ratio = 1.5,
  }, interpret),
  rects({ name = "rects-jit-off", title = "100,000 rects with the JIT wholly off", count = 100000 }, turnJitOff),
}
