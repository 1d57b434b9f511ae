local command = require("tests.support.command")
local test = require("corsac.test")

local start = [[
local corsac, love = require("corsac"), require("love")
local g = love.graphics
local draw = corsac.draw.new(nil, { headless = true, width = 8, height = 2, msaa = %d })
local assets = corsac.assets.new(draw)
draw:setClearColor(0, 0, 0)
draw:setOrtho({ yDown = true })
draw:beginFrame()
require("love.internal.screen").take(assets, true)

local function corsacFrom(x, r, green, b)
  draw:setColor(r, green, b)
  draw:rect(x, 0, 8, 2)
end

local function loveFrom(x, r, green, b)
  g.setColor(r, green, b)
  g.rectangle("fill", x, 0, 8, 2)
end

-- Ends the frame, and prints its top row as digits: 4 for red, 2 for green and 1 for blue.
local function show()
  draw:endFrame()
  local _, _, pixels = draw:capturePixels()
  for x = 0, 7 do
    local r, green, b = pixels:byte(4 * x + 1, 4 * x + 3)
    io.write((r > 127 and 4 or 0) + (green > 127 and 2 or 0) + (b > 127 and 1 or 0))
  end
  io.write(" ")
  draw:beginFrame()
end
]]

local function rows(program, samples)
  local folder = command.folder({ ["mix.lua"] = start:format(samples or 1) .. program })
  local run = command.run({ "run", folder .. "/mix.lua", "--headless", "--validate" })
  test.equal(run.status, 0, run.stdout .. run.stderr)
  return run.stdout
end

test.it("keeps the order of Corsac's calls and LÖVE's, and of a canvas that is read between them", function()
  local program = [[
    for _, reads in ipairs({ false, true }) do
      corsacFrom(1, 1, 0, 0)
      loveFrom(2, 0, 1, 0)
      corsacFrom(3, 0, 0, 1)
      loveFrom(4, 1, 1, 0)
      if reads then
        g.newCanvas(1, 1):newImageData()
      end
      loveFrom(5, 0, 1, 1)
      corsacFrom(6, 1, 1, 1)
      show()
    end
  ]]
  test.equal(rows(program), "04216377 04216377 ")
  test.equal(rows(program, 4), "04216377 04216377 ")
end)

test.it("keeps what a dropped frame drew on a canvas, and not what it drew on the screen", function()
  test.equal(rows([[
    local canvas = g.newCanvas(2, 2)
    canvas:renderTo(function() g.clear(0, 1, 0) end)
    loveFrom(0, 1, 0, 0)
    draw:beginFrame()
    g.setColor(1, 1, 1)
    g.draw(canvas, 3, 0)
    show()
  ]]), "00022000 ")
end)

test.it("draws inside Corsac's views, canvases, post-processing and overlays", function()
  test.equal(rows([[
    draw:beginView({ viewport = { 2, 0, 3, 2 } })
    loveFrom(1, 1, 0, 0)
    draw:endView()
    show()

    local canvas = assets:canvas(8, 2)
    draw:beginView({ canvas = canvas, clear = { 0, 0, 1, 1 } })
    loveFrom(6, 0, 1, 0)
    draw:endView()
    draw:setColor(1, 1, 1)
    draw:sprite(canvas, 4, 1)
    show()

    g.clear(1, 0, 0)
    require("corsac.love").draw(function()
      draw:setPost({ saturation = 0 })
      corsacFrom(2, 0.6, 1, 0.4)
    end)
    loveFrom(6, 0, 1, 0)
    show()

    draw:setPost({ saturation = 0 })
    loveFrom(2, 0.6, 1, 0.4)
    draw:beginOverlay()
    loveFrom(6, 0, 1, 0)
    show()
  ]]), "00044000 11111122 44777722 00777722 ")
end)
