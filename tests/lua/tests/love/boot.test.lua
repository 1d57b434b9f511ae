-- How a game for LÖVE starts and ends.

local both = require("tests.support.both")
local love = require("tests.support.love")
local test = require("corsac.test")

local function play(main, conf, ...)
  return love.run(love.folder({ ["main.lua"] = main, ["conf.lua"] = conf or love.windowless }), "--headless", ...)
end

both.test("what a game finds as it starts", [[
  local function names(owner)
    local found = {}
    for name, value in pairs(owner) do found[name] = not name:find("^_") and type(value) or nil end
    return found
  end
  case("love", function() return names(love), names(love.handlers), names(love.arg), names(love.path) end)
  case("conf", function() return CONF end)
  case("arg", function() return #arg, arg[-1], arg[0], #love.arg.parseGameArguments(arg), coroutine.running() end)
  case("a module that is off", function() return love.physics, require("love.physics") == love.physics end)
  case("an unknown event", function() return fails(function() return love.handlers.fox end) end)
  case("handlers", function()
    local counts = {}
    for name, handler in pairs(love.handlers) do
      love[name] = function(...) counts[name] = select("#", ...) end
      handler(1, 2, 3, 4, 5, 6)
      love[name] = nil
    end
    return counts
  end)
  case("paths", function()
    local path = love.path
    return path.leaf("a/b\\c.d"), path.endslash("a"), path.abs("C:x"), path.abs("a/"), (path.getFull("/a\\b"))
  end)
  case("libraries", function()
    return require("utf8").char(228), type(require("socket").gettime()), type(require("socket.http").request),
      type(require("enet").host_create), math.mod(7, 4), string.gfind("a", "a")()
  end)
]], { conf = "t.modules.physics = false CONF = t", files = { ["utf8.lua"] = "error('LÖVE has its own')" } })

test.it("calls the callbacks in order, and lets love.quit refuse", function()
  local result = play([[
    local asked = 0
    function love.load() print("load") love.event.push("focus", true) end
    function love.focus(has) print("focus", has) end
    function love.update(dt) print("update", dt == 1 / 60) love.event.quit(7) end
    function love.draw() print("draw") end
    function love.quit() asked = asked + 1 print("quit") return asked == 1 end
  ]], love.small)
  test.equal(result.stdout, "load\nfocus\ttrue\nupdate\ttrue\ndraw\nquit\nupdate\ttrue\ndraw\nquit\n")
  test.equal(result.status, 7, result.stderr)
end)

test.it("restarts", function()
  local result = play([[
    local again = love.filesystem.getInfo("mark")
    print(left, again ~= nil)
    left = true
    love.filesystem.write("mark", "")
    love.event.quit(again and 3 or "restart")
  ]], love.small)
  test.equal(result.stdout, "nil\tfalse\nnil\ttrue\n")
  test.equal(result.status, 3, result.stderr)
end)

test.it("ends any loop after --frames", function()
  for _, run in ipairs({
    "function love.update() tick() end",
    "function love.run() return function() tick() love.graphics.present() end end",
    "function love.run() while true do love.event.pump() tick() pcall(love.graphics.present) end end",
    "love.window.close() function love.run() while true do love.event.pump() tick() end end",
  }) do
    local main = "local n = 0 function tick() n = n + 1 end function love.quit() print(n) return true end " .. run
    local result = play(main, love.small, "--frames", "4")
    -- A loop that does not pump finds out only when it next presents.
    test.match(result.stdout, "^[45]\n$", run)
    test.equal(result.status, 0, result.stderr)
  end
end)

test.it("reports an error at the game's line", function()
  local result = play("local function hop()\n  love.timer.sleep({})\nend\nfunction love.update() hop() end")
  test.equal(result.status, 1)
  test.match(result.stderr, "^main.lua:2: bad argument #1 to 'sleep'.*at main.lua:4")
  test.match(play("love.x = 1", "function love.conf(t) error('no') end").stderr, "^conf.lua:1: no")
end)

test.it("hands an error to the game's handler", function()
  local fails = " function love.update() error('boom', 0) end"
  local result = play("function love.errorhandler(text) return function() print(text) return 5 end end" .. fails)
  test.deepEqual({ result.stdout, result.stderr, result.status }, { "boom\n", "", 5 })
  result = play("local old = love.errhand function love.errhand(text) return old(text .. '!') end" .. fails)
  test.match(result.stderr, "^boom!")
  for _, handler in ipairs({ "return function() end", "error('worse')", "while true do love.event.pump() end" }) do
    result = play(("function love.errorhandler() %s end"):format(handler) .. fails)
    test.equal(result.status, 1, handler)
    test.match(result.stderr, "^boom", handler)
  end
end)

test.it("raises a thread's error", function()
  local result = play("love.thread.newThread('error(\"deep\")\\n'):start()"
    .. " function love.update() love.timer.sleep(1) end")
  test.match(result.stderr, "Thread error %(Thread: .*deep")
end)

test.it("tells a game for another version so", function()
  local function versioned(version)
    return play("love.event.quit()", ("function love.conf(t) t.version, t.window = %q end"):format(version)).stderr
  end
  test.includes(versioned("0.10.2"), "this game is for LÖVE 0.10.2")
  test.includes(versioned("12.0"), "this game is for LÖVE 12.0")
  test.equal(versioned("11.5"), "")
  test.includes(play("love.graphics.newScreenshot()").stderr, "seems to be for LÖVE 0.10")
  test.includes(play("love.filesystem.openFile('a')").stderr, "seems to be for LÖVE 12")
  test.includes(play("love.x = 1", "function love.conf(t) t.graphics.lowpower = true end").stderr, "for LÖVE 12")
end)
