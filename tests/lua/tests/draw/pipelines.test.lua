-- What must hold from one pipeline, or one size of target, to the next.

local command = require("tests.support.command")
local picture = require("tests.support.picture")
local test = require("corsac.test")

test.it("a shape drawn with a shader and without has one depth, so the later draw wins everywhere", function()
  local draw, assets = picture.newDraw(64)
  local vertices = {}
  for corner = 0, 59 do
    for _, number in ipairs({ 0.7 + math.sin(corner * 1.3), math.cos(corner * 2.1), corner / 170, 0, 0, 1, 0, 0 }) do
      table.insert(vertices, number)
    end
  end
  local indices = {}
  for index = 1, 60 do
    indices[index] = index - 1
  end
  local mesh = assets:mesh(vertices, indices)
  local shapes = {
    mesh = function() draw:mesh(mesh, -0.7, 0, 0) end,
    sphere = function() draw:sphere(0.1, 0.2, 0.3) end,
    rect = function() draw:rect(-0.9, -0.7, 1.7, 1.3) end,
  }
  for _, source in ipairs({ "void surface(inout Surface s) {}", "void vertex(inout Vertex v) {}" }) do
    local shader = assets:shader(command.folder({ ["same.glsl"] = source }) .. "/same.glsl")
    for name, shape in pairs(shapes) do
      local shown = picture.render(draw, function()
        draw:setCamera({ position = { 1.1, 0.7, 2.3 } })
        draw:rotate(0.37, 0.3, 1, 0.2)
        draw:setColor(1, 0, 0)
        shape()
        draw:setShader(shader)
        draw:setColor(0, 1, 0)
        shape()
        draw:clearShader()
      end)
      test.equal(shown:count(function(r) return r > 0 end), 0, name)
      test.greater(shown:count(function(_, g) return g > 0 end), 200, name)
    end
  end
  draw:release()
end)

test.it("a size that changes in every frame takes little more memory than one that does not", function()
  local draw = picture.newDraw(16)
  local function peak(widthIn)
    local most = 0
    for frame = 1, 10 do
      picture.frame(draw, function()
        draw:setPost({ width = widthIn(frame), height = 400, hdr = true, msaa = 4 })
        draw:setCamera({ position = { 0, 0, 90 } })
        draw:cube(0, 0, 0)
      end)
      most = math.max(most, draw:stats().gpuMemoryBytes)
    end
    return most
  end
  local steady = peak(function() return 800 end)
  test.less(peak(function(frame) return 800 + 3 * frame end), 1.6 * steady)
  test.less(peak(function(frame) return 800 - frame % 5 * 30 end), 1.6 * steady)
  draw:release()
end)
