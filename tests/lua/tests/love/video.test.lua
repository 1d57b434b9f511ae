local both = require("tests.support.both")
local command = require("tests.support.command")

both.test("love.video", [[
  local graphics = love.graphics
  local function picture(video, shader, paused)
    local canvas = graphics.newCanvas(32, 24)
    -- LÖVE decodes by its own clock.
    video[paused and "pause" or "play"](video)
    for _ = 1, 8 do
      love.timer.sleep(0.03)
      canvas:renderTo(function()
        graphics.setShader(shader)
        graphics.draw(video)
        graphics.setShader()
      end)
    end
    return canvas:newImageData()
  end
  case("a new video", function()
    local video, scaled = graphics.newVideo("counter.ogv"), graphics.newVideo("counter.ogv", { dpiscale = 2 })
    video:setFilter("nearest", "linear")
    return { video:getDimensions() }, { scaled:getDimensions() }, { scaled:getPixelDimensions() }, video:getSource(),
      video:getStream():getFilename(), video:getStream():typeOf("Stream"), video:typeOf("Drawable"), video:tell(),
      video:isPlaying(), video:getFilter()
  end)
  case("its sound keeps its time", function()
    local video = graphics.newVideo(love.video.newVideoStream("counter.ogv"))
    local source = video:getSource()
    video:seek(0.5)
    local before = { source:tell(), video:tell(), source:getType() }
    source:setPitch(0.001)
    video:play()
    local playing = { source:isPlaying(), video:isPlaying() }
    video:setSource()
    source:stop()
    return before, playing, video:getSource(), video:isPlaying(), video:pause(), video:rewind(), video:tell()
  end)
  case("a picture, after a seek", function()
    local video = graphics.newVideo("counter.ogv", { audio = false })
    video:seek(1.05)
    local data = picture(video)
    return video:getSource(), { data:getPixel(28, 2) }, { data:getPixel(28, 20) }, { data:getPixel(16, 11) }
  end, { tolerance = 0.05 })
  case("it is black until it plays", function()
    return picture(graphics.newVideo("counter.ogv"), nil, true)
  end)
  case("VideoTexel", function()
    local shader = graphics.newShader([=[
      vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) { return VideoTexel(at).bgra; }
    ]=])
    local data = picture(graphics.newVideo("counter.ogv", { audio = false }), shader)
    return { data:getPixel(28, 2) }, { data:getPixel(28, 20) }
  end, { tolerance = 0.02 })
  case("streams in step", function()
    local a, b = love.video.newVideoStream("counter.ogv"), love.video.newVideoStream("odd.ogv")
    b:setSync(a)
    a:seek(0.25)
    return b:tell(), fails(function() b:setSync(1) end)
  end)
  case("mistakes", function()
    return fails(graphics.newVideo, "odd.ogv", { audio = true }), fails(graphics.newVideo, "odd.ogv", 1),
      fails(graphics.newVideo, "main.lua") ~= false, fails(graphics.newVideo, "absent.ogv") ~= false
  end)
]], {
  window = { 32, 24 },
  audio = true,
  files = {
    ["counter.ogv"] = command.read("tests/video/counter.ogv"),
    ["odd.ogv"] = command.read("tests/video/odd.ogv"),
  },
})
