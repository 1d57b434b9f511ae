-- The CPU time of single 3D calls, at a usual count and at ten times that. LÖVE has none of them.

local random = math.random

local warmUpFrames = 30

local function objects(count)
  local Vec3, list = require("corsac").math.Vec3, {}
  for i = 1, count do
    local position = Vec3.new(100 * random() - 50, 10 * random(), 100 * random() - 50)
    list[i] = { position = position, angle = 6 * random(), color = { random(), random(), random() }, kind = random(8) }
  end
  return list
end

local function grid(cells)
  local vertices, indices = {}, {}
  local function append(list, ...)
    for _, value in ipairs({ ... }) do
      table.insert(list, value)
    end
  end
  for z = 0, cells do
    for x = 0, cells do
      local first, below = z * (cells + 1) + x, (z + 1) * (cells + 1) + x
      append(vertices, x, random(), z, 0, 1, 0, 0, 0)
      if x < cells and z < cells then
        append(indices, first, below, first + 1, first + 1, below, below + 1)
      end
    end
  end
  return vertices, indices
end

-- Gives a list of { name, count, body(object), prepare(object)? }.
local function callsOf(draw, assets)
  local corsac = require("corsac")
  local Vec3, textures, meshes, calls = corsac.math.Vec3, {}, {}, {}
  for i = 1, 8 do
    textures[i], meshes[i] = assets:texture(8, 8, ("\255"):rep(256)), assets:mesh(grid(1))
  end
  local function add(...)
    table.insert(calls, { ... })
  end

  add("A coloured cube", 2000, function(e)
    draw:setColor(e.color)
    draw:cube(e.position)
  end)
  add("A cube that is moved, turned twice and scaled", 2000, function(e)
    draw:pushModel()
    draw:translate(e.position)
    draw:rotate(e.angle, 0, 1, 0)
    draw:rotate(e.angle, 1, 0, 0)
    draw:scale(2)
    draw:cube(0, 0, 0)
    draw:popModel()
  end)
  add("One of eight meshes and textures", 2000, function(e)
    draw:setTexture(textures[e.kind])
    draw:mesh(meshes[e.kind], e.position)
  end)
  add("A translucent mesh", 2000, function(e)
    draw:setColor(1, 1, 1, 0.5)
    draw:mesh(meshes[e.kind], e.position)
  end)
  local shader = assets:shaderFromString("uniform float gain; void surface(inout Surface s) { s.color.rgb *= gain; }")
  add("A cube with its own uniform", 500, function(e)
    draw:setShader(shader)
    shader:set("gain", e.angle)
    draw:cube(e.position)
  end)
  add("A textured billboard", 2000, function(e)
    draw:setTexture(textures[e.kind])
    draw:billboard(e.position)
  end)
  add("A line", 2000, function(e)
    draw:line3D(e.position.x, e.position.y, e.position.z, 0, 0, 0)
  end)
  add("A polyline of 10 points", 500, function(e)
    draw:polyline3D(e.points)
  end, function(e)
    e.points = {}
    for i = 1, 30 do
      e.points[i] = random()
    end
  end)
  add("A point light and a cube", 100, function(e)
    draw:pointLight(e.position, 3)
    draw:cube(e.position)
  end)
  add("`project` and `pickRay`", 1000, function(e)
    draw:pickRay(draw:project(e.position), e.angle)
  end)
  add("An emitter, updated and drawn", 50, function(e)
    e.emitter:update(1 / 60)
    draw:emitter(e.emitter)
  end, function(e)
    e.emitter = corsac.emitter.new({ rate = 60, life = 0.3 })
    e.emitter:update(0.3)
  end)
  add("A mesh of 81 vertices, updated and drawn", 20, function(e)
    e.mesh:update(e.vertices, e.indices)
    draw:mesh(e.mesh)
  end, function(e)
    e.vertices, e.indices = grid(8)
    e.mesh = assets:mesh(e.vertices, e.indices)
  end)
  add("A new mesh of 9 vertices", 50, function(e)
    draw:mesh(assets:mesh(e.vertices, e.indices))
  end, function(e)
    e.vertices, e.indices = grid(2)
  end)
  add("A view with a cube", 4, function(e)
    draw:beginView({ viewport = { 0, 0, 8, 8 } })
    draw:setCamera({ position = e.position })
    draw:cube(0, 0, 0)
    draw:endView()
  end)

  local land = corsac.terrain.new({ distance = 32 })
  local step, lift, slant = Vec3.new(0.1, -0.1, 0), Vec3.new(0, 60, 0), Vec3.new(1, -1, 0)
  add("`terrain:move`", 200, function(e)
    e.position = land:move(e.position, step)
  end, function(e)
    e.position.y = land:heightAt(e.position.x, e.position.z) + 1
  end)
  add("`terrain:materialAt`", 1000, function(e)
    land:materialAt(e.position)
  end)
  add("`terrain:raycast`", 200, function(e)
    land:raycast(e.position + lift, slant)
  end)
  local track = corsac.track.builder():straight(50):turn(50, 0.02):build()
  add("`track:fold` and `isRoad`", 2000, function(e)
    track:fold(e.angle / 6, e.angle * 20)
    track:isRoad(e.angle / 6, e.angle * 20)
  end)
  return calls
end

local function corsac(job, draw, assets)
  local frame

  -- Gives the nanoseconds for each object.
  local function time(side, count, body, prepare)
    local list = objects(math.ceil(count * job.count / 100))
    for _, object in ipairs(prepare and list or {}) do
      prepare(object)
    end
    -- Otherwise the loop would stay compiled for the body before.
    jit.flush()
    function frame()
      for _, object in ipairs(list) do
        body(object)
      end
    end
    collectgarbage()
    for _ = 1, job.seconds == 0 and 0 or warmUpFrames do
      side.frame()
    end
    local seconds, stop = {}, side.now() + job.seconds / 20
    repeat
      seconds[#seconds + 1] = side.frame()
    until job.seconds == 0 or #seconds >= 9 and side.now() >= stop
    table.sort(seconds)
    return 1e9 * seconds[math.ceil(#seconds / 2)] / #list
  end

  function job.figures(side)
    local rows = {}
    for i, call in ipairs(callsOf(draw, assets)) do
      local name, count, body, prepare = unpack(call)
      local usual = time(side, count, body, prepare)
      local large = job.seconds == 0 and usual or time(side, 10 * count, body, prepare)
      rows[i] = { ("%s, %d times"):format(name, count), ("%.0f; %.0f"):format(usual, large) }
    end
    return rows
  end

  return function()
    draw:setCamera({ position = { 0, 30, 80 }, far = 500 })
    draw:setLighting({ lights = { { dir = { 1, -1, -1 } } } })
    draw:clearShader()
    draw:clearTexture()
    draw:setColor(1, 1, 1)
    draw:cube(0, 0, 0, 20)
    if frame then
      frame()
    end
  end
end

return {
  {
    name = "calls-3d",
    title = "3D calls: ns of CPU for each, with its share of the frame; the same at ten times the count",
    count = 100, -- percent of each call's own
    size = { 320, 180 },
    figuresOnly = true,
    corsac = corsac,
  },
}
