-- Measures the quality of the sun's shadows from rendered pictures. Arguments set the light's shadow options:
--   corsac run bench/shadow_probe.lua -- size=2048 normalBias=1

local corsac = require("corsac")

local options = {}
for _, argument in ipairs({ ... }) do
  local name, value = argument:match("^(%a+)=(.*)$")
  if not (name and corsac.draw.limits["shadow" .. name:gsub("^.", string.upper)] and tonumber(value)) then
    error(('"%s" does not set a shadow option; write it as in size=2048 or normalBias=1'):format(argument), 0)
  end
  options[name] = tonumber(value)
end

local width, height, fov = 480, 270, math.pi / 3
local draw = corsac.draw.new(nil, { headless = true, width = width, height = height })
local noon, pitch = math.rad(55), math.rad(40) -- of the sun, and of the camera, above the ground

-- Gives the green of the pixel in a column and a row from the bottom. The sun travels along +Z, so a shadow map's
-- rows run along X.
local function render(camera, elevation, shadows, drawScene)
  draw:beginFrame()
  draw:setCamera(camera)
  local sun = { dir = { 0, -math.sin(elevation), math.cos(elevation) }, shadows = shadows }
  draw:setLighting({ ambient = { 0, 0, 0 }, lights = { sun } })
  drawScene()
  draw:endFrame()
  local _, _, rgba = draw:capturePixels()
  return function(column, row)
    return rgba:byte(4 * ((height - 1 - row) * width + column) + 2)
  end
end

local function drawGround()
  draw:plane(0, 0, 0, 2000, 2000)
end

-- The share of lit pixels that shadows darken, in a scene where nothing is in the sun's way.
local function acne(elevation, drawScene)
  local camera = { position = { 3, 2, 1 }, fov = fov, target = { 0, 1, 0 } }
  draw:setClearColor(0, 0, 0)
  local plain, shadowed = render(camera, elevation, nil, drawScene), render(camera, elevation, options, drawScene)
  local lit, darkened = 0, 0
  for row = 0, height - 1 do
    for column = 0, width - 1 do
      lit = lit + (plain(column, row) > 0 and 1 or 0)
      darkened = darkened + (plain(column, row) - shadowed(column, row) > 2 and 1 or 0)
    end
  end
  return darkened / lit
end

-- The corner of a shadow. It is off the origin, where every grid of texels has a corner of its own.
local cornerX, cornerZ = 17.3, -11.9

local function cameraAt(distance)
  local level = distance * math.cos(pitch)
  local position = { cornerX + 0.28 * level, distance * math.sin(pitch), cornerZ + 0.96 * level }
  return { position = position, target = { cornerX, 0, cornerZ }, fov = fov }
end

-- Renders a plate, `away` units towards the sun, that shades the ground to -X and -Z of the corner. Gives the share of
-- the sun that reaches the ground at an offset from the corner. The picture is the part of a 1920x1080 view around it.
local function shadeCorner(camera, away)
  local left, bottom
  local pixel = render(camera, noon, options, function()
    local u, v = draw:project(cornerX, 0, cornerZ)
    left, bottom = math.floor(width / 2 - 4 * u), math.floor(height / 2 - 4 * v)
    draw:beginView({ viewport = { left, bottom, 4 * width, 4 * height } })
    drawGround()
    draw:plane(cornerX - 10, away * math.sin(noon), cornerZ - 10 - away * math.cos(noon), 20, 20)
  end)
  return function(x, z)
    local u, v = draw:project(cornerX + x, 0, cornerZ + z)
    u, v = left + 4 * u, bottom + 4 * v
    local column, row = math.floor(u - 0.5), math.floor(v - 0.5)
    local right, up = u - 0.5 - column, v - 0.5 - row
    local below = pixel(column, row) * (1 - right) + pixel(column + 1, row) * right
    local above = pixel(column, row + 1) * (1 - right) + pixel(column + 1, row + 1) * right
    return (below * (1 - up) + above * up) / math.floor(255 * math.sin(noon) + 0.5)
  end
end

-- Walks out of the shadow, from -reach to reach. Gives where its edge is, and the length from 10% to 90% of the light.
local function crossEdge(reach, lightAt)
  local steps, shade, soft = 200, 0, 0
  for i = 0.5, steps do
    local light = lightAt((2 * i / steps - 1) * reach)
    shade, soft = shade + 1 - light, soft + (light > 0.1 and light < 0.9 and 1 or 0)
  end
  return (2 * shade / steps - 1) * reach, 2 * soft / steps * reach
end

-- The x of one of the corner's edges, the z of the other, and the width of the first.
local function measureCorner(camera, distance)
  local lightAt, reach = shadeCorner(camera, 1.2 * distance), distance / 18
  local x, softness = crossEdge(reach, function(along)
    return lightAt(along, -1.5 * reach)
  end)
  local z = crossEdge(reach, function(along)
    return lightAt(-1.5 * reach, along)
  end)
  return x, z, softness
end

-- The furthest that an edge strays over six frames, each with the camera as `move(camera, frame)` leaves it.
local function crawl(distance, move)
  local startX, startZ = measureCorner(cameraAt(distance), distance)
  local furthest = 0
  for frame = 1, 6 do
    local camera = cameraAt(distance)
    move(camera, frame)
    local x, z = measureCorner(camera, distance)
    furthest = math.max(furthest, math.abs(x - startX), math.abs(z - startZ))
  end
  return furthest
end

-- A distance in the middle of a cascade, and the size of its texels.
local function cascade(i)
  local near, far = draw.shadowSplits[i - 1] or 0.1, draw.shadowSplits[i]
  local radius = math.sqrt(((far - near) / 2) ^ 2 + (far * math.tan(fov / 2)) ^ 2 * (1 + (width / height) ^ 2))
  return (near + far) / 2, 2 * radius / draw.shadowSize
end

local function report(name, format, ...)
  print(("%-32s" .. format):format(name .. ":", ...))
end

for _, degrees in ipairs({ 60, 25, 8 }) do
  report(("acne, ground, sun at %d deg"):format(degrees), "%.2f%%", 100 * acne(math.rad(degrees), drawGround))
end
report("acne, sphere", "%.2f%%", 100 * acne(noon, function()
  draw:sphere(0, 1, 0, 1.5, 64)
end))

for i = 1, draw.shadowCascades do
  local distance, texel = cascade(i)
  local _, _, softness = measureCorner(cameraAt(distance), distance)
  local format = "%.2f texels, %.3f units, seen from %.1f"
  report("edge width, cascade " .. i, format, softness / texel, softness, distance)
end

local distance, texel = cascade(1)
local casts = shadeCorner(cameraAt(distance), 60)(-distance / 16, -distance / 16) < 0.1
report("occluder 60 units away", casts and "casts" or "does not cast")

local function reportCrawl(name, move)
  local units = crawl(distance, move)
  report("crawl, " .. name, "%.2f texels, %.4f units", units / texel, units)
end

reportCrawl("creeping", function(camera, frame)
  for axis, speed in ipairs({ 0.37, 0.11, 0.23 }) do
    local step = frame * speed * texel
    camera.position[axis], camera.target[axis] = camera.position[axis] + step, camera.target[axis] + step
  end
end)
reportCrawl("turning", function(camera, frame)
  camera.target = { cornerX + frame * 0.031 * distance, frame * 0.007 * distance, cornerZ }
end)
-- Zooming resizes the texels, so this is what unstable edges measure.
reportCrawl("zooming", function(camera, frame)
  camera.fov = fov * (1 - frame * 0.013)
end)
