-- Recordings that end badly, and files that are not fit to be replayed.

local command = require("tests.support.command")
local recording = require("tests.support.recording")
local test = require("corsac.test")

local crashing = command.folder({
  ["main.lua"] = [[
    local corsac, ffi = require("corsac"), require("ffi")
    ffi.cdef("int raise(int signal); int TerminateProcess(intptr_t process, unsigned status);")
    io.stdout:setvbuf("no")
    local frame = 0
    corsac.run({
      update = function()
        frame = frame + 1
        print(frame, corsac.math.freshSeed(), corsac.now(), os.time())
        if frame == 3 and arg[1] == "error" then
          error("the bug")
        elseif frame == 3 and corsac.replay.isRecording() then
          _ = jit.os == "Windows" and ffi.C.TerminateProcess(-1, 137) or ffi.C.raise(9)
        end
      end,
    }, { width = 4, height = 4 })
  ]],
})

test.it("a recording holds the frame in which the game was killed, unless that is torn", function()
  local recorded = recording.run(crashing, { ".", "--headless", "--record", "killed" })
  test.equal(recorded.status, 137)
  local replayed = recording.run(crashing, { ".", "--headless", "--replay", "killed" })
  test.match(replayed, { status = 0, stdout = recorded.stdout })
  test.includes(replayed.stderr, "breaks off in frame 3")

  -- That frame is three chunks at least, of 20 bytes or more.
  local bytes = command.read(crashing .. "/killed")
  local first = select(2, bytes:find(".*os%.time"))
  command.write(crashing .. "/torn", bytes:sub(1, first + math.floor((#bytes - first) / 2) - 8))
  replayed = recording.run(crashing, { ".", "--headless", "--replay", "torn" })
  test.equal(replayed.status, 0)
  test.includes(replayed.stderr, "breaks off in frame 2")
  test.equal(replayed.stdout:match("^.-\n2\t%S+"), recorded.stdout:match("^.-\n2\t%S+"))
  test.falsy(replayed.stdout:find("\n3\t"))
end)

test.it("a replay meets the error that ended its recording", function()
  local recorded = recording.run(crashing, { ".", "--headless", "--record", "failed", "--", "error" })
  test.includes(recorded.stderr, "main.lua:10: the bug")
  test.deepEqual(recording.run(crashing, { ".", "--headless", "--replay", "failed" }), recorded)
end)

local plain = command.folder({ ["main.lua"] = 'print(require("corsac").math.freshSeed())' })

test.it("a file that cannot be replayed is refused with the reason, before the game starts", function()
  recording.cleanly(plain, { ".", "--record", "good" })
  local good = command.read(plain .. "/good")
  for reason, bytes in pairs({
    ["it is empty"] = "",
    ["it is not a recording"] = command.read(plain .. "/main.lua"),
    ["cut short inside its header, after 30 bytes"] = good:sub(1, 30),
    ["in version 3 of the format, and this Corsac reads up to 2"] = good:sub(1, 12) .. "\3" .. good:sub(14),
    ["it is damaged: the checksum at byte"] = good:gsub("seed", "weed"),
  }) do
    command.write(plain .. "/bad", bytes)
    local result = recording.run(plain, { ".", "--replay", "bad" })
    test.match(result, { status = 1, stdout = "" })
    test.includes(result.stderr, "--replay: " .. plain .. "/bad: ")
    test.includes(result.stderr, reason)
  end
  test.includes(recording.run(plain, { ".", "--replay", "absent" }).stderr, "there is no such file")
end)

test.it("options that cannot be met are refused, and nothing is lost", function()
  local seed = recording.cleanly(plain, { ".", "--record", "run", "--size", "8x8", "--", "a" })
  test.equal(recording.cleanly(plain, { ".", "--replay", "run", "--size", "8x8", "--", "a" }), seed)
  for reason, options in pairs({
    ["recorded with other arguments"] = { "--replay", "run", "--", "b" },
    ["not recorded with --size 8x9"] = { "--replay", "run", "--size", "8x9" },
    ["excludes"] = { "--replay", "run", "--record", "run" },
    ["main.lua exists and is not a recording"] = { "--record", "main.lua" },
    ["name a file in a folder that exists"] = { "--record", "none/run" },
    ["No space left on device"] = { "--record", "/dev/full" },
  }) do
    local result = recording.run(plain, { ".", unpack(options) })
    test.notEqual(result.status, 0)
    test.equal(result.stdout, "")
    test.includes(result.stderr, reason)
  end
  test.equal(recording.cleanly(plain, { ".", "--replay", "run" }), seed)
  test.notEqual(recording.cleanly(plain, { ".", "--record", "run" }), seed)
end)

test.it("the game goes on when the disk fills, and what was written replays", function()
  local folder = command.folder({ ["main.lua"] = "for _ = 1, 5000 do require('corsac').now() end print('done')" })
  local line = "trap '' XFSZ; ulimit -f 8; " .. command.quote(command.program) .. " . --record run"
  local result = command.run({ "-c", line }, { folder = folder, program = "sh" })
  test.match(result, { status = 0, stdout = "done\n" })
  test.match(result.stderr, "^corsac: %-%-record: [^\n]* ends here: [^\n]*the game goes on\n$")
  test.match(recording.run(folder, { ".", "--replay", "run" }), { status = 0, stdout = "done\n" })
end)

test.it("a recording in version 1 replays", function()
  local folder = command.folder()
  local game = "tests/replay/version1"
  local result = command.run({ game, "--headless", "--replay", game .. "/run", "--screenshot", folder .. "/last.png" })
  test.match(result, { status = 0, stdout = command.read(game .. "/printed.txt") })
  test.falsy(result.stderr:find("departs"), result.stderr)
  test.equal(require("corsac.png").decode(command.read(folder .. "/last.png")), 60)
end)

test.it("a recording in version 2 replays", function()
  local game = "tests/replay/version2"
  local result = command.run({ game, "--headless", "--replay", game .. "/run" })
  test.match(result, { status = 0, stdout = command.read(game .. "/printed.txt") })
  test.falsy(result.stderr:find("departs"), result.stderr)
end)
