local Vec3 = require("corsac.math.vec3")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("audio")
local number, object = check.number, check.object

---One playing of a sound or of music. It plays on whether or not it is kept. Once it has ended, changes do nothing and
---it reports the defaults of `corsac.PlayOptions`.
---@class corsac.Voice
---@field package _voice number
local Voice = { _kind = "voice" }
Voice.__index = Voice

---@type any
local state = ffi.new("corsac_voice_state")

---@param voice corsac.Voice
---@param call string
---@return any
local function stateOf(voice, call)
  native.check(C.corsac_voice_get(object(voice, "_voice", call, "self"), state))
  return state
end

---False while paused and after the end.
---@return boolean
function Voice:isPlaying()
  return stateOf(self, "voice:isPlaying").isPlaying
end

---Whether it is paused. One that has ended is not.
---@return boolean
function Voice:isPaused()
  return stateOf(self, "voice:isPaused").isPaused
end

---How far it has played.
---@return number seconds into the clip
function Voice:time()
  return stateOf(self, "voice:time").time
end

---Its own volume, before its group's and the master volume.
---@return number
function Voice:volume()
  return stateOf(self, "voice:volume").volume
end

---Its pitch, which is also its speed.
---@return number
function Voice:pitch()
  return stateOf(self, "voice:pitch").pitch
end

---From -1 (left) to 1 (right).
---@return number
function Voice:pan()
  return stateOf(self, "voice:pan").pan
end

---Whether it starts again at the end of its loop.
---@return boolean
function Voice:isLooping()
  return stateOf(self, "voice:isLooping").isLooping
end

---Where it is in the world, or nil if it is placed by its pan.
---@return corsac.Vec3?
function Voice:position()
  return stateOf(self, "voice:position").hasPosition and Vec3.new(state.x, state.y, state.z) or nil
end

---Changes its volume, with no click.
---@param volume number 0 to 16
function Voice:setVolume(volume)
  local call = "voice:setVolume"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_set_volume(voice, number(volume, call, "volume")))
end

---Moves the volume evenly to `volume`. A later `setVolume` or `fadeTo` takes over.
---@param volume number
---@param seconds number
function Voice:fadeTo(volume, seconds)
  local call = "voice:fadeTo"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_fade_to(voice, number(volume, call, "volume"), number(seconds, call, "seconds")))
end

---Changes its pitch and speed: 2 is an octave up.
---@param pitch number 0.01 to 16
function Voice:setPitch(pitch)
  local call = "voice:setPitch"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_set_pitch(voice, number(pitch, call, "pitch")))
end

---Moves it between the speakers. The pan is not used while it has a position.
---@param pan number -1 (left) to 1 (right)
function Voice:setPan(pan)
  local call = "voice:setPan"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_set_pan(voice, number(pan, call, "pan")))
end

---With the loop off, it plays on to the clip's end.
---@param loop boolean
function Voice:setLoop(loop)
  local call = "voice:setLoop"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_set_loop(voice, check.boolean(loop, call, "loop")))
end

---Places it in the world, from where the listener hears it.
---@param position corsac.Vec3Like|corsac.Vec2Like
function Voice:setPosition(position)
  local call = "voice:setPosition"
  local voice = object(self, "_voice", call, "self")
  if type(position) == "nil" then
    check.wrong(position, call, "position", "a vector, or call clearPosition")
  end
  local x, y, z = check.vector(position, call, "position", 0, 0, 0)
  native.check(C.corsac_voice_set_position(voice, x, y, z))
end

---Returns to placing it by its pan.
function Voice:clearPosition()
  native.check(C.corsac_voice_clear_position(object(self, "_voice", "voice:clearPosition", "self")))
end

---Holds it until `resume`.
function Voice:pause()
  native.check(C.corsac_voice_pause(object(self, "_voice", "voice:pause", "self")))
end

---Goes on from where `pause` held it.
function Voice:resume()
  native.check(C.corsac_voice_resume(object(self, "_voice", "voice:resume", "self")))
end

---A time past the end is taken as the end.
---@param seconds number
function Voice:seek(seconds)
  local call = "voice:seek"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_seek(voice, number(seconds, call, "seconds")))
end

---Ends it for good, after fading out for `seconds`.
---@param seconds? number 0 if left out
function Voice:stop(seconds)
  local call = "voice:stop"
  local voice = object(self, "_voice", call, "self")
  native.check(C.corsac_voice_stop(voice, number(seconds, call, "seconds", 0)))
end

return Voice
