-- Which files `corsac pack` takes, and what it says of the rest.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local withGit = system.onLinux("git")

-- The folder "home" inside `folder` is the user's.
local function shell(line, folder)
  local env = {
    CORSAC = command.program,
    HOME = folder .. "/home",
    XDG_CONFIG_HOME = folder .. "/home/.config",
    XDG_DATA_HOME = folder .. "/data",
  }
  return command.run({ "-ec", line }, { program = "bash", folder = folder, env = env })
end

local function succeeds(line, folder)
  local result = shell(line, folder)
  test.equal(result.status, 0, line .. ": " .. result.stderr)
  return result
end

-- `empty` lists more files, with blanks between them.
local function folderOf(files, empty)
  for path in (empty or ""):gmatch("%S+") do
    files[path] = ""
  end
  return command.folder(files)
end

-- Gives the archive's paths, and what `pack` printed.
local function packed(folder, game)
  local result = succeeds(("$CORSAC pack %s -o out.corsac"):format(game or "fox"), folder)
  return succeeds("unzip -Z1 out.corsac | grep -v game.json | tr '\\n' ' '", folder).stdout, result
end

withGit("leaves out what each of git's lists ignores, unless it is tracked", function()
  local folder = folderOf({
    ["repo/.gitignore"] = "*.key\n",
    ["repo/fox/.gitignore"] = "build/\n*.csv\n!kept.csv\n",
    ["repo/fox/art/.gitignore"] = "/draft.png\n",
    ["repo/fox/inner/.gitignore"] = "own\n",
    ["home/.config/git/ignore"] = "global.txt\n",
  }, [[repo/fox/main.lua repo/fox/a.key repo/fox/tracked.key repo/fox/build/a repo/fox/a.csv repo/fox/kept.csv
    repo/fox/art/draft.png repo/fox/art/b/draft.png repo/fox/art/b/é.key repo/fox/global.txt repo/fox/excluded.txt
    repo/fox/inner/own repo/fox/inner/shared]])
  succeeds("git init -q repo; cd repo; git init -q fox/inner; echo excluded.txt >.git/info/exclude", folder)
  local expected = "art/b/draft.png inner/shared kept.csv main.lua "
  test.equal(packed(folder, "repo/fox"), expected)
  succeeds("git -C repo add -f fox/tracked.key", folder)
  local listing, result = packed(folder, "repo/fox")
  test.equal(listing, expected .. "tracked.key ")
  test.includes(result.stdout, "ignored by git: a.csv, a.key, art/b/é.key, art/draft.png, build/, excluded.txt")
  test.includes(result.stdout, 'add a line such as "!/a.csv" to .corsacignore')
  test.includes(shell("PATH=/none $CORSAC pack repo/fox -o a.corsac", folder).stderr, "cannot run git")
end)

test.it("leaves out keys, and copies of code, with no help from git", function()
  local folder = folderOf({ ["fox/main (copy).lua"] = "", ["fox/main - Copy.lua"] = "" },
    "fox/main.lua fox/id_rsa fox/net/Key.pem fox/secrets.env fox/backup/main.lua fox/env.lua")
  local listing, result = packed(folder)
  test.equal(listing, "env.lua main.lua ")
  test.includes(result.stdout, "keys and passwords: id_rsa, net/Key.pem, secrets.env")
end)

withGit("follows .gitignore files with no repository, or in one that ignores the whole game", function()
  local folder = folderOf({
    ["fox/.gitignore"] = "*.key\r\nraw/\r\n",
    ["fox/a/.gitignore"] = "!b.key\n/c\n",
    [".gitignore"] = "fox/\n",
  }, "fox/main.lua fox/a.key fox/raw/a fox/a/a.key fox/a/b.key fox/a/c fox/c")
  test.equal(packed(folder), "a/b.key c main.lua ")
  succeeds("git init -q", folder)
  test.equal(packed(folder), "a/b.key c main.lua ")
  command.write(folder .. "/.gitignore", "/fox/*\n!/fox/main.lua\n")
  test.equal(packed(folder), "main.lua ")
end)

test.it("leaves out backups, dumped frames and recordings of any name", function()
  local folder = folderOf({ ["fox/main.lua"] = "require('corsac').run({})" }, [[fox/main.lua.bak fox/A.BAK fox/#a.lua#
    fox/a.lua.orig fox/a.blend1 fox/art/Thumbs.db fox/nohup.out fox/core fox/walk/0001.png fox/not.run]])
  succeeds("$CORSAC fox --headless --size 4x4 --frames 2 --record fox/level.png --frames-to fox/film", folder)
  local listing, result = packed(folder)
  test.equal(listing, "core main.lua not.run walk/0001.png ")
  test.includes(result.stdout, "  dumped frames: film/\n  recordings: level.png\n")
  test.equal(result.stderr, "")
  command.write(folder .. "/fox/.corsacignore", "!/film/\n!level.png\n")
  test.includes(packed(folder), "film/000001.png film/000002.png level.png")
end)

test.it("keeps what .corsacignore asks for, inside an ignored folder too", function()
  local folder = folderOf({
    ["fox/.gitignore"] = "build/\nmade/\n*.key\n",
    ["fox/.corsacignore"] = "!/build/maps/*.json\n!made/\n!/art/\n",
  }, "fox/main.lua fox/build/maps/a.json fox/build/maps/b fox/build/c fox/made/a fox/made/a.bak fox/art/a.key")
  test.equal(packed(folder), "build/maps/a.json made/a main.lua ")
end)

test.it("keeps an ignored asset that the game names, and asks about code and data", function()
  local folder = folderOf({
    ["fox/.gitignore"] = "build/\nkeys.lua\nlog.txt\n",
    ["fox/README.md"] = "Put your keys in .env",
    ["fox/main.lua"] = [[
      local BUILT = "build/" -- "build/comment.png"
      a:image("./build/atlas.png") a:sound(BUILT .. "yip" .. 2 .. ".ogg") a:image(("film/%06d.png"):format(i))
      io.open("log.txt", "a")
    ]],
  }, [[fox/build/atlas.png fox/build/comment.png fox/build/yip2.ogg fox/film/000001.png fox/keys.lua fox/log.txt
    fox/.env]])
  local listing, result = packed(folder)
  test.equal(listing, "README.md build/atlas.png build/yip2.ogg film/000001.png main.lua ")
  test.includes(result.stdout, "Packed because the game uses them:\n  dumped frames: film/000001.png\n  ignored by git")

  command.write(folder .. "/fox/main.lua", "pcall(require, 'keys')\nio.open('.env')\na:image('build/' .. x .. '.png')")
  result = shell("$CORSAC pack fox -o new.corsac || { test ! -e new.corsac; exit 7; }", folder)
  test.equal(result.status, 7)
  test.includes(result.stderr, "keys.lua (ignored by git): main.lua:1 names it")
  test.includes(result.stderr, ".env (hidden): main.lua:2 names it")
  test.includes(result.stderr, "build/atlas.png and 1 more (ignored by git): main.lua:3 builds names like build/*.png")
  command.write(folder .. "/fox/.corsacignore", "/keys.lua\n!/.env\n!/build/*.png\n")
  listing, result = packed(folder)
  test.equal(listing, ".env README.md build/atlas.png build/comment.png main.lua ")
  test.includes(result.stderr, "keys.lua (in .corsacignore): main.lua:1 names it")
end)

withGit("takes the packages that lde installed, though git ignores them", function()
  local folder = folderOf({
    ["fox/.gitignore"] = "/target/\nsecret.lua\n",
    ["fox/lde.json"] = '{"name": "fox", "dependencies": {"json": {"version": "1"}, "ui": {"path": "../ui"}}}',
    ["fox/src/init.lua"] = "print(require('json'), require('ui'))",
    ["cache/json/init.lua"] = "return require('utf' .. 8)",
    ["fox/target/utf8/init.lua"] = "return 'text'",
    ["ui/src/init.lua"] = "return 'ui'",
    ["ui/src/.gitignore"] = "notes\n",
  }, "fox/src/secret.lua fox/target/fox/secret.lua fox/target/lupa/init.lua ui/src/notes")
  succeeds("git init -q fox; ln -s ../../cache/json fox/target/json", folder)
  test.equal(packed(folder),
    ".corsac/packages/1/ui/init.lua lde.json src/init.lua target/json/init.lua target/utf8/init.lua ")
  test.equal(succeeds("$CORSAC out.corsac", folder).stdout, "text\tui\n")
end)

test.it("gives a lone script what it uses, and nothing else", function()
  local folder = folderOf({
    ["home/sketch.lua"] = [==[
      package.path = "vendor/?.lua;" .. package.path
      local lib, thing = require "lib", require("thing")
      --[[ require("old") ]]
      local level = require("levels." .. n)
      a:model([[models/ship.obj]]) a:model('b.gltf') a:shader("fx/a.glsl") dofile("caf\195\169.lua")
      for _, name in ipairs({ "fox", "hen" }) do a:image(name .. ".png") end
      a:sound(string.format("sounds/step%02d.wav", i)) io.lines("list.txt")
      print("Documents", "D" .. n, "see notes.txt")
    ]==],
    ["home/lib/init.lua"] = "return require(... .. '.part')",
    ["home/models/ship.obj"] = "mtllib the ship.mtl\nv 0.5 1.0 2\n",
    ["home/models/the ship.mtl"] = "map_Kd -s 1 1 1 ..\\paint\\hull.png\r\n",
    ["home/b.gltf"] = '{"buffers":[{"uri":"b%20c.bin"}]}',
    ["home/b c.bin"] = "",
    ["home/fx/a.glsl"] = '#include "noise.glsl"',
    ["home/list.txt"] = "maps/one.map\n",
  }, [[home/lib/part.lua home/lib/unused.txt home/vendor/thing.lua home/old.lua home/levels/1.lua home/levels/a.txt
    home/paint/hull.png home/fx/noise.glsl home/café.lua home/fox.png home/me.png home/sounds/step01.wav home/notes.txt
    home/sounds/diary.wav home/maps/one.map home/Documents/taxes.txt home/Documents/scan.png]])
  local listing, result = packed(folder, "home/sketch.lua")
  test.equal(listing, "b c.bin b.gltf café.lua fox.png fx/a.glsl fx/noise.glsl levels/1.lua lib/init.lua lib/part.lua "
    .. "list.txt maps/one.map models/ship.obj models/the ship.mtl paint/hull.png sketch.lua sounds/step01.wav "
    .. "vendor/thing.lua ")
  test.includes(result.stdout, "beside the script: Documents/, ")
  test.includes(result.stderr, "Documents/scan.png and 1 more (beside the script)")
  test.includes(result.stderr, "sketch.lua:6 builds names like *.png")
end)

test.it("finds names that follow a variable, or that a helper builds", function()
  local folder = folderOf({
    ["a/b.lua"] = [[
      a:image(here .. "/art/fox.png") dofile(here .. "/conf.lua") io.open(home .. "/notes.txt") io.open("level" .. n)
    ]],
    ["fox/main.lua"] = [[
      local function animation(folder) a:image(("%s/%06d.png"):format(folder, i)) end
      animation("walk") io.open(require("paths").maps .. arg[1])
    ]],
    ["fox/paths.lua"] = 'return { maps = "maps/" }',
  }, "a/art/fox.png a/conf.lua a/notes.txt a/level1 fox/walk/000001.png fox/film/000001.png shared/one")
  local listing, result = packed(folder, "a/b.lua")
  test.equal(listing, "art/fox.png b.lua conf.lua level1 ")
  test.includes(result.stderr, "notes.txt (beside the script)")
  succeeds("ln -s ../shared fox/maps", folder)
  test.equal(packed(folder), "main.lua maps/one paths.lua walk/000001.png ")
end)

test.it("leaves out an ignored save or a log that the game writes, and does not ask", function()
  local listing, result = packed(folderOf({
    ["fox/.gitignore"] = "save.txt\n",
    ["fox/main.lua"] = 'io.open("save.txt") io.open("save.txt", "w") io.output("debug.log")',
  }, "fox/save.txt fox/debug.log fox/main.lua_bak fox/main.lua.1"))
  test.equal(listing, "main.lua ")
  test.equal(result.stderr, "")
end)

test.it("takes a model's files from where its loader finds them", function()
  local folder = folderOf({
    ["a/b.lua"] = 'return "art/ship.obj"',
    ["a/art/ship.obj"] = "mtllib old.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    ["a/art/ship.mtl"] = "newmtl m\nmap_Kd C:\\me\\maps\\hull.png\nmap_Ke GLOW.png\n",
  }, "a/art/maps/hull.png a/art/textures/glow.png a/art/other.png")
  test.equal(packed(folder, "a/b.lua"), "art/maps/hull.png art/ship.mtl art/ship.obj art/textures/glow.png b.lua ")
end)

test.it("finds the modules that a lone script requires from a list", function()
  local source = "for _, name in ipairs({ 'menu', 'ui.hud' }) do require(name) end"
  test.equal(packed(folderOf({ ["a/b.lua"] = source }, "a/menu.lua a/ui/hud.lua a/other.lua"), "a/b.lua"),
    "b.lua menu.lua ui/hud.lua ")
end)

test.it("takes a main.lua in a home folder, on its desktop, or named by itself, as a lone script", function()
  for _, place in ipairs({ "home", "home/Desktop" }) do
    local folder = folderOf({ [place .. "/main.lua"] = "require('a')", [place .. "/a.lua"] = "" }, place .. "/taxes")
    if system.windows then
      command.write(folder .. "/home/NTUSER.DAT")
    end
    test.equal(packed(folder, place), "a.lua main.lua ")
  end
  test.equal(packed(folderOf({}, "mail/main.lua mail/letter.txt"), "mail/main.lua"), "main.lua ")
end)

system.onLinux("links to files")("follows a link out of the game only if the game uses it", function()
  local folder = folderOf({ ["fox/main.lua"] = "a:image('art/a.png') io.open('me/motto.txt')" },
    "shared/a.png shared/b.png shared/b.bak other/a home/motto.txt home/taxes.txt fox/.env")
  succeeds("cd fox; ln -s ../shared art; ln -s ../other .; ln -s ../home me; ln -s ../other/a key", folder)
  succeeds("ln -s .env fox/e", folder)
  local listing, result = packed(folder)
  test.equal(listing, "art/a.png art/b.png main.lua me/motto.txt ")
  test.includes(result.stdout, "through a link: e, key, me/taxes.txt, other/\n")
end)

test.it("warns of a file that the packed game cannot reach, and of one that the game writes", function()
  local source = "a:image('../a.png')\nlocal FILE = 'save.txt'\nio.open(FILE, 'w')"
  local _, result = packed(folderOf({ ["fox/main.lua"] = source }, "a.png fox/save.txt"))
  test.includes(result.stderr, "the packed game will lack ../a.png (main.lua:1)")
  test.includes(result.stderr, "the game writes save.txt (main.lua:3), and your copy was packed")
end)

test.it("says it in a few lines, however many files it leaves out", function()
  local folder = folderOf({}, "fox/main.lua")
  succeeds("cd fox; touch {1..3000}.bak", folder)
  local _, result = packed(folder)
  test.includes(result.stdout, ", and 2992 more\n")
  test.less(#result.stdout, 600)
end)
