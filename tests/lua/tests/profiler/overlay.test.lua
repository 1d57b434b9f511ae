local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local profiler = corsac.profiler

test.beforeEach(function()
  profiler.hide()
  profiler.setKey("f3")
end)

-- Gives the last frame, and the Draw.
local function play(app, frames, size)
  local draw, body = nil, app.draw
  function app:draw(given)
    draw = given
    return body and body(self, given)
  end
  corsac.run(app, { headless = true, frames = frames, width = size or 8, height = (size or 8) / 2, msaa = size and 4 })
  return picture.of(draw:capturePixels()), draw
end

local function isShownAfter(key, prepare)
  play({
    update = function(_, _, input)
      if prepare then
        prepare(input)
      end
      input:registerPressed(key)
    end,
  }, 1)
  return profiler.isVisible()
end

test.it("F3 shows and hides it", function()
  test.falsy(isShownAfter("f4"))
  test.truthy(isShownAfter("f3"))
  test.falsy(isShownAfter("f3"))
end)

test.it("a game keeps F3 by binding it, by choosing another key, or by clearing the key", function()
  test.falsy(isShownAfter("f3", function(input) input:bind("map", { "f3" }) end))
  test.falsy(isShownAfter("f3", function(input) input:bind("map", { "physical:f3" }, 2) end))
  profiler.clearKey()
  test.falsy(isShownAfter("f3"))
  profiler.setKey("f9")
  test.falsy(isShownAfter("f3"))
  test.truthy(isShownAfter("f9"))
  test.includes(test.errors(function() profiler.setKey("f333") end), "profiler.setKey")
end)

-- It leaves as much state behind as it can, and its next frame depends on that.
local function untidyGame()
  local game = {}
  function game:start(assets)
    self.texture, self.canvas = assets:texture(1, 1, "\255\255\0\255"), assets:canvas(4, 4)
  end
  function game:draw(draw)
    draw:setClearColor(0.2, 0.6, 0.9)
    draw:rect(4, 4, 20, 20)
    draw:text("Hi", 4, 30)
    draw:setColor(1, 0.5, 0.5)
    draw:setTexture(self.texture)
    draw:setBlend("multiply")
    draw:beginView({ canvas = self.canvas })
    draw:scale2D(3)
    draw:setClip(0, 0, 1, 1)
    draw:beginMask()
    draw:endMask()
  end
  return game
end

test.it("it covers the top right, changes nothing else, and is in none of the game's figures", function()
  local plain, plainDraw = play(untidyGame(), 3, 240)
  profiler.show()
  local shown, draw = play(untidyGame(), 3, 240)
  test.greater(shown:differences(plain), 5000)
  test.less(select(3, shown:at(230, 113)), 100)
  shown:expectAll(function(x, y)
    return (x < 100 or y > 117) and { plain:at(x, y) } or nil
  end)
  test.equal(draw:stats().drawCalls, plainDraw:stats().drawCalls)
  test.equal(draw:stats().submissions, plainDraw:stats().submissions)
  test.equal(draw.instanceCount, plainDraw.instanceCount)
end)

test.it("once hidden it leaves no trace, and measures nothing", function()
  local plain = play(untidyGame(), 4, 200)
  local game, frame, measured = untidyGame(), 0, {}
  function game:update()
    frame = frame + 1;
    (frame <= 2 and profiler.show or profiler.hide)()
  end
  local body = game.draw
  function game:draw(draw)
    draw:finish()
    measured[frame] = draw:profile().frame
    body(self, draw)
  end
  test.equal(play(game, 4, 200):differences(plain), 0)
  test.deepEqual(measured, { 0, 1, 2, 0 })
end)

local function run(source, ...)
  local folder = command.folder({ ["main.lua"] = source })
  local result = command.run({ ".", "--headless", "--size", "16x16", "--frames", "3", ... }, { folder = folder })
  test.equal(result.status, 0, result.stderr)
  return result.stdout, folder
end

test.it("--profile shows it, and --stats has the game's passes and breaks", function()
  local printed, folder = run([[
    local corsac = require("corsac")
    corsac.run({ draw = function(_, draw) draw:rect(0, 0, 4, 4) draw:beginOverlay() draw:rect(0, 0, 2, 2) end })
    print(corsac.profiler.isVisible())
  ]], "--profile", "--stats", "stats.json")
  test.equal(printed, "true\n")
  local stats = assert(loadstring("return " .. command.read(folder .. "/stats.json"):gsub('"([%w_]+)":', "%1 =")))()
  test.deepEqual(stats.batch_breaks, { view = 1 })
  test.equal(stats.draw_calls, 2)
  for _, name in ipairs({ "scene", "overlay" }) do
    test.equal(stats.passes[name].draw_calls, 1)
    test.greater(stats.passes[name].cpu_ms.median, 0)
    test.greater(stats.passes[name].gpu_ms.max, 0)
  end
end)

local listLines = [[
  for _, found in ipairs(corsac.profiler.interpreted()) do
    print(found.file, found.line, found.branch, found.reason)
  end
]]

test.it("the lines that stay interpreted are listed with reasons, and those that compile are not", function()
  local printed = run([[
    local corsac, ffi = require("corsac"), require("ffi")
    local sum, points = 0, ffi.new("struct { double x, y; }[4]")
    for i = 1, 300000 do
      sum = sum + (function() return i end)()
    end
    for i = 1, 300000 do
      points[i % 4] = { i, i }
    end
    for _ = 1, 3000 do
      for j = 1, 100 do sum = sum + math.sin(j) end
    end
    for i = 1, 300000 do
      if i < 500 then sum = sum + (function() return 1 end)() end
    end
  ]] .. listLines)
  test.match(printed, "^main.lua\t4\tfalse\tit makes a closure[^\n]*\nmain.lua\t7\tfalse\tan FFI use[^\n]*\n$")
end)

test.it("a branch that stays interpreted is told apart", function()
  local printed = run([[
    local corsac, sum = require("corsac"), 0
    for i = 1, 100000 do
      if i > 5000 and i % 10 == 0 then sum = sum + (function() return 1 end)() end
    end
  ]] .. listLines)
  test.match(printed, "^main.lua\t3\ttrue\tit makes a closure[^\n]*\n$")
end)

test.it("a game's own listener to the JIT is left in place", function()
  test.equal(run([[
    local heard = false
    jit.attach(function() heard = true end, "trace")
    require("corsac")
    heard = false
    for i = 1, 1000 do local _ = i * i end
    print(heard)
  ]]), "true\n")
end)
