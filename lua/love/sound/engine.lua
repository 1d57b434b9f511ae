-- The engine's side of love.sound.

---@class love.sound.NativeDecoder
---@cpp class love::Decoder <love/sound/decoder.hpp>
---@cpp key _soundDecoder
---@cpp prefix Decoder
---@cpp fields sampleRate channels bitDepth duration
---@cpp bytes self.file().use_count() == 1 ? self.file()->bytes() : 0
---@field sampleRate integer
---@field channels integer
---@field bitDepth integer
---@field duration number
local Decoder = { _kind = "decoder" }
Decoder.__index = Decoder

---@param bytes string
---@param name string
---@return love.sound.NativeDecoder
---@cpp binary bytes name
function Decoder.new(bytes, name) end

---@return love.sound.NativeDecoder
function Decoder:clone() end

---@param size integer
---@return string
function Decoder:decode(size) end

---@param frame number
function Decoder:seek(frame) end

---@return number
function Decoder:tell() end

return Decoder
