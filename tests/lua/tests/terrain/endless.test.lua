-- Each game runs in a process of its own, so that a hang fails only its test.

local command = require("tests.support.command")
local test = require("corsac.test")

local function outputOf(source)
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      local function endless()
        return corsac.terrain.new({ distance = 16, workers = 1, blocking = false, generator = function(x)
          while x < 1000 do end
          return 0
        end })
      end
    ]] .. source,
  })
  local result =
    command.run({ "120", command.program, folder }, { program = "timeout", env = { XDG_DATA_HOME = folder } })
  test.equal(result.status, 0, result.stderr)
  return result.stdout
end

test.it("does not hold up a release, a collection or the exit", function()
  test.equal(outputOf([[
    local lands = { endless(), endless(), endless() }
    for _, land in ipairs(lands) do land:preload(0, 0) end
    os.execute("sleep 0.3")
    lands[1]:release()
    lands[2] = nil
    collectgarbage()
    print("freed")
  ]]), "freed\n")
end)

test.it("is an error in every call that waits for it, and the edits can still be saved", function()
  local output = outputOf([[
    local land = endless()
    land:dig(2000, 0, 0, 2)
    print(pcall(land.wait, land, 0, 0))
    print(pcall(land.heightAt, land, 0, 0))
    land:save("world")
    local mended = corsac.terrain.new({ generator = function() return 0 end })
    print(mended:load("world"), mended:heightAt(2000, 0))
  ]])
  test.match(output, "^" .. ("false\t[^\n]*generator has not returned from [^\n]*\n"):rep(2) .. "true\t%-2\n$")
end)

test.it("is an error in a game that only streams", function()
  test.includes(outputOf([[
    local land, ok, problem = endless(), true, nil
    while ok do
      os.execute("sleep 0.05")
      ok, problem = pcall(land.preload, land, 0, 0)
    end
    print(problem)
  ]]), "generator has not returned from")
end)
