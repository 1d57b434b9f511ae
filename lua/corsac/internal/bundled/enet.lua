-- The module `enet`, with the interface of lua-enet.

local Endpoint = require("corsac.internal.endpoint")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")

local enet = {}

-- Hosts and peers are userdata, as libraries expect, so what they hold is kept in their environments.
local Host, Peer = {}, {}
local someHost, somePeer = newproxy(true), newproxy(true)
local hostClass, peerClass = getmetatable(someHost), getmetatable(somePeer)
hostClass.__index, peerClass.__index = Host, Peer

local getfenv, getmetatable = debug.getfenv, getmetatable

local states = {
  [0] = "disconnected", "connecting", "acknowledging_connect", "connection_pending", "connection_succeeded",
  "connected", "disconnect_later", "disconnecting", "acknowledging_disconnect", "zombie",
}

---@param host any
---@return corsac.internal.Endpoint endpoint, table own
local function openHost(host)
  if getmetatable(host) ~= hostClass then
    errors.raise("enet: it was not called on a host; call it with a colon, not a dot")
  end
  local own = getfenv(host)
  if not own.endpoint then
    errors.raise("enet: the host was destroyed; make another")
  end
  return own.endpoint, own
end

---@param peer any
---@return corsac.internal.Endpoint endpoint, integer slot
local function openPeer(peer)
  if getmetatable(peer) ~= peerClass then
    errors.raise("enet: it was not called on a peer; call it with a colon, not a dot")
  end
  local own = getfenv(peer)
  return own.endpoint, own.slot
end

---The same slot always gives the same object. It keeps the host's socket open.
---@param own table
---@param slot integer
---@return userdata
local function peerAt(own, slot)
  if not own.peers[slot] then
    own.peers[slot] = debug.setfenv(newproxy(somePeer), { endpoint = own.endpoint, slot = slot })
  end
  return own.peers[slot]
end

---As Lua's own functions read a number.
---@param value any
---@param default? integer
---@return integer
local function whole(value, default)
  return (math.floor(check.number(tonumber(value) or value, "enet", "an argument", default)))
end

---@param value any
---@return any
local function text(value)
  return type(value) == "number" and tostring(value) or value
end

---@param address any
---@param call string
---@return string name, integer port
local function split(address, call)
  local name, port = check.string(address, call, "address"):match("^([^:]+):([%d*]+)$")
  if not name then
    check.wrong(address, call, "address", 'one such as "localhost:6789" or "*:6789"')
  end
  return name, tonumber(port) or 0
end

---@param address? string to listen on
---@param peerCount? integer
---@param channelCount? integer
---@param inBandwidth? integer
---@param outBandwidth? integer
---@return userdata? host, string? problem
function enet.host_create(address, peerCount, channelCount, inBandwidth, outBandwidth)
  local call = "enet.host_create"
  local options = { port = 0, peers = whole(peerCount, 64), channels = math.min(whole(channelCount, 1), 255) }
  if address ~= nil then
    options.address, options.port = split(address, call)
  end
  local worked, endpoint = pcall(Endpoint.new, call, options)
  if not worked then
    return nil, endpoint --[[@as string]]
  end
  if inBandwidth or outBandwidth then
    endpoint:set("bandwidth", 0, whole(inBandwidth, 0), whole(outBandwidth, 0))
  end
  return (debug.setfenv(newproxy(someHost), { endpoint = endpoint, peers = {}, count = options.peers }))
end

function enet.linked_version()
  return "1.3.18"
end

local function eventOf(own, kind, slot, channel, data, bytes)
  if kind == "receive" then
    return { type = kind, peer = peerAt(own, slot), data = bytes, channel = channel }
  end
  return kind and { type = kind, peer = peerAt(own, slot), data = data }
end

function Host:service(timeout)
  local endpoint, own = openHost(self)
  return (eventOf(own, endpoint:service(whole(timeout, 0))))
end

function Host:check_events()
  local endpoint, own = openHost(self)
  return (eventOf(own, endpoint:nextArrival()))
end

function Host:connect(address, channelCount, data)
  local endpoint, own = openHost(self)
  local name, port = split(address, "host:connect")
  local channels = math.min(whole(channelCount, 1), 255)
  return peerAt(own, endpoint:connect("host:connect", name, port, channels, whole(data, 0)))
end

function Host:broadcast(data, channel, flag)
  openHost(self):broadcast(text(data), whole(channel, 0), flag or "reliable")
end

function Host:flush()
  openHost(self):flush()
end

function Host:compress_with_range_coder()
  openHost(self):set("range-coder", 0)
  return true
end

function Host:channel_limit(limit)
  openHost(self):set("channel-limit", 0, whole(limit))
end

function Host:bandwidth_limit(incoming, outgoing)
  openHost(self):set("bandwidth", 0, whole(incoming), whole(outgoing))
end

function Host:get_socket_address()
  return ("%s:%d"):format(openHost(self):state())
end
Host.socket_get_address = Host.get_socket_address

for name, position in pairs({ total_sent_data = 3, total_received_data = 4, service_time = 5 }) do
  Host[name] = function(self)
    return (select(position, openHost(self):state()))
  end
end

function Host:peer_count()
  return select(2, openHost(self)).count
end

function Host:get_peer(index)
  local _, own = openHost(self)
  local slot = whole(index) - 1
  if not (slot >= 0 and slot < own.count) then
    check.wrong(index, "host:get_peer", "index", "1 to " .. own.count)
  end
  return peerAt(own, slot)
end

function Host:destroy()
  if getmetatable(self) ~= hostClass or getfenv(self).endpoint then
    local endpoint, own = openHost(self)
    endpoint:close()
    own.endpoint = nil
  end
end

function Peer:send(data, channel, flag)
  local endpoint, slot = openPeer(self)
  return endpoint:send(slot, text(data), whole(channel, 0), flag or "reliable") and 0 or -1
end

function Peer:receive()
  local endpoint, slot = openPeer(self)
  return endpoint:nextFrom(slot)
end

for name, parting in pairs({
  disconnect = "politely", disconnect_later = "later", disconnect_now = "now", reset = "silently",
}) do
  Peer[name] = function(self, data)
    local endpoint, slot = openPeer(self)
    endpoint:disconnect(slot, parting, whole(data, 0))
  end
end

---@param peer any
---@return corsac.internal.PeerState
local function stateOf(peer)
  local endpoint, slot = openPeer(peer)
  return (endpoint:peerState(slot))
end

local function set(peer, setting, first, second, third)
  local endpoint, slot = openPeer(peer)
  endpoint:set(setting, slot, whole(first, 0), whole(second, 0), whole(third, 0))
end

-- Each of these sets a time if it is given one, and gives it.
for name, names in pairs({
  ping_interval = { "interval", "pingInterval" },
  round_trip_time = { "trip", "roundTrip" },
  last_round_trip_time = { "last-trip", "lastRoundTrip" },
}) do
  Peer[name] = function(self, milliseconds)
    if milliseconds then
      set(self, names[1], milliseconds)
    end
    return stateOf(self)[names[2]]
  end
end

function Peer:timeout(limit, minimum, maximum)
  if limit or minimum or maximum then
    set(self, "timeout", limit, minimum, maximum)
  end
  local state = stateOf(self)
  return state.timeoutLimit, state.timeoutMinimum, state.timeoutMaximum
end

function Peer:throttle_configure(interval, acceleration, deceleration)
  set(self, "throttle", whole(interval), whole(acceleration), whole(deceleration))
end

function Peer:ping()
  set(self, "ping")
end

function Peer:index()
  return select(2, openPeer(self)) + 1
end

function Peer:state()
  return states[stateOf(self).state] or "unknown"
end

function Peer:connect_id()
  return stateOf(self).connectId
end

function peerClass.__tostring(peer)
  local state = stateOf(peer)
  return ("%s:%d"):format(state.address, state.port)
end

return enet
