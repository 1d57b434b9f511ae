-- Colours, small meshes and reference geometry for tests that work out what a pixel should be.

local picture = require("tests.support.picture")

local solids = {
  black = { 0, 0, 0 },
  white = { 255, 255, 255 },
  red = { 255, 0, 0 },
  green = { 0, 255, 0 },
  blue = { 0, 0, 255 },
  yellow = { 255, 255, 0 },
  quadIndices = { 0, 1, 2, 0, 2, 3 },
}

---The vertices of an upright rectangle in the XY plane. Options: `z`, `normal`, `uv` (u0, v0, u1, v1 from the top left)
---and `tile`, which makes the stride 9.
function solids.quad(x, y, width, height, options)
  options = options or {}
  local n, uv, vertices = options.normal or { 0, 0, 1 }, options.uv or { 0, 0, 1, 1 }, {}
  for _, corner in ipairs({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }) do
    local s, t = corner[1], corner[2]
    local u, v = uv[1 + 2 * s], uv[4 - 2 * t]
    for _, value in ipairs({ x + s * width, y + t * height, options.z or 0, n[1], n[2], n[3], u, v, options.tile }) do
      table.insert(vertices, value)
    end
  end
  return vertices
end

function solids.quadMesh(assets, x, y, width, height, options)
  return assets:mesh(solids.quad(x, y, width, height, options), solids.quadIndices, options and options.tile and 9 or 8)
end

function solids.plain(assets, color, options)
  return assets:texture(4, 4, string.char(color[1], color[2], color[3], color[4] or 255):rep(16), options)
end

---The colour of `solids.quarters` at a uv.
function solids.quarterAt(u, v)
  return v < 0.5 and (u < 0.5 and solids.red or solids.green) or (u < 0.5 and solids.blue or solids.yellow)
end

---A square texture: red and green above, blue and yellow below.
function solids.quarters(assets, size, options)
  return picture.texture(assets, size, size, function(x, y)
    return unpack(solids.quarterAt(x / size, y / size))
  end, options)
end

---For `expectAll`: `color`, or white, on the pixels whose centres are in a rectangle, and black on the others.
function solids.box(left, bottom, right, top, color)
  return function(x, y)
    local inside = x + 0.5 > left and x + 0.5 < right and y + 0.5 > bottom and y + 0.5 < top
    return inside and (color or solids.white) or solids.black
  end
end

---For `expectAll`: white where `distance(x, y)` of the pixel's centre is negative, black where it is positive, and
---anything within `margin` of zero.
function solids.outline(margin, distance)
  return function(x, y)
    local at = distance(x + 0.5, y + 0.5)
    return at < -margin and solids.white or at > margin and solids.black or nil
  end
end

---A camera that sees 4 by 4 units of the plane z = 0, centred on the origin. At 64x64 a unit there is 16 pixels.
function solids.frontCamera()
  return { position = { 0, 0, 2 }, fov = math.pi / 2 }
end

return solids
