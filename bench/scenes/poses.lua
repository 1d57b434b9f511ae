-- Poses that a game drives: a crowd, faces and rays.

local glb = require("harness.glb")

local append = glb.append

local figurePath = "../examples/3d/poses/figure.glb"

local function lookAtGrid(draw, count, spacing)
  local columns = math.ceil(math.sqrt(1.25 * count))
  local zoom = columns * spacing / 55
  draw:setCamera({ position = { 0, 30 * zoom, 44 * zoom }, target = { 0, 0, 5 * zoom } })
  draw:setLighting({
    ambient = { 0.35, 0.35, 0.4 },
    lights = { { dir = { 0.6, -0.6, -0.4 }, color = { 0.8, 0.75, 0.65 }, shadows = true } },
  })
  return function(i)
    return (i % columns - (columns - 1) / 2) * spacing, (math.floor((i - 1) / columns) - count / columns / 2) * spacing
  end
end

local characters = {
  name = "characters",
  title = "500 characters of 52 joints, each with two layered clips and two limbs that reach, with shadows",
  count = 500,
  size = { 1920, 1080 },
  cpuMs = 2,
}

function characters.corsac(job, draw, assets)
  local model, crowd, time = assets:model(figurePath), {}, 0
  local placeOf = lookAtGrid(draw, job.count, 2.2)
  for i = 1, job.count do
    local pose, x, z = model:pose(), placeOf(i)
    pose:setRootMotion("root")
    pose:play("walk")
    pose:seek(math.random())
    pose:layer("upper", { mask = "spine", weight = 0.8 }):play("wave", { speed = 0.5 + math.random() })
    crowd[i] = { pose = pose, x = x, z = z, heading = 6 * math.random(), speed = 0.5 + math.random() }
  end
  return function()
    time = time + 1 / 60
    for _, it in ipairs(crowd) do
      local pose, x, z = it.pose, it.x, it.z
      pose:play("walk", { speed = it.speed, fade = 0.2 })
      pose:update(1 / 60)
      pose:place(x, 0, z, it.heading + time)
      pose:reach("hand.R", { x + 0.2, 1.2 + 0.1 * math.sin(time), z + 0.2 }, { pole = { x, 0, z } })
      pose:reach("foot.L", { x, 0.15, z }, { keepRotation = true, weight = 0.5 })
    end
    draw:setColor(0.45, 0.55, 0.4)
    draw:plane(0, 0, 0, 400, 400)
    draw:setColor(1, 1, 1)
    for _, it in ipairs(crowd) do
      draw:model(it.pose)
    end
  end
end

-- A square of `side` by `side` cells, from -1 to 1 in X and Z.
local function sheet(accessor, side, heightAt)
  local positions, normals, indices = {}, {}, {}
  for i = 0, (side + 1) ^ 2 - 1 do
    local column, row = i % (side + 1), math.floor(i / (side + 1))
    local x, z = 2 * column / side - 1, 2 * row / side - 1
    append(positions, x, heightAt(x, z), z)
    append(normals, 0, 1, 0)
    if column < side and row < side then
      append(indices, i, i + side + 1, i + 1, i + 1, i + side + 1, i + side + 2)
    end
  end
  local attributes = { POSITION = accessor("VEC3", positions), NORMAL = accessor("VEC3", normals) }
  return { attributes = attributes, indices = accessor("SCALAR", indices, "uint32_t") }, positions
end

local faces = {
  name = "faces",
  title = "20 faces of 10,000 vertices, each with all of its 50 morph targets moving, with shadows",
  count = 20,
  size = { 1920, 1080 },
  fps = 200,
}

function faces.corsac(job, draw, assets)
  local model = glb.load(assets, job, function(accessor)
    local primitive, positions = sheet(accessor, job.seconds == 0 and 9 or 99, function(x, z)
      return 0.6 - 0.3 * (x * x + z * z)
    end)
    primitive.targets = {}
    -- Each raises a bump on a fifth of the face.
    for target = 1, 50 do
      local x, z, offsets, turns = 1.2 * math.random() - 0.6, 1.2 * math.random() - 0.6, {}, {}
      for i = 1, #positions, 3 do
        local dx, dz = positions[i] - x, positions[i + 2] - z
        local rise = math.max(0.25 - dx * dx - dz * dz, 0)
        append(offsets, 0, rise * rise, 0)
        append(turns, 4 * rise * dx, 0, 4 * rise * dz)
      end
      primitive.targets[target] = { POSITION = accessor("VEC3", offsets), NORMAL = accessor("VEC3", turns) }
    end
    return { nodes = { { mesh = 0 } }, meshes = { { primitives = { primitive } } } }
  end)
  local poses, names, time = {}, model:morphs(), 0
  local placeOf = lookAtGrid(draw, job.count, 2.2)
  for i = 1, job.count do
    poses[i] = model:pose()
  end
  return function()
    time = time + 1 / 60
    for i, pose in ipairs(poses) do
      for target, name in ipairs(names) do
        pose:setMorph(name, math.sin(time + i + target))
      end
      local x, z = placeOf(i)
      draw:model(pose, x, 0, z)
    end
  end
end

local rays = {
  name = "rays",
  title = "Rays at a level of 1,000,000 triangles, and at a skinned character",
  count = 1000000,
  figuresOnly = true,
}

function rays.corsac(job, draw, assets)
  function job.figures(side)
    local function microseconds(count, body)
      count = job.seconds == 0 and 1 or count
      local start = side.now()
      for _ = 1, count do
        body()
      end
      return ("%.2f µs"):format(1e6 * (side.now() - start) / count)
    end
    local function spread(size)
      return size * (2 * math.random() - 1)
    end
    local level = glb.load(assets, job, function(accessor)
      local primitive = sheet(accessor, math.ceil(math.sqrt(job.count / 2)), function(x, z)
        return 0.05 * math.sin(20 * x) * math.cos(17 * z) + 0.002 * math.random()
      end)
      return { nodes = { { mesh = 0, scale = { 500, 500, 500 } } }, meshes = { { primitives = { primitive } } } }
    end)
    local start = side.now()
    level:prepareRays()
    local prepared = ("%.0f ms"):format(1000 * (side.now() - start))

    local pose = assets:model(figurePath):pose()
    pose:setRootMotion("root")
    pose:play("walk")
    local function shoot()
      pose:raycast({ spread(5), 1, 5 }, { 0, 0, -1 })
    end
    local function hit()
      pose:raycast({ spread(0.15), 1.1 + spread(0.5), 5 }, { 0, 0, -1 })
    end
    return {
      { "Preparing the level", prepared },
      { "A ray at the level", microseconds(100000, function()
        level:raycast({ spread(400), 40, spread(400) }, { spread(1), -0.3, spread(1) })
      end) },
      { "A ray near the character", microseconds(100000, shoot) },
      { "A ray into the character", microseconds(100000, hit) },
      { "An update, and the first ray into the new pose", microseconds(10000, function()
        pose:update(1 / 60)
        hit()
      end) },
    }
  end
  draw:setCamera({ position = { 0, 1, 3 }, target = { 0, 1, 0 } })
  return function()
    draw:model(assets:model(figurePath))
  end
end

return { characters, faces, rays }
