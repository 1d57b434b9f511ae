local both = require("tests.support.both")
local start = require("tests.support.love_pictures")

both.test("quads, sprite batches and meshes behave as LÖVE's do", start .. [[
local image = pattern()
local layers = g.newArrayImage({ patternData(0), patternData(1) })

case("quads", function()
  local a, b, c = g.newQuad(1, 2.5, 3, 4, image), g.newQuad(1, 2, 3, 4, 2, layers), g.newQuad(1, 2, 3, 4, 5, 6, 7)
  b:setViewport(4, 3, 2, 1, 16, 32)
  return { a:getViewport() }, { a:getTextureDimensions() }, b:getLayer(), { b:getTextureDimensions() }, c:getLayer(),
    { c:getTextureDimensions() }, fails(g.newQuad, 1, 2, 3, 4), fails(g.drawLayer, image, 1),
    fails(g.drawLayer, layers, 3)
end)

pictures("draw and drawLayer", function()
  local quad = g.newQuad(2, 1, 4, 6, image)
  g.draw(image)
  g.draw(image, 10.5, 0.5)
  g.draw(image, quad, 22, 0)
  g.draw(image, 40.1, 10.2, 0.5, 2, -1, 4, 4, 0.2, 0.1)
  g.draw(image, quad, love.math.newTransform(2, 12, 0, 3))
  g.setColor(1, 0.5, 0.5, 0.8)
  g.draw(layers, 20, 30)
  g.drawLayer(layers, 2, quad, 30, 30, 0, 2)
  g.draw(layers, g.newQuad(0, 0, 8, 8, 2, layers), 44, 30)
end)

case("a sprite batch's methods", function()
  local batch = g.newSpriteBatch(image, 2, "static")
  local ids = { batch:add(), batch:add(1, 2), batch:add(g.newQuad(0, 0, 1, 1, image)) }
  local plain = { batch:getColor() }
  batch:setColor(0.5, 2, 0.25)
  batch:setDrawRange(2, 9)
  return ids, plain, { batch:getColor() }, batch:getCount(), batch:getBufferSize(), { batch:getDrawRange() },
    batch:getTexture() == image, fails(batch.set, batch, 9), fails(batch.addLayer, batch, 1),
    fails(batch.setTexture, batch, layers), fails(batch.setDrawRange, batch, 0, 1), fails(g.newSpriteBatch, image, 0),
    fails(batch.attachAttribute, batch, "a", g.newMesh(3)), fails(batch.attachAttribute, batch, "a", g.newMesh(12))
end)

pictures("small sprite batches", function()
  local batch, layered = g.newSpriteBatch(image), g.newSpriteBatch(layers)
  batch:add(0, 0)
  batch:setColor(1, 0, 1, 0.8)
  local id = batch:add(10, 0)
  g.setColor(1, 1, 0.5)
  g.draw(batch, 2, 2)
  batch:set(id, g.newQuad(0, 0, 4, 4, image), 10, 0, 0, 2)
  g.draw(batch, 2, 12)
  batch:setColor()
  g.draw(batch, 2, 22)
  batch:setDrawRange(2, 1)
  g.draw(batch, 2, 32)
  layered:addLayer(2, 0, 0)
  layered:add(10, 0)
  g.draw(layered, 30, 2)
  local colors = g.newMesh({ { "VertexColor", "byte", 4 } }, 8)
  for i = 1, 8 do
    colors:setVertex(i, i % 2, 1, i / 8, 1)
  end
  layered:attachAttribute("VertexColor", colors)
  g.draw(layered, 30, 12, 0, 1.5)
end)

local map = g.newSpriteBatch(image)
for i = 0, 19999 do
  map:add(g.newQuad(i % 7, i % 5, 2, 2, image), i % 100 * 2, math.floor(i / 100) * 2)
end
for frame = 1, 5 do
  picture("a large batch that is mostly out of sight, in frame " .. frame, function()
    g.draw(map, -20 * frame, -75 * frame)
    if frame == 4 then
      map:set(15050, 100, 310)
      g.draw(map, -80, -300)
    end
  end)
end

case("a mesh's vertices", function()
  local format = { { "VertexPosition", "float", 3 }, { "a", "unorm16", 2 }, { "b", "byte", 4 } }
  local mesh, usual = g.newMesh(format, { { 1, 2, 3, 0.5, 2, 0.25 }, {}, {} }, "strip"), g.newMesh(2)
  mesh:setVertex(2, 4, 5, 6, 0.1)
  mesh:setVertexAttribute(3, 3, 0.1, 0.2, -1)
  usual:setVertices({ { 1, 2, 3, 4, 0.5 } }, 2)
  local copy = g.newMesh({ { "x", "float", 1 } }, love.data.newByteData(love.data.pack("string", "fff", 1, 2, 3)))
  copy:setVertices(love.data.newByteData(love.data.pack("string", "f", 9)), 2)
  return { mesh:getVertex(1) }, { mesh:getVertex(2) }, { mesh:getVertexAttribute(3, 3) }, { usual:getVertex(1) },
    { usual:getVertex(2) }, mesh:getVertexFormat(), usual:getVertexFormat(), mesh:getDrawMode(), usual:getDrawMode(),
    copy:getVertexCount(), copy:getVertex(2), copy:getVertex(3), select("#", mesh:getTexture())
end)

case("a mesh's map and attachments", function()
  local mesh, other = g.newMesh(4), g.newMesh({ { "extra", "float", 4 } }, 4)
  local none = mesh:getVertexMap()
  mesh:setVertexMap(1, 3, 4)
  local listed = mesh:getVertexMap()
  mesh:setVertexMap(love.data.newByteData("\1\0\2\0"), "uint16")
  mesh:attachAttribute("VertexColor", other, "pervertex", "extra")
  mesh:setAttributeEnabled("VertexColor", false)
  return none, listed, mesh:getVertexMap(), mesh:isAttributeEnabled("VertexColor"),
    fails(other.attachAttribute, other, "VertexColor", mesh), mesh:detachAttribute("VertexColor"),
    mesh:detachAttribute("VertexColor"), mesh:isAttributeEnabled("VertexColor")
end)

case("a mesh's errors", function()
  local mesh = g.newMesh(3)
  return fails(g.newMesh, 0), fails(g.newMesh, "a"), fails(g.newMesh, { { "a", "byte", 3 } }, 1),
    fails(g.newMesh, { { "a", "float", 5 } }, 1), fails(g.newMesh, { { "a", "int", 1 } }, 1),
    fails(g.newMesh, { { "a", "float", 1 }, { "a", "float", 1 } }, 1), fails(g.newMesh, 3, "lines"),
    fails(mesh.setVertex, mesh, 4), fails(mesh.getVertexAttribute, mesh, 1, 4), fails(mesh.setVertexMap, mesh, 1, 4),
    fails(mesh.setVertices, mesh, { {}, {} }, 3), fails(mesh.setVertices, mesh, {}, 4),
    fails(mesh.isAttributeEnabled, mesh, "b"), fails(g.draw, g.newMesh({ { "a", "float", 1 } }, 3))
end)

pictures("draw modes, maps and ranges", function()
  local mesh = g.newMesh({
    { 0, 0, 0, 0, 1, 0, 0 }, { 12, 1, 1, 0 }, { 13, 12, 1, 1 }, { 1, 14, 0, 1, 0, 1, 0, 0.5 }, { -1, 9 }, { 4, 20 },
  })
  g.setPointSize(2)
  for i, mode in ipairs({ "fan", "strip", "triangles", "points" }) do
    mesh:setDrawMode(mode)
    g.draw(mesh, 15 * i - 13, 2)
  end
  mesh:setDrawMode("triangles")
  mesh:setTexture(image)
  mesh:setVertexMap({ 1, 2, 3, 1, 3, 4 })
  g.draw(mesh, 2, 26)
  mesh:setDrawRange(4, 100)
  mesh:setVertex(4, 0, 20)
  g.setColor(1, 1, 0)
  g.draw(mesh, 20, 26)
end)

picture("one mesh many times, with changes between", function()
  local mesh = g.newMesh({ { 0, 0 }, { 6, 0, 1, 0 }, { 6, 6, 1, 1 }, { 0, 6, 0, 1 } })
  for i, change in ipairs({
    function() g.setColor(1, 0.5, 0) end,
    function() mesh:setVertex(3, 4, 4, 1, 1) end,
    function() mesh:setTexture(image) end,
    function() image:setFilter("nearest") end,
    function() g.setBlendMode("add") end,
    function() g.rectangle("fill", 40, 0, 20, 4) end,
    function() mesh:setDrawRange(1, 3) end,
    function() mesh:setAttributeEnabled("VertexTexCoord", false) end,
    function() g.setMeshCullMode("back") end,
  }) do
    g.draw(mesh, 7 * i - 7, 2)
    change()
    g.draw(mesh, 7 * i - 7, 10)
  end
  image:setFilter("linear")
end)

local grid = g.newMesh(600, "triangles")
for frame = 1, 5 do
  picture("a large mesh that changes between draws, in frame " .. frame, function()
    for pass = 0, frame % 2 do
      for i = 1, 3 do
        grid:setVertex(30 * frame + i, 10 * frame + (i == 2 and 8 or 0), pass * 4 + (i == 3 and 8 or 0))
      end
      g.draw(grid, 0, 20 * pass)
    end
  end)
end

pictures("instances and attributes of a shader's own", function()
  g.setShader(g.newShader([=[
    attribute vec2 place; attribute vec4 missing;
    vec4 position(mat4 m, vec4 p) { return m * (p + vec4(place * missing.w + missing.xy, 0, 0)); }
  ]=]))
  local mesh = g.newMesh({ { 0, 0 }, { 8, 0 }, { 0, 7 } })
  local places = g.newMesh({ { "place", "float", 2 } }, { { 0, 0 }, { 10, 5 }, { 20, 10 } })
  mesh:attachAttribute("place", places, "perinstance")
  g.drawInstanced(mesh, 3, 2, 2, 0, 2)
  g.draw(image, 2, 30)
  g.setPointSize(3)
  g.points(50.5, 5.5)
end)
]], { window = { 64, 48 } })
