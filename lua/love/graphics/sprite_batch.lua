-- SpriteBatch.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local parts = require("love.graphics.parts")
local vertices = require("love.graphics.vertices")

local C, painter, placeQuad = core.C, core.painter, core.placeQuad
local check, integer, raise, ok = objects.check, arguments.integer, arguments.raise, native.check
local stateOf = objects.state

local SpriteBatch = objects.class("SpriteBatch", core.Drawable)
parts.addMethods(SpriteBatch, "SpriteBatch")

-- As love::Quad.
local records = ffi.typeof("struct { float x0, y0, x1, y1, x2, y2, u0, v0, u1, v1; uint32_t color, style; }*")
local recordBytes, layerShift = 48, 5

local function resize(batch, size)
  ok(C.corsac_love_buffer_resize(C.corsac_love_sprites_buffer(batch.sprites), size * recordBytes))
  native.charge(size * recordBytes)
  batch.size = size
end

-- With attributes of its own for each corner, it has to be drawn as a mesh.
local function meshOf(batch)
  if batch.mesh and batch.mesh.size == batch.size then
    return batch.mesh
  end
  local format = vertices.usualFormat(3)
  local sources = native.own(C.corsac_love_mesh_new(), C.corsac_love_mesh_free)
  local corners, indices, contents = vertices.new(format, 4 * batch.size), vertices.newBuffer(0)
  for name, source in pairs(batch.attached) do
    vertices.addSource(sources, name, source.vertices, source.attribute)
  end
  for _, attribute in ipairs(format) do
    if not batch.attached[attribute.name] then
      vertices.addSource(sources, attribute.name, corners, attribute)
    end
  end
  batch.mesh = { size = batch.size, sources = sources, corners = corners, indices = indices, contents = contents }
  batch.hasChanged = true
  return batch.mesh
end

local cornerOrder = { [0] = 0, 1, 2, 2, 1, 3 }

local function fillMesh(mesh, batch)
  local quads = ffi.cast(records, C.corsac_love_buffer_contents(C.corsac_love_sprites_buffer(batch.sprites)).bytes)
  ok(C.corsac_love_buffer_resize(mesh.indices, 6 * 4 * batch.count))
  local floats, words = mesh.corners.floats, ffi.cast("uint32_t*", mesh.corners.bytes)
  local indices = ffi.cast("uint32_t*", mesh.contents.bytes)
  local function corner(index, quad, x, y, u, v)
    local at = 6 * index
    floats[at], floats[at + 1], floats[at + 2], floats[at + 3] = x, y, u, v
    floats[at + 4], words[at + 5] = bit.rshift(quad.style, layerShift), batch.isColored and quad.color or 0xffffffff
  end
  for i = 0, batch.count - 1 do
    local quad = quads[i]
    corner(4 * i, quad, quad.x0, quad.y0, quad.u0, quad.v0)
    corner(4 * i + 1, quad, quad.x1, quad.y1, quad.u0, quad.v1)
    corner(4 * i + 2, quad, quad.x2, quad.y2, quad.u1, quad.v0)
    corner(4 * i + 3, quad, quad.x1 - quad.x0 + quad.x2, quad.y1 - quad.y0 + quad.y2, quad.u1, quad.v1)
    for k = 0, 5 do
      indices[6 * i + k] = 4 * i + cornerOrder[k]
    end
  end
  vertices.change(mesh.corners, 0, 4 * batch.count)
end

local function drawAsMesh(batch, first, count)
  for name, source in pairs(batch.attached) do
    if source.vertices.count < 4 * batch.count then
      raise(("Mesh with attribute '%s' attached to this SpriteBatch has too few vertices"):format(name))
    end
  end
  local mesh, triangles = meshOf(batch), 3
  if batch.hasChanged or mesh.count ~= batch.count then
    fillMesh(mesh, batch)
    batch.hasChanged, mesh.count = false, batch.count
  end
  local texture = batch.texture.base
  ok(C.corsac_love_mesh_draw(mesh.sources, painter, texture, triangles, 6 * first, 6 * count, 1, mesh.indices, 4, 0))
end

local function draw(batch)
  if batch.count == 0 then
    return
  end
  local first, count = parts.range(batch, batch.count)
  -- After `setColor()`, LÖVE leaves out the colours that sprites were given before.
  if batch.hasAttributes or batch.hasColors and not batch.isColored then
    drawAsMesh(batch, first, count)
  else
    ok(C.corsac_love_sprites_draw(batch.sprites, painter, batch.texture.base, first, count))
  end
end

function core.graphics.newSpriteBatch(object, size, usage)
  local call = "newSpriteBatch"
  local texture = check(object, "Texture", 1, call)
  size = integer(size, 2, call, 1000)
  core.readUsage(usage, 3, call, "dynamic")
  if size < 1 then
    raise("Invalid SpriteBatch size.")
  end
  local batch = {
    draw = draw,
    sprites = native.own(C.corsac_love_sprites_new(), C.corsac_love_sprites_free),
    texture = texture,
    textureObject = object,
    count = 0,
    color = -1,
    isColored = false,
    hasColors = false, -- some sprite may have been given one
    hasChanged = true, -- in more than its count
    attached = {},
  }
  resize(batch, size)
  return objects.new(SpriteBatch, batch)
end

---At the placement. The index counts from 0, and -1 adds a sprite.
local function put(batch, index, quad, layer)
  local texture = batch.texture
  if index < -1 or index >= batch.size then
    raise(("Invalid sprite index: %d"):format(index + 1))
  elseif texture.textureType == "array" then
    layer = layer or quad and quad.layer or 0
    core.checkLayer(texture, layer)
  elseif layer then
    raise("addLayer can only be called on a SpriteBatch that uses an Array Texture!")
  end
  if index == -1 then
    index = batch.count
    if index == batch.size then
      resize(batch, 2 * index)
    end
    batch.count = index + 1
  end
  local sprites, color = batch.sprites, batch.color
  if quad then
    local u0, v0, u1, v1 = quad.u0, quad.v0, quad.u1, quad.v1
    C.corsac_love_sprites_set(sprites, painter, index, color, layer or 0, quad.w, quad.h, u0, v0, u1, v1)
  else
    C.corsac_love_sprites_set(sprites, painter, index, color, layer or 0, texture.width, texture.height, 0, 0, 1, 1)
  end
  batch.hasChanged = true
  return index + 1
end

-- `add` and `setColor` know their own objects by `draw`, which spares the interpreter two calls.
function SpriteBatch:add(a, b, c, d, e, f, g, h, i, j)
  local batch = stateOf(self)
  if not (batch and batch.draw == draw) then
    batch = check(self, "SpriteBatch", 0, "add")
  end
  local direct, index, texture = core.direct, batch.count, batch.texture
  if direct and not (c or d or e or f or g or h or i) and index < batch.size then
    if direct.setSpriteAt(batch.sprites, index, batch.color, a, b, texture.width, texture.height) then
      batch.count = index + 1
      return index + 1
    end
  end
  return put(batch, -1, placeQuad(1, "add", a, b, c, d, e, f, g, h, i, j))
end

function SpriteBatch:set(index, a, b, c, d, e, f, g, h, i, j)
  local batch = check(self, "SpriteBatch", 0, "set")
  put(batch, integer(index, 1, "set") - 1, placeQuad(2, "set", a, b, c, d, e, f, g, h, i, j))
end

function SpriteBatch:addLayer(layer, a, b, c, d, e, f, g, h, i, j)
  local call = "addLayer"
  local batch = check(self, "SpriteBatch", 0, call)
  layer = integer(layer, 1, call) - 1
  return put(batch, -1, placeQuad(2, call, a, b, c, d, e, f, g, h, i, j), layer)
end

function SpriteBatch:setLayer(index, layer, a, b, c, d, e, f, g, h, i, j)
  local call = "setLayer"
  local batch = check(self, "SpriteBatch", 0, call)
  index, layer = integer(index, 1, call) - 1, integer(layer, 2, call) - 1
  put(batch, index, placeQuad(3, call, a, b, c, d, e, f, g, h, i, j), layer)
end

function SpriteBatch:clear()
  local batch = check(self, "SpriteBatch", 0, "clear")
  batch.count, batch.hasColors, batch.hasChanged = 0, batch.isColored, true
end

function SpriteBatch:setTexture(object)
  local batch, texture = check(self, "SpriteBatch", 0, "setTexture"), check(object, "Texture", 1, "setTexture")
  if texture.textureType ~= batch.texture.textureType then
    raise("Texture must have the same texture type as the SpriteBatch's previous texture.")
  end
  batch.texture, batch.textureObject = texture, object
end

function SpriteBatch:setColor(r, g, b, a)
  local batch = stateOf(self)
  if not (batch and batch.draw == draw) then
    batch = check(self, "SpriteBatch", 0, "setColor")
  end
  local direct, isColored = core.direct, r ~= nil
  batch.color = not isColored and -1
    or direct and direct.packColor(r, g, b, a or 1)
    or C.corsac_love_pack_color(core.color(1, "setColor", r, g, b, a))
  if isColored ~= batch.isColored then
    batch.isColored, batch.hasChanged, batch.hasColors = isColored, true, batch.count > 0 or isColored
  end
end

function SpriteBatch:getColor()
  local batch = check(self, "SpriteBatch", 0, "getColor")
  if batch.isColored then
    local color, band, rshift = batch.color, bit.band, bit.rshift
    return band(color, 255) / 255,
      band(rshift(color, 8), 255) / 255,
      band(rshift(color, 16), 255) / 255,
      rshift(color, 24) / 255
  end
end

function SpriteBatch:getCount()
  return check(self, "SpriteBatch", 0, "getCount").count
end

function SpriteBatch:getBufferSize()
  return check(self, "SpriteBatch", 0, "getBufferSize").size
end

function SpriteBatch:attachAttribute(name, object)
  local call = "attachAttribute"
  local batch = check(self, "SpriteBatch", 0, call)
  name = arguments.string(name, 1, call)
  local store = check(object, "Mesh", 2, call).vertices
  if store.count < 4 * batch.count then
    local text = "Mesh has too few vertices to be attached to this SpriteBatch (at least %d vertices are required)"
    raise(text:format(4 * batch.count))
  end
  batch.attached[name] = { vertices = store, attribute = vertices.attributeToAttach(store.format, name) }
  batch.hasAttributes, batch.mesh = true, nil
end
