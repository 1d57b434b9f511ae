-- Whose saves a game gets when it does not call setIdentity.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

-- A game that prints who saved last, and then saves as `owner`.
local function game(owner)
  return ([[
    local storage = require("corsac.storage")
    io.write((storage.load("progress") or {}).owner or "nobody", " ")
    storage.save("progress", { owner = arg[1] or %q })
  ]]):format(owner)
end

local function oldSave(owner)
  return ('{"format": "corsac-save", "version": 1, "data": {"owner": %q}}'):format(owner)
end

-- Runs a shell script among the files, and gives what it printed. Saves go to data/.
local function play(files, script)
  local folder = command.folder(files)
  local prelude = 'corsac() { "$CORSAC" "$@"; }; pack() { corsac pack "$1" -o "$2" >/dev/null; }\n'
  local env = { CORSAC = command.program, XDG_DATA_HOME = folder .. "/data" }
  local result = command.run({ "-ec", prelude .. script }, { program = "sh", folder = folder, env = env })
  test.equal(result.status, 0, result.stderr)
  return result.stdout, result.stderr
end

test.it("keeps games of one name apart, packed or not", function()
  local files = { ["fox/src/main.lua"] = game("fox"), ["racer/src/main.lua"] = game("racer") }
  test.equal(play(files, "corsac fox/src; corsac racer/src; corsac fox/src/main.lua"), "nobody nobody fox ")
  test.equal(play(files, [[
    pack fox/src a.corsac; pack racer/src b.corsac
    corsac a.corsac; corsac b.corsac; corsac fox/src; corsac b.corsac
  ]]), "nobody nobody fox racer ")
end)

test.it("keeps lone scripts and lupa projects apart, and writes nothing beside a script", function()
  local manifest = '{"name": "game"}'
  test.equal(play({
    ["a/play.lua"] = game("a"), ["b/play.lua"] = game("a"), ["a/other.lua"] = game("other"),
    ["c/lde.json"] = manifest, ["c/src/init.lua"] = game("c"),
    ["d/lde.json"] = manifest, ["d/src/init.lua"] = game("d"),
  }, [[
    for game in a/play.lua b/play.lua a/other.lua c d a/play.lua c/lde.json; do corsac $game; done; ls -A b
  ]]), ("nobody "):rep(5) .. "a c play.lua\n")
end)

test.it("follows a folder that is moved, updated, put on another disk or replaced", function()
  test.equal(play({ ["fox/main.lua"] = game("fox") }, [[
    corsac fox -- 1
    mv fox vixen; echo >>vixen/main.lua; corsac vixen -- 2
    cp -r vixen far; rm -r vixen; echo >>far/main.lua; corsac far -- 3
    mkdir next; cp far/main.lua next; rm -r far; mv next far; corsac far -- 4
    corsac far
  ]]), "nobody 1 2 3 4 ")
end)

test.it("follows a lone script that is edited, renamed or put on another disk", function()
  test.equal(play({ ["a/fox.lua"] = game("fox") }, [[
    corsac a/fox.lua -- 1
    sed -i '1i -- edited' a/fox.lua; corsac a/fox.lua -- 2
    cp a/fox.lua far.lua; rm a/fox.lua; corsac far.lua -- 3
    mv far.lua a/vixen.lua; corsac a/vixen.lua
  ]]), "nobody 1 2 3 ")
end)

system.onLinux("times of creation")("does not let a game that takes another's place overwrite its saves", function()
  test.match(play({ ["game/main.lua"] = game("fox"), ["next/main.lua"] = game("racer") }, [[
    corsac game; mv game fox; mv next game; corsac game; corsac fox; corsac game
  ]]), " fox racer $")
end)

test.it("gives a clone the saves, and a copy that has become another game none", function()
  local output, warnings = play({ ["fox/main.lua"] = game("fox"), ["racer.lua"] = game("racer") }, [[
    corsac fox
    mkdir other; cp -r fox other; corsac other/fox -- clone
    cp -r fox fox-next; echo >>fox-next/main.lua; corsac fox-next -- next
    cp -r fox racer; cp racer.lua racer/main.lua; corsac racer
    corsac fox; corsac fox-next; corsac racer; pack racer a.corsac; corsac a.corsac
  ]])
  test.equal(output, "nobody fox clone nobody clone next racer racer ")
  test.match(warnings, "copied from another game")
end)

test.it("ships a game that began as a copy with an identity of its own", function()
  for _, names in ipairs({ "a=my-fox b=my-racer", "a=game1 b=game2", "a=きつね b=たぬき" }) do
    test.equal(play({ ["fox.lua"] = game("fox"), ["racer.lua"] = game("racer") }, names .. [[

      corsac new $a >log; cp fox.lua $a/main.lua; sleep 0.05; cp -r $a $b; cp racer.lua $b/main.lua
      pack $a a.corsac; pack $b b.corsac; rm -r $a; pack $b c.corsac
      corsac a.corsac; corsac b.corsac; corsac c.corsac; corsac a.corsac
    ]]), "nobody nobody racer fox ", names)
  end
end)

test.it("ships a second checkout as the same game, which never overwrites the saves of another name", function()
  local output, warnings = play({ ["fox/main.lua"] = game("fox"), ["next.lua"] = game("next") }, [[
    corsac fox; git init -q fox; cp -r fox stable; cp next.lua stable/main.lua
    pack fox 1.corsac; pack stable 2.corsac; cmp fox/.corsac-id stable/.corsac-id
    export XDG_DATA_HOME=$PWD/player
    corsac 1.corsac; mv 1.corsac away.corsac; corsac 2.corsac; corsac away.corsac
  ]])
  test.equal(output, "nobody nobody fox fox ")
  test.match(warnings, "this is a copy of .*, and has its identity")
end)

test.it("gives every clone of a repository one identity, though nobody has committed it", function()
  test.equal(play({ ["1/fox/main.lua"] = game("1"), ["2/fox/main.lua"] = game("2"), ["3/fox/main.lua"] = game("3") }, [[
    release() {
      git init -q $1/fox; git -C $1/fox remote add origin $2
      pack $1/fox $1.corsac; corsac $1.corsac
    }
    release 1 git@example.org:me/fox.git; release 2 https://job:token@example.org/me/fox
    release 3 git@example.org:you/fox.git
  ]]), "nobody 1 nobody ")
end)

test.it("does not let a script that takes a renamed one's name overwrite its saves", function()
  test.match(play({ ["a.lua"] = game("fox"), ["next.lua"] = game("racer") }, [[
    corsac a.lua; mv a.lua fox.lua; cp next.lua a.lua; corsac a.lua; corsac fox.lua
    sed -i '1i -- edited' a.lua fox.lua; corsac a.lua; corsac fox.lua
  ]]), " fox racer fox $")
end)

test.it("follows a game that is edited and moved at once, downloaded again, or put into src", function()
  test.equal(play({ ["a/fox.lua"] = game("fox"), ["hen/main.lua"] = game("hen") }, [[
    corsac a/fox.lua -- 1
    mkdir b; sed -i '1i -- edited' a/fox.lua; mv a/fox.lua b; corsac b/fox.lua -- 2
    sed '1i -- again' b/fox.lua >"b/fox (1).lua"; corsac "b/fox (1).lua"
    corsac hen; mkdir hen/src; mv hen/main.lua hen/src; corsac hen/src
  ]]), "nobody 1 2 nobody hen ")
end)

test.it("keeps a player's saves when the game is renamed and packed again", function()
  test.equal(play({ ["fox/main.lua"] = game("fox") }, [[
    pack fox 1.corsac; mv fox vixen; echo >>vixen/main.lua; pack vixen 2.corsac
    export XDG_DATA_HOME=$PWD/player
    corsac 1.corsac -- first; corsac 2.corsac -- second; corsac 2.corsac
  ]]), "nobody first second ")
end)

test.it("keeps a player's saves when each release is packed from a checkout with no identity", function()
  test.equal(play({ ["1/fox/main.lua"] = game("first"), ["2/fox/main.lua"] = game("second"),
    ["racer/main.lua"] = game("racer") }, [[
    for source in 1/fox 2/fox racer; do pack $source game.corsac; corsac game.corsac; done
  ]]), "nobody first nobody ")
end)

test.it("finds the saves of the last version, from a folder whose name has the next", function()
  test.equal(play({ ["fox-1.0/play.lua"] = game("old"), ["fox-1.1/play.lua"] = game("new") },
    "corsac fox-1.0/play.lua; corsac fox-1.1/play.lua; corsac fox-1.0/play.lua"), "nobody old old ")
end)

test.it("needs no writing in the game's folder", function()
  -- Permissions do not stop root, and this stops anybody from writing there.
  test.equal(play({ ["fox/main.lua"] = game("fox"), ["fox/.corsac-draft/in/the.way"] = "" }, [[
    corsac fox -- 1; pack fox 1.corsac; mv fox vixen; corsac vixen -- 2; pack vixen 2.corsac
    test ! -e vixen/.corsac-id
    export XDG_DATA_HOME=$PWD/player
    corsac 1.corsac -- first; corsac 2.corsac
  ]]), "nobody 1 nobody first ")
end)

system.onLinux("times of creation")("copies 0.1.0's folder to each game that may own it, and keeps it", function()
  local files = { ["fox/src/main.lua"] = game("fox"), ["racer/src/main.lua"] = game("racer"), old = oldSave("old") }
  test.equal(play(files, [[
    mkdir -p data/corsac/src; cp old data/corsac/src/progress.json
    corsac racer/src; corsac fox/src; corsac racer/src; corsac fox/src
    cmp old data/corsac/src/progress.json
    sleep 0.1; mkdir -p later/src; cp old later/src/old.lua; cp fox/src/main.lua later/src; corsac later/src
    pack fox/src a.corsac; mkdir -p player/corsac; cp -r data/corsac/src player/corsac
    XDG_DATA_HOME=$PWD/player corsac a.corsac
  ]]), "old old racer fox nobody old ")
end)

test.it("keeps apart what packed games write, and keeps what they wrote under Corsac 0.1.0", function()
  local source = [[
    local file = io.open("notes")
    io.write(file and file:read("*a") or "nothing", " ")
    file = assert(io.open("notes", "w"))
    file:write(tostring(os.getenv("NOTE")))
    file:close()
  ]]
  local files = { ["a/fox/main.lua"] = source, ["b/fox/main.lua"] = source, ["data/corsac/fox/files/notes"] = "old" }
  test.equal(play(files, [[
    pack a/fox a.corsac; pack b/fox b.corsac
    NOTE=a corsac a.corsac --record run; NOTE=b corsac b.corsac
    NOTE=replayed corsac a.corsac --replay run --headless >log
    corsac a.corsac; corsac b.corsac
  ]]), "old old a b ")
end)

test.it("gives a game that names its folder exactly that one, which no other game takes", function()
  test.equal(play({
    ["named/main.lua"] = 'require("corsac.storage").setIdentity("fox")' .. game("named"),
    ["fox/main.lua"] = game("fox"),
  }, "corsac named; corsac fox; corsac named; ls data/corsac/fox; ls -A named"),
    "nobody nobody named progress.json\nmain.lua\n")
end)

test.it("corsac new gives each game an identity, with no past", function()
  test.equal(play({ ["game.lua"] = game("fox"), ["data/corsac/fox/progress.json"] = oldSave("old") }, [[
    corsac new fox >log; cp game.lua fox/main.lua; cp fox/.corsac-id first; corsac fox; corsac fox
    cmp first fox/.corsac-id
    mv fox gone; corsac new fox >log; cp game.lua fox/main.lua; corsac fox
  ]]), "nobody fox nobody ")
end)

test.it("writes nothing for a game that does not save, a test or a replay", function()
  test.equal(play({
    ["idle/main.lua"] = 'local s = require("corsac.storage") s.load("a") s.list() s.folder() s.identity()',
    ["fox/main.lua"] = game("fox"),
    ["fox/tests/a.test.lua"] = 'require("corsac.test").it("saves", function() dofile("main.lua") end)',
  }, [[
    corsac idle; corsac test fox >log
    mkdir elsewhere; cp -r fox elsewhere; XDG_DATA_HOME=$PWD/other corsac elsewhere/fox --record run >log
    corsac fox --replay run --headless >log
    test ! -e data; find idle fox -name '.*'
  ]]), "")
end)

test.it("does not guess when the identity cannot be read", function()
  local _, errors = play({ ["fox/main.lua"] = game("fox"), ["fox/.corsac-id"] = "<<<<<<< HEAD" },
    "! corsac fox; test ! -e data")
  test.match(errors, "%.corsac%-id, which says whose saves are this game's, cannot be read")
end)
