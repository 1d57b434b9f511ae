-- Plays the same sounds on both engines, with silence between them, and compares what is heard. OpenAL Soft's "wave"
-- driver writes LÖVE's mix to a file.

local command = require("tests.support.command")
local ffi = require("ffi")
local test = require("corsac.test")

local hasLove = not command.windows and os.execute("command -v love >/dev/null") == 0

local program = [=[
local mixer = not love and require("corsac.audio")
love = love or require("love")
local audio, heard = love.audio, mixer and assert(io.open("heard", "wb"))
local function wait()
  if not mixer then return love.timer.sleep(0.003) end
  mixer.advance(0.01)
  local samples = mixer.read()
  heard:write(require("ffi").string(require("ffi").new("float[?]", #samples, samples), 4 * #samples))
end
-- Mono has a different pitch in each half, and stereo in each channel.
local function tone(seconds, channels, bits, loudness)
  local data = love.sound.newSoundData(seconds * 22050, 22050, bits or 16, channels or 1)
  for i = 0, data:getSampleCount() - 1 do
    for channel = 1, channels or 1 do
      local hertz = (channel == 2 or not channels and i >= data:getSampleCount() / 2) and 1000 or 500
      data:setSample(i, channel, (loudness or 0.4) * math.sin(2 * math.pi * hertz * i / 22050))
    end
  end
  return data
end
local function finish(source)
  while source:isPlaying() do wait() end
end
local function hear(name, source, prepare)
  if prepare then prepare(source) end
  source:play()
  finish(source)
  local gap = audio.newSource(tone(0.1, 1, 16, 0))
  gap:play()
  finish(gap)
  print(name)
end
local function mono() return audio.newSource(tone(0.2, 1)) end

hear("mono", mono())
hear("stereo", audio.newSource(tone(0.2, 2)))
hear("8 bits", audio.newSource(tone(0.2, 1, 8)))
hear("volume", mono(), function(s) s:setVolume(0.3) end)
hear("a volume above 1", mono(), function(s) s:setVolume(3) audio.setVolume(0.5) end)
audio.setVolume(1)
hear("pitch", mono(), function(s) s:setPitch(1.5) end)
hear("seeking", audio.newSource(tone(0.4)), function(s) s:seek(0.2) end)
hear("seeking a stream", audio.newSource("film.ogg", "stream"), function(s) s:seek(s:getDuration() - 0.3) end)
hear("looping", audio.newSource(tone(0.4)), function(s)
  s:setLooping(true)
  s:seek(0.3)
  s:play()
  while s:tell() >= 0.25 do wait() end
  s:setLooping(false)
end)
hear("a queue", audio.newQueueableSource(22050, 16, 1), function(s) s:queue(tone(0.1, 1)) s:queue(tone(0.2)) end)
hear("to the left", mono(), function(s) s:setPosition(-1, 0, 0) end)
hear("far to the right", mono(), function(s) s:setPosition(1, 0, -3) end)
hear("a cone", mono(), function(s) s:setPosition(0, 0, -1) s:setDirection(1, 0, 0) s:setCone(1, 4, 0.2) end)
hear("Doppler", mono(), function(s) s:setPosition(0, 0, -1) s:setVelocity(0, 0, 100) end)
hear("a filter", mono(), function(s) s:setFilter({ type = "highpass", volume = 0.8, lowgain = 0.05 }) end)
audio.setEffect("ring", { type = "ringmodulator", frequency = 2000, highcut = 0, volume = 0.7 })
hear("an effect", mono(), function(s) s:setFilter({ type = "lowpass", volume = 0 }) s:setEffect("ring") end)
audio.setPosition(10, 0, 0)
audio.setOrientation(0, 0, 1, 0, 1, 0)
audio.setDistanceModel("linear")
hear("the listener", mono(), function(s) s:setPosition(5, 0, 5) s:setAttenuationDistances(1, 12) end)
hear("relative", mono(), function(s) s:setRelative(true) s:setPosition(0.3, 0, -1) end)
if mixer then heard:close() else love.event.quit() end
]=]

-- Cuts the samples at their silences, and measures each sound.
local function soundsIn(bytes)
  local samples, sounds, first, last = ffi.cast("const float*", bytes), {}, nil, nil
  for frame = 0, math.floor(#bytes / 8) - 1 do
    if math.abs(samples[2 * frame]) + math.abs(samples[2 * frame + 1]) > 0.005 then
      first, last = first or frame, frame
    elseif first and frame - last > 2400 then
      local sound = { seconds = (last - first) / 48000 }
      for channel, side in ipairs({ "left", "right" }) do
        local power, change = 0, 0
        for at = 2 * (first + 1200) + channel - 1, 2 * (last - 1200), 2 do
          power, change = power + samples[at] ^ 2, change + (samples[at] - samples[at - 2]) ^ 2
        end
        sound[side] = math.sqrt(power / (last - first - 2400))
        sound[side .. "Hertz"] = sound[side] > 0.01 and math.sqrt(change / power) * 48000 / 2 / math.pi or 0
      end
      sounds[#sounds + 1], first = sound, nil
    end
  end
  return sounds
end

test.skipIf(not hasLove, "LÖVE is not installed")("the mix is LÖVE's", function()
  local folder = command.folder({
    ["main.lua"] = program,
    ["film.ogg"] = command.read("tests/love/tones.ogg"),
  })
  local ours = command.run({ "run", folder, "--headless" })
  test.equal(ours.status, 0, ours.stderr)

  local settings = "[general]\nchannels=stereo\nfrequency=48000\nsample-type=float32\n[wave]\nfile=%s/love.wav\n"
  command.write(folder .. "/alsoft.conf", settings:format(folder))
  command.write(folder .. "/conf.lua", "function love.conf(t) t.modules.window, t.modules.graphics = false, false end")
  local env = { ALSOFT_DRIVERS = "wave", ALSOFT_CONF = folder .. "/alsoft.conf", XDG_DATA_HOME = folder }
  test.equal(command.run({ folder }, { env = env, program = "love" }).stdout, ours.stdout)

  local heard = soundsIn(command.read(folder .. "/heard"))
  local expected, index = soundsIn(command.read(folder .. "/love.wav"):match("data....(.*)")), 0
  for name in ours.stdout:gmatch("[^\n]+") do
    index = index + 1
    for measure, value in pairs(expected[index]) do
      local allowed = measure == "seconds" and 0.01 or 0.02 * value + 0.0005
      test.near(heard[index][measure], value, allowed, name .. ": " .. measure)
    end
  end
  test.deepEqual({ #heard, #expected }, { 18, 18 })
end)
