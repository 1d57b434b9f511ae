-- What the users of one file share, and what is each one's own.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)
local red, green, black = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 0 }
local folder = command.folder({
  ["a.png"] = corsac.png.encode(2, 2, ("\255\0\0\255"):rep(4)),
  ["a.obj"] = "v 0 0 0\nv 2 0 0\nv 2 4 0\nv 0 4 0\nf 1 2 3 4\n",
  ["a.glsl"] = "uniform vec3 paint; void surface(inout Surface s) { s.color.rgb = paint; }",
})
local png = folder .. "/a.png"

local function redBesideGreen(x)
  return x < 2 and red or green
end

test.it("each user of an image has its own origin, whether it asked before or after another set one", function()
  local before, moved = assets:image(png), assets:image(png)
  moved:setOrigin(0, 2)
  local chained, after = assets:image(png):setOrigin(2, 0), assets:loader():image(png):get()
  test.deepEqual({ { before:origin() }, { moved:origin() }, { chained:origin() }, { after:origin() } },
    { { 1, 1 }, { 0, 2 }, { 2, 0 }, { 1, 1 } })
  picture.render(draw, function()
    draw:sprite(moved, 2, 2)
    draw:sprite(chained, 2, 2)
  end):expectAll(function(x, y) return (x < 2) == (y < 2) and red or black end)
end)

test.it("they are one texture all the same, and other options give another", function()
  local first, second = assets:image(png), assets:image(png):setOrigin(0, 2)
  local other = assets:image(png, { filter = "nearest" })
  test.truthy(first == second and first ~= other and first ~= assets:texture(1, 1, "rgba"))
  test.deepEqual({ second.layer, second.filter, other.filter }, { first.layer, "linear", "nearest" })
  first:update(("\0\255\0\255"):rep(4))
  picture.render(draw, function()
    draw:sprite(other, 1, 2, 0, 1, 2)
    draw:sprite(second, 2, 0, 0, 1, 2)
  end):expectAll(redBesideGreen)
  second:release()
  test.includes(test.errors(function() first:origin() end), "released")
  test.truthy(assets:image(png) ~= first and other:origin())
end)

test.it("an image that is asked for only to be drawn makes no garbage in a compiled loop", function()
  local function kilobytes()
    collectgarbage("stop")
    local before = collectgarbage("count")
    picture.render(draw, function()
      for _ = 1, 20000 do
        draw:sprite(assets:image(png), -9, -9)
      end
    end)
    local after = collectgarbage("count")
    collectgarbage("restart")
    return after - before
  end
  kilobytes()
  test.less(kilobytes(), 200)
  test.deepEqual({ assets:image(png).width, assets:image(png).cutout }, { 2, false })
  test.equal(assets:image(png), assets:image(png, { filter = "linear" }))
end)

test.it("a copy of a mesh changes and is released by itself", function()
  local shared = assets:obj(folder .. "/a.obj")
  local left, right = shared:copy(), shared:copy()
  left:setColors(("\255\0\0\255"):rep(4))
  right:setColors(("\0\255\0\255"):rep(4))
  shared:copy():setFringes()
  test.equal(shared.fringeIndexCount, 0)
  picture.render(draw, function() draw:mesh(shared) end):expect(1, 1, { 255, 255, 255 })
  shared:release()
  test.includes(test.errors(function() shared:copy() end), "mesh:copy")
  picture.render(draw, function()
    draw:mesh(left)
    draw:mesh(right, 2)
  end):expectAll(redBesideGreen)
end)

test.it("a copy of a shader starts with its values, and then has its own", function()
  local shared = assets:shader(folder .. "/a.glsl")
  shared:set("paint", 1, 0, 0)
  local left, right = shared:copy(), shared:copy()
  right:set("paint", 0, 1, 0)
  shared:release()
  picture.render(draw, function()
    draw:setShader(left)
    draw:rect(0, 0, 2, 4)
    draw:setShader(right)
    draw:rect(2, 0, 2, 4)
    draw:clearShader()
  end):expectAll(redBesideGreen)
end)

-- The fonts' paths, and a character that only the second has.
local narrow = "../../examples/halfpipe/art/OpenSans-ExtraBoldItalic.ttf"
local wide, arrow = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", "→"

test.it("a copy of a font has fallbacks of its own", function()
  local shared = assets:font(narrow, 20)
  local plainWidth, own = shared:measure(arrow), shared:copy()
  own:setFallbacks({ assets:font(wide) })
  test.equal(shared:measure(arrow), plainWidth)
  test.notEqual(own:measure(arrow), plainWidth)
  test.equal(own:copy():measure(arrow), own:measure(arrow))
end)
