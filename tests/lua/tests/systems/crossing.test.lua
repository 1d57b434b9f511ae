-- Saves and recordings that were made on Linux and on Windows open on both. Each folder of crossing/ was made by:
--
--   corsac game -- save
--   corsac game --headless --record run --screenshot last.png >output.txt

local command = require("tests.support.command")
local ffi = require("ffi")
local png = require("corsac").png
local recording = require("tests.support.recording")
local test = require("corsac.test")

local fixtures = "tests/systems/crossing/"

for _, maker in ipairs({ "linux", "windows" }) do
  local function copy()
    local folder = command.folder()
    local line = ("cp -r %sgame %s%s/. %s"):format(fixtures, fixtures, maker, command.quote(folder))
    test.equal(os.execute(line), 0)
    return folder, command.read(folder .. "/output.txt")
  end

  test.it("replays a recording from " .. maker .. " exactly", function()
    local folder, output = copy()
    local arguments = { "game", "--headless", "--replay", "run", "--screenshot", "again.png" }
    local result = recording.run(folder, arguments, { XDG_DATA_HOME = folder .. "/none" })
    test.match(result, { status = 0, stdout = output })
    test.falsy(result.stderr:find("since the recorded"), result.stderr)
    local width, height, pixels = png.decode(command.read(folder .. "/again.png"))
    test.matchesImage({ width, height, ffi.string(pixels, width * height * 4) }, fixtures .. maker .. "/last.png")
  end)

  test.it("loads saves from " .. maker, function()
    local folder, output = copy()
    local loaded = recording.cleanly(folder, { "game", "--headless" })
    test.equal(loaded:match("^.*\t%d+\n"), output:match("^.*\t%d+\n"))
    test.includes(loaded, "aux\ttrue\ttrue\ttrue\ttrue\t6\n")
  end)
end
