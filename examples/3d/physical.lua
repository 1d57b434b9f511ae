-- Metals and plastics from smooth to rough, on tiles with a normal map, lit by the sky through the day. Left and right
-- change the hour, and space switches physical shading off and on. An argument names an .hdr panorama to use instead.

local corsac = require("corsac")

local Game = { hour = 14.5, time = 0, physical = true }

-- One tile with bevelled edges. `texel` is given the slopes across and down, and how near the joint is, from 0 to 1.
local function tile(assets, texel)
  local size, bytes = 128, {}
  local function edge(at)
    local share = (at + 0.5) / size * 2 - 1
    return corsac.math.smoothstep(0.9, 1, math.abs(share)) * (share < 0 and -1 or 1)
  end
  for y = 0, size - 1 do
    for x = 0, size - 1 do
      local r, g, b = texel(edge(x), edge(y), math.max(math.abs(edge(x)), math.abs(edge(y))))
      bytes[#bytes + 1] = string.char(255 * r + 0.5, 255 * g + 0.5, 255 * b + 0.5, 255)
    end
  end
  return assets:texture(size, size, table.concat(bytes))
end

function Game:start(assets)
  self.panorama = arg[1] and assets:panorama(arg[1])
  -- glTF packs these two into one picture as well: occlusion in red, and roughness in green.
  local packed = tile(assets, function(_, _, joint) return 1 - 0.7 * joint, 0.3 + 0.7 * joint, 0 end)
  self.tiles = assets:material({
    color = { 0.62, 0.6, 0.56 },
    metallicRoughnessMap = packed,
    occlusionMap = packed,
    normalMap = tile(assets, function(across, down)
      local length = math.sqrt(1 + across ^ 2 + down ^ 2)
      return 0.5 + 0.5 * across / length, 0.5 - 0.5 * down / length, 0.5 + 0.5 / length
    end),
    uvScale = 100,
  })
  self.ember = assets:material({ color = { 0, 0, 0 }, emission = { 1, 0.5, 0.1 } })
end

function Game:update(dt, input)
  self.time = self.time + dt
  self.hour = self.hour + 3 * dt * ((input:isHeld("right") and 1 or 0) - (input:isHeld("left") and 1 or 0))
  self.physical = self.physical ~= input:wasPressed("space")
end

local rows = {
  { color = { 0.95, 0.95, 0.96 }, metallic = 1 },
  { color = { 1, 0.8, 0.45 }, metallic = 1 },
  { color = { 0.75, 0.1, 0.08 }, metallic = 0 },
}

function Game:draw(draw)
  local angle = 0.35 + 0.3 * math.sin(0.3 * self.time)
  draw:setCamera({ position = { 9 * math.sin(angle), 3.4, 9 * math.cos(angle) }, target = { 0, 0.5, 0 }, fov = 0.65 })
  if self.panorama then
    draw:setLighting({ physical = true, environment = self.panorama })
  else
    draw:setSky(self.hour, { physical = self.physical, distance = 90, drift = self.time, shadows = { distance = 30 } })
  end
  draw:setPost({ bloom = 0.7 })

  draw:setMaterial(self.tiles)
  draw:plane(0, 0, 0, 200, 200)
  for row, values in ipairs(rows) do
    for column = 0, 4 do
      values.roughness = 0.05 + 0.2 * column
      draw:setMaterial(values)
      draw:sphere(1.5 * (column - 2), 0.55, 1.9 * (row - 2), 0.55, 48)
    end
  end

  local x, y, z = 3.2 * math.sin(0.7 * self.time), 1.5, 0.95
  self.ember:set("emissionStrength", 6 + 2 * math.sin(5 * self.time))
  draw:setMaterial(self.ember)
  draw:sphere(x, y, z, 0.1)
  draw:clearMaterial()
  draw:setColor(1, 0.5, 0.1)
  draw:pointLight(x, y, z, 4)
  draw:setColor(1, 1, 1)
end

corsac.run(Game, { title = "Physical shading", msaa = 4 })
