local command = require("tests.support.command")
local corsac = require("corsac")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")

-- One object of each class that is not a module.
return function(window)
  local draw, assets = picture.newDraw(4)
  local folder = command.folder({
    ["a.glsl"] = "void surface(inout Surface s) {}",
    ["a.png"] = corsac.png.encode(1, 1, "rgba"),
    ["a.cube"] = "LUT_3D_SIZE 2\n" .. ("0 0 0\n"):rep(8),
    ["a.hdr"] = "#?RADIANCE\n\n-Y 1 +X 1\n\128\128\128\128",
    ["a.tmx"] = '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>',
    ["a.vox"] = "VOX \150\0\0\0MAIN\0\0\0\0\44\0\0\0SIZE\12\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
      .. "XYZI\8\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1",
    ["a.wav"] = "RIFF\44\0\0\0WAVEfmt \16\0\0\0\1\0\1\0\68\172\0\0\136\88\1\0\2\0\16\0data\8\0\0\0\0\0\0\0\0\0\0\0",
  })
  local model = assets:model(gltf.write(function(accessor)
    return { nodes = { { mesh = 0 } }, meshes = { { primitives = { gltf.square(accessor) } } } }
  end))
  local texture, sound = assets:texture(1, 1, "rgba"), assets:sound({ 0 })
  local road, land = corsac.track.builder():straight(4):build(), require("tests.support.terrain").flat()
  local scene = corsac.voxel.loadScene(folder .. "/a.vox")
  local flat = corsac.physics2d.new()
  local crate = flat:body({ box = 1 })
  local solid = corsac.physics3d.new()
  local cart = solid:body({ box = 1 })
  corsac.input.new():registerFileDropped(folder .. "/a.png")
  return {
    Assets = assets,
    Batch = assets:batch(),
    Bitmap = corsac.bitmap.new(1, 1),
    Channel = corsac.threads.channel(),
    Host = corsac.net.listen("127.0.0.1", 0),
    Worker = corsac.threads.startFromString(""),
    Bounds = model:bounds(),
    Camera2D = corsac.camera2d.new(),
    Canvas = assets:canvas(1, 1),
    ChosenFile = corsac.files.dropped()[1],
    Cursor = corsac.system.newCursor(folder .. "/a.png"),
    Draw = draw,
    DrawStats = draw:stats(),
    Emitter = corsac.emitter.new(),
    Font = draw:font(),
    Image = texture:region(0, 0, 1, 1),
    Input = corsac.input.new(),
    LightMap = corsac.sky.lightMap({ sun = { 1, 1, 1 } }),
    Load = assets:loader():sound(folder .. "/a.wav"),
    Loader = assets:loader(),
    Lights2D = corsac.lights2d.new(),
    Lut = assets:lut(folder .. "/a.cube"),
    Mesh = assets:cube(),
    Mist = corsac.mist.new(),
    Model = model,
    Modifiers = corsac.input.new():modifiers(),
    Music = assets:music(folder .. "/a.wav"),
    Noise = corsac.math.Noise.new(),
    Palette = corsac.sky.palette(12),
    Panorama = assets:panorama(folder .. "/a.hdr"),
    Pose = model:pose(),
    PoseLayer = model:pose():layer("arms"),
    Triangles = model:triangles(),
    Random = corsac.math.Random.new(1),
    SettingsScreen = corsac.settings.new(corsac.input.new()),
    Shader = assets:shader(folder .. "/a.glsl"),
    Material = assets:material(folder .. "/a.glsl"),
    Microphone = corsac.audio.Microphone.new(),
    SampleQueue = corsac.audio.SampleQueue.new(),
    Sound = sound,
    Video = assets:video("tests/video/odd.ogv"),
    SpriteAnimation = corsac.sprites.sheet({ texture }):animation(),
    SpriteSheet = corsac.sprites.sheet({ texture }),
    Terrain = land,
    TerrainHit = land:raycast({ 0, 9, 0 }, { 0, -1, 0 }),
    TerrainStats = land:stats(),
    TestGame = test.game({}, { width = 4, height = 4 }),
    Texture = texture,
    Tilemap = assets:tilemap(folder .. "/a.tmx"),
    Tween = corsac.tweens.new():after(1),
    Tweens = corsac.tweens.new(),
    Ui = corsac.ui.new(corsac.input.new()),
    Vec2 = corsac.math.Vec2.new(),
    Vec3 = corsac.math.Vec3.new(),
    Voice = sound:play(),
    Window = window,
    ["physics2d.Body"] = crate,
    ["physics2d.Character"] = flat:character(),
    ["physics2d.Joint"] = flat:joint({ type = "hinge", a = crate }),
    ["physics2d.Shape"] = crate:shape(),
    ["physics2d.World"] = flat,
    ["physics3d.Body"] = cart,
    ["physics3d.Character"] = solid:character(),
    ["physics3d.Joint"] = solid:joint({ type = "hinge", a = cart }),
    ["physics3d.Vehicle"] = solid:vehicle({ body = cart, wheels = { { position = { 0, -1, 0 } } } }),
    ["physics3d.World"] = solid,
    ["track.Block"] = road.blocks[1],
    ["track.Builder"] = corsac.track.builder(),
    ["track.Craft"] = corsac.track.craft(),
    ["track.Track"] = road,
    ["track.View"] = road:view(),
    ["voxel.Instance"] = scene.instances[1],
    ["voxel.Model"] = scene.models[1],
    ["voxel.Scene"] = scene,
  }
end
