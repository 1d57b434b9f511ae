local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")
local tilemaps = require("tests.support.tilemaps")
local watch = require("tests.support.watch")

local draw, assets = picture.newDraw(32)
local layer, tileset = tilemaps.layer, tilemaps.tileset

local function load(fields, ...)
  return assets:tilemap(tilemaps.write(tilemaps.map(fields, ...)), { filter = "nearest" })
end

-- Gives a function from a pixel, counted from the top left, to the tile that it shows and its place in that.
local function shown(map, x, y, name)
  local frame = picture.render(draw, function()
    draw:setOrtho({ yDown = true })
    draw:tilemap(map, x, y, name)
  end)
  return function(column, row)
    local r, g, b = frame:at(column, 31 - row)
    return r / 30, g / 32, b / 32
  end
end

test.it("has its top left corner at x, y, and stands upright whichever way y runs", function()
  local map = load({}, tileset(), '<imagelayer offsety="16"><image source="set.png"/></imagelayer>',
    layer("a", "1,2,3,4"))
  local down = picture.render(draw, function()
    draw:setOrtho({ yDown = true })
    draw:tilemap(map, 3, 5)
  end)
  down:expect(3, 26, { 30, 0, 0 })
  down:expect(18, 11, { 120, 224, 224 })
  down:expect(4, 8, { 30, 32, 64 })
  local up = picture.render(draw, function()
    draw:tilemap(map, 3, 27)
    test.equal(tostring(draw:matrix2D()), tostring(corsac.math.mat4.identity()))
  end)
  test.equal(up:differences(down), 0)
end)

test.it("reads and changes tiles, and draws single layers", function()
  local map = load({}, tileset(), layer("a", "1,2,2147483651,0"),
    '<group name="g" visible="0">', layer("b", "0,0,0,8"), "</group>")
  test.deepEqual({ map:tile("a", 0, 1) }, { 3, true, false, false, false })
  test.deepEqual({ map:tile("g/b", 1, 1), (map:tile("a", -1, 99)) }, { 8, 0 })
  test.equal(shown(map)(9, 9), 0)
  test.deepEqual({ shown(map, 0, 0, "b")(9, 9), (shown(map, 0, 0, "b")(1, 1)) }, { 8, 0 })
  map:setTile("a", 1, 1, map:tileId("set", 4), { flipY = true })
  map:setTile("a", 0, 0, 0)
  test.deepEqual({ shown(map)(9, 9) }, { 5, 1, 6 })
  test.equal(shown(map)(1, 1), 0)
  map:setLayer("g", { visible = true, offset = { 8, 0 } })
  test.equal(shown(map)(17, 9), 8)
  test.match(map:layers()[3], { name = "b", path = "g/b", kind = "tiles" })

  refuses("outside", map.setTile, map, "a", 2, 0, 1)
  refuses("has the tile 9", map.setTile, map, "a", 0, 0, 9)
  refuses("is not a tile layer", map.tile, map, "g", 0, 0)
  refuses('map:layer: ', map.layer, map, "walls")
  refuses("has no tile 8", map.tileId, map, "set", 8)
  refuses("another Draw", draw.tilemap, picture.newDraw(4), map)
  map:release()
  refuses("the map was released", draw.tilemap, draw, map)
end)

test.it("animates tiles, and moves layers by their parallax about the view's middle", function()
  local animation = '<tile id="0"><animation><frame tileid="2" duration="100"/>'
    .. '<frame tileid="5" duration="300"/></animation></tile>'
  local map = load({ width = 8, height = 1, parallaxoriginx = 16 }, tileset(animation), layer("a", "1,2,3,4,5,6,7,8"),
    layer("far", "8,7,6,5,4,3,2,1", 'parallaxx="0.5" offsety="8"'))
  local seen = {}
  for i = 1, 5 do
    seen[i] = shown(map)(1, 1)
    map:update(0.11)
  end
  test.deepEqual(seen, { 3, 6, 6, 6, 3 })
  test.deepEqual({ shown(map, -16, 0)(0, 0), (shown(map, -16, 0)(0, 8)) }, { 3, 7 })
end)

test.it("keeps the layers together wherever a view holds the whole map", function()
  local map = load({ height = 1 }, tileset(), layer("far", "1,2", 'parallaxx="0.5" parallaxy="0"'))
  for _, corner in ipairs({ { 0, 0 }, { 8, 12 }, { 16, 24 } }) do
    local x, y = unpack(corner)
    test.deepEqual({ shown(map, x, y)(x + 9, y + 2) }, { 2, 1, 2 })
  end
  test.deepEqual({ shown(map, -8, 0)(4, 0) }, { 2, 0, 0 })
  test.deepEqual({ shown(map, 24, 0)(28, 0) }, { 2, 0, 0 })
end)

test.it("tells apart objects that were saved with one id", function()
  local map = load({}, tileset(), '<objectgroup><object id="7" gid="1" y="8"/><object id="7" gid="2" x="8" y="8"/>'
    .. '<object id="8"/></objectgroup>')
  local objects = map:objects()
  test.deepEqual({ objects[1].id, objects[2].id, objects[3].id }, { 7, 9, 8 })
  map:setObjectVisible(objects[2].id, false)
  test.deepEqual({ map:objects()[1].visible, map:objects()[2].visible }, { true, false })
end)

test.it("repeats an image layer over all that is in sight", function()
  local at = shown(load({}, '<imagelayer repeatx="1" repeaty="1" offsetx="3"><image source="set.png"/></imagelayer>'),
    -6400, 801)
  test.deepEqual({ { at(3, 1) }, { at(2, 0) }, { at(31, 31) } }, { { 1, 0, 0 }, { 8, 7, 7 }, { 4, 4, 6 } })
end)

test.it("shows every part of a large map, and keeps only so many of them recorded", function()
  local bytes = corsac.data.encode(corsac.data.compress(("\1\0\0\0\2\0\0\0\3\0\0\0"):rep(1023 * 341), "zlib"), "base64")
  local map = load({ width = 1023, height = 1023 }, tileset(),
    '<layer name="a"><data encoding="base64" compression="zlib">' .. bytes .. "</data></layer>")
  test.equal(shown(map)(9, 0), 2)
  picture.frame(draw, function()
    for i = 0, 32 * 32 - 1 do draw:tilemap(map, i % 32 * -256, math.floor(i / 32) * -256) end
  end)
  for _, column in ipairs({ 1000, 500, 0, 31, 1022 }) do
    test.equal(shown(map, -8 * column, -8 * column)(1, 1), column % 3 + 1)
  end
end)

test.it("leaves no cracks between tiles at any zoom", function()
  local map = load({ width = 70, height = 70 }, tileset(), layer("a", ("8,"):rep(4900)))
  for i = 1, 12 do
    picture.render(draw, function()
      draw:setOrtho({ yDown = true })
      draw:translate2D(16.5, 16 + i / 8)
      draw:scale2D(0.3 + i * 0.17)
      draw:tilemap(map, -256, -256)
    end):expectAll({ 240 })
  end
end)

test.it("finds the cell under a point in each orientation", function()
  for _, fields in ipairs({
    {}, { orientation = "isometric" }, { orientation = "staggered" }, { orientation = "staggered", staggeraxis = "x" },
    { orientation = "hexagonal", hexsidelength = 8, staggerindex = "even" },
    { orientation = "hexagonal", hexsidelength = 16, staggeraxis = "x" },
  }) do
    fields.tilewidth, fields.tileheight = 32, 16
    local map = load(fields)
    for i = 0, 24 do
      local column, row = i % 5 - 2, math.floor(i / 5) - 2
      local x, y = map:cellCenter(column, row)
      for _, way in ipairs({ { 15, 0 }, { -15, 0 }, { 0, 7 }, { 0, -7 }, { 7, 3 }, { -7, -3 } }) do
        test.deepEqual({ map:cellAt(x + way[1], y + way[2]) }, { column, row })
      end
    end
  end
end)

test.it("counts from an infinite map's corner, or from Tiled's origin", function()
  local path = tilemaps.write(tilemaps.map({ infinite = 1 }, tileset(),
    '<layer name="a"><data encoding="csv"><chunk x="-16" y="0" width="1" height="1">2</chunk></data></layer>',
    '<layer name="empty"><data encoding="csv"/></layer><objectgroup><object id="1" x="-128" y="0"/></objectgroup>'))
  local map, kept = assets:tilemap(path), assets:tilemap(path, { keepOrigin = true })
  test.match(map, { infinite = true, firstColumn = -16, columns = 16, width = 128 })
  test.deepEqual({ map:objects()[1].x, kept:objects()[1].x, shown(map)(1, 1), (shown(kept, 128, 0)(1, 1)) },
    { 0, -128, 2, 2 })
  kept:setTile("empty", 900000, -900000, 3)
  test.equal(shown(kept, -7200000, 7200000)(1, 1), 3)
end)

test.it("gives objects and properties, the same in each format", function()
  local path = tilemaps.write(tilemaps.map({ backgroundcolor = "#ff0000" }, [[<properties>
    <property name="lives" type="int" value="3"/><property name="glow" type="color" value="#ff00ff00"/>
    <property name="boss" type="object" value="2"/><property name="note">"é"&#9;&lt;
two</property><property name="id" type="class" propertytype="Switch"><properties>
  <property name="on" type="bool" value="true"/></properties>
    </property></properties>]],
    tileset('<tile id="1" type="coin"><properties>'
      .. '<property name="worth" type="float" value="1.5"/></properties></tile>'),
    [[<objectgroup name="things" offsetx="100"><object id="1" gid="2" x="8" y="16"/>
    <object id="2" template="door.tx" name="back" x="1" y="2"><properties><property name="key" value="red"/>
      </properties></object>
    <object id="3" x="4" y="4" rotation="90"><polygon points="0,0 8,0 8,2"/></object>
    <object id="4" x="0" y="0" width="4" height="2"><ellipse/></object>
    <object id="5" width="40" height="20"><text halign="center">Hi</text></object></objectgroup>]]), {
    ["door.tx"] = [[<template><object name="door" type="exit" width="4" height="6"><properties>
      <property name="key" value="none"/><property name="open" type="bool" value="false"/></properties></object>
        </template>]],
  })
  for _, format in ipairs({ "tmx", "json", "lua" }) do
    local file = path .. "." .. format
    test.equal(command.run({ "--export-map", format, path, file },
      { program = "tiled", env = { QT_QPA_PLATFORM = "offscreen" } }).status, 0)
    local map = assets:tilemap(format == "tmx" and path or file)
    test.deepEqual(map.properties, { lives = 3, glow = { 0, 1, 0, 1 }, boss = 2, note = '"é"\t<\ntwo',
      id = { on = true } })
    test.deepEqual(map.background, { 1, 0, 0, 1 })
    local coin, door, polygon, ellipse, text = unpack(map:objects({ layer = "things" }))
    test.match(coin, { type = "coin", shape = "tile", tile = 2, x = 108, y = 16, centerX = 112, centerY = 12,
      width = 8 })
    test.deepEqual({ coin.properties, map:tileInfo(2).properties }, { { worth = 1.5 }, { worth = 1.5 } })
    test.match(door, { name = "back", type = "exit", shape = "rectangle", height = 6 })
    test.deepEqual(door.properties, { key = "red", open = false })
    test.deepEqual(polygon.points, { 104, 4, 104, 12, 102, 12 })
    test.deepEqual({ ellipse.shape, ellipse.centerX, text.text }, { "ellipse", 102, "Hi" })
    test.deepEqual({ map:object({ type = "exit" }).id, map:object({ name = "none" }) }, { 2 })
    test.equal(shown(map, -100, 0)(9, 15), 2)
    map:setObjectVisible(1, false)
    test.equal(shown(map, -100, 0)(9, 15), 0)
  end
end)

test.it("reads what later versions of Tiled added, and what the earliest wrote", function()
  local function fromJson(text)
    return assets:tilemap(tilemaps.write(
      '{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, ' .. text .. "}"))
  end
  local new = fromJson([["class": "cave",
    "properties": [{"name": "a", "type": "list", "value": [{"type": "int", "value": 4}]},
    {"name": "next", "type": "file", "value": "../b.tmx"}], "layers": [{"type": "tilelayer", "name": "a", "data": [6]}],
    "tilesets": [{"firstgid": 1, "tilerendersize": "grid", "tiles": [{"id": 5, "class": "rock", "image": "set.png",
    "x": 16, "y": 0, "width": 8, "height": 8}]}] ]])
  test.deepEqual({ new.type, new.properties.a, new:tileInfo(6).type, (shown(new)(15, 0)) },
    { "cave", { 4 }, "rock", 3 })
  test.match(new.properties.next, "^/[^.]*%.?[^./]*/b%.tmx$")
  local old = fromJson([["properties": {"a": "1"}, "layers": [{"type": "objectgroup", "objects": [{"gid": 1}]}],
    "tilesets": [{"firstgid": 1, "image": "set.png", "tilewidth": 8, "tileheight": 8,
      "tileproperties": {"0": {"b": "2"}},
    "tiles": {"0": {"type": "c"}}}] ]])
  test.deepEqual({ old.properties, old:objects()[1].properties, old:objects()[1].type },
    { { a = "1" }, { b = "2" }, "c" })
end)

test.it("loads files as people save them", function()
  local text = tilemaps.map({}, tileset(), layer("é", "\r\n1,2,\r\n3,4,\r\n"))
  local latin = text:gsub("é", "\233")
  for _, saved in ipairs({
    "\239\187\191" .. text, '<?xml version="1.0" encoding="ISO-8859-1"?>' .. latin, "\255\254"
      .. latin:gsub(".", "%0\0"),
    '<!DOCTYPE map SYSTEM "map.dtd">\n<!-- a note -->' .. text, (text:gsub("set.png", ".\\art\\..\\set.png")),
    (text:gsub("set.png", "C:/Users/artist/set.png")),
  }) do
    test.equal(assets:tilemap(tilemaps.write(saved)):tile("é", 1, 1), 4)
  end
end)

test.it("names the file, the place and the cause of damage", function()
  local function refused(part, text, files)
    refuses(part, assets.tilemap, assets, tilemaps.write(text, files))
  end
  refused('map.tmx: line 3: the layer "a" has 3 tiles here, and 2 by 2 make 4',
    tilemaps.map({}, tileset(), layer("a", "1,2,3")))
  refused('line 3: column 1, row 0 of the layer "a" has the tile 9', tilemaps.map({}, tileset(), layer("a", "1,9,3,4")))
  refused("line 2: cannot open the tileset", tilemaps.map({}, '<tileset firstgid="1" source="b.tsx"/>'))
  refused('b.tsx: line 2: tilewidth is "wide"', tilemaps.map({}, '<tileset firstgid="1" source="b.tsx"/>'),
    { ["b.tsx"] = '\n<tileset tilewidth="wide" tileheight="8"><image source="set.png"/></tileset>' })
  refused("line 2: cannot open the image", tilemaps.map({}, (tileset():gsub("set.png", "gone.png"))))
  refused("line 1, column 17: orientation is", '{"orientation": "round"}')
  refused("the map has 40000 by 25000 tiles", tilemaps.map({ width = 40000, height = 25000 }))
  refused("not a map in any format", "1,2\n3,4\n")
  local bomb = corsac.data.encode(corsac.data.compress(("\0"):rep(2 ^ 24), "zstd"), "base64")
  refused("more than the limit of 16 bytes",
    tilemaps.map({}, '<layer><data encoding="base64" compression="zstd">' .. bomb .. "</data></layer>"))
  refused("nested over 64 deep", tilemaps.map({}, ("<group>"):rep(1e5), ("</group>"):rep(1e5)))
  refuses("assets:tilemap: cannot open 'none.tmx'", assets.tilemap, assets, "none.tmx")
end)

test.it("follows its files under --watch, with its colliders", function()
  watch.play({
    ["a.png"] = tilemaps.png, ["a.tsx"] = '<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>',
    ["a.tmx"] = tilemaps.map({}, '<tileset firstgid="1" source="a.tsx"/>', layer("a", "0,0,1,1")),
  }, function(driver, t)
    local map, world = driver.assets:tilemap("a.tmx"), require("corsac").physics2d.new({ gravity = { 0, 9 } })
    map:addColliders(world, { layers = "a" })
    local function red()
      return math.floor(driver.picture(function(frame) frame:tilemap(map, 0, 16) end)(0, 0) / 65536)
    end
    t.deepEqual({ red() < 30, (select(3, world:raycast(4, -8, 4, 24))) }, { true, 8 })
    driver.edit("a.tmx", "0,0,1,1", "2,0,1,1,1,1", ' height="2"', ' height="3"')
    t.deepEqual({ red(), map.rows, (select(3, world:raycast(4, -8, 4, 24))) }, { 60, 3, 0 })
    driver.edit("a.tsx", "<tileset ", '<tileset spacing="8" ')
    t.equal(red(), 90)
    driver.saveBad("a.tmx", driver.edited("a.tmx", 'name="a"', 'name="zzz"'), 'no layer called "a"')
    t.equal(map:tile("a", 0, 0), 2)
  end)
end)
