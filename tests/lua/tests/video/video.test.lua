-- counter.ogv is 32 by 24, at 10 frames a second for 2 s, with a key frame in every six. The left half of frame N has a
-- luma of 16 + 10 N, and the right half is red above blue. Its sound is 400 Hz for 1 s, and then 800 Hz for 0.5 s.
-- odd.ogv is the same at 31 by 23, with whole chroma and no sound, and without frames 3 to 14.

local audio = require("corsac.audio")
local command = require("tests.support.command")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local draw = require("corsac.draw").new(nil, { width = 32, height = 24 })
local assets = require("corsac.assets").new(draw)
local canvas = assets:canvas(32, 24)

local counter = "tests/video/counter.ogv"

local function pictureOf(video)
  draw:beginFrame()
  draw:beginView({ canvas = canvas, clear = { 1, 0, 1 } })
  draw:sprite(video:texture(), video.width / 2, video.height / 2)
  draw:endView()
  draw:endFrame()
  local rgba = select(3, canvas:readPixels())
  return function(x, y)
    return { rgba:byte(4 * (32 * y + x) + 1, 4 * (32 * y + x) + 4) }
  end
end

local function frameOf(video)
  return math.floor(pictureOf(video)(4, 4)[2] * 219 / 255 / 10 + 0.5)
end

test.it("starts paused at its first picture, in the right colours", function()
  for path, size in pairs({ [counter] = { 32, 24, true }, ["tests/video/odd.ogv"] = { 31, 23, false } }) do
    local video = assets:video(path)
    audio.advance(0.5)
    test.deepEqual({ video.width, video.height, video:hasSound() }, size)
    test.deepEqual({ video:frameRate(), video:duration(), video:time(), video:isPlaying() }, { 10, 2, 0, false })
    local at = pictureOf(video)
    for channel = 1, 4 do
      test.near(at(4, 4)[channel], ({ 0, 0, 0, 255 })[channel], 3)
      test.near(at(30, 1)[channel], ({ 255, 0, 0, 255 })[channel], 4)
      test.near(at(30, 22)[channel], ({ 0, 0, 255, 255 })[channel], 4)
    end
    test.equal(video:texture(), video:texture())
  end
end)

test.it("shows each frame at its time, with its sound in step, and stays at the last", function()
  local video = assets:video(counter)
  video:play()
  for frame = 0, 19 do
    test.equal(frameOf(video), frame)
    local left = sound.mix(0.1)
    test.near(sound.level(left, 400), frame < 10 and sound.centre or 0, 0.05)
    test.near(sound.level(left, 800), frame >= 10 and frame < 15 and sound.centre or 0, 0.05)
  end
  audio.advance(1)
  test.deepEqual({ frameOf(video), video:time(), video:hasEnded(), video:isPlaying() }, { 19, 2, true, false })
  video:play()
  test.deepEqual({ frameOf(video), video:hasEnded(), video:isPlaying() }, { 0, false, true })
end)

test.it("seeks to any frame, back or forth, and holds a frame across a gap", function()
  local video, odd = assets:video(counter), assets:video("tests/video/odd.ogv")
  for _, frame in ipairs({ 17, 16, 2, 11, 12, 0, 19, 5, 14, 15 }) do
    video:seek(frame / 10 + 0.05)
    odd:seek(frame / 10 + 0.05)
    test.deepEqual({ frameOf(video), frameOf(odd) }, { frame, frame < 15 and math.min(frame, 2) or frame })
  end
  video:play()
  video:seek(1.1)
  test.near(sound.level(sound.settled(), 800), sound.centre, 0.05)
  video:seek(99)
  test.deepEqual({ frameOf(video), video:hasEnded() }, { 19, true })
end)

test.it("loops with a sound that is shorter than its pictures", function()
  local video = assets:video(counter, { loop = true, volume = 0.5 })
  video:play()
  sound.mix(4.5)
  test.deepEqual({ frameOf(video), video:isPlaying() }, { 5, true })
  test.near(sound.level(sound.mix(0.1), 400), sound.centre / 2, 0.03)
  video:setLoop(false)
  audio.advance(2)
  test.deepEqual({ video:hasEnded(), audio.voiceCount() }, { true, 0 })
end)

test.it("pauses, changes speed, waits for its group, and goes on without its voice", function()
  local video = assets:video(counter)
  video:setSpeed(2)
  video:play()
  test.near(sound.level(sound.mix(0.2), 800), sound.centre, 0.05)
  video:pause()
  test.less(sound.peak((sound.settled())), 0.001)
  test.equal(frameOf(video), 4)
  video:setSpeed(1)
  video:play()
  audio.pauseGroup("video")
  audio.advance(1)
  test.equal(frameOf(video), 4)
  audio.stopAll()
  audio.advance(0.5)
  test.equal(frameOf(video), 9)
end)

test.it("its sound can be left out, and ends with a release", function()
  assets:video(counter, { sound = false }):play()
  test.equal(audio.voiceCount(), 0)
  local video = assets:video(counter)
  video:play()
  video:release()
  test.equal(audio.voiceCount(), 0)
  test.includes(test.errors(function() video:texture() end), "video:texture: the video was released")
end)

-- Mends the checksum of the Ogg page that starts at `at`.
local function withChecksum(bytes, at)
  local size = 27 + bytes:byte(at + 26)
  for index = 1, bytes:byte(at + 26) do
    size = size + bytes:byte(at + 26 + index)
  end
  local page, sum = bytes:sub(at, at + 21) .. "\0\0\0\0" .. bytes:sub(at + 26, at + size - 1), 0
  for index = 1, #page do
    sum = bit.bxor(sum, bit.lshift(page:byte(index), 24))
    for _ = 1, 8 do
      sum = bit.bxor(bit.lshift(sum, 1), sum < 0 and 0x04c11db7 or 0)
    end
  end
  return bytes:sub(1, at + 21) .. require("ffi").string(require("ffi").new("int[1]", sum), 4) .. bytes:sub(at + 26)
end

local function replaced(bytes, at, new)
  return bytes:sub(1, at - 1) .. new .. bytes:sub(at + #new)
end

test.it("a damaged, foreign or huge file is an error that names it", function()
  local whole = command.read("tests/video/odd.ogv")
  local header, lastPage = whole:find("\128theora", 1, true), whole:match(".*()OggS")
  local files = {
    ["is not an Ogg Theora video"] = command.read("../../examples/audio/theme.ogg"),
    ["it is damaged, or is not"] = "",
    ["it is cut short"] = whole:sub(1, -20),
    ["it is damaged after"] = replaced(whole, lastPage - 3, "x"),
    ["several files joined"] = whole .. whole,
    ["it is 1048560 by 32 pixels"] = withChecksum(replaced(whole, header + 10, "\255\255"), 1),
    ["its header is damaged"] = withChecksum(replaced(whole, header + 22, "\0\0\0\0"), 1),
    ["over the limit of"] = withChecksum(replaced(whole, lastPage + 13, "\127"), lastPage),
  }
  for cause, bytes in pairs(files) do
    local path = command.folder({ ["film.ogv"] = bytes }) .. "/film.ogv"
    local message = test.errors(function() assets:video(path) end)
    test.match(message, 'assets:video: cannot load ".*film.ogv"')
    test.includes(message, cause)
  end
  test.includes(test.errors(function() assets:video(counter):seek(-1) end), "video:seek: seconds is -1")
end)

test.it("a file with any byte changed loads and shows, or is refused", function()
  local whole, random, loaded = command.read("tests/video/odd.ogv"), require("corsac.math").Random.new(1), 0
  local path = command.folder() .. "/film.ogv"
  for _ = 1, 60 do
    local at = random:integer(5, random:integer(0, 1) == 0 and 70 or #whole)
    local page = whole:sub(1, at + 3):match(".*()OggS")
    command.write(path, at == page + 26 and whole or replaced(whole, at, string.char(random:integer(0, 255))))
    local mended, bytes = pcall(withChecksum, command.read(path), page)
    command.write(path, mended and bytes or whole)
    local ok, video = pcall(assets.video, assets, path)
    if ok then
      video:seek(1.9)
      test.equal(video:texture().width, video.width)
      video:release()
      loaded = loaded + 1
    else
      test.includes(video, "assets:video: cannot load")
    end
  end
  test.greater(loaded, 10)
end)

test.it("a replay has the times and pictures of a run in which the worker and the sound kept their own pace", function()
  local folder = command.folder({
    ["film.ogv"] = command.read(counter),
    ["main.lua"] = [[
      local corsac = require("corsac")
      local draw = corsac.draw.new(nil, { width = 32, height = 24 })
      local assets = corsac.assets.new(draw)
      local video, canvas = assets:video("film.ogv"), assets:canvas(32, 24)
      for step = 1, 12 do
        video:seek(step * 0.7 % 2)
        draw:beginFrame()
        draw:beginView({ canvas = canvas })
        draw:sprite(video:texture(), video.width / 2, video.height / 2)
        draw:endView()
        draw:endFrame()
        print(video:time(), select(3, canvas:readPixels()):byte(2))
      end
    ]],
  })
  local recorded = command.run({ "run", folder, "--record", folder .. "/run" })
  local replayed = command.run({ "run", folder, "--replay", folder .. "/run", "--headless" })
  test.deepEqual({ recorded.status, replayed.status }, { 0, 0 }, recorded.stderr .. replayed.stderr)
  test.match(recorded.stdout, "^0.7\t%d+\n1.4\t")
  test.includes(replayed.stdout, recorded.stdout)
end)
