local Vec3 = require("corsac.math.vec3")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local makeTerrain = require("corsac.terrain.options")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "terrain")
local number, object, ok = check.number, check.object, native.check

local numbers, out = ffi.new("double[6]"), ffi.new("double[9]")
local spansOut = ffi.new("corsac_terrain_span[64]")

---A streamed, editable world of blocks. Block x, z is the column from x to x + 1 and from z to z + 1, and y is up.
---@class corsac.Terrain
---@field minHeight number the bottom of every world
---@field maxHeight number its top
---@field _terrain any
local Terrain = { _kind = "terrain", minHeight = -512, maxHeight = 512 }
Terrain.__index = Terrain

---A solid stretch of a block. Four heights are at (x, z), (x + 1, z), (x, z + 1) and (x + 1, z + 1).
---@class corsac.Span
---@field bottom? number|number[] the world's by default
---@field top number|number[] one height, or one for each corner
---@field material? string "rock" by default

---Where a ray meets the ground.
---@class corsac.TerrainHit
---@field position corsac.Vec3
---@field normal corsac.Vec3
---@field distance number from the ray's start
---@field x integer of the block
---@field z integer of the block
---@field material string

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
  local terrain = setmetatable({ _terrain = makeTerrain(options) }, Terrain)
  native.charge(32 * 2 ^ 20)
  return terrain
end

---Stops the workers and frees everything now. Any later use is an error.
function Terrain:release()
  C.corsac_terrain_release(object(self, "_terrain", "terrain:release", "self"))
end

---Moves the wind and the water on.
---@param dt number seconds
function Terrain:update(dt)
  ok(C.corsac_terrain_update(object(self, "_terrain", "terrain:update", "self"), number(dt, "terrain:update", "dt")))
end

---Streams the land round the current view's camera, and draws it. Call it once in each view.
---@param draw corsac.Draw
function Terrain:draw(draw)
  local call = "terrain:draw"
  ok(C.corsac_terrain_draw(object(self, "_terrain", call, "self"), object(draw, "_draw", call, "draw")))
end

---Starts on what a camera at x, z needs.
---@param x number
---@param z number
---@return number share of it that is ready, from 0 to 1
function Terrain:preload(x, z)
  local call = "terrain:preload"
  ok(C.corsac_terrain_preload(object(self, "_terrain", call, "self"), number(x, call, "x"), number(z, call, "z"), out))
  return out[0]
end

---Returns when all that a camera at x, z needs is ready.
---@param x number
---@param z number
---@param distance? number only as far as this
function Terrain:wait(x, z, distance)
  local call = "terrain:wait"
  local terrain = object(self, "_terrain", call, "self")
  x, z, distance = number(x, call, "x"), number(z, call, "z"), number(distance, call, "distance", math.huge)
  ok(C.corsac_terrain_wait(terrain, x, z, distance))
end

---Changes the option `wind`. Each is at most 4.
---@param x number
---@param z number
function Terrain:setWind(x, z)
  local call = "terrain:setWind"
  ok(C.corsac_terrain_set_wind(object(self, "_terrain", call, "self"), number(x, call, "x"), number(z, call, "z")))
end

local statNames =
  { "groups", "pending", "bytes", "drawnGroups", "ranges", "triangles", "editedBlocks", "meshedGroups", "meshingMs" }

---What is loaded, what is waiting, and what the last `draw` drew.
---@return corsac.TerrainStats
function Terrain:stats()
  ok(C.corsac_terrain_stats(object(self, "_terrain", "terrain:stats", "self"), out))
  local stats = {}
  for i, name in ipairs(statNames) do
    stats[name] = out[i - 1]
  end
  return stats
end

---@param self any
---@param x any
---@param z any
---@param call string
---@return ffi.cdata*, integer, integer
local function blockOf(self, x, z, call)
  return object(self, "_terrain", call, "self"), check.floor(x, call, "x"), check.floor(z, call, "z")
end

---The spans of the block that holds x, z, from the lowest up, each with four heights for its bottom and its top.
---@param x number
---@param z number
---@return corsac.Span[]
function Terrain:getBlock(x, z)
  local terrain, blockX, blockZ = blockOf(self, x, z, "terrain:getBlock")
  ok(C.corsac_terrain_get_block(terrain, blockX, blockZ, spansOut, out))
  local spans = {}
  for i = 1, out[0] do
    local low, high = spansOut[i - 1].bottom, spansOut[i - 1].top
    spans[i] = {
      bottom = { low[0], low[1], low[2], low[3] },
      top = { high[0], high[1], high[2], high[3] },
      material = ffi.string(spansOut[i - 1].material),
    }
  end
  return spans
end

local checkSpan = check.options({ "bottom", "top", "material" })

---@param into any
---@param heights any
---@param call string
---@param name string
local function readHeights(into, heights, call, name)
  local isList = type(heights) == "table"
  if isList and #heights ~= 4 then
    check.wrong(heights, call, name, "one height, or a list of four")
  end
  for corner = 1, 4 do
    into[corner - 1] = number(isList and heights[corner] or heights, call, name)
  end
end

---Replaces the column of ground at `x`, `z`.
---@param x number
---@param z number
---@param spans corsac.Span[] from the lowest up; none leaves a hole right through the world
function Terrain:setBlock(x, z, spans)
  local call = "terrain:setBlock"
  local terrain, blockX, blockZ = blockOf(self, x, z, call)
  if next(check.table(spans, call, "spans")) and #spans == 0 then
    check.wrong(spans, call, "spans", "a list of spans, such as { { top = 4 } }")
  end
  local all = ffi.new("corsac_terrain_span[?]", #spans)
  for i = 1, #spans do
    local span, into = checkSpan(check.table(spans[i], call, "a span"), call), all[i - 1]
    readHeights(into.bottom, span.bottom or Terrain.minHeight, call, "bottom")
    readHeights(into.top, span.top, call, "top")
    ffi.copy(into.material, check.name(span.material, call, "material", "rock"):sub(1, 65))
  end
  ok(C.corsac_terrain_set_block(terrain, blockX, blockZ, all, #spans))
end

---Returns the block to what the generator made.
---@param x number
---@param z number
function Terrain:resetBlock(x, z)
  ok(C.corsac_terrain_reset_block(blockOf(self, x, z, "terrain:resetBlock")))
end

---@param call string
---@param material string?
local function editBall(call, self, x, y, z, radius, material)
  local terrain = object(self, "_terrain", call, "self")
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  ok(C.corsac_terrain_edit_ball(terrain, x, y, z, number(radius, call, "radius"), material))
end

---Removes a ball.
---@param x number
---@param y number
---@param z number
---@param radius number
function Terrain:dig(x, y, z, radius)
  editBall("terrain:dig", self, x, y, z, radius, nil)
end

---Adds a ball.
---@param x number
---@param y number
---@param z number
---@param radius number
---@param material string
function Terrain:build(x, y, z, radius, material)
  editBall("terrain:build", self, x, y, z, radius, check.name(material, "terrain:build", "material"))
end

---Puts a vector that must be given into `numbers`.
---@param first integer
---@param vector any
---@param call string
---@param name string
local function readVector(first, vector, call, name)
  if type(vector) == "nil" then
    check.wrong(vector, call, name, "a vector such as {1, 2, 3}")
  end
  numbers[first], numbers[first + 1], numbers[first + 2] = check.vector(vector, call, name, 0, 0, 0)
end

---@param call string
---@param material string?
local function editBox(call, self, from, to, material)
  local terrain = object(self, "_terrain", call, "self")
  readVector(0, from, call, "from")
  readVector(3, to, call, "to")
  ok(C.corsac_terrain_edit_box(terrain, numbers, material))
end

---Clears every block that the box between two corners reaches into, between their heights.
---@param from corsac.Vec
---@param to corsac.Vec
function Terrain:digBox(from, to)
  editBox("terrain:digBox", self, from, to, nil)
end

---Fills every block that the box between two corners reaches into, between their heights.
---@param from corsac.Vec
---@param to corsac.Vec
---@param material string
function Terrain:buildBox(from, to, material)
  editBox("terrain:buildBox", self, from, to, check.name(material, "terrain:buildBox", "material"))
end

---@return number?
local function optional()
  return out[0] == out[0] and out[0] or nil
end

---The height of the highest top, or nil if there is none.
---@param x number
---@param z number
---@param below? number leaves out the tops above this, to find the floor of a cave
---@return number?
function Terrain:heightAt(x, z, below)
  local call = "terrain:heightAt"
  local terrain = object(self, "_terrain", call, "self")
  x, z, below = number(x, call, "x"), number(z, call, "z"), number(below, call, "below", math.huge)
  ok(C.corsac_terrain_height_at(terrain, x, z, below, out))
  return (optional())
end

---What the ground at a point is made of.
---@param x number
---@param y number
---@param z number
---@return string? material nil in the air
function Terrain:materialAt(x, y, z)
  local call = "terrain:materialAt"
  local terrain = object(self, "_terrain", call, "self")
  ok(C.corsac_terrain_material_at(terrain, number(x, call, "x"), number(y, call, "y"), number(z, call, "z")))
  local material = native.result()
  return material ~= "" and material or nil
end

---The height below which all air is under water.
---@return number? level of the sea, or nil if there is none
function Terrain:water()
  ok(C.corsac_terrain_water(object(self, "_terrain", "terrain:water", "self"), out))
  return (optional())
end

---@return corsac.TerrainHit?
local function hit()
  return optional() and {
    distance = out[0],
    position = Vec3.new(out[1], out[2], out[3]),
    normal = Vec3.new(out[4], out[5], out[6]),
    x = out[7],
    z = out[8],
    material = native.result(),
  }
end

---A ray that starts in the ground hits at once.
---@param origin corsac.Vec
---@param direction corsac.Vec
---@param distance? number 1000 by default
---@return corsac.TerrainHit?
function Terrain:raycast(origin, direction, distance)
  local call = "terrain:raycast"
  local terrain = object(self, "_terrain", call, "self")
  readVector(0, origin, call, "origin")
  readVector(3, direction, call, "direction")
  ok(C.corsac_terrain_raycast(terrain, numbers, number(distance, call, "distance", 1000), out))
  return (hit())
end

---What shows at a point of the current view, given in the overlay's coordinates. It allows for the planet's curve.
---@param draw corsac.Draw
---@param x number
---@param y number
---@param distance? number 1000 by default
---@return corsac.TerrainHit?
function Terrain:pick(draw, x, y, distance)
  local call = "terrain:pick"
  local terrain, view = object(self, "_terrain", call, "self"), object(draw, "_draw", call, "draw")
  x, y, distance = number(x, call, "x"), number(y, call, "y"), number(distance, call, "distance", 1000)
  ok(C.corsac_terrain_pick(terrain, view, x, y, distance, out))
  return (hit())
end

local checkBody = check.options({ "shape", "radius", "height", "step", "slope" })
local checkShape = check.choice({ "capsule", "box" })

---Moves a body as far as it can go, sliding along walls and stepping up ledges.
---@param position corsac.Vec
---@param motion corsac.Vec
---@param body? corsac.Body
---@return corsac.Vec3 position, boolean grounded, boolean hitWall, boolean hitCeiling
function Terrain:move(position, motion, body)
  local call = "terrain:move"
  local terrain, given = object(self, "_terrain", call, "self"), checkBody(body, call)
  readVector(0, position, call, "position")
  readVector(3, motion, call, "motion")
  ok(C.corsac_terrain_move(terrain, numbers, checkShape(given.shape, call, "shape", "capsule"),
    number(given.radius, call, "radius", 0.35), number(given.height, call, "height", 1.8),
    number(given.step, call, "step", 0.6), number(given.slope, call, "slope", 0.9)))
  return Vec3.new(numbers[0], numbers[1], numbers[2]), numbers[3] == 1, numbers[4] == 1, numbers[5] == 1
end

---Keeps the edits as NAME.terrain among the game's saves; see corsac.storage. A file that `load` would refuse is
---copied aside first.
---@param name string
function Terrain:save(name)
  local call = "terrain:save"
  ok(C.corsac_terrain_save(object(self, "_terrain", call, "self"), check.name(name, call, "name")))
end

local checkLoad = check.options({ "otherGround" })

---Replaces the edits with those saved. Edits that were made on other ground are an error.
---@param name string
---@param options? corsac.TerrainLoadOptions
---@return boolean found
function Terrain:load(name, options)
  local call = "terrain:load"
  local terrain = object(self, "_terrain", call, "self")
  local otherGround = check.boolean(checkLoad(options, call).otherGround, call, "otherGround", false)
  ok(C.corsac_terrain_load(terrain, check.name(name, call, "name"), otherGround, out))
  return out[0] == 1
end

---Returns every block to what the generator made.
function Terrain:clearEdits()
  ok(C.corsac_terrain_clear_edits(object(self, "_terrain", "terrain:clearEdits", "self")))
end

return Terrain
