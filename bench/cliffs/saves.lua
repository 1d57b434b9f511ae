-- Takes one step with a large save. scenes/cliffs.lua starts it.

package.path = "../?.lua"
local memory = require("harness.memory")
local storage = require("corsac.storage")

local step, count = ...
storage.setIdentity("bench")
local things = {}
for i = 1, step == "load" and 0 or tonumber(count) do
  things[i] = { id = i, name = "thing" .. i, x = i * 0.37, y = i % 977, alive = true, tags = { "a" } }
end

local start = os.clock()
if step == "load" then
  storage.load("things")
else
  storage.save("things", things)
end
print(("bench.seconds=%f\nbench.peak=%s"):format(os.clock() - start, memory.mebibytes(memory.peak())))
