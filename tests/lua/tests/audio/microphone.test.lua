-- SDL's "disk" driver stands in for a microphone: it reads samples from a file, in real time.

local command = require("tests.support.command")
local test = require("corsac.test")

local prelude = [[
local audio = require("corsac.audio")
local function waitFor(microphone, seconds)
  for _ = 1, 3000 do
    if microphone:available() >= seconds then return end
    os.execute("sleep 0.01")
  end
end
]]

-- The driver's own format is 16 bits of mono at 44,100 Hz. These samples count up from 0.
local function ramp()
  local samples = {}
  for i = 0, 32767 do
    samples[i + 1] = string.char(i % 256, math.floor(i / 256))
  end
  return table.concat(samples)
end

local function gameOf(source)
  return command.folder({ ["main.lua"] = prelude .. source, said = ramp() })
end

local function run(folder, driver, ...)
  local env = { SDL_AUDIO_DRIVER = driver, SDL_AUDIO_DISK_INPUT_FILE = folder .. "/said" }
  local result = command.run({ "run", folder, ... }, { env = env })
  test.equal(result.status, 0, result.stderr)
  return result.stdout
end

test.it("records every sample in order, and keeps them after it stops", function()
  local folder = gameOf([[
    local microphone = audio.Microphone.new({ device = audio.microphones()[1] })
    print(#audio.microphones(), microphone:isRecording(), microphone:problem())
    waitFor(microphone, 0.05)
    local first = microphone:read()
    waitFor(microphone, 0.05)
    microphone:stop()
    local wrong, seconds = 0, microphone:available()
    local second = microphone:read()
    for i = 1, 4410 do
      wrong = wrong + ((first[i] or second[i - #first]) * 32768 == i - 1 and 0 or 1)
    end
    print(wrong, #second / 44100 == seconds, microphone:isRecording(), #microphone:read())
  ]])
  test.equal(run(folder, "disk"), "1\ttrue\tnil\n0\ttrue\tfalse\t0\n")
end)

test.it("converts to the rate and the channels that are asked for, and drops what is not read", function()
  local folder = gameOf([[
    local microphone = audio.Microphone.new({ sampleRate = 8000, channels = 2, keep = 0.05 })
    waitFor(microphone, 0.05)
    os.execute("sleep 0.1")
    print(#microphone:read(), microphone:sampleRate(), microphone:channels())
  ]])
  test.equal(run(folder, "disk"), "800\t8000\t2\n")
end)

test.it("says why it cannot record, and a headless run opens none", function()
  local folder = gameOf([[
    local microphone = audio.Microphone.new({ device = "the moon" })
    print(microphone:isRecording(), #microphone:read(), #audio.microphones(), microphone:problem())
  ]])
  test.equal(run(folder, "disk"), 'false\t0\t1\tthere is no microphone called "the moon"\n')
  test.includes(run(folder, "absent"), "false\t0\t0\tno microphone can be opened")
  test.equal(run(folder, "disk", "--headless"), "false\t0\t0\ta headless run has no microphone\n")
end)

test.it("a replay hears the same with no device", function()
  local folder = gameOf([[
    local microphone = audio.Microphone.new()
    waitFor(microphone, 0.02)
    local samples = microphone:read()
    print(audio.microphones()[1], microphone:isRecording(), #samples, samples[800] * 32768)
  ]])
  local recorded = run(folder, "disk", "--record", folder .. "/run")
  test.match(recorded, "\ttrue\t%d+\t799\n")
  test.includes(run(folder, "absent", "--replay", folder .. "/run", "--headless"), recorded)
end)

test.it("is LÖVE's RecordingDevice too", function()
  local folder = gameOf([[
    local device = require("love.audio").getRecordingDevices()[1]
    print(device:getData(), device:getSampleRate(), device:start(441000, 44100, 16, 1), device:isRecording())
    waitFor({ available = function() return device:getSampleCount() end }, 1000)
    local data = device:stop()
    print(data:getSampleRate(), data:getSample(999) * 32767, device:isRecording(), device:getSampleCount())
  ]])
  test.equal(run(folder, "disk"), "nil\t8000\ttrue\ttrue\n44100\t999\tfalse\t0\n")
end)

test.it("refuses options that are out of range", function()
  local new = require("corsac.audio").Microphone.new
  test.includes(test.errors(function() new({ channels = 3 }) end), "audio.Microphone.new: channels is 3")
  test.includes(test.errors(function() new({ keep = 1e9 }) end), "keep is 1000000000")
end)
