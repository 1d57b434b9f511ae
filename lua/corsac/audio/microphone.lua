---@class corsac.MicrophoneOptions
---@field device? string one of `audio.microphones()`; the system's choice if left out
---@field sampleRate? integer 44100 if left out
---@field channels? integer 1 (the default), or 2 for left and right interleaved
---@field keep? number seconds that may wait to be read, up to 600; older samples are dropped. 10 if left out

---Records from the moment that it is made until it is stopped or collected.
---@class corsac.Microphone
---@cpp class Microphone <corsac/microphone.hpp>
local Microphone = { _kind = "microphone" }
Microphone.__index = Microphone

---Starts to record. A player may have no microphone or refuse its use, so that is not an error: see `problem`.
---@param options? corsac.MicrophoneOptions
---@return corsac.Microphone
---@cpp name "audio.Microphone.new"
function Microphone.new(options) end

---False if it could not start, and after `stop`.
---@return boolean
function Microphone:isRecording() end

---Why it could not start, or nil if it did.
---@return string?
function Microphone:problem() end

---Its samples a second, in each channel.
---@return integer
function Microphone:sampleRate() end

---1 for mono, 2 for stereo.
---@return integer
function Microphone:channels() end

---How much sound waits to be read.
---@return number seconds
function Microphone:available() end

---Takes what it has recorded since the last call.
---@return number[] samples from -1 to 1, interleaved
function Microphone:read() end

---Closes the device. What it has recorded can still be read.
function Microphone:stop() end

return Microphone
