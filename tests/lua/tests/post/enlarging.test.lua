-- Without a GPU, a whole scale is enlarged by copying rows, and any other by a shader.

local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local function colorOf(x, y)
  return 40 + 50 * x, 60 + 90 * y, 200
end

local function enlarged(width, height)
  local draw, assets = picture.newDraw(width, height)
  local texture = picture.texture(assets, 4, 3, colorOf, { filter = "nearest", mipmaps = false })
  return post.render(draw, { width = 4, height = 3, filter = "nearest", pixelPerfect = true }, function()
    draw:setOrtho({ width = 4, height = 3, yDown = true })
    draw:sprite(texture, 2, 1.5)
    draw:beginOverlay()
    draw:setOrtho({ width = width, height = height })
    draw:setColor(1, 0, 0)
    draw:rect(0, 0, 1, height)
  end)
end

test.it("gives blocks between bars at every whole scale, under an overlay", function()
  for scale = 1, 5 do
    local width, height = 4 * scale + 2, 3 * scale + 2
    local shown = enlarged(width, height)
    local plain, assets = picture.newDraw(width, height)
    local texture = picture.texture(assets, 4, 3, colorOf, { filter = "nearest" })
    local wanted = picture.render(plain, function()
      plain:sprite(texture, width / 2, height / 2, 0, scale)
      plain:setColor(1, 0, 0)
      plain:rect(0, 0, 1, height)
    end)
    test.equal(shown:differences(wanted), 0, "scale " .. scale)
  end
end)

test.it("reduces to a short palette as to a long one", function()
  local draw, assets = picture.newDraw(32, 32)
  local texture = picture.texture(assets, 32, 32, function(x, y)
    return 8 * x, 8 * y, x * y % 256
  end)
  local function reduced(count)
    local palette = {}
    for i = 0, count - 1 do
      palette[i + 1] = { i % 2, math.floor(i / 2) % 4 / 3, math.floor(i / 8) % 2 }
    end
    return post.render(draw, { palette = palette }, function()
      draw:sprite(texture, 16, 16)
    end)
  end
  test.equal(reduced(16):differences(reduced(48)), 0)
  test.greater(reduced(16):differences(reduced(15)), 0)
end)
