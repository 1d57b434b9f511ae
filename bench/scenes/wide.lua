-- One small scene for each 2D, text and maths feature that LÖVE has too, written as game code usually is. `wide` names
-- them all. Each has a twin with ten times the objects, and `wide-x10` names those.

local things = require("harness.things")

local random = math.random

local scenes = {}

-- `setup(job)` makes the data that both sides share. `corsac(data, draw, assets, job)` and `love(data, job)` each give
-- the function that draws a frame.
local function add(scene, setup, corsac, loveSide)
  scene.ratio = 1
  function scene.corsac(job, draw, assets)
    return corsac(setup(job), draw, assets, job)
  end
  scene.love = {
    {
      name = scene.idiom,
      make = function(job)
        return loveSide(setup(job), job)
      end,
    },
  }
  table.insert(scenes, scene)
end

-- Gives a setup for a list of what `make(x, y, index)` gives at random places.
local function scattered(make)
  return function(job)
    local list = {}
    for i = 1, job.count do
      list[i] = make(math.floor(random() * job.width), math.floor(random() * job.height), i)
    end
    return list
  end
end

local function each(list, body)
  return function()
    for _, item in ipairs(list) do
      body(item)
    end
  end
end

-- Paths and shapes. Corsac's are antialiased. LÖVE's fills are not, and its smoothing widens a line.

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

add(shape("triangles", "10,000 triangles", 10000, "polygon"), scattered(function(x, y)
  return ring(x, y, 3, function()
    return 3 + 4 * random()
  end)
end), filled, function(list)
  return each(list, function(points)
    love.graphics.polygon("fill", points)
  end)
end)

add(shape("stars", "2,000 concave stars", 2000, "triangulate once, polygon"), scattered(function(x, y)
  return ring(x, y, 10, function(k)
    return k % 2 == 0 and 10 or 4
  end)
end), filled, function(list)
  for i, points in ipairs(list) do
    list[i] = love.math.triangulate(points)
  end
  return each(list, function(triangles)
    for _, triangle in ipairs(triangles) do
      love.graphics.polygon("fill", triangle)
    end
  end)
end)

local ship = { 8, 0, 2, 5, -6, 4, -6, -4, 2, -5 }

local places = scattered(function(x, y)
  return { x = x, y = y, angle = 6 * random(), size = 4 + 6 * random() }
end)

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

-- Text. LÖVE rounds each advance to a whole pixel, so its letters and line breaks fall elsewhere.

local function text(name, title, count, idiom)
  return { name = name, title = title, count = count, idiom = idiom, blur = 32, tolerance = 0.6 }
end

-- Made-up words, so that no table of words could help.
local function sentence(words)
  local list = {}
  for i = 1, words do
    local word = ""
    for _ = 1, random(3) do
      local consonant, vowel = random(16), random(6)
      word = word .. ("bcdffghklmnprstv"):sub(consonant, consonant) .. ("aeiouy"):sub(vowel, vowel)
    end
    list[i] = i % 8 == 1 and word:gsub("^.", string.upper) or i % 8 == 0 and word .. "." or word
  end
  return table.concat(list, " ")
end

-- `body(data, pen)` gives the frame's function, which draws and measures through the pen.
local function written(scene, setup, body)
  add(scene, setup, function(data, draw, assets, job)
    local font = assets:font(job.font, 14)
    draw:setFont(font)
    return body(data, {
      write = function(words, x, y)
        draw:text(words, x, y)
      end,
      wrap = function(words, x, y, width)
        draw:text(words, x, y, { width = width })
      end,
      measure = function(words)
        return (font:measure(words))
      end,
    })
  end, function(data, job)
    local font = things.loveFont(job.font, 14)
    love.graphics.setFont(font)
    return body(data, {
      write = love.graphics.print,
      wrap = love.graphics.printf,
      measure = function(words)
        return font:getWidth(words)
      end,
    })
  end)
end

local speeches = scattered(function(x, y)
  return { x = x / 2, y = y / 2, words = sentence(80), shown = 200 + random(100) }
end)

written(text("typewriter", "20 wrapped speeches that each gain a letter", 20, "printf"), speeches, function(list, pen)
  return each(list, function(speech)
    if speech.shown == #speech.words then
      speech.words, speech.shown = sentence(80), 0
    end
    speech.shown = speech.shown + 1
    pen.wrap(speech.words:sub(1, speech.shown), speech.x, speech.y, 300)
  end)
end)

written(text("reflow", "20 paragraphs whose width changes", 20, "printf"), speeches, function(list, pen)
  local frame = 0
  return each(list, function(speech)
    frame = frame + 1
    pen.wrap(speech.words, speech.x, speech.y, 300 + 100 * math.sin(frame / 1000))
  end)
end)

written(text("paragraphs", "20 paragraphs that stay the same", 20, "printf"), speeches, function(list, pen)
  return each(list, function(speech)
    pen.wrap(speech.words, speech.x, speech.y, 300)
  end)
end)

written(text("log", "A log of 200 lines in one string, which gains a line", 200, "print"), scattered(function()
  return sentence(10)
end), function(lines, pen)
  return function()
    table.remove(lines, 1)
    table.insert(lines, sentence(10))
    pen.write(table.concat(lines, "\n"), 10, 10)
  end
end)

written(text("measure", "Measuring 2,000 new strings", 2000, "getWidth"), scattered(function()
  return sentence(2)
end), function(names, pen)
  return function()
    local widest = 0
    for _, name in ipairs(names) do
      widest = math.max(widest, pen.measure(name .. " and " .. names[random(#names)]))
    end
    pen.write(("#"):rep(widest > 0 and 20 or 0), 10, 10)
  end
end)

written(text("greek", "500 new labels in Greek and Cyrillic", 500, "print"), places, function(list, pen)
  local syllables = { "Κα", "λη", "μέ", "ρα ", "σου ", "При", "вет ", "ми", "р, ", "да" }
  return each(list, function(e)
    local parts = {}
    for i = 1, 8 do
      parts[i] = syllables[random(#syllables)]
    end
    pen.write(table.concat(parts), e.x, e.y)
  end)
end)

-- Maths. The sides' generators differ, so each draws a bar as long as a mean that both should find.

local function calculated(name, title, count, idiom, corsac, loveSide)
  local function frame(job, compute, rect)
    return function()
      rect(10, 10, math.floor(100.5 + compute(job.count)), 50)
    end
  end
  add({ name = name, title = title, count = count, idiom = idiom }, function() end, function(_, draw, _, job)
    return frame(job, corsac(require("corsac").math), function(...)
      draw:rect(...)
    end)
  end, function(_, job)
    return frame(job, loveSide(), function(...)
      love.graphics.rectangle("fill", ...)
    end)
  end)
end

local function meanOf(sample)
  return function(count)
    local sum = 0
    for i = 1, count do
      sum = sum + sample(i)
    end
    return sum / count
  end
end

calculated("noise", "100,000 samples of 2D noise", 100000, "noise", function(M)
  local noise = M.Noise.new({ seed = 1 })
  return meanOf(function(i)
    return noise:at(i % 317 * 0.13, i * 0.0004)
  end)
end, function()
  return meanOf(function(i)
    return 2 * love.math.noise(i % 317 * 0.13, i * 0.0004) - 1
  end)
end)

calculated("dice", "200,000 random integers", 200000, "RandomGenerator:random", function(M)
  local generator = M.Random.new(1)
  return meanOf(function()
    return generator:integer(1, 5)
  end)
end, function()
  local generator = love.math.newRandomGenerator(1)
  return meanOf(function()
    return generator:random(1, 5)
  end)
end)

local function steering(Vec2)
  local bodies, target = {}, Vec2.new(3, 4)
  return meanOf(function(i)
    local body = bodies[i] or { position = Vec2.new(i, 1), velocity = Vec2.new(0, 0) }
    bodies[i] = body
    body.velocity = body.velocity * 0.9 + (target - body.position):normalized() * 0.1
    body.position = body.position + body.velocity * 0.016
    return body.velocity:length()
  end)
end

calculated("vectors", "20,000 bodies steered with vectors", 20000, "a plain class", function(M)
  return steering(M.Vec2)
end, function()
  local Plain = {}
  Plain.__index = Plain
  function Plain.new(x, y)
    return setmetatable({ x = x, y = y }, Plain)
  end
  function Plain.__add(a, b)
    return Plain.new(a.x + b.x, a.y + b.y)
  end
  function Plain.__sub(a, b)
    return Plain.new(a.x - b.x, a.y - b.y)
  end
  function Plain.__mul(a, b)
    return Plain.new(a.x * b, a.y * b)
  end
  function Plain:length()
    return math.sqrt(self.x * self.x + self.y * self.y)
  end
  function Plain:normalized()
    local length = self:length()
    return length > 0 and Plain.new(self.x / length, self.y / length) or Plain.new(0, 0)
  end
  return steering(Plain)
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

local usual = { name = "wide", title = "The scenes of single features", scenes = {}, meanRatio = 4, worstRatio = 1 }
local large = { name = "wide-x10", title = "The same, ten times as large", scenes = {}, meanRatio = 4, worstRatio = 1 }

for i = 1, #scenes do
  local scene = scenes[i]
  local twin = setmetatable({
    name = scene.name .. "-x10",
    title = scene.title .. ", times ten",
    count = 10 * scene.count,
    onRequest = true,
    group = large,
  }, { __index = scene })
  scene.group, usual.scenes[i], large.scenes[i] = usual, scene, twin
  table.insert(scenes, twin)
end

return scenes
