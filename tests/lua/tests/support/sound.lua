-- Makes test tones, and measures what the mixer made of them.

local audio = require("corsac.audio")
local test = require("corsac.test")

local sound = {}

test.beforeEach(audio.reset)

-- The share of a centred mono sound in each speaker.
sound.centre = 0.596

-- A cosine of amplitude 0.25: 400 Hz for 1 s at the mixer's rate unless the options differ. With `right`, it is stereo
-- and that is the right channel's frequency.
function sound.tone(options)
  options = options or {}
  local rate, samples = options.rate or audio.sampleRate, {}
  for i = 0, math.floor((options.seconds or 1) * rate + 0.5) - 1 do
    for _, hertz in ipairs({ options.hertz or 400, options.right }) do
      samples[#samples + 1] = 0.25 * math.cos(2 * math.pi * hertz * i / rate)
    end
  end
  return audio.Sound.new(samples, { sampleRate = rate, channels = options.right and 2 or 1 })
end

-- The left and right channels of what has been mixed, after mixing `seconds` more.
function sound.mix(seconds)
  audio.advance(seconds)
  local samples, left, right = audio.read(), {}, {}
  for i = 1, #samples / 2 do
    left[i], right[i] = samples[2 * i - 1], samples[2 * i]
  end
  return left, right
end

-- Like `mix`, once changes have taken effect.
function sound.settled(seconds)
  sound.mix(0.02)
  return sound.mix(seconds or 0.1)
end

-- The amplitude of one frequency, as a share of that of `tone`.
function sound.level(channel, hertz)
  local re, im, step = 0, 0, 2 * math.pi * (hertz or 400) / audio.sampleRate
  for i, sample in ipairs(channel) do
    re, im = re + sample * math.cos(step * i), im + sample * math.sin(step * i)
  end
  return 2 * math.sqrt(re * re + im * im) / #channel / 0.25
end

function sound.peak(channel)
  local peak = 0
  for _, sample in ipairs(channel) do
    peak = math.max(peak, math.abs(sample))
  end
  return peak
end

function sound.largestDifference(a, b)
  test.equal(#a, #b)
  local largest = 0
  for i = 1, #a do
    largest = math.max(largest, math.abs(a[i] - b[i]))
  end
  return largest
end

return sound
