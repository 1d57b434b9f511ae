-- Messages between games, over UDP.

local check = require("corsac.internal.check")
local json = require("corsac.json")

---@class corsac.HostOptions
---@field peers? integer the most that a listening host takes, up to 4,095; 32 by default
---@field version? string a peer that gives another is refused
---@field timeout? number the seconds of silence after which a peer is lost; 10 by default
---@field maxMessage? integer in bytes, up to 32 MiB; 1 MiB by default. Both ends should have the same

---@class corsac.SendOptions
---@field to? integer one peer, in place of all
---@field except? integer a peer to leave out
---@field reliable? boolean true by default. Otherwise it may be lost, and is dropped if a later one has come first
---@field channel? integer 1 to 8. Messages keep their order within a channel, and do not wait for those of others

---@alias corsac.DisconnectReason "left"|"lost"|"unreachable"|"refused"|"invalid"|"overloaded"

---@class corsac.NetEvent
---@field type "connect"|"message"|"disconnect"
---@field peer integer counted from 1, and never used again for another. To a client, the server is 1
---@field message? any a string or a table, which may hold anything that a peer chooses
---@field channel? integer of a message
---@field reason? corsac.DisconnectReason of a disconnection

---@class corsac.internal.RawEvent
---@field type "connect"|"message"|"disconnect"
---@field peer integer
---@field message? string
---@field isTable boolean
---@field channel? integer
---@field reason? corsac.DisconnectReason

---@class corsac.PeerInfo
---@field address string
---@field port integer
---@field ping number the seconds that a message takes there and back

---One end of any number of connections. It is closed when the game drops it.
---@class corsac.Host
---@cpp class net::Host <corsac/net.hpp>
local Host = { _kind = "host" }
Host.__index = Host

---@return corsac.internal.RawEvent[]
---@cpp = self.session().poll()
---@cpp include <net/session.hpp>
---@cpp name "host:poll"
function Host:_poll() end

---What has happened since the last call. Call it in every frame, since it also keeps connections alive.
---@return corsac.NetEvent[]
function Host:poll()
  ---@type table[]
  local events = Host._poll(self)
  for _, event in ipairs(events) do
    event.message, event.isTable = event.isTable and json.decode(event.message) or event.message, nil
  end
  return events
end

---@param text string
---@param isTable boolean
---@param options? corsac.SendOptions
---@cpp calls script::sendText <script/adapters/net.hpp>
---@cpp binary text
---@cpp name "host:send"
function Host:_send(text, isTable, options) end

---Sends to every peer, or to one. A peer that has gone is passed over, and a client keeps reliable messages until it is
---connected.
---@param message string|table any bytes, or a table that JSON can hold
---@param options? corsac.SendOptions
function Host:send(message, options)
  local isTable = type(message) == "table"
  if not isTable and type(message) ~= "string" then
    check.wrong(message, "host:send", "message", "a string or a table")
  end
  Host._send(self, isTable and json.encode(message) or message --[[@as string]], isTable, options)
end

---Sends now what would go after this frame's `update`, or at the next `poll`.
function Host:flush() end

---The peers that are connected, in order.
---@return integer[]
function Host:peers() end

---Where a peer is, and how far.
---@param id integer
---@return corsac.PeerInfo? info nil unless it is connected
function Host:peer(id) end

---The port that it listens on, or 0 for a client.
---@return integer
function Host:port() end

---Ends a connection once what was sent has arrived. Both ends then get an event.
---@param peer integer
function Host:disconnect(peer) end

---Ends every connection at once, and frees the port. Later calls find no peers and no events.
function Host:close() end

---Messages between games. A recording keeps all that a game learns from a host, and a replay opens no socket.
---@class corsac.net
---@cpp namespace net <corsac/net.hpp>
local net = { _Host = Host }

---Makes a host that others connect to.
---@param address string "127.0.0.1" for this machine alone, "*" for any network, or one of the machine's own
---@param port integer with 0, the system chooses one
---@param options? corsac.HostOptions
---@return corsac.Host
function net.listen(address, port, options) end

---Makes a host that connects to one that listens. An event says whether that worked.
---@param address string an IPv4 address, or a name, which this waits to look up
---@param port integer
---@param options? corsac.HostOptions
---@return corsac.Host
function net.connect(address, port, options) end

return net
