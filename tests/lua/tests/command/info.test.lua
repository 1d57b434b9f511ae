local command = require("tests.support.command")
local test = require("corsac.test")

test.it("lists the devices and marks the chosen one", function()
  local result = command.run({ "info" })
  test.equal(result.status, 0)
  test.match(result.stdout, "^Corsac %d.-\nLuaJIT .-\nDevice %d+: [^\n]+ %(chosen%)\n  [^\n]+, Vulkan 1%.%d")
end)

test.it("says so when --device matches nothing", function()
  local result = command.run({ "info", "--device", "no such device" })
  test.equal(result.status, 1)
  test.includes(result.stderr, "no such device")
end)

test.it("says what to install when there is no Vulkan driver", function()
  local absent = command.folder() .. "/absent.json"
  local result = command.run({ "info" }, { env = { VK_DRIVER_FILES = absent, VK_ICD_FILENAMES = absent } })
  test.equal(result.status, 1)
  test.includes(result.stderr, jit.os == "Windows" and "the maker of your GPU" or "mesa-vulkan-drivers")
end)
