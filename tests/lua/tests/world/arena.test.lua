local Random = require("corsac.math").Random
local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local MiB, side, mostVertices = 2 ^ 20, 32, 65536
local startingBytes = 20 * MiB
local floats, ints = ffi.new("float[?]", 8 * mostVertices), ffi.new("int32_t[?]", 3 * mostVertices)
local bytes = ffi.new("uint8_t[?]", 4 * mostVertices)
ffi.fill(bytes, 4 * mostVertices, 255)

local draw, assets, palette

test.beforeEach(function()
  draw, assets = picture.newDraw(2 * side, side)
  palette = picture.texture(assets, 64, 64, function(x, y) return 4 * x, 4 * y, 255 end, { filter = "nearest" })
end)

test.afterEach(function()
  draw:release()
end)

-- A slot's mesh covers two pixels of its own: one with its first vertices and indices, and one with its last. Their
-- uv picks the colour that stands for `slot.mark`, and any vertex colours give the blue. The triangles between have no
-- area. Geometry that is stale, cut short, or another mesh's, shows in the wrong colour or place.
local function fill(slot, vertexCount, triangleCount, mark, colored)
  local x, y = 2 * (slot.number % side), math.floor(slot.number / side)
  local u, v = (mark % 64 + 0.5) / 64, (math.floor(mark / 64) % 64 + 0.5) / 64
  local function corners(shown)
    for half = 0, 1 do
      for corner = 0, 2 do
        local vertex, index = half * (vertexCount - 3) + corner, half * 3 * (triangleCount - 1) + corner
        local at = floats + 8 * vertex
        at[0], at[1] = shown * (x + half + corner / 2), shown * (y + corner % 2)
        at[6], at[7], ints[index] = shown * u, shown * v, shown * vertex
        bytes[4 * vertex + 2] = 255 - shown * (mark % 199)
      end
    end
  end
  corners(1)
  slot.mesh = slot.mesh or assets:mesh({})
  slot.mesh:updateFromData(floats, vertexCount, ints, 3 * triangleCount)
  if colored then
    slot.mesh:setColors(bytes)
  end
  corners(0)
  slot.color = { 4 * (mark % 64), 4 * (math.floor(mark / 64) % 64), colored and 255 - mark % 199 or 255 }
  slot.bytes = (colored and 20 or 16) * vertexCount + 12 * triangleCount
end

local function release(slot)
  if slot.mesh then
    slot.mesh:release()
  end
  slot.mesh, slot.color, slot.bytes = nil, nil, nil
end

local function newSlots(count, vertexCount)
  local slots = {}
  for i = 1, count do
    slots[i] = { number = i - 1 }
    if vertexCount then
      fill(slots[i], vertexCount, 2, i)
    end
  end
  return slots
end

local function drawAll(slots)
  draw:setClearColor(0, 0, 0)
  draw:setTexture(palette)
  for _, slot in ipairs(slots) do
    if slot.mesh then
      draw:mesh(slot.mesh)
    end
  end
end

local function expectShown(slots, shown)
  local live = 0
  for _, slot in ipairs(slots) do
    live = live + (slot.bytes or 0)
  end
  shown:expectAll(function(x, y)
    local slot = slots[y * side + math.floor(x / 2) + 1]
    return slot and slot.color or { 0, 0, 0 }
  end)
  local stats = draw:stats()
  test.equal(stats.meshBytes, live)
  return stats, live
end

-- Draws every mesh, and checks the picture and the count of live bytes.
local function show(slots)
  return expectShown(slots, picture.frame(draw, function() drawAll(slots) end))
end

test.it("100,000 random creates, updates and releases keep every mesh whole and the arena small", function()
  local random, slots, largest, shrinks, last = Random.new(2024), newSlots(side * side), 0, 0, 0
  for step = 1, 100000 do
    -- The world swells and dwindles four times, so that the arena must grow and shrink.
    local swelling, slot = step % 25000 < 15000, random:pick(slots)
    local choice = random:number()
    if choice < (swelling and 0.1 or 0.8) then
      release(slot)
    elseif slot.mesh and choice > 0.97 then
      draw:releaseMesh(slot.mesh)
    else
      local large = swelling and step % 25000 > 12000 and random:chance(0.07)
      local vertexCount = large and random:integer(8000, mostVertices) or random:integer(6, 600)
      fill(slot, vertexCount, random:integer(2, 40), step, random:chance(0.3))
    end
    if step % 1000 == 0 then
      local stats, live = show(slots)
      test.less(stats.meshArenaBytes, 2 * live + startingBytes, "after step " .. step)
      largest, shrinks = math.max(largest, stats.meshArenaBytes), shrinks + (stats.meshArenaBytes < last and 1 or 0)
      last = stats.meshArenaBytes
    end
  end
  test.greater(largest, 2 * startingBytes)
  test.greaterEqual(shrinks, 4)
end)

test.it("updates of any size show, and those that fit need no more room", function()
  local slots = newSlots(3, 1000)
  local capacity = show(slots).meshArenaBytes
  test.lessEqual(capacity, startingBytes)
  for mark, vertexCount in ipairs({ 1000, 1250, 1251, 700, 6, 60000 }) do
    fill(slots[2], vertexCount, math.ceil(vertexCount / 2), 100 + mark)
    test.equal(show(slots).meshArenaBytes, capacity)
  end
end)

test.it("a mesh takes room when it is first drawn, and gives it back when released, emptied or collected", function()
  local slots = newSlots(4, 1000)
  picture.frame(draw, function() end)
  test.equal(draw:stats().meshBytes, 0)
  show(slots)
  draw:releaseMesh(slots[1].mesh)
  test.equal(draw:stats().meshBytes, 3 * slots[1].bytes)
  release(slots[2])
  slots[3].mesh:update({})
  slots[3].color, slots[3].bytes = nil, nil
  slots[4] = { number = 3 }
  collectgarbage()
  collectgarbage()
  show(slots)
end)

test.it("a mesh that is changed or released after it is drawn shows as it was drawn", function()
  local slots = newSlots(3, 100)
  show(slots)
  local shown = picture.frame(draw, function()
    drawAll(slots)
    draw:releaseMesh(slots[1].mesh)
    slots[2].mesh:release()
    slots[4] = { number = 3, mesh = slots[3].mesh }
    fill(slots[4], 100, 2, 77)
    draw:mesh(slots[4].mesh)
  end)
  for i, slot in ipairs(slots) do
    shown:expect(2 * i - 1, 0, slot.color)
  end
end)

test.it("frames in flight each keep their own geometry", function()
  local slots, canvases = newSlots(1), {}
  for frame = 1, 6 do
    canvases[frame] = assets:canvas(2, 1)
    fill(slots[1], 1000, 2, frame)
    draw:beginFrame()
    draw:beginView({ canvas = canvases[frame] })
    drawAll(slots)
    draw:endFrame()
  end
  for frame, canvas in ipairs(canvases) do
    picture.of(canvas:readPixels()):expectAll({ 4 * frame, 0, 255 })
  end
end)

test.it("the arena grows and shrinks in the frame's one submission, and the device gets its room back", function()
  local slots = newSlots(96)
  local function frame()
    for _ = 1, 2 do
      draw:beginFrame()
      drawAll(slots)
      draw:endFrame()
      test.equal(draw:stats().submissions, 1)
    end
    local stats = expectShown(slots, picture.of(draw:capturePixels()))
    -- Reading pixels is a submission, which the next frame counts.
    draw:beginFrame()
    draw:endFrame()
    return stats
  end
  for i = 1, 96 do
    fill(slots[i], mostVertices, 2, i)
    if i % 24 == 1 then
      frame()
    end
  end
  local full = frame()
  test.greater(full.meshArenaBytes, 96 * MiB)
  for i = 1, 95 do
    release(slots[i])
  end
  test.lessEqual(frame().meshArenaBytes, 2 * MiB + startingBytes)
  for _ = 1, 3 do
    show(slots)
  end
  test.less(draw:stats().gpuMemoryBytes, full.gpuMemoryBytes - 80 * MiB)
end)

test.it("1,000 meshes rebuilt in a frame share one submission", function()
  local slots = newSlots(1000, 1000)
  draw:beginFrame()
  drawAll(slots)
  draw:endFrame()
  draw:beginFrame()
  for i, slot in ipairs(slots) do
    fill(slot, 1000, 2, 2000 + i)
  end
  drawAll(slots)
  draw:endFrame()
  test.deepEqual({ draw:stats().submissions, draw:stats().drawCalls }, { 1, 1 })
  expectShown(slots, picture.of(draw:capturePixels()))
end)

test.it("gaps close over a few frames, so that a large mesh fits without growth", function()
  -- 180 meshes of 80 KiB of room fill the arena. With every other one gone, no gap would take 1.25 MiB.
  local slots = newSlots(180, 4096)
  local capacity = show(slots).meshArenaBytes
  for i = 1, 180, 2 do
    release(slots[i])
  end
  for _ = 1, 6 do
    show(slots)
  end
  for i = 1, 7, 2 do
    fill(slots[i], mostVertices, 2, 500 + i)
  end
  test.equal(show(slots).meshArenaBytes, capacity)
end)

test.it("reserved room is there before it is needed, and is kept", function()
  local slots = newSlots(2, 100)
  show(slots)
  draw:reserveMeshSpace(40 * MiB, 9 * MiB)
  test.equal(show(slots).meshArenaBytes, 49 * MiB)
  draw:reserveMeshSpace(1, 1)
  for i = 3, 30 do
    slots[i] = { number = i - 1 }
    fill(slots[i], mostVertices, 2, i)
  end
  test.equal(show(slots).meshArenaBytes, 49 * MiB)
  for _, slot in ipairs(slots) do
    release(slot)
  end
  test.equal(show(slots).meshArenaBytes, 49 * MiB)
  test.includes(test.errors(function() draw:reserveMeshSpace(2 ^ 40) end), "reserve less")
  test.includes(test.errors(function() draw:reserveMeshSpace(-1) end), "vertexBytes")
  show(slots)
end)

test.it("meshes that are made and dropped every frame need no manual collection", function()
  local most = 0
  for frame = 1, 200 do
    local slots = newSlots(1)
    fill(slots[1], mostVertices, 2, frame)
    draw:beginFrame()
    drawAll(slots)
    draw:endFrame()
    most = math.max(most, draw:stats().meshBytes)
  end
  test.less(most, 100 * MiB)
end)
