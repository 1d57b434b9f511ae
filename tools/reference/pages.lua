-- The pages of the reference. Each shows its `classes`, and then every other type that they are the first to mention.

return {
  {
    name = "corsac",
    title = "Running a game",
    classes = { "corsac", "corsac.App", "corsac.Window", "corsac.replay", "corsac.profiler", "corsac.love" },
    guides = { "app", "replay", "profiler", "love" },
  },
  {
    name = "draw",
    title = "Drawing",
    classes = { "corsac.Draw", "corsac.text" },
    guides = { "drawing", "2d", "paths", "text", "3d", "views", "lighting", "effects", "post", "shaders" },
    -- By source file, in the order shown.
    sections = {
      { "draw/state.lua", "Colour, texture, blending and clips" },
      { "draw/flat.lua", "2D shapes, sprites and transforms" },
      { "draw/paths.lua", "Polylines, polygons and nine-slices" },
      { "draw/text.lua", "Text" },
      { "draw/views.lua", "Views and cameras" },
      { "draw/solid.lua", "3D shapes and meshes" },
      { "model/draw.lua", "Models" },
      { "model/lights.lua", "A model's lights and cameras" },
      { "batch/draw.lua", "Retained batches" },
      { "draw/light.lua", "Light and shadow" },
      { "look/draw.lua", "Sky and effects" },
      { "post/draw.lua", "Post-processing" },
      { "shader/draw.lua", "Shaders" },
      { "draw/init.lua", "Frames, captures and statistics" },
      { "profiler/draw.lua", "Profiling" },
    },
  },
  {
    name = "assets",
    title = "Assets",
    classes = {
      "corsac.Assets", "corsac.Image", "corsac.Texture", "corsac.Canvas", "corsac.Font", "corsac.Mesh", "corsac.Model",
      "corsac.Pose", "corsac.PoseLayer", "corsac.Shader", "corsac.Material", "corsac.Lut", "corsac.Batch",
      "corsac.Panorama", "corsac.Loader", "corsac.Load",
    },
    guides = {
      "textures", "canvases", "text", "models", "animation", "shaders", "materials", "physical", "batches", "loading",
    },
  },
  {
    name = "motion",
    title = "Sprite animation, the 2D camera and tweens",
    classes = {
      "corsac.sprites", "corsac.SpriteSheet", "corsac.SpriteAnimation", "corsac.Camera2D", "corsac.Tweens",
      "corsac.Tween",
    },
    guides = { "sprites", "camera2d", "tweens" },
  },
  {
    name = "tilemaps",
    title = "Tile maps and 2D light",
    classes = { "corsac.Tilemap", "corsac.Lights2D" },
    guides = { "tilemaps", "lights2d" },
  },
  { name = "system", title = "The desktop", classes = { "corsac.system", "corsac.Cursor" }, guides = { "system" } },
  { name = "input", title = "Input", classes = { "corsac.Input" }, guides = { "input" } },
  { name = "ui", title = "Menus", classes = { "corsac.Ui", "corsac.SettingsScreen" }, guides = { "menus" } },
  {
    name = "audio",
    title = "Audio",
    classes = {
      "corsac.audio", "corsac.AudioClip", "corsac.Sound", "corsac.Music", "corsac.SampleQueue", "corsac.Voice",
      "corsac.Microphone",
    },
    guides = { "audio" },
  },
  { name = "video", title = "Video", classes = { "corsac.Video" }, guides = { "video" } },
  {
    name = "math",
    title = "Maths",
    classes = {
      "corsac.math", "corsac.Vec2", "corsac.Vec3", "corsac.math.mat4", "corsac.Mat4", "corsac.Random", "corsac.Noise",
    },
    guides = { "math" },
  },
  {
    name = "files",
    title = "Files, saves and data",
    classes = {
      "corsac.files", "corsac.ChosenFile", "corsac.storage", "corsac.json", "corsac.data", "corsac.png", "corsac.obj",
    },
    guides = { "files", "storage", "data", "formats" },
  },
  { name = "bitmaps", title = "Images in memory", classes = { "corsac.Bitmap" }, guides = { "bitmaps" } },
  {
    name = "threads",
    title = "Threads and the network",
    classes = { "corsac.threads", "corsac.Worker", "corsac.Channel", "corsac.net", "corsac.Host" },
    guides = { "threads", "network" },
  },
  {
    name = "look",
    title = "Sky, particles and mist",
    classes = { "corsac.sky", "corsac.LightMap", "corsac.Emitter", "corsac.Mist" },
    guides = { "painted_look", "sky", "effects" },
  },
  {
    name = "physics2d",
    title = "2D physics",
    classes = {
      "corsac.physics2d", "corsac.physics2d.World", "corsac.physics2d.Body", "corsac.physics2d.Shape",
      "corsac.physics2d.Character", "corsac.physics2d.Joint",
    },
    guides = { "physics" },
  },
  {
    name = "physics3d",
    title = "3D physics",
    classes = {
      "corsac.physics3d", "corsac.physics3d.World", "corsac.physics3d.Body", "corsac.physics3d.Character",
      "corsac.physics3d.Joint", "corsac.physics3d.Vehicle",
    },
    guides = { "physics3d", "physics" },
  },
  { name = "terrain", title = "Terrain", classes = { "corsac.Terrain" }, guides = { "terrain" } },
  {
    name = "track",
    title = "Tracks",
    classes = { "corsac.track", "corsac.track.Builder", "corsac.track.Track", "corsac.track.View" },
    guides = { "track" },
  },
  {
    name = "voxel",
    title = "Voxel models",
    classes = { "corsac.voxel", "corsac.voxel.Model", "corsac.voxel.Scene" },
    guides = { "voxel" },
  },
  { name = "test", title = "Testing", classes = { "corsac.test", "corsac.TestGame" }, guides = { "testing" } },
}
