-- Thousands of motes that braid themselves around a path: the wake of a queen, or the stroke of a letter. Each steers
-- for its place in the braid, is carried off by the current, flinches from blasts and burns in fire.
-- Burnt ones grow back, a few at a time.

local arena = require("arena")
local ffi = require("ffi")

local abs, cellAt, contains, floor, sqrt = math.abs, arena.cellAt, arena.contains, math.floor, math.sqrt

local strands, fuseSeconds, regrowthPerStep = 11, 1.3, 8

local Path = ffi.typeof("struct { float x, y, vx, vy; }[?]")
local Motes = ffi.typeof([[struct {
  float x, y, vx, vy;
  float along;   // its place on the path, from 0 at the head to 1
  float strand;  // the phase of its strand, in turns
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
---@field motes any the first `count` are alive, then come the burnt, and one spare for swapping
---@field capacity integer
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
  -- Two parabolas look the same as a sine, and cost far less.
  local phase = (mote.strand + along * (1.1 + mote.strand) - self.age * 0.27) % 1 * 2 - 1
  local weave = 4 * phase * (1 - abs(phase)) + mote.offset
  local side = weave * girth * self.width / (sqrt(node.vx * node.vx + node.vy * node.vy) + 0.01)
  return node.x - node.vy * side, node.y + node.vx * side, node
end

---@param mote any
function Brood:putInPlace(mote)
  local x, y, node = self:placeOf(mote)
  mote.x, mote.y, mote.vx, mote.vy = x, y, node.vx, node.vy
end

---@param path any
---@param options swarm.BroodOptions becomes the brood
---@param random corsac.Random
---@return swarm.Brood
function Brood.new(path, options, random)
  local self = setmetatable(options, Brood) --[[@as swarm.Brood]]
  self.path, self.motes, self.capacity, self.age = path, Motes(self.count + 1), self.count, 0
  for i = 0, self.count - 1 do
    local mote = self.motes[i]
    mote.along, mote.strand = random:number(0, 0.999), random:integer(1, strands) / strands
    mote.wild, mote.shade = random:number() ^ (self.drift and 14 or 5), 0.3 + 0.7 * random:number() ^ 3
    mote.offset = random:normal(0, 0.035 + mote.wild * 0.7)
    self:putInPlace(mote)
    mote.x, mote.y = random:normal(mote.x, self.scatter or 0), random:normal(mote.y, self.scatter or 0)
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

    local grip, toPreyX, toPreyY = 0.5 + 7 * ((1 - wild) ^ 2) ^ 2, preyX - x, preyY - y
    local hunger = math.max(0, 1 - (toPreyX * toPreyX + toPreyY * toPreyY) / 200 ^ 2) * wild * 2.5
    local carried = 0.1 + 1.6 * wild
    local wantX = node.vx + (placeX - x) * grip + cell.flowX * carried + cell.pushX + toPreyX * hunger
    local wantY = node.vy + (placeY - y) * grip + cell.flowY * carried + cell.pushY + toPreyY * hunger
    local agility = (16 - 12 * wild) * dt
    mote.vx, mote.vy = mote.vx + (wantX - mote.vx) * agility, mote.vy + (wantY - mote.vy) * agility
    mote.x, mote.y, mote.along = x + mote.vx * dt, y + mote.vy * dt, mote.along + drift

    if mote.along >= 0.999 then
      mote.along = mote.along - 0.998
      self:putInPlace(mote)
    end

    local inside, fused = contains(x, y), mote.along < fuse
    if fused or (inside and cell.heat > 0.3) then
      if inside then
        sparks:ember(x, y, mote.vx, mote.vy)
        cell.heat = fused and self.hostile and wild < 0.2 and 1 or cell.heat
      end
      count = count - 1
      motes[self.capacity] = mote
      motes[i] = motes[count]
      motes[count] = motes[self.capacity]
    elseif inside and wild < 0.2 then
      cell.crowd = cell.crowd + sting
    end
  end

  local burnt = self.count - count
  self.count = math.min(self.capacity, count + (self.fuse and 0 or regrowthPerStep))
  for i = count, self.count - 1 do
    self:putInPlace(motes[i])
  end
  return burnt
end

return Brood
