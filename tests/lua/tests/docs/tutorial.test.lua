local command = require("tests.support.command")
local test = require("corsac.test")
local tutorial = require("tests.support.tutorial")
local watch = require("tests.support.watch")

local function template(name)
  return command.read("../../templates/game/" .. name)
end

local steps = tutorial.steps(template("game.lua"))

test.it("can be followed from the first command to the last, and the game runs after every change", function()
  local home, bin = command.folder(), command.folder()
  command.run({ "-s", command.program, bin .. "/corsac" }, { program = "ln" })
  local path = command.windows and "/usr/bin:/bin" or os.getenv("PATH")
  local env = { PATH = bin .. ":" .. path, XDG_DATA_HOME = home .. "/data" }
  local folder, printed = home, ""
  local function shell(line)
    local result = command.run({ "-c", line }, { program = "sh", folder = folder, env = env })
    test.equal(result.status, 0, line .. "\n" .. result.stdout .. result.stderr)
    test.falsy(result.stderr:find("corsac: "), line .. "\n" .. result.stderr)
    printed = printed .. result.stdout
  end

  -- Where the reader plays for a while and closes the window, this plays a few frames.
  local briefly = " --headless --size 160x90 --frames 20 --screenshot "
  for _, step in ipairs(steps) do
    if step.path then
      command.write(folder .. "/" .. step.path, step.text)
      shell("corsac run ." .. briefly .. "../edited.png")
    elseif step.line:find("^cd ") then
      folder = folder .. "/" .. step.line:sub(4)
    elseif step.line:find("--replay", 1, true) then
      shell(step.line .. (step.line:find("--headless", 1, true) and "" or " --headless"))
    elseif step.line:find("^corsac run") or step.line:find("^%.") then
      local line = command.windows and step.line:gsub("^%..*", '"$CORSAC_WINE_RUN" %0.exe') or step.line
      shell(line .. briefly .. "../" .. (step.line:match("%-%-(%l+)") or "packed") .. ".png")
    else
      shell(step.line)
    end
  end
  test.includes(printed, "2 passed, 0 failed")
  for _, name in ipairs({ "record", "end", "packed" }) do
    test.truthy(command.read(("%s/%s.png"):format(home, name)) == command.read(home .. "/edited.png"), name)
  end
end)

test.it("has only changes that a running game takes under --watch, with its state kept", function()
  local files, list = { ["game.lua"] = template("game.lua"), ["art.lua"] = template("art.lua") }, {}
  for _, step in ipairs(steps) do
    if step.path and not step.path:find("^tests/") then
      table.insert(list, ("{ %q, %q }"):format(step.path, step.text))
    end
  end
  files.steps = ("return { %s }"):format(table.concat(list, ", "))
  files["main.lua"] = [[
    local game, app = require("game"), require("driver").attach({})
    for _, name in ipairs({ "start", "update", "draw" }) do
      local drive = app[name]
      app[name] = function(self, ...)
        game[name](game, ...)
        drive(self, ...)
      end
    end
    require("corsac").run(app)
  ]]
  watch.play(files, function(driver, check)
    local game = require("game")
    game.score, game.fireflies = 1000, {}
    for _, step in ipairs(dofile("steps")) do
      local save = step[1] == "game.lua" and driver.save or driver.write
      save(step[1], step[2])
      -- However long a reload takes, no tumbleweed comes.
      local weeds = package.loaded.weeds or {}
      weeds.wait = math.huge
      driver.frames(2)
    end
    game.fox.y, game.fox.speedY = 200, 0
    for i = 1, 3 do
      game.fireflies[i] = { x = game.fox.x, y = 228, age = 0, phase = 0 }
    end
    driver.frames(1)
    check.equal(game.score, 1000 + 1 + 2 + 4)
    require("weeds").all = { { x = game.fox.x, y = 0, speed = 0, bounce = 0 } }
    driver.waitUntil("the fox is tumbled", function()
      return game.over
    end)
    check.equal(require("corsac").storage.load("record").best, game.score)
  end)
end)
