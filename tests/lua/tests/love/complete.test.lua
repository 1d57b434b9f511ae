-- Every function and method of LÖVE exists here.

local both = require("tests.support.both")
local test = require("corsac.test")

local program = [[
  case("names", function()
    local names = {}
    local function add(prefix, owner)
      for name, value in pairs(owner) do
        names[prefix .. name] = type(value) == "function" and not name:find("^_") or nil
      end
    end
    add("love.", love)
    for name, module in pairs(love) do
      add("love." .. name .. ".", type(module) == "table" and not name:find("^_") and module or {})
    end
    for name, class in pairs(debug.getregistry()) do
      -- LÖVE keeps its modules there too.
      local isClass = type(name) == "string" and name:find("^%u") and type(class) == "table" and rawget(class, "typeOf")
      add(tostring(name) .. ":", isClass and class or {})
    end
    return names
  end)
]]

both.it("has every function and method", function()
  local options = { window = { 8, 8 }, audio = true }
  local theirs = both.run("love", program, options)[1].values[1]
  local ours = both.run("corsac", program, options)[1].values[1]
  local missing, count = {}, 0
  for name in pairs(theirs) do
    -- LÖVE keeps the methods of a DistanceJoint under the name of its base.
    local exists = ours[name] or ours[name:gsub("^Joint:", "DistanceJoint:")]
    missing[#missing + 1], count = not exists and name or nil, count + 1
  end
  table.sort(missing)
  test.greater(count, 900)
  test.equal(table.concat(missing, " "), "")
end)
