-- What a player sees of a small 3D game, and what the game can capture of it.

local desktop = require("tests.support.desktop")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local sky, lit, marker = 0x336699, 0xcc6600, 0xffffff

test.it("keys move a lit cube, a click leaves a mark, and a resize reads the camera's table again", function()
  desktop.play({}, function(game, input)
    local camera, x, click = { position = { 0, 0, 2.5 }, fov = math.pi / 2 }, 0, nil
    local firstFrame = true
    function game.paint(draw)
      if firstFrame then
        draw:setCamera(camera)
        draw:setClearColor(0.2, 0.4, 0.6)
        draw:setLighting({ ambient = { 0.4, 0.4, 0 }, lights = { { dir = { 0, 0, -1 }, color = { 0.4, 0, 0 } } } })
        firstFrame = false
      end
      x = input:isHeld("right") and 1 or x
      click = input:isMouseHeld("left") and { input:mousePosition() } or click
      draw:cube(x, 0, 0)
      draw:beginOverlay()
      if click then
        draw:rect(click[1], select(2, draw:targetSize()) - click[2] - 2, 2, 2)
      end
    end

    -- The cube's front is a quarter of the window's height.
    game:waitForPixels("the cube shows", { { 65, 45, lit }, { 94, 74, lit }, { 64, 45, sky }, { 95, 74, sky } })
    game:xdotool("keydown Right")
    game:waitForPixels("the cube has moved", { { 124, 45, lit }, { 125, 45, sky }, { 65, 45, sky } })
    game:xdotool("keyup Right mousemove --window WINDOW 20 30 mousedown 1")
    game:waitForPixels("the click shows", { { 20, 30, marker }, { 21, 31, marker }, { 19, 30, sky }, { 20, 32, sky } })
    game:xdotool("mouseup 1")

    camera.position[1], camera.target = 1, { 1, 0, 0 }
    game:xdotool("windowsize WINDOW 300 80")
    game:waitForPixels("the cube is square and in the middle", {
      { 140, 30, lit }, { 159, 49, lit }, { 139, 30, sky }, { 160, 49, sky }, { 159, 50, sky }, { 20, 30, marker },
    })
  end)
end)

test.it("a window captures only the frames that are asked for", function()
  desktop.play({ width = 32, height = 16 }, function(game)
    local wanted = false
    function game.paint(draw)
      draw:setClearColor(0, 0, 0)
      draw:setColor(0.2, 0.4, 0.6)
      draw:rect(1, 2, 3, 4)
      if wanted then
        draw:captureFrame()
      end
    end
    desktop.frames(2)
    test.equal(game.draw.headless, false)
    test.equal(game.draw:capturePixels(), nil)
    wanted = true
    local shot = desktop.waitUntil("a frame is captured", function()
      local width, height, rgba = game.draw:capturePixels()
      return width and picture.of(width, height, rgba)
    end)
    shot:expectAll(solids.box(1, 2, 4, 6, { 51, 102, 153, 255 }))
    test.equal(game.draw:capturePixels(), nil)
  end)
end)
