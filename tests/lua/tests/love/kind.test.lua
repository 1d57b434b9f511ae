-- Which games are taken for LÖVE's.

local love = require("tests.support.love")
local test = require("corsac.test")
local zip = require("tests.support.zip")
local command = require("tests.support.command")

-- Only a booted game has this word.
local tell = "print(arg[-1] == 'embedded boot.lua' and 'love' or 'corsac') os.exit()"
local runs = "if arg.never then corsac.run({}) end "
local conf = love.windowless

local games = {
  love = {
    ["a callback"] = { "function love.draw() end", conf },
    ["no conf.lua"] = { "love.graphics.setColor(1, 1, 1)" },
    ["a byte-order mark"] = { "\239\187\191love.update = print", conf },
    ["its code in a module"] = { 'require "src/game"', conf, ["src/game.lua"] = "function love.load() end" },
    ["a required love"] = { 'local love = require("love") function love.draw() end' },
    ["a required global"] = { '_G.love = require "love" function love.draw() end', conf },
    ["a local copy"] = { "local love = love function love.draw() end", conf },
    ["a computed require"] = { 'require("g" .. 1)', conf, ["g1.lua"] = "function love.draw() end" },
    ["a guard"] = { "if not love then return end function love.draw() end", conf },
    ["Corsac's modules"] = { 'local corsac = require("corsac") function love.draw() end', conf },
    ["Corsac in a comment"] = { '-- require("corsac").run(game)\nfunction love.draw() end', conf },
  },
  corsac = {
    ["a plain script"] = { "local x = { love = 1 } x.love = 'love.draw'" },
    ["a conf.lua of its own"] = { 'require("conf")', "return { width = 3 }" },
    ["LÖVE's conf.lua"] = { 'local corsac = require("corsac") ' .. runs, conf },
    ["that, and its code elsewhere"] = { 'require("g" .. 1)', conf, ["g1.lua"] = 'corsac = require"corsac" ' .. runs },
    ["that, and Corsac from a module"] = {
      'require("boot") if arg.never then Engine.run({}) love.x() end',
      conf,
      ["boot.lua"] = 'Engine = require("corsac")',
    },
    ["that, and a loop of its own"] = { 'require("corsac") if arg.never then draw:endFrame() love.x() end', conf },
    ["a global called love"] = { "love = {} function love.draw() end" },
    ["a shim"] = { 'require("shim") function love.load() end', conf, ["shim.lua"] = 'rawset(_G, "love", {})' },
    ["a local called love"] = { "local love = { amount = 1 } love.amount = 2" },
    ["a module called love"] = {
      'local love = require("love") assert(love.own and require("love.graphics") == 2) function love.draw() end',
      ["love/init.lua"] = "return { own = true }",
      ["love/graphics.lua"] = "return 2",
    },
    ["a library for LÖVE"] = {
      'require("lib") assert(not love)',
      ["lib.lua"] = [[
        local random = love and love.math.random or math.random
        assert(not pcall(require, "love") and not pcall(require, "love.timer"))
        return { draw = function() love.graphics.print("") end }
      ]],
    },
    ["both ways"] = { 'if love then function love.draw() end else corsac = require"corsac" ' .. runs .. "end", conf },
    ["lupa under another name"] = { 'local e = require("lupa") love = require("love") function love.draw() end '
      .. "if arg.never then e.run({}) end" },
  },
}

for kind, named in pairs(games) do
  test.it("takes games for " .. kind .. "'s", function()
    for name, game in pairs(named) do
      local files = { ["main.lua"] = game[1] .. "\n" .. tell, ["conf.lua"] = game[2] }
      for path, content in pairs(game) do
        files[path] = type(path) == "string" and content or nil
      end
      local result = love.run(love.folder(files), "--headless")
      test.equal(result.stdout .. result.stderr, kind .. "\n", name)
    end
  end)
end

test.it("loads nothing of LÖVE's for Corsac's own games", function()
  love.output(love.folder({ ["main.lua"] = [[
    require("corsac").run({ draw = function(self) self.quit() end }, { width = 8, height = 8 })
    for name in pairs(package.loaded) do assert(not name:find("love"), name) end
  ]] }))
end)

test.it("passes unknown words only to a game for LÖVE", function()
  local main = "function love.load(words) print(table.concat(words, ' ')) love.event.quit() end"
  local game = love.folder({ ["main.lua"] = main, ["conf.lua"] = conf })
  test.equal(love.output(game, "--level", "3", "test", "--console", "--", "--frames"), "--level 3 test --frames\n")
  local result = love.run(love.folder({ ["main.lua"] = "" }), "--level")
  test.equal(result.status, 2)
  test.includes(result.stderr, "not expected: --level")
end)

test.it("runs a .love, and refuses a damaged one", function()
  local main = "print(love.filesystem.getIdentity(), require('lib.a'), love.filesystem.getInfo('beside')) os.exit()"
  local whole = zip({ { "main.lua", main }, { "conf.lua", conf }, { "lib/a.lua", "return 7" } })
  local folder = command.folder({
    beside = "",
    ["My.Game.love"] = whole,
    ["game.zip"] = whole,
    ["cut.love"] = whole:sub(1, -30),
    ["empty.love"] = "",
    ["nested.love"] = zip({ { "fox/main.lua", main } }),
    ["leaving.love"] = zip({ { "main.lua", main }, { "../out.lua", "" } }),
    ["changed.love"] = whole:sub(1, 45) .. "\0\0\0" .. whole:sub(49),
  })
  test.equal(love.output(folder .. "/My.Game.love"), "My_Game\t7\tnil\n")
  test.equal(love.output(folder .. "/game.zip"), "game\t7\tnil\n")
  for _, name in ipairs({ "cut", "empty", "nested", "leaving", "changed" }) do
    local result = love.run(("%s/%s.love"):format(folder, name), "--headless")
    test.equal(result.status, 1, name)
    test.includes(result.stderr, name .. ".love")
  end
end)
