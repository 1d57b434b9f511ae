-- corsac run tests/jit -- FIRST LAST [--trace]: runs the random programs of those seeds, interpreted and then compiled,
-- and fails if any gives two results. With --trace it names each seed first, which finds the one that crashes.

local ffi = require("ffi")
local makeProgram = require("programs")

local first, last, trace = tonumber(arg[1]), tonumber(arg[2]), arg[3] == "--trace"
assert(first and last, "give the first and the last seed: corsac run tests/jit -- 1 1000")

local clear, newTable, Point = require("table.clear"), require("table.new"), ffi.typeof("struct { double x; int y; }")

local function run(source)
  return select(2, pcall(assert(loadstring(source, "=program")), ffi, clear, newTable, Point))
end

local failed = 0
for seed = first, last do
  if trace then
    io.stderr:write("seed ", seed, "\n")
  end
  jit.off()
  jit.flush()
  local source, options = makeProgram(seed)
  local interpreted = run(source)
  assert(not interpreted:find("^program:"), ("seed %d is a faulty program: %s\n%s"):format(seed, interpreted, source))
  require("jit.opt").start(unpack(options))
  jit.on()
  local compiled = run(source)
  jit.off()
  if compiled ~= interpreted then
    failed = failed + 1
    local report = "seed %d, %s\n%s\ninterpreted: %s\ncompiled:    %s\n"
    print(report:format(seed, table.concat(options, " "), source, interpreted, tostring(compiled)))
    io.stdout:flush()
  end
end
print(("%d passed, %d failed"):format(last - first + 1 - failed, failed))
os.exit(failed == 0)
