-- Mistakes that show only when the frame ends.

local command = require("tests.support.command")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)

local function refuses(text, body)
  test.includes(test.errors(function() picture.render(draw, body) end), text)
  picture.render(draw, function() draw:rect(0, 0, 4, 4) end):expectAll({ 255, 255, 255 })
end

test.it("a mask or a distortion that is still open", function()
  refuses("beginMask has no endMask", draw.beginMask)
  refuses("beginMask has no endMask", function()
    draw:beginMask()
    draw:beginView({ canvas = assets:canvas(2, 2) })
  end)
  refuses("beginDistortion has no endDistortion", draw.beginDistortion)
end)

test.it("a tile whose layer is never made", function()
  local vertices = { 0, 0, 0, 0, 0, 1, 0, 0, 120, 4, 0, 0, 0, 0, 1, 1, 0, 120, 0, 4, 0, 0, 0, 1, 0, 1, 120 }
  local mesh = assets:mesh(vertices, { 0, 1, 2 }, 9)
  refuses("a tile from 120 to 122, and no texture has their layer, 40", function() draw:mesh(mesh) end)
end)

test.it("a lupa game is warned once, and runs on", function()
  local folder = command.folder({
    ["main.lua"] = [[
local app, mesh = {}, nil
function app:start(assets)
  mesh = assets:mesh({ 0, 0, 0, 0, 0, 1, 0, 0, 200 }, { 0, 0, 0 }, 9)
  assets:texture(1, 1, "rgba", { rows = 2 })
end
function app:update() end
function app:draw(draw)
  draw:mesh(mesh)
  draw:setLighting({ lights = { { pos = { 0, 1, 0 }, shadows = true } } })
  draw:beginMask()
  print("drawn")
end
require("lupa").run(app, { headless = true, width = 4, height = 4, frames = 3 })
]],
  })
  local result = command.run({ "run", folder })
  test.equal(result.status, 0, result.stderr)
  test.equal(result.stdout, "drawn\ndrawn\ndrawn\n")
  for _, text in ipairs({ "has their layer", "has no endMask", "is over 126", "rows is 2", "casts no shadows" }) do
    test.equal(select(2, result.stderr:gsub(text, "")), 1, text)
  end
end)
