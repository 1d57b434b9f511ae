-- The benchmark's command line.

local options = {}

local usage = [[
Usage: bench [OPTION...] [SCENE...]     every scene but the soaks, unless some are named
  --quick           a hundredth of the objects in a small picture, to check that the scenes work
  --seconds N       time each side of each scene for N seconds (default 1.2)
  --rounds N        let the sides take N turns each, and report the quickest of each (default 1)
  --corsac-only     leave LÖVE out
  --unchanged       only run LÖVE's side of each scene, on Corsac and on LÖVE
  --pictures DIR    save each side's first frame there as a PNG
  --font FILE       the font that both sides use (default: DejaVu Sans)
  --device NAME     Corsac's device, as in `corsac run`
  --validate        run Corsac with Vulkan validation
Scenes:
]]

local function refuse(problem)
  io.stderr:write("bench: ", problem, "; see --help\n")
  os.exit(2)
end

-- The working directory is now the benchmark's folder, but PWD still names the caller's.
local function absolute(path)
  return path:sub(1, 1) == "/" and path or (os.getenv("PWD") or ".") .. "/" .. path
end

function options.parse(words, scenes)
  local settings = {
    scenes = {},
    seconds = 1.2,
    rounds = 1,
    font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    corsacOptions = {},
  }
  local choices, named = {}, {}
  for _, scene in ipairs(scenes) do
    table.insert(choices, scene)
    if scene.group and scene == scene.group.scenes[#scene.group.scenes] then
      table.insert(choices, scene.group)
    end
  end
  for _, choice in ipairs(choices) do
    assert(not named[choice.name], "two scenes are named " .. choice.name)
    named[choice.name] = choice
  end

  while #words > 0 do
    local word = table.remove(words, 1)
    local function value()
      return table.remove(words, 1) or refuse(word .. " needs a value")
    end
    if word == "--help" or word == "-h" then
      io.write(usage)
      for _, choice in ipairs(choices) do
        print(("  %-17s %s"):format(choice.name, choice.title))
      end
      print(("  %-17s %s"):format("cpp", "The main features through C++ alone"))
      print(("  %-17s %s"):format("start", "An empty game: the time to its first frame, and its memory"))
      os.exit(0)
    elseif word == "start" or word == "cpp" then
      settings[word] = true
    elseif word == "--quick" then
      settings.quick = true
    elseif word == "--seconds" then
      settings.seconds = tonumber(value()) or 0
      if not (settings.seconds > 0 and settings.seconds <= 600) then
        refuse("--seconds needs a number above 0 and up to 600")
      end
    elseif word == "--rounds" then
      settings.rounds = tonumber(value()) or 0
      if not (settings.rounds >= 1 and settings.rounds <= 100 and settings.rounds % 1 == 0) then
        refuse("--rounds needs a whole number from 1 to 100")
      end
    elseif word == "--corsac-only" then
      settings.corsacOnly = true
    elseif word == "--unchanged" then
      settings.unchanged = true
    elseif word == "--pictures" or word == "--font" then
      settings[word:sub(3)] = absolute(value())
    elseif word == "--device" then
      table.insert(settings.corsacOptions, "--device=" .. value())
    elseif word == "--validate" then
      table.insert(settings.corsacOptions, word)
    else
      local choice = named[word] or refuse(("there is no scene or option %q"):format(word))
      for _, scene in ipairs(choice.scenes or { choice }) do
        table.insert(settings.scenes, scene)
      end
    end
  end
  if #settings.scenes == 0 and not (settings.start or settings.cpp) then
    settings.start, settings.cpp = not settings.unchanged, not settings.unchanged
    settings.isWhole = true
    for _, scene in ipairs(scenes) do
      settings.scenes[#settings.scenes + 1] = not scene.onRequest and scene or nil
    end
  end
  return settings
end

return options
