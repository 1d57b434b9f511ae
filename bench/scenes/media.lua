-- Video and audio effects. Sound is mixed to memory, so a frame's time includes what other threads do in a real game.

local videos = { name = "video", title = "100 videos of 192x108, each with a new picture", count = 100, cpuMs = 16 }

function videos.corsac(job, draw, assets)
  local audio, list = require("corsac.audio"), {}
  audio.setHeadless(true)
  for i = 1, job.count do
    list[i] = assets:video("../examples/video/bounce.ogv", { loop = true, sound = false })
    list[i]:seek(i % 4)
    list[i]:play()
  end
  return function()
    audio.advance(1 / list[1]:frameRate())
    for i, video in ipairs(list) do
      draw:sprite(video:texture(), 64 + 128 * (i % 10), 36 + 72 * math.floor((i - 1) / 10), 0, 2 / 3)
    end
  end
end

local effects = { name = "audio-effects", title = "1/60 s of 100 voices with every effect", count = 100, cpuMs = 16 }

function effects.corsac(job, draw, assets)
  local audio, samples = require("corsac.audio"), {}
  audio.setHeadless(true)
  for i = 1, 44100 do
    samples[i] = math.sin(i / 10) / 2
  end
  local sound, all = assets:sound(samples), {}
  for name in ("compressor distortion ringModulator equalizer chorus flanger echo"):gmatch("%a+") do
    all[name] = true
  end
  for _ = 1, job.count do
    sound:play({ loop = true, volume = 0.01, effects = all })
  end
  return function()
    audio.advance(1 / 60)
    draw:rect(10, 10, 4 * audio.voiceCount(), 50)
  end
end

return { videos, effects }
