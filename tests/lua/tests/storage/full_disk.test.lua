-- A limit on the size of files stands in for a full disk.

local command = require("tests.support.command")
local test = require("corsac.test")

local function run(folder, isFull, ...)
  local line = isFull and 'trap "" XFSZ; ulimit -f 4; exec "$0" "$@"' or 'exec "$0" "$@"'
  local options = { program = "sh", folder = folder, env = { XDG_DATA_HOME = folder .. "/data" } }
  return command.run({ "-c", line, command.program, "run", ".", "--headless", ... }, options)
end

local function listing(folder)
  -- Wine gives a folder a new time of creation whenever it changes, and the owner's record holds that time.
  local line = ("find . -type f %s | sort | xargs cksum"):format(command.windows and "! -name .corsac-owner" or "")
  return command.run({ "-c", line }, { program = "sh", folder = folder }).stdout
end

local function expectKept(game, message, ...)
  local folder = command.folder({ ["main.lua"] = game })
  test.equal(run(folder, false, ...).status, 0)
  local before = listing(folder)
  local result = run(folder, true, ...)
  test.equal(result.status, 1)
  -- Wine has no word for a limit on the size of files.
  test.match(command.windows and result.stderr:gsub("General failure", "File too large") or result.stderr, message)
  test.equal(listing(folder), before)
  test.equal(run(folder, false, ...).status, 0)
end

test.it("keeps the earlier save", function()
  expectKept([[
    local storage = require("corsac").storage
    storage.save("slot", { notes = (storage.load("slot") or { notes = "" }).notes .. ("x"):rep(9000) })
  ]], 'main.lua:2: storage.save: "slot": cannot write .*slot.json %(File too large%); check the disk\'s free space')
end)

test.it("keeps a terrain's earlier edits", function()
  expectKept([[
    local corsac = require("corsac")
    local land, random = corsac.terrain.new({ seed = 1 }), corsac.math.Random.new(1)
    local lift = land:load("land") and 1 or 0
    for _ = 1, 300 do
      land:dig(random:integer(0, 99), lift - 3, random:integer(0, 99), 2)
    end
    land:save("land")
  ]], 'main.lua:7: .*"land": cannot write .*land.terrain %(File too large%); check the disk\'s free space')
end)

local noise = [[
  require("corsac").run({ draw = function(_, draw)
    for i = 0, 64 * 64 - 1 do
      draw:setColor(math.random(), math.random(), math.random())
      draw:rect(i % 64, math.floor(i / 64), 1, 1)
    end
  end }, { width = 64, height = 64, frames = 1 })
]]

local driverDies = run(command.folder({ ["main.lua"] = noise }), true).status > 128
local itDraws = test.skipIf(driverDies, "this driver keeps its memory in a file, which the limit stops too")

itDraws("keeps the earlier screenshot", function()
  expectKept(noise, "%-%-screenshot: cannot write .*shot.png.*File too large.*free space", "--screenshot", "shot.png")
end)

itDraws("leaves no part of a new picture", function()
  for _, option in ipairs({ "--screenshot", "--frames-to" }) do
    local folder = command.folder({ ["main.lua"] = noise })
    local before = listing(folder)
    local result = run(folder, true, option, "out")
    test.equal(result.status, 1)
    test.includes(result.stderr, option .. ": cannot write")
    test.equal(listing(folder), before)
  end
end)

itDraws("ends a recording, which replays as far as it goes, and not the game", function()
  local folder = command.folder({ ["main.lua"] = [[
    local corsac = require("corsac")
    local frames = 0
    corsac.run({ update = function()
      frames = frames + 1
      for _ = 1, 40 do corsac.now() end
    end }, { width = 8, height = 8, frames = 60 })
    print(frames)
  ]] })
  local recorded = run(folder, true, "--record", "game.run")
  test.match(recorded, { status = 0, stdout = "60\n" })
  local cause = command.windows and "Invalid argument" or "File too large"
  test.includes(recorded.stderr, "game.run ends here: " .. cause .. "; the game goes on")
  local replayed = run(folder, false, "--replay", "game.run")
  test.equal(replayed.status, 0, replayed.stderr)
  test.greater(tonumber(replayed.stdout), 0)
  test.less(tonumber(replayed.stdout), 60)
end)
