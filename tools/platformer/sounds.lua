-- Effects as WAV files, and the tune as a ProTracker module.

local corsac = require("corsac")

local pack, rate, tau = corsac.data.pack, 22050, 2 * math.pi
local random, smooth = corsac.math.Random.new(1), 0

local function wav(seconds, sampleAt)
  local samples = {}
  for i = 1, seconds * rate do
    local t = (i - 1) / rate
    samples[i] = pack("<i2", math.floor(20000 * sampleAt(t) * math.min(400 * t, 1, 40 * (seconds - t))))
  end
  return pack("<c4 I4 c8 I4 I2 I2 I4 I4 I2 I2 c4 s4", "RIFF", 36 + 2 * #samples, "WAVEfmt ", 16, 1, 1, rate, 2 * rate,
    2, 16,
    "data", table.concat(samples))
end

local function noise(brightness)
  smooth = smooth + brightness * (random:number(-1, 1) - smooth)
  return 0.4 * smooth / math.sqrt(brightness)
end

local function bell(t, hertz)
  return t < 0 and 0 or 0.4 * (math.sin(tau * hertz * t) + 0.3 * math.sin(tau * 3 * hertz * t)) * math.exp(-7 * t)
end

-- Four bars of a music box over a bass, and the same with a melody. Notes are semitones above the lowest.
local function module()
  local chords = { { 9, 16, 21, 24 }, { 5, 12, 17, 21 }, { 12, 16, 19, 24 }, { 7, 14, 19, 23 } }
  local melody = { 28, false, 26, 24, 21, false, 24, 29, 28, false, 31, 28, 26, false, 23, false }
  local function instrument(length, cycle, decay)
    local bytes = {}
    for i = 0, length - 1 do
      local fade = math.exp(-decay * i / length) * (1 - i / length) * math.min(i / 40, 1)
      local tone = math.sin(tau * i / cycle) + 0.3 * fade * math.sin(2 * tau * i / cycle)
      bytes[i + 1] = pack("i1", math.floor(95 * fade * tone + 0.5))
    end
    return table.concat(bytes)
  end
  local samples, parts = { instrument(12000, 16, 3), instrument(16000, 64, 1) }, { pack("c20", "Foxfire") }
  for i = 1, 31 do
    parts[#parts + 1] = pack(">c22 I2 B B I2 I2", "", #(samples[i] or "") / 2, 0, 64, 0, 1)
  end
  parts[#parts + 1] = pack("B B c128 c4", 3, 127, "\0\1\1", "M.K.")
  local function note(pitch, sample, volume)
    local period = pitch and math.floor(856 / 2 ^ (pitch / 12) + 0.5)
    return period and pack(">I2 B B", period, 16 * sample + 0xC, volume) or "\0\0\0\0"
  end
  for pattern = 0, 1 do
    for row = 0, 63 do
      local chord = chords[math.floor(row / 16) + 1]
      local step = row % 2 == 0 and chord[({ 1, 2, 3, 4, 3, 2, 3, 2 })[row % 16 / 2 + 1]]
      parts[#parts + 1] = note(row % 4 == 0 and step, 1, 22) .. note(row % 4 == 2 and step, 1, 18)
        .. note(pattern == 1 and melody[row / 4 + 1], 1, 40)
        .. (row == 1 and "\0\0\15\10" or note(row % 16 == 0 and chord[1], 2, 44))
    end
  end
  return table.concat(parts) .. table.concat(samples)
end

local function write(save)
  save("sounds/step.wav", wav(0.08, function(t) return 0.5 * noise(0.15) * math.exp(-50 * t) end))
  save("sounds/jump.wav", wav(0.16, function(t)
    return 0.4 * math.sin(tau * (260 + 900 * t) * t) * math.exp(-12 * t)
  end))
  save("sounds/gem.wav", wav(0.5, function(t) return bell(t, 1047) + bell(t - 0.07, 1568) end))
  save("sounds/hurt.wav", wav(0.35, function(t)
    return (noise(0.3) + 0.5 * math.sin(tau * (220 - 240 * t) * t)) * math.exp(-9 * t)
  end))
  save("sounds/door.wav", wav(0.9, function(t)
    return bell(t, 523) + bell(t - 0.1, 659) + bell(t - 0.2, 784) + bell(t - 0.3, 1047)
  end))
  save("sounds/tune.mod", module())
end

return { write = write }
