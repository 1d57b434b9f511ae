-- Hints for love.audio, sound and video. docs/sanitizers.md has the format.

local dice = require("dice")
local given = require("love_api.given")
local pool = require("love_api.pool")

local function source()
  return pool.right("Source")
end

return {
  Source = function()
    local kind = dice.oneOf("static", "stream", "queue")
    return kind == "queue" and love.audio.newQueueableSource(8000, 16, 1) or love.audio.newSource("fox.wav", kind)
  end,
  SoundData = function()
    return love.sound.newSoundData(64, 8000, 16, 1)
  end,
  Decoder = function()
    return love.sound.newDecoder("fox.ogg")
  end,
  RecordingDevice = function()
    return love.audio.getRecordingDevices()[1]
  end,
  VideoStream = function()
    return love.video.newVideoStream("fox.ogv")
  end,
  Video = function()
    return love.graphics.newVideo("fox.ogv")
  end,

  ["love.video.newVideoStream"] = given("fox.ogv"),
  ["love.graphics.newVideo"] = given("fox.ogv"),
  ["love.audio.newSource"] = function()
    return dice.oneOf("fox.wav", "fox.ogg"), dice.oneOf("static", "stream")
  end,
  ["love.audio.newQueueableSource"] = given(8000, 16, 1, 4),
  ["love.audio.play"] = source,
  ["love.audio.setEffect"] = function()
    return "fox", { type = dice.oneOf("reverb", "echo", "chorus", "distortion", "equalizer"), volume = 0.5 }
  end,
  ["love.sound.newSoundData"] = given(64, 8000, 16, 1),
  ["love.sound.newDecoder"] = given("fox.ogg", 2048),
  ["Source:setFilter"] = given({ type = "lowpass", volume = 0.5, highgain = 0.5 }),
  ["Source:setEffect"] = given("fox", { type = "highpass", lowgain = 0.5 }),
  ["Source:queue"] = function()
    return love.sound.newSoundData(64, 8000, 16, 1)
  end,
}
