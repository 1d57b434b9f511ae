-- Makes the native terrain from the options of terrain.new.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local generator = require("corsac.terrain.generator")

---@class corsac.TerrainMaterial
---@field color corsac.Color of tops
---@field side? corsac.Color of walls, ceilings and steep tops
---@field patches? corsac.Color a second colour, that wanders over the tops
---@field beneath? string the material that digging and caves lay bare; itself by default
---@field glow? number 0 to 1
---@field grass? number tufts on each block, 0 to 8
---@field smooth? boolean blends into its neighbours, with brush marks and fringes; false for masonry
---@field tile? integer of the terrain's texture, along its rows from 0 at the top left
---@field sideTile? integer likewise, for walls and ceilings
---@cpp noun material

---@class corsac.TerrainObject
---@field shape? "tree"|"pine"|"bush"|"rock"|"flower"|"crystal" "tree" by default
---@field mesh? corsac.Mesh instead of a shape; it stands on its origin
---@field on? string[] materials; { "grass" } by default
---@field colors? corsac.Color[] each copy takes one
---@field spacing? integer at most one grows in each square of this side; 6 by default
---@field density? number the share of those squares that have one; 0.5 by default
---@field clumps? number the width of the groves that they gather in
---@field scale? number each copy takes 0.7 to 1.3 times this
---@field glow? number 0 to 1
---@field inCaves? boolean on the floors under a roof, rather than in the open
---@field lowest? number of the ground under them
---@field highest? number likewise
---@field distance? number where they have shrunk away
---@field solid? boolean it stops bodies and rays. By default trees, pines, rocks, and meshes that are a block tall do
---@cpp noun object

---@class corsac.HeightMap
---@field path? string of a PNG or JPEG
---@field pixels? string|ffi.cdata* instead of a path: RGBA, top row first
---@field width? integer of the pixels
---@field height? integer likewise
---@field low? number the height of black; -16 by default
---@field high? number the height of white; 64 by default
---@field scale? number blocks along a pixel
---@cpp skip pixels width height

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
---@field reflections? boolean the water mirrors what the picture shows, and not only the colours of the sky
---@field waterColor? corsac.Color blue by default
---@field shallowColor? corsac.Color turquoise by default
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
---@field blocking? boolean `draw` waits for every group that it needs; by default, if headless or holes would show
---@cpp skip generator
---@cpp wide seed
---@cpp count wind=2 tiles=2

---@param options? corsac.TerrainOptions
---@param packed? string the generator
---@param width? integer of the height map's pixels
---@param height? integer
---@param pixels? string|ffi.cdata*
---@return corsac.Terrain
---@cpp calls script::newTerrain <script/adapters/terrain.hpp>
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
---@cpp binary packed
---@cpp name "terrain.new"
local function newTerrain(options, packed, width, height, pixels) end

local call = "terrain.new"

---@param map any
---@return any width, any height, any pixels
local function pixelsOf(map)
  local where = call .. ": heightMap"
  if type(map) ~= "table" then
    return nil
  elseif map.pixels ~= nil then
    return check.integer(map.width, where, "width"), check.integer(map.height, where, "height"), map.pixels
  elseif map.width ~= nil or map.height ~= nil then
    errors.raise(where .. ": width and height describe pixels, and a file has its own; stretch it with scale")
  end
  return nil
end

---@param options? corsac.TerrainOptions
---@return corsac.Terrain
return function(options)
  local given = check.table(options, call, "options", {})
  for i, rule in ipairs(type(given.objects) == "table" and given.objects or {}) do
    if type(rule) == "table" and rule.mesh ~= nil and rule.shape ~= nil then
      errors.raise(("%s: object %d: there is both a shape and a mesh; pass one"):format(call, i))
    end
  end
  if given.generator ~= nil and type(given.generator) ~= "function" then
    check.wrong(given.generator, call, "generator", "a function of x and z")
  end
  return (newTerrain(options, given.generator and generator.pack(given.generator), pixelsOf(given.heightMap)))
end
