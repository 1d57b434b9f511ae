-- Passes a Source to another thread. Both then control one sound, and each remembers the settings that it has seen.

local data = require("love.internal.data")
local effects = require("love.audio.effects")
local engine = require("love.audio.engine")
local sharing = require("love.internal.sharing")
local source = require("love.audio.source")

---@param state any
---@param kept love.internal.Kept
---@return table
local function pack(state, kept)
  state.token = state.token or data.allocate(1).block
  local packed = effects.copy(state)
  packed.is, packed.native, packed.token = nil, nil, state.token:share()
  engine.lendSource(state.native, packed.token)
  table.insert(kept.blocks, packed.token)
  return packed
end

---In a replay, the thread that made it has not run. Whatever the game asks of a source is on the tape, so one whose
---file cannot be read can be silent.
---@param packed table
---@return love.audio.NativeSource
local function standIn(packed)
  local isLoaded, native = pcall(engine.Source.ofPath, packed.file, packed.kind == "stream")
  if not isLoaded then
    native = engine.Source.ofQueue(packed.sampleRate, packed.bitDepth, packed.channels, 64)
  end
  native:configure(packed.settings)
  return native
end

sharing.register("Source", "love.audio", pack, function(packed)
  return source.copy(packed, engine.lentSource(packed.token) or standIn(packed))
end)
