local audio = require("corsac.audio")
local command = require("tests.support.command")
local sound = require("tests.support.sound")
local test = require("corsac.test")

-- A MOD of two patterns of 8 rows, at 0.12 s a row. The first holds a note, and the second its octave and a jump to
-- itself. Its sample is a square wave of 32 bytes.
local function song()
  local function pattern(period, last)
    local note = string.char(math.floor(period / 256), period % 256, 0x10, 0)
    return note .. ("\0"):rep(7 * 16 - 4) .. last .. ("\0"):rep(1024 - 7 * 16 - 4)
  end
  local sample = ("\0"):rep(22) .. "\0\16\0\64\0\0\0\16"
  local header = ("\0"):rep(20) .. sample .. (("\0"):rep(29) .. "\1"):rep(30) .. "\2\0\0\1" .. ("\0"):rep(126) .. "M.K."
  return header .. pattern(428, "\0\0\13\0") .. pattern(214, "\0\0\11\1") .. ("\64"):rep(16) .. ("\192"):rep(16)
end

local low = 3546895 / 428 / 32
local folder = command.folder({ ["song.mod"] = song(), ["cut.mod"] = song():sub(1, 600) })

local function octaveHeard()
  local left = sound.settled(0.2)
  local first, second = sound.level(left, low), sound.level(left, 2 * low)
  test.greater(math.max(first, second), 0.1)
  return first > second and 1 or 2
end

test.it("a module plays its notes, as a sound and as music, and seeks", function()
  for _, clip in ipairs({ audio.Sound.new(folder .. "/song.mod"), audio.Music.new(folder .. "/song.mod") }) do
    test.near(clip:duration(), 16 * 0.12, 0.001)
    local voice = clip:play()
    test.equal(octaveHeard(), 1)
    voice:seek(1.3)
    test.equal(octaveHeard(), 2)
    sound.mix(0.5)
    test.falsy(voice:isPlaying())
  end
end)

test.it("looped music goes back to the song's own restart point", function()
  audio.Music.new(folder .. "/song.mod"):play({ loop = true })
  sound.mix(2)
  test.equal(octaveHeard(), 2)
end)

test.it("a module that is cut short is an error that names it", function()
  test.includes(test.errors(function() audio.Music.new(folder .. "/cut.mod") end), "cut.mod")
end)
