local makeTerrain = require("corsac.terrain.options")

---A streamed, editable world of blocks. Block x, z is the column from x to x + 1 and from z to z + 1, and y is up.
---@class corsac.Terrain
---@field minHeight number the bottom of every world
---@field maxHeight number its top
---@cpp class terrain::Terrain <corsac/terrain.hpp>
---@cpp bytes 32 << 20
local Terrain = { _kind = "terrain", minHeight = -512, maxHeight = 512 }
Terrain.__index = Terrain

---A solid stretch of a block. Four heights are at (x, z), (x + 1, z), (x, z + 1) and (x + 1, z + 1).
---@class corsac.Span
---@field bottom? number|number[] the world's by default
---@field top number|number[] one height, or one for each corner
---@field material? string "rock" by default
---@cpp count bottom=4 top=4
---@cpp wanted bottom top "one height, or a list of four"

---Where a ray meets the ground or a solid object.
---@class corsac.TerrainHit
---@field position corsac.Vec3
---@field normal corsac.Vec3
---@field distance number from the ray's start
---@field x integer of the block, or of the one that an object stands on
---@field z integer likewise
---@field material string of that block
---@field object? integer if an object was hit, the number of its rule

---An upright shape. Its position is the middle of its underside.
---@class corsac.Body
---@field shape? "capsule"|"box" "capsule" by default
---@field radius? number half its width; 0.35 by default
---@field height? number 1.8 by default
---@field step? number the highest ledge that it walks up; 0.6 by default
---@field slope? number the steepest ground that it stands on; 0.9 radians by default

---@class corsac.TerrainLoadOptions
---@field otherGround? boolean loads edits that were made on other ground; each block keeps the heights that it had

---@class corsac.TerrainStats
---@field groups integer resident
---@field pending integer wanted, and not yet resident
---@field bytes integer of the resident groups' meshes
---@field drawnGroups integer by the last `draw`, before the view's frustum culls them
---@field ranges integer likewise
---@field triangles integer likewise
---@field editedBlocks integer that are kept as edits
---@field meshedGroups integer since the start
---@field meshingMs number that generating and meshing those took, summed over the workers

---Makes a world, which is generated around the camera as it is drawn.
---@param options? corsac.TerrainOptions
---@return corsac.Terrain
function Terrain.new(options)
  return (makeTerrain(options))
end

---Stops the workers and frees everything now. Any later use is an error.
function Terrain:release() end

---Moves the wind and the water on.
---@param dt number seconds
function Terrain:update(dt) end

---Streams the land round the current view's camera, and draws it. Call it once in each view.
---@param draw corsac.Draw
function Terrain:draw(draw) end

---Starts on what a camera at x, z needs.
---@param x number
---@param z number
---@return number share of it that is ready, from 0 to 1
function Terrain:preload(x, z) end

---Returns when all that a camera at x, z needs is ready.
---@param x number
---@param z number
---@param distance? number only as far as this
function Terrain:wait(x, z, distance) end

---Changes the option `wind`. Each is at most 4.
---@param x number
---@param z number
function Terrain:setWind(x, z) end

---What is loaded, what is waiting, and what the last `draw` drew.
---@return corsac.TerrainStats
function Terrain:stats() end

---The spans of the block that holds x, z, from the lowest up, each with four heights for its bottom and its top.
---@param x number
---@param z number
---@return corsac.Span[]
---@cpp floor x z
function Terrain:getBlock(x, z) end

---Replaces the column of ground at `x`, `z`.
---@param x number
---@param z number
---@param spans corsac.Span[] from the lowest up; none leaves a hole right through the world
---@cpp floor x z
---@cpp wanted spans "a list of spans, such as { { top = 4 } }"
function Terrain:setBlock(x, z, spans) end

---Returns the block to what the generator made.
---@param x number
---@param z number
---@cpp floor x z
function Terrain:resetBlock(x, z) end

---Removes a ball.
---@param x number
---@param y number
---@param z number
---@param radius number
---@overload fun(self, position: corsac.Vec, radius: number)
function Terrain:dig(x, y, z, radius) end

---Adds a ball.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param material string
---@overload fun(self, position: corsac.Vec, radius: number, material: string)
function Terrain:build(x, y, z, radius, material) end

---Clears every block that the box between two corners reaches into, between their heights.
---@param from corsac.Vec
---@param to corsac.Vec
function Terrain:digBox(from, to) end

---Fills every block that the box between two corners reaches into, between their heights.
---@param from corsac.Vec
---@param to corsac.Vec
---@param material string
function Terrain:buildBox(from, to, material) end

---The height of the highest top, or nil if there is none.
---@param x number
---@param z number
---@param below? number leaves out the tops above this, to find the floor of a cave
---@return number?
function Terrain:heightAt(x, z, below) end

---What the ground at a point is made of.
---@param x number
---@param y number
---@param z number
---@return string? material nil in the air
---@overload fun(self, position: corsac.Vec): string?
function Terrain:materialAt(x, y, z) end

---The height below which all air is under water.
---@return number? level of the sea, or nil if there is none
function Terrain:water() end

---A ray that starts in the ground hits at once.
---@param origin corsac.Vec
---@param direction corsac.Vec
---@param distance? number 1000 by default
---@return corsac.TerrainHit?
function Terrain:raycast(origin, direction, distance) end

---What shows at a point of the current view, given in the overlay's coordinates. It allows for the planet's curve.
---@param draw corsac.Draw
---@param x number
---@param y number
---@param distance? number 1000 by default
---@return corsac.TerrainHit?
function Terrain:pick(draw, x, y, distance) end

---Moves a body as far as it can go, sliding along walls and stepping up ledges.
---@param position corsac.Vec
---@param motion corsac.Vec
---@param body? corsac.Body
---@return corsac.Vec3 position, boolean grounded, boolean hitWall, boolean hitCeiling
function Terrain:move(position, motion, body) end

---Keeps the edits as NAME.terrain among the game's saves; see corsac.storage. A file that `load` would refuse is
---copied aside first.
---@param name string
function Terrain:save(name) end

---Replaces the edits with those saved. Edits that were made on other ground are an error.
---@param name string
---@param options? corsac.TerrainLoadOptions
---@return boolean found
function Terrain:load(name, options) end

---Returns every block to what the generator made.
function Terrain:clearEdits() end

return Terrain
