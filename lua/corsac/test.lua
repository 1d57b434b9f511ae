-- Declaring tests and asserting in them. `corsac test` runs them once the file has loaded.
--
-- Every assertion takes the actual value first, and last an optional note that is added to its failure.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local suite = require("corsac.internal.suite")

---Declares tests and asserts in them. An assertion takes the actual value first, and last an optional note.
---@class corsac.test
local test = {}

---@param value any
---@param call string
---@return function
local function checkFunction(value, call)
  if type(value) ~= "function" then
    check.wrong(value, call, "body", "a function")
  end
  return value
end

---Declares a test, which fails if `body` raises an error.
---@param name string
---@param body fun()
function test.it(name, body)
  table.insert(suite.cases, { name = check.string(name, "test.it", "name"), body = checkFunction(body, "test.it") })
end

---Lists a test as skipped, without running it.
---@param name string
---@param _body? fun()
function test.skip(name, _body)
  table.insert(suite.cases, { name = check.string(name, "test.skip", "name") })
end

---Gives `test.it`, or if `condition` holds a function like `test.skip`.
---@param condition any
---@param reason? string shown beside each skipped test
---@return fun(name: string, body: fun())
function test.skipIf(condition, reason)
  return not condition and test.it
    or function(name)
      table.insert(suite.cases, { name = check.string(name, "test.skipIf", "name"), reason = reason })
    end
end

---Runs `body` before each test of this file.
---@param body fun()
function test.beforeEach(body)
  table.insert(suite.beforeEach, checkFunction(body, "test.beforeEach"))
end

---Runs `body` after each test of this file, failed ones too.
---@param body fun()
function test.afterEach(body)
  table.insert(suite.afterEach, checkFunction(body, "test.afterEach"))
end

---Runs `body` after the last test of this file.
---@param body fun()
function test.afterAll(body)
  table.insert(suite.afterAll, checkFunction(body, "test.afterAll"))
end

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then
    local text = ("%q"):format(value:sub(1, 1000)):gsub("\\\n", "\\n")
    return #value > 1000 and ("%s... (%d bytes)"):format(text, #value) or text
  elseif type(value) == "number" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  return tostring(value)
end

---@param message string
---@param note any
local function fail(message, note)
  errors.raise(note == nil and message or ("%s: %s"):format(note, message))
end

---@param relation string
---@param holds fun(actual: any, expected: any): any
---@return fun(actual: any, expected: any, note?: string)
local function comparison(relation, holds)
  return function(actual, expected, note)
    local comparable, result = pcall(holds, actual, expected)
    if not (comparable and result) then
      fail(("expected %s %s %s"):format(show(actual), relation, show(expected)), note)
    end
  end
end

---`actual == expected`. For the contents of tables, use `deepEqual`.
test.equal = comparison("to equal", function(a, b)
  return a == b
end)
---`actual ~= expected`.
test.notEqual = comparison("to differ from", function(a, b)
  return a ~= b
end)
---`actual < expected`. NaN passes no comparison.
test.less = comparison("to be less than", function(a, b)
  return a < b
end)
---`actual <= expected`.
test.lessEqual = comparison("to be at most", function(a, b)
  return a <= b
end)
---`actual > expected`.
test.greater = comparison("to be greater than", function(a, b)
  return a > b
end)
---`actual >= expected`.
test.greaterEqual = comparison("to be at least", function(a, b)
  return a >= b
end)

---A string holds the plain text, or a list holds the item.
test.includes = comparison("to include", function(whole, part)
  if type(whole) == "string" then
    return whole:find(part, 1, true)
  end
  for _, item in ipairs(whole) do
    if item == part then
      return true
    end
  end
end)

---The value is neither nil nor false.
---@param value any
---@param note? string
function test.truthy(value, note)
  if not value then
    fail(("expected %s to be truthy"):format(show(value)), note)
  end
end

---The value is nil or false.
---@param value any
---@param note? string
function test.falsy(value, note)
  if value then
    fail(("expected %s to be falsy"):format(show(value)), note)
  end
end

---The numbers differ by at most the tolerance.
---@param actual number
---@param expected number
---@param tolerance? number 1e-6 by default
---@param note? string
function test.near(actual, expected, tolerance, note)
  tolerance = check.number(tolerance, "test.near", "tolerance", 1e-6)
  expected = check.number(expected, "test.near", "expected")
  local close = type(actual) == "number" and (actual == expected or math.abs(actual - expected) <= tolerance)
  if not close then
    fail(("expected %s to be within %s of %s"):format(show(actual), show(tolerance), show(expected)), note)
  end
end

---Describes the first place where two values differ.
---@param actual any
---@param expected any
---@param whole boolean whether keys that `expected` lacks are a difference
---@param path string
---@param seen table<table, table<table, true>> the pairs being compared, so that cycles end
---@return string?
local function difference(actual, expected, whole, path, seen)
  if type(actual) ~= "table" or type(expected) ~= "table" then
    return actual ~= expected
        and ("expected %s to equal %s%s"):format(show(actual), show(expected), path ~= "" and " at " .. path or "")
      or nil
  end
  seen[actual] = seen[actual] or {}
  if seen[actual][expected] then
    return nil
  end
  seen[actual][expected] = true
  for _, keys in ipairs({ expected, whole and actual or nil }) do
    for key in pairs(keys) do
      local step = type(key) == "string" and "." .. key or ("[%s]"):format(show(key))
      local found = difference(actual[key], expected[key], whole, path .. step, seen)
      if found then
        return found
      end
    end
  end
end

---Tables are equal if they hold equal values under the same keys.
---@param actual any
---@param expected any
---@param note? string
function test.deepEqual(actual, expected, note)
  local found = difference(actual, expected, true, "", {})
  if found then
    fail(found, note)
  end
end

local matchesPattern = comparison("to match", string.find)

---A string matches the Lua pattern, or a table has all the fields of `expected` and perhaps more.
---@param actual any
---@param expected string|table
---@param note? string
function test.match(actual, expected, note)
  if type(expected) == "string" then
    return matchesPattern(actual, expected, note)
  end
  local found = difference(actual, expected, false, "", {})
  if found then
    fail(found, note)
  end
end

---`body` raises an error. With `expected`, the error is exactly that, apart from its "file:line: " prefix.
---@param body fun()
---@param expected? any
---@param note? string
---@return any error without the prefix, for `test.includes` or `test.match`
function test.errors(body, expected, note)
  local ok, raised = pcall(checkFunction(body, "test.errors"))
  if ok then
    fail(expected == nil and "expected an error" or "expected the error " .. show(expected), note)
  end
  local bare = type(raised) == "string" and raised:gsub("^[^\n]-:%d+: ", "") or raised
  if expected ~= nil and bare ~= expected and raised ~= expected then
    fail(("expected the error %s, not %s"):format(show(expected), show(bare)), note)
  end
  return bare
end

---Starts a game headless, and leaves it waiting before its first frame. Until it is released, which the end of the
---test does, seeds, clocks and the order of `pairs` are the same in every run.
---@param subject? corsac.App|string|fun(...: string) an app, an entry file (`main.lua`), or a function that calls `run`
---@param options? corsac.TestGameOptions
---@return corsac.TestGame
function test.game(subject, options)
  return require("corsac.internal.test.game")._new(subject, options)
end

---The picture looks like the PNG at `path`. If not, NAME.actual.png and NAME.diff.png are written beside that.
---@param picture corsac.TestGame|corsac.Draw|corsac.Canvas|corsac.TestPixels
---@param path string relative to the project
---@param options? corsac.ImageOptions
function test.matchesImage(picture, path, options)
  require("corsac.internal.test.image")(picture, path, options)
end

return test
