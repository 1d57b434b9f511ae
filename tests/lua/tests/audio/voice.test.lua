local audio = require("corsac.audio")
local ffi = require("ffi")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local level, mix, peak, settled, centre = sound.level, sound.mix, sound.peak, sound.settled, sound.centre
local mono, stereo = sound.tone(), sound.tone({ right = 1000 })

test.it("plays stereo samples unchanged, a millisecond late", function()
  stereo:play()
  audio.advance(0.05)
  local mixed, samples = audio.read(), stereo:samples()
  test.equal(#mixed, 4800)
  for i = 1, 4000 do
    test.near(mixed[i + 96], samples[i], 1e-3)
  end
end)

test.it("volume scales the samples, past 1 too", function()
  local voice = mono:play({ volume = 0.5 })
  test.near(level((settled())), 0.5 * centre, 0.005)
  voice:setVolume(2)
  test.near(level((settled())), 2 * centre, 0.01)
  test.equal(voice:volume(), 2)
end)

test.it("a high pitch keeps the loudness", function()
  for _, pitch in ipairs({ 3, 4, 5, 8 }) do
    audio.reset()
    sound.tone({ hertz = 100, seconds = 2 }):play({ pitch = pitch })
    test.near(level(settled(), 100 * pitch), centre, 0.02, "pitch " .. pitch)
  end
end)

test.it("pitch and sample rate set the frequency and the length", function()
  for _, rate in ipairs({ 8000, 22050, 44100, 96000 }) do
    audio.reset()
    local voice = sound.tone({ rate = rate }):play({ pitch = 2 })
    test.near(level(settled(), 800), centre, 0.02)
    voice:setPitch(0.5)
    test.near(level(settled(), 200), centre, 0.02)
    test.near(voice:time(), 0.3, 0.002)
    audio.advance(1.39)
    test.truthy(voice:isPlaying())
    audio.advance(0.02)
    test.falsy(voice:isPlaying())
  end
end)

test.it("pans a mono sound", function()
  local voice = mono:play({ pan = -1 })
  local left, right = settled()
  test.near(level(left), 1, 0.01)
  test.near(level(right), 0, 0.01)
  voice:setPan(0.5)
  left, right = settled()
  test.near(level(left), 0.21, 0.02)
  test.near(level(right), 0.92, 0.02)
end)

test.it("pans a stereo sound without losing a channel", function()
  local voice = stereo:play({ pan = 1 })
  local left, right = settled()
  test.less(peak(left), 0.002)
  test.near(level(right, 400), math.sqrt(0.5), 0.01)
  test.near(level(right, 1000), math.sqrt(0.5), 0.01)
  voice:setPan(-1)
  left, right = settled()
  test.less(peak(right), 0.002)
  test.near(level(left, 1000), math.sqrt(0.5), 0.01)
end)

test.it("loops with no seam, even a single cycle", function()
  mono:play()
  local expected = mix(0.5)
  for _, seconds in ipairs({ 0.0025, 0.1 }) do
    audio.reset()
    sound.tone({ seconds = seconds }):play({ loop = true })
    test.less(sound.largestDifference(mix(0.5), expected), 1e-6)
  end
end)

test.it("goes round between its loop points, and on to the end once the loop is off", function()
  local voice = mono:play({ loop = true, loopStart = 0.25, loopEnd = 0.5 })
  audio.advance(1.1)
  test.near(voice:time(), 0.35, 0.001)
  voice:setLoop(false)
  audio.advance(0.6)
  test.near(voice:time(), 0.95, 0.001)
  voice:setLoop(true)
  audio.advance(0.1)
  test.near(voice:time(), 0.3, 0.001)
end)

test.it("pauses, seeks and resumes", function()
  local voice = mono:play({ start = 0.25 })
  test.equal(voice:time(), 0.25)
  audio.advance(0.1)
  voice:pause()
  test.deepEqual({ voice:isPlaying(), voice:isPaused() }, { false, true })
  test.equal(peak((settled(2))), 0)
  test.near(voice:time(), 0.36, 0.001)
  voice:resume()
  test.near(level((settled())), centre, 0.005)
  test.near(voice:time(), 0.48, 0.001)
  voice:pause()
  voice:seek(0.1)
  audio.advance(1)
  test.equal(voice:time(), 0.1)
  voice:resume()
  audio.advance(0.1)
  test.near(voice:time(), 0.2, 0.001)
  voice:seek(1e300)
  audio.advance(0.02)
  test.falsy(voice:isPlaying())
end)

test.it("obeys a seek made just before the end", function()
  local voice = mono:play({ start = 0.9 })
  audio.advance(0.097)
  voice:seek(0)
  audio.advance(0.1)
  test.near(voice:time(), 0.095, 0.005)
end)

test.it("fades", function()
  local voice = mono:play({ volume = 0, loop = true })
  voice:fadeTo(1, 1)
  mix(0.45)
  test.near(level((mix(0.1))), 0.5 * centre, 0.005)
  mix(1)
  test.equal(voice:volume(), 1)
  voice:stop(1)
  mix(0.7)
  test.near(level((mix(0.1))), 0.25 * centre, 0.005)
  test.truthy(voice:isPlaying())
  mix(0.2)
  test.falsy(voice:isPlaying())
  test.equal(peak((settled())), 0)
end)

test.it("no change clicks", function()
  local steady = sound.tone({ hertz = 0 })
  local voice = steady:play({ start = 0.5, loop = true })
  for _, change in ipairs({
    { voice.setVolume, 0.1 },
    { voice.setVolume, 1 },
    { voice.setPan, 1 },
    { voice.setPosition, { -1, 0, 0 } },
    { voice.clearPosition },
    { voice.pause },
    { voice.resume },
    { voice.seek, 0.3 },
    { voice.stop },
  }) do
    audio.advance(0.03)
    change[1](voice, change[2])
  end
  local _, right = mix(0.03)
  test.near(peak(right), 0.25, 0.005)
  test.equal(right[#right], 0)
  for i = 2, #right do
    test.less(math.abs(right[i] - right[i - 1]), 0.005, "sample " .. i)
  end
end)

test.it("an ended voice is harmless, and never becomes another", function()
  local old = mono:play({ volume = 0.5 })
  audio.advance(1.1)
  local new = mono:play()
  old:setVolume(0)
  old:seek(0)
  old:resume()
  old:pause()
  old:stop()
  test.deepEqual({ old:isPlaying(), old:isPaused(), old:time(), old:volume() }, { false, false, 0, 1 })
  test.truthy(new:isPlaying())
  audio.reset()
  mono:play()
  test.falsy(old:isPlaying() or new:isPlaying())
end)

test.it("a sound that is dropped or released plays on", function()
  sound.tone():play()
  local released = sound.tone({ hertz = 1000 })
  released:play()
  released:release()
  released:release()
  collectgarbage()
  collectgarbage()
  local left = settled()
  test.near(level(left, 400), centre, 0.005)
  test.near(level(left, 1000), centre, 0.005)
  test.includes(test.errors(function() released:play() end), "was released")
end)

test.it("takes samples from FFI arrays and pointers", function()
  local array = ffi.new("float[?]", 4, { 0.5, -0.5, 0.25, 0 })
  local made = audio.Sound.new(array, { channels = 2, sampleRate = 1000 })
  array[0] = 1
  test.deepEqual(made:samples(), { 0.5, -0.5, 0.25, 0 })
  test.deepEqual({ made:duration(), made:sampleRate(), made:channels() }, { 0.002, 1000, 2 })
  test.deepEqual(audio.Sound.new(array + 1, { count = 2 }):samples(), { -0.5, 0.25 })
  test.deepEqual(audio.Sound.new(ffi.new("float[1]", 1)):samples(), { 1 })
end)

test.it("refuses bad arguments, and starts nothing", function()
  local voice, new = mono:play(), audio.Sound.new
  for _, case in ipairs({
    { "sound:play: volume is -1", mono.play, mono, { volume = -1 } },
    { "sound:play: pitch is 0", mono.play, mono, { pitch = 0 } },
    { "sound:play: pan is 2", mono.play, mono, { pan = 2 } },
    { "sound:play: loop is 1", mono.play, mono, { loop = 1 } },
    { "sound:play: position is inf, 0, 0", mono.play, mono, { position = { math.huge } } },
    { "sound:play: maxDistance is 1", mono.play, mono, { maxDistance = 1 } },
    { "sound:play: the loop from 2 s to 3 s is empty", mono.play, mono, { loopStart = 2, loopEnd = 3 } },
    { "sound:play: start is -1", mono.play, mono, { start = -1 } },
    { 'sound:play: there is no option "looping"', mono.play, mono, { looping = true } },
    { "call it with a colon", mono.play, { volume = 1 } },
    { "voice:setVolume: volume is", voice.setVolume, voice, 0 / 0 },
    { "voice:setPitch: pitch is nil", voice.setPitch, voice },
    { "voice:setPosition: position is nil", voice.setPosition, voice },
    { "voice:stop: seconds is inf", voice.stop, voice, math.huge },
    { "there are 0 samples", new, {} },
    { "sample 2 of 2 is 32767", new, { 0, 32767 } },
    { "sample 1 of 1 is", new, { 0 / 0 } },
    { 'sample 2 is the string "x"', new, { 0, "x" } },
    { "pass an even number", new, { 0 }, { channels = 2 } },
    { "channels is 0", new, { 0 }, { channels = 0 } },
    { "sampleRate is 1;", new, { 0 }, { sampleRate = 1 } },
    { "count is 2", new, ffi.new("float[1]"), { count = 2 } },
    { "count is nil", new, ffi.new("float[1]") + 0 },
    { "the source is a cdata", new, ffi.new("double[4]") },
    { "the source is a cdata", new, ffi.cast("float*", 0), { count = 1 } },
    { "the source is nil", new },
  }) do
    test.includes(test.errors(function() case[2](unpack(case, 3)) end), case[1])
  end
  test.equal(audio.voiceCount(), 1)
end)
