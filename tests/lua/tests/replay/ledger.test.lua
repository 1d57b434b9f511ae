-- The files that a recorded game reads and writes.

local command = require("tests.support.command")
local corsac = require("corsac")
local recording = require("tests.support.recording")
local test = require("corsac.test")

local red, blue = corsac.png.encode(1, 1, "\255\0\0\255"), corsac.png.encode(1, 1, "\0\0\255\255")

local function reader()
  return command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      print(require("module"), require("library"), dofile("done.lua"), loadfile("loaded.lua")(),
        io.lines("lines.txt")())
      print(io.open("opened.txt"):read("*a"), io.open("gone.txt") ~= nil, io.open("new.txt") ~= nil)
      corsac.run({
        start = function(self, assets)
          assets:image("image.png")
          self.loader = corsac.loader.new(assets)
          self.loader:image("later.png")
        end,
      }, { width = 4, height = 4, frames = 3 })]],
    ["module.lua"] = "return 1",
    ["target/library.lua"] = "return 1",
    ["done.lua"] = "return 1",
    ["loaded.lua"] = "return 1",
    ["lines.txt"] = "1",
    ["opened.txt"] = "1",
    ["gone.txt"] = "1",
    ["image.png"] = red,
    ["later.png"] = red,
  })
end

test.it("a replay names each file that differs, once, and plays on", function()
  local folder, moved = reader(), reader()
  local recorded = recording.cleanly(folder, { ".", "--headless", "--record", "run" })
  local same = recording.run(moved, { ".", "--headless", "--replay", folder .. "/run" })
  test.equal(same.stdout, recorded)
  test.falsy(same.stderr:find("looked for"), same.stderr)

  local edits = { ["main.lua"] = command.read(folder .. "/main.lua") .. " " }
  edits["image.png"], edits["later.png"] = blue, blue
  for _, name in ipairs({ "module.lua", "target/library.lua", "done.lua", "loaded.lua", "lines.txt", "opened.txt" }) do
    edits[name] = "return 2"
  end
  for name, bytes in pairs(edits) do
    command.write(folder .. "/" .. name, bytes)
  end
  os.rename(folder .. "/gone.txt", folder .. "/new.txt")
  local result = recording.run(folder, { ".", "--headless", "--replay", "run" })
  test.match(result, { status = 0, stdout = "2\t2\t2\t2\treturn 2\nreturn 2\tfalse\ttrue\n" })
  for name in pairs(edits) do
    test.includes(result.stderr, "--replay: " .. name .. " has changed")
  end
  test.includes(result.stderr, "gone.txt has gone")
  test.includes(result.stderr, "new.txt has appeared")
  test.equal(select(2, result.stderr:gsub("looked for", "")), 11)
end)

test.it("a replay reads what the recorded game did of the files that it changes, and leaves them alone", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac").storage
      local function read(path)
        local file, problem = io.open(path)
        return file and file:read("*a") or problem
      end
      local function write(path, mode, text)
        local file = assert(io.open(path, mode))
        file:write(text)
        file:close()
      end
      local best = tonumber(read("best.txt")) + 1
      write("best.new", "w", best)
      print(best, os.rename("best.new", "best.txt"), read("best.txt"), read("best.new"))
      write("log.txt", "a", best)
      print(read("log.txt"), os.remove("lock"))
      write("made.lua", "w", "return " .. best)
      print(require("made"), dofile("made.lua"), os.execute("echo " .. best .. " >told.txt"))
      local pipe = io.popen("echo " .. best .. " >piped.txt; cat best.txt; echo; echo more")
      print(pipe:read("*n"), pipe:read(), pipe:lines()(), pipe:read(), pipe:close())
      storage.save("folder", {})
      local own = storage.folder() .. "/own.txt"
      print(tonumber(read(own)))
      write(own, "w", best)
      io.output("out.txt")
      io.write(best)]],
    ["best.txt"] = "1",
    ["log.txt"] = "0",
  })
  local function everything()
    local line = "find . -type f ! -name run | sort | xargs tail"
    return command.run({ "-c", line }, { folder = folder, program = "sh" }).stdout
  end
  recording.cleanly(folder, { "." })
  command.write(folder .. "/lock", "")
  local recorded = recording.cleanly(folder, { ".", "--record", "run" })
  test.equal(recorded,
    "3\ttrue\t3\tbest.new: No such file or directory\n023\ttrue\n3\t3\t0\n3\t\tmore\tnil\ttrue\n2\n")
  recording.cleanly(folder, { "." })
  command.write(folder .. "/lock", "mine")
  local before = everything()
  test.equal(recording.cleanly(folder, { ".", "--replay", "run" }), recorded)
  test.equal(everything(), before)
end)
