-- Compares a frame of each example with its reference picture in tests/examples/pictures.

local command = require("tests.support.command")
local test = require("corsac.test")

local examples = {}

local root = "../../examples"

-- The references were drawn by lavapipe. On another processor it rounds a little differently, which moves a channel
-- by a step or two and flips a few pixels on edges.
function examples.compare(picture, name)
  test.matchesImage(picture, ("tests/examples/pictures/%s.png"):format(name), { tolerance = 3, share = 0.002 })
end

-- The pictures of the examples that need more than the default, which is one picture after half a second. A shot may
-- have a `name`, `arguments`, a `width` and `height`, and `play`: Lua that works the test's `game` before it is drawn.
local shots = {
  ["2d/batches.lua"] = { { play = "game:tap('down', 40)" } },
  ["2d/canvases.lua"] = { { play = "game:step(12)" } },
  ["2d/text.lua"] = { { width = 480, height = 270 } },
  ["3d/split_screen.lua"] = { { width = 480, height = 270 } },
  ["3d/painted_look"] = { {}, { name = "curved_noon", arguments = { "12", "curve", "text" } } },
  ["3d/post.lua"] = {
    { name = "grade", arguments = { "2" } },
    { name = "lut", arguments = { "3" } },
    { name = "bloom", play = "game:skip(20):tap('space'):skip(10)" },
    { name = "vignette", arguments = { "5" } },
    { name = "palette", arguments = { "6" } },
    { name = "shader", arguments = { "7" } },
  },
  ["data/threads"] = { { play = "game:skipUntil(function() return game.app.painted == 360 end, 1e7)" } },
  halfpipe = {
    { arguments = { "--demo", "2", "--seed", "1" }, play = "game:skip(300)" },
    { name = "retro", arguments = { "--demo", "--seed", "1", "--retro" }, play = "game:skip(300)", width = 144 },
  },
  -- A frame that is skipped still renders its reflection, so the walk to the first brazier is not drawn at all.
  lamplighter = { { play = "local app = game.app local draw = app.draw app.draw = false app:restart() "
    .. "game:tap('w', 120):skip(110):tap('a', 35):skip(120) app.draw = draw" } },
  loading = {
    { name = "waiting", play = "game:step(2)" },
    { play = "game:stepUntil(function() return game.app.level end)" },
  },
  ["love/planet"] = { { width = 192, height = 108 } },
  ["menus/settings.lua"] = { { play = "game:skip() game.app.ui:click('Settings') game:skip(3):tap('end'):skip(30)" } },
  platformer = { { play = "game:skip(2):tap('return'):skip(30):tap('right', 110):skip(220)" } },
  -- It shows the path of its saves, which differs in every run.
  ["storage/board.lua"] = { { play = "require('corsac').storage.folder = function() return '/saves' end" } },
  swarm = { { arguments = { "--demo" }, play = "game:skip(180)" } },
  ["terrain/planet.lua"] = { { width = 192, height = 108 } },
  wander = { { arguments = { "--tour" }, width = 192, height = 108 } },
}

-- An example finds its modules and assets in its own folder, so a test in a copy of that folder plays it.
local player = [[
  local test = require("corsac.test")
  test.it("is drawn", function()
    local game = test.game(%s, { width = %d, height = %d, arguments = { %s } })
    %s
    local file = assert(io.open("frame.rgba", "wb"))
    file:write((select(3, game:step():pixels())))
    file:close()
  end)
]]

local copy

local function draw(example, shot)
  if not copy then
    copy = command.folder()
    test.equal(os.execute(("cp -r %s/. %s"):format(root, command.quote(copy))), 0)
  end
  local folder, entry = example:match("^(.*)/([^/]*%.lua)$")
  folder = copy .. "/" .. (folder or example)
  local width, height, arguments = shot.width or 256, shot.height or 144, {}
  for i, argument in ipairs(shot.arguments or {}) do
    arguments[i] = ("%q"):format(argument)
  end
  os.execute("mkdir -p " .. command.quote(folder .. "/tests"))
  command.write(folder .. "/tests/frame.test.lua", player:format(
    entry and ("%q"):format(entry) or "nil", width, height, table.concat(arguments, ", "), shot.play or "game:skip(30)"
  ))
  local run = command.run({ "test", folder, "--filter", "frame.test.lua", "--validate" })
  test.equal(run.status, 0, run.stdout .. run.stderr)
  return { width, height, command.read(folder .. "/frame.rgba") }
end

-- The paths of the Lua examples. A folder with main.lua or lde.json is one example, and so is any other Lua file.
local function list()
  local find = assert(io.popen(("cd %s && find * -name '*.lua' -o -name lde.json"):format(root)))
  local files, folders, found = {}, {}, {}
  for path in find:lines() do
    local folder = path:match("^(.*)/main%.lua$") or path:match("^(.*)/lde%.json$")
    table.insert(folder and folders or files, folder or path)
  end
  find:close()
  for _, path in ipairs(files) do
    local inGame = false
    for _, folder in ipairs(folders) do
      inGame = inGame or path:sub(1, #folder + 1) == folder .. "/"
    end
    found[#found + 1] = not inGame and path or nil
  end
  table.move(folders, 1, #folders, #found + 1, found)
  table.sort(found)
  return found
end

local groups = {
  ["2d"] = "2d", ["3d"] = "3d", halfpipe = "games", lamplighter = "games", swarm = "games", terrain = "games",
  platformer = "games", wander = "games",
}

-- Declares a test for each picture of a group: "2d", "3d", "games" or "others".
function examples.declare(group)
  for _, example in ipairs(list()) do
    if (groups[example:match("^[^/]*")] or "others") == group then
      for _, shot in ipairs(shots[example] or { {} }) do
        local name = example:gsub("%.lua$", ""):gsub("/", "_") .. (shot.name and "_" .. shot.name or "")
        test.it(name .. " looks like its picture", function()
          examples.compare(draw(example, shot), name)
        end)
      end
    end
  end
end

return examples
