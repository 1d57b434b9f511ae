local picture = require("tests.support.picture")
local test = require("corsac.test")

local size = 64
local draw, assets = picture.newDraw(size)

local function render(post, body)
  local shown = picture.render(draw, function()
    draw:setPost(post)
    body()
  end)
  draw:clearPost()
  return shown
end

-- White below a line of that slope through the middle, with every pixel either white or black.
local function slope(rise)
  return function()
    draw:push2D()
    draw:translate2D(size / 2, size / 2)
    draw:rotate2D(math.atan(rise))
    draw:rect(-200, -200, 400, 200)
    draw:pop2D()
  end
end

-- How far the pixels along the line are from their true cover, in all.
local function misfit(shown, rise)
  local sum = 0
  for x = 20, size - 21 do
    for y = 0, size - 1 do
      local cover = 0
      for i = 0.5, 16 do
        cover = cover + math.min(math.max(size / 2 + (x + i / 16 - size / 2) * rise - y, 0), 1) / 16
      end
      sum = sum + math.abs(shown:at(x, y) / 255 - cover)
    end
  end
  return sum
end

test.it("the pixels of a slanting edge come close to their true cover", function()
  for _, rise in ipairs({ 0.08, -0.2, 0.45, -3.3, 8 }) do
    local plain = misfit(render({}, slope(rise)), rise)
    test.less(misfit(render({ antialias = true }, slope(rise)), rise), 0.5 * plain, "slope " .. rise)
  end
end)

test.it("upright edges, flat colour and the overlay stay as they are", function()
  local function scene()
    draw:setColor(0.9, 0.5, 0.2)
    draw:rect(0, 0, 20, size)
    draw:beginOverlay()
    draw:setColor(1, 1, 1)
    draw:text("Wavy", 4, 30)
  end
  test.equal(render({ antialias = true }, scene):differences(render({}, scene)), 0)
end)

test.it("nothing crosses the border between two views", function()
  render({ antialias = true }, function()
    draw:beginView({ viewport = { 0, 0, size / 2, size } })
    slope(0.3)()
    draw:beginView({ viewport = { size / 2, 0, size / 2, size }, clear = { 0, 0, 1 } })
  end):expectAll(function(x)
    return x >= size / 2 and { 0, 0, 255 } or nil
  end)
end)

test.it("it works with grading, a float buffer, another size and a shader, and keeps to a palette", function()
  local shader = assets:shaderFromString("void post(inout Post p) { p.color.b = 0.0; }")
  local function greys(post)
    return render(post, slope(0.2)):count(function(r) return r > 30 and r < 200 end)
  end
  local posts = { { contrast = 1.1 }, { hdr = true }, { scale = 0.5, filter = "nearest" }, { shader = shader } }
  for _, post in ipairs(posts) do
    test.equal(greys(post), 0)
    post.antialias = true
    test.greater(greys(post), 25)
  end
  local shown = render({ antialias = true, palette = { { 0, 0, 0 }, { 0.4, 0.4, 0.4 }, { 1, 1, 1 } } }, slope(0.2))
  test.equal(shown:count(function(r) return r ~= 0 and r ~= 102 and r ~= 255 end), 0)
  test.greater(shown:count(function(r) return r == 102 end), 15)
end)
