local command = require("tests.support.command")
local test = require("corsac.test")

local header = "local test = require('lde-test') "

local function run(files, ...)
  local result = command.run({ "test", ... }, { folder = command.folder(files) })
  result.summary = result.stdout:match("([^\n]*)\n$")
  return result
end

test.it("counts passes, failures and skips, and shows where a test failed", function()
  local result = run({
    ["tests/a.test.lua"] = header .. [[
      test.it("adds", function() test.equal(1 + 1, 2) end)
      test.it("errs", function() test.equal(1 + 1, 3) end)
      test.skip("later", error)
      test.skipIf(true, "no moon")("at night", error)
      test.skipIf(false)("by day", function() end)]],
  })
  test.match(result, { status = 1, summary = "2 passed, 1 failed, 2 skipped" })
  test.includes(result.stdout, "tests/a.test.lua:2: expected 2 to equal 3")
  test.includes(result.stdout, "skip  at night (no moon)")
end)

test.it("gives each file a state of its own, with the project's modules and helpers", function()
  local file = header .. [[
    test.it("is alone", function()
      test.falsy(seen or require("tests.helper").seen or require("g").seen)
      seen, require("tests.helper").seen, require("g").seen = true, true, true
    end)]]
  local result = run({
    ["p/lde.json"] = '{"name": "g"}',
    ["p/src/init.lua"] = "return {}",
    ["p/tests/helper.lua"] = "return {}",
    ["p/tests/a.test.lua"] = file,
    ["p/tests/deep/b.test.lua"] = file,
  }, "p")
  test.match(result, { status = 0, summary = "2 passed, 0 failed, 0 skipped" })
end)

test.it("goes on after a file that does not load or a test that exits", function()
  local result = run({
    ["tests/a.test.lua"] = "= 1",
    ["tests/b.test.lua"] = header .. "test.it('exits', function() os.exit(0) end) test.it('stays', function() end)",
  })
  test.match(result, { status = 1, summary = "1 passed, 2 failed, 0 skipped" })
end)

test.it("selects files by filter, folder or path", function()
  local file = header .. "test.it('x', function() end)"
  local files = { ["tests/a.test.lua"] = file, ["tests/ui/b.test.lua"] = file, ["tests/ui/c.test.lua"] = file }
  test.match(run(files, "--filter", "a.test", "--filter", "c.test", ".").summary, "^2 passed")
  test.match(run(files, "tests/ui").summary, "^2 passed")
  test.match(run(files, "tests/ui/b.test.lua").summary, "^1 passed")
  test.match(run(files, "--filter", "zebra"), { status = 1, summary = "0 passed, 0 failed, 0 skipped" })
  test.equal(run({}).status, 2)
end)

test.it("runs hooks around each test, failed ones too", function()
  local result = run({
    ["tests/a.test.lua"] = header .. [[
      local log = ""
      test.beforeEach(function() log = log .. "(" end)
      test.afterEach(function() log = log .. ")" end)
      test.afterAll(function() io.stderr:write(log) end)
      test.it("a", function() log = log .. "a" end)
      test.it("b", error)]],
  })
  test.equal(result.stderr, "(a)()")
end)

test.it("passes and fails each assertion on the right values", function()
  local nan = 0 / 0
  local loop, twin = {}, {}
  loop.next, twin.next = loop, twin
  local function raise()
    error("no: 1")
  end
  for _, case in ipairs({
    { "equal", { 1, 1 }, { 1, "1" }, { nan, nan }, { {}, {} } },
    { "notEqual", { 1, 2 }, { 1, 1 } },
    { "truthy", { 0 }, { false }, {} },
    { "falsy", {}, { 0 } },
    { "less", { 1, 2 }, { 2, 2 }, { nan, 2 }, { "1", 2 } },
    { "lessEqual", { 2, 2 }, { 3, 2 }, { nan, 2 } },
    { "greater", { 2, 1 }, { 2, 2 } },
    { "greaterEqual", { 2, 2 }, { 1, 2 } },
    { "near", { 1, 1.05, 0.1 }, { 1, 1.05 }, { nan, 1, 9 } },
    { "deepEqual", { { loop, 1 }, { twin, 1 } }, { { 1, 2 }, { 1 } }, { { 1 }, { 1, 2 } }, { { {} }, { false } } },
    { "includes", { "a.b", "." }, { "ab", "." }, { { 1, 2 }, 3 } },
    { "match", { { a = 1, b = 2 }, { a = 1 } }, { { a = 1 }, { a = 2 } }, { "abc", "^b" } },
    { "errors", { raise, "no: 1" }, { raise, "no" }, { function() end } },
  }) do
    test[case[1]](unpack(case[2]))
    for i = 3, #case do
      local passed, message = pcall(test[case[1]], unpack(case[i]))
      assert(not passed and message:find("expected"), ("%s passed its failing case %d"):format(case[1], i - 2))
    end
  end
end)

test.it("says where tables differ", function()
  local message = test.errors(function()
    test.deepEqual({ list = { 1, 2 } }, { list = { 1, 3 } }, "saved")
  end)
  test.equal(message, "saved: expected 2 to equal 3 at .list[2]")
end)
