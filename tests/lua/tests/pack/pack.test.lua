-- What `corsac pack` writes, and what it refuses to.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local ending = system.windows and ".exe" or ""

local function shell(line, folder)
  local result = command.run({ "-c", line }, { program = "bash", folder = folder, env = { CORSAC = command.program } })
  test.equal(result.status, 0, line .. ": " .. result.stderr)
  return result.stdout
end

-- Starts a packed game by its name with no ending, and gives what it prints.
local function play(program, folder, ...)
  local result = command.run({ ... }, { program = program .. ending, folder = folder })
  return result.stdout .. result.stderr
end

local function pack(folder, output, game)
  return command.run({ "pack", game or "fox", "-o", output }, { folder = folder })
end

local function packs(...)
  local result = pack(...)
  test.equal(result.status, 0, result.stderr)
  return result
end

local function snapshot(folder)
  return shell("find . -printf '%p %y\\n' -type f -exec cksum {} + | sort", folder)
end

-- It must also leave the folder exactly as it was.
local function refuses(reason, folder, ...)
  local before = snapshot(folder)
  local result = pack(folder, ...)
  test.notEqual(result.status, 0)
  test.includes(result.stderr, reason)
  test.equal(snapshot(folder), before)
end

local function listing(folder)
  packs(folder, "out.corsac")
  return shell("unzip -Z1 out.corsac | grep -v game.json | tr '\\n' ' '", folder)
end

local function fox(files)
  files = files or {}
  files["fox/main.lua"] = files["fox/main.lua"] or "print('yip', ...)"
  return command.folder(files)
end

local shipped = fox()
local summary = packs(shipped, "deep/out")

test.it("makes a folder that runs from anywhere, by a link too", function()
  test.includes(summary.stdout, "Packed 1 file")
  test.includes(summary.stdout, "Players start deep/out/fox")
  test.equal(summary.stderr, "")
  local names = system.windows and "fox.exe\ngame.corsac\nlicences\n" or "fox\ngame.corsac\nlib\nlicences\n"
  test.equal(shell("LC_ALL=C ls deep/out -I '*.dll'", shipped), names)
  local elsewhere = command.folder()
  shell(("cp -r %s/deep/out 'é 日本' && ln -s 'é 日本/fox' link"):format(command.quote(shipped)), elsewhere)
  local program = system.windows and "é 日本/fox" or "./link"
  test.equal(play(program, elsewhere, "--headless", "--", "a", "b c"), "yip\ta\tb c\n")
  test.includes(play(program, elsewhere, "--info"), "(chosen)")
  shell("rm */game.corsac", elsewhere)
  test.includes(play(program, elsewhere), "game.corsac is missing; unpack or copy")
end)

system.onLinux("ldd")("loads its own libraries, but not those that a driver shares", function()
  local own = {}
  for name in shell("ldd deep/out/fox", shipped):gmatch("(%S+)%.so%S* => %S*/deep/out/lib/") do
    own[name] = true
    table.insert(own, name)
  end
  test.equal(#own, tonumber(shell("ls deep/out/lib | wc -l", shipped)))
  for _, name in ipairs({ "libopenal", "libsndfile", "libvorbis" }) do
    test.truthy(own[name], name)
  end
  -- Whatever this machine's Vulkan drivers need.
  local drivers = shell("ldd $(/sbin/ldconfig -p | grep -o '/.*/libvulkan.so.1' | head -1 | sed s/.so.1/*.so*/)")
  test.includes(drivers, "libstdc++")
  for name in drivers:gmatch("\t(%S+)%.so%S* =>") do
    -- OpenAL needs these two, and many desktops lack them. Drivers use only their oldest functions.
    test.truthy(not own[name] or name == "libbsd" or name == "libmd", name)
  end
  test.falsy(own.libpulse or own.libasound or own.libX11)
end)

system.onLinux("a distribution")("has a licence for each library, and for what is built in", function()
  local function licence(name)
    return command.read(shipped .. "/deep/out/licences/" .. name)
  end
  local notice = licence("README.txt")
  for library in shell("ls deep/out/lib", shipped):gmatch("[^\n]+") do
    test.includes(notice, "\n" .. library .. "\n")
    test.match(licence("shared/" .. library .. ".txt"), "^Source: the package %S+ %d")
  end
  test.equal(shell("ls deep/out/licences/shared | wc -l", shipped), shell("ls deep/out/lib | wc -l", shipped))
  for name in shell("cat deep/out/licences/{,shared/}*.txt", shipped):gmatch("common%-licenses/(%u[%w.-]*%w)") do
    -- One of them writes GPL-3.0 for GPL-3.
    test.greater(#licence("common-licenses/" .. name:gsub("(GPL%-%d)%.0$", "%1")), 1000)
  end
  test.includes(licence("common-licenses/LGPL-2.1"), "GNU LESSER GENERAL PUBLIC LICENSE")
  test.includes(licence("corsac.txt"), "MIT License")
  test.includes(licence("dejavu_sans.txt"), "Bitstream")
  test.includes(licence("open_sans.txt"), "Apache")
  test.includes(licence("backtrace.txt"), "Redistribution and use")
  test.includes(licence("glm.txt"), "G-Truc")
  test.includes(licence("glslang.txt"), "Khronos")
end)

test.it("makes a zip of the same files, and `corsac run` takes every form", function()
  packs(shipped, "out.zip")
  shell("unzip -q out.zip -d unzipped && diff -r unzipped deep/out", shipped)
  test.equal(play("unzipped/fox", shipped), "yip\n")
  for _, form in ipairs({ "out.zip", "unzipped", "unzipped/fox" .. ending, "unzipped/game.corsac" }) do
    test.equal(command.run({ "run", form }, { folder = shipped }).stdout, "yip\n", form)
    test.includes(pack(shipped, "again", form).stderr, "is packed already")
  end
  test.includes(command.run({ "out.zip", "--watch" }, { folder = shipped }).stderr, "no files to --watch")
end)

test.it("replaces its own folder, unless someone has added to it", function()
  local folder = fox()
  shell("mkdir fox/dist", folder)
  packs(folder, "fox/dist")
  shell("echo 'print(2)' >fox/main.lua", folder)
  test.includes(packs(folder, "fox/dist/").stdout, "Packed 1 file ", "the first result is not part of the game")
  test.equal(play("fox/dist/fox", folder) .. shell("LC_ALL=C ls -A fox", folder), "2\n.corsac-id\ndist\nmain.lua\n")
  shell("echo mine >fox/dist/licences/notes.txt", folder)
  refuses("holds licences/notes.txt, which pack did not put there", folder, "fox/dist")
end)

test.it("overwrites nothing that it did not make", function()
  local folder = fox({ ["mine/a.txt"] = "a", ["mine.zip"] = "b", ["mine.corsac"] = "c", ["file"] = "d" })
  shell("ln -s nowhere broken", folder)
  packs(folder, "archive.corsac")
  shell("mv archive.corsac other.zip", folder)
  for _, output in ipairs({ "mine", "mine.zip", "mine.corsac", "other.zip", "file", "fox", "." }) do
    refuses("exists, and pack did not make it", folder, output)
  end
  refuses(system.windows and "cannot write" or "exists, and pack did not make it", folder, "broken")
  refuses("is not a folder", folder, "file/out")
  refuses("the name after -o is empty", folder, "")
end)

system.onLinux("ulimit")("keeps the last result when it cannot finish", function()
  local folder = fox()
  packs(folder, "out.corsac")
  shell("head -c 300000 /dev/urandom >fox/noise", folder)
  local before = snapshot(folder)
  for output, kilobytes in pairs({ ["out.corsac"] = 100, ["new/out"] = 1000, ["out.zip"] = 1000 }) do
    local line = ("trap '' XFSZ; ulimit -f %d; ! $CORSAC pack fox -o %s 2>&1"):format(kilobytes, output)
    test.includes(shell(line, folder), "pack: cannot write " .. output .. " (File too large)")
    test.equal(snapshot(folder), before)
  end
end)

system.onLinux("signals")("cleans up when it is interrupted", function()
  local folder = fox()
  shell("head -c 30000000 /dev/urandom >fox/noise", folder)
  local before = snapshot(folder)
  local line = [[$CORSAC pack fox -o out 2>&1 &
    until compgen -G '.corsac-*' >/dev/null || ! kill -0 $!; do sleep 0.01; done; kill -TERM $!; ! wait $!]]
  test.includes(shell(line, folder), "it was interrupted")
  test.equal(snapshot(folder), before)
end)

system.onLinux("ldd")("asks no package manager", function()
  local folder = fox()
  shell("mkdir bin; ln -s $(command -v ldd) bin", folder)
  test.equal(shell("PATH=$PWD/bin $CORSAC pack fox -o out 2>&1 >/dev/null", folder), "")
  test.includes(shell("! PATH=/none $CORSAC pack fox -o out 2>&1", folder), "cannot run ldd")
end)

test.it("keeps the executable's name inside the folder", function()
  local folder = fox({ ["fox/lde.json"] = '{"name": "../up"}' })
  packs(folder, "out")
  test.equal(play("out/.._up", folder) .. shell("ls", folder), "yip\nfox\nout\n")
  local name = system.windows and "nul" or "lib"
  refuses('the executable cannot be called "' .. name, fox({ ["fox/lde.json"] = '{"name": "' .. name .. '"}' }), "out")
end)

test.it("gives the same bytes whenever it packs", function()
  local folder = fox({ ["fox/a"] = "a", ["fox/b"] = "b" })
  packs(folder, "1.corsac")
  shell("touch -d yesterday fox/*", folder)
  packs(folder, "2.corsac")
  shell("cmp 1.corsac 2.corsac", folder)
end)

test.it("leaves out hidden files, tests and what .corsacignore names", function()
  local rules = "# art\n*.xcf\n!keep.xcf\n/notes\nraw/\nart/**/*.psd\n!.config\n"
  for _, text in ipairs({ rules, "\239\187\191" .. rules:gsub("\n", " \r\n"), (rules:sub(7):gsub("\n", "\r")) }) do
    local files = { ["fox/.corsacignore"] = text }
    for path in ([[.git/HEAD .env .config a.lua~ tests/a.lua notes art/a.xcf art/keep.xcf art/notes art/raw/a
      art/a.psd art/b/c/a.psd art/tests/a b.psd raw]]):gmatch("%S+") do
      files["fox/" .. path] = ""
    end
    test.equal(listing(fox(files)), ".config art/keep.xcf art/notes art/tests/a b.psd main.lua raw ")
  end
  refuses("the entry file, main.lua, would be left out", fox({ ["fox/.corsacignore"] = "*.lua" }), "out")
  refuses("is not UTF-8 text", fox({ ["fox/.corsacignore"] = "\255\254a\0" }), "out")
end)

test.it("follows links, but not round in a circle", function()
  local folder = fox({ ["shared/a.txt"] = "a", ["fox/main.lua"] = "io.open('art/a.txt')" })
  shell("ln -s ../shared fox/art; ln -s nowhere fox/broken; mkfifo fox/pipe", folder)
  test.equal(listing(folder), "art/a.txt main.lua ")
  shell("rm fox/pipe; ln -s ../fox shared/back", folder)
  refuses("art/back leads back to a folder that holds it", folder, "out")
end)

test.it("refuses what an archive cannot hold, before it reads any of it", function()
  local folder = fox()
  shell("truncate -s 1025M fox/big", folder)
  test.includes(pack(folder, "out").stderr, "big is over the limit of 1 GiB")
  shell("truncate -s 1G fox/big fox/big{2,3,4}", folder)
  test.includes(pack(folder, "out").stderr, "over the limit of 4 GB")
  if not system.windows then
    refuses([[has a "\" in its path]], fox({ ["fox/a\\b"] = "" }), "out")
  end
  refuses("there is no game", command.folder({ ["fox/a.txt"] = "" }), "out")
end)
