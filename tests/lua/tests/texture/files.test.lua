-- Images and meshes from files, through `assets`.

local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local locale = require("tests.support.locale")
local picture = require("tests.support.picture")
local shared = require("tests.support.shared")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(40)
local square = "v 0 0 0\nv 8 0 0\nv 8 8 0\nv 0 8 0\nvt 0.25 0.75\nf 1/1 2/1 3/1 4/1\n"
local folder = command.folder({
  ["my art/héros ü.png"] = corsac.png.encode(2, 1, "\255\0\0\255\0\255\0\255"),
  ["my art/carré.obj"] = "\239\187\191" .. square:gsub("\n", "\r\n"),
  ["cut.png"] = corsac.png.encode(2, 1, "12345678"):sub(1, 45),
  ["empty.png"] = "",
  ["text.png"] = "hello",
  ["bad.obj"] = "\239\187\191v 0 0 0\nf 1 2 3\n",
  ["nan.obj"] = "v 0 0 0\nv 1 0 0\nv 1 nan 0\nf 1 2 3\n",
})
local hero, mesh = folder .. "/my art/héros ü.png", folder .. "/my art/carré.obj"

local function shown(texture)
  return picture.render(draw, function()
    draw:setTexture(texture)
    draw:rect(0, 0, texture.width, texture.height)
  end)
end

local function rowsOf(name)
  local rows = {}
  for line in shared.read(name):gsub("^[^\n]*\n", ""):gmatch("[^\r\n]+") do
    local row = {}
    for cell in line:gmatch("%S+") do
      table.insert(row, tonumber(cell) or cell)
    end
    table.insert(rows, row)
  end
  return rows
end

test.it("paths may hold spaces and any letters, and a mesh file a byte-order mark", function()
  picture.render(draw, function()
    draw:setTexture(assets:image(hero))
    draw:mesh(assets:obj(mesh))
  end):expectAll(solids.box(0, 0, 8, 8, solids.red))
end)

test.it("files are cached by path, for each Assets and set of options, until they are released", function()
  local image, other = assets:image(hero), corsac.assets.new(draw)
  test.equal(assets:image(hero, {}), image)
  test.equal(assets:image(hero, { filter = "linear" }), image)
  test.notEqual(assets:image(hero, { filter = "nearest" }), image)
  test.notEqual(other:image(hero).layer, image.layer)
  image:release()
  shown(assets:image(hero)):expect(1, 0, solids.green)

  local loaded = assets:obj(mesh)
  test.equal(assets:obj(mesh), loaded)
  test.notEqual(other:obj(mesh), loaded)
  loaded:release()
  test.equal(assets:obj(mesh).indexCount, 6)
end)

test.it("assets:image takes the options of assets:texture", function()
  local options = { filter = "nearest", wrap = "mirror", rows = 1, emission = -0.6, cutout = true }
  local image = assets:image(hero, options)
  test.match(image, { filter = "nearest", wrap = "mirror", rows = 1, emission = -0.6, cutout = true })
  picture.render(draw, function()
    draw:setTexture(image)
    draw:setTextureRect(0, 0, 2, 1)
    draw:rect(0, 0, 40, 40)
  end):expectAll(function(x) return x >= 10 and x < 30 and { 0, 102, 0 } or { 102, 0, 0 } end, 1)
end)

test.it("a JPEG loads, whatever its name", function()
  local jpeg = command.folder({ ["photo.png"] = command.read("tests/texture/quarters.jpg") }) .. "/photo.png"
  shown(assets:image(jpeg)):expectAll(function(x, y)
    return x < 32 and y < 32 and solids.quarterAt(x / 32, (31 - y) / 32) or solids.black
  end, 3)
end)

test.it("a missing file is refused in lupa's words, and a damaged one by name and cause", function()
  test.errors(function() assets:image("no/such.png") end, "lupa: cannot open image 'no/such.png'")
  test.errors(function() assets:obj("no/such.obj") end, "lupa: cannot open mesh 'no/such.obj'")
  test.errors(function() assets:image(folder) end, "lupa: cannot open image '" .. folder .. "'")
  for _, name in ipairs({ "cut.png", "empty.png", "text.png" }) do
    local message = test.errors(function() assets:image(folder .. "/" .. name) end)
    test.match(message, "^assets:image: '.*/" .. name .. "'.*; ")
  end
  test.includes(test.errors(function() assets:obj(folder .. "/bad.obj") end), "bad.obj:2: ")
  test.includes(test.errors(function() assets:obj(folder .. "/nan.obj") end), "nan.obj:3: ")
end)

test.it("a file over the device's limit is refused", function()
  local width = draw.maxTextureWidth + 1
  local path = command.folder({ ["wide.png"] = corsac.png.encode(width, 1, ffi.new("uint8_t[?]", 4 * width)) })
  local message = test.errors(function() assets:image(path .. "/wide.png") end)
  test.match(message, ("wide.png.*%d.*%d"):format(width, width - 1))
end)

shared.it("every sample PNG is drawn with the pixels in expected.tsv", function()
  local rows = rowsOf("png/expected.tsv")
  test.equal(#rows, 50)
  for _, row in ipairs(rows) do
    local name, width, height = row[1], row[2], row[3]
    local _, _, pixels = corsac.png.decode(shared.read("png/" .. name))
    if row[4] ~= "-" then
      local raw = command.folder({ raw = ffi.string(pixels, 4 * width * height) }) .. "/raw"
      test.equal(command.run({ raw }, { program = "sha256sum" }).stdout:sub(1, 64), row[4], name)
    else
      for channel = 0, 3 do
        local sum = 0
        for i = 0, width * height - 1 do
          sum = sum + pixels[4 * i + channel]
        end
        test.near(sum / width / height, row[5 + channel], 1, name)
      end
    end
    local texture = assets:image(shared.path("png/" .. name))
    test.match(texture, { width = width, height = height }, name)
    shown(texture):expectAll(function(x, y)
      local at = x < width and y < height and pixels + 4 * (width * (height - 1 - y) + x)
      return at and { at[0] * at[3] / 255, at[1] * at[3] / 255, at[2] * at[3] / 255 } or solids.black
    end, 1, name)
  end
end)

shared.it("every sample OBJ gives the triangles, bounds and area in expected.tsv", function()
  local rows, vec3 = rowsOf("obj/expected.tsv"), corsac.math.Vec3
  test.equal(#rows, 10)
  for _, row in ipairs(rows) do
    local name, loaded = row[1], assets:obj(shared.path("obj/" .. row[1]))
    test.equal(loaded.indexCount, 3 * row[2], name)
    local function corner(i)
      return loaded.vertices + 8 * loaded.indices[i]
    end
    for axis = 0, 2 do
      local low, high = math.huge, -math.huge
      for i = 0, loaded.indexCount - 1 do
        low, high = math.min(low, corner(i)[axis]), math.max(high, corner(i)[axis])
      end
      test.near(low, row[3 + axis], 2e-5, name)
      test.near(high, row[6 + axis], 2e-5, name)
    end
    local area = 0
    for i = 0, loaded.indexCount - 1, 3 do
      local function edge(to)
        local a, b = corner(i), corner(i + to)
        return vec3.new(b[0] - a[0], b[1] - a[1], b[2] - a[2])
      end
      area = area + edge(1):cross(edge(2)):length() / 2
    end
    test.truthy(row[9] == "-" or math.abs(area / row[9] - 1) < 0.005, name .. " has an area of " .. area)
  end
end)

test.it("a decimal comma in the locale changes no mesh, model or message", function()
  local game = command.folder({
    ["a.obj"] = "mtllib a.mtl\nusemtl a\nv 0.5 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n",
    ["a.mtl"] = "newmtl a\nKd 0.2 0.4 0.6\n",
    ["a.gltf"] = [[{ "asset": { "version": "2.0" }, "nodes": [{ "name": "a", "mesh": 0, "translation": [0.5, 0, 0] }],
      "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
      "accessors": [{ "type": "VEC3", "componentType": 5126, "count": 3 }] }]],
    ["main.lua"] = [[
      assert(os.setlocale(os.getenv("COMMA_LOCALE"), "numeric"))
      local corsac = require("corsac")
      local draw = corsac.draw.new(nil, { headless = true, width = 4, height = 4 })
      assert(corsac.assets.new(draw):obj("a.obj").vertices[0] == 0.5)
      assert(corsac.obj.parse(io.open("a.obj"):read("*a"))[1] == 0.5)
      assert(corsac.assets.new(draw):model("a.gltf"):pose():position("a") == 0.5)
      draw:model(corsac.assets.new(draw):model("a.obj"), -80, -1, 0, 90)
      draw:endFrame()
      assert(select(3, draw:capturePixels()):sub(1, 3) == "\51\102\153")
      draw:setCamera({ position = {}, fov = 4.5 })
    ]],
  })
  local result = command.run({ game }, { env = locale.withComma({}) })
  test.includes(result.stderr, "main.lua:10: draw:setCamera: fov is 4.5;")
end)
