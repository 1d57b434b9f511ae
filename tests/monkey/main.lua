-- Calls the whole API in random order, with right, wrong and extreme arguments. Start it with tools/monkey.

local root, seed, callCount, frameCount = ...
package.path = package.path .. ";" .. root .. "/src/runtime/script/?.lua"
require("annotations").read(root .. "/lua")
callCount, frameCount = assert(tonumber(callCount)), assert(tonumber(frameCount))

local api = require("api")
local calls = require("calls")
local corsac = require("corsac")
local dice = require("dice")
local files = require("files")
local hints = require("hints")
local journal = require("journal")
local pool = require("pool")
local values = require("values")

dice.seed(assert(tonumber(seed)))
corsac.storage.useTemporaryFolder()
corsac.audio.setHeadless(true)
files.write(root)
api.load()

-- For a while only the calls of a few source files are made, so that each meets the state that the others leave.
local theme, themeEnd = {}, 0

local function chooseTheme()
  local chosen = {}
  for _ = 1, 8 do
    chosen[dice.pick(api.entries).file] = true
  end
  theme, themeEnd = {}, pool.serial + 150
  for _, entry in ipairs(api.entries) do
    local share = entry.class == "corsac.Draw" and 0.4 or entry.class == "corsac.Assets" and 0.3 or 0.1
    theme[#theme + 1] = (chosen[entry.file] or dice.chance(share)) and entry or nil
  end
end

local function step()
  if pool.serial >= themeEnd then
    chooseTheme()
  end
  local entry = dice.pick(theme)
  if dice.chance(hints.weight(entry) / 3) then
    calls.make(entry, dice.chance(0.35), dice.chance(0.2))
  end
end

-- The engine's callbacks make calls too, from wherever the engine then is.
local depth = 0
function values.onCallback(result, ...)
  if depth < 2 and (select("#", ...) > 0 and type((...)) == "table" or dice.chance(0.02)) then
    depth = depth + 1
    local outer = pool.focus
    for _, given in ipairs({ ... }) do
      pool.focus = (pool.notes(given) or {}).class == "corsac.Draw" and given or pool.focus
    end
    for _ = 1, 40 do
      step()
    end
    pool.focus, depth = outer, depth - 1
  end
  return result
end

-- Keeps a Draw in use, and mostly inside a frame that has a camera.
local function direct()
  local notes = pool.notes(pool.focus)
  if not notes or notes.released or dice.chance(0.0003) then
    pool.focus = pool.any("corsac.Draw")
    if not pool.focus or pool.notes(pool.focus).released then
      pool.focus = calls.named("draw.new")
    end
  elseif not pool.right("corsac.Assets") then
    calls.named("assets.new")
  elseif not notes.inFrame and dice.chance(0.03) then
    calls.named("Draw:beginFrame")
    if dice.chance(0.5) then
      calls.named("Draw:setCamera")
    end
  elseif notes.inFrame and dice.chance(0.003) then
    -- A frame in a new state takes lavapipe as long as thousands of calls, so most are begun again without being ended.
    notes.inFrame = false
    if calls.tally.frames < frameCount * pool.serial / callCount then
      calls.named("Draw:endFrame")
    end
  elseif dice.chance(0.0003) then
    collectgarbage()
  end
end

-- A short run goes on until one of its frames has drawn something.
while pool.serial < callCount * (calls.tally.drawn > 0 and 1 or 4) do
  direct()
  step()
end

-- A short run leaves some out by chance. What still fails with right arguments needs a hint.
for round = 1, 200 do
  for _, entry in ipairs(api.entries) do
    if entry.worked == 0 then
      if round % 8 == 0 and entry.class and entry.class ~= "corsac.Draw" then
        calls.provide(entry.class)
      end
      -- What it needs first, as an action needs binding, is mostly in its own file.
      for _, other in ipairs(round > 2 and api.entries or {}) do
        if other.file == entry.file and other.key ~= "release" and dice.chance(hints.weight(other) / 3) then
          calls.make(other, false)
        end
      end
      calls.make(entry, false, true)
      for _ = 1, round > 2 and 20 or 0 do
        direct()
        step()
      end
    end
  end
end

local working = 0
for _, entry in ipairs(api.entries) do
  if entry.worked > 0 then
    working = working + 1
  else
    table.insert(api.problems, ("%s never worked in %d tries (%s)"):format(entry.name, entry.tried, entry.lastError))
  end
end
api.noteUnmet()
for _, problem in ipairs(api.problems) do
  journal.say("not covered: %s; annotate it, or add a hint to tests/monkey/hints.lua", problem)
end

local tally = calls.tally
journal.say("seed %s: %d calls, %d spoiled, %d worked, %d faults; %d of %d functions worked; %d frames, %d not empty",
  seed, pool.serial, tally.spoiled, tally.worked, tally.faults, working, #api.entries, tally.frames, tally.drawn)
table.sort(api.entries, function(a, b)
  return (a.seconds or 0) > (b.seconds or 0)
end)
for i = 1, os.getenv("MONKEY_COSTS") and #api.entries or 0 do
  local entry = api.entries[i]
  journal.say("%7.2f s %6d of %6d %s %s", entry.seconds or 0, entry.worked, entry.tried, entry.name, entry.lastError)
end
os.exit(tally.faults == 0 and #api.problems == 0 and tally.drawn > 0)
