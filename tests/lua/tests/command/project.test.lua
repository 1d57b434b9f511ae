local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local function run(files)
  return command.run({ "game" }, { folder = command.folder(files) })
end

test.it("runs src/init.lua in the project's folder, with its modules under its name", function()
  local result = run({
    ["game/lde.json"] = '\239\187\191{\r\n\t"name": "my-game", "version": "1.0.0", "dependencies": []\r\n}',
    ["game/src/init.lua"] = "print(require('my-game.a.b'), require('my-game.c'), io.open('notes'):read('*a'))",
    ["game/src/a/b.lua"] = "return 'b'",
    ["game/src/c/init.lua"] = "return 'c'",
    ["game/notes"] = "text",
  })
  test.deepEqual(result, { status = 0, stdout = "b\tc\ttext\n", stderr = "" })
end)

test.it("finds bin in src/ or beside lde.json", function()
  for _, bin in ipairs({ "start.lua", "src/start.lua" }) do
    local result = run({
      ["game/lde.json"] = ('{"name": "g", "bin": "%s"}'):format(bin),
      ["game/src/init.lua"] = "return 'library'",
      ["game/src/start.lua"] = "print(require('g'))",
    })
    test.equal(result.stdout, "library\n")
  end
end)

test.it("follows path dependencies through each other, cycles and awkward names", function()
  local library = system.windows and "lib; é!" or "lib; é?"
  local result = run({
    ["game/lde.json"] = '{"name": "g", "dependencies": {"ui": {"path": "../' .. library .. '/widgets"}}}',
    ["game/src/init.lua"] = "print(require('ui'))",
    [library .. "/widgets/lde.json"] = '{"name": "widgets", "dependencies": {"deep": {"path": "../deep"}}}',
    [library .. "/widgets/src/init.lua"] = "return require('widgets.button') .. require('deep.end')",
    [library .. "/widgets/src/button.lua"] = "return 'button '",
    [library .. "/deep/lde.json"] = '{"name": "deep", "dependencies": {"ui": {"path": "../widgets"}}}',
    [library .. "/deep/src/end.lua"] = "return 'end'",
  })
  test.deepEqual(result, { status = 0, stdout = "button end\n", stderr = "" })
end)

test.it("uses what lde has installed, but never in place of its own modules", function()
  local result = run({
    ["game/lde.json"] = [[{"name": "g", "dependencies": {
      "json": {"version": "1.0.0"}, "lupa": {"path": "../absent"}, "unused": {"git": "somewhere"}}}]],
    ["game/src/init.lua"] = "print(require('json.read'), require('lde-test') == require('corsac.test'))",
    ["game/target/json/read.lua"] = "return 'installed'",
    ["game/target/lde-test/init.lua"] = "error('theirs')",
  })
  test.deepEqual(result, { status = 0, stdout = "installed\ttrue\n", stderr = "" })
end)

test.it("says how to get a dependency that is missing", function()
  for source, remedy in pairs({ ['{"version": "1"}'] = "lde install", ['{"path": "../x"}'] = 'no folder "../x"' }) do
    local result = run({
      ["game/lde.json"] = ('{"name": "g", "dependencies": {"json": %s}}'):format(source),
      ["game/src/init.lua"] = "require('json')",
    })
    test.equal(result.status, 1)
    test.includes(result.stderr, remedy)
  end
end)

test.it("names what is wrong with lde.json", function()
  for manifest, cause in pairs({
    [""] = "correct the JSON",
    ['{\n"name": }'] = "line 2",
    ["[]"] = "not a JSON object",
    [("["):rep(2000000)] = "over the limit of 1 MiB",
    [("["):rep(100000) .. ("]"):rep(100000)] = "not a JSON object",
    ['{"name": 3}'] = '"name" is of type number',
    ['{"dependencies": ["a"]}'] = '"dependencies" is of type array',
    ['{"dependencies": {"a": {"path": true}}}'] = '"path" is of type boolean',
    ['{"name": "g"}'] = "no src/init.lua",
  }) do
    local result = run({ ["game/lde.json"] = manifest })
    test.equal(result.status, 1, cause)
    test.includes(result.stderr, "game/lde.json: ")
    test.includes(result.stderr, cause)
  end
end)
