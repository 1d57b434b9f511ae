-- The start of a program for both.lua that compares pictures. `picture(name, body, options)` is a case that draws from
-- the default state on the screen, and `pictures` one that does so on a canvas too.

return [[
local g = love.graphics

function screenshot()
  local shot
  g.captureScreenshot(function(image) shot = image end)
  g.present()
  return shot
end

function picture(name, body, options)
  case(name, function()
    g.reset()
    g.clear(0.1, 0.2, 0.3, 1)
    body()
    g.reset()
    return screenshot()
  end, options)
end

function pictures(name, body, options)
  picture(name, body, options)
  case(name .. ", on a canvas", function()
    local canvas = g.newCanvas(g.getDimensions())
    g.setCanvas({ canvas, stencil = true, depth = true })
    g.clear(0.1, 0.2, 0.3, 0.5)
    body()
    g.reset()
    return canvas:newImageData()
  end, options)
end

-- Of 8x8 texels that all differ, some of them translucent.
function patternData(blue)
  local data = love.image.newImageData(8, 8)
  data:mapPixel(function(x, y) return x / 7, y / 7, blue or 0.5, (x + y) % 3 == 0 and 0.4 or 1 end)
  return data
end

function pattern(blue)
  return g.newImage(patternData(blue))
end
]]
