-- Worlds far from the origin, and worlds made of chunks.

local Random = require("corsac.math").Random
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local draw, assets = picture.newDraw(96, 64)
local copies = draw:newInstances(3)
for i = 0, 2 do
  copies[i].x, copies[i].sy, copies[i].qy = 0.37 * i, 0.2, 0.3
end

-- Everything that has a position, about x, y, z, none of which a float holds far from the origin.
local function scene(x, y, z, shadows)
  return picture.render(draw, function()
    draw:setCamera({ position = { x + 0.713, y + 2.117, z + 3.309 }, target = { x + 0.01, y, z + 0.02 } })
    draw:setLighting({
      lights = {
        { dir = { 1, -2, -0.5 }, color = { 0.5, 0.5, 0.3 }, shadows = shadows },
        { pos = { x - 1.013, y + 0.31, z + 0.77 }, radius = 1.5, color = { 1, 0, 0 } },
      },
      fog = { near = 3, far = 7 },
    })
    draw:setColor(0, 0.6, 1)
    draw:pointLight(x + 1.021, y + 0.23, z + 0.91, 1)
    draw:setColor(1, 1, 1)
    draw:plane(x, y, z, 8, 8)
    draw:sphere(x - 0.517, y + 0.4, z + 0.011, 0.3)
    draw:instances(assets:cube(), copies, 3, x + 0.523, y + 0.51, z - 1.237)
    draw:translate(x + 0.433, y + 0.271, z + 0.619)
    draw:rotate(0.7)
    draw:translate(0.1, 0, 0.013)
    draw:cube(0, 0, 0, 0.3)
  end)
end

test.it("a scene a million or a billion units out looks as it does at the origin", function()
  local home = scene(0, 0, 0)
  for _, far in ipairs({ 1e6, 1e6 + 0.4321, -1e9 }) do
    test.lessEqual(scene(far, far, -far):differences(home, 2), 2, far .. " units out")
  end
  test.greater(scene(0, 0, 0):count(function(r, g) return r > g + 20 end), 20)
end)

test.it("so do its shadows, but for where the texels of their edges fall", function()
  local shadows = { distance = 8, cascades = 2 }
  local home, shown = scene(0, 0, 0, shadows), scene(1e6, 1e6, -1e6, shadows)
  test.greater(home:differences(scene(0, 0, 0), 30), 100)
  test.lessEqual(shown:differences(home, 30), 2)
end)

test.it("camera steps of 0.01 are even a million units out, and leave shadow edges still", function()
  -- A pixel is 0.01 units, and the steps pass a half, where the view's own origin moves.
  local function shown(step)
    local x, shadows = 1e6 + 0.47 + 0.01 * step, { distance = 4, size = 128 }
    return picture.render(draw, function()
      draw:setCamera({ position = { x, 2, 1e6 }, target = { x, 0, 1e6 }, orthoHeight = 0.64 })
      draw:setLighting({ lights = { { dir = { 0.3, -1, 0.2 }, color = { 0.7, 0.7, 0.7 }, shadows = shadows } } })
      draw:plane(1e6, 0, 1e6, 9, 9)
      draw:rotate(0.5)
      draw:cube(1e6 + 0.403, 0.5, 1e6 - 0.101, 0.2)
    end)
  end
  local first = shown(0)
  test.greater(first:count(function(r) return r < 100 end), 100)
  for step = 1, 6 do
    shown(step):expectAll(function(x, y)
      return x + step < 96 and { first:at(x + step, y) } or nil
    end, 2, "step " .. step)
  end
end)

-- The walls of a room of 3x3x3 chunks of 5 blocks, as a mesh for each chunk with a quad for each block. Chunks differ
-- in their bounds, and some hold a stray triangle far away, so that they are packed at different precisions.
local function roomChunks(block)
  local chunks = {}
  for i = 0, 26 do
    local cell, vertices, indices = { i % 3, math.floor(i / 3) % 3, math.floor(i / 9) }, {}, {}
    local function add(position)
      table.insert(indices, #vertices / 8)
      for _, value in ipairs({ block * position[1], block * position[2], block * position[3], 0, 1, 0, 0, 0 }) do
        table.insert(vertices, value)
      end
    end
    for axis = 1, 3 do
      for face = 0, cell[axis] == 1 and -1 or 24 do
        for _, corner in ipairs({ 0, 1, 2, 2, 1, 3 }) do
          local position = { [axis] = cell[axis] / 2 * 5 }
          position[axis % 3 + 1] = face % 5 + corner % 2
          position[(axis + 1) % 3 + 1] = math.floor(face / 5) + math.floor(corner / 2)
          add(position)
        end
      end
    end
    for _ = 1, 3 do
      add({ 0, 37 * (i % 4), 0 })
    end
    chunks[i + 1] = { mesh = assets:mesh(vertices, indices), at = world.plus({ 0, 0, 0 }, cell, 5 * block) }
  end
  return chunks
end

test.it("no sky shows between the chunks of a closed room, from any angle, at any distance from the origin", function()
  local wide, random = picture.newDraw(256), Random.new(9)
  for _, case in ipairs({ { 1, 0 }, { 1, 1e6 }, { 0.25, -1e6 } }) do
    local block, far = unpack(case)
    local chunks = roomChunks(block)
    for _ = 1, 20 do
      local within = { random:number(1, 14), random:number(1, 14), random:number(1, 14) }
      local eye = world.plus({ far, far, far }, within, block)
      local shown = picture.render(wide, function()
        local target = world.plus(eye, { random:normal(), random:normal(), random:normal() }, 1)
        wide:setCamera({ position = eye, target = target, fov = 1.5, near = 0.05 })
        wide:setClearColor(1, 1, 1)
        wide:setColor(0, 0, 0)
        for _, chunk in ipairs(chunks) do
          wide:mesh(chunk.mesh, far + chunk.at[1], far + chunk.at[2], far + chunk.at[3])
        end
      end)
      test.falsy(shown.rgba:find("\255\255", 1, true), ("blocks of %g, %g units out"):format(block, far))
    end
  end
end)
