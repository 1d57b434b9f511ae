local corsac = require("corsac")
local test = require("corsac.test")

local track = corsac.track

local pipe = track.builder():straight(40, { type = 31 }):build()

local function run(road, crafts, seconds, options)
  for _ = 1, seconds * 60 do
    road:step(crafts, 1 / 60, options)
  end
  return unpack(crafts)
end

test.it("a craft let go on a wall settles on the floor, level and hovering", function()
  for _, side in ipairs({ -1, 1 }) do
    local craft = track.craft({ across = 50 * side, roll = side })
    run(pipe, { craft }, 6)
    test.less(math.abs(craft.across), 24)
    test.near(craft.drift, 0, 0.01)
    test.near(craft.roll, 0, 1e-3)
    test.near(craft.lift, 3, 1e-3)
    test.equal(craft.along, 0)
  end
end)

test.it("a craft held on a wall eases towards its roll", function()
  local craft = track.craft({ across = 32, steer = 600 * math.sin(math.pi / 6) })
  pipe:step({ craft })
  test.truthy(craft.roll > 0.02 and craft.roll < 0.2)
  test.near(run(pipe, { craft }, 2).roll, math.pi / 6, 1e-6)
  test.near(craft.across, 32, 1e-6)
end)

test.it("thrust meets drag at a top speed", function()
  test.near(run(pipe, { track.craft({ thrust = 900, drag = 1.5 }) }, 12).speed, 600, 0.01)
end)

test.it("a turn pushes a craft up the outside wall, the higher the faster", function()
  local right = track.builder():turn(40, 4, { ease = "none" }):build()
  local function settled(speed, options)
    return run(right, { track.craft({ speed = speed, drag = 0, grip = 8 }) }, 5, options).across
  end
  -- The push is speed^2 * 4 / 64^2. The walls hold 600 * tan(30) and 600 * tan(60), at speeds of 596 and 1032.
  test.near(settled(500), -24, 1)
  test.near(settled(800), -40, 1)
  test.equal(settled(1100), -52)
  test.equal(settled(1100, { push = 0 }), 0)
end)

test.it("a craft bounces off the edge of its block's type", function()
  for type, limit in pairs({ [4] = 24, [30] = 40, [31] = 56 }) do
    local road = track.builder():straight(9, { type = type }):build()
    local craft = track.craft({ across = limit - 5.5, width = 10, drift = 100, grip = 0, along = 200 })
    road:step({ craft }, 1 / 120, { gravity = 0, bounce = 0.5 })
    test.match(craft, { across = limit - 5, drift = -50, edge = 1, edgeImpact = 100 })
    road:step({ craft })
    test.match(craft, { edge = 0, edgeImpact = 0 })
  end
end)

test.it("collisions keep momentum, and move the lighter craft more", function()
  local light = track.craft({ across = -4.2, drift = 60, mass = 1, grip = 0 })
  local heavy = track.craft({ across = 4, mass = 3, grip = 0 })
  pipe:step({ light, heavy }, 1 / 60, { bounce = 1 })
  test.deepEqual({ light.drift, heavy.drift, light.impact, heavy.impact }, { -30, 30, 90, 30 })
  test.greaterEqual(heavy.across - light.across, 8)
end)

test.it("craft collide across the start line, laps apart, and at speed", function()
  local behind = track.craft({ along = 3 * pipe.length - 30, speed = 1000, drag = 0 })
  local ahead = track.craft({ along = 2, drag = 0 })
  run(pipe, { behind, ahead }, 0.1, { bounce = 0 })
  test.deepEqual({ behind.speed, ahead.speed }, { 500, 500 })
end)

test.it("a craft passes through one that is not solid, or is above it", function()
  for _, fields in ipairs({ { solid = false }, { lift = 20, hover = 20 } }) do
    local moving, other = track.craft({ along = -20, speed = 400, drag = 0 }), track.craft(fields)
    test.equal(run(pipe, { moving, other }, 0.2).speed, 400)
  end
end)

test.it("a fast craft leaves a crest, and one over a gap falls", function()
  local crest = track.builder():hill(6, 120):hill(6, -120):straight(60):build()
  local function highest(speed)
    local craft, lift = track.craft({ speed = speed, thrust = speed * 20, drag = 20, lift = 3 }), 0
    while craft.along < 3000 do
      lift = math.max(lift, run(crest, { craft }, 1 / 60).lift)
      test.greaterEqual(craft.lift, 0)
    end
    test.near(craft.lift, 3, 0.1)
    return lift
  end
  test.less(highest(200), 4)
  test.greater(highest(900), 30)

  local broken = track.builder():straight(2):straight(2, { type = 0 }):straight(30):build()
  local faller = run(broken, { track.craft({ along = 100, speed = 200, drag = 0, lift = 3 }) }, 2)
  test.truthy(faller.airborne and faller.lift < -100)
end)

test.it("a craft reports the marks that it crosses, however briefly", function()
  local builder = track.builder({ blockLength = 8, marks = { { bit = 512, from = 0, to = 24 } } })
  local road = builder:straight(99):put(512, 3):build()
  local on = track.craft({ across = 9, along = 16, speed = 1500 })
  local off = track.craft({ across = -9, along = 16, speed = 1500 })
  road:step({ on, off })
  test.greater(on.along, 32)
  test.deepEqual({ on.marks, off.marks }, { 512, 0 })
end)

test.it("the step is the same each time, and however the time is cut into 240ths of a second", function()
  local road = track.builder():turn(20, 4, { rise = 90 }):turn(20, -3, { rise = -90 }):build()
  local function race(dt)
    local random, crafts = corsac.math.Random.new(5), {}
    for i = 1, 8 do
      crafts[i] = track.craft({ along = -12 * i, thrust = 300 + 20 * i, mass = random:number(1, 3) })
    end
    for _ = 1, math.floor(8 / dt + 0.5) do
      road:step(crafts, dt)
    end
    local state = {}
    for i, craft in ipairs(crafts) do
      state[i] = { craft.along, craft.across, craft.lift }
    end
    return state
  end
  test.deepEqual(race(1 / 60), race(1 / 60))
  test.deepEqual(race(1 / 60), race(1 / 240))
end)

test.it("a bad craft is named, and no craft moves", function()
  local good = track.craft({ speed = 100 })
  local function refused(bad, dt)
    return test.errors(function()
      pipe:step({ good, bad }, dt)
    end)
  end
  test.includes(refused(track.craft({ mass = 0 })), "craft 2 (counting from 1): mass is 0")
  test.includes(refused(track.craft({ steer = 1 / 0 })), "steer is inf")
  test.includes(refused({}), "across of craft 2 is nil")
  test.includes(refused(nil, -1), "dt is -1")
  test.equal(good.along, 0)
  test.includes(test.errors(function()
    pipe:step(good)
  end), "a list of craft")
  test.includes(test.errors(function()
    track.craft({ weight = 2 })
  end), 'no option "weight"')
end)
