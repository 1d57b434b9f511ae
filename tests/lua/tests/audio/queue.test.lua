local audio = require("corsac.audio")
local ffi = require("ffi")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local function wave(rate, first, count)
  local samples = {}
  for i = 1, count do
    samples[i] = 0.25 * math.sin(2 * math.pi * 400 * (first + i - 1) / rate)
  end
  return samples
end

for _, rate in ipairs({ 48000, 44100, 6000 }) do
  test.it("a frame's worth in each frame plays with no gap, at " .. rate .. " Hz", function()
    local queue = audio.SampleQueue.new({ sampleRate = rate })
    queue:play()
    for frame = 0, 29 do
      queue:push(wave(rate, frame * rate / 60, rate / 60))
      audio.advance(1 / 60)
      if frame == 5 then
        audio.read()
      end
    end
    test.near(sound.level((sound.mix(0))), sound.centre, 0.002)
  end)
end

test.it("keeps its samples until it plays, is silent when empty, and goes on", function()
  local queue = audio.SampleQueue.new({ sampleRate = 48000 })
  queue:push(ffi.new("float[?]", 9600, wave(48000, 0, 9600)))
  audio.advance(1)
  test.equal(queue:queued(), 0.2)
  local voice = queue:play()
  sound.mix(0.1)
  test.near(queue:queued(), 0.1, 0.015)
  sound.mix(0.15)
  test.less(sound.peak((sound.mix(0.1))), 1e-6)
  test.truthy(voice:isPlaying())
  queue:push(wave(48000, 0, 48000))
  test.near(sound.level((sound.settled())), sound.centre, 0.005)
  queue:clear()
  test.less(sound.peak((sound.settled())), 1e-6)
end)

test.it("has one voice at a time", function()
  local queue = audio.SampleQueue.new({ sampleRate = 48000 })
  queue:push(wave(48000, 0, 48000))
  local first = queue:play()
  sound.mix(0.1)
  queue:play()
  test.near(sound.level((sound.settled())), sound.centre, 0.005)
  test.deepEqual({ first:isPlaying(), audio.voiceCount() }, { false, 1 })
end)

test.it("refuses bad samples, more than a minute, loops and seeks, and loses nothing", function()
  local queue = audio.SampleQueue.new({ sampleRate = 1000, channels = 2 })
  queue:push(ffi.new("float[?]", 118000))
  test.includes(test.errors(function() queue:push({ 0, 0, 0 }) end), "an even number")
  test.includes(test.errors(function() queue:push({ 0, 0 / 0 }) end), "sample 2")
  test.includes(test.errors(function() queue:push(ffi.new("float[?]", 4000)) end), "over 60 s")
  test.includes(test.errors(function() queue:play({ loop = true }) end), "leave out loop")
  test.includes(test.errors(function() queue:play():seek(1) end), "it plays a queue")
  test.equal(queue:queued(), 59)
end)
