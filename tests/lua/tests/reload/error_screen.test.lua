local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local test = require("corsac.test")

local night, green = 0x161821, 0x00ff00

local Game = {}
Game.__index = Game

-- Starts a game in a window that covers the middle of the screen.
local function launch(files, options, program)
  local game = setmetatable({ folder = command.folder(files), logs = command.folder({ log = "", status = "" }) }, Game)
  desktop.shell(
    "cd %s; (timeout 200 %s --validate %s >%s/log 2>&1; echo $? >%s/status) </dev/null >/dev/null 2>&1 &",
    command.quote(game.folder), program or command.quote(command.program) .. " .", options or "", game.logs, game.logs
  )
  return game
end

function Game:log()
  -- On Windows a C++ game keeps its C library's line endings.
  return (command.read(self.logs .. "/log"):gsub("\r\n", "\n"))
end

function Game:waitForLog(text)
  desktop.waitUntil("the log has " .. text, function()
    return self:log():find(text, 1, true)
  end)
end

-- Looks at the left margin, where the error screen has only its background.
function Game:waitForColor(color)
  desktop.waitUntil(("the screen is %06x"):format(color), function()
    test.equal(command.read(self.logs .. "/status"), "", self:log())
    desktop.frames(20)
    return desktop.screen()(desktop.margin, 240) == color
  end)
end

function Game:edit(path, old, new)
  path = self.folder .. "/" .. path
  local text = old and command.read(path):gsub(old, new) or new
  command.write(path, text)
end

-- Presses `key`, if there is one, until the game ends, and gives its exit status.
function Game:finish(key)
  local status = desktop.waitUntil("the game ends", function()
    local status = tonumber(command.read(self.logs .. "/status"))
    if key and not status then
      desktop.shell("xdotool key %s", key)
    end
    desktop.frames(40)
    return status
  end)
  test.falsy(self:log():find("alidation"), self:log())
  return status
end

local function main(body, ending)
  return ("local corsac, game = require('corsac'), { frames = 0 }\n%s\n%s"):format(
    body,
    ending or "corsac.run(game, { width = 640, height = 480 })\nprint('after', game.frames > 0)"
  )
end

test.it("shows an error from the middle of a frame until it is closed, and ends with status 1", function()
  local game = launch({
    ["hud.lua"] = "return function()\n\treturn missing.health\nend",
    ["main.lua"] = main([[
      local hud = require("hud")
      function game:start(assets, input) self.canvas = assets:canvas(8, 8); input:setCursorGrab("locked")
        self.batch = assets:batch() end
      function game:draw(draw) draw:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 } })
        draw:setPost({ width = 8, exposure = 0.1 })
        draw:beginView({ canvas = self.canvas })
        draw:pushModel(); draw:push2D(); draw:setBlend("multiply"); draw:setClip(0, 0, 1, 1); draw:beginMask()
        draw:rect(0, 0, 4, 4); draw:beginBatch(self.batch)
        hud()
      end]]),
  })
  game:waitForColor(night)
  test.equal(game:finish("ctrl+alt+q"), 1)
  test.equal(game:log(), table.concat({
    "hud.lua:2: attempt to index global 'missing' (a nil value)",
    "  at hud.lua:2 in hud",
    "  at main.lua:10 in draw",
    "  at main.lua:12",
    "     2 |     return missing.health\n",
  }, "\n"))
end)

test.it("shows an error from before run, but only for a script that was going to open a window", function()
  local game = launch({ ["main.lua"] = main("local = 1") })
  game:waitForColor(night)
  test.equal(game:finish("Escape"), 1)
  test.includes(game:log(), "     2 | local = 1")
  test.equal(launch({ ["main.lua"] = "error('a tool')" }):finish(), 1)
  test.equal(launch({ ["main.lua"] = main("error('no')", "corsac.run(game, { headless = true })") }):finish(), 1)
end)

test.it("shows an error that the game catches and raises again", function()
  local ending = "local _, problem = pcall(corsac.run, game)\nprint(\"saved\")\nerror(problem, 0)"
  local game = launch({ ["main.lua"] = main("function game:update() error(\"no\") end", ending) })
  game:waitForColor(night)
  test.equal(game:finish("Escape"), 1)
  test.includes(game:log(), "saved\nmain.lua:2: no\n  at main.lua:2")
end)

test.it("shows nothing to a run that nobody attends, or a game that handles its errors", function()
  local failing = "function game:update() error('no') end"
  test.equal(launch({ ["main.lua"] = main(failing) }, "--frames 100000"):finish(), 1)
  test.equal(launch({ ["main.lua"] = main(failing) }, "--headless --watch"):finish(), 1)
  test.equal(launch({ ["main.lua"] = main(failing, "corsac.run(game, { errorScreen = false })") }):finish(), 1)
  test.equal(launch({ ["main.lua"] = main(failing, "assert(not pcall(corsac.run, game))") }):finish(), 0)
  test.equal(launch({ ["main.lua"] = main(failing) }, "--frames 3 --watch"):finish(), 1)
end)

test.it("under --watch, goes on after errors in loading, start, update and draw are fixed", function()
  local game = launch({
    ["main.lua"] = main([[
      local colors = require("colors")
      function game:start(assets) self.shader = assets:shader("plain.glsl"); print("started"); io.flush() end
      function game:update(_, input)
        self.frames = self.frames + 1
        assert(self.frames < 3, "in update")
        if input:wasPressed("q") then self:quit() end
      end
      function game:draw(draw)
        draw:setColor(unpack(colors.ground))
        draw:rect(0, 0, 640, 480)
        draw:setShader(self.shader); draw:pushModel(); draw:beginView(); draw:beginMask()
        assert(self.frames < 4, "in draw")
        draw:endMask(); draw:endView(); draw:popModel(); draw:clearShader()
      end]]),
  }, "--watch")
  game:waitForLog("module 'colors' not found")
  game:edit("colors.lua", nil, "return { ground = { 0, 1, 0 } }")
  game:waitForLog("cannot open shader 'plain.glsl'")
  game:edit("plain.glsl", nil, "void surface(inout Surface s) { s.color.b = 1.0; }")
  game:waitForLog("main.lua:6: in update")
  game:waitForColor(night)
  game:edit("main.lua", "frames < 3", "frames <<")
  game:waitForLog("main.lua is not reloaded")
  game:edit("main.lua", "frames <<", "frames > 3")
  game:waitForLog("main.lua:13: in draw")
  game:edit("main.lua", "frames < 4", "frames > 4")
  game:waitForColor(green)
  test.equal(game:finish("q"), 0)
  test.equal(select(2, game:log():gsub("started\n", "")), 1)
  test.includes(game:log(), "after\ttrue")
end)

test.it("under --watch, R starts the game afresh", function()
  local game = launch({
    ["main.lua"] = main([[
      local isSecond = io.open("ran")
      io.open("ran", "w")
      function game:update() assert(isSecond); self.frames = 1; self:quit() end]]),
  }, "--watch")
  game:waitForColor(night)
  test.equal(game:finish("r"), 0)
  test.includes(game:log(), "after\ttrue")
end)

local cpp = command.program:gsub("[^/]*$", "tests/faulty_game", 1)

test.skipIf(not io.open(cpp), "faulty_game is not built")("does the same for a C++ game", function()
  local game = launch({}, "--watch", command.quote(cpp))
  game:waitForLog("cannot open shader 'paint.glsl'")
  game:edit("paint.glsl", nil, "void surface(inout Surface s) { s.color = vec4(0, 1, 0, 1); }")
  game:waitForLog('|     if (!shader.has("time")) throw std::runtime_error("it has no time");')
  -- Clang's line tables have no name for an inlined function.
  test.match(game:log(), "\nit has no time\n  at /[^\n]*faulty_game.cpp:%d+[^\n]*\n  at /[^\n]* in [%w:]*draw\n")
  game:waitForColor(night)
  game:edit("paint.glsl", "^", "uniform float time;\n")
  game:waitForColor(green)
  game:waitForLog("reloaded paint.glsl")
  game:edit("paint.glsl", "time", "clock")
  game:waitForColor(night)
  test.equal(game:finish("Escape"), 1)
end)
