local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local bom = "\239\187\191"

local function run(files, ...)
  return command.run({ ... }, { folder = command.folder(files) })
end

local function script(source, ...)
  return run({ ["main.lua"] = source }, ".", ...)
end

test.it("runs a folder or a file, with or without the word run", function()
  for _, words in ipairs({ { "run", "game" }, { "game/" }, { "game/main.lua" }, { "--headless", "game" } }) do
    local result = run({ ["game/main.lua"] = "print('hello')" }, unpack(words))
    test.deepEqual(result, { status = 0, stdout = "hello\n", stderr = "" })
  end
end)

test.it("passes what follows -- to the game", function()
  local result = script("print(arg[0], #arg, arg[2], ...)", "--frames", "1", "--", "--help", "a b", "--")
  test.equal(result.stdout, "main.lua\t3\ta b\t--help\ta b\t--\n")
end)

test.it("finds modules and files in a folder with an awkward name", function()
  local name = system.windows and "my gäme; 狐! 100%" or "my gäme; 狐? 100%"
  local result = run({
    [name .. "/main.lua"] = "print(require('a.b'), require('c'), io.open('déjà vu.txt'):read('*a'))",
    [name .. "/a/b.lua"] = "return ...",
    [name .. "/c/init.lua"] = "return 'c'",
    [name .. "/déjà vu.txt"] = "text",
  }, name)
  test.equal(result.stdout, "a.b\tc\ttext\n")
end)

test.it("keeps line numbers after a byte-order mark, a #! line and CRLF", function()
  for _, start in ipairs({ bom .. "-- first", "#!/usr/bin/env corsac", bom .. "#!/usr/bin/env corsac" }) do
    local result = run({ ["main.lua"] = start .. "\r\nrequire('m')", ["m.lua"] = start .. "\r\n\r\nerror('no')" }, ".")
    test.equal(result.stderr, "m.lua:3: no\n  at m.lua:3\n  at main.lua:2\n")
  end
end)

test.it("reports an error with its hint and only the game's frames", function()
  local result = script([[
    local function jump()
      require("corsac.internal.errors").raise("too high", "jump lower")
    end
    jump()]])
  test.equal(result.status, 1)
  test.equal(result.stderr, "main.lua:2: too high\nhint: jump lower\n  at main.lua:2 in jump\n  at main.lua:4\n")
end)

test.it("reports every kind of failure with status 1", function()
  for source, text in pairs({
    ["x = = 1"] = "main.lua:1: unexpected symbol",
    ["error({})"] = "a table was raised",
    ["error({ message = 'told' })"] = "told",
    ["error(setmetatable({}, { __tostring = function() return 'shown' end }))"] = "shown",
    ["error()"] = "nil",
    ["local function f() f() end f()"] = "stack overflow",
    ["require('absent')"] = "no file 'absent.lua'",
    [string.dump(function() end)] = "main.lua: it is not Lua source",
  }) do
    local result = script(source)
    test.equal(result.status, 1, source)
    test.includes(result.stderr, text)
    test.less(#result.stderr, 2000)
  end
end)

test.it("ends with the status given to os.exit, after finalizers and output", function()
  local source = "kept = require('ffi').gc(require('ffi').new('int[1]'), function() io.write('freed') end) os.exit(%s)"
  for argument, status in pairs({ [""] = 0, ["true"] = 0, ["false"] = 1, ["7"] = 7 }) do
    test.match(script(source:format(argument)), { status = status, stdout = "freed" })
  end
end)

test.it("refuses a wrong command line with status 2, before the game starts", function()
  for _, case in ipairs({
    { "Usage" },
    { "GAME", "run" },
    { "absent", "absent" },
    { "there is no game", "empty" },
    { "--fast", ".", "--fast" },
    { "extra", ".", "extra" },
    { "--frames", ".", "--frames", "0" },
    { "--frames", ".", "--frames", "-1" },
    { "--frames", ".", "--frames", "1.5" },
    { "--frames", ".", "--frames", "99999999999" },
    { "--size", ".", "--size", "640" },
    { "--size", ".", "--size", "0x10" },
    { "--size", ".", "--size", "99999x10" },
    { "--screenshot", ".", "--screenshot", "absent/a.png" },
    { "--stats", ".", "--stats", "empty" },
    { "only `corsac run`", "info", "--", "x" },
  }) do
    local result = run({ ["main.lua"] = "print('ran')", ["empty/notes.txt"] = "" }, unpack(case, 2))
    test.match(result, { status = 2, stdout = "" }, table.concat(case, " "))
    test.includes(result.stderr, case[1])
  end
end)

test.it("prints its version and help", function()
  test.match(command.run({ "--version" }).stdout, "^Corsac %d+%.%d+%.%d+\n$")
  local help = command.run({ "run", "--help" })
  test.equal(help.status, 0)
  test.includes(help.stdout, "--screenshot FILE")
end)

test.it("loads a submodule of corsac on first use", function()
  local result = script([[
    local corsac = require("corsac")
    print(package.loaded["corsac.test"], corsac.test == require("lde-test"), corsac.absent)]])
  test.equal(result.stdout, "nil\ttrue\tnil\n")
end)

test.it("reaches the engine through the FFI", function()
  test.equal(script("io.write(require('corsac.internal.native').result(), 'done')").stdout, "done")
end)
