local command = require("tests.support.command")
local test = require("corsac.test")

test.it("corsac.hpp includes every public header", function()
  local folder, included = "../../include/corsac", { ["corsac.hpp"] = true }
  for name in command.read(folder .. "/corsac.hpp"):gmatch("\n#include <corsac/(.-)>") do
    included[name] = true
  end
  local present = {}
  for name in command.run({ ".", "-name", "*.hpp" }, { program = "find", folder = folder }).stdout:gmatch("%./(%S+)") do
    present[name] = true
  end
  test.deepEqual(included, present)
end)
