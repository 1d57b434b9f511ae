local command = require("tests.support.command")
local test = require("corsac.test")
local utf8 = require("utf8")

local text = "aé日🦊"

test.it("goes between characters and their codes", function()
  test.equal(utf8.char(97, 0xe9, 0x65e5, 0x1f98a), text)
  test.equal(utf8.char(), "")
  test.deepEqual({ utf8.codepoint(text, 1, -1) }, { 97, 0xe9, 0x65e5, 0x1f98a })
  local seen = {}
  for position, code in utf8.codes(text) do
    seen[position] = code
  end
  test.deepEqual(seen, { 97, 0xe9, [4] = 0x65e5, [7] = 0x1f98a })
  for code = 0, 0x10ffff, 61 do
    test.equal(utf8.codepoint(utf8.char(code)), code)
  end
  test.equal(select(2, (text .. "\0"):gsub(utf8.charpattern, "")), 5)
end)

test.it("counts and finds characters", function()
  test.deepEqual({ utf8.len(text), utf8.len(text, 4), utf8.len(text, 11), utf8.len("") }, { 4, 2, 0, 0 })
  local offset = utf8.offset
  test.deepEqual({ offset(text, 3), offset(text, -1), offset(text, 0, 6), offset(text, 5) }, { 4, 7, 4, 11 })
  test.equal(offset(text, 6), nil)
  test.equal(offset(text, -5), nil)
  test.equal(offset("", -1), nil)
end)

test.it("notices bytes that are not UTF-8", function()
  for _, wrong in ipairs({ "\128", "\192\128", "\224\128\128", "\244\144\128\128", "\230\151", "\255" }) do
    test.deepEqual({ utf8.len("é" .. wrong) }, { [2] = 3 })
    test.errors(function()
      for _ in utf8.codes("é" .. wrong) do
        test.truthy(true)
      end
    end, "invalid UTF-8 code")
  end
  test.errors(function()
    utf8.char(1, 0x110000)
  end, "bad argument #2 to 'char' (value out of range)")
  test.errors(function()
    utf8.offset(text, 1, 3)
  end, "initial position is a continuation byte")
end)

test.it("gives way to a game's own module of that name", function()
  local folder = command.folder({ ["main.lua"] = 'print(require("utf8"))', ["utf8.lua"] = 'return "own"' })
  test.equal(command.run({ "run", folder }).stdout, "own\n")
end)
