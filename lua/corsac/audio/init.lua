-- What all voices share: volumes, groups, the listener and the output.

local clip = require("corsac.audio.clip")

---@class corsac.Listener
---@field position? corsac.Vec3Like|corsac.Vec2Like the origin if left out
---@field forward? corsac.Vec3Like -Z if left out
---@field up? corsac.Vec3Like +Y if left out

---The mix as a whole. A voice's volume is multiplied by its group's and by the master volume.
---@class corsac.audio
---@field Sound corsac.Sound makes sounds without an `assets`
---@field Music corsac.Music likewise music
---@field SampleQueue corsac.SampleQueue makes queues of samples
---@field Microphone corsac.Microphone records sound
---@field sampleRate integer the mix is stereo at this rate
---@field maxVoices integer with this many voices, a new one replaces the oldest sound that does not loop
---@cpp namespace audio <corsac/audio.hpp>
local audio = {
  Sound = clip.Sound,
  Music = clip.Music,
  SampleQueue = clip.SampleQueue,
  Microphone = require("corsac.audio.microphone"),
  sampleRate = 48000,
  maxVoices = 128,
}

---Places the ears that hear voices with a position.
---@param listener? corsac.Listener
function audio.setListener(listener) end

---Where the listener is, and which way it faces.
---@return {position: corsac.Vec3, forward: corsac.Vec3, up: corsac.Vec3}
function audio.listener() end

---Multiplies the volume of every voice.
---@param volume number the master volume, 0 to 16
function audio.setVolume(volume) end

---The master volume.
---@return number
function audio.volume() end

---A group exists from the first time that it is named.
---@param group string
---@param volume number 0 to 16
function audio.setGroupVolume(group, volume) end

---The volume of a group, which is 1 until it is set.
---@param group string
---@return number
function audio.groupVolume(group) end

---Filters the group's voices, and those started in it later.
---@param group string
---@param filter corsac.AudioFilter
function audio.setGroupFilter(group, filter) end

---Ends `setGroupFilter`.
---@param group string
function audio.clearGroupFilter(group) end

---Gives a reverb to the group's voices, and to those started in it later.
---@param group string
---@param reverb? corsac.Reverb
function audio.setGroupReverb(group, reverb) end

---Ends `setGroupReverb`. What is ringing dies away.
---@param group string
function audio.clearGroupReverb(group) end

---Replaces the effects of the group's voices, and of those started in it later.
---@param group string
---@param effects corsac.AudioEffects
function audio.setGroupEffects(group, effects) end

---Ends `setGroupEffects`. An echo dies away.
---@param group string
function audio.clearGroupEffects(group) end

---Holds the group's voices, and those started in it later, until `resumeGroup`.
---@param group string
function audio.pauseGroup(group) end

---Ends `pauseGroup`.
---@param group string
function audio.resumeGroup(group) end

---Ends every voice of a group for good.
---@param group string
---@param seconds? number of fading out; 0 if left out
function audio.stopGroup(group, seconds) end

---Ends every voice for good.
---@param seconds? number of fading out; 0 if left out
function audio.stopAll(seconds) end

---How many of the `maxVoices` are in use.
---@return integer count of the voices that are playing or paused
function audio.voiceCount() end

---The names of the devices that can record. A headless run has none.
---@return string[]
---@cpp calls audio::microphones <corsac/microphone.hpp>
function audio.microphones() end

---Cuts off every voice, forgets volumes, effects, listener and unread samples, and closes the device until needed.
function audio.reset() end

---Mixes to memory instead of a device. Headless runs and `corsac test` do so without being asked.
---@param headless boolean
function audio.setHeadless(headless) end

---Whether sound is mixed to memory, and not to a device.
---@return boolean
function audio.isHeadless() end

---Headless only: mixes the next `seconds`, as each frame of a headless run does.
---@param seconds number
function audio.advance(seconds) end

---Headless only: takes what was mixed since the last call. At most the last 10 s are kept.
---@return number[] samples left and right interleaved
function audio.read() end

return audio
