-- Skinned models in the sun. The model is a tentacle of 1,000 triangles and 20 joints, all of them animated, with four
-- weights on each vertex.

local ffi = require("ffi")

local joints, rings, sides, keys, length = 20, 26, 20, 31, 3
local boneLength = length / joints

local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

local function bytesOf(ctype, values)
  local array = ffi.new(ctype .. "[?]", #values, values)
  return ffi.string(array, ffi.sizeof(array))
end

-- Collects the accessors of a glTF file, each with a view of its own.
local function newBuffer()
  local buffer = { bytes = "", views = {}, accessors = {} }
  local components = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

  function buffer.add(ctype, shape, values, extra)
    local bytes, index = bytesOf(ctype, values), #buffer.views
    append(buffer.views, ('{"buffer":0,"byteOffset":%d,"byteLength":%d}'):format(#buffer.bytes, #bytes))
    local accessor = '{"bufferView":%d,"componentType":%d,"type":"%s","count":%d%s}'
    local componentType = ctype == "float" and 5126 or 5123
    append(buffer.accessors, accessor:format(index, componentType, shape, #values / components[shape], extra or ""))
    buffer.bytes = buffer.bytes .. bytes
    return index
  end

  return buffer
end

local function addPrimitive(buffer)
  local positions, normals, bones, weights, indices = {}, {}, {}, {}, {}
  for ring = 0, rings - 1 do
    local along = ring / (rings - 1)
    local radius, first = 0.4 - 0.38 * along, math.floor(along * (joints - 4))
    for side = 0, sides - 1 do
      local x, z = math.cos(2 * math.pi * side / sides), math.sin(2 * math.pi * side / sides)
      append(positions, x * radius, along * length, z * radius)
      append(normals, x, 0, z)
      append(bones, first, first + 1, first + 2, first + 3)
      append(weights, 0.125, 0.375, 0.375, 0.125)
      if ring > 0 then
        local here, beside = ring * sides + side, ring * sides + (side + 1) % sides
        append(indices, here - sides, here, beside, here - sides, beside, beside - sides)
      end
    end
  end
  return ('{"attributes":{"POSITION":%d,"NORMAL":%d,"JOINTS_0":%d,"WEIGHTS_0":%d},"indices":%d}'):format(
    buffer.add("float", "VEC3", positions, (',"min":[-0.4,0,-0.4],"max":[0.4,%g,0.4]'):format(length)),
    buffer.add("float", "VEC3", normals),
    buffer.add("uint16_t", "VEC4", bones),
    buffer.add("float", "VEC4", weights),
    buffer.add("uint16_t", "SCALAR", indices)
  )
end

local function addClip(buffer)
  local times, samplers, channels = {}, {}, {}
  for key = 1, keys do
    times[key] = (key - 1) / (keys - 1)
  end
  local input = buffer.add("float", "SCALAR", times, ',"min":[0],"max":[1]')
  for joint = 1, joints do
    local turns = {}
    for _, time in ipairs(times) do
      local half = 0.08 * math.sin(2 * math.pi * time - joint / 3)
      append(turns, 0, 0, math.sin(half), math.cos(half))
    end
    samplers[joint] = ('{"input":%d,"output":%d}'):format(input, buffer.add("float", "VEC4", turns))
    channels[joint] = ('{"sampler":%d,"target":{"node":%d,"path":"rotation"}}'):format(joint - 1, joint)
  end
  return ('{"name":"sway","samplers":[%s],"channels":[%s]}'):format(
    table.concat(samplers, ","),
    table.concat(channels, ",")
  )
end

local function tentacleGlb()
  local buffer, nodes, skeleton, inverseBinds = newBuffer(), { '{"mesh":0,"skin":0}' }, {}, {}
  for joint = 1, joints do
    local children = joint < joints and (',"children":[%d]'):format(joint + 1) or ""
    append(nodes, ('{"translation":[0,%g,0]%s}'):format(joint > 1 and boneLength or 0, children))
    append(skeleton, joint)
    append(inverseBinds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, (1 - joint) * boneLength, 0, 1)
  end
  local primitive, clip, binds = addPrimitive(buffer), addClip(buffer), buffer.add("float", "MAT4", inverseBinds)
  local json = table.concat({
    '{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1]}]',
    ('"nodes":[%s]'):format(table.concat(nodes, ",")),
    ('"meshes":[{"primitives":[%s]}],"animations":[%s]'):format(primitive, clip),
    ('"skins":[{"joints":[%s],"inverseBindMatrices":%d}]'):format(table.concat(skeleton, ","), binds),
    ('"accessors":[%s]'):format(table.concat(buffer.accessors, ",")),
    ('"bufferViews":[%s],"buffers":[{"byteLength":%d}]}'):format(table.concat(buffer.views, ","), #buffer.bytes),
  }, ",")
  json = json .. (" "):rep(-#json % 4)
  local chunks = bytesOf("uint32_t", { #json }) .. "JSON" .. json
  chunks = chunks .. bytesOf("uint32_t", { #buffer.bytes }) .. "BIN\0" .. buffer.bytes
  return "glTF" .. bytesOf("uint32_t", { 2, 12 + #chunks }) .. chunks
end

local scene = {
  name = "models",
  title = "500 skinned models of 1,000 triangles and 20 joints, each in its own pose, with shadows",
  count = 500,
  size = { 1920, 1080 },
  fps = 200,
}

function scene.corsac(job, draw, assets)
  local path = job.picturePath .. ".glb"
  local file = assert(io.open(path, "wb"))
  assert(file:write(tentacleGlb()))
  file:close()
  local model = assets:model(path)
  os.remove(path)

  local poses = {}
  for i = 1, job.count do
    poses[i] = model:pose()
    poses[i]:play("sway", { speed = 0.5 + math.random() })
    poses[i]:seek(math.random())
  end
  -- The camera frames the crowd, whatever its size.
  local columns = math.ceil(math.sqrt(1.25 * job.count))
  local rows, zoom = math.ceil(job.count / columns), columns / 25
  draw:setCamera({ position = { 0, 30 * zoom, 44 * zoom }, target = { 0, 0, 5 * zoom } })
  draw:setLighting({
    ambient = { 0.35, 0.35, 0.4 },
    lights = { { dir = { 0.6, -0.6, -0.4 }, color = { 0.8, 0.75, 0.65 }, shadows = true } },
  })
  return function()
    draw:setColor(0.45, 0.55, 0.4)
    draw:plane(0, 0, 0, 400, 400)
    draw:setColor(0.9, 0.5, 0.6)
    for i, pose in ipairs(poses) do
      pose:update(1 / 60)
      draw:model(pose, (i % columns - (columns - 1) / 2) * 2.2, 0, (math.floor((i - 1) / columns) - rows / 2) * 2.2)
    end
  end
end

return { scene }
