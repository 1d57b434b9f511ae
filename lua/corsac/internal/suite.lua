-- The tests that one file declares, and the running of them.

local report = require("corsac.internal.report")

---@class corsac.internal.Case
---@field name string
---@field body? function absent if the test is skipped
---@field reason? string why it is skipped

local suite = {
  ---@type corsac.internal.Case[]
  cases = {},
  ---@type function[]
  beforeEach = {},
  ---@type function[]
  afterEach = {},
  ---@type function[]
  afterAll = {},
  ---@type corsac.internal.Launch?
  host = nil,
}

---@type function[]
local deferred = {}

---Calls `cleanUp` after the test that is running, or outside a test after the file.
---@param cleanUp function
function suite.defer(cleanUp)
  table.insert(deferred, cleanUp)
end

---@param status string
---@param name string
---@param details? string
local function show(status, name, details)
  io.stdout:write(("  %-5s %s\n"):format(status, name))
  if details then
    io.stdout:write("        ", details:gsub("\n", "\n        ") .. "\n")
  end
  io.stdout:flush()
end

---Runs `bodies` until one fails, then all of `cleanUps`, then what was deferred beyond the first `kept`.
---@param bodies function[]
---@param cleanUps function[]
---@param kept number
---@param validationMessageCount fun(): integer
---@return string? failure the first
local function attempt(bodies, cleanUps, kept, validationMessageCount)
  local messagesBefore = validationMessageCount()
  local failure
  local function try(body)
    local ok, text = report.try(body)
    failure = failure or not ok and text or nil
  end
  for _, body in ipairs(bodies) do
    if not failure then
      try(body)
    end
  end
  for _, cleanUp in ipairs(cleanUps) do
    try(cleanUp)
  end
  while #deferred > kept do
    try(table.remove(deferred))
  end
  local messages = validationMessageCount() - messagesBefore
  return failure or messages > 0 and ("Vulkan validation reported %d message(s)"):format(messages) or nil
end

---@param declare function runs the file
---@param validationMessageCount fun(): integer
---@return integer passed, integer failed, integer skipped
function suite.run(declare, validationMessageCount)
  local passed, failed, skipped = 0, 0, 0
  local function succeeds(name, bodies, cleanUps, kept)
    local failure = attempt(bodies, cleanUps, kept, validationMessageCount)
    if failure then
      failed = failed + 1
      show("FAIL", name, failure)
    end
    return not failure
  end

  if not succeeds("(loading the file)", { declare }, {}, math.huge) then
    succeeds("(cleaning up)", {}, {}, 0)
    return passed, failed, skipped
  end
  for _, case in ipairs(suite.cases) do
    local bodies = { unpack(suite.beforeEach) }
    bodies[#bodies + 1] = case.body
    if not case.body then
      skipped = skipped + 1
      show("skip", case.reason and ("%s (%s)"):format(case.name, case.reason) or case.name)
    elseif succeeds(case.name, bodies, suite.afterEach, #deferred) then
      passed = passed + 1
      show("ok", case.name)
    end
  end
  succeeds("(afterAll)", {}, suite.afterAll, 0)
  return passed, failed, skipped
end

return suite
