-- The tunes: four chords and a melody each, arranged over sixteen bars.

local synth = require("audio.synth")

local patches = {
  kick = { sine = 1, bend = 26, glide = 38, decay = 11 },
  snare = { noise = 0.8, sine = 0.5, bend = 7, glide = 30, decay = 17, cutoff = 0.8, sweep = 4 },
  hat = { noise = 1, decay = 70, cutoff = 1.1 },
  bass = { saw = 0.8, sine = 0.7, cutoff = 0.3, sweep = 16, decay = 3 },
  pluck = { square = 1, cutoff = 0.6, sweep = 14, decay = 10 },
  pad = { saw = 1, cutoff = 0.13, attack = 0.25, decay = 0.5 },
  lead = { saw = 0.8, square = 0.5, cutoff = 0.5, sweep = 1.5, decay = 1.2, attack = 0.008, bend = -1, glide = 45 },
}

local minor = { 0, 2, 3, 5, 7, 8, 10 }

-- Chords and notes count up the minor scale from 1, in hexadecimal. A chord lasts two bars. A melody has a sign for
-- each eighth: "-" holds the note and "." rests. A bass line has one for each sixteenth of a bar.
local tunes = {
  menu = { key = 45, tempo = 112, chords = "1637", bass = "1..1..1.1..1..8.", calm = true,
    melody = "5--3--5-8---7-5- 6--3--6-8---.... 7--5--7-a---9-8- 9--7--4-7---...." },
  coral = { key = 42, tempo = 140, chords = "6731", bass = "1.181.181.181.85",
    melody = "8-8a-8c-a-8-6-8- 9-9b-9c-b-9-7-9- a--c--e-c-a-c-a9 8--5--8-a-9-8-.." },
  glacier = { key = 47, tempo = 148, chords = "1647", bass = ".11..11..11..181",
    melody = "c--8--5-8-a-c-.. d--a--6-8-a-8-.. b--8--4-6-8-b-d- e--b--9-b-c-9-.." },
  neon = { key = 40, tempo = 132, chords = "1165", bass = "1181181118118118",
    melody = "8.8.a8.c-.b-a-9- 8.8.a8.c-.e-c-.. d.d.cd.f-.d-c-a- c.c.bc.e-.c-9-7-" },
  cinder = { key = 38, tempo = 158, chords = "1767", bass = "11.11.1.11.1.878",
    melody = "f-cf-cf-ecb-c-.. e-be-be-cb9-b-.. d-ad-ad-cda-8-a- b--c--e-b-9-e-.." },
}

local music = {}

---@param name string "menu", or a course's theme
---@return corsac.Sound
function music.compose(name)
  local tune = tunes[name]
  local tick = 15 / tune.tempo
  local song, notes = synth.buffer(256 * tick), {}
  local function play(patch, degree, octave, start, ticks, volume)
    local note = tune.key + minor[(degree - 1) % 7 + 1] + 12 * (octave + math.floor((degree - 1) / 7))
    local key = ("%s %d %d"):format(patch, note, ticks)
    notes[key] = notes[key] or synth.note(patches[patch], note, ticks * tick)
    synth.mix(song, notes[key], start * tick, volume)
  end

  local melody = tune.melody:gsub(" ", "")
  for at = 0, 255 do
    local chord = math.floor(at / 32) % 4 + 1
    local root, beat, second = tonumber(tune.chords:sub(chord, chord)), at % 16, at >= 128
    for voice = 0, at % 32 == 0 and 4 or -1, 2 do
      play("pad", (root + voice - 1) % 7 + 1, 1, at, 33, 0.11)
    end
    local bass = tonumber(tune.bass:sub(beat + 1, beat + 1), 16)
    if bass then
      play("bass", root + bass - 1, root > 4 and -1 or 0, at, 1, 0.42)
    end
    play("pluck", root + ({ 0, 4, 7, 2, 4, 9 })[at % 8 % 6 + 1], 1, at, 2, second and 0.09 or 0.17)

    if beat % (tune.calm and 8 or 4) == 0 then
      play("kick", 1, -1, at, 3, 0.8)
    end
    if not tune.calm and (beat % 8 == 4 or at % 128 > 124) then
      play("snare", 1, 1, at, 2, 0.36)
    end
    play("hat", 1, 0, at, 1, beat % 4 == 2 and 0.1 or 0.03)

    local sign, holds = melody:match("^(%x)(%-*)", at % 128 / 2 + 1)
    if second and at % 2 == 0 and sign then
      play("lead", tonumber(sign, 16), 1, at, 2 + 2 * #holds, 0.24)
      play("lead", tonumber(sign, 16), 1, at + 3, 2 + 2 * #holds, 0.07)
    end
  end
  return synth.finish(song)
end

return music
