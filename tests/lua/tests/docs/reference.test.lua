-- The reference says what the annotations say, and those say what the modules and objects have at run time.

local command = require("tests.support.command")
local test = require("corsac.test")

-- Installed before the modules load, since they make their checks as they do.
local check = require("corsac.internal.check")
local optionLists = {}
for _, kind in ipairs({ "options", "openOptions" }) do
  local makeCheck = check[kind]
  check[kind] = function(names)
    local caller = debug.getinfo(2, "Sl")
    -- A ramp is a list, which no class describes.
    local isPublic = not caller.source:find("/internal/") and names[1] ~= "at"
    optionLists[names] = isPublic and caller.short_src .. ":" .. caller.currentline or nil
    return makeCheck(names)
  end
end

local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local expectNone = require("tests.support.markdown").expectNone
local samples = require("tests.support.samples")

local types = dofile("../../src/runtime/script/generator/annotations.lua").read("../../lua/corsac")

-- By name, the fields and functions of a class and of its parents.
local function membersOf(name)
  local members = types[name].parent and membersOf(types[name].parent) or {}
  for _, list in ipairs({ types[name].fields, types[name].functions }) do
    for _, member in ipairs(list) do
      members[member.name] = member
      members[member.name:match("^[^.]*")] = members[member.name:match("^[^.]*")] or { nested = true }
    end
  end
  return members
end

local function publicKeys(object)
  local keys = {}
  while type(object) == "table" do
    for key in pairs(object) do
      keys[key] = type(key) == "string" and not key:find("^_") or nil
    end
    local index = rawget(getmetatable(object) or {}, "__index")
    -- A class that looks its fields up with a function is its objects' metatable.
    object = type(index) == "function" and getmetatable(object) or index ~= object and index or nil
  end
  return keys
end

test.it("is current; ./dev docs renews it", function()
  local folder = command.folder()
  local result = command.run({ "../../tools/reference", "--", folder })
  test.equal(result.status, 0, result.stderr)
  test.equal(command.run({ "-ru", "../../docs/reference", folder }, { program = "diff" }).stdout, "")
end)

test.it("has every module, function and field that a game can reach, and no other", function()
  local problems, compared = {}, {}
  local function compare(name, object, isModule)
    local members = membersOf(name)
    for key in pairs(publicKeys(object)) do
      table.insert(problems, not members[key] and ("%s: %s has no annotation"):format(name, key) or nil)
    end
    for key, member in pairs(members) do
      local value = key:find(".", 1, true) and object[key:match("^[^.]*")][key:match("[^.]*$")] or object[key]
      -- A module that is also a class lacks the fields of its objects.
      if value == nil and not member.optional and (member.params or not isModule) then
        table.insert(problems, ("%s: %s is annotated but absent"):format(name, key))
      elseif isModule and types[member.type] and type(value) == "table" then
        compare(member.type, value, true)
      end
    end
    compared[name] = compared[name] or not isModule or not name:find("%.%u[^.]*$")
    compared[types[name].parent or name] = compared[types[name].parent or name] or compared[name]
  end

  for module in pairs(package.preload) do
    local name = module:match("^corsac%.(%w+)$")
    -- These two hold the parts of objects that `assets` makes.
    if name and name ~= "mesh" and name ~= "texture" then
      test.equal(corsac[name], require(module))
    end
  end
  compare("corsac", corsac, true)
  desktop.play({}, function(_, _, window)
    for name, object in pairs(samples(window)) do
      compare("corsac." .. name, object)
    end
  end)
  for name, class in pairs(types) do
    if #class.functions > 0 and not compared[name] and not name:find("^corsac%.internal") then
      table.insert(problems, name .. " needs an object in tests/support/samples.lua")
    end
  end
  expectNone(problems)
end)

test.it("has every option that a call accepts", function()
  for module in pairs(package.preload) do
    if module:find("^corsac%.") and not module:find("^corsac%.internal") then
      require(module)
    end
  end
  local problems, count = {}, 0
  for names, place in pairs(optionLists) do
    local fewest = names
    for class in pairs(types) do
      local members, missing = membersOf(class), {}
      for _, name in ipairs(names) do
        table.insert(missing, not members[name] and name or nil)
      end
      fewest = #missing < #fewest and missing or fewest
    end
    count = count + 1
    table.insert(problems, fewest[1] and ("%s: no class has %s"):format(place, table.concat(fewest, ", ")) or nil)
  end
  test.greater(count, 30)
  expectNone(problems)
end)

test.it("describes every function", function()
  local problems = {}
  for name, class in pairs(types) do
    for _, definition in ipairs(name:find("^corsac%.internal") and {} or class.functions) do
      table.insert(problems, definition.text == "" and definition.file .. ": " .. definition.name or nil)
    end
  end
  expectNone(problems)
end)
