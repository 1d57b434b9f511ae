-- The engine's side of love.audio. Its arguments have been checked.

---@class love.audio.Gains
---@field all? number
---@field low? number
---@field high? number

---@class love.audio.Route
---@field bus integer
---@field gains? love.audio.Gains

---@class love.audio.Settings
---@field volume number
---@field pitch number
---@field looping boolean
---@field position corsac.Vec
---@field velocity corsac.Vec
---@field direction corsac.Vec
---@field relative boolean
---@field minVolume number
---@field maxVolume number
---@field referenceDistance number
---@field maxDistance number
---@field rolloff number
---@field airAbsorption number
---@field innerAngle number
---@field outerAngle number
---@field outerVolume number
---@field outerHighGain number
---@field filter? love.audio.Gains
---@field routes? love.audio.Route[]

---@alias love.audio.Model "none"|"inverse"|"inverse-clamped"|"linear"|"linear-clamped"|"exponent"|"exponent-clamped"

---@class love.audio.NativeSource
---@cpp class love::Source <love/audio/source.hpp>
---@cpp key _audioSource
---@cpp prefix Source
local Source = { _kind = "source" }
Source.__index = Source

---@param decoder love.sound.NativeDecoder
---@param streamed boolean
---@return love.audio.NativeSource
function Source.ofFile(decoder, streamed) end

---@param path string
---@param streamed boolean
---@return love.audio.NativeSource
function Source.ofPath(path, streamed) end

---@param bytes ffi.cdata*
---@param sampleRate integer
---@param bitDepth integer
---@param channels integer
---@param size integer
---@return love.audio.NativeSource
---@cpp size bytes = size
---@cpp skip size
function Source.ofSamples(bytes, sampleRate, bitDepth, channels, size) end

---@param sampleRate integer
---@param bitDepth integer
---@param channels integer
---@param buffers integer
---@return love.audio.NativeSource
function Source.ofQueue(sampleRate, bitDepth, channels, buffers) end

---@param sources love.audio.NativeSource[]
---@return boolean
function Source.playAll(sources) end

---@param sources love.audio.NativeSource[]
function Source.pauseAll(sources) end

---@return number
function Source:bytes() end

---@param path string
function Source:follow(path) end

---@return love.audio.NativeSource
function Source:clone() end

---@return boolean
function Source:play() end

function Source:pause() end

function Source:stop() end

---@return boolean
function Source:isPlaying() end

---@return boolean
function Source:isActive() end

---@param frame number
function Source:seek(frame) end

---@return number
function Source:tell() end

---@return number
function Source:length() end

---@param settings love.audio.Settings
function Source:configure(settings) end

---@param volume number
function Source:setVolume(volume) end

---@param pitch number
function Source:setPitch(pitch) end

---@param looping boolean
function Source:setLooping(looping) end

---@param x number
---@param y number
---@param z number
function Source:setPosition(x, y, z) end

---@param x number
---@param y number
---@param z number
function Source:setVelocity(x, y, z) end

---@param x number
---@param y number
---@param z number
function Source:setDirection(x, y, z) end

---@param bytes ffi.cdata*
---@param size integer
---@return boolean
---@cpp size bytes = size
---@cpp skip size
function Source:queue(bytes, size) end

---@return integer
function Source:freeBuffers() end

---@class love.audio.Engine
---@cpp namespace love <love/audio/scene.hpp>
local engine = { Source = Source }

---@return integer
---@cpp calls love::activeSourceCount <love/audio/source.hpp>
function engine.activeSourceCount() end

---@param source love.audio.NativeSource
---@param block integer
---@cpp calls love::lendSource <love/audio/source.hpp>
---@cpp wide block
function engine.lendSource(source, block) end

---@param block integer
---@return love.audio.NativeSource?
---@cpp calls love::lentSource <love/audio/source.hpp>
---@cpp wide block
function engine.lentSource(block) end

---@cpp calls love::stopAllSources <love/audio/source.hpp>
function engine.stopAllSources() end

---@return number
---@cpp = love::space().volume
function engine.listenerVolume() end

---@return number
---@cpp = love::space().dopplerScale
function engine.dopplerScale() end

---@return love.audio.Model
---@cpp = love::space().distanceModel
function engine.distanceModel() end

---@return number x, number y, number z
---@cpp = love::space().position
function engine.listenerPosition() end

---@return number x, number y, number z
---@cpp = love::space().velocity
function engine.listenerVelocity() end

---@return number x, number y, number z
---@cpp = love::space().forward
function engine.listenerForward() end

---@return number x, number y, number z
---@cpp = love::space().up
function engine.listenerUp() end

---@param volume number
function engine.setListenerVolume(volume) end

---@param x number
---@param y number
---@param z number
function engine.setListenerPosition(x, y, z) end

---@param x number
---@param y number
---@param z number
function engine.setListenerVelocity(x, y, z) end

---@param forward corsac.Vec
---@param up corsac.Vec
function engine.setListenerOrientation(forward, up) end

---@param scale number
function engine.setDopplerScale(scale) end

---@param model love.audio.Model
function engine.setDistanceModel(model) end

---@param effect string
---@return string[]
function engine.effectParameters(effect) end

---@param bus integer
---@param effect string
---@param parameters table<string, number>
---@param volume number
---@return boolean
function engine.setBus(bus, effect, parameters, volume) end

return engine
