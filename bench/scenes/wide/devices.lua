-- Input and audio. Nothing is pressed, and only the calls are timed: neither side mixes on the game's thread.

local support = require("scenes.wide.support")

local calculated, meanOf = support.calculated, support.meanOf

local keys = { "w", "a", "space", "left", "escape", "return", "1", "f5" }

-- `corsac(input, key, index)` and `loveSide(key, index)` each ask about one control.
local function polled(name, title, idiom, corsac, loveSide)
  calculated(name, title, 20000, idiom, function(engine)
    local input = engine.input.new()
    return meanOf(function(i)
      return corsac(input, keys[i % #keys + 1], i) and 50 or 0
    end)
  end, function()
    return meanOf(function(i)
      return loveSide(keys[i % #keys + 1], i) and 50 or 0
    end)
  end)
end

polled("keys", "20,000 tests of keys", "isDown", function(input, key)
  return input:isHeld(key)
end, function(key)
  return love.keyboard.isDown(key)
end)

polled("physical-keys", "20,000 tests of keys by position", "isScancodeDown", function(input, key)
  return input:isPhysicalHeld(key)
end, function(key)
  return love.keyboard.isScancodeDown(key)
end)

polled("mouse", "20,000 readings of the mouse", "isDown, getPosition", function(input, _, i)
  return input:isMouseHeld(i % 2 == 0 and "left" or "right") or input:mousePosition() < 0
end, function(_, i)
  return love.mouse.isDown(i % 2 + 1) or love.mouse.getPosition() < 0
end)

local sampleCount, voiceCount = 4410, 32

local function tone(index)
  return math.sin(index / 10) / 100
end

local function corsacTone(corsac, assets)
  corsac.audio.setHeadless(true)
  local samples = {}
  for i = 1, sampleCount do
    samples[i] = tone(i)
  end
  return assets:sound(samples)
end

local function loveSources()
  require("love.sound")
  require("love.audio")
  local data, sources = love.sound.newSoundData(sampleCount, 44100, 16, 1), {}
  for i = 1, sampleCount do
    data:setSample(i - 1, tone(i))
  end
  for i = 1, voiceCount do
    sources[i] = love.audio.newSource(data)
  end
  return sources
end

calculated("sounds", "1,000 sounds stopped and played", 1000, "Source:play", function(corsac, assets)
  local sound, voices = corsacTone(corsac, assets), {}
  return meanOf(function(i)
    local slot = i % voiceCount + 1
    if voices[slot] then
      voices[slot]:stop()
    end
    voices[slot] = sound:play({ pitch = 1 + slot / 100 })
    return voices[slot]:pitch()
  end)
end, function()
  local sources = loveSources()
  return meanOf(function(i)
    local slot = i % voiceCount + 1
    sources[slot]:stop()
    sources[slot]:setPitch(1 + slot / 100)
    sources[slot]:play()
    return sources[slot]:getPitch()
  end)
end)

local function changing(voices)
  return meanOf(function(i)
    local voice = voices[i % voiceCount + 1]
    voice:setVolume(i % 10 / 10)
    voice:setPitch(1 + i % 7 / 10)
    return voice:isPlaying() and 50 or 0
  end)
end

calculated("voices", "2,000 changes of volume and pitch", 2000, "setVolume, setPitch", function(corsac, assets)
  local sound, voices = corsacTone(corsac, assets), {}
  for i = 1, voiceCount do
    voices[i] = sound:play({ loop = true })
  end
  return changing(voices)
end, function()
  local sources = loveSources()
  for _, source in ipairs(sources) do
    source:setLooping(true)
    source:play()
  end
  return changing(sources)
end)
