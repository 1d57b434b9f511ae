-- corsac.system with no window. window/system.test.lua has a real desktop.

local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

local system = corsac.system

test.beforeEach(system.simulate)

test.it("keeps a clipboard of its own, as clean UTF-8, until a test's game ends", function()
  local game = test.game({}, { width = 4, height = 4 })
  system.setClipboard("é\r\nb\0c\255")
  test.equal(system.clipboard(), "é\nbc\u{FFFD}")
  game:release()
  test.equal(system.clipboard(), "")
end)

test.it("keeps a player's text as text in a URL", function()
  local name = 'a b&c=d#e"/../$(f)`é%41'
  system.openUrl("https://example.invalid/find?x=1#top", { query = { q = name } })
  system.openUrl("HTTP://example.invalid/" .. system.escapeUrl("a/b?c"))
  system.openUrl('mailto:a@example.invalid?subject=50% "off"\n--flag\\é%20')
  system.openUrl("steam://store/1", { schemes = { "steam" } })
  test.deepEqual(system.openedUrls(), {
    "https://example.invalid/find?x=1&q=a%20b%26c%3Dd%23e%22%2F..%2F%24%28f%29%60%C3%A9%2541#top",
    "HTTP://example.invalid/a%2Fb%3Fc",
    "mailto:a@example.invalid?subject=50%25%20%22off%22%0A--flag%5C%C3%A9%20",
    "steam://store/1",
  })
end)

test.it("opens nothing that could be a program", function()
  for _, url in ipairs({ "", "game.exe", "--help", "C:/game.exe", " https://a.invalid", "FILE:///game", "other:x" }) do
    test.includes(test.errors(function()
      system.openUrl(url, { schemes = { "file", "c" } })
    end), "system.openUrl: ")
  end
  local folder = command.folder({ ["a b/run.sh"] = "" })
  test.falsy(system.openFolder(folder .. "/a b/run.sh") or system.openFolder(folder .. "/none"))
  test.deepEqual(system.openedUrls(), {})
  test.truthy(system.openFolder(folder .. "/a b"))
  test.match(system.openedUrls()[1], "^file:///.*/a%%20b/$")
end)

test.it("picks the game's language that suits the player", function()
  system.simulate({ locales = { "gl-ES", "pt-BR", "en" } })
  test.equal(system.bestLocale({ "en", "pt-PT", "pt", "pt_br" }), "pt_br")
  test.equal(system.bestLocale({ "en", "pt-PT", "pt" }), "pt")
  test.equal(system.bestLocale({ "en", "pt-PT" }), "pt-PT")
  test.equal(system.bestLocale({ "de", "fr" }), "de")
end)

test.skipIf(command.windows, "Windows does not take them from the environment")("reads the user's locales", function()
  local folder = command.folder({ ["main.lua"] = 'print(table.concat(require("corsac").system.locales(), " "))' })
  local recording = require("tests.support.recording")
  local arguments = { ".", "--headless", "--record", "run" }
  test.equal(recording.cleanly(folder, arguments, { LANG = "fr_CA.UTF-8", LANGUAGE = "fr_CA:de" }), "fr-CA de\n")
  arguments[3] = "--replay"
  test.equal(recording.cleanly(folder, arguments, { LANG = "C.UTF-8", LANGUAGE = "" }), "fr-CA de\n")
end)

test.it("is the same desktop in every game under test", function()
  test.game({}, { width = 4, height = 4 })
  test.deepEqual(system.locales(), { "en-US" })
  test.match(system.displays(), { { width = 1920, height = 1080, scale = 1, modes = { { refreshRate = 60 } } } })
end)

test.it("knows its cursor, and refuses a picture that cannot be one", function()
  local folder = command.folder({
    ["a.png"] = corsac.png.encode(2, 2, ("rgba"):rep(4)),
    ["wide.png"] = corsac.png.encode(300, 1, ("rgba"):rep(300)),
  })
  system.setCursor("hand")
  test.equal(system.cursor(), "hand")
  system.setCursor(system.newCursor(folder .. "/a.png", 1, 1))
  test.equal(system.cursor(), nil)
  system.clearCursor()
  test.equal(system.cursor(), "arrow")
  for text, body in pairs({
    ["outside the picture"] = function()
      system.newCursor(folder .. "/a.png", 2, 0)
    end,
    ["256"] = function()
      system.newCursor(folder .. "/wide.png")
    end,
    ['"hand"'] = function()
      system.setCursor("hnad")
    end,
  }) do
    test.includes(test.errors(body), text)
  end
end)
