-- Times an empty game from the start of its process to its first finished frame, and reads its peak resident memory.

local clock = require("harness.clock")
local measure = require("harness.measure")
local process = require("harness.process")

local start = {}

local rounds = 9

local function sidesOf(settings)
  local corsac = { "env", arg[-1], "run", "corsac_empty.lua", "--headless", unpack(settings.corsacOptions) }
  local sides = { { name = "Corsac", words = corsac } }
  local function love(name, ...)
    table.insert(sides, { name = name, words = { "env", "SDL_VIDEODRIVER=offscreen", "love", "love_empty", ... } })
  end
  if not settings.corsacOnly then
    love("LÖVE as it comes")
    love("LÖVE without audio, joystick, physics and video", "audio", "sound", "joystick", "physics", "video")
  end
  local bare = { "env", process.program("bare_device") }
  table.insert(sides, { name = "Only opening a Vulkan device", words = bare, isFloor = true })
  return sides
end

-- Gives Corsac's, LÖVE's and then the floor's { name, ms, mib }, or nil and what went wrong.
function start.run(settings)
  local sides = sidesOf(settings)
  -- The sides take turns, so that a change in the machine's speed reaches all. Round 0 fills the caches.
  for round = settings.quick and 1 or 0, settings.quick and 1 or rounds do
    for _, side in ipairs(sides) do
      local began = clock.now()
      local succeeded, output = process.shell(side.words)
      local fields = process.fields(output)
      if not (succeeded and fields.drawnAt) then
        return nil, ("the empty game of %s failed:\n%s"):format(side.name, output)
      end
      side.times, side.peaks = side.times or {}, side.peaks or {}
      if round > 0 then
        side.times[round], side.peaks[round] = fields.drawnAt - began, fields.peakKiB
      end
    end
  end
  for _, side in ipairs(sides) do
    side.ms, side.mib = 1000 * measure.median(side.times), measure.median(side.peaks) / 1024
  end
  return sides
end

return start
