-- Makes the native terrain from the options of terrain.new.

local Random = require("corsac.math.random")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local generator = require("corsac.terrain.generator")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "terrain")
local number, integer, boolean = check.number, check.integer, check.boolean

---@class corsac.TerrainMaterial
---@field color number[] of tops
---@field side? number[] of walls, ceilings and steep tops
---@field patches? number[] a second colour, that wanders over the tops
---@field beneath? string the material that digging and caves lay bare; itself by default
---@field glow? number 0 to 1
---@field grass? number tufts on each block, 0 to 8
---@field smooth? boolean blends into its neighbours, with brush marks and fringes; false for masonry
---@field tile? integer of the terrain's texture, along its rows from 0 at the top left
---@field sideTile? integer likewise, for walls and ceilings

---@class corsac.TerrainObject
---@field shape? "tree"|"pine"|"bush"|"rock"|"flower"|"crystal" "tree" by default
---@field mesh? corsac.Mesh instead of a shape; it stands on its origin
---@field on? string[] materials; { "grass" } by default
---@field colors? number[][] each copy takes one
---@field spacing? integer at most one grows in each square of this side; 6 by default
---@field density? number the share of those squares that have one; 0.5 by default
---@field clumps? number the width of the groves that they gather in
---@field scale? number each copy takes 0.7 to 1.3 times this
---@field glow? number 0 to 1
---@field inCaves? boolean on the floors under a roof, rather than in the open
---@field lowest? number of the ground under them
---@field highest? number likewise
---@field distance? number where they have shrunk away

---@class corsac.HeightMap
---@field path? string of a PNG or JPEG
---@field pixels? string|ffi.cdata* instead of a path: RGBA, top row first
---@field width? integer of the pixels
---@field height? integer likewise
---@field low? number the height of black; -16 by default
---@field high? number the height of white; 64 by default
---@field scale? number blocks along a pixel

---Gives the height at a corner of the grid, then optionally its material, and the floor and ceiling of up to two caves.
---@alias corsac.TerrainGenerator fun(x: integer, z: integer): number, string?, number?, number?, number?, number?

---@class corsac.TerrainOptions
---@field seed? integer 0 by default
---@field hills? number their height; 14 by default
---@field mountains? number their height; 110 by default
---@field cliffs? number the share of the land that rises in steps; 0.5 by default
---@field caves? number 0 to 1; 0.5 by default
---@field trees? number 0 to 1; 0.5 by default
---@field scale? number stretches the land sideways
---@field heightMap? string|corsac.HeightMap instead of the built-in land
---@field generator? corsac.TerrainGenerator likewise; workers run copies of it
---@field slopes? boolean false makes every top flat, at a whole height
---@field water? number|false the sea's level; 0 by default
---@field waterColor? number[] blue by default
---@field shallowColor? number[] turquoise by default
---@field wind? number[] along x and z; {1, 0.4} by default
---@field materials? table<string, corsac.TerrainMaterial> these add to the default ones, or replace them
---@field objects? corsac.TerrainObject[] instead of the default ones
---@field texture? corsac.Image holds the materials' tiles
---@field tiles? integer[] the texture's columns and rows
---@field radius? number of the planet; flat by default
---@field size? integer the world repeats after this many blocks, a multiple of 64; endless by default
---@field distance? number how far the land is drawn; 512 by default
---@field detail? number how far single blocks are; 96 by default
---@field workers? integer threads; by default they suit the processor
---@field uploadBytes? integer of new groups in one frame; 1 MiB by default
---@field blocking? boolean `draw` waits for every group that it needs; by default only when headless

local call = "terrain.new"
local none = {}

local checkOptions = check.options({
  "seed", "hills", "mountains", "cliffs", "caves", "trees", "scale", "heightMap", "generator", "slopes", "water",
  "waterColor", "shallowColor", "wind", "materials", "objects", "texture", "tiles", "radius", "size", "distance",
  "detail", "workers", "uploadBytes", "blocking",
})
local checkMaterial =
  check.options({ "color", "side", "patches", "beneath", "glow", "grass", "smooth", "tile", "sideTile" })
local checkObject = check.options({
  "shape", "mesh", "on", "colors", "spacing", "density", "clumps", "scale", "glow", "inCaves", "lowest", "highest",
  "distance",
})
local checkHeightMap = check.options({ "path", "pixels", "width", "height", "low", "high", "scale" })
local checkShape = check.choice({ "tree", "pine", "bush", "rock", "flower", "crystal" })

---@type any, any
local defaults, objectDefaults = ffi.new("corsac_terrain_options"), ffi.new("corsac_terrain_object")
C.corsac_terrain_defaults(defaults, objectDefaults)

---Copies those of the fields that are given.
---@param into any
---@param given table
---@param where string
---@param checked function
---@param names string[]
local function copy(into, given, where, checked, names)
  for _, name in ipairs(names) do
    into[name] = checked(given[name], where, name, into[name])
  end
end

---@param into any
---@param color any
---@param where string
---@param name string
local function copyColor(into, color, where, name)
  into[0], into[1], into[2] = check.color(color, where, name)
end

---@param recipe ffi.cdata*
---@param name any
---@param material any
local function addMaterial(recipe, name, material)
  local where = ("%s: material %q"):format(call, check.name(name, call, "a material's name"))
  local given = checkMaterial(material, where)
  ---@type any
  local into = ffi.new("corsac_terrain_material", { smooth = true })
  for _, part in ipairs({ "color", "side", "patches" }) do
    copyColor(into[part], given[part] or given.color, where, part)
  end
  copy(into, given, where, number, { "glow", "grass" })
  copy(into, given, where, integer, { "tile", "sideTile" })
  copy(into, given, where, boolean, { "smooth" })
  into.hasTile, into.hasSideTile = given.tile ~= nil, given.sideTile ~= nil
  native.check(C.corsac_terrain_add_material(recipe, name, check.name(given.beneath, where, "beneath", ""), into))
end

---@param recipe ffi.cdata*
---@param position integer
---@param rule any
local function addObject(recipe, position, rule)
  local where = ("%s: object %d"):format(call, position)
  local given = checkObject(rule, where)
  ---@type any
  local into = ffi.new("corsac_terrain_object", objectDefaults)
  copy(into, given, where, number, { "density", "clumps", "scale", "glow", "lowest", "highest", "distance" })
  copy(into, given, where, integer, { "spacing" })
  copy(into, given, where, boolean, { "inCaves" })
  into.shape, into.hasDistance = checkShape(given.shape, where, "shape", "tree"), given.distance ~= nil
  if given.mesh ~= nil and given.shape ~= nil then
    errors.raise(where .. ": there is both a shape and a mesh; pass one")
  end
  local on, colors = check.list(given.on, where, "on", { "grass" }), check.list(given.colors, where, "colors", none)
  local names, channels = ffi.new("const char*[?]", #on), ffi.new("double[?]", 3 * #colors)
  for i = 1, #on do
    names[i - 1] = check.name(on[i], where, ("on[%d]"):format(i))
  end
  for i = 1, #colors do
    copyColor(channels + 3 * (i - 1), colors[i], where, ("colors[%d]"):format(i))
  end
  local mesh = given.mesh ~= nil and check.object(given.mesh, "_mesh", where, "mesh") or nil
  native.check(C.corsac_terrain_add_object(recipe, into, mesh, names, #on, channels, #colors))
end

---@param recipe ffi.cdata*
---@param map any
local function setHeightMap(recipe, map)
  local where = call .. ": heightMap"
  local given = type(map) == "string" and { path = map } or checkHeightMap(map, where)
  local path = check.name(given.path, where, "path", given.pixels ~= nil and "" or nil)
  local pixels, width, height = nil, 0, 0
  if given.pixels == nil then
    if given.width ~= nil or given.height ~= nil then
      errors.raise(where .. ": width and height describe pixels, and a file has its own; stretch it with scale")
    end
  else
    width, height = integer(given.width, where, "width"), integer(given.height, where, "height")
    pixels = memory.bytes(given.pixels, 4 * math.max(width, 0) * math.max(height, 0), where, "pixels")
  end
  local low, high = number(given.low, where, "low", -16), number(given.high, where, "high", 64)
  local scale = number(given.scale, where, "scale", 1)
  native.check(C.corsac_terrain_set_height_map(recipe, path, pixels, width, height, low, high, scale))
end

---@param given table
---@return ffi.cdata*
local function plainOptions(given)
  ---@type any
  local into = ffi.new("corsac_terrain_options", defaults)
  into.seed = Random._whole(number(given.seed, call, "seed", 0), call, "seed")
  copy(into, given, call, number,
    { "hills", "mountains", "cliffs", "caves", "trees", "scale", "radius", "distance", "detail" })
  copy(into, given, call, integer, { "size", "workers", "uploadBytes" })
  copy(into, given, call, boolean, { "slopes", "blocking" })
  into.hasWater, into.hasBlocking, into.hasObjects = given.water ~= false, given.blocking ~= nil, given.objects ~= nil
  copy(into, given, call, number, { into.hasWater and "water" or nil })
  for _, name in ipairs({ "waterColor", "shallowColor" }) do
    if given[name] ~= nil then
      copyColor(into[name], given[name], call, name)
    end
  end
  for name, checked in pairs({ wind = number, tiles = integer }) do
    for i = 1, given[name] == nil and 0 or 2 do
      into[name][i - 1] = checked(check.table(given[name], call, name)[i], call, ("%s[%d]"):format(name, i))
    end
  end
  return into
end

---@param options? corsac.TerrainOptions
---@return ffi.cdata*
return function(options)
  local given = checkOptions(options, call)
  local plain = plainOptions(given)
  local recipe = native.own(C.corsac_terrain_recipe_new(), C.corsac_terrain_recipe_free)
  for name, material in pairs(check.table(given.materials, call, "materials", none)) do
    addMaterial(recipe, name, material)
  end
  for position, rule in ipairs(check.list(given.objects, call, "objects", none)) do
    addObject(recipe, position, rule)
  end
  if given.heightMap ~= nil then
    setHeightMap(recipe, given.heightMap)
  end
  if given.generator ~= nil then
    if type(given.generator) ~= "function" then
      check.wrong(given.generator, call, "generator", "a function of x and z")
    end
    local packed = generator.pack(given.generator)
    native.check(C.corsac_terrain_set_generator(recipe, packed, #packed))
  end
  local texture = given.texture ~= nil and check.object(given.texture, "_image", call, "texture") or nil
  return native.own(C.corsac_terrain_new(recipe, plain, texture), C.corsac_terrain_free)
end
