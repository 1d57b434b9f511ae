-- What drawing costs in memory: nothing for each call, and nothing for what a game drops.

local ffi = require("ffi")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(16)
local megabyte = 2 ^ 20

local function residentBytes()
  local status = assert(io.open("/proc/self/status"))
  local kilobytes = status:read("*a"):match("VmRSS:%s*(%d+)")
  status:close()
  return 1024 * kilobytes
end

test.it("a million rects make one frame and one draw call", function()
  picture.render(draw, function()
    for i = 0, 999999 do
      -- The last 16 of every 62,500 are in the picture.
      local row = math.floor(i / 62500)
      draw:setColor(row / 15, i % 2, 1)
      draw:rect(62499 - i % 62500, row, 1, 1)
    end
  end):expectAll(function(x, y) return { 17 * y, 255 * (1 - x % 2), 255 } end)
  test.equal(draw.instanceCount, 1e6)
  test.equal(draw:stats().drawCalls, 1)
end)

test.it("the calls that a game makes for each object or frame allocate nothing in Lua, compiled or not", function()
  local texture, mesh = solids.plain(assets, solids.red), solids.quadMesh(assets, 0, 0, 1, 1)
  local layer, instances, outline = texture.layer, draw:newInstances(2), { outline = 1 }
  local camera, sky = { position = { 0, 1, 2 } }, { palette = { sun = { 1, 0, 0 } } }
  local lighting = {
    lights = { { dir = { 0, -1, 0 }, shadows = true }, { pos = { 0, 0, 0 } } },
    fog = { far = 9, towardsSun = { near = { 1, 0, 0 } } },
    sunDir = { 1, 0, 0 },
    sky = true,
  }
  local point, color = { x = 1, y = 2, z = 3 }, { 1, 0.5, 0 }
  local calls = {
    setCamera = function() draw:setCamera(camera) end,
    setLighting = function() draw:setLighting(lighting) end,
    setSky = function() draw:setSky(9, sky) end,
    pointLight = function(i) return i <= 1024 and draw:pointLight(i, 0, 0, 1) end,
    project = function(i) return draw:project(draw:pickRay(i, 0)) end,
    setColor = function(i) draw:setColor(i % 7 / 7, 0, 1) end,
    rect = function(i) draw:rect(i, 0, 1, 1) end,
    circle = function(i) draw:circle(i, 0, 1, outline) end,
    sprite = function(i) draw:sprite(texture, i, 0, i) end,
    setTexture = function(i) draw:setTexture(i % 2 == 0 and texture or layer) end,
    setTextureRect = function(i) draw:setTextureRect(0, 0, i, 1) end,
    cube = function(i) draw:cube(i, 0, 0) end,
    sphere = function(i) draw:sphere(i, 0, 0, 1, 4) end,
    plane = function(i) draw:plane(i, 0, 0) end,
    mesh = function(i) draw:mesh(mesh, i) end,
    instances = function(i) draw:instances(mesh, instances, 2, i) end,
    vectors = function()
      draw:setColor(color)
      draw:mesh(mesh, point, point)
      draw:project(point)
    end,
    counters = function() return draw.instanceCount + draw.drawRecordCount + draw:targetSize() end,
    model = function(i)
      draw:pushModel()
      draw:translate(i, 0, 0)
      draw:rotate(i, 1, 1, 0)
      draw:scale(2)
      draw:popModel()
    end,
  }
  local count, allocating = 2000, {}
  for _, mode in ipairs({ "off", "on" }) do
    jit[mode]()
    for name, call in pairs(calls) do
      -- The compiler's own traces are Lua memory too, so the least of a few rounds counts.
      local least = math.huge
      for _ = 1, 8 do
        draw:beginFrame()
        collectgarbage("stop")
        local before = collectgarbage("count")
        for i = 1, count do
          call(i)
        end
        least = math.min(least, 1024 * (collectgarbage("count") - before))
        collectgarbage("restart")
      end
      allocating[name .. " with the JIT " .. mode] = least >= count and least / count or nil
    end
  end
  test.deepEqual(allocating, {})
end)

-- Keeping them all would take 1,600 MB, and a leak of a tenth would add 80 MB in each half.
local function expectBounded(frame)
  collectgarbage()
  local start, peaks = residentBytes() + draw:stats().gpuMemoryBytes, { 0, 0 }
  for count = 1, 400 do
    draw:beginFrame()
    frame()
    draw:endFrame()
    local half = math.ceil(count / 200)
    peaks[half] = math.max(peaks[half], residentBytes() + draw:stats().gpuMemoryBytes)
  end
  test.less((peaks[1] - start) / megabyte, 250)
  test.less((peaks[2] - peaks[1]) / megabyte, 70)
end

test.it("memory stays bounded when a game drops 4 MB of texture each frame", function()
  local pixels = ffi.new("uint8_t[?]", 4 * megabyte)
  picture.render(draw, function() end)
  expectBounded(function()
    draw:setTexture(assets:texture(1024, 1024, pixels, { mipmaps = false }))
    draw:rect(0, 0, 1, 1)
  end)
end)

test.it("likewise for canvases and meshes", function()
  expectBounded(function()
    draw:setTexture(assets:canvas(1024, 1024))
    draw:rect(0, 0, 1, 1)
  end)
  local floats, ints = ffi.new("float[?]", megabyte), ffi.new("int32_t[3]")
  expectBounded(function()
    local mesh = assets:mesh({})
    mesh:updateFromData(floats, megabyte / 8, ints, 3)
    draw:mesh(mesh)
  end)
end)

test.it("small textures that are dropped give their room in the atlas back", function()
  local fresh, own = picture.newDraw(4)
  local pixels, sizes = ffi.new("uint8_t[?]", 4 * 128 * 128), {}
  for frame = 1, 40 do
    fresh:beginFrame()
    for _ = 1, 32 do
      fresh:sprite(own:texture(128, 128, pixels, { mipmaps = false }), 0, 0)
    end
    fresh:endFrame()
    sizes[frame] = fresh:stats().gpuMemoryBytes
  end
  -- The last 25 frames make 50 MB of them.
  test.less((sizes[40] - sizes[15]) / megabyte, 20)
  fresh:release()
end)

test.it("what a game keeps or has drawn outlives its owner", function()
  local function churn()
    collectgarbage()
    collectgarbage()
    for _ = 1, 20 do
      solids.plain(assets, solids.red)
      solids.quadMesh(assets, 9, 9, 9, 9)
    end
  end
  local vertices = solids.quadMesh(assets, 1, 2, 3, 4).vertices
  local region = solids.quarters(assets, 600):region(300, 0, 16, 8)
  local _, orphaned = picture.newDraw(4)
  picture.render(draw, function()
    draw:setTexture(picture.texture(assets, 600, 1, function() return 0, 255, 0 end))
    draw:mesh(solids.quadMesh(assets, 0, 0, 16, 8))
    draw:clearTexture()
    churn()
    draw:sprite(region, 8, 12)
  end):expectAll(solids.green)
  test.deepEqual({ vertices[0], vertices[1], vertices[8] }, { 1, 2, 4 })
  test.equal(solids.plain(orphaned, solids.red).layer, 0)
end)

test.it("no function of the C interface takes a callback, so none re-enters Lua or uses up a callback slot", function()
  local headers = 0
  for name in pairs(package.preload) do
    -- LÖVE's physics must call a game in the middle of a step. It has one callback for that.
    if name:find("^corsac%.c%.") and name ~= "corsac.c.love_physics" then
      headers = headers + 1
      test.falsy(require(name):find("%(%s*%*[%w_%s]*%)%s*%("), name)
    end
  end
  test.greater(headers, 3)
end)
