-- What all voices share: volumes, groups, the listener and the output.

local Vec3 = require("corsac.math.vec3")
local check = require("corsac.internal.check")
local clip = require("corsac.audio.clip")
local ffi = require("ffi")
local floats = require("corsac.internal.floats")
local native = require("corsac.internal.native")

local C = native.declare("audio")
local name, number = check.name, check.number

---@class corsac.Listener
---@field position? corsac.Vec3Like|corsac.Vec2Like the origin if left out
---@field forward? corsac.Vec3Like -Z if left out
---@field up? corsac.Vec3Like +Y if left out

---The mix as a whole. A voice's volume is multiplied by its group's and by the master volume.
---@class corsac.audio
---@field Sound corsac.Sound makes sounds without an `assets`
---@field Music corsac.Music likewise music
---@field sampleRate integer the mix is stereo at this rate
---@field maxVoices integer with this many voices, a new one replaces the oldest sound that does not loop
local audio = {
  Sound = clip.Sound,
  Music = clip.Music,
  sampleRate = 48000,
  maxVoices = 128,
}

local out = ffi.new("double[9]")
local checkListener = check.options({ "position", "forward", "up" })

---Places the ears that hear voices with a position.
---@param listener? corsac.Listener
function audio.setListener(listener)
  local call = "audio.setListener"
  local given = checkListener(listener, call)
  out[0], out[1], out[2] = check.vector(given.position, call, "position", 0, 0, 0)
  out[3], out[4], out[5] = check.vector(given.forward, call, "forward", 0, 0, given.forward and 0 or -1)
  out[6], out[7], out[8] = check.vector(given.up, call, "up", 0, given.up and 0 or 1, 0)
  native.check(C.corsac_audio_set_listener(out))
end

---Where the listener is, and which way it faces.
---@return {position: corsac.Vec3, forward: corsac.Vec3, up: corsac.Vec3}
function audio.listener()
  native.check(C.corsac_audio_listener(out))
  return {
    position = Vec3.new(out[0], out[1], out[2]),
    forward = Vec3.new(out[3], out[4], out[5]),
    up = Vec3.new(out[6], out[7], out[8]),
  }
end

---Multiplies the volume of every voice.
---@param volume number the master volume, 0 to 16
function audio.setVolume(volume)
  native.check(C.corsac_audio_set_volume(number(volume, "audio.setVolume", "volume")))
end

---The master volume.
---@return number
function audio.volume()
  native.check(C.corsac_audio_volume(out))
  return out[0]
end

---A group exists from the first time that it is named.
---@param group string
---@param volume number 0 to 16
function audio.setGroupVolume(group, volume)
  local call = "audio.setGroupVolume"
  native.check(C.corsac_audio_set_group_volume(name(group, call, "group"), number(volume, call, "volume")))
end

---The volume of a group, which is 1 until it is set.
---@param group string
---@return number
function audio.groupVolume(group)
  native.check(C.corsac_audio_group_volume(name(group, "audio.groupVolume", "group"), out))
  return out[0]
end

---Holds the group's voices, and those started in it later, until `resumeGroup`.
---@param group string
function audio.pauseGroup(group)
  native.check(C.corsac_audio_pause_group(name(group, "audio.pauseGroup", "group")))
end

---Ends `pauseGroup`.
---@param group string
function audio.resumeGroup(group)
  native.check(C.corsac_audio_resume_group(name(group, "audio.resumeGroup", "group")))
end

---Ends every voice of a group for good.
---@param group string
---@param seconds? number of fading out; 0 if left out
function audio.stopGroup(group, seconds)
  local call = "audio.stopGroup"
  native.check(C.corsac_audio_stop_group(name(group, call, "group"), number(seconds, call, "seconds", 0)))
end

---Ends every voice for good.
---@param seconds? number of fading out; 0 if left out
function audio.stopAll(seconds)
  native.check(C.corsac_audio_stop_all(number(seconds, "audio.stopAll", "seconds", 0)))
end

---How many of the `maxVoices` are in use.
---@return integer count of the voices that are playing or paused
function audio.voiceCount()
  native.check(C.corsac_audio_voice_count(out))
  return out[0]
end

---Cuts off every voice, forgets volumes, listener and unread samples, and closes the device until it is next needed.
function audio.reset()
  native.check(C.corsac_audio_reset())
end

---Mixes to memory instead of a device. Headless runs and `corsac test` do so without being asked.
---@param headless boolean
function audio.setHeadless(headless)
  native.check(C.corsac_audio_set_headless(check.boolean(headless, "audio.setHeadless", "headless")))
end

---Whether sound is mixed to memory, and not to a device.
---@return boolean
function audio.isHeadless()
  return C.corsac_audio_is_headless()
end

---Headless only: mixes the next `seconds`, as each frame of a headless run does.
---@param seconds number
function audio.advance(seconds)
  native.check(C.corsac_audio_advance(number(seconds, "audio.advance", "seconds")))
end

---Headless only: takes what was mixed since the last call. At most the last 10 s are kept.
---@return number[] samples left and right interleaved
function audio.read()
  native.check(C.corsac_audio_read())
  return floats.result()
end

return audio
