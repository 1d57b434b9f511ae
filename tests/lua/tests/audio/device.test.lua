-- SDL's "disk" driver stands in for a sound card: it takes samples in real time and writes them to a file.

local command = require("tests.support.command")
local ffi = require("ffi")
local shared = require("tests.support.shared")
local test = require("corsac.test")

local prelude = [[
local audio = require("corsac.audio")
local function waitFor(voice)
  for _ = 1, 3000 do
    if not voice:isPlaying() then return print("ended") end
    os.execute("sleep 0.01")
  end
end
local samples = {}
for i = 1, 9600 do samples[i] = 0.25 end
local beep = audio.Sound.new(samples, { sampleRate = 48000, channels = 2 })
]]

local function run(source, driver, options)
  local folder = command.folder({ ["main.lua"] = prelude .. source, ["music"] = options and options.music })
  local env = { SDL_AUDIO_DRIVER = driver, SDL_AUDIO_DISK_OUTPUT_FILE = folder .. "/heard" }
  local result = command.run({ "run", folder, options and options.flag }, { env = env })
  test.equal(result.status, 0, result.stderr)
  result.warnings = select(2, result.stderr:gsub("corsac: ", ""))
  local file = io.open(env.SDL_AUDIO_DISK_OUTPUT_FILE, "rb")
  if file then
    local bytes = file:read("*a")
    file:close()
    result.heard, result.count = ffi.new("float[?]", #bytes / 4), #bytes / 4
    ffi.copy(result.heard, bytes, #bytes)
  end
  return result
end

test.it("plays to the device", function()
  local result = run("waitFor(beep:play())  os.execute('sleep 0.1')", "disk")
  test.deepEqual({ result.stdout, result.warnings }, { "ended\n", 0 })
  local loud = 0
  for i = 0, result.count - 1 do
    loud = loud + (math.abs(result.heard[i] - 0.25) < 0.002 and 1 or 0)
  end
  -- The resampler of a newer OpenAL rings for a frame longer.
  test.near(loud, 9600, 2)
end)

test.it("opens no device until something plays, nor when headless", function()
  test.equal(run("audio.setVolume(0.5)  audio.setListener({})  audio.stopAll()", "disk").heard, nil)
  test.equal(run("beep:play()  audio.advance(1)", "disk", { flag = "--headless" }).heard, nil)
end)

test.it("with no device, warns once and voices still end", function()
  local result = run("waitFor(beep:play())  waitFor(beep:play())", "absent")
  test.deepEqual({ result.stdout, result.warnings }, { "ended\nended\n", 1 })
  test.includes(result.stderr, "there is no audio device")
end)

test.it("only a headless mix can be advanced or read", function()
  local result = run("print(select(2, pcall(audio.advance, 1)), select(2, pcall(audio.read)))", "absent")
  test.match(result.stdout, "audio.advance: sound is going to a device.*audio.read: sound is going to a device")
end)

test.it("warns once when every voice is a loop", function()
  local source = "for _ = 1, 130 do last = beep:play({ loop = true }) end  print(last:isPlaying(), audio.voiceCount())"
  local result = run(source, "absent", { flag = "--headless" })
  test.deepEqual({ result.stdout, result.warnings }, { "false\t128\n", 1 })
end)

shared.it("music plays whole while the game is stalled", function()
  local source = "local voice = audio.Music.new('music'):play()  os.execute('sleep 1')  waitFor(voice)"
  local result = run(source, "disk", { music = shared.read("audio/bling3.mp3") })

  local audio = require("corsac.audio")
  audio.Music.new(shared.path("audio/bling3.mp3")):play()
  audio.advance(0.7)
  local expected = audio.read()
  local function onset(samples, i)
    while samples[i] == 0 do
      i = i + 1
    end
    return i
  end
  local shift = onset(result.heard, 0) - onset(expected, 1)
  test.less(#expected + shift, result.count)
  for i = onset(expected, 1), #expected do
    test.equal(result.heard[i + shift], expected[i])
  end
end)
