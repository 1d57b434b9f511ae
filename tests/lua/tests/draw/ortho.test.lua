local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(50, 30)
local black, blue, white = { 0, 0, 0 }, { 0, 0, 255 }, { 255, 255, 255 }

local function within(box, x, y)
  return x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4]
end

-- Draws a white unit square at the origin, on blue. `shown` and `unit` are where those should be, in pixels.
local function expectLayout(options, size, shown, unit)
  picture.render(draw, function()
    draw:setOrtho(options)
    draw:setClearColor(0, 0, 1)
    draw:rect(0, 0, 1, 1)
    test.deepEqual({ draw:viewSize() }, size)
  end):expectAll(function(x, y)
    return within(unit, x, y) and white or within(shown, x, y) and blue or black
  end)
end

it("fits a virtual resolution between black bars", function()
  expectLayout({ width = 10, height = 10 }, { 10, 10 }, { 10, 0, 30, 30 }, { 10, 0, 3, 3 })
  expectLayout({ width = 10, height = 4 }, { 10, 4 }, { 0, 5, 50, 20 }, { 0, 5, 5, 5 })
  expectLayout({ width = 5, height = 3 }, { 5, 3 }, { 0, 0, 50, 30 }, { 0, 0, 10, 10 })
end)

it("lets a side that is not given follow the window", function()
  expectLayout({ height = 6 }, { 10, 6 }, { 0, 0, 50, 30 }, { 0, 0, 5, 5 })
  expectLayout({ width = 12.5 }, { 12.5, 7.5 }, { 0, 0, 50, 30 }, { 0, 0, 4, 4 })
end)

it("puts the origin at the top left with yDown", function()
  expectLayout({ yDown = true }, { 50, 30 }, { 0, 0, 50, 30 }, { 0, 29, 1, 1 })
  expectLayout({ width = 10, height = 4, yDown = true }, { 10, 4 }, { 0, 5, 50, 20 }, { 0, 20, 5, 5 })
end)

it("scales by a whole number with pixelPerfect, unless the window is too small", function()
  expectLayout({ width = 12, height = 8, pixelPerfect = true }, { 12, 8 }, { 7, 3, 36, 24 }, { 7, 3, 3, 3 })
  expectLayout({ height = 7, pixelPerfect = true }, { 12, 7 }, { 1, 1, 48, 28 }, { 1, 1, 4, 4 })
  picture.render(draw, function()
    draw:setOrtho({ width = 100, height = 60, pixelPerfect = true })
    draw:rect(0, 0, 100, 58)
  end):expectAll(function(_, y) return y < 29 and white or black end)
end)

it("shows pixel art as equal blocks, in a window of odd size too", function()
  local odd, owner = picture.newDraw(41, 29)
  local checks = picture.texture(owner, 12, 8, function(x, y)
    return (x + y) % 2 * 255, 9, 0
  end, { filter = "nearest" })
  picture.render(odd, function()
    odd:setOrtho({ width = 12, height = 8, pixelPerfect = true, yDown = true })
    odd:sprite(checks, 6, 4)
  end):expectAll(function(x, y)
    local column, row = math.floor((x - 2) / 3), math.floor((26 - y) / 3)
    return within({ 2, 3, 36, 24 }, x, y) and { (column + row) % 2 * 255, 9 } or black
  end)
end)

it("draws nothing on the bars, from the overlay either", function()
  picture.render(draw, function()
    draw:setOrtho({ width = 10, height = 10 })
    draw:circle(5, 5, 50)
    draw:beginOverlay()
    draw:setClip(-100, -100, 300, 300)
    draw:rect(-50, -50, 100, 100)
  end):expectAll(function(x) return x >= 10 and x < 40 and white or black end)
end)

it("lasts across frames, until setOrtho has no options", function()
  local function square()
    draw:rect(0, 0, 1, 1)
  end
  local first = picture.render(draw, function()
    draw:setOrtho({ width = 10, height = 10, yDown = true })
    square()
  end)
  test.equal(picture.frame(draw, square):differences(first), 0)
  expectLayout(nil, { 50, 30 }, { 0, 0, 50, 30 }, { 0, 0, 1, 1 })
end)

it("gives the overlay of a 3D scene its own resolution, and no bars", function()
  picture.render(draw, function()
    draw:setClearColor(0, 0, 1)
    draw:setCamera({ position = { 0, 0, 5 } })
    draw:beginOverlay()
    draw:setOrtho({ width = 10, height = 10, yDown = true })
    draw:rect(0, 0, 1, 1)
  end):expectAll(function(x, y) return within({ 10, 27, 3, 3 }, x, y) and white or blue end)
end)

it("fits a viewport or a canvas as it does the window", function()
  local canvas = assets:canvas(20, 10)
  local function fill()
    draw:setOrtho({ width = 1, height = 1 })
    draw:rect(-5, -5, 10, 10)
  end
  picture.render(draw, function()
    draw:setClearColor(0, 0, 1)
    draw:beginView({ canvas = canvas })
    fill()
    draw:beginView({ viewport = { 30, 0, 20, 10 } })
    fill()
  end):expectAll(function(x, y)
    return within({ 35, 0, 10, 10 }, x, y) and white or within({ 30, 0, 20, 10 }, x, y) and black or blue
  end)
  picture.of(canvas:readPixels()):expectAll(function(x) return x >= 5 and x < 15 and white or black end)
end)

it("a dot drawn at the pointer is under the mouse", function()
  local corners = { { 12.5, 3.5 }, { 37.5, 3.5 }, { 12.5, 26.5 }, { 37.5, 26.5 } }
  for _, options in ipairs({
    {},
    { width = 100, height = 100 },
    { width = 12, height = 8, yDown = true, pixelPerfect = true },
  }) do
    local game = { dots = {} }
    function game:update(_, input)
      for i, corner in ipairs(corners) do
        input:registerMouseMove(unpack(corner))
        self.dots[i] = { input:pointer() }
      end
    end
    function game:draw(target)
      self.target = target
      target:setClearColor(0, 0, 0)
      target:setOrtho(options)
      local size = target:viewSize() / 100
      for _, dot in ipairs(self.dots) do
        target:rect(dot[1] - size / 2, dot[2] - size / 2, size, size)
      end
      target:translate2D(7, 7)
      target:beginView({ viewport = { 0, 0, 5, 5 } })
    end
    corsac.run(game, { headless = true, frames = 2, width = 50, height = 30 })
    picture.of(game.target:capturePixels()):expectAll(function(x, y)
      return (x == 12 or x == 37) and (y == 3 or y == 26) and white or black
    end)
  end
end)

it("windowToView reaches past the edges on the bars, and follows the viewport", function()
  picture.render(draw, function()
    draw:setOrtho({ width = 10, height = 10 })
    test.deepEqual({ draw:windowToView(4, 0) }, { -2, 10 })
    draw:beginView({ viewport = { 30, 0, 20, 20 } })
    test.deepEqual({ draw:windowToView(34, 28) }, { 2, 1 })
  end)
end)

it("refuses bad options, says why, and keeps the view", function()
  picture.render(draw, function()
    draw:setOrtho({ width = 10, height = 10 })
    for expected, options in pairs({
      ["width is 0"] = { width = 0, height = 5 },
      ["height is -5"] = { height = -5 },
      ["width is"] = { width = 0 / 0 },
      ["ydown"] = { ydown = true },
      ["pixelPerfect"] = { pixelPerfect = 1 },
      ["pass a table"] = 320,
    }) do
      test.includes(test.errors(function() draw:setOrtho(options) end), expected)
    end
    test.deepEqual({ draw:viewSize() }, { 10, 10 })
  end)
end)
