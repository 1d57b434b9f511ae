-- A hall of carved balls under a slatted roof, with all that a physical view can have. Every lamp moves, and those
-- with shadows are four point lights and four spot lights.

local ffi = require("ffi")

local scene = {
  name = "room",
  title = "A room of 300,000 triangles with full materials, a sun, 8 shadowed lamps, 200 plain ones and occlusion",
  count = 300000,
  size = { 1920, 1080 },
  fps = 144,
}

local width, depth, height = 32, 24, 7

-- Five maps of bricks, `side` texels wide.
local function newMaterial(assets, side, color, metallic)
  local noise = require("corsac").math.Noise.new({ frequency = 24 / side })
  local function relief(x, y)
    local row = 8 * y / side
    local across, down = (4 * x / side + math.floor(row) / 2) % 1, row % 1
    return math.min(2 * math.min(across, 1 - across), down, 1 - down, 0.1) * 10, noise:at(x, y)
  end
  local function map(texel)
    local bytes = ffi.new("uint8_t[?]", 4 * side * side, 255)
    for i = 0, side * side - 1 do
      local x, y = i % side, math.floor(i / side)
      local r, g, b = texel(x, y, relief(x, y))
      bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2] = 255 * r, 255 * g, 255 * b
    end
    return assets:texture(side, side, bytes, { wrap = "repeat" })
  end
  return {
    colorMap = map(function(_, _, level, grain)
      local shade = 0.6 + 0.3 * level + 0.08 * grain
      return color[1] * shade, color[2] * shade, color[3] * shade
    end),
    normalMap = map(function(x, y, level)
      local right, up = (level - relief(x + 1, y)) * side / 100, (relief(x, y + 1) - level) * side / 100
      local length = math.sqrt(right * right + up * up + 1)
      return 0.5 + 0.5 * right / length, 0.5 + 0.5 * up / length, 0.5 + 0.5 / length
    end),
    metallicRoughnessMap = map(function(_, _, level, grain) return 0, 0.8 - 0.4 * level + 0.1 * grain, metallic end),
    occlusionMap = map(function(_, _, level) return 0.5 + 0.5 * level, 0, 0 end),
    emissionMap = map(function(_, _, level) return level < 0.1 and 0.3 * metallic or 0, 0, 0 end),
  }
end

function scene.corsac(job, draw, assets)
  local side = job.count < scene.count and 32 or 1024
  local stone = newMaterial(assets, side, { 0.85, 0.8, 0.72 }, 0)
  local balls = { assets:material(stone), assets:material(newMaterial(assets, side, { 1, 0.78, 0.4 }, 1)) }
  stone.uvScale = 8
  local masonry, cube, ball = assets:material(stone), assets:cube(), assets:sphere(48)
  local ballCount = math.ceil(job.count / (#ball:triangles().indices / 3))
  local columns = math.ceil(math.sqrt(ballCount * width / depth))
  local rows = math.ceil(ballCount / columns)

  draw:setLighting({
    physical = true,
    ambient = { 0.3, 0.32, 0.4 },
    lights = { { dir = { 0.5, -1, -0.3 }, color = { 1, 0.95, 0.85 }, shadows = { distance = 50 } } },
  })
  draw:setPost({ ambientOcclusion = true })
  local shadowed, time = { shadows = true }, 0
  return function()
    time = time + 1 / 60
    draw:setCamera({ position = { 3 * math.sin(time / 3), 6, depth / 2 + 7 }, target = { 0, 0, 1 } })
    for i = 0, 7 do
      draw:setColor(1, 0.8, 0.6)
      local x, z = i % 4 * 8 - 12 + math.sin(time + i), math.floor(i / 4) * 12 - 6
      if (i + math.floor(i / 4)) % 2 == 0 then
        draw:pointLight(x, 2.5, z, 7, 3, shadowed)
      else
        draw:spotLight(x, 5.5, z, 0.3 * math.cos(time + i), -1, 0, 10, 0.6, 3, shadowed)
      end
    end
    for i = 1, 200 do
      draw:setColor(0.6 + 0.4 * math.sin(i), 0.6 + 0.4 * math.sin(2 * i), 0.6 + 0.4 * math.sin(3 * i))
      draw:pointLight((i * 0.7549 % 1 - 0.5) * width, 1 + 0.5 * math.sin(time + i), (i * 0.5698 % 1 - 0.5) * depth, 1.8)
    end

    draw:setColor(1, 1, 1)
    for first, material in ipairs(balls) do
      draw:setMaterial(material)
      for i = first - 1, ballCount - 1, #balls do
        local x, z = (i % columns + 0.5) / columns - 0.5, 0.5 - (math.floor(i / columns) + 0.5) / rows
        draw:mesh(ball, x * (width - 2), 0.6, z * (depth - 2), 0.6)
      end
    end
    draw:setMaterial(masonry)
    draw:mesh(cube, 0, -0.5, 4, width, 1, depth + 8)
    draw:mesh(cube, 0, height / 2, -depth / 2, width, height, 1)
    for wall = -1, 1, 2 do
      draw:mesh(cube, wall * width / 2, height / 2, 4, 1, height, depth + 8)
    end
    for z = -depth / 2, depth / 2 + 8, 2 do
      draw:mesh(cube, 0, height, z, width, 0.3, 1.6)
    end
    draw:clearMaterial()
  end
end

return { scene }
