---One playing of a sound or of music. It plays on whether or not it is kept. Once it has ended, changes do nothing and
---it reports the defaults of `corsac.PlayOptions`.
---@class corsac.Voice
---@cpp class Voice <corsac/audio.hpp>
local Voice = { _kind = "voice" }
Voice.__index = Voice

---False while paused and after the end.
---@return boolean
function Voice:isPlaying() end

---Whether it is paused. One that has ended is not.
---@return boolean
function Voice:isPaused() end

---How far it has played.
---@return number seconds into the clip
function Voice:time() end

---Its own volume, before its group's and the master volume.
---@return number
function Voice:volume() end

---Its pitch, which is also its speed.
---@return number
function Voice:pitch() end

---From -1 (left) to 1 (right).
---@return number
function Voice:pan() end

---Whether it starts again at the end of its loop.
---@return boolean
function Voice:isLooping() end

---Where it is in the world, or nil if it is placed by its pan.
---@return corsac.Vec3?
function Voice:position() end

---Changes its volume, with no click.
---@param volume number 0 to 16
function Voice:setVolume(volume) end

---Moves the volume evenly to `volume`. A later `setVolume` or `fadeTo` takes over.
---@param volume number
---@param seconds number
function Voice:fadeTo(volume, seconds) end

---Changes its pitch and speed: 2 is an octave up.
---@param pitch number 0.01 to 16
function Voice:setPitch(pitch) end

---Moves it between the speakers. The pan is not used while it has a position.
---@param pan number -1 (left) to 1 (right)
function Voice:setPan(pan) end

---With the loop off, it plays on to the clip's end.
---@param loop boolean
function Voice:setLoop(loop) end

---Places it in the world, from where the listener hears it.
---@param position corsac.Vec3Like|corsac.Vec2Like
function Voice:setPosition(position) end

---Returns to placing it by its pan.
function Voice:clearPosition() end

---Filters it, beside any filter of its group.
---@param filter corsac.AudioFilter
function Voice:setFilter(filter) end

---Ends `setFilter`.
function Voice:clearFilter() end

---Gives it a reverb, beside any of its group.
---@param reverb? corsac.Reverb
function Voice:setReverb(reverb) end

---Ends `setReverb`. What is ringing dies away.
function Voice:clearReverb() end

---Replaces all its effects. They work beside those of its group.
---@param effects corsac.AudioEffects
function Voice:setEffects(effects) end

---Ends `setEffects`. An echo dies away.
function Voice:clearEffects() end

---Holds it until `resume`.
function Voice:pause() end

---Goes on from where `pause` held it.
function Voice:resume() end

---A time past the end is taken as the end.
---@param seconds number
function Voice:seek(seconds) end

---Ends it for good, after fading out for `seconds`.
---@param seconds? number 0 if left out
function Voice:stop(seconds) end

return Voice
