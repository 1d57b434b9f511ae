-- The files that calls load, which are written into the working folder: a scratch one, made by tools/monkey.

local ffi = require("ffi")
local png = require("corsac").png

local files = { all = { "absent.png", "Textures" } }

local contents = {}

function files.bytes(name)
  return contents[name]
end

local function write(name, bytes)
  local file = assert(io.open(name, "wb"))
  file:write(bytes)
  file:close()
  contents[name] = bytes
  table.insert(files.all, name)
end

local function ints(...)
  return ffi.string(ffi.new("int32_t[?]", select("#", ...), { ... }), 4 * select("#", ...))
end

local function chunk(id, bytes)
  return id .. ints(#bytes, 0) .. bytes
end

-- Enough for any right size of texture, with holes and half-clear pixels.
files.pixels = ("\255\0\0\255\0\200\90\255\9\9\9\0\40\40\255\128\255\255\255\255"):rep(64 * 64)

local borrowed = {
  ["figure.glb"] = "examples/3d/poses/figure.glb",
  ["fox.glb"] = "examples/3d/animated_model/character.glb",
  ["Textures/colormap.png"] = "examples/3d/animated_model/Textures/colormap.png",
  ["fox.cube"] = "examples/3d/post/amber.cube",
  ["fox.ogg"] = "examples/audio/theme.ogg",
  ["fox.ogv"] = "tests/lua/tests/video/counter.ogv",
  ["fox.ttf"] = "examples/halfpipe/art/OpenSans-ExtraBoldItalic.ttf",
  ["fox.jpg"] = "tests/lua/tests/texture/quarters.jpg",
  ["fox.track"] = "tests/lua/tests/track/version1.track",
}

local uniforms = [[
uniform float amount;
uniform vec3 shift;
uniform mat4 turn;
uniform int steps;
uniform vec2 spots[2];
uniform sampler2D pattern;
]]

-- Gives the first node of a .glb a camera and a spot light.
local function withFixtures(glb)
  local length = ffi.cast("const int32_t *", glb)[3]
  local json = glb:sub(21, 20 + length):gsub('"nodes":%[{', table.concat({
    '"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.1}}]',
    '"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":9000,"spot":{}}]}}',
    '"nodes":[{"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}},',
  }, ","), 1)
  json = json .. (" "):rep(-#json % 4)
  return "glTF" .. ints(2, #glb - length + #json, #json) .. "JSON" .. json .. glb:sub(21 + length)
end

function files.write(root)
  os.execute("mkdir Textures")
  for _, name in ipairs(require("sorted_keys")(borrowed)) do
    local file = assert(io.open(root .. "/" .. borrowed[name], "rb"))
    local bytes = file:read("*a")
    write(name, name == "figure.glb" and withFixtures(bytes) or bytes)
    file:close()
  end
  write("fox.png", png.encode(16, 4, files.pixels))
  write("fox.hdr", "#?RADIANCE\n\n-Y 2 +X 4\n" .. ("\200\90\10\129"):rep(8))
  write("chosen", "fox")
  write("fox.fnt", 'common lineHeight=5\npage file="fox.png"\nchar id=70 x=0 y=0 width=3 height=4 xadvance=4\n')
  write("sheet.json", '{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 4}}], "meta": {"image": "fox.png", '
    .. '"frameTags": [{"name": "run", "from": 0, "to": 0}], '
    .. '"slices": [{"name": "run", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}}]}]}}')
  write("fox.tmx", [[<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">
    <tileset firstgid="1" name="fox" tilewidth="2" tileheight="2"><image source="fox.png"/><tile id="1">
    <objectgroup><object><polygon points="0,0 2,2 0,2"/></object></objectgroup>
    <animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile></tileset>
    <imagelayer repeatx="1"><image source="fox.png"/></imagelayer><group name="g" parallaxx="0.5">
    <layer name="a"><data encoding="csv">1,2,0,536870913</data></layer><objectgroup name="b">
    <object id="1" gid="2"/><object id="2"><text>fox</text></object></objectgroup></group></map>]])
  write("faces.png", png.encode(24, 4, files.pixels))
  write("fox.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nvt 0 1\nf 1/1 2/1 3/1 4/1\n")
  local voxels = chunk("SIZE", ints(3, 2, 2)) .. chunk("XYZI", ints(3) .. "\0\0\0\1\2\0\0\36\0\1\1\211")
  write("fox.vox", "VOX " .. ints(150) .. "MAIN" .. ints(0, #voxels) .. voxels)
  local format, samples = ints(0x10001, 8000, 16000, 0x100002), files.pixels:sub(1, 4000)
  local wave = "WAVEfmt " .. ints(16) .. format .. "data" .. ints(#samples) .. samples
  write("fox.wav", "RIFF" .. ints(#wave) .. wave)
  write("surface.glsl", uniforms .. [[
void vertex(inout Vertex v) { v.position += amount * shift + turn[0].xyz; }
void surface(inout Surface s) { s.color *= texture(pattern, s.uv + spots[steps & 1]); }
]])
  write("post.glsl", uniforms .. "void post(inout Post p) { p.color.rgb += amount * texture(pattern, p.uv).rgb; }\n")
  write("empty.png", "")
end

return files
