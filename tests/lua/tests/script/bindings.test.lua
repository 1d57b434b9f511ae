-- What all generated wrappers promise, tried on a few of them.

local corsac = require("corsac")
local test = require("corsac.test")

local track = corsac.track.builder():straight(4):turn(8, 2):hill(4, 9):hill(4, -9):build()
local draw = corsac.draw.new(nil, { width = 8, height = 8 })

test.it("an argument that is left out before one that is given takes its C++ default", function()
  local input = corsac.input.new()
  input:setDeadZone(nil, 0.5)
  input:registerGamepadAxis("left-x", 0.6)
  input:registerGamepadAxis("left-trigger", 0.75)
  test.near(input:gamepadAxis("left-x"), (0.6 - 0.2) / (1 - 0.2))
  test.near(input:gamepadAxis("left-trigger"), 0.5)
end)

test.it("a default is not worked out for an argument that is given", function()
  test.game({}, { seed = 7 })
  corsac.math.Random.new(1)
  test.equal(corsac.math.freshSeed(), 7)
end)

test.it("compiled code gets each call's own results", function()
  local noise, a, b = corsac.math.Noise.new(), corsac.math.mat4.translate(1, 0, 0), corsac.math.mat4.translate(3, 0, 0)
  local gap, point = noise:at(0.3) - noise:at(0.8), { 0, 0, 0 }
  local sum, moved = 0, 0
  for _ = 1, 1000 do
    sum = sum + (noise:at(0.3) - noise:at(0.8))
    moved = moved + (corsac.math.mat4.transformPoint(b, point).x - corsac.math.mat4.transformPoint(a, point).x)
  end
  test.notEqual(gap, 0)
  test.near(sum, 1000 * gap)
  test.equal(moved, 2000)
end)

test.it("plain arguments, tables of options and plain results make no garbage, compiled or not", function()
  local camera = { position = { 0, 1, 5 }, fov = 1 }
  local lighting = { lights = { { dir = { 0, -1, 0 }, shadows = { size = 64 } } }, fog = { far = 90 } }
  local function calls()
    for i = 1, 2000 do
      track:fold(0, i)
      draw:setCamera(camera)
      draw:setLighting(lighting)
    end
  end
  local function garbage()
    local least = math.huge
    collectgarbage("stop")
    -- The first rounds make traces.
    for _ = 1, 8 do
      local before = collectgarbage("count")
      calls()
      least = math.min(least, collectgarbage("count") - before)
    end
    collectgarbage("restart")
    return least
  end
  test.less(garbage(), 8, "KiB, where the smallest object in each round would come to 31")
  jit.flush()
  jit.off()
  local interpreted = garbage()
  jit.on()
  test.equal(interpreted, 0)
end)

test.it("wrappers do nothing that the JIT cannot compile", function()
  local reasons, traces = {}, 0
  local function listen(what, _, _, _, code)
    reasons[#reasons + 1], traces = what == "abort" and code or nil, traces + (what == "stop" and 1 or 0)
  end
  local input, view = corsac.input.new(), corsac.math.mat4.identity()
  local lighting = { lights = { { dir = { 0, -1, 0 }, shadows = { size = 64 } } }, fog = { far = 90 } }
  local post = { palette = { { 0, 0, 0 }, { 1, 1, 1 } }, bloom = 1, toneMap = "soft" }
  local function calls(count)
    for i = 1, count do
      track:fold(0, i)
      input:isHeld("space")
      draw:setLighting(lighting)
      draw:setPost(post)
      draw:setViewProjection(view)
    end
  end
  calls(1)
  jit.flush()
  jit.attach(listen, "trace")
  calls(2000)
  jit.attach(listen)
  for _, code in ipairs(reasons) do
    local reason = require("jit.vmdef").traceerr[code]
    test.falsy(reason:find("^NYI"), reason)
  end
  test.greater(traces, 0)
end)

test.it("a long list crosses whole in both directions", function()
  local blocks = {}
  for i = 1, 20000 do
    blocks[i] = { height = i % 2, color = { 1, 0, i % 2 } }
  end
  local made = corsac.track.new(blocks, { properties = { name = "long", [""] = "" } })
  test.equal(#made.blocks, 20000)
  test.deepEqual(made.blocks[19999], { height = 1, curve = 0, color = { 1, 0, 1, 1 }, type = 4 })
  test.deepEqual(made.properties, { name = "long", [""] = "" })
end)

test.it("a metamethod may call Corsac and collect garbage while its table is being read", function()
  local mark = setmetatable({ bit = 512, from = 0, to = 1 }, {
    __index = function(_, key)
      corsac.track.new({ { curve = 1 }, {} }, { taper = 3 })
      collectgarbage()
      return key == "name" and ("pad"):rep(20) or nil
    end,
  })
  local made = corsac.track.new({ {}, {}, {} }, { blockLength = 10, marks = { mark } })
  test.deepEqual({ made.length, made.marks[1].name }, { 30, ("pad"):rep(20) })
end)

test.it("an error deep in a table names its path, and the next call works", function()
  for expected, options in pairs({
    ["draw:setLighting: light 2: shadows.bias is true"] = { lights = { {}, { shadows = { bias = true } } } },
    ['draw:setLighting: fog.towardsSun: there is no option "naer"'] = { fog = { towardsSun = { naer = {} } } },
    ["draw:setLighting: sky.zenith is 1; pass a vector"] = { sky = { zenith = 1 } },
  }) do
    test.includes(test.errors(function() draw:setLighting(options) end), expected)
    draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadows = { size = 128 } } } })
    test.equal(draw.shadowSize, 128)
  end
end)
