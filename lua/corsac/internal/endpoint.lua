-- An ENet host. src/net/endpoint.hpp describes these.

---@class corsac.internal.EndpointOptions
---@field address? string
---@field port integer
---@field peers integer
---@field channels integer

---@class corsac.internal.PeerState
---@field state integer
---@field address string
---@field port integer
---@field connectId integer
---@field roundTrip integer
---@field lastRoundTrip integer
---@field pingInterval integer
---@field timeoutLimit integer
---@field timeoutMinimum integer
---@field timeoutMaximum integer

---@alias corsac.internal.Delivery "reliable"|"unreliable"|"unsequenced"
---@alias corsac.internal.ArrivalType "connect"|"receive"|"disconnect"

---@class corsac.internal.Endpoint
---@cpp class net::Endpoint <net/endpoint.hpp>
---@cpp prefix enet
local Endpoint = { _kind = "endpoint" }
Endpoint.__index = Endpoint

---@param call string
---@param options corsac.internal.EndpointOptions
---@return corsac.internal.Endpoint
---@cpp name call
function Endpoint.new(call, options) end

---@param call string
---@param address string
---@param port integer
---@param channels integer
---@param data integer
---@return integer slot
---@cpp name call
---@cpp wide data
function Endpoint:connect(call, address, port, channels, data) end

---@param milliseconds integer
---@return corsac.internal.ArrivalType? type, integer? slot, integer? channel, integer? data, string? bytes
---@cpp floor milliseconds
function Endpoint:service(milliseconds) end

---@return corsac.internal.ArrivalType? type, integer? slot, integer? channel, integer? data, string? bytes
function Endpoint:nextArrival() end

---@param slot integer
---@return string? bytes, integer? channel
function Endpoint:nextFrom(slot) end

---@param slot integer
---@param bytes string
---@param channel integer
---@param delivery corsac.internal.Delivery
---@return boolean
---@cpp binary bytes
function Endpoint:send(slot, bytes, channel, delivery) end

---@param bytes string
---@param channel integer
---@param delivery corsac.internal.Delivery
---@cpp binary bytes
function Endpoint:broadcast(bytes, channel, delivery) end

function Endpoint:flush() end

---@param slot integer
---@param parting "politely"|"later"|"now"|"silently"
---@param data integer
---@cpp wide data
function Endpoint:disconnect(slot, parting, data) end

---@param setting "bandwidth"|"channel-limit"|"range-coder"|"ping"|"interval"|"trip"|"last-trip"|"throttle"|"timeout"
---@param slot integer
---@param first? integer
---@param second? integer
---@param third? integer
---@cpp wide first second third
function Endpoint:set(setting, slot, first, second, third) end

---@param slot integer
---@return corsac.internal.PeerState
function Endpoint:peerState(slot) end

---@return string address, integer port, integer sent, integer received, integer serviceTime
function Endpoint:state() end

function Endpoint:close() end

return Endpoint
