-- Small lit cubes that drift and turn in a slab in front of the camera, all of them in view.

local ffi = require("ffi")
local things = require("harness.things")

local size, slabWidth, slabHeight, slabDepth, distance = 0.4, 160, 90, 20, 80
local fov, near, far = math.pi / 3, 1, 200
local ambient, sun, toSun = 0.25, 0.75, { 2 / 7, 6 / 7, 3 / 7 }
local axis = { 0.6, 0.8, 0 }

local function cubes(job)
  local swarm, z = things.swarm(job.count, slabWidth, slabHeight, 0.1), {}
  for i = 1, job.count do
    z[i] = -math.random() * slabDepth
  end
  local function step()
    swarm.move()
    swarm.turn()
  end
  return step, swarm.x, swarm.y, z, swarm.angle, swarm.r, swarm.g, swarm.b
end

local function aim(draw)
  local x, y = slabWidth / 2, slabHeight / 2
  draw:setCamera({ position = { x, y, distance }, target = { x, y, 0 }, fov = fov, near = near, far = far })
  draw:setLighting({
    ambient = { ambient, ambient, ambient },
    lights = { { dir = { -toSun[1], -toSun[2], -toSun[3] }, color = { sun, sun, sun } } },
  })
end

-- Calls `corner(x, y, z, nx, ny, nz)` for the four corners of each face, and gives the triangles' indices.
local function cubeGeometry(corner, firstIndex)
  local indices = {}
  for face = 0, 5 do
    local along, sign = face % 3, face < 3 and 1 or -1
    for _, offset in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }) do
      local position, normal = {}, { 0, 0, 0 }
      normal[along + 1], position[along + 1] = sign, sign * size / 2
      position[(along + 1) % 3 + 1], position[(along + 2) % 3 + 1] = sign * offset[1] * size / 2, offset[2] * size / 2
      corner(position[1], position[2], position[3], unpack(normal))
    end
    for _, index in ipairs({ 0, 1, 2, 0, 2, 3 }) do
      table.insert(indices, firstIndex + face * 4 + index)
    end
  end
  return indices
end

-- A cube's place and angle reach the shader as one vec4, which is less work for LÖVE than the usual matrix.
local shaderSource = [[
  uniform vec3 eye, axis, toSun;
  uniform vec4 projection;
  uniform vec2 light;
  attribute vec3 VertexNormal;

  vec3 turn(vec3 v, float angle) { return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle); }

  vec4 position(mat4 unused, vec4 vertex) {
    VaryingColor.rgb = TINT * (light.x + light.y * max(dot(turn(VertexNormal, placement.w), toSun), 0.0));
    vec3 seen = turn(vertex.xyz, placement.w) + placement.xyz - eye;
    return vec4(seen.xy * projection.xy, seen.z * projection.z + projection.w, -seen.z);
  }
]]

local function loveCube(job, declarations)
  local graphics, vertices = love.graphics, {}
  local indices = cubeGeometry(function(...)
    table.insert(vertices, { ... })
  end, 1)
  local format = { { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 } }
  local mesh = graphics.newMesh(format, vertices, "triangles", "static")
  mesh:setVertexMap(indices)

  local shader, focal = graphics.newShader(declarations .. shaderSource), 1 / math.tan(fov / 2)
  local depthScale, depthOffset = (far + near) / (near - far), 2 * far * near / (near - far)
  shader:send("projection", { focal * job.height / job.width, focal, depthScale, depthOffset })
  shader:send("eye", { slabWidth / 2, slabHeight / 2, distance })
  shader:send("axis", axis)
  shader:send("toSun", toSun)
  shader:send("light", { ambient, sun })
  graphics.setShader(shader)
  graphics.setDepthMode("lequal", true)
  graphics.setMeshCullMode("back")
  return mesh, shader
end

local function drawEach(job)
  local step, x, y, z, angle, r, g, b = cubes(job)
  local mesh, shader = loveCube(job, "uniform vec4 placement;\n#define TINT ConstantColor.rgb\n")
  local count, placement = job.count, {}
  local setColor, send, draw = love.graphics.setColor, shader.send, love.graphics.draw
  return function()
    step()
    for i = 1, count do
      setColor(r[i], g[i], b[i])
      placement[1], placement[2], placement[3], placement[4] = x[i], y[i], z[i], angle[i]
      send(shader, "placement", placement)
      draw(mesh)
    end
  end
end

local function drawInstanced(job)
  local step, x, y, z, angle, r, g, b = cubes(job)
  local mesh = loveCube(job, "attribute vec4 placement;\nattribute vec4 tint;\n#define TINT tint.rgb\n")
  local count = job.count
  local buffer = love.graphics.newMesh({ { "placement", "float", 4 }, { "tint", "byte", 4 } }, count, nil, "stream")
  mesh:attachAttribute("placement", buffer, "perinstance")
  mesh:attachAttribute("tint", buffer, "perinstance")
  local data = love.data.newByteData(count * 20)
  local records = ffi.cast("struct { float x, y, z, angle; uint8_t r, g, b, a; }*", data:getFFIPointer())
  return function()
    step()
    for i = 1, count do
      local record = records[i - 1]
      record.x, record.y, record.z, record.angle = x[i], y[i], z[i], angle[i]
      record.r, record.g, record.b = r[i] * 255, g[i] * 255, b[i] * 255
    end
    buffer:setVertices(data)
    love.graphics.drawInstanced(mesh, count)
  end
end

local pushed = {
  name = "cubes",
  title = "100,000 lit cubes, each pushed, moved and rotated",
  count = 100000,
  ratio = 20,
  love = { { name = "one draw each", make = drawEach } },
}

function pushed.corsac(job, draw)
  local step, x, y, z, angle, r, g, b = cubes(job)
  aim(draw)
  local function frame()
    local count, edge, axisX, axisY, axisZ = job.count, size, unpack(axis)
    step()
    for i = 1, count do
      draw:setColor(r[i], g[i], b[i])
      draw:pushModel()
      draw:translate(x[i], y[i], z[i])
      draw:rotate(angle[i], axisX, axisY, axisZ)
      draw:cube(0, 0, 0, edge)
      draw:popModel()
    end
  end

  local parts = require("harness.parts")
  local function call()
    local count, nothing = job.count, parts.nothing
    step()
    for i = 1, count do
      nothing(r[i], g[i], b[i], 1)
      nothing(0, 0, 0, 0)
      nothing(x[i], y[i], z[i], 0)
      nothing(angle[i], 0, 0, 0)
      nothing(0, 0, 0, 0)
      nothing(0, 0, 0, 0)
    end
  end
  local steps = { { "Movement", step }, { "Movement and six calls that do nothing", call } }
  job.figures = parts.figures(job, draw, frame, steps)
  return frame
end

-- `turn(record, angle)` gives a record its rotation.
local function instanced(scene, turn)
  function scene.corsac(job, draw, assets)
    local step, x, y, z, angle, r, g, b = cubes(job)
    local mesh, records = assets:cube(), draw:newInstances(job.count)
    for i = 0, job.count - 1 do
      local record = records[i]
      record.sx, record.sy, record.sz, record.ax, record.ay, record.az = size, size, size, unpack(axis)
    end
    aim(draw)
    local function fill()
      local count = job.count
      step()
      for i = 1, count do
        local record = records[i - 1]
        record.x, record.y, record.z = x[i], y[i], z[i]
        turn(record, angle[i])
        record.r, record.g, record.b = r[i] * 255, g[i] * 255, b[i] * 255
      end
    end
    local function frame()
      fill()
      draw:instances(mesh, records, job.count)
    end
    local steps = { { "Movement", step }, { "Movement and filling the array", fill } }
    job.figures = require("harness.parts").figures(job, draw, frame, steps)
    return frame
  end
  scene.count, scene.love = 100000, { { name = "drawInstanced", make = drawInstanced } }
  return scene
end

local function byAngle(record, angle)
  record.angle = angle
end

local function byQuaternion(record, angle)
  local sine = math.sin(angle / 2)
  record.qx, record.qy, record.qz, record.qw = axis[1] * sine, axis[2] * sine, axis[3] * sine, math.cos(angle / 2)
end

-- The field is ten times as wide as the slab, so most of it is out of sight.
local function field(job, visit)
  local random = math.random
  for i = 1, job.count do
    local x, y, z = (10 * random() - 4.5) * slabWidth, random() * slabHeight, -random() * slabDepth
    visit(i, x, y, z, random() * 2 * math.pi, 0.2 + 0.8 * random(), 0.2 + 0.8 * random(), 0.2 + 0.8 * random())
  end
end

local function staticInstances(job)
  local mesh = loveCube(job, "attribute vec4 placement;\nattribute vec4 tint;\n#define TINT tint.rgb\n")
  local buffer = love.graphics.newMesh({ { "placement", "float", 4 }, { "tint", "byte", 4 } }, job.count, nil, "static")
  field(job, function(i, x, y, z, angle, r, g, b)
    buffer:setVertex(i, x, y, z, angle, r, g, b, 1)
  end)
  mesh:attachAttribute("placement", buffer, "perinstance")
  mesh:attachAttribute("tint", buffer, "perinstance")
  return function()
    love.graphics.drawInstanced(mesh, job.count)
  end
end

local still = {
  name = "cubes-still",
  title = "500,000 still cubes in a batch, about an eighth of them in sight",
  count = 500000,
  ratio = 2,
  love = { { name = "static drawInstanced", make = staticInstances } },
}

function still.corsac(job, draw, assets)
  local batch = assets:batch()
  aim(draw)
  draw:beginBatch(batch)
  field(job, function(_, x, y, z, angle, r, g, b)
    draw:setColor(r, g, b)
    draw:pushModel()
    draw:translate(x, y, z)
    draw:rotate(angle, unpack(axis))
    draw:cube(0, 0, 0, size)
    draw:popModel()
  end)
  draw:endBatch()
  return function()
    draw:batch(batch)
  end
end

return {
  pushed,
  instanced({ name = "cubes-instanced", title = "The same cubes from an FFI array", ratio = 1 }, byAngle),
  instanced(
    { name = "cubes-quaternions", title = "The same, with quaternions made in Lua", repeatsLove = true },
    byQuaternion
  ),
  still,
}
