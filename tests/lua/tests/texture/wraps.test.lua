-- Each axis of a texture wraps in its own way.

local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(8, 8)

-- Which half of the texture shows in each of eight steps from -1 to 3.
local halves = { clamp = "00011111", ["repeat"] = "01010101", mirror = "10011001" }

for _, side in ipairs({ 2, 514 }) do
  test.it(("in 2D and 3D, with a texture of %d texels"):format(side), function()
    local pixels = picture.pixels(side, side, function(x, y)
      return x >= side / 2 and 255 or 0, y >= side / 2 and 255 or 0, 0
    end)
    for wrap, across in pairs(halves) do
      for wrapV, down in pairs(halves) do
        local options = { wrap = wrap, wrapV = wrapV, filter = "nearest", mipmaps = false }
        local texture = assets:texture(side, side, pixels, options)
        for _, solid in ipairs({ false, true }) do
          picture.render(draw, function()
            draw:setTexture(texture)
            draw:setTextureRect(-1, -1, 3, 3)
            if solid then
              draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 2 })
              draw:cube(0, 0, 0, 2)
            else
              draw:rect(0, 0, 8, 8)
            end
          end):expectAll(function(x, y)
            return { 255 * across:sub(x + 1, x + 1), 255 * down:sub(8 - y, 8 - y), 0 }
          end, 0, ("%s across and %s down, solid: %s"):format(wrap, wrapV, solid))
        end
      end
    end
  end)
end
