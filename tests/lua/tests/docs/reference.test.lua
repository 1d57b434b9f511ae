-- The reference says what the annotations say, and those say what the modules and objects have at run time.

local command = require("tests.support.command")
local test = require("corsac.test")

-- Installed before the modules load, since they make their checks as they do.
local check = require("corsac.internal.check")
local optionLists, makeCheck = {}, check.options
function check.options(names)
  local caller = debug.getinfo(2, "Sl")
  optionLists[names] = not caller.source:find("/internal/") and caller.short_src .. ":" .. caller.currentline or nil
  return makeCheck(names)
end

local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local expectNone = require("tests.support.markdown").expectNone
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")

local types = dofile("../../tools/reference/annotations.lua").read("../../lua/corsac")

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

-- One object of each class that is not a module.
local function samples(window)
  local draw, assets = picture.newDraw(4)
  local folder = command.folder({
    ["a.glsl"] = "void surface(inout Surface s) {}",
    ["a.cube"] = "LUT_3D_SIZE 2\n" .. ("0 0 0\n"):rep(8),
    ["a.vox"] = "VOX \150\0\0\0MAIN\0\0\0\0\44\0\0\0SIZE\12\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
      .. "XYZI\8\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1",
    ["a.wav"] = "RIFF\44\0\0\0WAVEfmt \16\0\0\0\1\0\1\0\68\172\0\0\136\88\1\0\2\0\16\0data\8\0\0\0\0\0\0\0\0\0\0\0",
  })
  local model = assets:model(gltf.write(function(accessor)
    return { nodes = { { mesh = 0 } }, meshes = { { primitives = { gltf.square(accessor) } } } }
  end))
  local texture, sound = assets:texture(1, 1, "rgba"), assets:sound({ 0 })
  local road, land = corsac.track.builder():straight(4):build(), require("tests.support.terrain").flat()
  local scene = corsac.voxel.loadScene(folder .. "/a.vox")
  return {
    Assets = assets,
    Bounds = model:bounds(),
    Canvas = assets:canvas(1, 1),
    Draw = draw,
    DrawStats = draw:stats(),
    Emitter = corsac.emitter.new(),
    Font = draw:font(),
    Image = texture:region(0, 0, 1, 1),
    Input = corsac.input.new(),
    LightMap = corsac.sky.lightMap({ sun = { 1, 1, 1 } }),
    Load = assets:loader():sound(folder .. "/a.wav"),
    Loader = assets:loader(),
    Lut = assets:lut(folder .. "/a.cube"),
    Mesh = assets:cube(),
    Mist = corsac.mist.new(),
    Model = model,
    Modifiers = corsac.input.new():modifiers(),
    Music = assets:music(folder .. "/a.wav"),
    Noise = corsac.math.Noise.new(),
    Palette = corsac.sky.palette(12),
    Pose = model:pose(),
    Random = corsac.math.Random.new(1),
    Shader = assets:shader(folder .. "/a.glsl"),
    Sound = sound,
    Terrain = land,
    TerrainHit = land:raycast({ 0, 9, 0 }, { 0, -1, 0 }),
    TerrainStats = land:stats(),
    TestGame = test.game({}, { width = 4, height = 4 }),
    Texture = texture,
    Vec2 = corsac.math.Vec2.new(),
    Vec3 = corsac.math.Vec3.new(),
    Voice = sound:play(),
    Window = window,
    ["track.Block"] = road.blocks[1],
    ["track.Builder"] = corsac.track.builder(),
    ["track.Craft"] = corsac.track.craft(),
    ["track.Track"] = road,
    ["track.View"] = road:view(),
    ["voxel.Instance"] = scene.instances[1],
    ["voxel.Model"] = scene.models[1],
    ["voxel.Scene"] = scene,
  }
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
      table.insert(problems, name .. " needs an object among this test's samples")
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
