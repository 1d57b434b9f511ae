-- Paths and shapes. Corsac's are antialiased. LÖVE's fills are not, and its smoothing widens a line.

local support = require("scenes.wide.support")
local things = require("harness.things")

local add, scattered, places, each = support.add, support.scattered, support.places, support.each
local random = math.random

local function ring(x, y, count, radiusOf)
  local points = {}
  for k = 1, count do
    local angle, radius = k / count * 2 * math.pi, radiusOf(k)
    points[2 * k - 1], points[2 * k] = x + radius * math.cos(angle), y + radius * math.sin(angle)
  end
  return points
end

local function shape(name, title, count, idiom)
  return { name = name, title = title, count = count, idiom = idiom, blur = 4, tolerance = 0.4 }
end

local function filled(list, draw)
  return each(list, function(points)
    draw:polygon(points)
  end)
end

local function loveFilled(list)
  return each(list, function(points)
    love.graphics.polygon("fill", points)
  end)
end

add(shape("triangles", "10,000 triangles", 10000, "polygon"), scattered(function(x, y)
  return ring(x, y, 3, function()
    return 3 + 4 * random()
  end)
end), filled, loveFilled)

local function concave(scene, setup)
  add(scene, setup, filled, function(list)
    for i, points in ipairs(list) do
      list[i] = love.math.triangulate(points)
    end
    return each(list, function(triangles)
      for _, triangle in ipairs(triangles) do
        love.graphics.polygon("fill", triangle)
      end
    end)
  end)
end

concave(shape("stars", "2,000 concave stars", 2000, "triangulate once, polygon"), scattered(function(x, y)
  return ring(x, y, 10, function(k)
    return k % 2 == 0 and 10 or 4
  end)
end))

concave(shape("elbows", "5,000 L shapes", 5000, "triangulate once, polygon"), scattered(function(x, y)
  return { x, y, x + 4, y, x + 4, y + 12, x + 16, y + 12, x + 16, y + 16, x, y + 16 }
end))

add(shape("capsules", "2,000 thin polygons with round ends", 2000, "polygon"), scattered(function(x, y)
  local points = {}
  for k = 0, 17 do
    local angle = (k < 9 and k - 4 or k - 5) * math.pi / 8
    points[2 * k + 1], points[2 * k + 2] = x + (k < 9 and 20 or -20) + 3 * math.cos(angle), y + 3 * math.sin(angle)
  end
  return points
end), filled, loveFilled)

local function gradient()
  return things.pixels(16, 16, function(x, y)
    return x / 15, y / 15, 1, 1
  end)
end

add(shape("tiles", "5,000 textured hexagons", 5000, "Mesh:setVertices"), scattered(function(x, y)
  return ring(x, y, 6, function()
    return 6
  end)
end), function(list, draw, assets)
  draw:setTexture(things.corsacImage(assets, gradient()))
  return filled(list, draw)
end, function(list)
  local vertices, map = {}, {}
  for _, points in ipairs(list) do
    local first = #vertices + 1
    for k = 1, 6 do
      local angle = k * math.pi / 3
      local u, v = 0.5 + math.cos(angle) / 2, 0.5 + math.sin(angle) / math.sqrt(3)
      table.insert(vertices, { points[2 * k - 1], points[2 * k], u, v })
    end
    for k = 1, 4 do
      map[#map + 1], map[#map + 2], map[#map + 3] = first, first + k, first + k + 1
    end
  end
  local mesh = love.graphics.newMesh(#vertices, "triangles", "stream")
  mesh:setVertexMap(map)
  mesh:setTexture(things.loveImage(gradient()))
  return function()
    mesh:setVertices(vertices)
    love.graphics.draw(mesh)
  end
end)

add(shape("regions", "5,000 sprites, each from a new region", 5000, "newQuad"), places, function(list, draw, assets)
  local sheet = things.corsacImage(assets, gradient())
  return each(list, function(e)
    draw:sprite(sheet:region(e.x % 8, e.y % 8, 8, 8), e.x, e.y)
  end)
end, function(list)
  local sheet = things.loveImage(gradient())
  return each(list, function(e)
    love.graphics.draw(sheet, love.graphics.newQuad(e.x % 8, e.y % 8, 8, 8, 16, 16), e.x - 4, e.y - 4)
  end)
end)

local ship = { 8, 0, 2, 5, -6, 4, -6, -4, 2, -5 }

add(shape("ships", "5,000 polygons and their outlines, moved and turned", 5000, "polygon"), places, function(list, draw)
  return each(list, function(e)
    draw:push2D()
    draw:translate2D(e.x, e.y)
    draw:rotate2D(e.angle)
    draw:setColor(0.3, 0.5, 0.8)
    draw:polygon(ship)
    draw:setColor(1, 1, 1)
    draw:polygon(ship, { outline = 1.5 })
    draw:pop2D()
  end)
end, function(list)
  love.graphics.setLineWidth(1.5)
  return each(list, function(e)
    love.graphics.push()
    love.graphics.translate(e.x, e.y)
    love.graphics.rotate(e.angle)
    love.graphics.setColor(0.3, 0.5, 0.8)
    love.graphics.polygon("fill", ship)
    love.graphics.setColor(1, 1, 1)
    love.graphics.polygon("line", ship)
    love.graphics.pop()
  end)
end)

local function stroked(scene, setup, options)
  add(scene, setup, function(list, draw)
    return each(list, function(points)
      draw:polyline(points, options)
    end)
  end, function(list)
    love.graphics.setLineWidth(options.width)
    love.graphics.setLineJoin(options.join)
    return each(list, function(points)
      love.graphics.line(points)
    end)
  end)
end

stroked(shape("graphs", "20 noisy graphs of 1,000 points", 20, "line"), scattered(function(_, y)
  local points = {}
  for k = 1, 1000 do
    points[2 * k - 1], points[2 * k] = k * 1.28, y + 20 * math.sin(k / 30) + 3 * random()
  end
  return points
end), { width = 1, join = "bevel" })

stroked(shape("zigzags", "500 zigzags of 12 points, 8 px wide", 500, "line"), scattered(function(x, y)
  local points = {}
  for k = 1, 12 do
    points[2 * k - 1], points[2 * k] = x + (k - 6) * 12, y + k % 2 * 20
  end
  return points
end), { width = 8, join = "miter" })

-- `corsac(draw, e)` and `loveSide(graphics, e)` draw one object.
local function simple(scene, corsac, loveSide)
  add(scene, places, function(list, draw)
    return each(list, function(e)
      corsac(draw, e)
    end)
  end, function(list)
    love.graphics.setLineWidth(2)
    return each(list, function(e)
      loveSide(love.graphics, e)
    end)
  end)
end

simple(shape("segments", "10,000 lines", 10000, "line"), function(draw, e)
  draw:line(e.x, e.y, e.x + e.size, e.y + e.angle, 2)
end, function(graphics, e)
  graphics.line(e.x, e.y, e.x + e.size, e.y + e.angle)
end)

simple(shape("widgets", "2,000 rounded rects, frames, rings and arcs", 2000, "one call each"), function(draw, e)
  draw:roundedRect(e.x, e.y, 2 * e.size, 10, 3)
  draw:rect(e.x, e.y + 12, 2 * e.size, 8, { outline = 2 })
  draw:circle(e.x - 12, e.y, e.size, { outline = 2 })
  draw:arc(e.x, e.y - 12, e.size, 0, e.angle)
end, function(graphics, e)
  graphics.rectangle("fill", e.x, e.y, 2 * e.size, 10, 3)
  graphics.rectangle("line", e.x, e.y + 12, 2 * e.size, 8)
  graphics.circle("line", e.x - 12, e.y, e.size)
  graphics.arc("fill", e.x, e.y - 12, e.size, 0, e.angle)
end)

add(shape("strips", "10,000 coloured triangles, moved in each frame", 10000, "Mesh:setVertices"), function(job)
  local vertices = {}
  for _, e in ipairs(places(job)) do
    for _, corner in ipairs({ { 0, 0 }, { e.size, 0 }, { 0, e.size } }) do
      table.insert(vertices, { e.x + corner[1], e.y + corner[2], 0, 0, random(), random(), 1, 1 })
    end
  end
  return vertices
end, function(vertices, draw)
  return function()
    draw:triangles(vertices)
  end
end, function(vertices)
  local mesh = love.graphics.newMesh(#vertices, "triangles", "stream")
  return function()
    mesh:setVertices(vertices)
    love.graphics.draw(mesh)
  end
end)

-- Each side triangulates it in every frame, since a new start makes it a new polygon.
add(shape("spiral", "A spiral polygon of 2,000 points", 2000, "triangulate, polygon"), function(job)
  local points, half = {}, math.max(job.count / 2, 50)
  for i = 1, 2 * half do
    local share = (i <= half and i or 2 * half + 1 - i) / half
    local angle, radius = share * 6 * math.pi, job.height * (0.4 * share + (i <= half and 0.09 or 0.03))
    points[2 * i - 1] = job.width / 2 + radius * math.cos(angle)
    points[2 * i] = job.height / 2 + radius * math.sin(angle)
  end
  return function()
    table.insert(points, table.remove(points, 1))
    table.insert(points, table.remove(points, 1))
    return points
  end
end, function(nextPoints, draw)
  return function()
    draw:polygon(nextPoints())
  end
end, function(nextPoints)
  return function()
    for _, triangle in ipairs(love.math.triangulate(nextPoints())) do
      love.graphics.polygon("fill", triangle)
    end
  end
end)
