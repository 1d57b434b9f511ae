-- One game with every kind of text file, saved in the ways that editors and people save them.

local test = require("corsac.test")
local command = require("tests.support.command")
local png = require("corsac.png")

local game = {}

game["lde.json"] = [[
{
  // The game
  "name": "plain",
  "bin": "start.lua"
}
]]

game["start.lua"] = [==[
#!/usr/bin/env corsac
local corsac = require("corsac")
local storage = require("corsac.storage")
local extension = arg[1] == "upper" and string.upper or string.lower
local function path(name)
  return (name:gsub("%.%a+$", extension))
end
local draw = corsac.draw.new(nil, { headless = true, width = 4, height = 4 })
local assets = corsac.assets.new(draw)

print(require("lines")) -- a comment
local road = require("corsac.track").load(path("road.track"))
print(road.length, road.properties.lap, storage.load("slot").best)
print((select(2, pcall(assets.shader, assets, path("broken.glsl"))):match(":%d+: 'nope'")))
print((select(2, pcall(assets.lut, assets, path("broken.cube"))):match(":%d+: 'nope'")))

local quad, triangle = assets:model(path("art/quad.obj")), assets:model(path("art/triangle.gltf"))
print(quad:triangleCount(), triangle:triangleCount())
draw:beginFrame()
draw:setPost({ lut = assets:lut(path("swap.cube")), shader = assets:shader(path("tint.glsl")) })
draw:setCamera({ position = { 0, 0, 1 }, target = { 0, 0, 0 } })
draw:model(quad, 0, 0, 0)
draw:endFrame()
print(select(3, draw:capturePixels()):byte(1, 3))
]==]

game["lines.lua"] = '-- Long strings\nreturn ("%d %d"):format(#[[a\nb]], debug.getinfo(1).currentline)\n'
game["road.track"] = "corsac-track 1\n# A comment\nproperty lap 3\nblock-length 10\n  straight 4\nturn 3 1\n"
game["data/corsac/plain/slot.json"] = '{\n  "format": "corsac-save",\n  "version": 1,\n  "data": { "best": 7 }\n}\n'
game["swap.cube"] = 'TITLE "Swap"\nLUT_3D_SIZE 2\n0 0 0\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n'
game["broken.cube"] = "# A comment\nLUT_3D_SIZE 2\n0 nope 0\n"
game["broken.glsl"] = "// A comment\n\nfloat x = nope;\n"
game["lib/blue.glsl"] = "#pragma once\n// Joined lines\n#define BLUE \\\n  0.2\nconst float blue = BLUE;\n"
game["tint.glsl"] = [[
#include "lib/blue.glsl"
#include "lib/blue.glsl" // again
void post(inout Post p) { p.color.b = blue; }
]]

game["art/quad.obj"] = [[
mtllib materials/quad.mtl
v -9 -9 0
v 9 -9 0
v 9 9 0
v -9 9 0
usemtl red
f 1 2 \
  3 4
]]
game["art/materials/quad.mtl"] = "newmtl red\n  Kd 0.6 1 1\n  map_Kd ../maps/red.png\n"
game["art/triangle.gltf"] = [[
{
  "asset": { "version": "2.0" },
  "buffers": [{ "uri": "maps/triangle.bin", "byteLength": 36 }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "nodes": [{ "mesh": 0 }]
}
]]

local function check(change, rename)
  local files = { ["art/maps/red.png"] = png.encode(1, 1, "\255\0\0\255"), ["art/maps/triangle.bin"] = ("\0"):rep(36) }
  for name, text in pairs(game) do
    files[rename and rename(name) or name] = change(text, name)
  end
  local folder = command.folder(files)
  local arguments = { "run", folder, "--", rename and "upper" or "lower" }
  local result = command.run(arguments, { env = { XDG_DATA_HOME = folder .. "/data" } })
  test.equal(result.stdout, "3 3\n70\t3\t7\n:3: 'nope'\n:3: 'nope'\n2\t1\n0\t153\t51\n", result.stderr)
  test.falsy(result.stderr:find("corsac:"), result.stderr)
end

local function replacing(pattern, replacement)
  return function()
    check(function(text)
      return (text:gsub(pattern, replacement))
    end)
  end
end

test.it("clean files give the expected values", replacing("^", ""))
test.it("so do lines that end in CRLF", replacing("\n", "\r\n"))
test.it("so do lines that end in CR", replacing("\n", "\r"))
test.it("so does a byte-order mark", replacing("^", "\239\187\191"))
test.it("so do blank lines at the end", replacing("\n$", "\n\n \t\r\n\n"))
test.it("so does a last line with no ending", replacing("\n$", ""))

test.it("so do tabs between words and after them", function()
  check(function(text, name)
    -- The spaces in Lua's strings matter.
    return name:find("%.lua$") and text:gsub("\n  ", "\n\t") or text:gsub(" ", "\t"):gsub("([^\\])\n", "%1\t \n")
  end)
end)

test.it("so do backslashes in the paths that files hold", function()
  check(function(text, name)
    return name:find("%.lua$") and text or text:gsub("([%a.])/", name:find("gltf$") and "%1\\\\" or "%1\\")
  end)
end)

test.it("so do extensions in upper case", function()
  local function upper(name)
    local isFixed = name:find("%.json$") or name == "lines.lua"
    return isFixed and name or (name:gsub("%.%a+$", string.upper))
  end
  check(function(text)
    return (text:gsub("start%.lua", upper):gsub("quad%.mtl", upper):gsub("blue%.glsl", upper))
  end, upper)
end)
