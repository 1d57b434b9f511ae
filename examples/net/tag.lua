-- Tag for two, over the network. Start it twice, and press H in one window and J in the other. The arrows move.
-- To play between two machines, give one "*" after --, and the other that machine's address.

local corsac = require("corsac")

local address, port = arg[1] or "127.0.0.1", 27960
local game = { me = { x = 250, y = 225 }, status = "H hosts a game, and J joins one" }

function game:hear(event)
  local message = event.message
  if event.type == "connect" then
    self.status, self.isIt, self.safeFor = "Tag!", self.isServer, 2
  elseif event.type == "disconnect" then
    self.status, self.other = "The other player is gone: " .. event.reason, nil
  elseif message == "you are it" then
    self.isIt, self.safeFor = true, 2
  -- A peer can send anything, so look before using it.
  elseif type(message) == "table" and type(message.x) == "number" and type(message.y) == "number" then
    self.other = { x = corsac.math.clamp(message.x, 0, 800), y = corsac.math.clamp(message.y, 0, 450) }
  end
end

function game:update(dt, input)
  local me, host = self.me, self.host
  me.x = (me.x + 300 * dt * ((input:isHeld("right") and 1 or 0) - (input:isHeld("left") and 1 or 0))) % 800
  me.y = (me.y + 300 * dt * ((input:isHeld("up") and 1 or 0) - (input:isHeld("down") and 1 or 0))) % 450
  if not host then
    if input:wasPressed("h") then
      self.host, self.isServer, self.status = corsac.net.listen(address, port, { peers = 1 }), true, "Waiting..."
    elseif input:wasPressed("j") then
      self.host, me.x, self.status = corsac.net.connect(address, port), 550, "Connecting..."
    end
    return
  end

  for _, event in ipairs(host:poll()) do
    self:hear(event)
  end
  -- A lost position is soon replaced, but a tag must arrive.
  host:send(me, { reliable = false })
  self.safeFor = (self.safeFor or 0) - dt
  local other = self.other
  if other and self.isIt and self.safeFor < 0 and (me.x - other.x) ^ 2 + (me.y - other.y) ^ 2 < 50 ^ 2 then
    host:send("you are it")
    self.isIt = false
  end
end

function game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  for _, player in ipairs({ self.me, self.other }) do
    local isIt = self.other and (player == self.me) == (self.isIt == true)
    draw:setColor(isIt and { 1, 0.35, 0.2 } or { 0.4, 0.7, 1 })
    draw:circle(player.x, player.y, 25, player == self.other and { outline = 6 } or nil)
  end
  draw:setColor(1, 1, 1)
  draw:text(self.status, 20, 395, { size = 28 })
end

corsac.run(game, { title = "Tag", width = 800, height = 450 })
