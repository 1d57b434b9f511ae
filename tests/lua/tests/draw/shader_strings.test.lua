-- Shaders made from strings, and functions whose names are misspelt.

local command = require("tests.support.command")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)
local tinted = "uniform vec3 tint;\nvoid surface(inout Surface s) { s.color.rgb = tint; }\n"

local function errorOf(source, options)
  return test.errors(function() assets:shaderFromString(source, options) end)
end

test.it("each is a shader with values of its own", function()
  local left, right = assets:shaderFromString(tinted), assets:shaderFromString(tinted, { opaque = true })
  left:set("tint", { 1, 0, 0 })
  right:set("tint", { 0, 0, 1 })
  picture.render(draw, function()
    draw:setShader(left:copy())
    draw:rect(0, 0, 2, 4)
    draw:setShader(right)
    draw:line3D(3, 0, 0, 3, 4, 0, 2)
    draw:clearShader()
  end):expectAll(function(x) return x < 2 and { 255, 0, 0 } or { 0, 0, 255 } end)
end)

test.it("a vertex function moves both ends of a line", function()
  picture.render(draw, function()
    draw:setShader(assets:shaderFromString("void vertex(inout Vertex v) { v.position.xy = v.position.yx; }"))
    draw:line3D(0, 1, 0, 4, 1, 0, 2)
    draw:clearShader()
  end):expectAll(function(x) return { x < 2 and 255 or 0 } end)
end)

test.it("errors give the string's line, and the limits are a file's", function()
  test.includes(errorOf("\n\nvoid surface(inout Surface s) { s.color = missing; }"), "(string):3: 'missing'")
  test.includes(errorOf("oops"), "assets:shaderFromString: (string):1")
  test.includes(errorOf(""), "assets:shaderFromString: (string): it has nothing for the engine to call")
  test.includes(errorOf(tinted .. (" "):rep(256 * 1024)), "over 256 KiB")
  test.includes(errorOf('#include "absent.glsl"\n' .. tinted), "(string):1")
  test.includes(errorOf(tinted, { reach = -1 }), "reach is -1")
  test.includes(errorOf(nil), "assets:shaderFromString: source")
end)

test.it("includes start from the game's folder", function()
  local folder = command.folder({
    ["inner.glsl"] = "uniform float included;\n",
    ["main.lua"] = [[
local corsac = require("corsac")
local assets = corsac.assets.new(corsac.draw.new(nil, { headless = true, width = 1, height = 1 }))
print(assets:shaderFromString('#include "inner.glsl"\nvoid surface(inout Surface s) {}'):has("included"))
]],
  })
  local result = command.run({ "run", folder })
  test.equal(result.stdout, "true\n", result.stderr)
end)

test.it("a misspelt function is refused, with the name that was meant", function()
  local vertex = "void vertex(inout Vertex v) {}\n"
  test.includes(errorOf(tinted .. "void vertx(inout Vertex v) {}"), ':3: nothing calls vertx; did you mean "vertex"?')
  test.includes(errorOf(tinted .. "void vert(inout Vertex v) {}"), 'did you mean "vertex"?')
  test.includes(errorOf(vertex .. "void surfcae(inout Surface s) {}"), 'did you mean "surface"?')
  test.includes(errorOf(vertex .. "void SURFACE(inout Surface s) {}"), 'did you mean "surface"?')
  test.includes(errorOf("void pots(inout Post p) {}"), 'did you mean "post"?')
end)

test.it("helpers are allowed, used or not", function()
  for _, helpers in ipairs({
    "void sway(inout Vertex v) {} void frost(inout Post p) {} float vertx(float x) { return x; }",
    "void vortex(inout Vertex v) {} void vertex(inout Vertex v) {}",
    "void vortex(inout Vertex v) {} void whirl(inout Vertex v) { vortex(v); }",
  }) do
    test.truthy(assets:shaderFromString(tinted .. helpers):has("tint"))
  end
end)
