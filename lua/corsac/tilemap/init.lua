-- Maps of the Tiled editor.

local json = require("corsac.json")
local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---@class corsac.tilemap.internal.Info
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field width number in pixels
---@field height number
---@field tileWidth integer
---@field tileHeight integer
---@field columns integer
---@field rows integer
---@field firstColumn integer 0 unless the map is infinite
---@field firstRow integer
---@field infinite boolean
---@field background? corsac.Color which is not drawn
---@field type string its class

---@class corsac.tilemap.internal.InfoRow: corsac.tilemap.internal.Info
---@field properties string

---Positions are in pixels from its top left corner, with y down. Columns and rows count from 0, as in Tiled. A layer
---is named by its own name, or with those of its groups, as in `"cave/walls"`.
---@class corsac.Tilemap
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field width number in pixels
---@field height number
---@field tileWidth integer
---@field tileHeight integer
---@field columns integer
---@field rows integer
---@field firstColumn integer 0 unless the map is infinite
---@field firstRow integer
---@field infinite boolean
---@field background? corsac.Color which is not drawn
---@field type string its class
---@field properties table<string, any>
---@cpp class Tilemap <corsac/tilemap.hpp>
---@cpp prefix map
---@cpp bytes double(self.bytes())
local Tilemap = { _kind = "map" }
Tilemap.__index = Tilemap

---@class corsac.tilemap.internal.Layer
---@field name string
---@field path string with the names of its groups
---@field type string its class
---@field kind "tiles"|"objects"|"image"|"group"
---@field visible boolean
---@field opacity number
---@field tint corsac.Color
---@field offset corsac.Vec2
---@field parallax corsac.Vec2

---@class corsac.tilemap.internal.LayerRow: corsac.tilemap.internal.Layer
---@field properties string

---A copy of a layer's settings, before those of its groups are applied.
---@class corsac.tilemap.Layer: corsac.tilemap.internal.Layer
---@field properties table<string, any>

---@class corsac.tilemap.LayerChanges
---@field visible? boolean
---@field opacity? number
---@field tint? corsac.Color
---@field offset? corsac.Vec2Like
---@field parallax? corsac.Vec2Like

---@class corsac.tilemap.Flips
---@field flipX? boolean
---@field flipY? boolean
---@field flipDiagonal? boolean it comes first. On a hexagonal map it turns the tile by 60 degrees instead
---@field turn120? boolean only on a hexagonal map

---@class corsac.tilemap.internal.Tile
---@field tileset string
---@field index integer in its tileset, where Tiled calls it the id
---@field type string its class

---@class corsac.tilemap.internal.TileRow: corsac.tilemap.internal.Tile
---@field properties string

---@class corsac.tilemap.Tile: corsac.tilemap.internal.Tile
---@field properties table<string, any>

---@class corsac.tilemap.internal.Object
---@field id integer
---@field name string
---@field type string its class
---@field layer string
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field x number what it turns about: its top left, or as a rule a tile's bottom left
---@field y number
---@field centerX number the middle of its shape
---@field centerY number
---@field width number
---@field height number
---@field angle number clockwise, in radians
---@field visible boolean
---@field tile integer a global id, or 0
---@field flipX boolean
---@field flipY boolean
---@field text string
---@field points number[] its outline on the map, whatever its shape: `{x1, y1, x2, y2, ...}`

---@class corsac.tilemap.internal.ObjectRow: corsac.tilemap.internal.Object
---@field properties string

---A copy of an object, with what its template and its tile give it. Its positions include its layer's offset.
---@class corsac.tilemap.Object: corsac.tilemap.internal.Object
---@field properties table<string, any>

---An object has to fit each part that is given.
---@class corsac.tilemap.ObjectFilter
---@field type? string
---@field name? string
---@field layer? string a layer or a group
---@field id? integer

---What is solid, and where it lies in a world.
---@class corsac.tilemap.SolidOptions
---@field layers? string|string[] all in these is solid; by default, collision shapes and what has the property `solid`
---@field area? corsac.Rect only the cells and objects whose middle is in this part of the map
---@field position? corsac.Vec2Like of the map's top left corner
---@field scale? number the world's units in a pixel; 1 by default
---@field yDown? boolean true by default, unless it is for a physics world whose gravity points towards -Y

---@class corsac.tilemap.ColliderOptions: corsac.tilemap.SolidOptions
---@field friction? number
---@field bounce? number
---@field sensor? boolean
---@field layer? string the world's layer that the body is in

---@param row any
---@return any
local function decoded(row)
  if row then
    row.properties = row.properties == "" and {} or json.decode(row.properties)
  end
  return row
end

---@param rows any[]
---@return any[]
local function allDecoded(rows)
  for _, row in ipairs(rows) do
    decoded(row)
  end
  return rows
end

---@return corsac.tilemap.internal.InfoRow
---@cpp calls tilemap::lua::info <script/adapters/tilemap.hpp>
function Tilemap:_info() end

local readSize = Tilemap["_refresh"]

function Tilemap:_refresh()
  readSize(self)
  self.background = nil
  for key, value in pairs(decoded(self:_info())) do
    self[key] = value
  end
end

---Advances its animated tiles, and brings its colliders up to date.
---@param dt number seconds
function Tilemap:update(dt) end

---@return corsac.tilemap.internal.LayerRow[]
---@cpp calls tilemap::lua::layers <script/adapters/tilemap.hpp>
function Tilemap:_layers() end

---From the bottom up, with each group before what it holds.
---@return corsac.tilemap.Layer[]
function Tilemap:layers()
  return (allDecoded(Tilemap._layers(self)))
end

---@param name string
---@return corsac.tilemap.internal.LayerRow
---@cpp calls tilemap::lua::layer <script/adapters/tilemap.hpp>
function Tilemap:_layer(name) end

---The first layer of that name.
---@param name string
---@return corsac.tilemap.Layer
function Tilemap:layer(name)
  return (decoded(Tilemap._layer(self, name)))
end

---Changes how a layer or a group is drawn.
---@param name string
---@param changes corsac.tilemap.LayerChanges
function Tilemap:setLayer(name, changes) end

---The global id of a cell's tile, which is 0 where there is none and outside the map.
---@param layer string
---@param column integer
---@param row integer
---@return integer id, boolean flipX, boolean flipY, boolean flipDiagonal, boolean turn120
function Tilemap:tile(layer, column, row) end

---Puts a tile in a cell, or with the id 0 empties it.
---@param layer string
---@param column integer
---@param row integer
---@param id integer
---@param flips? corsac.tilemap.Flips
function Tilemap:setTile(layer, column, row, id, flips) end

---The global id of a tileset's tile.
---@param tileset string its name
---@param index integer the id that Tiled shows for the tile
---@return integer id
function Tilemap:tileId(tileset, index) end

---@param id integer
---@return corsac.tilemap.internal.TileRow
---@cpp calls tilemap::lua::tileInfo <script/adapters/tilemap.hpp>
function Tilemap:_tileInfo(id) end

---What a tile's tileset says of it.
---@param id integer
---@return corsac.tilemap.Tile
function Tilemap:tileInfo(id)
  return (decoded(Tilemap._tileInfo(self, id)))
end

---A new image of a tile, for `draw:sprite`. An animated tile gives its current frame.
---@param id integer
---@return corsac.Image
function Tilemap:tileImage(id) end

---The cell that a point is in, which may be outside the map.
---@param x number
---@param y number
---@return integer column, integer row
---@overload fun(self, position: corsac.Vec2Like): integer, integer
function Tilemap:cellAt(x, y) end

---The middle of a cell.
---@param column integer
---@param row integer
---@return number x, number y
function Tilemap:cellCenter(column, row) end

---@param filter? corsac.tilemap.ObjectFilter
---@return corsac.tilemap.internal.ObjectRow[]
---@cpp calls tilemap::lua::objects <script/adapters/tilemap.hpp>
function Tilemap:_objects(filter) end

---The objects that fit, in the order of the file.
---@param filter? corsac.tilemap.ObjectFilter
---@return corsac.tilemap.Object[]
function Tilemap:objects(filter)
  return (allDecoded(Tilemap._objects(self, filter)))
end

---@param filter corsac.tilemap.ObjectFilter
---@return corsac.tilemap.internal.ObjectRow?
---@cpp calls tilemap::lua::object <script/adapters/tilemap.hpp>
function Tilemap:_object(filter) end

---The first object that fits, or nil.
---@param filter corsac.tilemap.ObjectFilter
---@return corsac.tilemap.Object?
function Tilemap:object(filter)
  return (decoded(Tilemap._object(self, filter)))
end

---Shows or hides a tile or text object, such as one that the game draws by itself.
---@param id integer
---@param visible boolean
function Tilemap:setObjectVisible(id, visible) end

---Makes one static body of all that is solid, with no seams. Its shapes follow later changes to the map.
---@param world corsac.physics2d.World
---@param options? corsac.tilemap.ColliderOptions
---@return corsac.physics2d.Body
function Tilemap:addColliders(world, options)
  return (physics.keep(world, native.forward(self, world, options):_bind()))
end

---The borders of the solid area, without lines and one-way platforms.
---@param options? corsac.tilemap.SolidOptions
---@return number[][] loops as `physics2d.outlines` gives them
---@cpp calls tilemap::lua::outlines <script/adapters/tilemap.hpp>
function Tilemap:outlines(options) end

---Gives the memory back now, and not when the map is collected. Any later use is an error.
function Tilemap:release() end

return Tilemap
