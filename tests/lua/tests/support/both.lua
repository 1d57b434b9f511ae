-- Runs one small program on LÖVE and on Corsac, and compares what its cases give.
--
--   both.test("love.math", [[
--     case("a seed", function() love.math.setRandomSeed(7) return love.math.random(), love.math.random(10) end)
--     case("a bad seed", function() return fails(love.math.setRandomSeed, "x") end)
--   ]])
--
-- both_program.lua says what `case` and `fails` do.

local command = require("tests.support.command")
local test = require("corsac.test")

local both = {}

local hasLove = not command.windows and os.execute("command -v love xvfb-run >/dev/null") == 0

-- Options:
--   window     { width, height }, and perhaps more of conf.lua's fields. Without it there is no window and no graphics.
--   audio      true for love.audio.
--   conf       Lua that may change `t`.
--   files      by relative path.
--   tolerance  of numbers, as a share of the larger of 1 and LÖVE's; 1e-6 by default.
--   levels     by which a channel of a picture may differ, out of 255; 2 by default.
--   pixels     how many of a picture's pixels may differ by more; 0 by default.
-- The last three may also be a case's third argument.
local function gameOf(program, options)
  local window = { "t.modules.window, t.modules.graphics = false, false" }
  if options.window then
    window = { ("t.window.vsync, t.window.width, t.window.height = 0, %d, %d"):format(unpack(options.window)) }
    for name, value in pairs(options.window) do
      table.insert(window, type(name) == "string" and ("t.window.%s = %s"):format(name, value) or "")
    end
  end
  local files = {
    ["conf.lua"] = ("function love.conf(t) t.identity = 'both' t.modules.audio = %s %s %s end"):format(
      options.audio or false,
      table.concat(window, " "),
      options.conf or ""
    ),
    ["main.lua"] = command.read("tests/support/both_program.lua"),
    ["cases.lua"] = program,
  }
  for name, content in pairs(options.files or {}) do
    files[name] = content
  end
  return command.folder(files)
end

-- Gives a list of { name, values, options } from one engine: "love" or "corsac".
function both.run(engine, program, options)
  options = options or {}
  local game, home = gameOf(program, options), command.folder()
  local env = { BOTH_RESULTS = home .. "/results", XDG_DATA_HOME = home, ALSOFT_DRIVERS = "null" }
  local run
  if engine == "corsac" then
    run = command.run({ game, "--headless" }, { env = env })
  elseif options.window then
    run = command.run({ "-a", "-s", "-screen 0 1280x1024x24 -nolisten tcp", "love", game }, {
      env = env,
      program = "xvfb-run",
    })
  else
    run = command.run({ game }, { env = env, program = "love" })
  end
  local results = loadfile(env.BOTH_RESULTS)
  -- Debian's OpenAL Soft sometimes aborts as LÖVE exits.
  if not results or engine == "corsac" and run.status ~= 0 then
    error(("%s ended with status %d:\n%s%s"):format(engine, run.status, run.stdout, run.stderr), 0)
  end
  return results()
end

local function show(value)
  if type(value) == "string" then
    return ("%q"):format(value:sub(1, 200))
  end
  return type(value) == "number" and ("%.10g"):format(value) or tostring(value)
end

local function pictureDifference(ours, theirs, limits)
  if ours.width ~= theirs.width or ours.height ~= theirs.height then
    return ("it is %dx%d, and LÖVE's %dx%d"):format(ours.width, ours.height, theirs.width, theirs.height)
  end
  local count, first = 0, nil
  for at = 1, #ours.rgba, 4 do
    local a, b = { ours.rgba:byte(at, at + 3) }, { theirs.rgba:byte(at, at + 3) }
    local most = 0
    for channel = 1, 4 do
      most = math.max(most, math.abs(a[channel] - b[channel]))
    end
    if most > limits.levels then
      local index = (at - 1) / 4
      count = count + 1
      first = first
        or ("(%d, %d) is %s, and LÖVE's %s"):format(
          index % ours.width, math.floor(index / ours.width), table.concat(a, " "), table.concat(b, " ")
        )
    end
  end
  return count > limits.pixels and ("%d pixels differ; %s"):format(count, first) or nil
end

local function difference(ours, theirs, path, limits)
  if type(ours) == "table" and type(theirs) == "table" then
    if ours.rgba and theirs.rgba then
      local found = pictureDifference(ours, theirs, limits)
      return found and path .. ": " .. found
    end
    for _, keys in ipairs({ theirs, ours }) do
      for key in pairs(keys) do
        local found = difference(ours[key], theirs[key], ("%s[%s]"):format(path, key), limits)
        if found then
          return found
        end
      end
    end
    return nil
  end
  local numbers = type(ours) == "number" and type(theirs) == "number"
  if ours == theirs or numbers and math.abs(ours - theirs) <= limits.tolerance * math.max(1, math.abs(theirs)) then
    return nil
  end
  return ("%s is %s, and LÖVE's %s"):format(path, show(ours), show(theirs))
end

-- As test.it, but skipped where LÖVE is not installed.
both.it = test.skipIf(not hasLove, "LÖVE is not installed")

-- Declares one test, which lists every case that differs. A case that raises an error fails on either engine.
function both.test(name, program, options)
  options = options or {}
  both.it(name, function()
    local theirs, ours = both.run("love", program, options), both.run("corsac", program, options)
    local problems = {}
    test.greater(#theirs, 0, "the cases")
    test.equal(#ours, #theirs, "the cases")
    for index, case in ipairs(theirs) do
      local limits = {}
      for limit, usual in pairs({ tolerance = 1e-6, levels = 2, pixels = 0 }) do
        limits[limit] = case.options[limit] or options[limit] or usual
      end
      local problem = case.raised and "LÖVE raised " .. case.raised
        or ours[index].raised
        or difference(ours[index].values, case.values, "result", limits)
      problems[#problems + 1] = problem and case.name .. ": " .. problem or nil
    end
    if #problems > 0 then
      error(table.concat(problems, "\n"), 0)
    end
  end)
end

return both
