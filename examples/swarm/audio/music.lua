-- Eight bars in A minor, as two loops of one length: a calm one, and drums and bass to lay over it.

local synth = require("audio.synth")

local tick = 0.12 -- a sixteenth note at 125 beats a minute
local bar = 16 * tick

-- Two bars each. The first note is the bass.
local chords = { { 45, 57, 60, 64, 71 }, { 41, 57, 60, 65, 67 }, { 38, 57, 62, 65, 69 }, { 40, 55, 59, 64, 67 } }
local arpeggio = { 2, 4, 5, 3, 4, 2, 5, 4, 3, 5, 4 }

local music = {}

---@return swarm.Track
function music.calm()
  local track = synth.track(8 * bar)
  for number, chord in ipairs(chords) do
    local start = (number - 1) * 2 * bar
    for voice = 1, 4 do
      track:add(synth.pad(chord[voice], 2.6 * bar), start - 0.3 * bar, 2.6 * bar, 0.2, voice % 2 * 0.8 - 0.4)
    end
    for step = 0, 15 do
      local note = synth.pluck(chord[arpeggio[step % #arpeggio + 1]] + 12, 8, 1.3, 2)
      local at, side = start + step * 2 * tick, step % 2 - 0.5
      track:add(note, at, 0.45, 0.26, side):add(note, at + 3 * tick, 0.3, 0.1, -side * 2)
    end
  end
  return track
end

---@return swarm.Track
function music.drive()
  local track = synth.track(8 * bar)
  for step = 0, 127 do
    local at, root = step * tick, chords[math.floor(step / 32) + 1][1]
    if step % 4 == 0 then
      track:add(synth.sweep(170, 46, 32, 11), at, 0.3, 1)
    else
      track:add(synth.pluck(root + (step % 8 == 7 and 12 or 0), 9, 3.2), at, tick, step % 4 == 2 and 0.5 or 0.33)
      track:add(synth.noise(1, 70), at, 0.06, step % 4 == 2 and 0.2 or 0.07, 0.3)
    end
    if step % 8 == 4 or step >= 125 then
      track:add(synth.noise(0.7, 17), at, 0.22, 0.5):add(synth.sweep(260, 175, 30, 26), at, 0.14, 0.3)
    end
  end
  return track
end

return music
