local audio = require("corsac.audio")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local level, mix, peak, settled, centre = sound.level, sound.mix, sound.peak, sound.settled, sound.centre

-- The left and right of a tone, once it has played for a while with those effects.
local function heard(effects, hertz, options)
  audio.reset()
  options = options or {}
  options.effects, options.loop = effects, true
  sound.tone({ hertz = hertz, seconds = 0.1 }):play(options)
  mix(0.1)
  return mix(0.1)
end

local function decibelsAt(hertz, effects)
  return 20 * math.log10(level(heard(effects, hertz), hertz) / centre)
end

test.it("an equalizer gives each band its gain, and half of it at a shelf's frequency", function()
  test.near(decibelsAt(30, { equalizer = { low = 9 } }), 9, 0.1)
  test.near(decibelsAt(250, { equalizer = { low = 9 } }), 4.5, 0.1)
  test.near(decibelsAt(3000, { equalizer = { low = 9 } }), 0, 0.1)
  test.near(decibelsAt(1000, { equalizer = { middle = -12 } }), -12, 0.1)
  test.near(decibelsAt(500, { equalizer = { middle = -12, middleWidth = 2 } }), -6, 0.1)
  test.near(decibelsAt(6000, { equalizer = { high = -10, highFrequency = 1000 } }), -10, 0.1)
  test.near(decibelsAt(100, { equalizer = { high = -10 } }), 0, 0.1)
end)

test.it("a compressor divides what is above its threshold by its ratio", function()
  local tone = 20 * math.log10(0.25)
  test.near(decibelsAt(400, { compressor = { threshold = -32, ratio = 4 } }), -0.75 * (tone + 32), 0.3)
  test.near(decibelsAt(400, { compressor = { threshold = -6, gain = 3 } }), 3, 0.1)
end)

test.it("distortion adds odd harmonics, and leaves the voice where it is", function()
  local left, right = heard({ distortion = { drive = 100 } }, 400, { pan = -1 })
  test.near(level(left, 1200) / level(left, 400), 1 / 3, 0.02)
  test.less(level(left, 800), 0.001)
  test.less(peak(right), 0.01)
  test.less(level(heard({ distortion = { amount = 0 } }, 400), 1200), 0.001)
end)

test.it("a ring modulator gives the sum and the difference, in hertz as heard", function()
  local left = heard({ ringModulator = { frequency = 100 } }, 200, { pitch = 2 })
  test.near(level(left, 300), centre / 2, 0.01)
  test.near(level(left, 500), centre / 2, 0.01)
  test.less(level(left, 400), 0.005)
end)

test.it("a chorus or a flanger adds a delayed copy, and sweeps it", function()
  for _, name in ipairs({ "chorus", "flanger" }) do
    local still = { [name] = { delay = 1 / 800, depth = 0, feedback = 0 } }
    test.less(decibelsAt(400, still), -40)
    test.near(decibelsAt(800, still), 0, 0.1)
    heard({ [name] = true }, 400)
    local least, most = 9, 0
    for _ = 1, 40 do
      local now = level((mix(0.05)))
      least, most = math.min(least, now), math.max(most, now)
    end
    test.greater(most, 2 * least)
  end
end)

test.it("effects work in series, and a group's follow a voice's", function()
  local left = heard({ distortion = { drive = 100 }, equalizer = { middle = -24, middleFrequency = 1200 } }, 400)
  test.less(level(left, 1200) / level(left, 400), 0.06)
  heard({ equalizer = { middle = -6 } }, 1000)
  audio.setGroupEffects("sound", { equalizer = { middle = -6 } })
  mix(0.05)
  test.near(level(settled(), 1000) / centre, 0.251, 0.005)
  audio.clearGroupEffects("sound")
  mix(0.05)
  test.near(level(settled(), 1000) / centre, 0.501, 0.005)
end)

test.it("an echo comes at its delays, outlasts its voice, and dies away", function()
  for _, ofGroup in ipairs({ false, true }) do
    audio.reset()
    local effects = { echo = { delay = 0.1, secondDelay = 0.2, feedback = 0.5, damping = 0, spread = 0 } }
    audio.setGroupEffects("sound", ofGroup and effects or {})
    local voice, peaks = sound.tone({ seconds = 0.02 }):play({ effects = not ofGroup and effects or nil }), {}
    for step = 0, 15 do
      peaks[step] = level((mix(0.05)))
    end
    test.equal(voice:isPlaying(), false)
    test.near(peaks[2] / peaks[0], 0.5, 0.1)
    test.near(peaks[6], peaks[2], 0.005)
    test.near(peaks[8] / peaks[2], 0.5, 0.02)
    test.less(peaks[1] + peaks[3] + peaks[4] + peaks[5] + peaks[7], 0.005)
  end
end)

test.it("switching and changing effects does not click", function()
  local voice, steepest = sound.tone({ hertz = 200 }):play(), 0
  settled()
  local choices = {
    { equalizer = { low = -20 } },
    { equalizer = { low = 3 } },
    {},
    { chorus = true },
    { flanger = true, compressor = true },
    { ringModulator = { frequency = 20 } },
  }
  for i = 0, 17 do
    voice:setEffects(choices[i % #choices + 1])
    local left = mix(0.03)
    for at = 2, #left do
      steepest = math.max(steepest, math.abs(left[at] - left[at - 1]))
    end
  end
  test.less(steepest, 4 * 0.25 * centre * 2 * math.pi * 200 / audio.sampleRate)
  voice:clearEffects()
  mix(0.05)
  test.near(level(settled(), 200), centre, 0.005)
end)

test.it("refuses settings that are out of range or misspelt", function()
  local tone = sound.tone({ seconds = 0.1 })
  local voice = tone:play()
  test.includes(test.errors(function() voice:setEffects({ echo = { delay = 1 } }) end), "echo.delay is 1; pass 0.001")
  test.includes(test.errors(function() tone:play({ effects = { flanger = { feedback = 1 } } }) end), "flanger.feedback")
  test.includes(test.errors(function() audio.setGroupEffects("a", { echo = { spread = 0 / 0 } }) end), "echo.spread")
  test.includes(test.errors(function() voice:setEffects({ corus = true }) end), "chorus")
end)
