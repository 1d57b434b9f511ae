-- The meshes of a block world: drawing them, and replacing them.

local ffi = require("ffi")
local things = require("harness.things")

local side = 24 -- blocks along a chunk
local sky = { 0.62, 0.75, 0.9 }

local function heightAt(x, z)
  local hills = 9 * math.sin(x / 31) * math.cos(z / 37) + 3 * math.sin(x / 7.3 + z / 11)
  return math.floor(hills + 1.56 * math.sin(x / 2.1 + 2 * math.sin(z / 5)) + 1.56 * math.cos(z / 1.9))
end

-- Stride-9 vertices and indices, with a quad for every visible face of a block, up to `maxQuads`.
local function meshChunk(originX, originZ, maxQuads)
  local vertices, indices = {}, {}
  -- The face starts at x, y, z, and its edges are u and v.
  local function quad(x, y, z, ux, uy, uz, vx, vy, vz, tile)
    if #indices == maxQuads * 6 then
      return
    end
    local first, nx, ny, nz = #vertices / 9, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    for corner = 0, 3 do
      local u, v = corner % 2, math.floor(corner / 2)
      local px, py, pz = x + u * ux + v * vx, y + u * uy + v * vy, z + u * uz + v * vz
      for _, value in ipairs({ px, py, pz, nx, ny, nz, u, 1 - v, tile }) do
        vertices[#vertices + 1] = value
      end
    end
    for _, corner in ipairs({ 0, 1, 2, 2, 1, 3 }) do
      indices[#indices + 1] = first + corner
    end
  end

  for x = 0, side - 1 do
    for z = 0, side - 1 do
      local top = heightAt(originX + x, originZ + z)
      quad(x, top, z + 1, 1, 0, 0, 0, 0, -1, 0)
      for _, wall in ipairs({ { 0, 1, 0, 1 }, { 1, 0, 1, 1 }, { 0, -1, 1, 0 }, { -1, 0, 0, 0 } }) do
        local dx, dz, startX, startZ = unpack(wall)
        for y = heightAt(originX + x + dx, originZ + z + dz), top - 1 do
          quad(x + startX, y, z + startZ, dz, 0, -dx, 0, 1, 0, y == top - 1 and 1 or 2)
        end
      end
    end
  end
  return vertices, indices
end

-- Grass, grass over earth, and earth, as the three bands of layer 0.
local function addBlockTexture(draw)
  local pixels = things.pixels(16, 48, function(_, y)
    local shade = 0.8 + 0.2 * math.random()
    if y < 20 then
      return 0.35 * shade, 0.65 * shade, 0.25 * shade, 1
    end
    return 0.55 * shade, 0.4 * shade, 0.27 * shade, 1
  end)
  draw:addTexture(pixels.width, pixels.height, pixels.bytes, { rows = 3 })
end

-- Where the chunk numbered `i` starts, in a square of `count` chunks about the origin.
local function originOf(i, count)
  local across = math.ceil(math.sqrt(count))
  return ((i - 1) % across - across / 2) * side, (math.floor((i - 1) / across) - across / 2) * side
end

local function drawAll(draw, meshes)
  for i, mesh in ipairs(meshes) do
    local x, z = originOf(i, #meshes)
    draw:mesh(mesh, x, 0, z)
  end
end

local world =
  { name = "chunks", title = "400 chunks, four cascades and fog", count = 400, size = { 1920, 1080 }, fps = 250 }

-- The camera stands over the middle and turns, with the fog at the world's edge, as in a game that streams chunks.
function world.corsac(job, draw, assets)
  addBlockTexture(draw)
  local meshes, vertexCount = {}, 0
  for i = 1, job.count do
    local x, z = originOf(i, job.count)
    local vertices, indices = meshChunk(x, z, math.huge)
    meshes[i], vertexCount = assets:mesh(vertices, indices, 9), vertexCount + #vertices / 9
  end
  job.note = ("%.0f vertices each"):format(vertexCount / job.count)

  draw:setClearColor(unpack(sky))
  draw:setLighting({
    ambient = { 0.4, 0.43, 0.5 },
    lights = { { dir = { 0.6, -0.6, 0.4 }, color = { 0.8, 0.75, 0.65 }, shadows = { cascades = 4 } } },
    fog = { color = sky, far = 10 * side },
  })
  local heading = 0
  return function()
    heading = heading + 0.1
    draw:setCamera({ position = { 0, 24, 0 }, target = { 30 * math.cos(heading), 14, 30 * math.sin(heading) } })
    drawAll(draw, meshes)
  end
end

local rebuild = {
  name = "rebuild",
  title = "1,000 meshes of 1,000 vertices rebuilt and drawn in every frame",
  count = 1000,
  size = { 1920, 1080 },
  cpuMs = 10,
}

-- Each mesh has memory of its own, as if a mesher had just filled it, and all are in view.
function rebuild.corsac(job, draw, assets)
  addBlockTexture(draw)
  local meshes, vertexData, indexData = {}, {}, {}
  for i = 1, job.count do
    local x, z = originOf(i, job.count)
    local vertices, indices = meshChunk(x, z, 250)
    meshes[i] = assets:mesh({}, {}, 9)
    vertexData[i], indexData[i] = ffi.new("float[9000]", vertices), ffi.new("int32_t[1500]", indices)
  end
  function job.figures()
    local now, least, copies = require("corsac").now, math.huge, {}
    for _ = 1, 10 do
      local start = now()
      for i = 1, job.count do
        copies[i] = copies[i] or ffi.new("char[42000]")
        ffi.copy(copies[i], vertexData[i], 36000)
        ffi.copy(copies[i] + 36000, indexData[i], 6000)
      end
      least = math.min(least, now() - start)
    end
    return { { "Copying the same bytes with memcpy and no more, ms", ("%.2f"):format(1000 * least) } }
  end
  draw:setCamera({ position = { 0, math.sqrt(job.count) * side + 30, 1 }, far = 2000 })
  return function()
    for i, mesh in ipairs(meshes) do
      mesh:updateFromData(vertexData[i], 1000, indexData[i], 1500, 9)
    end
    drawAll(draw, meshes)
  end
end

return { world, rebuild }
