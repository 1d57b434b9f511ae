-- Thousands of motes that braid themselves around a path: the wake of a queen, or the stroke of a letter. Each steers
-- for its place in the braid, is carried off by the current, flinches from blasts and burns in fire.

local arena = require("arena")
local ffi = require("ffi")

local cellAt, contains, floor, sin, sqrt = arena.cellAt, arena.contains, math.floor, math.sin, math.sqrt

local strands, fuseSeconds = 11, 1.3

local Path = ffi.typeof("struct { float x, y, vx, vy; }[?]")
local Motes = ffi.typeof([[struct {
  float x, y, vx, vy;
  float along;   // its place on the path, from 0 at the head to 1
  float strand;  // the phase of its strand
  float offset;  // from that strand, as a share of the brood's width
  float wild;    // 0 keeps to its place, 1 roams
  float shade;
}[?] ]])

---@class swarm.BroodOptions
---@field count integer
---@field width number from the path to the outermost strand
---@field head number[] a colour
---@field tail number[]
---@field drift? number makes it a stream: the share of the path that each mote covers in a second
---@field scatter? number how far from their places the motes start

---@class swarm.Brood: swarm.BroodOptions
---@field motes any
---@field path any `Brood.nodes` points, each with the velocity of what passes there
---@field hostile? boolean it stings, and its fire spreads
---@field fuse? number how far along the fire has come
---@field age number
local Brood = { nodes = 400 }
Brood.__index = Brood

---@return any path
function Brood.newPath()
  return Path(Brood.nodes)
end

---@param mote any
---@return number x, number y, any node
function Brood:placeOf(mote)
  local along = mote.along
  local node = self.path[floor(along * (Brood.nodes - 1))]
  local girth = self.drift and 1 or sqrt(along + 0.002) * (1.12 - along) * 2.3
  local weave = sin(mote.strand + along * (7 + mote.strand) - self.age * 1.7) + mote.offset
  local side = weave * girth * self.width / (sqrt(node.vx * node.vx + node.vy * node.vy) + 0.01)
  return node.x - node.vy * side, node.y + node.vx * side, node
end

---@param path any
---@param options swarm.BroodOptions becomes the brood
---@param random corsac.Random
---@return swarm.Brood
function Brood.new(path, options, random)
  local self = setmetatable(options, Brood) --[[@as swarm.Brood]]
  self.path, self.motes, self.age = path, Motes(self.count), 0
  for i = 0, self.count - 1 do
    local mote = self.motes[i]
    mote.along, mote.strand = random:number(0, 0.999), random:integer(1, strands) * 2 * math.pi / strands
    mote.wild, mote.shade = random:number() ^ (self.drift and 14 or 5), 0.3 + 0.7 * random:number() ^ 3
    mote.offset = random:normal(0, 0.035 + mote.wild * 0.7)
    local x, y, node = self:placeOf(mote)
    mote.x, mote.y = x + random:normal(0, self.scatter or 0), y + random:normal(0, self.scatter or 0)
    mote.vx, mote.vy = node.vx, node.vy
  end
  return self
end

---Sets fire to the head. It burns down to the tail, and stings no more.
function Brood:ignite()
  self.fuse = self.fuse or 0
end

---@param dt number
---@param field swarm.Field
---@param sparks swarm.Sparks
---@param prey? swarm.Ship the wilder motes leave the braid to reach for it
---@return integer burnt
function Brood:step(dt, field, sparks, prey)
  self.age, self.fuse = self.age + dt, self.fuse and self.fuse + dt / fuseSeconds
  local motes, cells, count, fuse = self.motes, field.cells, self.count, self.fuse or -1
  local drift, sting = (self.drift or 0) * dt, self.hostile and not self.fuse and 1 or 0
  local preyX, preyY = prey and prey.x or 1e6, prey and prey.y or 1e6

  for i = count - 1, 0, -1 do
    local mote = motes[i]
    local x, y, wild = mote.x, mote.y, mote.wild
    local placeX, placeY, node = self:placeOf(mote)
    local cell = cells[cellAt(x, y)]

    local grip, toPreyX, toPreyY = 0.5 + 7 * (1 - wild) ^ 4, preyX - x, preyY - y
    local hunger = math.max(0, 1 - (toPreyX * toPreyX + toPreyY * toPreyY) / 200 ^ 2) * wild * 2.5
    local carried = 0.1 + 1.6 * wild
    local wantX = node.vx + (placeX - x) * grip + cell.flowX * carried + cell.pushX + toPreyX * hunger
    local wantY = node.vy + (placeY - y) * grip + cell.flowY * carried + cell.pushY + toPreyY * hunger
    local agility = (16 - 12 * wild) * dt
    mote.vx, mote.vy = mote.vx + (wantX - mote.vx) * agility, mote.vy + (wantY - mote.vy) * agility
    mote.x, mote.y, mote.along = x + mote.vx * dt, y + mote.vy * dt, mote.along + drift

    if mote.along >= 0.999 then
      mote.along = mote.along - 0.998
      mote.x, mote.y, node = self:placeOf(mote)
      mote.vx, mote.vy = node.vx, node.vy
    end

    local inside, fused = contains(x, y), mote.along < fuse
    if fused or (inside and cell.heat > 0.3) then
      if inside then
        sparks:ember(x, y, mote.vx, mote.vy)
        cell.heat = fused and self.hostile and wild < 0.2 and 1 or cell.heat
      end
      count = count - 1
      motes[i] = motes[count]
    elseif inside and wild < 0.2 then
      cell.crowd = cell.crowd + sting
    end
  end

  local burnt = self.count - count
  self.count = count
  return burnt
end

return Brood
