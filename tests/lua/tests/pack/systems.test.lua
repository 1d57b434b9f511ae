-- Packing for another system, on tiny stand-ins for the runtimes. tools/prove-pack runs the real ones.

local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

local mingw = "x86_64-w64-mingw32-"
local hasMingw = command.run({ "-c", "command -v " .. mingw .. "gcc" }, { program = "sh" }).status == 0
local it = test.skipIf(not hasMingw, "MinGW is not installed")

local function shell(line, folder)
  local result = command.run({ "-ec", (line:gsub("MINGW%-", mingw)) }, { program = "bash", folder = folder })
  test.equal(result.status, 0, line .. ": " .. result.stderr)
  return result.stdout
end

local kit = command.folder({
  ["main.c"] = [[
    volatile char stamp[1024] = "\177The stamp of a Corsac program\0" VERSION;
    int sound(void);
    int START(void) { return sound(); }
  ]],
  ["sound.c"] = "int sound(void) { return 0; }",
  ["module.c"] = "int sound(void); int luaopen_native(void) { return sound(); }",
  ["manifest"] = "<assembly>the manifest</assembly>",
  ["main.rc"] = '1 24 "manifest"\nNOTE CUSTOM { "kept" }\n',
  ["windows/licences/corsac.txt"] = "MIT",
  ["linux/licences/corsac.txt"] = "MIT",
  ["linux/lib/README"] = "",
})
if hasMingw then
  shell(([[
    MINGW-gcc -shared sound.c -o windows/Sound.dll
    MINGW-windres main.rc main.o
    MINGW-gcc -s -DSTART=main -DVERSION='"%s"' main.c main.o windows/Sound.dll -o windows/corsac.exe
    MINGW-gcc -DSTART=main -DVERSION='"0.0.9"' main.c windows/Sound.dll -o old.exe
    MINGW-gcc -shared sound.c -o helper.dll
    MINGW-gcc -shared module.c helper.dll -o native.dll
    cc -shared -nostdlib sound.c -o linux/lib/libsound.so.1 -Wl,-soname,libsound.so.1
    cc -nostdlib -DSTART=_start -DVERSION='"%s"' main.c linux/lib/libsound.so.1 -o linux/corsac \
      -Wl,-rpath,'/home/maker:$ORIGIN/lib:',--disable-new-dtags
    cc -shared -nostdlib sound.c -o native.so
  ]]):gsub("%%s", command.run({ "--version" }).stdout:match("Corsac (%S+)")), kit)
end

local function fox(files)
  files = files or {}
  files["fox/main.lua"] = ""
  local folder = command.folder(files)
  shell(("cp -r %s kit"):format(command.quote(kit)), folder)
  return folder
end

local function pack(folder, system, output)
  local options = { folder = folder, env = { CORSAC_RUNTIMES = "kit" } }
  return command.run({ "pack", "fox", "--for", system, "-o", output or "out" }, options)
end

local function packs(...)
  local result = pack(...)
  test.equal(result.status, 0, result.stderr)
  return result
end

local function refusal(folder, ...)
  local result = pack(folder, ...)
  test.equal(result.status, 1)
  test.equal(shell("ls -A", folder), "fox\nkit\n")
  return result.stderr
end

local function listing(folder)
  return shell("unzip -Z1 out/game.corsac | grep -v game.json | tr '\\n' ' '", folder)
end

it("gives Windows a program with the game's icon and version, the runtime's manifest and no console", function()
  local folder = fox({
    ["fox/corsac.json"] = '\239\187\191{"title": "Fox é", "version": "v1.20.3-beta", "publisher": "Den"}',
    ["fox/icon.png"] = corsac.png.encode(2, 1, "\255\0\0\255\0\0\255\255"),
    ["fox/.gitignore"] = "*.png",
  })
  local result = packs(folder, "windows")
  test.includes(result.stdout, "Players start out/fox.exe")
  test.equal(result.stderr, "")
  test.equal(shell("LC_ALL=C ls out", folder), "Sound.dll\nfox.exe\ngame.corsac\nlicences\n")
  test.includes(shell("MINGW-objdump -p out/fox.exe", folder), "(Windows GUI)")
  local script = shell("MINGW-windres -J coff -O rc out/fox.exe", folder)
  for _, text in ipairs({ "FILEVERSION 1, 20, 3, 0", '"ProductVersion", "v1.20.3-beta"', '"CompanyName", "Den"',
    '"ProductName", L"Fox \\351"', "1 24 /* RT_MANIFEST */", '"NOTE" "CUSTOM"' }) do
    test.includes(script, text)
  end
  test.equal(select(2, command.read(folder .. "/out/fox.exe"):gsub("the manifest", "")), 2, "the old copy and the new")
  -- A row through the middle of the smallest image, in blue, green, red and alpha, and the empty rows below it.
  local row = ("\0\0\255\255"):rep(8) .. ("\255\0\0\255"):rep(8)
  test.truthy(command.read(folder .. "/out/fox.exe"):find(("\0"):rep(4 * 16 * 4) .. row:rep(8), 1, true))
  packs(folder, "windows", "again")
  shell("cmp out/fox.exe again/fox.exe", folder)
  test.equal(command.run({ "run", "out/fox.exe" }, { folder = folder }).status, 0)
end)

it("says what is wrong with corsac.json or the icon", function()
  for reason, files in pairs({
    ['no field called "versoin"'] = { ["fox/corsac.json"] = '{"versoin": "1"}' },
    ['"version" is of type number; make it a string'] = { ["fox/corsac.json"] = '{"version": 1.10}' },
    ["correct the JSON"] = { ["fox/corsac.json"] = "{" },
    ["fox/icon.png"] = { ["fox/icon.png"] = "nothing" },
  }) do
    test.includes(refusal(fox(files), "windows"), reason)
  end
end)

it("gives Linux a zip whose program is executable, and looks for libraries only in lib", function()
  local folder = fox()
  test.equal(packs(folder, "linux", "out.zip").stderr, "")
  shell("unzip -q out.zip -d out", folder)
  test.equal(shell("find out -type f -executable; ls out/lib", folder), "out/fox\nlibsound.so.1\n")
  test.match(shell("objdump -p out/fox", folder), "RPATH +%$ORIGIN/lib\n")
end)

it("names a runtime that is missing, incomplete or of another version, and the remedy", function()
  for reason, line in pairs({
    ["there is no runtime for Windows in "] = "rm -r kit/windows",
    ["is of Corsac 0.0.9, and this is Corsac"] = "cp kit/old.exe kit/windows/corsac.exe",
    ["is damaged, or is no program for Windows"] = "truncate -s 2000 kit/windows/corsac.exe",
    ["needs Sound.dll, which is missing"] = "rm kit/windows/Sound.dll",
  }) do
    local folder = fox()
    shell(line, folder)
    local message = refusal(folder, "windows")
    test.includes(message, reason)
    test.includes(message, "run `./dev runtimes`")
  end
  local folder = fox()
  command.write(folder .. "/kit/new.c", "void* dlopen(const char*, int); int f(void) { return !dlopen(0, 1); }")
  shell("cc -shared kit/new.c -o fox/new.so", folder)
  test.includes(refusal(folder, "linux"), "new.so needs glibc 2.34, and a game for Linux must run on 2.28")
end)

local withAnyNames = test.skipIf(not hasMingw or command.windows, "it needs MinGW, and names that Windows forbids")

withAnyNames("refuses names that Windows forbids or takes for one", function()
  local files = {}
  for name in ("a:b why? aux.txt art/COM1 end. Art/x é É \255 console com10"):gmatch("%S+") do
    files["fox/" .. name] = ""
  end
  local folder = fox(files)
  local message = refusal(folder, "windows")
  for _, line in ipairs({ 'a:b has a ":"', 'why? has a "?"', "aux.txt has the name of a device", "art/COM1 has the",
    "end. ends in a dot", "Art and art differ only in letter case", "É and é differ", "\255 is not UTF-8" }) do
    test.includes(message, "\n  " .. line)
  end
  test.equal(select(2, message:gsub("\n  ", "")), 8)
  test.equal(packs(folder, "linux").stderr, "")
  test.includes(command.run({ "pack", "fox", "-o", "a.corsac" }, { folder = folder }).stderr, "Windows cannot have")
end)

it("packs each system's C libraries, and refuses a game that lacks one", function()
  local folder = fox()
  shell("cp kit/native.so fox", folder)
  test.includes(refusal(folder, "windows"), "Windows cannot load:\n  native.so is for Linux\n")
  shell("mv fox/native.so .; cp kit/native.dll fox; mv native.so kit", folder)
  test.includes(refusal(folder, "linux"), "Linux cannot load:\n  native.dll is for Windows\n")

  shell("cp kit/native.so fox", folder)
  test.includes(packs(folder, "linux").stdout, "for another system: native.dll\n")
  test.equal(listing(folder), "main.lua native.so ")
  test.includes(packs(folder, "windows").stderr, "native.dll needs helper.dll, which a player may lack")
  test.equal(listing(folder), "main.lua native.dll ")

  shell("cp kit/helper.dll fox; echo '!helper.dll' >fox/.corsacignore", folder)
  packs(folder, "linux")
  test.equal(packs(folder, "windows").stderr, "")
  shell("cmp out/helper.dll kit/helper.dll", folder)
end)
