local audio = require("corsac.audio")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local level, mix, peak, settled, centre = sound.level, sound.mix, sound.peak, sound.settled, sound.centre

local function gainOf(hertz, options)
  audio.stopAll()
  sound.tone({ hertz = hertz / (options.pitch or 1), seconds = 0.5 }):play(options)
  mix(0.05)
  return level((settled()), hertz) / centre
end

-- The response of two poles with no resonance, at that ratio of a frequency to the cutoff.
local function butterworth(ratio)
  return 1 / math.sqrt(1 + ratio ^ 4)
end

test.it("a filter has its cutoff where it says, at any pitch, and cuts 12 dB an octave", function()
  for _, hertz in ipairs({ 100, 400, 800, 1600 }) do
    test.near(gainOf(hertz, { filter = { lowPass = 400 } }), butterworth(hertz / 400), 0.01)
    test.near(gainOf(hertz, { filter = { highPass = 400 } }), butterworth(400 / hertz), 0.01)
  end
  test.near(gainOf(400, { pitch = 2, filter = { lowPass = 400 } }), butterworth(1), 0.01)
  test.near(gainOf(400, { filter = { lowPass = 400, resonance = 3 } }), 3, 0.05)
end)

test.it("a group's filter multiplies a voice's, until it is cleared", function()
  audio.setGroupFilter("sound", { lowPass = 400 })
  test.near(gainOf(400, { filter = { highPass = 400 } }), 0.5, 0.01)
  audio.clearGroupFilter("sound")
  test.near(gainOf(400, {}), 1, 0.01)
end)

test.it("switching and sweeping a filter does not click", function()
  local voice, steepest = sound.tone({ hertz = 200 }):play(), 0
  settled()
  for i = 1, 20 do
    if i % 3 == 0 then
      voice:clearFilter()
    else
      voice:setFilter({ lowPass = i % 2 == 0 and 60 or 20000, highPass = i % 4 == 0 and 2000 or nil })
    end
    local left = mix(0.02)
    for at = 2, #left do
      steepest = math.max(steepest, math.abs(left[at] - left[at - 1]))
    end
  end
  test.less(steepest, 4 * 0.25 * centre * 2 * math.pi * 200 / audio.sampleRate)
end)

local function burst()
  local samples, random = {}, require("corsac.math").Random.new(1)
  for i = 1, 800 do
    samples[i] = random:number(-0.5, 0.5)
  end
  return audio.Sound.new(samples, { sampleRate = 8000 })
end

local function decibels(seconds)
  local sum = 0
  for _, sample in ipairs((mix(seconds))) do
    sum = sum + sample * sample
  end
  return 10 * math.log10(sum + 1e-30)
end

test.it("a reverb outlasts its voice, and falls by 60 dB in its decay", function()
  for _, decay in ipairs({ 1, 4 }) do
    audio.reset()
    burst():play({ reverb = { decay = decay, damping = 0 } })
    mix(0.3)
    test.equal(audio.voiceCount(), 0)
    local first = decibels(decay / 4)
    mix(decay / 4)
    test.near(first - decibels(decay / 4), 30, 5)
    audio.advance(3 * decay)
    audio.read()
    test.less(peak((mix(0.1))), 1e-6)
  end
end)

test.it("a group's reverb is as loud as its amount says, and leaves other groups dry", function()
  local function tail(amount, group)
    audio.reset()
    audio.setGroupReverb("cave", { amount = amount })
    burst():play({ group = group })
    mix(0.2)
    return decibels(0.3)
  end
  test.near(tail(0.6, "cave") - tail(0.3, "cave"), 6, 0.2)
  test.less(tail(1, "sound"), -100)
end)

test.it("any number of different reverbs play", function()
  local clip = burst()
  for i = 1, 40 do
    clip:play({ volume = 0.1, reverb = { decay = 0.1 + i / 100 } })
  end
  mix(0.15)
  test.greater(decibels(0.05), -40)
end)

test.it("names a setting that is out of range", function()
  local voice = burst():play()
  test.includes(test.errors(function() voice:setFilter({ lowPass = 0.5 }) end), "lowPass is 0.5; pass 10 to 24000")
  test.includes(test.errors(function() audio.setGroupReverb("sound", { decay = 0 }) end), "decay is 0")
  test.includes(test.errors(function() burst():play({ filter = { lowpass = 500 } }) end), "lowPass")
end)
