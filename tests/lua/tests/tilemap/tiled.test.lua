-- Compares maps with the pictures of Tiled's tmxrasterizer, in each format that Tiled exports them in.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local shared = require("tests.support.shared")
local test = require("corsac.test")
local tilemaps = require("tests.support.tilemaps")

local draw, assets = picture.newDraw(4)

local function run(program, ...)
  local result = command.run({ ... }, { program = program, env = { QT_QPA_PLATFORM = "offscreen" } })
  test.equal(result.status, 0, result.stderr)
end

local function render(map, width, height)
  local canvas = assets:canvas(width, height)
  picture.frame(draw, function()
    draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 0 } })
    draw:setOrtho({ yDown = true })
    draw:tilemap(map, 0, 0)
  end)
  local pixels = select(3, canvas:readPixels())
  canvas:release()
  return pixels
end

-- The share of the pixels that differ, once they are multiplied by their alpha.
local function difference(a, b, tolerance)
  local count = 0
  for i = 1, #a, 4 do
    local alphaA, alphaB = a:byte(i + 3), b:byte(i + 3)
    local worst = math.abs(alphaA - alphaB)
    for j = i, i + 2 do worst = math.max(worst, math.abs(a:byte(j) * alphaA - b:byte(j) * alphaB) / 255) end
    count = count + (worst > tolerance and 1 or 0)
  end
  return count / (#a / 4)
end

-- `options` may have the `formats` to export, a `share` and `tolerance`, a layer to `hide`, and `advance`.
local function compare(path, options)
  options = options or {}
  local png = path .. ".png"
  -- Version 1.8 of the rasteriser cannot load templates.
  local detached = command.read(path):find("template=") and path .. ".whole.tmx"
  if detached then run("tiled", "--detach-templates", "--export-map", "tmx", path, detached) end
  run("tmxrasterizer", "--hide-layer", options.hide or "none", "--advance-animations", tostring(options.advance or 0),
    detached or path, png)
  local width, height, wanted = corsac.bitmap.decode(command.read(png)):pixels()
  local function drawn(file)
    local map = assets:tilemap(file)
    map:update((options.advance or 0) / 1000)
    test.deepEqual({ map.width, map.height }, { width, height }, file)
    if options.hide then map:setLayer(options.hide, { visible = false }) end
    return render(map, width, height)
  end
  local first = drawn(path)
  test.lessEqual(difference(first, wanted, options.tolerance or 2), options.share or 0, path)
  for _, format in ipairs(options.formats or {}) do
    local file = path .. "." .. format
    run("tiled", "--export-map", format, path, file)
    test.truthy(drawn(file) == first, file)
  end
end

local all = { "tmx", "json", "lua", "js" }
local samples

for name, options in pairs({
  ["hexagonal-mini"] = {}, isometric_grass_and_water = {}, perspective_walls = {},
  ["orthogonal-outside"] = { hide = "Objects" }, -- Tiled draws the outlines of shapes
  -- Some of their objects lie between pixels, and the rasteriser moves those to the nearest.
  ["sticker-knight/map/sandbox"] = { share = 0.01, tolerance = 16 },
  ["sticker-knight/map/sandbox2"] = { share = 0.01, tolerance = 16 },
}) do
  shared.it(name .. " looks as it does in Tiled, in each format", function()
    if not samples then
      samples = command.folder()
      test.equal(os.execute(("cp -r %s/. %s"):format(shared.path("tiled"), command.quote(samples))), 0)
    end
    options.formats = all
    compare(samples .. "/" .. name .. ".tmx", options)
  end)
end

-- Tiles with every flip, and gaps.
local function jumble(count, flags)
  local random, gids = corsac.math.Random.new(count), {}
  for i = 1, count do
    gids[i] = random:chance(0.1) and 0 or random:integer(1, 8) + random:integer(0, flags or 7) * 2 ^ 29
  end
  return gids
end

local function csv(gids)
  local words = {}
  for i, gid in ipairs(gids) do words[i] = ("%.0f"):format(gid) end
  return table.concat(words, ",")
end

test.it("keeps the order of overlapping tiles in each orientation, across its batches", function()
  local cases = { { orientation = "isometric", tilewidth = 8, tileheight = 4 } }
  for _, order in ipairs({ "right-down", "right-up", "left-down", "left-up" }) do
    cases[#cases + 1] = { renderorder = order, tilewidth = 5, tileheight = 6 }
  end
  for i, orientation in ipairs({ "staggered", "staggered", "hexagonal", "hexagonal" }) do
    for _, axis in ipairs({ "x", "y" }) do
      cases[#cases + 1] = { orientation = orientation, staggeraxis = axis, staggerindex = i % 2 == 0 and "even"
        or "odd",
        hexsidelength = 2, tilewidth = 6, tileheight = 6 }
    end
  end
  for _, fields in ipairs(cases) do
    fields.width, fields.height = 67, 35
    local layer = tilemaps.layer("a", csv(jumble(67 * 35, fields.orientation == "hexagonal" and 0 or 7)),
      'width="67" height="35"')
    compare(tilemaps.write(tilemaps.map(fields, tilemaps.tileset(), layer)))
  end
end)

test.it("reads each encoding and compression, and the chunks of infinite maps", function()
  local gids, tags = jumble(256), {}
  local bytes = ""
  for i, gid in ipairs(gids) do
    bytes, tags[i] = bytes .. corsac.data.pack("<I4", gid), gid == 0 and "<tile/>" or ('<tile gid="%.0f"/>'):format(gid)
  end
  local forms = { [""] = table.concat(tags), ['encoding="csv"'] = csv(gids),
    ['encoding="base64"'] = corsac.data.encode(bytes, "base64") }
  for _, method in ipairs({ "zlib", "gzip", "zstd" }) do
    forms[('encoding="base64" compression="%s"'):format(method)] =
      "\n " .. corsac.data.encode(corsac.data.compress(bytes, method), "base64") .. "\n"
  end
  for attributes, data in pairs(forms) do
    local chunk = '<chunk x="%d" y="%d" width="16" height="16">%s</chunk>'
    local layer = '<layer name="a" width="16" height="16"><data %s>%s</data></layer>'
    local chunks = chunk:format(-32, -16, data) .. chunk:format(0, 16, data)
    compare(tilemaps.write(tilemaps.map({ width = 16, height = 16 }, tilemaps.tileset(),
      layer:format(attributes, data))))
    compare(tilemaps.write(tilemaps.map({ width = 16, height = 16, infinite = 1,
      orientation = #data % 2 == 0 and "isometric" or nil },
      tilemaps.tileset(), layer:format(attributes, chunks))), { formats = attributes:find("zlib") and all })
  end
end)

test.it("draws groups, tints, images, collections, templates and animations", function()
  local tall = corsac.bitmap.new(6, 20):map(function(x, y) return x / 6, y / 20, x == 2 and 1 or 0, 1 end)
  local path = tilemaps.write(tilemaps.map({ width = 8, height = 6 },
    tilemaps.tileset('<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="5" duration="100"/>'
      .. "</animation></tile>"),
    '<tileset firstgid="9" source="sets/things.tsx"/>',
    '<imagelayer name="sky"><image source="sets/tall.png" trans="550dff"/></imagelayer>',
    '<group name="g" tintcolor="#ff8040" opacity="0.75"><group name="h" tintcolor="#80ffff">',
    tilemaps.layer("a", csv(jumble(48)), 'width="8" height="6" opacity="0.5"'), "</group></group>",
    tilemaps.layer("b", ("0,"):rep(27) .. "12,0,0,536870924" .. (",0"):rep(16) .. ",1", 'width="8" height="6"'),
    '<group visible="0">', tilemaps.layer("c", csv(jumble(48)), 'width="8" height="6"'), "</group>",
    '<objectgroup name="o"><object id="1" template="sets/post.tx" x="12" y="30"/><object id="2" gid="1" x="9" y="22"/>',
    '<object id="3" gid="2147483650" x="40" y="30" rotation="90"/>',
    '<object id="4" gid="3" visible="0" y="8"/></objectgroup>'
  ), {
    ["sets/tall.png"] = tall:encode(),
    ["sets/things.tsx"] = '<tileset name="things" tilewidth="6" tileheight="20" objectalignment="center">'
      .. '<tileoffset x="1" y="-2"/><tile id="3"><image source="tall.png"/></tile></tileset>',
    ["sets/post.tx"] = '<template><tileset firstgid="1" source="things.tsx"/>'
      .. '<object gid="4" width="6" height="20"/></template>',
  })
  compare(path, { formats = all, advance = 150, tolerance = 4 })
end)
