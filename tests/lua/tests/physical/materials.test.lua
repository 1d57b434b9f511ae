-- The values and maps of materials: from code, from models, and from a game's shader.

local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local gltf = require("tests.support.gltf")
local physical = require("tests.support.physical")
local picture = require("tests.support.picture")
local shared = require("tests.support.shared")
local test = require("corsac.test")
local watch = require("tests.support.watch")

local it, black = test.it, { 0, 0, 0 }
local draw, assets = picture.newDraw(16)
local square = physical.square(assets)
local even = { physical = true, ambient = { 0.8, 0.8, 0.8 } }

local function sunFrom(x, y, z)
  return { physical = true, ambient = black, exposure = -1, lights = { { dir = { -x, -y, -z } } } }
end

local function render(lighting, material, body)
  return picture.render(draw, function()
    draw:setCamera(physical.front)
    draw:setLighting(lighting)
    draw:setShader()
    draw:setMaterial(material)
    if body then
      body()
    else
      draw:mesh(square)
    end
  end)
end

local function flat(r, g, b, side)
  return picture.texture(assets, side or 2, side or 2, function() return r, g, b end)
end

local function png(width, height, color)
  return corsac.png.encode(width, height, ffi.string(picture.pixels(width, height, color), 4 * width * height))
end

local function squareModel(material, files, more)
  return gltf.write(function(accessor)
    local primitive, textures, images = gltf.square(accessor), {}, {}
    primitive.material = 0
    primitive.attributes.TEXCOORD_1 = accessor("VEC2", { 1, 1, 0, 1, 1, 0, 0, 0 })
    for i = 1, files and 1 or 0 do
      textures[i], images[i] = { source = i - 1 }, { uri = "map.png" }
    end
    return {
      nodes = { { mesh = 0 } },
      meshes = { { primitives = { primitive } } },
      materials = { material },
      textures = files and textures,
      images = files and images,
      extensionsUsed = more,
    }
  end, files)
end

it("tilts the normal by its map, with red to the right and green up, however the mesh is turned", function()
  -- Each leans by 37 degrees.
  local right, up = flat(204, 128, 230), flat(128, 204, 230, 600)
  local facing = physical.lightAt(render(sunFrom(0, 0, 1), { roughness = 1 }), 8, 8)
  local function share(map, x, y, turn, scale)
    return physical.lightAt(render(sunFrom(x, y, 0.8),
      { roughness = 1, normalMap = map, normalScale = scale }, function()
      if turn then
        turn()
      end
      draw:mesh(square)
    end), 8, 8) / facing
  end
  test.near(share(right, 0.6, 0), 1, 0.03)
  test.near(share(right, -0.6, 0), 0.28, 0.03)
  test.near(share(up, 0, 0.6), 1, 0.03)
  test.near(share(up, 0.6, 0), 0.64, 0.03)
  test.near(share(right, 0.6, 0, nil, 0), 0.8, 0.03)
  test.near(share(right, 0, 0.6, function() draw:rotate(math.pi / 2, 0, 0, 1) end), 1, 0.03)
  test.near(share(right, -0.6, 0, function() draw:scale(-1, 1, 1) end), 1, 0.03)
  test.near(share(up, 0, 0.6, function() draw:scale(-1, 1, 1) end), 1, 0.03)
end)

it("tilts a model's normal by its tangents, mirrored and from behind too", function()
  local model = assets:model(squareModel(
    { pbrMetallicRoughness = { metallicFactor = 0 }, normalTexture = { index = 0 }, doubleSided = true },
    { ["map.png"] = png(2, 2, function() return 189, 189, 221 end) }
  ))
  local facing = physical.lightAt(render(sunFrom(0, 0, 1), { roughness = 1 }), 8, 8)
  for _, case in ipairs({ { { 1, 1, 1 }, 1, 1 }, { { -1, 1, 1 }, -1, 1 }, { { -1, 1, -1 }, 1, -1 },
    { { 1, 1, -1 }, -1, -1 } }) do
    local shown = render(sunFrom(0.48 * case[2], 0.48 * case[3], 0.73), nil, function()
      draw:scale(case[1])
      draw:model(model)
    end)
    test.near(physical.lightAt(shown, 8, 8) / facing, 1, 0.04, table.concat(case[1], " "))
  end
end)

it("multiplies metal by the blue of its map and roughness by the green, as numbers", function()
  local lighting, color = sunFrom(0.3, 0, 1), { 0.6, 0.4, 0.2 }
  local given = render(lighting, { color = color, metallic = 0.4, roughness = 0.3 })
  local mapped = render(lighting, { color = color, roughness = 0.5, metallicRoughnessMap = flat(9, 153, 102) })
  test.equal(mapped:differences(given, 1), 0)
  test.greater(render(lighting, { color = color }):differences(given, 5), 0)
end)

it("dims only the surroundings' light by the occlusion map", function()
  local map = flat(51, 0, 0)
  local function share(lighting, strength)
    return physical.lightAt(render(lighting, { roughness = 1, occlusionMap = map, occlusionStrength = strength }), 8, 8)
      / physical.lightAt(render(lighting, { roughness = 1 }), 8, 8)
  end
  test.near(share(even), 0.2, 0.01)
  test.near(share(even, 0.5), 0.6, 0.02)
  test.equal(share(sunFrom(0, 0, 1)), 1)
end)

it("reads a map by a model's second uv, and by the map's own transform", function()
  local halves = { ["map.png"] = png(8, 1, function(x) return x < 4 and 255 or 0, 0, 0 end) }
  local function isLeftOpen(occlusion)
    local material =
      { pbrMetallicRoughness = { metallicFactor = 0, baseColorTexture = { index = 0 } }, occlusionTexture = occlusion }
    local model = assets:model(squareModel(material, halves, { "KHR_texture_transform" }))
    return render(even, nil, function() draw:model(model) end):at(4, 8) > 150
  end
  test.truthy(isLeftOpen({ index = 0 }))
  test.falsy(isLeftOpen({ index = 0, texCoord = 1 }))
  test.falsy(isLeftOpen({ index = 0, extensions = { KHR_texture_transform = { offset = { 0.5, 0 } } } }))
end)

it("repeats and moves all of its maps, and shows emission and colour in plain shading too", function()
  local halves =
    picture.texture(assets, 2, 2, function(x, y) return x == y and 200 or 0, 0, 0 end, { filter = "nearest" })
  for _, lighting in ipairs({ { physical = true, ambient = black }, { ambient = black } }) do
    for _, values in ipairs({ { emissionMap = halves }, { colorMap = halves, unlit = true } }) do
      values.uvScale, values.uvOffset = 2, { 1000.5, 0 }
      render(lighting, values):expectAll(function(x, y) return { (x % 8 < 4) == (y % 8 < 4) and 200 or 0, 0, 0 } end, 1)
    end
  end
end)

it("filters large colour and emission maps alike with and without other maps, whole or repeated", function()
  local function waves(x, y) return 100 + 90 * math.sin(x / 48), 100 + 90 * math.cos(y / 60), x / 4 end
  local large, open = picture.texture(assets, 600, 600, waves), flat(255, 0, 0)
  for _, place in ipairs({ { 1, 0 }, { 0.4, 0.1 }, { 0.25, 3.5 }, { 0.005, 1.9975 } }) do
    local values = { colorMap = large, emissionMap = large, emissionStrength = 0.3 }
    values.uvScale, values.uvOffset = place[1], { place[2], place[2] }
    local wanted = render(even, values)
    values.occlusionMap = open
    -- The shader keeps further from a small mip level's edge than a sampler does.
    render(even, values):expectAll(function(x, y)
      return x % 15 > 0 and y % 15 > 0 and { wanted:at(x, y) } or nil
    end, 4, "scale " .. place[1])
  end
end)

it("takes a change for what is drawn afterwards, on every kind of shape", function()
  local material, cube = assets:material({ unlit = true, color = { 1, 0, 0 } }), assets:cube()
  local shown = render(even, material, function()
    draw:cube(-0.75, 0, 0, 0.4)
    material:set("color", 0, 1, 0)
    draw:cube(-0.25, 0, 0, 0.4)
    material:setValues({ unlit = true, color = { 0, 0, 1 } })
    draw:sphere(0.25, 0, 0, 0.2)
    draw:setMaterial(material:copy())
    material:set("color", { 1, 1, 1 })
    draw:translate(0.75, 0, 0)
    draw:scale(0.4, 0.4, 0.4)
    draw:instances(cube, draw:newInstances(1), 1)
  end)
  for i, color in ipairs({ { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 0, 0, 255 } }) do
    shown:expect(4 * i - 2, 8, color)
  end
end)

it("draws a thousand materials with the same maps in one call", function()
  local map = flat(128, 128, 255)
  local function calls(count)
    render(even, nil, function()
      for i = 1, count do
        draw:setMaterial({ color = { i / count, 0, 0 }, metallic = i % 2, roughness = i / count, normalMap = map })
        draw:cube(0, 0, -i / count, 0.1)
      end
    end)
    return draw:stats().drawCalls
  end
  test.equal(calls(1000), calls(1))
end)

it("cuts out, blends or ignores alpha", function()
  local map =
    picture.texture(assets, 2, 1, function(x) return 200, 0, 0, x == 0 and 102 or 204 end, { filter = "nearest" })
  local function halves(values)
    values.colorMap = map
    local shown = render({ ambient = { 1, 1, 1 } }, values)
    return { (shown:at(4, 8)), (shown:at(12, 8)) }
  end
  test.deepEqual(halves({}), { 80, 160 })
  test.deepEqual(halves({ alpha = "opaque" }), { 200, 200 })
  test.deepEqual(halves({ alpha = "cutout" }), { 0, 200 })
  test.deepEqual(halves({ alpha = "cutout", cutoff = 0.9 }), { 0, 0 })
end)

it("is kept by a batch, with its maps", function()
  local values =
    { color = { 1, 0.5, 0.2 }, normalMap = flat(204, 128, 230), emissionMap = flat(0, 0, 90, 600), roughness = 0.4 }
  local batch, lighting = assets:batch(), sunFrom(0.6, 0, 0.8)
  local direct = render(lighting, values)
  draw:beginBatch(batch)
  draw:setMaterial(values)
  draw:mesh(square)
  draw:endBatch()
  test.equal(render(lighting, nil, function() draw:batch(batch) end):differences(direct, 1), 0)
end)

it("lists a model's materials, changes them in a copy, and covers them with a selected one", function()
  local model = assets:model(squareModel({
    name = "Paint",
    pbrMetallicRoughness = { baseColorFactor = { 0.5, 0, 0, 1 }, metallicFactor = 0.25, roughnessFactor = 0.75 },
    extensions = { KHR_materials_unlit = {} },
  }))
  local paint = model:material("Paint")
  test.equal(model:materials()[1], paint)
  local values = paint:values()
  test.deepEqual({ paint.name, values.metallic, values.roughness, values.unlit, values.alpha },
    { "Paint", 0.25, 0.75, true, "opaque" })
  local copy = model:copy()
  copy:material("Paint"):set("color", 0, 1, 0)
  render(even, nil, function() draw:model(model) end):expect(8, 8, physical.pixel(0.5, 0, 0), 1)
  render(even, nil, function() draw:model(copy) end):expect(8, 8, { 0, 255, 0 })
  render(even, { color = { 0, 0, 1 }, unlit = true }, function() draw:model(model) end):expect(8, 8, { 0, 0, 255 })
  render(even, paint):expect(8, 8, physical.pixel(0.5, 0, 0), 1)
  physical.refuses(function() model:material("Pain") end, 'has no material called "Pain"; use "Paint"')
  copy:material("Paint"):release()
  physical.refuses(function() draw:model(copy) end, "the material 'Paint'")
end)

it("follows a model's file, but for the values that the game has changed", function()
  local obj = "mtllib a.mtl\nusemtl paint\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n"
  watch.play({ ["a.obj"] = obj, ["a.mtl"] = "newmtl paint\nKd 1 0 0\n" }, function(driver, t)
    local model = driver.assets:model("a.obj")
    local paint = model:material("paint")
    paint:set("emission", 0, 0, 1)
    driver.edit("a.mtl", "1 0 0", "0 1 0")
    t.equal(model:material("paint"), paint)
    t.equal(driver.picture(function(to)
      to:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 } })
      to:model(model)
    end)(8, 8), 0x00ffff)
  end)
end)

it("lets a game's shader read and set each value", function()
  local lighting = sunFrom(0.3, 0, 1)
  lighting.ambient = { 0.5, 0.5, 0.5 }
  local function shaded(body, values)
    local shader = assets:shaderFromString("uniform float roughness; void surface(inout Surface s) {" .. body .. "}")
    shader:set("roughness", 0.4)
    return render(lighting, values, function()
      draw:setShader(shader)
      draw:mesh(square)
    end)
  end
  local values = { color = { 0.6, 0.4, 0.2 }, metallic = 0.7, roughness = 0.4, emission = { 0, 0, 0.3 },
    occlusionMap = flat(51, 0, 0) }
  local wanted = render(lighting, values)
  test.equal(shaded("", values):differences(wanted, 1), 0)
  test.equal(shaded([[s.color.rgb = vec3(0.6, 0.4, 0.2); s.metallic = 0.7; s.roughness = roughness;
    s.emission = vec3(0.0, 0.0, 0.3); s.occlusion = 0.2;]]):differences(wanted, 1), 0)
  shaded("s.color.rgb = vec3(s.metallic, s.roughness, s.occlusion); s.emission *= 0.0; s.unlit = true;", values)
    :expect(8, 8, { 178.5, 102, 51 }, 1)
end)

it("gives values to a material with GLSL, whose uniforms come first", function()
  local folder =
    command.folder({ ["a.glsl"] = "uniform float cutoff; void surface(inout Surface s) { s.color.b = cutoff; }" })
  local material = assets:material(folder .. "/a.glsl")
  material:set("cutoff", 1)
  material:set("color", 1, 0, 0)
  material:set("unlit", true)
  render(even, material):expect(8, 8, { 255, 0, 255 })
  test.equal(material:values().cutoff, 0.5)
end)

it("refuses bad values, and keeps the old ones", function()
  local map = flat(1, 2, 3)
  local material = assets:material({ roughness = 0.25, normalMap = map })
  physical.refuses(function() material:set("roughness", 50) end, "roughness is 50; pass 0 to 1")
  physical.refuses(function() material:set("roughness", 1, 1) end, "pass one number")
  physical.refuses(function() material:set("metalness", 1) end, 'no value "metalness"; it has color, metallic')
  physical.refuses(function() material:set("color", map) end, "color is not a map")
  physical.refuses(function() material:set("normalMap", map:region(0, 0, 1, 1)) end, "pass a whole texture")
  physical.refuses(function() material:set("alpha", "clear") end, "cutout")
  physical.refuses(function() assets:material({ rougness = 1 }) end, "roughness")
  physical.refuses(function() draw:setMaterial({ color = { 255, 200, 80 } }) end, "color")
  physical.refuses(function() draw:setShader(material) end, "pass it to setMaterial")
  test.equal(material:values().roughness, 0.25)
  map:release()
  physical.refuses(function() render(even, material) end, "was released")
  material:set("normalMap", nil)
  render(even, material)
  material:release()
  physical.refuses(function() draw:cube(0, 0, 0) end, "is selected, but was released")
end)

shared.it("lights each mapped bump of NormalTangentTest as the modelled one beside it", function()
  local large, loader = picture.newDraw(300)
  local model = loader:model(shared.path("gltf/NormalTangentTest/NormalTangentTest.gltf"))
  local shown = picture.render(large, function()
    large:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 }, orthoHeight = 2.4 })
    large:setLighting({ physical = true, ambient = black, lights = { { dir = { -1, -1, -0.6 } } } })
    large:model(model)
  end)
  -- The pink and the blue pairs. In each row the mapped bump's uv is turned another way.
  for row = 0, 4 do
    for _, pair in ipairs({ { 30.5, 70.5 }, { 130.5, 170.5 } }) do
      for _, step in ipairs({ { 6, 0 }, { -6, 0 }, { 0, 6 }, { 0, -6 } }) do
        local y = 250 - 50 * row + step[2]
        shown:expect(pair[2] + step[1], y, { shown:at(pair[1] + step[1], y) }, 24, "row " .. row)
      end
    end
  end
  test.greater(shown:at(176, 250), shown:at(164, 250) + 60)
end)
