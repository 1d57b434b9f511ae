-- Named fields where a list is expected would read as an empty list, or as a vector of defaults.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(8)
local triangle = { 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0 }

test.it("every list refuses named fields, and takes an empty table as before", function()
  local mesh, random = assets:mesh(triangle, { 0, 1, 2 }), corsac.math.Random.new(1)
  local road = corsac.track.builder():straight(4):build()
  local cases = {
    { "lights", function(t) draw:setLighting({ lights = t }) end },
    { "counts", function(t) draw:endShadowCasters(t) end },
    { "points", function(t) draw:polyline(t) end },
    { "points", function(t) draw:polygon(t) end },
    { "vertices", function(t) draw:triangles(t) end },
    { "indices", function(t) draw:triangles({ { 0, 0 }, { 1, 0 }, { 0, 1 } }, t) end },
    { "fallbacks", function(t) draw:font():setFallbacks(t) end },
    { "colors", function(t) mesh:setColors(t) end },
    { "indices", function(t) mesh:update(triangle, t) end },
    { "vertices", function(t) mesh:update(t) end },
    { "images", function(t) corsac.emitter.new({ images = t }) end },
    { "color.at", function(t) corsac.emitter.new({ color = { { 1, 1, 1 }, at = t } }) end },
    { "list", function(t) random:shuffle(t) end },
    { "crafts", function(t) road:step(t) end },
    { "color", function(t) corsac.emitter.new({ color = t }) end, needsItems = true },
    { "size", function(t) corsac.emitter.new({ size = t }) end, needsItems = true },
    { "vertices", function(t) assets:mesh(t, {}) end, needsItems = true },
    { "the source", function(t) assets:sound(t) end, needsItems = true },
    { "list", function(t) random:pick(t) end, needsItems = true },
  }
  picture.frame(draw, function()
    for _, case in ipairs(cases) do
      local problem = test.errors(function() case[2]({ dir = { 0, -1, 0 } }) end, nil, case[1])
      test.includes(problem, case[1] .. " is a table; pass a list")
      if not case.needsItems then
        case[2]({})
      end
    end
  end)
end)

test.it("a null pointer, which equals nil and yet is true, is refused where a table may be left out", function()
  local null, mesh = require("ffi").new("void*"), assets:mesh(triangle, { 0, 1, 2 })
  picture.frame(draw, function()
    for name, call in pairs({
      counts = function() draw:endShadowCasters(null) end,
      indices = function() draw:triangles({ { 0, 0 }, { 1, 0 }, { 0, 1 } }, null) end,
      colors = function() mesh:setColors(null) end,
      gain = function() draw:setPost({ gain = null }) end,
      ["marks[1]"] = function() require("corsac").track.builder({ marks = { null } }) end,
    }) do
      test.includes(test.errors(call, nil, name), name .. " is a")
    end
  end)
end)

test.it("a vector or colour with none of its components is refused, and one with some is not", function()
  local red = { r = 1, g = 0, b = 0 }
  for name, call in pairs({
    ambient = function() draw:setLighting({ ambient = red }) end,
    color = function() draw:setLighting({ lights = { { dir = { 0, -1, 0 }, color = red } } }) end,
    ["fog.color"] = function() draw:setLighting({ fog = { color = red, far = 9 } }) end,
    target = function() draw:setCamera({ position = { 0, 0, 5 }, target = { position = { 0, 0, 0 } } }) end,
    gravity = function() corsac.emitter.new({ gravity = { down = 9 } }) end,
  }) do
    test.includes(test.errors(call, nil, name), name .. " is a table; pass a vector")
  end
  draw:setLighting({ ambient = {}, lights = { { dir = { y = -1 } } } })
  picture.frame(draw, function()
    draw:endShadowCasters({ [2] = 0 })
  end)
end)

test.it("a lupa game is told once, and draws what lupa would", function()
  local folder = command.folder({ ["main.lua"] = [[
    local draw = require("lupa.draw").new(nil, { headless = true, width = 8, height = 8 })
    for _ = 1, 3 do
      draw:beginFrame()
      draw:setCamera({ position = { 0, 0, 2 }, target = { 0, 0, 0 } })
      draw:setLighting({ ambient = { r = 1, g = 1, b = 1 }, lights = { dir = { 0, 0, -1 } } })
      draw:cube(0, 0, 0, 2)
      draw:endFrame()
    end
    print(select(3, draw:capturePixels()):byte(4 * 36 + 1))
  ]] })
  local result = command.run({ folder })
  test.equal(result.status, 0, result.stderr)
  test.equal(result.stdout, "51\n", "the default ambient light alone")
  test.includes(result.stderr, "draw:setLighting: lights is ignored; pass a list such as { { dir = ... } }")
  test.equal(select(2, result.stderr:gsub("is ignored", "")), 2)
end)
