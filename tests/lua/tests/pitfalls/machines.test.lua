-- Games on machines that are not like the developer's.

local command = require("tests.support.command")
local locale = require("tests.support.locale")
local system = require("tests.support.system")
local test = require("corsac.test")

local function run(folder, env)
  local result = command.run({ "run", folder }, { env = env })
  test.equal(result.status, 0, result.stderr)
  return result
end

local withDraw = [[
  local corsac = require("corsac")
  local draw = corsac.draw.new(nil, { headless = true, width = 4, height = 4 })
  local assets = corsac.assets.new(draw)
]]

test.it("under a decimal comma, shaders, colour tables and tracks load as they do without", function()
  local game = command.folder({
    ["a.glsl"] = "#define RED 0.2\nvoid surface(inout Surface s) { s.color = vec4(RED, 4.0e-1, .6f, 1.0); }",
    ["a.cube"] = "LUT_3D_SIZE 2\n" .. ("0.8 0.6 0.2\n"):rep(8),
    ["main.lua"] = withDraw .. [[
      assert(os.setlocale(os.getenv("COMMA_LOCALE"), "numeric"))
      local function show()
        draw:beginFrame()
        draw:rect(0, 0, 4, 4)
        draw:endFrame()
        print(select(3, draw:capturePixels()):byte(1, 3))
      end
      draw:setShader(assets:shader("a.glsl"))
      show()
      draw:setPost({ lut = assets:lut("a.cube") })
      show()
      print(2 * corsac.track.parse("corsac-track 1\nturn 4 2.5 ease none\n").blocks[1].curve)
    ]],
  })
  test.equal(run(game, locale.withComma({})).stdout, "51\t102\t153\n204\t153\t51\n5\n")
end)

test.it("a game with spaces and any letters in every path starts, requires, loads, saves and lists", function()
  local root = command.folder({
    ["mój lis 狐/żółw/größe.lua"] = "return 'module'",
    ["mój lis 狐/art é/ü 1.png"] = require("corsac.png").encode(3, 1, ("\255"):rep(12)),
    ["mój lis 狐/main.lua"] = withDraw .. [[
      local runs = (corsac.storage.load("слот 1") or {}).runs
      corsac.storage.save("слот 1", { runs = (runs or 0) + 1 })
      print(require("żółw.größe"), assets:image("art é/ü 1.png").width, corsac.storage.list()[1], runs)
    ]],
  })
  local game, home = root .. "/mój lis 狐", root .. "/Zoë Ó Sé"
  local data = system.windows and home .. "/.local/share" or ""
  test.equal(run(game, { HOME = home, XDG_DATA_HOME = data, LC_ALL = "C" }).stdout, "module\t3\tслот 1\tnil\n")
  test.equal(run(game, { HOME = home, XDG_DATA_HOME = data, LC_ALL = "C.UTF-8" }).stdout, "module\t3\tслот 1\t1\n")
  local identity = command.read(game .. "/.corsac-id"):match('"id": "(.-)"')
  test.includes(command.read(("%s/.local/share/corsac/%s/слот 1.json"):format(home, identity)), '"runs": 2')
end)

test.it("a byte-order mark changes no error in a shader, its includes or a text model", function()
  local function errors(mark)
    return run(command.folder({
      ["a.glsl"] = mark .. "void surface(inout Surface s) {\n  s.color = oops;\n}",
      ["b.glsl"] = mark .. '#include "a.glsl"',
      ["a.obj"] = mark .. "v 0 0 0\nv x 0 0\n",
      ["main.lua"] = withDraw .. [[
        print(select(2, pcall(assets.shader, assets, "a.glsl")))
        print(select(2, pcall(assets.shader, assets, "b.glsl")))
        print(select(2, pcall(assets.model, assets, "a.obj")))
      ]],
    })).stdout
  end
  local plain = errors("")
  test.match(plain, "a%.glsl:2: .*a%.glsl:2: .*a%.obj:2: ")
  test.equal(errors("\239\187\191"), plain)
end)

-- SDL's "disk" driver stands in for a sound card, and reports it unplugged when a write fails.
local everyAudioCall = system.sleepSource .. [[
  local audio = require("corsac.audio")
  local beep = audio.Sound.new(require("ffi").new("float[?]", 9600, 0.25), { sampleRate = 48000 })
  local loop = beep:play({ loop = true, position = { 1, 0, 0 } })
  local function finish(voice)
    for _ = 1, 6000 do
      if not voice:isPlaying() then return print("ended") end
      sleep(0.01)
    end
  end
  finish(beep:play())
  finish(beep:play())
  audio.setVolume(0.5) audio.setListener({ position = { 0, 1, 0 } })
  loop:setVolume(0.5) loop:setPitch(2) loop:setPosition({ 0, 0, 1 }) loop:fadeTo(1, 0.01) loop:seek(0.1)
  loop:pause()
  print(loop:isPaused(), audio.voiceCount())
  loop:resume() loop:setLoop(false)
  finish(loop)
]]

for driver, warning in pairs({ absent = "there is no audio device", disk = "the audio device has gone away" }) do
  local it = system.onLinux("a sound driver that can be changed while a game runs")
  it(("when %s, it warns once, calls stay valid, and a new device is taken up"):format(warning), function()
    local game = command.folder({ ["main.lua"] = everyAudioCall .. [[
      local ffi = require("ffi")
      ffi.cdef("int setenv(const char*, const char*, int);")
      ffi.C.setenv("SDL_AUDIO_DRIVER", "disk", 1)
      ffi.C.setenv("SDL_AUDIO_DISK_OUTPUT_FILE", "heard", 1)
      audio.reset()
      finish(beep:play())
    ]] })
    local result = run(game, { SDL_AUDIO_DRIVER = driver, SDL_AUDIO_DISK_OUTPUT_FILE = "/proc/self/clear_refs" })
    test.equal(result.stdout, "ended\nended\ntrue\t1\nended\nended\n")
    test.includes(result.stderr, warning)
    test.equal(select(2, result.stderr:gsub("corsac: ", "")), 1)
    test.truthy(command.read(game .. "/heard"):find("[^%z]"), "the new device got sound")
  end)
end
