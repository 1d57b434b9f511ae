local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")
local tilemaps = require("tests.support.tilemaps")

local _, assets = picture.newDraw(4)
local flag, layer = tilemaps.flag, tilemaps.layer

-- The second tile is a slope, the third a one-way shelf, and the fourth has a shape that fills it.
local tileset = tilemaps.tileset([[
  <tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
  <tile id="2">]] .. flag("oneWay") .. [[<objectgroup><object width="8" height="2"/></objectgroup></tile>
  <tile id="3"><objectgroup><object width="8" height="8"/></objectgroup></tile>]])

local function load(fields, ...)
  return assets:tilemap(tilemaps.write(tilemaps.map(fields, tileset, ...)))
end

local function newWorld(gravity)
  return corsac.physics2d.new({ meter = 8, gravity = { 0, gravity or 100 } })
end

local function groundAt(world, x)
  return (select(3, world:raycast(x, -64, x, 64)))
end

test.it("merges whole tiles, slopes, flipped shapes and objects into one outline", function()
  local map = load({ width = 5 }, layer("ground", "0,2,4,2147483650,0,1,1,1,1,1"),
    '<objectgroup name="walls"><object x="40" y="8" width="9" height="8"/></objectgroup>')
  local loops = map:outlines({ layers = { "ground", "walls" } })
  test.deepEqual({ #loops, #loops[1] }, { 1, 16 })
  local world = newWorld()
  map:addColliders(world, { layers = { "ground", "walls" } })
  for x, y in pairs({ [4] = 8, [10] = 6, [20] = 0, [30] = 6, [45] = 8 }) do
    test.near(groundAt(world, x), y, 1e-6)
  end
end)

test.it("lets a box slide over the seams", function()
  local world = newWorld()
  load({ width = 60, height = 1 }, layer("a", ("1,4,"):rep(30))):addColliders(world, { layers = "a", friction = 0 })
  local box = world:body({ position = { 8, -3.2 }, box = 6, velocity = { 100, 0 } })
  for _ = 1, 240 do world:step(1 / 60) end
  test.near(box:velocity(), 100, 1e-3)
end)

test.it("takes collision shapes and marked things when no layer is named", function()
  local world = newWorld()
  load({ width = 4, height = 1 }, layer("a", "1,4,0,0"), layer("b", "0,0,1,0", "", flag("solid")),
    '<objectgroup><object x="24" y="3">' .. flag("collides") .. '<polyline points="0,0 8,0"/></object>',
    '<object x="0" y="0" width="8" height="8"/><object gid="2" x="40" y="16" width="16" height="16"/></objectgroup>'
  ):addColliders(world)
  test.deepEqual({ groundAt(world, 12), groundAt(world, 20), groundAt(world, 28), groundAt(world, 52) }, { 0, 0, 3, 4 })
  test.equal(groundAt(world, 4), nil)
  local plain = assets:tilemap(tilemaps.write(tilemaps.map({}, tilemaps.tileset(), layer("a", "1,1,1,1"))))
  refuses("nothing in", plain.addColliders, plain, world)
  refuses('has no layer called "walls"', plain.addColliders, plain, world, { layers = "walls" })
  refuses("scale", plain.addColliders, plain, world, { layers = "a", scale = 0 })
  test.equal(#world:bodies(), 1)
end)

test.it("makes one-way platforms, and follows the direction of gravity", function()
  for _, down in ipairs({ 1, -1 }) do
    local world = newWorld(100 * down)
    load({}, layer("a", "0,0,3,3")):addColliders(world, { position = { 100, 0 }, scale = 2 })
    local ball = world:body({ position = { 116, 30 * down }, circle = 2, velocity = { 0, -80 * down } })
    for _ = 1, 240 do world:step(1 / 60) end
    test.near(select(2, ball:position()), 14 * down, 0.2)
  end
end)

test.it("leaves out a line that is shorter than a pixel", function()
  local world = newWorld()
  load({}, '<objectgroup name="a"><object x="2"><polyline points="0,0 0.01,0"/></object>'
    .. '<object y="5"><polyline points="0,0 8,0"/></object></objectgroup>'):addColliders(world, { layers = "a" })
  test.near(groundAt(world, 2.005), 5)
end)

test.it("follows changes to tiles, within its area", function()
  local world, map = newWorld(), load({}, layer("a", "0,0,1,1"))
  local body = map:addColliders(world, { layers = "a", area = { 0, 0, 8, 16 } })
  test.deepEqual({ groundAt(world, 4), groundAt(world, 12) }, { 8 })
  map:setTile("a", 0, 0, 1)
  map:update(0)
  test.deepEqual({ groundAt(world, 4), (world:raycast(4, -9, 4, 9)) }, { 0, body })
  body:destroy()
  map:setTile("a", 0, 0, 0)
  map:update(0)
  test.equal(#world:bodies(), 0)
end)

test.it("merges the cells of other grids, and islands that are far apart", function()
  for orientation, corners in pairs({ isometric = 4, hexagonal = 14, staggered = 8 }) do
    local map = load({ orientation = orientation, hexsidelength = 4 }, layer("a", "1,1,1,1"))
    test.deepEqual({ #map:outlines({ layers = "a" }), #map:outlines({ layers = "a" })[1] / 2 }, { 1, corners },
      orientation)
  end
  local map = load({ infinite = 1 }, '<layer name="a"><data encoding="csv"/></layer>')
  for _, place in ipairs({ -1e6, 0, 1e6 }) do map:setTile("a", place, place, 1) end
  test.equal(#map:outlines({ layers = "a" }), 3)
end)

test.it("merges tens of thousands of polygons that share their edges", function()
  local map = load({ orientation = "isometric", width = 300, height = 300 }, layer("a", ("1,"):rep(300 * 300)))
  map:setTile("a", 9, 9, 0)
  local loops = map:outlines({ layers = "a" })
  test.deepEqual({ #loops, #loops[1], #loops[2] }, { 2, 8, 8 })
end)
