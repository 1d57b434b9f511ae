local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local track = corsac.track
local draw = picture.newDraw(128)

local black, white, red, green = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }

local function plain(options)
  return track.builder(options):setColor({ 1, 1, 1 })
end

local function chase(view, along)
  view:moveTo(along)
  local x, y, z = view:fold(0, along, 90)
  draw:setCamera({ position = { x, y, z }, target = { x, y - 20, z - 100 }, fov = 1.3, near = 1, far = 5000 })
end

-- Draws the road from above, and gives a function that checks the colour at a point of it.
local function fromAbove(road, along, span)
  local view = road:view({ behind = 6 })
  view:moveTo(along)
  local shown = picture.render(draw, function()
    local camera = { position = { 0, 500, -along }, target = { 0, 0, -along }, up = { 0, 0, -1 }, orthoHeight = span }
    draw:setCamera(camera)
    view:draw(draw)
  end)
  return function(across, at, color, note)
    local x, y = draw:project(view:fold(across, at))
    shown:expect(x, y, color, 0, ("%s at %g, %g"):format(note or "the road", across, at))
  end
end

test.it("each type bit gives its strip", function()
  local bitAt = { [-48] = 16, [-32] = 8, [-12] = 4, [12] = 4, [32] = 2, [48] = 1 }
  for type = 0, 31 do
    local expect = fromAbove(plain():straight(20, { type = type }):build(), 600, 128)
    for across, strip in pairs(bitAt) do
      expect(across, 600, bit.band(type, strip) ~= 0 and white or black, "type " .. type)
    end
  end
end)

test.it("the start line is chequered, and a mark covers its own part of its blocks", function()
  local marks = { { bit = 512, from = 10, to = 50, color = { 0, 1, 0 } } }
  local expect = fromAbove(plain({ marks = marks }):straight(20, { type = 31 }):put(512, 1):build(), 64, 150)
  expect(-4, 4, white)
  expect(4, 4, { 20, 20, 20 })
  expect(4, 12, white)
  expect(4, 40, white)
  for _, across in ipairs({ 15, 32, 45 }) do
    expect(across, 96, green)
    expect(across, 60, white)
  end
  expect(5, 96, white)
end)

test.it("what is drawn is what a craft can drive on, where types change", function()
  local road = plain():straight(8):straight(1, { type = 31 }):straight(1, { type = 6 }):straight(8):build()
  for _, middle in ipairs({ 448, 576, 704 }) do
    local expect = fromAbove(road, middle, 130)
    for along = middle - 60, middle + 60, 8 do
      for across = -53, 53, 2 do
        if road:isRoad(across - 3, along) == road:isRoad(across + 3, along) then
          expect(across, along, road:isRoad(across, along) and white or black)
        end
      end
    end
  end
end)

test.it("no sky shows through the joins of blocks and strips", function()
  local builder = plain():turn(11, 5, { rise = 60 }):straight(2):turn(9, -6, { rise = -60 }):force(31, 3)
  local road, random = builder:build(), corsac.math.Random.new(1)
  local view = road:view()
  for _ = 1, 12 do
    local along = random:number(0, 1e6)
    view:moveTo(along)
    -- A close look at the near blocks, or at where they meet the far ones.
    local x, y, z = view:fold(0, (math.floor(along / 64) + random:pick({ 1, 8, 9 })) * 64)
    picture.render(draw, function()
      local eye = { x + random:number(-9, 9), y + 60, z + random:number(-9, 9) }
      draw:setCamera({ position = eye, target = { x, y, z }, up = { 0, 0, -1 }, fov = 0.3 })
      view:drawRoad(draw)
    end):expectAll(white)
  end
end)

test.it("a rival 20 blocks into a turn is drawn over the road in each view", function()
  local road = plain():straight(10):turn(40, 3, { ease = "none" }):build()
  local rival, places = 30 * 64, {}
  local function frame(withRival)
    return picture.render(draw, function()
      for i, eye in ipairs({ 9 * 64, 14.3 * 64, 22 * 64, 27 * 64 + 2 * road.length }) do
        local view, viewport = road:view(), draw:split(i, 4)
        draw:beginView({ viewport = viewport })
        view:moveTo(eye)
        -- High above the eye, and zoomed in on where the old trick puts the road.
        local blocks = (rival - eye % road.length) / 64
        local target = { 3 * math.min(blocks, 20) ^ 2 / 2, 0, -eye - blocks * 64 }
        draw:setCamera({ position = { 0, 900, -eye }, target = target, fov = 0.1, near = 10, far = 5000 })
        draw:setColor(1, 1, 1)
        view:draw(draw)
        draw:pushModel()
        view:place(draw, 0, rival, 3)
        draw:setColor(1, 0, 0)
        draw:cube(0, 0, 0, withRival and 12 or 0)
        draw:popModel()
        places[i] = { viewport[1] + 32, viewport[2] + 32 }
      end
    end)
  end
  local with, without = frame(true), frame(false)
  for _, place in ipairs(places) do
    with:expect(place[1], place[2], red)
  end
  without:expectAll(function(x, y)
    return select(2, with:at(x, y)) == 0 and with:at(x, y) == 255 and white or nil
  end)
end)

test.it("the lap seam is invisible", function()
  local function lap(builder)
    return builder:turn(14, 4, { ease = "none", rise = 70 }):turn(12, -2, { ease = "none", rise = -70 })
  end
  local once, twice = lap(track.builder()):build(), lap(lap(track.builder())):build()
  local function shot(road, along)
    local view = road:view()
    return picture.render(draw, function()
      chase(view, along)
      view:drawRoad(draw)
    end)
  end
  for _, before in ipairs({ 300, 1e-3, 0, -1e-3 }) do
    local seam = shot(once, once.length - before)
    test.greater(seam:count(function(r)
      return r > 0
    end), 1000)
    test.lessEqual(seam:differences(shot(twice, once.length - before)), 2, "against a track with no seam there")
    test.lessEqual(seam:differences(shot(once, 1000 * once.length - before)), 2, "against a later lap")
  end
  test.lessEqual(shot(once, -1e-3):differences(shot(once, 1e-3)), 8)
end)

test.it("one view can be moved and drawn twice in a frame", function()
  local view = plain():straight(30):setColor({ 1, 0, 0 }):straight(30):build():view()
  local shown = picture.render(draw, function()
    for i, along in ipairs({ 200, 2200 }) do
      draw:beginView({ viewport = { 64 * (i - 1), 0, 64, 128 } })
      chase(view, along)
      view:draw(draw)
    end
  end)
  shown:expect(32, 20, white)
  shown:expect(96, 20, red)
end)
