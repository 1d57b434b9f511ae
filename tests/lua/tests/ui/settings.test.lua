local corsac = require("corsac")
local menus = require("tests.support.menus")
local test = require("corsac.test")

local tap = menus.tap

test.beforeEach(function()
  corsac.storage.remove("settings-screen")
end)

local function start(options, jump)
  local app = {}
  function app:start(_, input)
    corsac.audio.setGroupVolume("music", 0.5)
    for player = 1, 2 do
      input:bind("jump", jump or { "space", "up", "gamepad:a" }, player)
      input:bind("fireGun", { "physical:f", "gamepad:x" }, player)
    end
    self.ui, self.settings = corsac.ui.new(input), corsac.settings.new(input, options)
  end
  function app:draw(draw)
    self.left = self.settings:draw(draw, self.ui)
  end
  local game = test.game(app, { width = 160, height = 90 }):skip()
  local function click(name, along)
    app.ui:click(name, along)
    game:skip()
  end
  return game, click
end

test.it("applies what the player changes, and has it again in the next run", function()
  local game, click = start()
  test.equal(game.app.ui:find("Music").value, "50%")
  click("Volume", 0.25)
  click("Fullscreen")
  click("jump key 2")
  tap(game, "j")
  click("fireGun gamepad 1")
  tap(game, "gamepad:right-trigger")
  game:release()

  game = start()
  test.near(corsac.audio.volume(), 0.25, 1e-4)
  test.equal(corsac.audio.groupVolume("music"), 0.5)
  test.equal(game.app.ui:find("Fullscreen").value, "on")
  test.falsy(game.app.ui:find("Window size").enabled)
  test.deepEqual(game.input:bindings("jump"), { "space", "physical:j", "gamepad:a" })
  test.equal(game.app.ui:find("fireGun gamepad 1").value, "RT")
  test.truthy(game.app.ui:find("Fire gun"))
end)

test.it("saves only what was changed, so that a new version's defaults count", function()
  local game, click = start()
  click("Effects", 0)
  game:release()
  test.deepEqual(corsac.storage.load("settings-screen"), { version = 1, volumes = { sound = 0 } })
  test.deepEqual(start(nil, { "z" }).input:bindings("jump"), { "z" })
end)

test.it("swaps a control that another action has, clears one, and restores the defaults", function()
  local game, click = start()
  click("fireGun key 1")
  tap(game, "space")
  test.deepEqual(game.input:bindings("fireGun"), { "physical:space", "gamepad:x" })
  test.deepEqual(game.input:bindings("jump"), { "physical:f", "up", "gamepad:a" })
  click("jump key 1")
  tap(game, "up")
  test.deepEqual(game.input:bindings("jump"), { "physical:up", "physical:f", "gamepad:a" })
  tap(game, "delete")
  test.deepEqual(game.input:bindings("jump"), { "physical:f", "gamepad:a" })
  click("jump key 1")
  tap(game, "gamepad:b")
  test.deepEqual(game.input:bindings("jump"), { "physical:f", "gamepad:a" }, "another device cancels")
  test.falsy(game.app.left)
  click("Music", 1)
  click("Restore defaults")
  test.deepEqual(game.input:bindings("jump"), { "space", "up", "gamepad:a" })
  test.equal(corsac.audio.groupVolume("music"), 0.5)
  test.deepEqual(corsac.storage.load("settings-screen"), { version = 1 })
  tap(game, "escape")
  test.truthy(game.app.left)
end)

test.it("takes the game's own groups, actions, players and words", function()
  local options = { volumes = { "voices" }, window = false, players = 2, words = { Back = "Retour" } }
  options.actions = { { name = "jump", label = "Sauter" } }
  local game, click = start(options)
  local ui = game.app.ui
  test.truthy(ui:find("Voices") and ui:find("Sauter"))
  test.falsy(ui:find("Music") or ui:find("Fullscreen") or ui:find("fireGun key 1"))
  click("Player")
  click("jump key 1")
  tap(game, "k")
  test.deepEqual({ game.input:bindings("jump")[1], game.input:bindings("jump", 2)[1] }, { "space", "physical:k" })
  click("Retour")
  test.truthy(game.app.left)
  test.includes(test.errors(function()
    corsac.settings.new(game.input, { actions = { "jmup" } })
  end), 'did you mean "jump"')
end)

test.it("offers the displays, and the sizes that fit", function()
  local displays = { { width = 1366, height = 768 }, { name = "TV", width = 3840, height = 2160 } }
  corsac.system.simulate({ displays = displays })
  local game, click = start()
  click("Window size")
  test.equal(game.app.ui:find("Window size").value, "900 × 540")
  click("Display")
  click("Window size", 0)
  test.equal(game.app.ui:find("Display").value, "2: TV")
  test.equal(game.app.ui:find("Window size").value, "2400 × 1440")
end)

test.it("uses the good parts of a save that has been edited", function()
  corsac.storage.save("settings-screen", {
    volume = "loud",
    volumes = { music = 0.1, sound = -4 },
    window = { width = 1e99, vsync = false },
    controls = { { jump = { "no such key" }, fireGun = { "g" }, gone = { "h" } }, 7 },
  })
  local game, click = start({ players = 2 })
  test.deepEqual({ corsac.audio.volume(), corsac.audio.groupVolume("music") }, { 1, 0.1 })
  test.deepEqual({ game.input:bindings("jump")[1], game.input:bindings("fireGun")[1] }, { "space", "g" })
  test.equal(game.app.ui:find("Vertical sync").value, "off")
  click("Player")
  click("jump key 1")
  tap(game, "k")
  test.equal(corsac.storage.load("settings-screen").controls[2].jump[1], "physical:k")
end)
