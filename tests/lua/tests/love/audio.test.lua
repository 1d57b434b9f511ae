local both = require("tests.support.both")
local command = require("tests.support.command")
local ffi = require("ffi")
local test = require("corsac.test")

local function wave(bits, channels, frames)
  local size = frames * channels * bits / 8
  local width = channels * bits / 8
  local format = ffi.new("int[4]", 1 + 65536 * channels, 8000, 8000 * width, width + 65536 * bits)
  local bytes = {}
  for index = 1, size do
    bytes[index] = string.char(index * 37 % 256)
  end
  local function number(value)
    return ffi.string(ffi.new("int[1]", value), 4)
  end
  local head = "RIFF" .. number(36 + size) .. "WAVEfmt " .. number(16) .. ffi.string(format, 16)
  return head .. "data" .. number(size) .. table.concat(bytes)
end

local files = {
  ["8.wav"] = wave(8, 1, 8000),
  ["16.wav"] = wave(16, 2, 8000),
  ["theme.ogg"] = command.read("../../examples/audio/theme.ogg"),
  ["junk.ogg"] = "no sound at all",
}

both.test("a file with no samples", [[
  for _, name in ipairs({ "empty.wav", "empty.ogg" }) do
    case("decoding " .. name, function()
      local decoder, data = love.sound.newDecoder(name), love.sound.newSoundData(name)
      decoder:seek(0)
      return decoder:getSampleRate(), decoder:decode(), data:getSampleCount(), data:getChannelCount()
    end)
    for _, kind in ipairs({ "static", "stream" }) do
      case(("playing %s as %s"):format(name, kind), function()
        local source = love.audio.newSource(name, kind)
        source:setLooping(true)
        source:play()
        source:seek(0)
        source:clone():play()
        source:stop()
        return source:getDuration(), source:getChannelCount(), source:isPlaying(), source:tell()
      end)
    end
  end
]], { audio = true, files = { ["empty.wav"] = wave(16, 2, 0), ["empty.ogg"] = command.read("tests/love/empty.ogg") } })

both.test("love.sound", [[
  local sound = love.sound
  local function about(data)
    return data:getBitDepth(), data:getChannelCount(), data:getSampleRate(), data:getDuration(), data:type()
  end
  for _, name in ipairs({ "8.wav", "16.wav", "theme.ogg" }) do
    case("the samples of " .. name, function()
      local data = sound.newSoundData(name)
      return data:getSampleCount(), data:getSize(), data:getString():sub(2001, 2100), data:getSample(999, 1),
        about(data)
    end)
  end
  for _, name in ipairs({ "8.wav", "16.wav", "theme.ogg" }) do
    case("a decoder of " .. name, function()
      local decoder = sound.newDecoder(love.filesystem.newFileData(name), 4096)
      local first, second = decoder:decode(), decoder:decode()
      decoder:seek(0.5)
      local later, again = decoder:decode(), decoder:clone():decode()
      local rest = sound.newSoundData(decoder)
      return first:getSize(), second:getSample(5), later:getSample(5), again:getString() == first:getString(),
        rest:getSampleCount(), decoder:decode(), fails(decoder.seek, decoder, -1) ~= false, about(decoder)
    end)
  end
  case("new samples", function()
    local results = {}
    for _, bits in ipairs({ 8, 16 }) do
      local data = sound.newSoundData(10, 100, bits, 2)
      data:setSample(0, 0.3)
      data:setSample(1.9, 2, -0.77)
      data:setSample(5, 1)
      data:setSample(6, 1.5)
      local copy = data:clone()
      data:setSample(0, 0)
      results[bits] = { copy:getString(), copy:getSample(3), copy:getSample(0, 1), copy:typeOf("Data"), about(copy) }
    end
    return results, about(sound.newSoundData(3))
  end)
  case("mistakes", function()
    local data = sound.newSoundData(10)
    return fails(data.getSample, data, 20), fails(data.getSample, data, -1), fails(data.getSample, data, 0, 3),
      fails(data.setSample, data, 0 / 0, 0), fails(data.setSample, data, 1), fails(data.getSample, data, "1"),
      fails(sound.newSoundData, 0), fails(sound.newSoundData, 1, 0), fails(sound.newSoundData, 1, 1, 24),
      fails(sound.newSoundData, 1, 1, 8, 0), fails(sound.newSoundData, "absent.ogg"), fails(sound.newDecoder),
      fails(sound.newDecoder, "junk.ogg") ~= false
  end)
]], { files = files })

both.test("love.audio", [[
  local audio = love.audio
  local function silence(seconds, channels)
    return love.sound.newSoundData(seconds * 8000, 8000, 16, channels or 1)
  end
  local function settings(s)
    return { s:getVolume(), s:getPitch(), s:isLooping(), s:isRelative(), s:getRolloff(), { s:getPosition() },
      { s:getVelocity() }, { s:getDirection() }, { s:getCone() }, { s:getVolumeLimits() },
      { s:getAttenuationDistances() }, { s:getFilter() }, s:getActiveEffects() }
  end
  case("kinds of source", function()
    local results = {}
    for index, s in ipairs({ audio.newSource("8.wav", "static"), audio.newSource("theme.ogg", "stream"),
      audio.newSource(silence(2), "stream"), audio.newSource(love.sound.newDecoder("16.wav")),
      audio.newSource(love.filesystem.newFile("16.wav"), "static"), audio.newQueueableSource(8000, 8, 2, 3) }) do
      results[index] = { s:getType(), s:getChannelCount(), s:getDuration(), s:getDuration("samples"), s:tell(),
        s:getFreeBufferCount(), s:isPlaying(), s:clone():getType() }
    end
    return results
  end)
  case("settings, and a clone's", function()
    local s = audio.newSource(silence(1))
    local before = settings(s)
    s:setVolume(1.7) s:setPitch("0.3") s:setLooping(true) s:setRelative(true) s:setRolloff(0.1) s:setPosition(1, 0.1)
    s:setVelocity(1, 2, 3) s:setDirection(0, 1, 0) s:setCone(math.pi / 2, 2, 0.2) s:setVolumeLimits(0.1, 0.9)
    s:setAttenuationDistances(2, math.huge) s:setAirAbsorption(3) s:setFilter({ type = "lowpass", highgain = 7 })
    local copy = s:clone()
    s:setPosition(5, 5, 5) s:setFilter() s:setVolume(-1)
    return before, settings(s), settings(copy), s:getAirAbsorption()
  end)
  for _, kind in ipairs({ "static", "stream" }) do
    case("playing a " .. kind .. " source", function()
      local s, log = audio.newSource("theme.ogg", kind), {}
      local function note() log[#log + 1] = { s:isPlaying(), audio.getActiveSourceCount(), math.floor(s:tell()) } end
      s:setPitch(0.01)
      s:seek(kind == "static" and 2.1 or 0) note() s:stop() note()
      log[#log + 1] = s:play() note()
      s:seek(1.2) note() s:pause() note() s:seek(3.1) note() s:play() note() s:stop() note()
      if kind == "static" then s:play() s:seek(1000) note() end
      return log
    end)
  end
  case("several at once, and the limit", function()
    local all, first = {}, audio.newSource(silence(60))
    for index = 1, 65 do all[index] = first:clone() end
    local results = { audio.play(all), audio.getActiveSourceCount(), audio.play(all[1], all[2]) }
    for index = 3, 65 do results.last = all[index]:play() end
    all[3]:pause()
    local paused = audio.pause()
    results.paused = { #paused, paused[1], all[1]:isPlaying(), audio.getActiveSourceCount(), audio.play(paused) }
    audio.stop({ all[1], all[2] })
    results.stopped = { audio.getActiveSourceCount(), all[3]:isPlaying(), all[4]:isPlaying(), audio.pause(all[4]) }
    audio.stop()
    return results, audio.getActiveSourceCount(), audio.play({})
  end)
  case("a queue", function()
    local s, data = audio.newQueueableSource(8000, 16, 1, 4), silence(10)
    local results = { s:queue(data), s:queue(data, 1600), s:queue(data, 2, 800), s:queue(data, 0),
      s:queue(data:getPointer(), 4, 1600, 8000, 16, 1), s:queue(data), s:getFreeBufferCount(),
      s:getDuration("samples") }
    results.playing = { s:play(), s:isPlaying(), s:getFreeBufferCount() }
    s:stop()
    return results, s:getFreeBufferCount(), fails(s.queue, s, silence(1, 2)), fails(s.queue, s, data, 3),
      fails(s.queue, s, data, 2, 160000), fails(function() s:queue("x") end), fails(s.setLooping, s, true),
      fails(s.queue, audio.newSource(data), data)
  end)
  case("effects", function()
    local s, results = audio.newSource(silence(1)), {}
    for _, kind in ipairs({ "chorus", "compressor", "distortion", "echo", "equalizer", "flanger", "ringmodulator" }) do
      results[kind] = audio.setEffect(kind, { type = kind, volume = 0.5 })
    end
    audio.setEffect("hall", { type = "reverb", decaytime = 99, highlimit = true })
    audio.setEffect("chorus", { type = "chorus", waveform = "square", phase = 10.5 })
    results.sent = { s:setEffect("hall"), s:setEffect("echo", { type = "bandpass", lowgain = 0.1 }), s:setEffect("no"),
      s:setEffect("chorus", true), s:setEffect("chorus", false), s:setEffect("chorus", false) }
    results.removed = { audio.setEffect("flanger", false), audio.setEffect("flanger") }
    return results, audio.getActiveEffects(), audio.getEffect("hall"), audio.getEffect("chorus", { mine = 1 }),
      { audio.getEffect("no") }, s:clone():getActiveEffects(), { s:getEffect("hall") }, { s:getEffect("no") },
      s:getEffect("echo")
  end)
  case("sources and decoders from a thread", function()
    local thread = love.thread.newThread([=[
      require("love.audio") require("love.sound")
      local channel, mine = ...
      local s, decoder = love.audio.newSource("theme.ogg", "stream"), love.sound.newDecoder("16.wav", 400)
      s:setVolume(0.5) decoder:decode() mine:play()
      channel:push(s) channel:push(decoder) channel:push(love.sound.newSoundData("8.wav"))
    ]=])
    local channel, mine = love.thread.newChannel(), audio.newSource(silence(60))
    thread:start(channel, mine)
    thread:wait()
    collectgarbage()
    local s, decoder, data = channel:pop(), channel:pop(), channel:pop()
    return thread:getError(), s:getVolume(), s:getDuration(), s:play(), mine:isPlaying(), decoder:decode():getString(),
      data:getSample(7), audio.stop()
  end)
  -- These come last, since LÖVE takes the errors that OpenAL notes in them for those of later calls.
  case("a negative volume while it plays", function()
    local s = audio.newSource(silence(60))
    s:setVolume(0.2) s:play() s:setVolume(-0.1)
    return s:getVolume()
  end)
  case("the listener", function()
    local function all()
      return { audio.getVolume(), audio.getDopplerScale(), audio.getDistanceModel(), { audio.getPosition() },
        { audio.getVelocity() }, { audio.getOrientation() } }
    end
    local before = all()
    audio.setVolume(0.3) audio.setVolume(-1) audio.setDopplerScale(2) audio.setDopplerScale(-1)
    audio.setDistanceModel("linearclamped") audio.setPosition(1, 2.1) audio.setPosition(0 / 0, 0)
    audio.setVelocity(3, 4, 5) audio.setOrientation(1, 0, 0, 0, 0, 2)
    return before, all(), audio.setMixWithSystem(true), audio.isEffectsSupported(), audio.getMaxSceneEffects()
  end)
  case("mistakes", function()
    local s, stereo = audio.newSource(silence(1)), audio.newSource(silence(1, 2))
    return fails(audio.newSource, "8.wav"), fails(audio.newSource, "8.wav", "queue"), fails(audio.newSource, "a", "b"),
      fails(audio.newSource, {}, "static"), fails(audio.newSource, "absent.wav", "static"), fails(audio.play),
      fails(audio.stop, nil), fails(audio.newSource, silence(1, 3)), fails(audio.newQueueableSource, 1, 9, 1),
      fails(s.setPitch, s, 0), fails(s.setPitch, s, 0 / 0), fails(s.tell, s, "days"),
      fails(s.setVolumeLimits, s, 0, 1.5), fails(s.setRolloff, s, -1), fails(stereo.setPosition, stereo, 0, 0),
      fails(stereo.isRelative, stereo), fails(s.setFilter, s, {}), fails(s.setFilter, s, { type = "notch" }),
      fails(s.setFilter, s, { type = "lowpass", lowgain = 1 }), fails(audio.setEffect, "a", { type = "wah" }),
      fails(audio.setEffect, "a", { type = "echo", delay = "long" }) ~= false, fails(audio.setDistanceModel, "far")
  end)
]], { audio = true, files = files })

test.it("a replay gets the answers that sources gave in real time, those from a thread too", function()
  local folder = command.folder({
    ["16.wav"] = files["16.wav"],
    ["conf.lua"] = "function love.conf(t) t.modules.window, t.modules.graphics = false, false end",
    ["main.lua"] = [=[
      local thread, channel = love.thread.newThread([[
        require("love.sound") require("love.audio")
        local channel = ...
        channel:push(love.audio.newSource("16.wav", "static"))
        channel:push(love.audio.newSource(love.sound.newSoundData(4000)))
      ]]), love.thread.newChannel()
      thread:start(channel)
      local read, made, frames, sum = channel:demand(), channel:demand(), 0, 0
      read:setPitch(8)
      love.audio.play(read, made)
      function love.update()
        frames, sum = frames + 1, sum + read:tell() + made:tell() + made:getDuration()
        if not read:isPlaying() then
          print(frames, sum)
          love.event.quit()
        end
      end
    ]=],
  })
  local env = { SDL_AUDIO_DRIVER = "dummy", XDG_DATA_HOME = command.folder() }
  local path = env.XDG_DATA_HOME .. "/run"
  local recorded = command.run({ folder, "--record", path }, { env = env })
  local replayed = command.run({ folder, "--replay", path, "--headless" }, { env = env })
  test.match(recorded.stdout, "^%d+\t%d")
  test.deepEqual({ replayed.stdout, replayed.stderr }, { recorded.stdout, "" })
end)

test.it("extreme settings leave the mix finite, and a loop goes on under any Doppler shift", function()
  local audio, mixer = require("love.audio"), require("corsac.audio")
  mixer.reset()
  local data = require("love.sound").newSoundData(100, 8000, 16, 1)
  data:setSample(3, 0.5)
  local source = audio.newSource(data)
  source:setLooping(true)
  source:play()
  audio.setEffect("hall", { type = "reverb" })
  source:setEffect("hall")
  for _, model in ipairs({ "inverse", "linear", "exponent", "exponentclamped" }) do
    audio.setDistanceModel(model)
    for _, number in ipairs({ 0, 1e-30, 1, 343.3, 1e5, 1e38, 0 / 0 }) do
      source:setVolume(number)
      source:setPitch(number > 0 and number or 1)
      source:setPosition(0, 0, -number)
      source:setVelocity(0, 0, number)
      source:setAttenuationDistances(number, number)
      source:setRolloff(number)
      audio.setVelocity(0, 0, -number)
      audio.setDopplerScale(number)
      audio.setOrientation(number, 0, 0, number, 0, 0)
      mixer.advance(0.02)
      for _, sample in ipairs(mixer.read()) do
        assert(math.abs(sample) <= 1, ("%s at %s gives %s"):format(model, number, sample))
      end
      test.equal(source:isPlaying(), true, ("%s at %s"):format(model, number))
    end
  end
  audio.setEffect("hall")
  mixer.reset()
end)
