local Random = require("corsac.math").Random
local audio = require("corsac.audio")
local command = require("tests.support.command")
local ffi = require("ffi")
local shared = require("tests.support.shared")
local sound = require("tests.support.sound")
local test = require("corsac.test")

local Music, Sound, mix = audio.Music, audio.Sound, sound.mix

local function write(name, bytes)
  return command.folder({ [name] = bytes }) .. "/" .. name
end

local function heard(clip, options, seconds)
  audio.reset()
  clip:play(options)
  return mix(seconds)
end

local function energy(channel)
  local sum = 0
  for _, sample in ipairs(channel) do
    sum = sum + sample * sample
  end
  return sum
end

for _, file in ipairs({
  { name = "coin.wav", rate = 22050, channels = 1, frames = 18069 },
  { name = "target.ogg", rate = 22050, channels = 2, frames = 44100 },
  { name = "target.flac", rate = 22050, channels = 2, frames = 44100 },
  { name = "bling3.mp3", rate = 44100, channels = 2, frames = 31629 },
}) do
  local path, duration = shared.path("audio/" .. file.name), file.frames / file.rate

  -- A sound of these ranges of the file's frames, one after the other.
  local function spliced(ranges, rate)
    local source, samples = Sound.new(path):samples(), {}
    for _, range in ipairs(ranges) do
      for i = range[1] * file.channels + 1, range[2] * file.channels do
        samples[#samples + 1] = source[i]
      end
    end
    return Sound.new(samples, { sampleRate = rate or file.rate, channels = file.channels })
  end

  for kind, class in pairs({ sound = Sound, music = Music }) do
    local title = ("%s as %s "):format(file.name, kind)

    shared.it(title .. "has its format, and ends on time", function()
      local clip = class.new(path)
      test.deepEqual({ clip:sampleRate(), clip:channels(), clip:duration() }, { file.rate, file.channels, duration })
      local voice = clip:play()
      test.greater(sound.peak((mix(duration - 0.01))), 0.05)
      test.truthy(voice:isPlaying())
      audio.advance(0.02)
      test.falsy(voice:isPlaying())
    end)

    shared.it(title .. "at a pitch of 2 is the same as at twice the rate", function()
      local expected = heard(spliced({ { 0, file.frames } }, 2 * file.rate), {}, 0.4)
      test.less(sound.largestDifference(heard(class.new(path), { pitch = 2 }, 0.4), expected), 1e-5)
    end)

    shared.it(title .. "pans and can be placed", function()
      local left, right = heard(class.new(path), { pan = -1 }, 0.3)
      test.less(energy(right), energy(left) / 1e4)
      left, right = heard(class.new(path), { position = { 1, 0, 0 }, volume = 0.5 }, 0.3)
      test.less(energy(left), energy(right) / 1e4)
      local _, far = heard(class.new(path), { position = { 4, 0, 0 }, volume = 0.5 }, 0.3)
      test.near(energy(far) / energy(right), 1 / 16, 0.002)
    end)

    shared.it(title .. "loops with no gap", function()
      local whole = { 0, file.frames }
      local expected = heard(spliced({ whole, whole }), {}, duration + 0.2)
      test.less(sound.largestDifference(heard(class.new(path), { loop = true }, duration + 0.2), expected), 1e-4)
    end)

    shared.it(title .. "loops between points with no gap", function()
      for _, lap in ipairs({ { 1001, 5678 }, { 9000, 14111 } }) do
        local options = { loop = true, loopStart = lap[1] / file.rate, loopEnd = lap[2] / file.rate }
        local seconds = (lap[2] + 2.5 * (lap[2] - lap[1])) / file.rate
        local expected = heard(spliced({ { 0, lap[2] }, lap, lap, lap }), {}, seconds)
        test.less(sound.largestDifference(heard(class.new(path), options, seconds), expected), 1e-4)
      end
    end)

    shared.it(title .. "plays as far as it goes when cut short, unless that is in its header", function()
      local bytes = shared.read("audio/" .. file.name)
      local part = class.new(write(file.name, bytes:sub(1, math.floor(#bytes * 0.9))))
      test.near(part:duration() / duration, 0.8, 0.19)
      test.less(sound.largestDifference(heard(part, {}, 0.2), (heard(class.new(path), {}, 0.2))), 1e-6)
      local problem = test.errors(function() class.new(write(file.name, bytes:sub(1, 30))) end)
      test.match(problem, "^assets:" .. kind .. ': cannot load ".*' .. file.name .. '": it is damaged')
    end)
  end

  shared.it(file.name .. " seeks to the same sample as music and as a sound", function()
    for _, start in ipairs({ 0.1, 0.37, duration - 0.1 }) do
      local expected = heard(Sound.new(path), { start = start }, 0.1)
      test.less(sound.largestDifference(heard(Music.new(path), { start = start }, 0.1), expected), 1e-4)
    end
  end)
end

shared.it("music is in the group of that name", function()
  audio.setGroupVolume("music", 0)
  Music.new(shared.path("audio/coin.wav")):play()
  test.equal(sound.peak((mix(0.2))), 0)
end)

shared.it("an MP3 file that does not declare its length plays to its end, and loops from there", function()
  local bytes = shared.read("audio/bling3.mp3"):gsub("Xing", "\0\0\0\0"):gsub("Info", "\0\0\0\0")
  local path = write("bare.mp3", bytes)
  local whole = Sound.new(path)
  test.near(whole:duration(), 0.75, 0.05)
  local expected = heard(whole, { loop = true }, 1.8)
  test.less(sound.largestDifference(heard(Music.new(path), { loop = true }, 1.8), expected), 1e-4)
end)

shared.it("music refuses a loop so short that it would do nothing but seek", function()
  local music = Music.new(shared.path("audio/bling3.mp3"))
  test.includes(test.errors(function() music:play({ loopStart = 0.5, loopEnd = 0.501 }) end), "the loop is 0.001 s")
end)

shared.it("an Ogg file may have an ID3 tag at its end", function()
  test.equal(Music.new(write("a.ogg", shared.read("audio/target.ogg") .. "TAG" .. (" "):rep(125))):duration(), 2)
end)

shared.it("music that is damaged in the middle goes on past it", function()
  local bytes = shared.read("audio/target.flac")
  local path = write("a.flac", bytes:sub(1, 30000) .. ("\0"):rep(200) .. bytes:sub(30201))
  test.equal(Sound.new(path):duration(), 2)
  local voice = Music.new(path):play()
  audio.advance(1.9)
  test.truthy(voice:isPlaying())
end)

shared.it("a chained Ogg file has the length of all its links, and seeks and loops across them", function()
  local path = write("a.ogg", shared.read("audio/target.ogg"):rep(2))
  local music = Music.new(path)
  test.equal(music:duration(), 4)
  local options = { start = 1.9, loop = true, loopStart = 1.8, loopEnd = 2.3 }
  local expected = heard(Sound.new(path), options, 1.2)
  test.greater(sound.peak(expected), 0.05)
  test.less(sound.largestDifference(heard(music, options, 1.2), expected), 1e-4)
end)

shared.it("a file is known by its content, whatever its name", function()
  test.equal(Sound.new(write("zvuk č. 1.WAV", shared.read("audio/target.ogg"))):duration(), 2)
end)

shared.it("files with bytes changed at random are refused, or play to an end", function()
  local random, path = Random.new(11), write("damaged", "")
  for _, name in ipairs({ "coin.wav", "target.ogg", "target.flac", "bling3.mp3" }) do
    local bytes = shared.read("audio/" .. name)
    for round = 1, 8 do
      local copy = ffi.new("uint8_t[?]", #bytes + 1, bytes)
      for _ = 1, 4 do
        copy[random:integer(0, round % 2 == 0 and 100 or #bytes - 1)] = random:integer(0, 255)
      end
      command.write(path, ffi.string(copy, #bytes))
      for _, class in ipairs({ Sound, Music }) do
        local ok, clip = pcall(class.new, path)
        if ok then
          local voice = clip:play({ pitch = 16 })
          audio.advance(clip:duration() / 16 + 0.1)
          test.falsy(voice:isPlaying())
        else
          test.includes(clip, "cannot load")
        end
      end
    end
  end
end)

local function wav(channels, rate, samples, declared)
  local function pack(ctype, values)
    local array = ffi.new(ctype .. "[?]", #values, values)
    return ffi.string(array, ffi.sizeof(array))
  end
  local size = declared or 4 * #samples
  return table.concat({
    "RIFF" .. pack("uint32_t", { math.min(36 + size, 0xffffffff) }) .. "WAVEfmt " .. pack("uint32_t", { 16 }),
    pack("uint16_t", { 3, channels }) .. pack("uint32_t", { rate, 4 * rate * channels }),
    pack("uint16_t", { 4 * channels, 32 }) .. "data" .. pack("uint32_t", { size }) .. pack("float", samples),
  })
end

test.it("reads a WAV file that was written to a pipe", function()
  test.deepEqual(Sound.new(write("a.wav", wav(1, 8000, { 0.5, -1 }, 0xffffffff))):samples(), { 0.5, -1 })
end)

test.it("says why a file cannot be used", function()
  for cause, path in pairs({
    ["there is no such file"] = "absent.wav",
    ["it is a folder"] = ".",
    ["is not a WAV, Ogg, FLAC, MP3 or tracker file"] = write("a.wav", "Not sound at all."),
    ["it is damaged, or is not"] = write("a.ogg", ""),
    ["it holds no samples"] = write("a.wav", wav(1, 8000, {})),
    ["it has 9 channels"] = write("a.wav", wav(9, 8000, { 0, 0, 0, 0, 0, 0, 0, 0, 0 })),
    ["its rate is 5 Hz"] = write("a.wav", wav(1, 5, { 0 })),
    ["it has a sample of inf"] = write("a.wav", wav(1, 8000, { 0, math.huge })),
  }) do
    test.includes(test.errors(function() Sound.new(path) end), cause)
    test.includes(test.errors(function() Music.new(path) end), cause)
  end
end)
