-- Runs a game under --watch, with a scenario inside it that edits its files.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local watch = {}

-- The game's side. `driver.attach(game)` gives the game the `update` and `reloaded` that step the scenario.
local driver = system.sleepSource .. [[
local corsac = require("corsac")
local driver = { reloads = 0, sleep = sleep }

function driver.frames(count)
  for _ = 1, count do
    sleep(0.003)
    coroutine.yield()
  end
end

function driver.waitUntil(what, condition)
  local deadline = corsac.now() + 60
  while not condition() do
    assert(corsac.now() < deadline, "gave up waiting until " .. what)
    driver.frames(1)
  end
end

function driver.read(path)
  local file = assert(io.open(path, "rb"))
  return file:read("*a"), file:close() and nil
end

function driver.write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

-- Calls `change`, and waits until `reloaded` has been called.
function driver.reloading(change)
  local before = driver.reloads
  change()
  driver.waitUntil("the game reloads", function() return driver.reloads > before end)
end

function driver.save(path, bytes)
  driver.reloading(function() driver.write(path, bytes) end)
end

-- Replaces the first of each `old` with its `new`.
function driver.edited(path, old, new, ...)
  local text = old and driver.edited(path, ...) or driver.read(path)
  if not old then return text end
  local from, to = text:find(old, 1, true)
  return text:sub(1, assert(from, old) - 1) .. new .. text:sub(to + 1)
end

function driver.edit(path, ...)
  driver.save(path, driver.edited(path, ...))
end

-- Saves a file that cannot be loaded, and waits until stderr has `message`.
function driver.saveBad(path, bytes, message)
  local start = #driver.read(os.getenv("ERRORS")) + 1
  driver.write(path, bytes)
  driver.waitUntil("stderr has " .. message, function()
    return driver.read(os.getenv("ERRORS")):find(message, start, true)
  end)
end

-- Draws a frame with `paint`, and gives a function from a pixel to its colour as 0xRRGGBB.
function driver.picture(paint)
  driver.paint = paint
  driver.frames(1)
  driver.draw:captureFrame()
  driver.frames(1)
  local width, _, rgba = driver.draw:capturePixels()
  return function(x, y)
    local r, g, b = rgba:byte(4 * (y * width + x) + 1, 4 * (y * width + x) + 3)
    return (r * 256 + g) * 256 + b
  end
end

-- A PNG file's bytes, all of one RGBA colour.
function driver.png(width, height, color)
  return corsac.png.encode(width, height, color:rep(width * height))
end

local thread = coroutine.create(assert(loadfile("scenario")))

function driver.attach(game)
  function game:start(assets)
    driver.game, driver.assets, driver.starts = self, assets, (driver.starts or 0) + 1
  end
  function game:update()
    local ok, failure = coroutine.resume(thread, driver, require("corsac.test"))
    if not ok then
      error(debug.traceback(thread, failure), 0)
    elseif coroutine.status(thread) == "dead" then
      print("the scenario ended")
      self:quit()
    end
  end
  function game:draw(draw)
    driver.draw = draw
    if driver.paint then driver.paint(draw) end
  end
  function game:reloaded(_, _, files)
    driver.reloads, driver.files = driver.reloads + 1, files
  end
  return game
end

return driver
]]

-- `scenario(driver, test)` runs in the game's process, so it can use none of the test file's locals. Unless `files` has
-- a main.lua, the game only requires m.lua, if there is one.
function watch.play(files, scenario, size)
  assert(not debug.getupvalue(scenario, 1), "a scenario can have no upvalues")
  files["driver.lua"], files.scenario = driver, string.dump(scenario)
  files["main.lua"] = files["main.lua"]
    or (files["m.lua"] and 'require("m")\n' or "") .. 'require("corsac").run(require("driver").attach({}))'
  local folder = command.folder(files)
  local arguments = { folder, "--watch", "--headless", "--validate", "--size", size or "16x16" }
  local logs = command.folder()
  local env = { XDG_DATA_HOME = command.folder(), ERRORS = logs .. "/err" }
  local result = command.run(arguments, { logs = logs, env = env })
  test.equal(result.status, 0, result.stderr)
  test.includes(result.stdout, "the scenario ended")
  return result
end

return watch
