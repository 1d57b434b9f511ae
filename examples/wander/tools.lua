-- Digging, building and lamps, with their beam and sparks.

local corsac = require("corsac")

local Vec3 = corsac.math.Vec3

local Tools = { names = { "earth", "brick", "lamp" } }
Tools.__index = Tools

local reach, lampColor, lampsLit = 14, { 1, 0.62, 0.25 }, 200
local digColor, buildColor = { 0.9, 0.15, 0.55 }, { 0.1, 0.5, 1 }

function Tools.new(assets, land, lamps)
  local sparks = corsac.emitter.new({
    life = { 0.3, 0.9 }, speed = { 2, 8 }, gravity = { 0, -16, 0 }, drag = 1.5, stretch = 0.03, size = { 0.09, 0.02 },
    color = { { 1, 0.95, 0.7 }, { 1, 0.55, 0.2 }, { 0.8, 0.2, 0.1, 0 } }, blend = "add",
  })
  local tools = { land = land, lamps = lamps, sparks = sparks, glow = assets:softDisc(), line = assets:softLine() }
  tools.chosen, tools.wait, tools.flash, tools.time = 1, 0, 0, 0
  return setmetatable(tools, Tools)
end

function Tools:dig(hit)
  local at = hit.position
  if hit.material == "brick" then
    local y = math.floor(at.y - 0.5 * hit.normal.y)
    self.land:digBox({ hit.x, y, hit.z }, { hit.x + 1, y + 1, hit.z + 1 })
  else
    self.land:dig(at.x, at.y, at.z, 1.9)
  end
  for i = #self.lamps, 1, -1 do
    if at:distance(self.lamps[i]) < 2 then
      table.remove(self.lamps, i)
    end
  end
  return true
end

-- Gives false where the player stands in the way, or the world ends.
function Tools:build(hit, player)
  local name, at = self.names[self.chosen], hit.position + hit.normal * 0.45
  if name == "lamp" then
    table.insert(self.lamps, { at:unpack() })
  elseif at:distance(player.position + Vec3.new(0, 0.9, 0)) < (name == "brick" and 1.6 or 2.4) then
    return false
  elseif math.abs(at.y) > self.land.maxHeight - 2 then
    return false
  elseif name == "brick" then
    local corner = Vec3.new(math.floor(at.x), math.floor(at.y), math.floor(at.z))
    self.land:buildBox(corner, corner + Vec3.new(1, 1, 1), name)
  else
    self.land:build(hit.position.x, hit.position.y, hit.position.z, 1.5, "grass")
  end
  return true
end

function Tools:update(dt, input, player, ambience)
  local _, scroll = input:mouseScroll()
  local turn = input:wasActionPressed("nextTool") and 1 or corsac.math.sign(scroll)
  self.chosen = (self.chosen - 1 + turn) % #self.names + 1
  for i = 1, #self.names do
    self.chosen = input:wasPhysicalPressed(tostring(i)) and i or self.chosen
  end
  self.wait, self.flash = self.wait - dt, math.max(self.flash - 5 * dt, 0)
  self.time = self.time + dt
  self.sparks:update(dt)

  local eye, forward = player:eye(), player:forward()
  self.aim = self.land:raycast(eye, forward, reach)
  self.hand = eye + forward * 0.6 + forward:cross({ 0, 0.35, 0 }) - Vec3.new(0, 0.3, 0)
  local digs = input:isActionHeld("dig")
  local builds = input:wasActionPressed("build") or input:isActionHeld("build") and self.names[self.chosen] ~= "lamp"
  if self.aim and self.wait <= 0 and (digs and self:dig(self.aim) or builds and self:build(self.aim, player)) then
    self.wait, self.flash, self.struck = 0.2, 1, self.aim.position + self.aim.normal * 0.3
    self.tint = digs and digColor or buildColor
    self.sparks:burst(digs and 60 or 20, self.struck:unpack())
    ambience:strike(digs)
  end
end

function Tools:drawLamps(draw, eye)
  local lit = 0
  for _, lamp in ipairs(self.lamps) do
    local x, y, z = unpack(lamp)
    draw:setColor(unpack(lampColor))
    if lit < lampsLit and eye:distance(lamp) < 160 then
      draw:pointLight(x, y + 0.4, z, 15, 1.5)
      lit = lit + 1
    end
    draw:setColor(1, 0.55, 0.2, 0.5)
    draw:billboard(x, y, z, 2.6)
    draw:setColor(1, 0.9, 0.65)
    draw:billboard(x, y, z, 0.9)
    draw:billboard(x, y, z, 0.6)
  end
end

-- A white core in a coloured glow, two threads that wind round it, and a flare at each end.
function Tools:drawBeam(draw)
  local from, to, flash, r, g, b = self.hand, self.struck, self.flash, unpack(self.tint)
  local function beam(start, finish, width)
    draw:beam(start.x, start.y, start.z, finish.x, finish.y, finish.z, width)
  end
  local function flare(at, size)
    draw:setColor(r, g, b, flash)
    draw:billboard(at.x, at.y, at.z, size)
    draw:setColor(1, 1, 1, flash)
    draw:billboard(at.x, at.y, at.z, 0.35 * size)
  end
  flare(from, 0.14)
  flare(to, 1.5 + 1.5 * flash)
  draw:setTexture(self.line)
  draw:setBlend("alpha")
  draw:setColor(r, g, b, 0.8 * flash)
  beam(from, to, 0.11)
  draw:setBlend("add")
  draw:setColor(1, 1, 1, flash)
  beam(from, to, 0.02 * flash)
  local across = (to - from):cross({ 0, 1, 0 }):normalized()
  local up = across:cross((to - from):normalized())
  draw:setColor(0.4 + 0.6 * r, 0.4 + 0.6 * g, 0.4 + 0.6 * b, flash)
  for thread = 0, 1 do
    local last = from
    for step = 1, 40 do
      local share, angle = (step / 40) ^ 2, 0.45 * step - 25 * self.time + math.pi * thread
      local swing = 0.3 * math.sin(math.pi * share) * (1.3 - flash)
      local point = from:lerp(to, share) + (across * math.cos(angle) + up * math.sin(angle)) * swing
      beam(last, point, 0.012 + 0.06 * share)
      last = point
    end
  end
  draw:setColor(r, g, b)
  draw:pointLight(to.x, to.y, to.z, 6, 0.7 * flash)
end

function Tools:draw(draw, eye)
  draw:setBlend("add")
  draw:setTexture(self.glow)
  self:drawLamps(draw, eye)
  if self.flash > 0 then
    self:drawBeam(draw)
  end
  draw:clearTexture()
  draw:setColor(1, 1, 1)
  draw:setBlend("alpha")
  draw:emitter(self.sparks)
end

return Tools
