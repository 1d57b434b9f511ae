local test = require("corsac.test")

-- Expects `call(...)` to raise an error that holds the text `part`.
return function(part, call, ...)
  local worked, problem = pcall(call, ...)
  test.truthy(not worked and tostring(problem):find(part, 1, true), ("%q in %s"):format(part, tostring(problem)))
end
