local json = require("corsac").json
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

test.it("decodes every kind of value", function()
  local text = ' {"a": [1, -2.5, 1e3, true, false], "b": {"c": "d"}, "e": null, "": [[], {}]} '
  test.deepEqual(json.decode(text), { a = { 1, -2.5, 1000, true, false }, b = { c = "d" }, [""] = { {}, {} } })
  test.equal(json.decode("null"), nil)
  test.equal(json.decode('{"a": 1, "a": 2}').a, 2)
end)

test.it("reads escapes, pairs of surrogates and half pairs", function()
  test.equal(json.decode([["a\n\t\"\\\/\b\f\r\u0000\u00e9\u65E5\ud83e\udd8aé"]]), 'a\n\t"\\/\b\f\r\0é日🦊é')
  test.equal(json.decode([["\ud83ex\udd8a"]]), "\239\191\189x\239\191\189")
end)

test.it("rounds numbers as Lua does, and gives each back exactly", function()
  local random = require("corsac").math.Random.new(3)
  for _ = 1, 3000 do
    local number = (random:number() - 0.5) * 10 ^ random:integer(-30, 30)
    test.equal(json.decode(json.encode(number)), number)
    local text = ("%." .. random:integer(0, 17) .. "f"):format(random:number() * 10 ^ random:integer(0, 9))
    test.equal(json.decode(text), tonumber(text))
  end
  test.equal(json.decode("123456789012345678901234567890"), 123456789012345678901234567890)
  test.equal(json.decode("1e-999"), 0)
  test.equal(json.encode({ 2 ^ 53, 0.1, -7, 1e21 }), "[9007199254740992,0.1,-7,1e+21]")
end)

test.it("takes files with a byte-order mark, in UTF-8 or UTF-16", function()
  test.deepEqual(json.decode('\239\187\191{\r\n"a": 1\r\n}\r\n'), { a = 1 })
  test.deepEqual(json.decode('\255\254[\0"\0\233\0\62\216\138\221"\0]\0'), { "é🦊" })
  test.deepEqual(json.decode("\254\255\0[\0001\0]"), { 1 })
end)

test.it("takes comments and last commas only when it is lenient", function()
  local text = '// top\n{"a": [1, 2,], /* "b": 3, */ "c": "//",} // end'
  test.deepEqual(json.decode(text, { lenient = true }), { a = { 1, 2 }, c = "//" })
  refuses("line 1, column 1: JSON has no comments; remove it, or decode with the option lenient", json.decode, text)
end)

test.it("gives the line, the column and the cause of an error", function()
  for text, expected in pairs({
    [""] = "line 1, column 1: the text ends where a value should be",
    ['{\r\n  "é": tru\r\n}'] = 'line 2, column 8: there is "tru"; put a value there',
    ["[1,\r2,\n]"] = "line 2, column 2: nothing follows the comma",
    ["[1 2]"] = "column 4: there is \"2\"; put a comma or ] there",
    ["{a: 1}"] = "put a key in double quotes there",
    ['{"a" 1}'] = "put a colon there",
    ['["a\nb"]'] = "column 2: a string is not closed on its line",
    ['"\1"'] = "write it as \\u0001",
    ['"\255"'] = "column 2: a string is not UTF-8",
    ['"C:\\games"'] = "column 4: a backslash starts no escape",
    ['"\\u12"'] = "a backslash starts no escape",
    ["01"] = "needless 0",
    ["1."] = "ends where a digit should be",
    ["-"] = "ends where a digit should be",
    ["1e999"] = "a number is too large",
    ["NaN"] = 'there is "NaN"',
    ["1 1"] = "put the end of the text there",
    ["[1]\0"] = "put the end of the text there",
    [("["):rep(100000)] = "column 513: it is nested over the limit of 512 deep",
  }) do
    refuses(expected, json.decode, text)
  end
  test.equal(#json.encode(json.decode(("["):rep(512) .. ("]"):rep(512))), 1024)
end)

test.it("raises errors at the game's line, and names a file", function()
  local _, problem = pcall(function()
    json.decode("{", { name = "level.json" })
  end)
  test.truthy(problem:find("json.test.lua:%d+: level.json: line 1, column 2"), problem)
  refuses('json.load: "absent.json": there is no such file', json.load, "absent.json")
  refuses("tests/data/json.test.lua: line 1, column 1", json.load, "tests/data/json.test.lua")
end)

test.it("encodes with sorted keys, on one line or indented", function()
  local value = { b = { 1, { z = false } }, a = 'x"\n\1é', c = {} }
  test.equal(json.encode(value), '{"a":"x\\"\\n\\u0001é","b":[1,{"z":false}],"c":[]}')
  test.equal(json.encode({ a = { 1, {} } }, { indent = 2 }), '{\n  "a": [\n    1,\n    []\n  ]\n}')
  test.deepEqual(json.decode(json.encode(value)), value)
end)

test.it("keeps nulls and empty objects through a round trip", function()
  local text = '{"a":[null,1,null],"b":{},"c":[],"d":null}'
  test.equal(json.encode(json.decode(text, { null = json.null })), text)
  test.equal(json.encode(json.decode("[1,null,3]")), "[1,null,3]")
  test.equal(json.encode({ json.object() }), "[{}]")
end)

test.it("says where in a table is what JSON cannot hold", function()
  local cycle = {}
  cycle.self = cycle
  refuses("json.encode: value.a[2] is a function", json.encode, { a = { 1, print } })
  refuses("value.x is nan", json.encode, { x = 0 / 0 })
  refuses("value[1] holds bytes that are not UTF-8", json.encode, { "\255" })
  refuses("value has both numbers and strings for keys", json.encode, { 1, a = 2 })
  refuses("value has the key 0", json.encode, { [0] = 1 })
  refuses("value has a boolean for a key", json.encode, { [true] = 1 })
  refuses("too many gaps", json.encode, { [1e9] = 1 })
  refuses("look for a table that holds itself", json.encode, cycle)
end)
