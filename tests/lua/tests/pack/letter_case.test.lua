-- A name that would have worked on Windows gets the real one suggested, in a folder and in an archive.

local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

local triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

local cases = {
  { [[assets:image("art/élan.PNG")]], "did you mean 'Art/Élan.png'? Letter case matters" },
  { [[assets:image("./ART/../art/Élan.png")]], "Élan.png'? Letter case matters" },
  { [[assets:image("Art\\Élan.png")]], [[did you mean 'Art/Élan.png'? Write "/" between folders]] },
  { [[assets:image("art/twin.png")]], command.windows and "/Twin.png'?" or "did you mean 'art/Twin.png'?" },
  { [[assets:image("art/other.png")]], "there is no such file; check its name" },
  { [[assets:sound("yip.wav")]], "did you mean 'Yip.wav'?" },
  { [[assets:font("a.ttf")]], "did you mean 'a.TTF'?" },
  { [[assets:shader("includes.glsl")]], "did you mean 'Common.glsl'?" },
  { [[assets:model("texture.obj")]], "there is no 'art\\élan.png', so 'Art/Élan.png' is used" },
  { [[assets:model("library.obj")]], "there is no 'A.MTL', so 'a.mtl' is used" },
  { [[assets:model("buffer.gltf")]], "there is no 'data.bin', so 'Data.bin' is used" },
  { [[require("enemies.Bat")]], "did you mean 'Enemies/bat.lua'?" },
  { [[require("enemies")]], "did you mean 'Enemies/init.lua'?" },
  { [[require("fox.Rules")]], "did you mean 'src/rules.lua'?" },
  { [[require("Fox.rules")]], "did you mean 'fox.rules'?" },
  { [[require("Corsac.Storage")]], "did you mean 'corsac.storage'?" },
}

local script = [[
  local corsac = require("corsac")
  assets = corsac.assets.new(corsac.draw.new(nil, { headless = true, width = 4, height = 4 }))
  for _, code in ipairs({ ... }) do
    local _, problem = pcall(assert(load(code)))
    io.stderr:write(tostring(problem), require("corsac.internal.errors").hintFor(tostring(problem)) or "", "\0")
  end
]]

local folder = command.folder({
  ["fox/lde.json"] = '{"name": "fox"}',
  ["fox/main.lua"] = script,
  ["fox/src/rules.lua"] = "",
  ["fox/Enemies/init.lua"] = "",
  ["fox/Enemies/bat.lua"] = "",
  ["fox/Art/Élan.png"] = corsac.png.encode(1, 1, "\0\0\0\255"),
  ["fox/art/Twin.png"] = "",
  ["fox/Yip.wav"] = "",
  ["fox/a.TTF"] = "",
  ["fox/includes.glsl"] = '#include "common.glsl"\nvec4 pixel(vec4 color) { return color; }',
  ["fox/Common.glsl"] = "",
  ["fox/texture.obj"] = "mtllib a.mtl\nusemtl m\n" .. triangle,
  ["fox/library.obj"] = "mtllib A.MTL\nusemtl m\n" .. triangle,
  ["fox/a.mtl"] = "newmtl m\nmap_Kd art\\élan.png\n",
  ["fox/buffer.gltf"] = '{"asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin", "byteLength": 4}]}',
  ["fox/Data.bin"] = "1234",
})

for _, game in ipairs({ "fox", "fox.corsac" }) do
  test.it("suggests the real names in " .. game, function()
    test.equal(command.run({ "pack", "fox", "-o", "fox.corsac" }, { folder = folder }).status, 0)
    local arguments = { game, "--" }
    for _, case in ipairs(cases) do
      table.insert(arguments, case[1])
    end
    local nextError = command.run(arguments, { folder = folder }).stderr:gmatch("(%Z*)%z")
    for _, case in ipairs(cases) do
      test.includes(nextError(), case[2], case[1])
    end
  end)
end

test.it("suggests it for main.lua", function()
  local result = command.run({ command.folder({ ["Main.lua"] = "" }) })
  test.match(result.stderr, "main.lua.*; did you mean '.*Main.lua'")
end)

test.it("does not say that a missing absolute path is relative to the game", function()
  local result = command.run({ "fox", "--", [[assets:image("/absent.png")]] }, { folder = folder })
  test.includes(result.stderr, "there is no such file; check its name\0")
end)
