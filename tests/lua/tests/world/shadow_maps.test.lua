-- Whole pictures against a shadow map that is fitted, drawn and filtered on the CPU.

local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local width, height = 72, 48
local draw = picture.newDraw(width, height)

-- The ground, and plates over it that grow with distance, so that every cascade has edges in it.
local plates = { { 0, 0, -150, 700, 400 } }
for i = 0, 9 do
  local size = 1.5 ^ i
  table.insert(plates, { (i % 3 - 1) * 1.3 * size, 0.6 + 0.45 * size, -3.7 * size, 1.71 * size, 1.13 * size })
end

local eye = { position = { 0.4, 6, 3 }, target = { 0, 1, -9 } }
local afternoon = { 0.5, -0.75, 0.3 }

local function render(camera, dir, shadows)
  return picture.render(draw, function()
    draw:setCamera(camera)
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = dir, shadows = shadows } } })
    world.drawPlates(draw, plates)
  end)
end

-- Gives how many pixels differ from the formulas, and how many should be partly shaded.
local function compare(shown, camera, dir, options)
  local sunlight, full, soft = world.sunlight(plates, camera, width / height, dir, options), -world.unit(dir)[2], 0
  local wrong = shown:count(function(r, _, _, _, x, y)
    local point = world.seen(plates, camera, width, height, x, y)
    local share = point and sunlight(point) or 0
    soft = soft + (share > 0.05 and share < 0.95 and 1 or 0)
    return math.abs(r - 255 * full * share) > 3
  end)
  return wrong, soft
end

-- A rasteriser may go either way on a pixel or texel whose middle is on an edge, and a texel reaches several pixels.
local undecided = 10

local function expectFormulas(camera, dir, options)
  local shown = render(camera, dir, options)
  local wrong, soft = compare(shown, camera, dir, options)
  test.lessEqual(wrong, undecided, "pixels that differ")
  test.greater(soft, 2 * undecided, "pixels in a shadow's edge")
  return shown
end

test.it("shadows = true gives the default fit and filter", function()
  test.equal(expectFormulas(eye, afternoon, {}):differences(render(eye, afternoon, true)), 0)
end)

for _, case in ipairs({
  { "distance", 12 },
  { "cascades", 1 },
  { "cascades", 2 },
  { "cascades", 3 },
  { "split", 0 },
  { "split", 1 },
  { "blend", 0 },
  { "blend", 0.9 },
  { "filter", 0 },
  { "filter", 4.5 },
  { "bias", 0.01 },
  { "normalBias", 1 },
  { "normalBias", 9 },
  { "size", 128 },
  { "size", 600 },
}) do
  local name, value = unpack(case)
  test.it(("%s = %g follows the formulas"):format(name, value), function()
    local usual = { size = 256, blend = 0.4 }
    local changed = { size = usual.size, blend = usual.blend }
    changed[name] = value
    local shown = expectFormulas(eye, afternoon, changed)
    test.greater(shown:differences(render(eye, afternoon, usual), 3), 2 * undecided, "pixels that the option changes")
  end)
end

test.it("the fit follows the camera's fov and near plane", function()
  expectFormulas({ position = { -5, 9, 2 }, target = { 1, 0, -12 }, fov = 0.6, near = 3 }, afternoon, { size = 256 })
end)

test.it("the fit follows an orthographic camera", function()
  expectFormulas({ position = { 9, 25, 12 }, target = { 0, 0, -14 }, orthoHeight = 24 }, afternoon, { size = 256 })
end)

test.it("a sun that is overhead, nearly so, or low casts by the same formulas", function()
  for _, dir in ipairs({ { 0, -1, 0 }, { 0.1, -1, 0.05 }, { -3, -1, 1 } }) do
    expectFormulas(eye, dir, { size = 256 })
  end
end)
