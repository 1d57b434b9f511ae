local Random = require("corsac.math").Random
local audio = require("corsac.audio")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local level, mix, peak, settled, centre = sound.level, sound.mix, sound.peak, sound.settled, sound.centre
local low, high = sound.tone(), sound.tone({ hertz = 1000 })

local function levels()
  local left, right = settled()
  return level(left), level(right)
end

test.it("multiplies the volumes of voice, group and master", function()
  low:play({ volume = 0.5 })
  high:play({ group = "speech" })
  audio.setGroupVolume("sound", 0.5)
  audio.setVolume(0.8)
  local left = settled()
  test.near(level(left, 400), 0.2 * centre, 0.005)
  test.near(level(left, 1000), 0.8 * centre, 0.005)
  test.deepEqual({ audio.volume(), audio.groupVolume("sound"), audio.groupVolume("new") }, { 0.8, 0.5, 1 })
end)

test.it("pauses and stops a group, or a clip, and nothing else", function()
  local own, other = low:play(), high:play({ group = "menu" })
  own:pause()
  audio.pauseGroup("sound")
  local later = low:play()
  local left = settled()
  test.less(level(left, 400), 0.001)
  test.near(level(left, 1000), centre, 0.005)
  audio.resumeGroup("sound")
  test.deepEqual({ own:isPaused(), later:isPlaying(), later:time() }, { true, true, 0 })
  audio.stopGroup("sound")
  test.equal(audio.voiceCount(), 1)
  low:play()
  high:stop()
  test.deepEqual({ audio.voiceCount(), other:isPlaying() }, { 1, false })
  audio.stopAll()
  test.equal(peak((settled())), 0)
end)

test.it("a placed sound fades with distance", function()
  for _, case in ipairs({
    { 1, { position = { 0, 0, 0 } } },
    { 1, { position = { 0, 0, -1 } } },
    { 0.25, { position = { 0, 0, -4 } } },
    { 0.25, { position = { 0, 0, 4 } } },
    { 0.5, { position = { 0, 200 }, minDistance = 100 } },
    { 0.25, { position = { 0, 0, -2 }, rolloff = 3 } },
    { 0.75, { position = { 0, 0, -6 }, rolloff = 0, maxDistance = 11 } },
    { 0, { position = { 0, 0, -12 }, maxDistance = 11 } },
  }) do
    audio.stopAll()
    low:play(case[2])
    local left, right = levels()
    test.near(left, case[1] * centre, 0.005)
    test.near(right, case[1] * centre, 0.005)
  end
end)

test.it("the listener hears mono and stereo sounds alike from their side, far from the origin too", function()
  for _, clip in ipairs({ low, sound.tone({ right = 400 }) }) do
    audio.reset()
    local voice = clip:play({ position = { 1e9 + 2, 0, 0 } })
    audio.setListener({ position = { 1e9, 0, 0 } })
    local left, right = levels()
    test.near(left, 0, 0.005)
    test.near(right, 0.5, 0.005)
    audio.setListener({ position = { 1e9, 0, 0 }, forward = { 0, 0, 1 } })
    left, right = levels()
    test.near(left, 0.5, 0.005)
    test.near(right, 0, 0.005)
    audio.setListener({ position = { 1e9, 0, 0 }, forward = { 0, -1, 0 } })
    test.near(select(2, levels()), 0.5, 0.005)
    test.deepEqual(audio.listener().forward, { x = 0, y = -1, z = 0 })
    test.deepEqual(voice:position(), { x = 1e9 + 2, y = 0, z = 0 })
    voice:clearPosition()
    test.equal(voice:position(), nil)
  end
end)

test.it("when voices run out, one that is fading out goes first, then the oldest of equal sounds", function()
  local loop, oldest, second, fading = low:play({ loop = true }), low:play(), low:play(), low:play({ loop = true })
  fading:stop(5)
  for _ = 5, audio.maxVoices + 1 do
    low:play()
  end
  test.deepEqual({ fading:isPlaying(), oldest:isPlaying() }, { false, true })
  test.truthy(low:play():isPlaying())
  test.deepEqual({ loop:isPlaying(), oldest:isPlaying(), second:isPlaying() }, { true, false, true })

  for _ = 1, 8 do
    audio.advance(1 / 300)
    for _ = 1, audio.maxVoices do
      low:play()
    end
  end
  audio.advance(0.02)
  test.equal(audio.voiceCount(), audio.maxVoices)
end)

test.it("a burst of short sounds does not cut off a long one", function()
  local speech, first = low:play({ pitch = 0.1 }), low:play()
  audio.advance(0.02)
  for _ = 1, audio.maxVoices do
    low:play()
  end
  test.deepEqual({ speech:isPlaying(), first:isPlaying() }, { true, false })
end)

test.it("many loud voices are turned down rather than clipped", function()
  for _ = 1, 30 do
    low:play()
  end
  local left = settled(0.2)
  test.truthy(peak(left) > 0.7 and peak(left) <= 1)
  test.less(level(left, 1200), 0.02 * level(left, 400))
  audio.stopAll()
  mix(4)
  low:play()
  test.near(levels(), centre, 0.02)
end)

test.it("mixes the same samples however time is divided", function()
  local function perform(steps)
    audio.reset()
    low:play({ pitch = 1.37, pan = 0.3 }):stop(0.4)
    for _ = 1, steps do
      audio.advance(0.5 / steps)
    end
    return audio.read()
  end
  test.equal(sound.largestDifference(perform(1), perform(73)), 0)
end)

test.it("keeps only the last ten seconds, silence included", function()
  audio.advance(3600)
  low:play()
  local left = mix(9)
  test.equal(#left, 10 * audio.sampleRate)
  test.equal(left[audio.sampleRate], 0)
  test.near(left[audio.sampleRate + 49], 0.25 * centre, 0.005)
  test.deepEqual(audio.read(), {})
end)

test.it("any order of calls leaves a finite mix that ends", function()
  local random, voices = Random.new(5), {}
  local clips = { low, sound.tone({ seconds = 0.001, rate = 1000 }), sound.tone({ seconds = 0.02, right = 90 }) }
  for _ = 1, 3000 do
    local voice = voices[random:integer(1, 8)]
    if not voice or random:chance(0.2) then
      local options = { loop = random:chance(0.3), pitch = random:pick({ 0.01, 1, 16 }), volume = random:number(0, 16) }
      voices[random:integer(1, 8)] = random:pick(clips):play(options)
    else
      local call = random:pick({ "pause", "resume", "seek", "stop", "setPitch", "setPan", "setVolume", "setLoop" })
      voice[call](voice, call == "setLoop" and random:chance(0.5) or call ~= "setLoop" and random:number(0.01, 1))
    end
    audio.advance(random:number(0, 0.002))
    if audio.voiceCount() > 20 then
      audio.stopAll(0.01)
    end
  end
  for _, sample in ipairs(audio.read()) do
    test.truthy(math.abs(sample) <= 1)
  end
  audio.stopAll()
  test.equal(peak((settled())), 0)
end)

test.it("refuses bad arguments", function()
  for _, case in ipairs({
    { "audio.setVolume: volume is 100", audio.setVolume, 100 },
    { "audio.setGroupVolume: group is 0.5", audio.setGroupVolume, 0.5 },
    { "audio.pauseGroup: the group's name is empty", audio.pauseGroup, "" },
    { "audio.setListener: up is", audio.setListener, { up = { 0 / 0, 0, 0 } } },
    { "audio.advance: seconds is -1", audio.advance, -1 },
  }) do
    test.includes(test.errors(function() case[2](unpack(case, 3)) end), case[1])
  end
  local problem = test.errors(function()
    for i = 1, 257 do
      audio.setGroupVolume("group " .. i, 1)
    end
  end)
  test.includes(problem, '"group 257" would be one more than the limit')
end)
