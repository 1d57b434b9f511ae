-- What the tests of post-processing share.

local picture = require("tests.support.picture")

local post = {}

---As `picture.render`, through `options`, or with nil straight to the target.
function post.render(draw, options, body)
  return picture.render(draw, function()
    if options then
      draw:setPost(options)
    else
      draw:clearPost()
    end
    body(draw)
  end)
end

---Gives `check(options, formula, tolerance, brightness)`, which grades a chart of 1,024 colours and compares every one
---with `formula(r, g, b, x, y)`. Channels run from 0 to 1, and the formula's results are clipped to that.
function post.chart(draw, assets)
  local texture = picture.texture(assets, 32, 32, function(x, y)
    return math.floor(x * 255 / 31), math.floor(y * 255 / 31), (x * 5 + y * 3) % 16 * 17
  end, { filter = "nearest" })
  local function show(brightness)
    return function()
      draw:setLighting({ ambient = { brightness, brightness, brightness } })
      draw:sprite(texture, 16, 16)
    end
  end
  local plain = post.render(draw, nil, show(1))
  return function(options, formula, tolerance, brightness)
    local scale = (brightness or 1) / 255
    post.render(draw, options, show(brightness or 1)):expectAll(function(x, y)
      local r, g, b = plain:at(x, y)
      local wanted = { formula(r * scale, g * scale, b * scale, x, y) }
      for i, channel in ipairs(wanted) do
        wanted[i] = 255 * math.min(math.max(channel, 0), 1)
      end
      return wanted
    end, tolerance or 0.6)
  end
end

---Makes a formula that treats the three channels alike. `curve` gets the value and the channel's number.
function post.each(curve)
  return function(r, g, b)
    return curve(r, 1), curve(g, 2), curve(b, 3)
  end
end

return post
