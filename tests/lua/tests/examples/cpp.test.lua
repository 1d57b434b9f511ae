-- The C++ examples, which the build puts beside the corsac command.

local command = require("tests.support.command")
local corsac = require("corsac")
local examples = require("tests.support.examples")
local test = require("corsac.test")

local sources = assert(io.popen("ls ../../examples/cpp"))
for name in sources:read("*a"):gmatch("([%w_]+)%.cpp\n") do
  local program = command.program:gsub("[^/]*$", "examples/cpp/" .. name, 1)
  test.skipIf(not io.open(program), "it is not built")(name .. " looks like its picture", function()
    local path = command.folder() .. "/frame.png"
    local options = { "--headless", "--size", "256x144", "--frames", "20", "--validate", "--screenshot", path }
    local run = command.run(options, { program = program, folder = "../../examples/cpp" })
    test.equal(run.status, 0, run.stderr)
    examples.compare({ corsac.png.decode(command.read(path)) }, "cpp_" .. name)
  end)
end
sources:close()
