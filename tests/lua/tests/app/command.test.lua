-- How the loop obeys the command line and the system.

local command = require("tests.support.command")
local corsac = require("corsac")
local system = require("tests.support.system")
local test = require("corsac.test")

-- Runs `source` headless at 8x4, in a new folder. Gives the result and that folder.
local function play(source, ...)
  local folder = command.folder({ ["main.lua"] = source })
  return command.run({ ".", "--headless", "--size", "8x4", ... }, { folder = folder }), folder
end

local function firstPixel(path)
  local width, height, pixels = corsac.png.decode(command.read(path))
  return { width, height, pixels[0], pixels[1], pixels[2] }
end

-- Each frame is as red as its number, and `atThird` runs in the third update.
local function counter(atThird)
  return system.sleepSource .. ([[
    local ffi = require("ffi")
    ffi.cdef("int raise(int); void* signal(int, intptr_t);")
    for _, number in ipairs(jit.os == "Linux" and { 1, 3, 13 } or {}) do
      ffi.C.signal(number, os.getenv("NOHUP") and 1 or 0)
    end
    local app, frame = {}, 0
    function app:update()
      frame = frame + 1
      if frame == 3 then %s end
    end
    function app:draw(draw) draw:setClearColor(frame / 255, 0, 0) end
    require("corsac").run(app, { width = 100, height = 100, frames = 50 })
    print(frame)
    io.stdout:flush()
  ]]):format(atThird)
end

test.it("--frames and --size win over the game's options, and --screenshot is the last frame", function()
  local result, folder = play(counter(""), "--frames", "5", "--screenshot", "last.png")
  test.match(result, { status = 0, stdout = "5\n" })
  test.deepEqual(firstPixel(folder .. "/last.png"), { 8, 4, 5, 0, 0 })
end)

-- tests/systems/quitting.test.lua has what Windows sends in their place.
local withSignals = system.onLinux("signals")

local endings = { quit = "self:quit()" }
for name, number in pairs({ SIGHUP = 1, SIGINT = 2, SIGQUIT = 3, SIGPIPE = 13, SIGTERM = 15, SIGXCPU = 24 }) do
  endings[name] = ("ffi.C.raise(%d)"):format(number)
end

for name, ending in pairs(endings) do
  local it = name == "quit" and test.it or withSignals
  it(name .. " ends the run cleanly, screenshot included", function()
    local result, folder = play(counter(ending), "--screenshot", "last.png")
    test.match(result, { status = 0, stdout = "3\n" })
    test.deepEqual(firstPixel(folder .. "/last.png"), { 8, 4, 3, 0, 0 })
  end)
end

withSignals("a game that does not heed a signal is killed by the next one, or for starting runs without end", function()
  test.equal(play(counter("ffi.C.raise(15) sleep(0.6) ffi.C.raise(15)")).status, 128 + 15)
  local endless = counter("ffi.C.raise(15)") .. "while true do require('corsac').run({}) end"
  test.match(play(endless), { status = 128 + 15, stdout = "3\n" })
end)

withSignals("the save is reached past later runs, a second hang-up, and a signal after the run", function()
  local saved = { status = 0, stdout = "3\nsaved\n" }
  test.match(play(counter("ffi.C.raise(1)") .. "require('corsac').run({}) print('saved')"), saved)
  test.match(play(counter("ffi.C.raise(1) sleep(0.6) ffi.C.raise(1)") .. "print('saved')"), saved)
  test.match(play(counter("self:quit()") .. "ffi.C.raise(1) ffi.C.raise(13) print('saved')"), saved)
end)

withSignals("a hang-up that is ignored, as under nohup, ends nothing", function()
  local folder = command.folder({ ["main.lua"] = counter("ffi.C.raise(1)") })
  local result = command.run({ ".", "--headless", "--size", "8x4" }, { folder = folder, env = { NOHUP = "1" } })
  test.match(result, { status = 0, stdout = "50\n" })
end)

withSignals("a game whose output has gone ends, and saves", function()
  local folder = command.folder({
    ["main.lua"] = [[
      require("ffi").cdef("void* signal(int, void*);")
      require("ffi").C.signal(13, nil)
      require("corsac").run({ update = function() print("frame") io.stdout:flush() end })
      print("saving") io.stdout:flush()
      io.stderr:write("saved")
    ]],
  })
  local line = command.quote(command.program) .. " . --headless --size 8x4 | head -n 1"
  local result = command.run({ "-c", line }, { program = "sh", folder = folder })
  test.equal(result.stdout, "frame\n")
  test.includes(result.stderr, "saved")
end)

test.it("--screenshot and --stats replace only files of their own kind", function()
  local folder = command.folder({ ["main.lua"] = counter(""), ["level.json"] = '{"walls": 3}' })
  local function run(...)
    return command.run({ ".", "--headless", "--size", "8x4", "--frames", "1", ... }, { folder = folder })
  end
  for option, file in pairs({ ["--screenshot"] = "main.lua", ["--stats"] = "level.json" }) do
    local before = command.read(folder .. "/" .. file)
    local result = run(option, file)
    test.equal(result.status, 2)
    test.includes(result.stderr, "holds something else, which would be lost")
    test.equal(command.read(folder .. "/" .. file), before)
    test.equal(run(option, "out" .. option).status + run(option, "out" .. option).status, 0)
  end
end)

test.it("--screenshot keeps a copy of a picture that the command did not write", function()
  local fox = require("corsac.png").encode(1, 1, "rgba")
  local folder = command.folder({ ["main.lua"] = counter(""), ["fox.png"] = fox, ["fox.png.bak"] = "older" })
  local words = { ".", "--headless", "--frames", "1", "--screenshot", "fox.png" }
  local first, second = command.run(words, { folder = folder }), command.run(words, { folder = folder })
  test.deepEqual({ first.status, second.status }, { 0, 0 })
  test.includes(first.stderr, "fox.png.bak2")
  test.falsy(second.stderr:find("kept"))
  test.equal(command.read(folder .. "/fox.png.bak"), "older")
  test.equal(command.read(folder .. "/fox.png.bak2"), fox)
  test.truthy(command.read(folder .. "/fox.png") ~= fox)
end)

test.it("F3 shows the profiler in a packed game only if the game asks", function()
  local folder = command.folder({
    ["fox/main.lua"] = [[
      local corsac = require("corsac")
      if ... then corsac.profiler.setKey(...) end
      corsac.run({ update = function(_, _, input) input:registerPressed("f3") end }, { frames = 1 })
      print(corsac.profiler.isVisible())
    ]],
  })
  local function shown(game, ...)
    return command.run({ game, "--headless", "--size", "8x4", ... }, { folder = folder }).stdout
  end
  test.equal(command.run({ "pack", "fox", "-o", "fox.corsac" }, { folder = folder }).status, 0)
  test.equal(shown("fox"), "true\n")
  test.equal(shown("fox.corsac"), "false\n")
  test.equal(shown("fox.corsac", "--", "f3"), "true\n")
  test.equal(shown("fox.corsac", "--profile"), "false\n", "there it hides what the option showed")
end)

test.it("--stats writes the device, the counts and the spread of times", function()
  local result, folder = play(counter("sleep(0.055)"), "--frames", "9", "--stats", "stats.json")
  test.equal(result.status, 0, result.stderr)
  local json = command.read(folder .. "/stats.json")
  local stats = assert(loadstring("return " .. json:gsub('"([%w_]+)":', "%1 =")))()
  test.match(stats.device, "%a")
  test.equal(stats.frames, 9)
  test.equal(type(stats.draw_calls), "number")
  test.greater(stats.gpu_memory_bytes, 0)
  for _, name in ipairs({ "frame_ms", "cpu_ms", "gpu_ms" }) do
    test.greater(stats[name].median, 0, name)
    test.lessEqual(stats[name].median, stats[name].p99, name)
    test.lessEqual(stats[name].p99, stats[name].max, name)
  end
  test.greaterEqual(stats.cpu_ms.max, 50)
  test.lessEqual(stats.cpu_ms.max, stats.frame_ms.max)
end)

test.it("a screenshot that cannot be written fails the run", function()
  local result = play(counter(""), "--frames", "1", "--screenshot", "/dev/full")
  test.equal(result.status, 1)
  test.includes(result.stderr, "--screenshot: cannot write /dev/full")
end)

test.it("an error in a callback is reported with the game's own stack", function()
  local result = play([[
    local function jump() error("no ground") end
    require("corsac").run({ update = function()
      jump()
    end })]])
  test.equal(result.status, 1)
  test.includes(result.stderr, "main.lua:1: no ground\n  at main.lua:1 in jump\n  at main.lua:3 in update\n")
end)

test.it("with no display, the error names --headless", function()
  local folder = command.folder({ ["main.lua"] = 'require("corsac").run({})' })
  for _, driver in ipairs({ "x11", "offscreen" }) do
    local result = command.run({ folder }, { env = { DISPLAY = "", SDL_VIDEO_DRIVER = driver } })
    test.equal(result.status, 1)
    test.match(result.stderr, "main.lua:1: window: there is no display.*%-%-headless")
  end
end)
