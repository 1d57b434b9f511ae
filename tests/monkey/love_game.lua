-- The random test of LÖVE's API, which is a game for LÖVE. Start it with tools/monkey.
-- luacheck: globals love

local api = require("love_api.list")
local calls = require("love_api.calls")
local dice = require("dice")
local journal = require("love_api.journal")

local root, seed, callCount, frameCount = unpack(love.arg.parseGameArguments(arg))
callCount, frameCount = assert(tonumber(callCount)), assert(tonumber(frameCount))

dice.seed(assert(tonumber(seed)))
require("files").write(root)
api.load(root)

function love.threaderror() end

for _, class in ipairs(require("sorted_keys")(api.makers)) do
  assert(require("love_api.pool").make(class))
end

local graphics, frames = {}, 0
for name, call in pairs(love.graphics) do
  graphics[name] = call
end

-- Much needs the window as its target, and room on the stack.
local function tidy()
  graphics.setCanvas()
  for _ = 1, graphics.getStackDepth() do
    graphics.pop()
  end
  graphics.reset()
end

local function present()
  journal.call("a frame ends", { n = 0 })
  tidy()
  graphics.present()
  love.event.clear()
  frames = frames + 1
end

-- For a while only the calls of a few modules and classes are made, so that each meets the state that the others leave.
while journal.serial < callCount do
  local chosen, theme = { ["love.graphics"] = dice.chance(0.4) }, {}
  for _ = 1, 3 do
    chosen[dice.pick(api.entries).owner] = true
  end
  for _, entry in ipairs(api.entries) do
    theme[#theme + 1] = chosen[entry.owner] and entry or nil
  end
  for _ = 1, 60 do
    calls.make(dice.pick(theme), dice.chance(0.35))
  end
  if frames < frameCount * journal.serial / callCount then
    present()
  elseif dice.chance(0.3) then
    tidy()
  elseif dice.chance(0.05) then
    collectgarbage()
  end
end

-- A short run leaves some out by chance. What still fails with right arguments needs a hint.
for _ = 1, 40 do
  for _, entry in ipairs(api.entries) do
    if entry.worked == 0 then
      tidy()
      calls.provide(entry.class)
      calls.make(entry, false)
    end
  end
end
present()

local working = 0
for _, entry in ipairs(api.entries) do
  working = working + math.min(entry.worked, 1)
  if entry.worked == 0 then
    journal.say("not covered: %s never worked (%s); add a hint in tests/monkey/love/", entry.name, entry.lastError)
  end
end
journal.say("seed %s: %d calls of LÖVE's API, %d faults; %d of %d functions worked; %d frames",
  seed, journal.serial, calls.faults, working, #api.entries, frames)
os.exit(calls.faults == 0 and working == #api.entries)
