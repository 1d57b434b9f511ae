-- What a type alone does not say of a right argument, and which calls are too slow to make often.

local corsac = require("corsac")
local dice = require("dice")
local ffi = require("ffi")
local files = require("files")
local pool = require("pool")

local hints = {}

local function oneOf(...)
  local choices = { ... }
  return function()
    return dice.pick(choices)
  end
end

local function real(low, high)
  return function()
    return dice.between(low, high)
  end
end

local function whole(low, high)
  return function()
    return dice.whole(low, high)
  end
end

local function listOf(item, ...)
  local length = oneOf(...)
  return function()
    local list = {}
    for i = 1, length() do
      list[i] = item()
    end
    return list
  end
end

-- A copy, since a spoiled call changes it.
local function fixed(...)
  local list = { ... }
  return function()
    return { unpack(list) }
  end
end

local function either(...)
  local maker = oneOf(...)
  return function()
    return maker()()
  end
end

local function filled(ctype, count, item)
  return function()
    return ffi.new(ctype, count, listOf(item, count)())
  end
end

local color = listOf(real(0, 1), 3, 4)
local place = either(real(-3, 3), real(-3, 3), real(0, 40))
local function vector()
  local x, y, z = place(), place(), place()
  return dice.pick({ { x, y, z }, { x = x, y = y, z = z }, corsac.math.Vec3.new(x, y, z) })
end

local function polygon()
  local points, count, x, y = {}, dice.whole(3, 9), place(), place()
  for i = 1, count do
    local reach = dice.between(2, 20)
    points[2 * i - 1], points[2 * i] = x + reach * math.cos(6.28 * i / count), y + reach * math.sin(6.28 * i / count)
  end
  return points
end

local hills = corsac.math.Noise.new({ frequency = 0.05 })
local generator = oneOf(function(x, z)
  return 6 * hills:at(x, z), x % 9 == 0 and "rock" or nil, -9, -7
end, function(x, z)
  return x == 20 and z == 9 and 0 / 0 or (x * z) % 7
end)

local material = oneOf("rock", "grass", "snow")
local action = oneOf("jump", "run")
local key = oneOf("a", "space", "left", "w")
local control = oneOf("space", "physical:w", "mouse:left", "gamepad:a")
local picture = oneOf("fox.png", "fox.jpg")

-- One of the first `count` forms that a shape of physics2d can have.
local function flatForm(count)
  local name = ({ "box", "circle", "capsule", "polygon", "hull", "chain", "loop", "outlines" })[dice.whole(1, count)]
  local sizes = { box = { 1, dice.between(0.1, 9) }, circle = 1, capsule = { 0.5, 3 }, outlines = { polygon() } }
  return { [name] = sizes[name] or polygon() }
end

local function flatShape()
  local shape = flatForm(8)
  shape.sensor, shape.oneWay, shape.bounce, shape.angle = dice.chance(0.2), dice.chance(0.2), dice.real(), dice.real()
  return shape
end

-- Options for a joint of one of those types, between new bodies of that world.
local function flatJoint(world, types)
  local function body()
    return world:body({ position = vector(), box = 1 })
  end
  local type = dice.pick(types)
  if type == "gear" then
    local function driven()
      return world:joint(flatJoint(world, { "hinge", "slider" }))
    end
    return { type = type, joints = { driven(), driven() }, ratio = 2 }
  end
  local pulleys = type == "pulley" and { place(), 50, place(), 50 } or nil
  return { type = type, a = body(), b = body(), pulleys = pulleys, breakForce = dice.chance(0.2) and 5 or nil }
end

local function solidShape()
  local name = dice.pick({ "box", "box", "sphere", "capsule", "cylinder", "hull", "mesh", "mesh" })
  local sizes = { box = { 1, dice.between(0.1, 9), 2 }, sphere = 1, capsule = { 0.5, 3 }, cylinder = { 1, 0.5 } }
  local source = dice.chance(0.5) and pool.right(dice.pick({ "corsac.Mesh", "corsac.Model", "corsac.voxel.Model" }))
  local triangles = { positions = listOf(real(-3, 3), 18)(), indices = { 0, 1, 2, 3, 4, 5, 0, 2, 4, 1, 1, 5 } }
  sizes.hull, sizes.mesh = source or listOf(listOf(real(-2, 2), 3), 4, 20)(), source or triangles
  return { [name] = sizes[name], angle = dice.real(), axis = { dice.real(), 1, 0 }, offset = { dice.real(), 0, 0 } }
end

local function solidPart()
  local shape = solidShape()
  shape.sensor, shape.oneWay, shape.bounce = dice.chance(0.15), dice.chance(0.15), dice.real()
  return shape
end

-- Options for a joint of one of those types, between new bodies of that world.
local function solidJoint(world, types)
  local a, b = world:body({ position = vector(), box = 1 }), dice.pick(world:bodies({ type = "dynamic" }))
  return { type = dice.pick(types), a = a, b = b ~= a and b or nil, breakForce = dice.chance(0.2) and 5 or nil }
end

-- By the name of a type.
hints.types = {
  ["corsac.Vec"] = vector,
  ["corsac.Points"] = polygon,
  ["corsac.Vertex2D"] = listOf(place, 2, 4, 8),
  ["corsac.ColorRamp"] = either(color, listOf(color, 2, 5)),
  ["corsac.NumberRamp"] = either(real(0, 2), function()
    return { 1, 2, 0, at = { 0, 0.3, 1 } }
  end),
  ["corsac.Interval"] = either(real(0.1, 2), fixed(0.5, 3)),
  ["corsac.TerrainGenerator"] = generator,
  ["corsac.physics2d.BodyOptions"] = function()
    local body = flatShape()
    body.type, body.position = dice.pick({ "dynamic", "dynamic", "dynamic", "static", "kinematic" }), vector()
    body.velocity = body.type ~= "static" and vector() or nil
    body.shapes, body.continuous = listOf(flatShape, 0, 0, 2)(), dice.chance(0.3)
    return body
  end,
  ["corsac.physics2d.ShapeOptions"] = function()
    local shape = flatShape()
    shape.offset = vector()
    return shape
  end,
  ["corsac.physics2d.QueryShape"] = function()
    return flatForm(4)
  end,
  ["corsac.physics2d.CharacterOptions"] = function()
    return { position = vector(), box = dice.chance(0.5) and 1 or nil, snap = dice.real(), maxSlope = dice.real() }
  end,
  ["corsac.physics3d.BodyOptions"] = function()
    local body = solidPart()
    body.type, body.position = dice.pick({ "dynamic", "dynamic", "dynamic", "static", "kinematic" }), vector()
    body.velocity = body.type ~= "static" and vector() or nil
    body.shapes, body.continuous = listOf(solidPart, 0, 0, 2)(), dice.chance(0.3)
    return body
  end,
  ["corsac.physics3d.Form"] = solidShape,
  ["corsac.physics3d.CharacterOptions"] = function()
    return { position = vector(), stepHeight = dice.real(), snap = dice.real(), maxSlope = dice.real() }
  end,
  ["corsac.track.Craft"] = function()
    return pool.right("corsac.track.Craft")
  end,
}

-- Each key lists names. One is "owner.name", where the owner is a function or a class of options; "name=type", for that
-- name and type anywhere; or a bare name. An item of a list is "name[]".
local byName = {
  ["x=number y=number z=number x1 y1 z1 x2 y2 z2 across"] = place,
  ["x=integer y=integer z=integer skip index first margin tile sideTile"] = oneOf(0, 0, 1),
  ["width=number height=number radius=number"] = either(real(0.2, 3), real(1, 30)),
  ["width=integer height=integer"] = oneOf(1, 2, 4, 8, 13, 16, 32, 64),
  ["Image:region.width Image:region.height Texture:update.width Texture:update.height"] = whole(1, 3),
  ["DrawOptions.width DrawOptions.height WindowOptions.width WindowOptions.height"] = whole(24, 64),
  ["RunOptions.width RunOptions.height"] = whole(24, 64),
  ["msaa"] = oneOf(1, 1, 1, 4),
  ["rows layers channels player gamepad tiles[]"] = oneOf(1, 1, 2),
  ["near=number"] = real(0.05, 1),
  ["far=number distance=number maxDistance along"] = real(20, 100),
  ["dt seconds fixedStep"] = real(0.005, 0.1),
  ["color=list stripe clear side=list patches colors[] palette[] glow[] waterColor shallowColor"] = color,
  ["viewport region=list area"] = fixed(0, 0, 4, 4),
  ["pixels"] = either(oneOf(files.pixels), oneOf(ffi.new("uint8_t[?]", 4 * 64 * 64, 200))),
  ["vertices"] = listOf(real(-1, 1), 72),
  ["indices"] = listOf(whole(0, 2), 3, 12),
  ["Mesh:updateFromData.vertices"] = filled("float[?]", 72, real(-1, 1)),
  ["Mesh:updateFromData.indices"] = filled("int32_t[?]", 6, whole(0, 2)),
  ["vertexCount indexCount Draw:meshRange.count"] = oneOf(3, 6),
  ["Mesh:setColors.colors"] = either(listOf(real(0, 1), 32, 36), oneOf(files.pixels)),
  ["instances"] = function()
    local instances = ffi.new("corsac_instance[?]", 4)
    for i = 0, 3 do
      local odd = dice.chance(0.05) and dice.pick({ 0 / 0, math.huge, 1e30, 0 })
      instances[i] = { place(), place(), place(), 1, odd or 1, 1, 0, dice.real(), 0, 1, 255, 99, 0, 255 }
    end
    return instances
  end,
  ["Camera.position"] = fixed(3, 9, 12),
  ["Camera.orthoHeight"] = real(4, 30),
  ["Draw:spotLight.angle Light.angle"] = real(0, 3),
  ["Draw:setModelCamera.name"] = oneOf(""),
  ["AmbientOcclusion.scale"] = real(0.25, 1),
  ["ShadowOptions.size"] = oneOf(16, 64),
  ["EmitterOptions.capacity EmitterOptions.rate Emitter:burst.count"] = whole(1, 300),
  ["MistOptions.spacing"] = real(8, 20),
  ["Assets:font.size TextOptions.size"] = oneOf(8, 12.5, 30, 200),
  ["text"] = oneOf("Fox 12", "two\nlines of AVA text", "שלום, world é 日本", "\t"),
  ["Assets:image.path Loader:image.path test.matchesImage.path voxel.loadSheet.path HeightMap.path"] = picture,
  ["Window:setIcon.path"] = picture,
  ["Assets:lightMap.path"] = oneOf("faces.png"),
  ["Assets:obj.path Loader:obj.path"] = oneOf("fox.obj"),
  ["Assets:model.path Loader:model.path"] = oneOf("figure.glb", "figure.glb", "figure.glb", "fox.glb", "fox.obj"),
  ["Assets:panorama.path Loader:panorama.path"] = oneOf("fox.hdr"),
  ["MaterialValues.metallic MaterialValues.roughness MaterialValues.occlusionStrength"] = real(0, 1),
  ["MaterialValues.cutoff Environment.blur"] = real(0, 1),
  ["Assets:tilemap.path"] = oneOf("fox.tmx"),
  ["Tilemap:layer.name Tilemap:setLayer.name Draw:tilemap.layer tilemap.ObjectFilter.layer"] = oneOf("a", "b", "g"),
  ["Tilemap:tile.layer Tilemap:setTile.layer tilemap.SolidOptions.layers tilemap.ColliderOptions.layers"] = oneOf("a"),
  ["Tilemap:setTile.column Tilemap:setTile.row Tilemap:tileId.index"] = whole(0, 1),
  ["Tilemap:setTile.id Tilemap:tileInfo.id Tilemap:tileImage.id Tilemap:setObjectVisible.id"] = whole(1, 2),
  ["Tilemap:tileId.tileset"] = oneOf("fox"),
  ["Lights2DOptions.haze Lights2DOptions.resolution Lights2D:setHaze.haze Lights2D:cone.angle"] = real(0.05, 1),
  ["Light2DOptions.softness"] = real(0, 1),
  ["Assets:lut.path"] = oneOf("fox.cube"),
  ["Assets:font.path"] = oneOf("fox.ttf", "fox.ttf", 12),
  ["Assets:spriteSheet.path"] = oneOf("sheet.json"),
  ["SpriteSheet:animation.tag SpriteAnimation:play.tag"] = oneOf("run", ""),
  ["SpriteSheet:slice.name SpriteSheet:sliceImage.name SpriteAnimation:slice.name"] = oneOf("run"),
  ["frame=integer tagFrame SpriteTag.from SpriteTag.to"] = oneOf(1),
  ["SpriteGridOptions.durations SpriteTag.frames"] = fixed(),
  ["Tweens:to.object Tweens:from.object Tween:to.object"] = fixed(1, 2),
  ["Tweens:to.values Tweens:from.values Tween:to.values"] = fixed(5),
  ["Assets:bitmapFont.path"] = oneOf("fox.fnt"),
  ["Assets:imageFont.path system.newCursor.path"] = oneOf("fox.png"),
  ["Input:registerFileDropped.path"] = oneOf("chosen"),
  ["Assets:imageFont.characters"] = oneOf("ab"),
  ["text.markup.source"] = oneOf("[color=#fc0]Fox[/] [size=20]12"),
  ["system.openUrl.url"] = oneOf("https://example.invalid/a b"),
  ["system.bestLocale.available"] = fixed("en", "fr"),
  ["extensions[]"] = oneOf("png"),
  ["Simulation.dialogs"] = function()
    return { { "chosen" } }
  end,
  ["Ui:choice.choices"] = fixed("a", "b"),
  ["Ui:choice.index Ui:list.index joystick finger hat axis=integer button=integer"] = oneOf(1, 2),
  ["Ui:click.name Ui:setFocus.name label"] = oneOf("Go"),
  ["Ui:click.along"] = real(0, 1),
  ["SettingsOptions.actions"] = fixed(),
  ["Assets:shaderFromString.source"] = oneOf("void vertex(inout Vertex v) { v.position.y += 1.0; }"),
  ["Assets:shader.path"] = oneOf("surface.glsl", "post.glsl"),
  ["Assets:material.path"] = oneOf("surface.glsl", "surface.glsl", { metallic = 1, roughness = 0.3 }),
  ["Material:set.name"] = oneOf("amount", "roughness", "emission", "normalMap", "colorMap", "unlit"),
  ["Model:material.name"] = oneOf("colormap", "default"),
  ["MaterialOptions.features"] = function()
    return { windy = true }
  end,
  ["Material:setFeature.name"] = oneOf("windy"),
  ["VertexAttribute.name"] = oneOf("position"),
  ["VertexAttribute.components"] = oneOf(2, 4),
  ["ShaderOptions.reach MaterialOptions.reach"] = oneOf(1),
  ["Assets:music.path Loader:music.path Loader:sound.path audio.Music.new.path"] = oneOf("fox.ogg", "fox.wav"),
  ["source"] = either(oneOf("fox.wav"), listOf(real(-1, 1), 2, 400), filled("float[?]", 64, real(-1, 1))),
  ["SampleQueue:push.samples"] = either(listOf(real(-1, 1), 2, 400), filled("float[?]", 64, real(-1, 1))),
  ["lowPass highPass"] = real(50, 5000),
  ["Reverb.amount Reverb.damping Reverb.delay"] = real(0, 0.3),
  ["Compressor.threshold"] = real(-40, 0),
  ["Compressor.ratio Distortion.drive"] = real(1, 20),
  ["Compressor.attack Distortion.amount RingModulator.amount Chorus.amount Chorus.depth"] = real(0, 0.9),
  ["Chorus.feedback Echo.amount Echo.feedback Echo.damping Echo.spread"] = real(0, 0.9),
  ["Chorus.delay Echo.delay Echo.secondDelay"] = real(0.001, 0.05),
  ["lowFrequency middleFrequency highFrequency"] = real(50, 5000),
  ["Assets:video.path"] = oneOf("fox.ogv"),
  ["sampleRate"] = oneOf(8000, 44100),
  ["PlayOptions.start loopStart"] = oneOf(0, 0.001),
  ["voxel.load.path voxel.loadScene.path"] = oneOf("fox.vox"),
  ["track.load.path"] = oneOf("fox.track"),
  ["track.parse.text"] = function()
    return files.bytes("fox.track")
  end,
  ["obj.parse.text"] = function()
    return files.bytes("fox.obj")
  end,
  ["png.decode.bytes"] = function()
    return files.bytes("fox.png")
  end,
  ["files.read.path files.info.path files.exists.path"] = oneOf("fox.obj", "notes/a.txt", "Textures/colormap.png"),
  ["files.write.path files.append.path files.remove.path files.rename.from"] = oneOf("notes/a.txt", "b.txt"),
  ["files.rename.to files.makeFolder.path"] = oneOf("b.txt", "notes/c"),
  ["files.list.folder files.mount.path files.unmount.path"] = oneOf("Textures"),
  ["MountOptions.from"] = oneOf(""),
  ["files.mountBytes.bytes"] = oneOf("PK\5\6" .. ("\0"):rep(18)),
  ["json.decode.text"] = oneOf('{"a": [1, 2.5, null], "b": {}}', '"fox"'),
  ["json.load.path"] = function()
    corsac.files.write("fox.json", "[4]")
    return "fox.json"
  end,
  ["json.object.fields"] = function()
    return {}
  end,
  ["data.decode.text"] = oneOf("c0ffee00"),
  ["data.pack.format data.unpack.format data.packedSize.format"] = oneOf("x", "<B"),
  ["data.unpack.position"] = oneOf(1, -1),
  ["bitmap.load.path"] = picture,
  ["Canvas:slice.index Canvas:slice.level Bitmap:copyTo.slice"] = oneOf(0),
  ["CanvasOptions.slices CanvasOptions.levels"] = oneOf(1, 1, 1, 2),
  ["CanvasOptions.kind TextureOptions.kind"] = either(oneOf("image"), oneOf("image"), oneOf("array", "cube", "volume")),
  ["TextureOptions.slices"] = oneOf(0, 0, 0, 1),
  ["Bitmap:paste.source"] = function()
    return pool.right("corsac.Bitmap")
  end,
  ["Bitmap:map.paint"] = oneOf(function(x, _, r, g)
    return g, r, x % 2
  end),
  ["bitmap.decode.bytes"] = function()
    return files.bytes("fox.png")
  end,
  ["Bitmap:get.x Bitmap:get.y Bitmap:set.x Bitmap:set.y"] = oneOf(0),
  ["Bitmap:cropped.width Bitmap:cropped.height"] = oneOf(1),
  ["threads.startFromString.source"] = oneOf("return ...", "return 1 + 1"),
  ["threads.start.path"] = function()
    corsac.files.write("worker.lua", "return 1")
    return "worker.lua"
  end,
  ["SendOptions.to"] = oneOf(1),
  ["HostOptions.maxMessage"] = oneOf(4096),
  ["Random:setState.state"] = oneOf(("1f"):rep(32)),
  ["Shader:set.name Shader:has.name"] = oneOf("amount", "shift", "turn", "steps", "spots", "pattern"),
  ["Shader:set.value"] = oneOf(1),
  ["Shader:set.y Shader:set.z Shader:set.w surplus TestGameOptions.arguments"] = oneOf(),
  ["clip=string"] = oneOf("idle", "walk", "wave"),
  ["node LayerOptions.mask"] = oneOf("hand.L", "foot.R", "head", "face", 9),
  ["Pose:setMorph.node Pose:morph.node Pose:clearMorph.node"] = oneOf("face"),
  ["morph"] = oneOf("smile", 1),
  ["ReachOptions.middle ReachOptions.root"] = oneOf(""),
  ["LayerOptions.shares"] = function()
    return { chest = dice.real() }
  end,
  ["weight ClipEvent.time"] = real(0, 1),
  ["key InputEvent.name physical"] = key,
  ["action negative positive left=string right=string down=string up=string"] = action,
  ["control"] = control,
  ["LoaderOptions.bytesPerFrame"] = oneOf(1024, 2 ^ 20),
  ["controls"] = either(control, listOf(control, 1, 3)),
  ["button=string"] = oneOf("a", "start"),
  ["InputEvent.type"] = oneOf("key-pressed", "key-repeated", "key-released", "text", "mouse-move", "mouse-pressed",
    "gamepad-connected", "gamepad-disconnected", "gamepad-pressed", "focus-gained", "focus-lost"),
  ["material beneath on[]"] = material,
  ["TerrainOptions.distance TerrainOptions.detail"] = oneOf(32, 48),
  ["TerrainOptions.scale"] = real(0.5, 2),
  ["TerrainOptions.size"] = oneOf(64, 256),
  ["TerrainOptions.radius"] = real(200, 2000),
  ["TerrainOptions.hills TerrainOptions.mountains"] = real(0, 20),
  ["TerrainOptions.uploadBytes"] = oneOf(4096, 2 ^ 20),
  ["TerrainOptions.heightMap"] = function()
    return dice.pick({ picture(), { pixels = files.pixels, width = 8, height = 5, high = 9 }, nil, nil })
  end,
  ["Terrain:dig.radius Terrain:build.radius"] = real(1, 4),
  ["Span.top"] = either(real(1, 9), listOf(real(1, 9), 4)),
  ["Span.bottom"] = real(-9, 0),
  ["track.Mark.bit bits"] = oneOf(512, 1024),
  ["track.Strip.bit type=integer"] = oneOf(4, 5, 31),
  ["track.Mark.from"] = real(-9, 0),
  ["blockLength"] = real(8, 64),
  ["blocks=integer"] = whole(2, 9),
  ["track.new.blocks"] = listOf(function()
    return { height = place(), curve = dice.real(), color = color(), type = dice.pick({ 4, 31, 4 + 512 }) }
  end, 4, 12),
  ["physics3d.Vehicle:wheel.index physics3d.Vehicle:placeWheel.index"] = oneOf(1, 2),
  ["physics2d.WorldOptions.layers physics3d.WorldOptions.layers"] = fixed("fox", "hare"),
  ["physics2d.Body:shape.number"] = oneOf(1),
  ["physics2d.outlines.area"] = function()
    return { rows = listOf(oneOf("#.#", "##", ".# #"), 1, 4)(), tileSize = 4, polygons = listOf(polygon, 0, 2)() }
  end,
  ["physics2d.Shape:setFilterBits.bits"] = function()
    return { group = dice.whole(-1, 1), mask = dice.whole(0, 3) }
  end,
  ["rise"] = oneOf(0, 0, 0, 0, 0, 0, 5),
  ["track.craft.fields"] = function()
    return { along = place(), across = place(), speed = 200 * dice.real(), thrust = 50, mass = 1 + dice.real() }
  end,
}

local hintFor = {}
for names, hint in pairs(byName) do
  for name in names:gmatch("%S+") do
    assert(not hintFor[name], name .. " has two hints")
    hintFor[name] = hint
  end
end

function hints.find(owner, name, type)
  return hintFor[owner .. "." .. name] or hintFor[name .. "=" .. (type.name or type.kind)] or hintFor[name]
end

local function set(names)
  local members = {}
  for name in names:gmatch("%S+") do
    members[name] = true
  end
  return members
end

-- Makes the arguments of a call fit each other.
hints.match = {
  ["physics2d.World:joint"] = function(arguments)
    local made, options = pcall(flatJoint, arguments[1], { "hinge", "slider", "fixed", "spring", "distance", "rope",
      "wheel", "pulley", "gear", "mouse", "motor", "friction" })
    arguments[2] = made and options or arguments[2]
  end,
  ["Shader:set"] = function(arguments)
    local byUniform = { amount = dice.real(), shift = vector(), turn = corsac.math.mat4.identity(), steps = 1 }
    byUniform.spots, byUniform.pattern = { { 0, 1 }, { 1, 0 } }, pool.right("corsac.Image")
    arguments[3] = byUniform[arguments[2]]
  end,
  ["data.decompress"] = function(arguments)
    arguments[1], arguments[3] = corsac.data.compress(arguments[1], arguments[2]), nil
  end,
  ["test.errors"] = function(arguments)
    arguments[1] = function()
      error(arguments[2] or "fox", 0)
    end
  end,
  ["test.matchesImage"] = function(arguments)
    if dice.chance(0.5) then
      arguments[1], arguments[2] = { 16, 4, files.pixels }, "fox.png"
    end
  end,
}

-- Each of these needs a joint of a certain type.
for methods, types in pairs({
  ["setMotor clearMotor motorForce setLimits clearLimits"] = { "hinge", "slider", "wheel" },
  ["setSpring setLength"] = { "spring", "distance" },
  ["setTarget setMaxForce"] = { "mouse", "motor", "motor" },
  setRatio = { "gear" },
}) do
  for method in methods:gmatch("%S+") do
    hints.match["physics2d.Joint:" .. method] = function(arguments)
      local world = pool.right("corsac.physics2d.World")
      local made, joint = pcall(function()
        return world:joint(flatJoint(world, types))
      end)
      arguments[1] = made and dice.chance(0.7) and joint or arguments[1]
    end
  end
end

for _, name in ipairs({ "physics2d.Body:moveTo", "physics3d.Body:moveTo", "physics3d.Body:turnTo" }) do
  hints.match[name] = function(arguments)
    pcall(arguments[1].setType, arguments[1], "kinematic")
  end
end

hints.match["physics3d.Body:setQuaternion"] = function(arguments)
  local angle = dice.between(-3, 3)
  arguments[2], arguments[3], arguments[4], arguments[5] = 0, math.sin(angle), 0, math.cos(angle)
end

hints.match["physics3d.World:joint"] = function(arguments)
  local types = { "hinge", "slider", "ball", "fixed", "spring", "distance", "rope" }
  local made, options = pcall(solidJoint, arguments[1], types)
  arguments[2] = made and dice.chance(0.8) and options or arguments[2]
end

hints.match["physics3d.Joint:setLength"] = function(arguments)
  local world = pool.right("corsac.physics3d.World")
  local made, joint = pcall(function()
    return world:joint(solidJoint(world, { "spring", "distance", "rope" }))
  end)
  arguments[1] = made and dice.chance(0.7) and joint or arguments[1]
end

hints.match["physics3d.World:vehicle"] = function(arguments)
  local made, body = pcall(arguments[1].body, arguments[1], { position = vector(), box = { 2, 1, 4 } })
  local wheels = { { position = { -1, -1, -1 } }, { position = { 1, -1, -1 } }, { position = vector() } }
  arguments[2] = made and dice.chance(0.8) and { body = body, wheels = wheels } or arguments[2]
end

-- A widget needs an open menu, the end of a group needs its beginning, and a click needs a menu that has been drawn.
local function openMenu(ui)
  return pcall(ui.space, ui) or pcall(ui.beginMenu, ui, pool.focus, tostring(pool.serial))
end
for name in ([[
  endMenu beginRow endRow beginColumn endColumn beginScroll endScroll beginFooter label heading image space button
  toggle slider choice list field binding click setFocus
]]):gmatch("%S+") do
  hints.match["Ui:" .. name] = function(arguments)
    local ui, group = arguments[1], name ~= "endMenu" and name:match("^end(.*)")
    if openMenu(ui) and group then
      pcall(ui["begin" .. group], ui)
    elseif name == "click" or name == "setFocus" then
      pcall(ui.button, ui, "Go")
      pcall(ui.endMenu, ui)
    end
  end
end
hints.match["SettingsScreen:widgets"] = function(arguments)
  openMenu(arguments[2])
end
hints.match["files.dropped"] = function()
  corsac.input.new():registerFileDropped("chosen")
end

-- Work that is allowed and merely long: a number between the two is lowered to the first.
local longWork = { frames = { 3, 2 ^ 31 }, limit = { 3, 2 ^ 31 } }

local ownServer

-- Whatever their arguments, sockets stay on the loopback address and reach only this process, mounts stay in the
-- scratch folder, and waits are short.
local function confine(entry, arguments)
  if entry.name == "net.listen" or entry.name == "net.connect" then
    ownServer = ownServer or corsac.net.listen("127.0.0.1", 0)
    arguments[1] = type(arguments[1]) == "string" and "127.0.0.1" or arguments[1]
    arguments[2] = tonumber(arguments[2]) and (entry.key == "connect" and ownServer:port() or 0) or arguments[2]
  elseif entry.name == "threads.start" or entry.name == "threads.startFromString" then
    -- A worker's error would come out of some later call.
    arguments[1] = type(arguments[1]) == "string" and hints.find(entry.name, entry.parameters[1].name)() or arguments[1]
  elseif entry.name == "files.mount" and type(arguments[1]) == "string" and arguments[1]:find("^/") then
    arguments[1] = "Textures"
  elseif entry.name:find("^Channel:") or entry.name:find("^Worker:") or entry.name == "threads.sleep" then
    for i, parameter in ipairs(entry.parameters) do
      if parameter.name == "seconds" and (type(arguments[i]) == "nil" or (tonumber(arguments[i]) or 0) > 0) then
        arguments[i] = 0.001
      end
    end
  end
end

for name in ("net.listen net.connect Channel:wait Channel:supply Worker:wait threads.sleep"):gmatch("%S+") do
  hints.match[name] = function(arguments, entry)
    confine(entry, arguments)
  end
end

function hints.limit(entry, arguments)
  confine(entry, arguments)
  for i, parameter in ipairs(entry.parameters) do
    local range, number = longWork[parameter.name], tonumber(arguments[i])
    if range and (number and number > range[1] and number < range[2] or type(arguments[i]) == "nil") then
      arguments[i] = range[1]
    end
  end
end

-- Options whose defaults are too large for a software rasteriser to get through many of.
hints.always = set([[
  draw.new.options DrawOptions.width DrawOptions.height window.new.options WindowOptions.width WindowOptions.height
  terrain.new.options TerrainOptions.distance TerrainOptions.detail ShadowOptions.size
  TestGame:stepUntil.limit TestGame:skipUntil.limit
]])

-- How often a call is made, against 1 for most.
local weights = {
  ["draw.new"] = 0.02, ["Draw:release"] = 0.02, ["window.new"] = 0.03, ["corsac.run"] = 0.004, ["lupa.run"] = 0.004,
  ["Draw:beginFrame"] = 0.1, ["Draw:endFrame"] = 0.01, ["terrain.new"] = 0.1, ["Assets:shader"] = 0.2,
  ["Assets:material"] = 0.2, ["files.write"] = 0.3,
  ["net.listen"] = 0.1, ["net.connect"] = 0.1, ["threads.start"] = 0.1, ["threads.startFromString"] = 0.1,
  ["files.rename"] = 0.5,
  ["storage.save"] = 0.2, ["Terrain:save"] = 0.2, ["audio.reset"] = 0.1, ["audio.setHeadless"] = 0.1,
  ["audio.read"] = 0.2, ["Assets:shaderFromString"] = 0.1,
  ["Draw:beginOverlay"] = 0.2, ["Draw:beginMask"] = 0.3, ["Draw:setCamera"] = 3,
  ["physics2d.World:step"] = 4, ["physics2d.World:body"] = 6, ["physics2d.new"] = 0.3,
  ["physics3d.World:step"] = 4, ["physics3d.World:body"] = 6, ["physics3d.new"] = 0.3,
  ["Draw:beginBatch"] = 0.5, ["Draw:endBatch"] = 8, ["Draw:batch"] = 3,
  ["test.game"] = 0.01, ["TestGame:step"] = 0.1, ["TestGame:stepUntil"] = 0.1, release = 0.1,
}

function hints.weight(entry)
  return weights[entry.name] or weights[entry.key] or 1
end

return hints
