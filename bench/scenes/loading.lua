-- A loading screen while a large image, model and sound arrive, up to the frame that first draws them. The figures
-- are of the worst frame, beside what loading the same files at once costs one frame.

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  file:close()
  return path
end

local function png(side)
  local pixels = require("ffi").new("uint8_t[?]", 4 * side * side)
  for i = 0, side * side - 1 do
    local x, y = i % side, math.floor(i / side)
    pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2] = x % 256, y % 256, math.random(0, 7) + x * y % 200
    pixels[4 * i + 3] = x % 64 < 8 and 128 or 255
  end
  return require("corsac").png.encode(side, side, pixels)
end

local function obj(cells)
  local lines = {}
  for i = 0, (cells + 1) ^ 2 - 1 do
    local x, z = i % (cells + 1), math.floor(i / (cells + 1))
    lines[#lines + 1] = ("v %.4f %.4f %.4f"):format(x / cells - 0.5, math.sin(x / 9) * math.cos(z / 7) / 40, z / cells)
    if x > 0 and z > 0 then
      lines[#lines + 1] = ("f %d %d %d %d"):format(i + 1, i - cells, i - cells - 1, i)
    end
  end
  return table.concat(lines, "\n")
end

local function wav(seconds)
  local ffi = require("ffi")
  local bytes = 4 * 44100 * seconds
  local function words(...)
    return ffi.string(ffi.new("uint32_t[4]", { ... }), 4 * select("#", ...))
  end
  local format = "WAVEfmt " .. words(16) .. "\1\0\2\0" .. words(44100, 4 * 44100) .. "\4\0\16\0"
  return "RIFF" .. words(36 + bytes) .. format .. "data" .. words(bytes) .. ("\0\16\0\240"):rep(bytes / 4)
end

-- The processor time of this thread, which leaves out whatever else the machine is doing.
local function threadClock()
  local ffi = require("ffi")
  ffi.cdef("int clock_gettime(int clock, long* time);")
  local time = ffi.new("long[2]")
  return function()
    ffi.C.clock_gettime(3, time)
    return tonumber(time[0]) + tonumber(time[1]) * 1e-9
  end
end

local function corsac(job, draw, assets)
  local stem = os.tmpname()
  local shown = { image = assets:canvas(4, 4, { mipmaps = true }), model = assets:model(write(stem .. ".obj", obj(2))) }
  os.remove(stem .. ".obj")
  os.remove(stem)
  local progress = 0.5

  function job.figures(side)
    local pixels, cells, seconds = job.count < 100 and 256 or 4096, 7 * job.count, 3 * job.count
    local image, model = write(stem .. ".png", png(pixels)), write(stem .. "-large.obj", obj(cells))
    local sound = write(stem .. ".wav", wav(seconds))
    local threadTime = threadClock()
    collectgarbage()

    local frames, worst, worstThread = 0, 0, 0
    local function timed(update)
      local start, threadStart = side.now(), threadTime()
      update()
      local updating = side.now() - start
      worst, worstThread = math.max(worst, updating + side.frame()), math.max(worstThread, threadTime() - threadStart)
      frames = frames + 1
    end
    local function take()
      shown = { image = assets:image(image), model = assets:model(model), sound = assets:sound(sound) }
    end
    local function figure()
      return ("%.1f ms (%.1f ms of the thread's own time)"):format(1000 * worst, 1000 * worstThread)
    end

    local loader, start = assets:loader({ repeatable = false }), side.now()
    timed(function()
      loader:image(image)
      loader:model(model)
      loader:sound(sound)
    end)
    while not loader:isDone() do
      timed(function() progress = loader:progress() end)
    end
    assert(#loader:errors() == 0, loader:errors()[1])
    timed(take)
    local triangles = shown.model:triangleCount()
    local rows = {
      { "Files", ("a %dx%d PNG, an OBJ of %d triangles, a WAV of %d s"):format(pixels, pixels, triangles, seconds) },
      { "Loaded in the background after", ("%.2f s, %d frames"):format(side.now() - start, frames) },
      { "CPU time of the worst of those frames", figure() },
    }

    for _, asset in pairs(shown) do
      asset:release()
    end
    side.finish()
    worst, worstThread = 0, 0
    timed(take)
    rows[#rows + 1] = { "CPU time of a frame that loads them at once", figure() }
    for _, path in ipairs({ image, model, sound }) do
      os.remove(path)
    end
    return rows
  end

  return function()
    local width, height = job.width, job.height
    draw:setCamera({ position = { 0, 1, 3 }, target = { 0, 0, 0 } })
    draw:setColor(0.5, 0.8, 0.5)
    draw:model(shown.model)
    draw:beginOverlay()
    draw:setColor(1, 1, 1)
    draw:sprite(shown.image, width / 5, height / 2, 0, height / 4 / shown.image.width)
    draw:rect(width / 10, height * 0.8, width * 0.8 * progress, height / 10)
  end
end

return { { name = "loading", title = "Loading large files in the background", count = 100, corsac = corsac } }
