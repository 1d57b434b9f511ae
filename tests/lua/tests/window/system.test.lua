-- corsac.system on a real desktop, with scripts in place of the browser and of the file dialog.

local command = require("tests.support.command")
local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local recording = require("tests.support.recording")
local test = require("corsac.test")

local system, waitUntil = corsac.system, desktop.waitUntil
local onLinux = test.skipIf(command.windows, "it stands in for Linux's programs")

local mocks = command.folder({
  ["xdg-open"] = '#!/bin/sh\nprintf "%s\\n" "$#" "$@" >>"$(dirname "$0")/opened"\n',
  zenity = '#!/bin/sh\ncd "$(dirname "$0")"; [ "$1" = --version ] && exit\nprintf "%s\\n" "$@" >asked; cat answer\n',
  opened = "",
  answer = "",
})
if not command.windows then
  desktop.shell("chmod +x %s/xdg-open %s/zenity", command.quote(mocks), command.quote(mocks))
  desktop.setenv("PATH", mocks .. ":" .. os.getenv("PATH"))
end

test.it("has the desktop's displays, clipboard and cursors", function()
  test.match(system.displays(), { { width = desktop.width, height = desktop.height } })
  local folder = command.folder({ ["a.png"] = corsac.png.encode(2, 2, ("rgba"):rep(4)) })
  system.setCursor(system.newCursor(folder .. "/a.png"))
  desktop.play({}, function(_, _, window)
    system.setClipboard("héllo\nthere")
    system.setCursor("crosshair")
    window:setDisplay(9)
    window:setTextInputArea(1, 2, 30, 10)
    desktop.frames(2)
    test.equal(system.clipboard(), "héllo\nthere")
    test.equal(window:display(), 1)
    test.falsy(window:setDisplayMode(123, 45))
    window:clearDisplayMode()
  end)
  system.clearCursor()
end)

onLinux("labels a position in the layout that the player has now", function()
  desktop.play({}, function(game, input)
    test.equal(input:label("physical:w"), "W")
    desktop.shell("setxkbmap fr")
    game:xdotool("key 50")
    waitUntil("the label changes", function()
      return input:label("physical:w") == "Z"
    end)
    test.deepEqual({ input:keyAt("q"), input:keyAt("1"), input:label("physical:space") }, { "a", "1", "Space" })
  end)
  desktop.shell("setxkbmap us")
end)

onLinux("hands the opener one argument, and nothing in a replay", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      corsac.run({ start = function(self, _, input)
        corsac.system.setClipboard(tostring(corsac.replay.isRecording()))
        print(corsac.system.openUrl("https://example.invalid/a b", { query = { q = "x; y" } }))
        print(corsac.system.clipboard(), #corsac.system.displays(), input.window:display(), input:label("physical:q"))
      end }, { width = 32, height = 32, frames = 2 })
    ]],
  })
  local expected = "1\nhttps://example.invalid/a%20b?q=x%3B%20y\n"
  test.equal(recording.cleanly(folder, { ".", "--record", "run" }), "true\ntrue\t1\t1\tQ\n")
  waitUntil("the opener has run", function()
    return command.read(mocks .. "/opened") == expected
  end)
  test.equal(recording.cleanly(folder, { ".", "--replay", "run" }), "true\ntrue\t1\t1\tQ\n")
  test.equal(command.read(mocks .. "/opened"), expected)
end)

onLinux("waits for a dialog, whose answers and files a replay has without it", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local files = require("corsac").files
      require("corsac").run({ start = function()
        local file = files.openDialog({ title = "--a b", filters = { { name = "Text", extensions = { "txt" } } } })
        print(file and file.name, file and file:read())
        if file then file:write("new") end
      end }, { width = 32, height = 32, frames = 2 })
    ]],
  })
  test.equal(recording.cleanly(folder, { "." }), "nil\tnil\n")
  local chosen = command.folder({ ["a b.txt"] = "old" }) .. "/a b.txt"
  command.write(mocks .. "/answer", chosen .. "\n")
  test.equal(recording.cleanly(folder, { ".", "--record", "run" }), "a b.txt\told\n")
  test.includes(command.read(mocks .. "/asked"), "--title\n--a b\n--file-filter=Text | *.txt\n")
  test.equal(command.read(chosen), "new")
  os.remove(chosen)
  command.write(mocks .. "/asked", "")
  test.equal(recording.cleanly(folder, { ".", "--replay", "run", "--headless" }), "a b.txt\told\n")
  test.deepEqual({ command.read(mocks .. "/asked"), (io.open(chosen)) }, { "" })
end)

onLinux("takes real keys in a field, and leaves text input as the game had it", function()
  desktop.play({}, function(game, input, window)
    local ui, name = corsac.ui.new(input), ""
    window:setTextInput(false)
    function game.paint(draw)
      ui:beginMenu(draw)
      name = ui:field("Name", name, { focus = true })
      ui:endMenu()
    end
    desktop.frames(3)
    game:xdotool("key shift+h i ctrl+a ctrl+c End ctrl+v Return")
    waitUntil("the name is submitted", function()
      return not ui:wantsKeyboard()
    end)
    test.deepEqual({ name, window:textInput() }, { "HiHi", false })
  end)
end)
