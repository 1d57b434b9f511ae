-- The blends that read their target, colour masks, and culling.

local mat4 = require("corsac.math").mat4
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(16)
local black, white, red = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }
local eye = { position = { 0, 0, 4 } }

local function render(body, to)
  return picture.render(to or draw, function(into)
    into:clearColorMask()
    into:setCull()
    into:clearPost()
    body(into)
  end)
end

it("lighten and darken see what was drawn just before, and keep the depth and the mask", function()
  local shown = render(function()
    draw:setCamera({ position = { 8, 8, 9 }, target = { 8, 8, 0 }, orthoHeight = 16 })
    draw:setColor(0.4, 0.4, 0.4)
    draw:cube(2, 8, 2, 4)
    draw:rect(0, 0, 16, 16)
    draw:beginMask()
    draw:rect(0, 0, 12, 16)
    draw:endMask()
    draw:setBlend("lighten")
    draw:setColor(0.8, 0.2, 0.8, 0.5)
    draw:rect(0, 0, 16, 16)
    draw:setBlend("darken")
    draw:setColor(1, 1, 0.2, 0.5)
    draw:rect(0, 0, 16, 16)
  end)
  shown:expect(8, 8, { 153, 102, 102 }, 1)
  shown:expect(2, 8, { 102, 102, 102 }, 1, "in front")
  shown:expect(14, 8, { 102, 102, 102 }, 1, "outside the mask")
end)

it("they work under post-processing, and leave smooth edges behind them alone", function()
  for mode, gray in pairs({ lighten = 0, darken = 1 }) do
    for _, post in ipairs({ false, { hdr = true } }) do
      local function shown(alpha)
        return render(function(smooth)
          if post then
            smooth:setPost(post)
          end
          smooth:rect(0, 0, 4.5, 8)
          smooth:setBlend(mode)
          smooth:setColor(gray, gray, gray, alpha)
          smooth:rect(0, 0, alpha and 8 or 0, 8)
        end, (picture.newDraw(8, 8, 4)))
      end
      for _, alpha in ipairs({ 0, 0.5, 1 }) do
        test.equal(shown(alpha):differences(shown(nil), 1), 0, mode)
      end
    end
  end
end)

it("on an empty canvas screen and lighten paint, and subtract and darken do nothing", function()
  local canvas = assets:canvas(4, 4)
  local painted, empty = { 255, 0, 0, 128 }, { 0, 0, 0, 0 }
  for mode, color in pairs({ screen = painted, lighten = painted, subtract = empty, darken = empty }) do
    render(function()
      draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 0 } })
      draw:setBlend(mode)
      draw:setColor(1, 0, 0, 0.5)
      draw:rect(0, 0, 4, 4)
    end)
    picture.of(canvas:readPixels()):expectAll(color, 1, mode)
  end
end)

it("they fade away in fog, and cast no shadow", function()
  for _, mode in ipairs({ "subtract", "screen", "lighten", "darken" }) do
    render(function()
      draw:setClearColor(0.4, 0.4, 0.4)
      draw:setCamera(eye)
      local sun = { dir = { 0, 0, -1 }, shadows = { size = 16 } }
      draw:setLighting({ lights = { sun }, fog = { color = { 1, 0, 0 }, near = 0, far = 1 } })
      draw:setBlend(mode)
      draw:cube(0, 0, 0, 2)
    end):expectAll({ 102, 102, 102 }, 0, mode)
    test.equal(draw:stats().shadowInstances, 0)
  end
end)

it("a colour mask keeps the other channels, for shapes, solids, lines and effects", function()
  for name, body in pairs({
    rect = function() draw:rect(-1, -1, 2, 2) end,
    cube = function() draw:cube(0, 0, 0, 2) end,
    line = function() draw:line3D(-1, 0, 0, 1, 0, 0, 4) end,
    billboard = function() draw:billboard(0, 0, 0, 2) end,
  }) do
    render(function()
      draw:setClearColor(0.2, 0.4, 0.6)
      draw:setCamera(eye)
      draw:setColorMask(true, false, true)
      body()
    end):expect(8, 8, { 255, 102, 255 }, 0, name)
  end
end)

it("a colour mask takes effect between like shapes, lasts across frames, and can keep a canvas's alpha", function()
  local shown = render(function()
    draw:rect(0, 0, 4, 16)
    draw:setColorMask(true, false, false)
    draw:rect(4, 0, 4, 16)
  end)
  shown:expect(2, 8, white)
  shown:expect(6, 8, red)
  picture.render(draw, function() draw:rect(0, 0, 16, 16) end):expectAll(red)

  local canvas = assets:canvas(2, 2)
  render(function()
    draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 0 } })
    draw:setColorMask(false, false, false, true)
    draw:rect(0, 0, 2, 2)
  end)
  picture.of(canvas:readPixels()):expectAll({ 0, 0, 0, 255 })
end)

it("a solid with no channel hides what is behind it", function()
  local shown = render(function()
    draw:setCamera(eye)
    draw:setColorMask(false, false, false, false)
    draw:cube(0, 0, 1, 1)
    draw:clearColorMask()
    draw:cube(0, 0, -9, 16)
  end)
  shown:expect(8, 8, black)
  shown:expect(1, 1, white)
end)

it("a view's effects cannot have two colour masks", function()
  render(function()
    draw:billboard(0, 0, 0)
    draw:setColorMask(true, false, false)
    test.includes(test.errors(function() draw:billboard(0, 0, 0) end), "share one colour mask")
  end)
end)

-- It faces +Z. The second mesh has depth too, so that the renderer may reorder it.
local corners = { -2, -2, 0, 0, 0, 1, 0, 0, 2, -2, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0 }
local flat = assets:mesh(corners, { 0, 1, 2 })
corners[19] = 0.1
local tilted = assets:mesh(corners, { 0, 1, 2 })

local mirroredView = mat4.mul(mat4.scale(-1, 1, 1), mat4.mul(mat4.perspective(1, 1, 1, 9), mat4.translate(0, 0, -4)))

-- Each draws the triangle over the middle of the picture, and gives the side that the camera sees.
local ways = {
  plain = function(mesh) draw:mesh(mesh) return "front" end,
  turned = function(mesh) draw:rotate(math.pi) draw:mesh(mesh) return "back" end,
  ["mirrored across"] = function(mesh) draw:scale(-1, 1, 1) draw:mesh(mesh) return "front" end,
  ["mirrored by its scale"] = function(mesh) draw:mesh(mesh, 0, 0, 0, 1, -1, 1) return "front" end,
  ["mirrored in depth"] = function(mesh) draw:scale(1, 1, -1) draw:mesh(mesh) return "back" end,
  ["mirrored view"] = function(mesh) draw:setViewProjection(mirroredView) draw:mesh(mesh) return "front" end,
  ["2D"] = function(mesh) draw:setOrtho() draw:mesh(mesh, 8, 8, 0, 4) return "front" end,
  ["2D, y down"] = function(mesh) draw:setOrtho({ yDown = true }) draw:mesh(mesh, 8, 8, 0, 4) return "front" end,
}

it("culling leaves out one side, whatever the mirrors, on the window and on a canvas", function()
  local canvas = assets:canvas(16, 16)
  for name, way in pairs(ways) do
    for _, cull in ipairs({ "none", "back", "front" }) do
      for _, mesh in ipairs({ flat, tilted }) do
        local side
        local shown = render(function()
          draw:setCull(cull)
          draw:setCamera(eye)
          side = way(mesh)
          draw:resetModel()
          draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 1 } })
          draw:setCamera(eye)
          way(mesh)
        end)
        shown:expect(8, 8, side == cull and black or white, 0, name .. ", " .. cull)
        picture.of(canvas:readPixels()):expect(8, 8, side == cull and black or white, 0, name .. " on a canvas")
      end
    end
  end
end)

it("mirrored and plain solids in one batch are each blended once", function()
  for _, alpha in ipairs({ 0.5, 1 }) do
    local shown = render(function()
      draw:setCamera({ position = { 0, 0, 9 }, orthoHeight = 16 })
      draw:setCull("back")
      draw:setColor(1, 1, 1, alpha)
      for i = 0, 3 do
        draw:resetModel()
        draw:scale(i % 2 == 0 and 1 or -1, 1, 1)
        draw:cube(4 * i - 6, 4, 0, 4)
        draw:mesh(tilted, 4 * i - 6, -4, 0)
      end
    end)
    for x = 2, 14, 4 do
      shown:expect(x, 12, { 255 * alpha }, 1)
      shown:expect(x, 3, { 255 * alpha }, 1)
    end
  end
end)

it("2D shapes, lines and points are never culled", function()
  for _, cull in ipairs({ "back", "front" }) do
    local shown = render(function()
      draw:setCull(cull)
      draw:rect(0, 0, 4, 4)
      draw:point3D(8, 8, 0, 2)
      draw:line3D(16, 14, 0, 0, 14, 0, 2)
    end)
    shown:expect(2, 2, white)
    shown:expect(8, 8, white)
    shown:expect(8, 14, white)
  end
  test.includes(test.errors(function() draw:setCull("rear") end), '"back"')
end)
