-- Scenes written as game code usually is: with objects, methods, `ipairs` and option tables. Neither side is tuned,
-- so a better figure has to come from the engine.

local ffi = require("ffi")
local things = require("harness.things")

local random = math.random

-- Gives the objects and their class, to which a scene may add methods.
local function entities(job)
  local width, height = job.width, job.height
  local Entity = {}
  Entity.__index = Entity

  function Entity:update(dt)
    self.pos.x, self.pos.y = (self.pos.x + self.vel.x * dt) % width, (self.pos.y + self.vel.y * dt) % height
    self.angle = self.angle + dt
  end

  local list = {}
  for i = 1, job.count do
    list[i] = setmetatable({
      pos = { x = random() * width, y = random() * height },
      vel = { x = random(-60, 60), y = random(-60, 60) },
      angle = random() * 6,
      color = { random(), random(), random() },
      kind = random(8),
    }, Entity)
  end
  return list, Entity
end

local function updateAndDraw(list)
  return function()
    for _, e in ipairs(list) do
      e:update(1 / 60)
    end
    for _, e in ipairs(list) do
      e:draw()
    end
  end
end

-- An opaque square of 16 px cells, whose blue tells them apart.
local function sheet(side)
  local bytes = ffi.new("uint8_t[?]", side * side * 4)
  for i = 0, side * side - 1 do
    local x, y = i % side, math.floor(i / side)
    bytes[i * 4], bytes[i * 4 + 1] = x % 16 * 16, y % 16 * 16
    bytes[i * 4 + 2], bytes[i * 4 + 3] = (x + y) / side * 127, 255
  end
  return { width = side, height = side, bytes = bytes }
end

-- Regular polygons, each a flat list of coordinates.
local function paths(job, points, radius)
  local list = {}
  for i = 1, job.count do
    local x, y, path = random() * job.width, random() * job.height, {}
    for k = 1, points do
      local angle = k / points * 2 * math.pi
      path[2 * k - 1], path[2 * k] = x + radius * math.cos(angle), y + radius * math.sin(angle)
    end
    list[i] = path
  end
  return list
end

local function idiom(name, make)
  return { { name = name, make = make } }
end

local objects =
  { name = "objects", title = "20,000 objects: method, `unpack`, push, move, turn, pop", count = 20000, ratio = 2.5 }

function objects.corsac(job, draw, assets)
  local list, Entity = entities(job)
  local image = things.corsacImage(assets, things.gem(1))
  function Entity:draw()
    draw:push2D()
    draw:translate2D(self.pos.x, self.pos.y)
    draw:rotate2D(self.angle)
    draw:setColor(unpack(self.color))
    draw:sprite(image, 0, 0)
    draw:pop2D()
  end
  return updateAndDraw(list)
end

objects.love = idiom("draw", function(job)
  local list, Entity = entities(job)
  local image = things.loveImage(things.gem(1))
  function Entity:draw()
    love.graphics.push()
    love.graphics.translate(self.pos.x, self.pos.y)
    love.graphics.rotate(self.angle)
    love.graphics.setColor(self.color)
    love.graphics.draw(image, -4, -4)
    love.graphics.pop()
  end
  return updateAndDraw(list)
end)

local objectsWithTables =
  { name = "objects-tables", title = "20,000 objects, with each colour passed as a table", count = 20000, ratio = 4 }

function objectsWithTables.corsac(job, draw, assets)
  local list, Entity = entities(job)
  local image = things.corsacImage(assets, things.gem(1))
  function Entity:draw()
    draw:push2D()
    draw:translate2D(self.pos.x, self.pos.y)
    draw:rotate2D(self.angle)
    draw:setColor(self.color)
    draw:sprite(image, 0, 0)
    draw:pop2D()
  end
  return updateAndDraw(list)
end

objectsWithTables.love, objectsWithTables.repeatsLove = objects.love, true

-- Gives a function that draws every tile of the map.
local function tiles(job, draw, assets)
  local cells, map = things.corsacImage(assets, sheet(256), { filter = "nearest" }):grid(16, 16), {}
  for i = 0, job.count - 1 do
    map[i] = random(256)
  end
  return function()
    for i = 0, job.count - 1 do
      draw:sprite(cells[map[i]], i % 256 * 16 + 8, math.floor(i / 256) % 256 * 16 + 8)
    end
  end
end

local tilemap =
  { name = "tilemap", title = "A still map of 256x256 tiles in two layers, scrolled", count = 131072, ratio = 2 }

function tilemap.corsac(job, draw, assets)
  local batch, scroll = assets:batch(), 0
  draw:beginBatch(batch)
  tiles(job, draw, assets)()
  draw:endBatch()
  return function()
    scroll = (scroll + 1) % 500
    draw:batch(batch, -scroll, -scroll)
  end
end

tilemap.love = idiom("static SpriteBatch", function(job)
  local image, scroll = things.loveImage(sheet(256)), 0
  image:setFilter("nearest", "nearest")
  local batch = love.graphics.newSpriteBatch(image, job.count, "static")
  for i = 0, job.count - 1 do
    local cell = random(256) - 1
    local quad = love.graphics.newQuad(cell % 16 * 16, math.floor(cell / 16) * 16, 16, 16, 256, 256)
    batch:add(quad, i % 256 * 16, math.floor(i / 256) % 256 * 16)
  end
  return function()
    scroll = (scroll + 1) % 500
    love.graphics.draw(batch, -scroll, -scroll)
  end
end)

-- LÖVE keeps the map in its batch here too.
local tileByTile = {
  name = "tile-by-tile",
  title = "A map of 256x256 tiles in two layers, each drawn in every frame",
  count = tilemap.count,
  love = tilemap.love,
  repeatsLove = true,
}

function tileByTile.corsac(job, draw, assets)
  local drawTiles, scroll = tiles(job, draw, assets), 0
  return function()
    scroll = (scroll + 1) % 500
    draw:push2D()
    draw:translate2D(-scroll, -scroll)
    drawTiles()
    draw:pop2D()
  end
end

-- LÖVE's smoothing makes a line wider than it was asked to be.
local polylines =
  { name = "polylines", title = "2,000 polylines of 20 points", count = 2000, ratio = 4, tolerance = 0.2 }

function polylines.corsac(job, draw)
  local list = paths(job, 20, 20)
  return function()
    for _, path in ipairs(list) do
      draw:polyline(path, { width = 2 })
    end
  end
end

polylines.love = idiom("line", function(job)
  local list = paths(job, 20, 20)
  love.graphics.setLineWidth(2)
  return function()
    for _, path in ipairs(list) do
      love.graphics.line(path)
    end
  end
end)

-- Corsac's polygons are antialiased, and LÖVE's have hard edges.
local polygons = { name = "polygons", title = "10,000 hexagons", count = 10000, ratio = 3, tolerance = 0.13 }

function polygons.corsac(job, draw)
  local list = paths(job, 6, 4)
  return function()
    for _, path in ipairs(list) do
      draw:polygon(path)
    end
  end
end

polygons.love = idiom("polygon", function(job)
  local list = paths(job, 6, 4)
  return function()
    for _, path in ipairs(list) do
      love.graphics.polygon("fill", path)
    end
  end
end)

local uniforms = { name = "uniforms", title = "5,000 sprites, each with its own uniform", count = 5000, ratio = 10 }

function uniforms.corsac(job, draw, assets)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  file:write("uniform float flash;\nvoid surface(inout Surface s) { s.color.rgb *= flash; }\n")
  file:close()
  local list, image, shader = entities(job), things.corsacImage(assets, things.gem(1)), assets:shader(path)
  os.remove(path)
  return function()
    draw:setShader(shader)
    for _, e in ipairs(list) do
      shader:set("flash", e.color[1])
      draw:sprite(image, e.pos.x, e.pos.y)
    end
    draw:clearShader()
  end
end

uniforms.love = idiom("send, draw", function(job)
  local list, image = entities(job), things.loveImage(things.gem(1))
  local shader = love.graphics.newShader([[
    extern float flash;
    vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return Texel(t, uv) * c * vec4(vec3(flash), 1); }
  ]])
  return function()
    love.graphics.setShader(shader)
    for _, e in ipairs(list) do
      shader:send("flash", e.color[1])
      love.graphics.draw(image, e.pos.x - 4, e.pos.y - 4)
    end
    love.graphics.setShader()
  end
end)

-- LÖVE's filtering takes in the texels next to a quad, and Corsac's stays inside the region.
local sheets = {
  name = "sheets",
  title = "20,000 sprites from eight 1024 px sheets, interleaved",
  count = 20000,
  ratio = 20,
  tolerance = 0.08,
}

function sheets.corsac(job, draw, assets)
  local list, cells, pixels = entities(job), {}, sheet(1024)
  for i = 1, 8 do
    cells[i] = things.corsacImage(assets, pixels):region(16 * i, 0, 8, 8)
  end
  return function()
    for _, e in ipairs(list) do
      draw:sprite(cells[e.kind], e.pos.x, e.pos.y)
    end
  end
end

sheets.love = idiom("draw", function(job)
  local list, images, quads, pixels = entities(job), {}, {}, sheet(1024)
  for i = 1, 8 do
    images[i], quads[i] = things.loveImage(pixels), love.graphics.newQuad(16 * i, 0, 8, 8, 1024, 1024)
  end
  return function()
    for _, e in ipairs(list) do
      love.graphics.draw(images[e.kind], quads[e.kind], e.pos.x - 4, e.pos.y - 4)
    end
  end
end)

-- Corsac rounds a clip to the nearest pixel, and LÖVE rounds it down.
local clips = { name = "clips", title = "2,000 clipped widgets", count = 2000, ratio = 6, tolerance = 0.08 }

function clips.corsac(job, draw)
  local list = entities(job)
  return function()
    for _, e in ipairs(list) do
      draw:setClip(e.pos.x, e.pos.y, 30, 14)
      draw:setColor(e.color[1], 0.3, 0.5)
      draw:rect(e.pos.x, e.pos.y, 40, 20)
    end
    draw:clearClip()
  end
end

clips.love = idiom("setScissor, rectangle", function(job)
  local list, graphics = entities(job), love.graphics
  return function()
    for _, e in ipairs(list) do
      graphics.setScissor(e.pos.x, e.pos.y, 30, 14)
      graphics.setColor(e.color[1], 0.3, 0.5)
      graphics.rectangle("fill", e.pos.x, e.pos.y, 40, 20)
    end
    graphics.setScissor()
  end
end)

local canvases = { name = "canvases", title = "200 small canvases redrawn and shown", count = 200, ratio = 3 }

function canvases.corsac(job, draw, assets)
  local list = entities(job)
  for _, e in ipairs(list) do
    e.canvas = assets:canvas(32, 32)
  end
  return function()
    for _, e in ipairs(list) do
      draw:beginView({ canvas = e.canvas, clear = { 0, 0, 0.5, 1 } })
      draw:rect(8, 8, 16, 16)
      draw:endView()
      draw:sprite(e.canvas, e.pos.x, e.pos.y)
    end
  end
end

canvases.love = idiom("setCanvas, draw", function(job)
  local list, graphics = entities(job), love.graphics
  for _, e in ipairs(list) do
    e.canvas = graphics.newCanvas(32, 32)
  end
  return function()
    for _, e in ipairs(list) do
      graphics.setCanvas(e.canvas)
      graphics.clear(0, 0, 0.5, 1)
      graphics.rectangle("fill", 8, 8, 16, 16)
      graphics.setCanvas()
      graphics.draw(e.canvas, e.pos.x - 16, e.pos.y - 16)
    end
  end
end)

-- The sides filter the shrunken image a little differently, Corsac with mipmaps. The single faint layer of a quick run
-- has so little contrast that a few levels of colour come to 5%.
local layers = { name = "layers", title = "20 full-screen translucent layers", count = 20, ratio = 1, tolerance = 0.08 }

function layers.corsac(job, draw, assets)
  local image = things.corsacImage(assets, sheet(1024))
  return function()
    draw:setColor(1, 1, 1, 0.3)
    for i = 1, job.count do
      draw:sprite(image, job.width / 2 + i, job.height / 2, 0, 1.4, 0.8)
    end
  end
end

layers.love = idiom("draw", function(job)
  local image = things.loveImage(sheet(1024))
  return function()
    love.graphics.setColor(1, 1, 1, 0.3)
    for i = 1, job.count do
      love.graphics.draw(image, job.width / 2 + i, job.height / 2, 0, 1.4, 0.8, 512, 512)
    end
  end
end)

local bunnies = { name = "bunnies", title = "20,000 sprites of 32 px, scaled by 0.9", count = 20000, ratio = 2.5 }

function bunnies.corsac(job, draw, assets)
  local list, image = entities(job), things.corsacImage(assets, sheet(32))
  return function()
    for _, e in ipairs(list) do
      e:update(1 / 60)
      draw:sprite(image, e.pos.x, e.pos.y, 0, 0.9)
    end
  end
end

bunnies.love = idiom("draw", function(job)
  local list, image = entities(job), things.loveImage(sheet(32))
  return function()
    for _, e in ipairs(list) do
      e:update(1 / 60)
      love.graphics.draw(image, e.pos.x, e.pos.y, 0, 0.9, 0.9, 16, 16)
    end
  end
end)

local scenes = { objects, tilemap, polylines, polygons, uniforms, sheets, clips, canvases, layers, bunnies }

local group =
  { name = "everyday", title = "The ten everyday scenes", scenes = scenes, meanRatio = 4, worstRatio = 1 }
for _, scene in ipairs(scenes) do
  scene.group = group
end

-- Other forms of two of them come first, and stay out of the mean.
return { objectsWithTables, tileByTile, unpack(scenes) }
