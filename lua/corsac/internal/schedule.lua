-- What runs tweens and timers. src/kits/motion/tweens.cpp has the same rules for C++.

local ffi = require("ffi")

local next = next

-- Live reload takes a schedule for one of the engine's objects: it merges nothing into it, and does not repeat the
-- calls that a top level made on it.
local schedule, seal = { _kind = "schedule" }, ffi.new("void*")
schedule.__index = schedule

---So that sixty sixtieths are a second, whichever way their sum was rounded.
local slack = 1e-9
---What has led to this many events in one update waits for the next, so that no update is endless.
local maxRounds = 10000
---An item's `fields` has four entries for each: its holder, its key, its start and its goal.
local stride = 4

---@class corsac.internal.Schedule
---@field _sealed ffi.cdata*
---@field now number
---@field queue corsac.internal.Scheduled[] a binary heap, by time and then by age
---@field held corsac.internal.Scheduled[] out of the queue until the next update
---@field moving corsac.internal.Scheduled[]
---@field live table<corsac.internal.Scheduled, true>
---@field count integer of those
---@field owners table<any, table<any, corsac.internal.Scheduled>> by holder and key, the tween that moves a field
---@field lastId integer
---@field updates integer
---@field rounds integer of the event whose callback is running

---@class corsac.internal.Scheduled
---@field seconds number
---@field delay number
---@field repeats integer
---@field yoyo? boolean
---@field curve? fun(progress: number): number
---@field object? any
---@field fields? any[]
---@field hasStarts? boolean
---@field step? fun(progress: number)
---@field eachPass? function
---@field done? function
---@field state? "waiting"|"running"|"done"|"cancelled"
---@field id? integer
---@field pass? integer
---@field due? number when it starts, or when its pass ends
---@field place? integer in the queue
---@field rounds? integer how many events of the update `roundsIn` have led to it
---@field roundsIn? integer
---@field previous? corsac.internal.Scheduled
---@field followers? corsac.internal.Scheduled[]

---@return corsac.internal.Schedule
function schedule.new()
  return setmetatable({
    now = 0, queue = {}, held = {}, moving = {}, live = {}, count = 0, owners = {}, lastId = 0, updates = 0, rounds = 0,
    _sealed = seal,
  }, schedule)
end

local function isSooner(a, b)
  return a.due < b.due or a.due == b.due and a.id < b.id
end

---Puts `item` at `place`, and then moves it up or down to where it belongs.
local function settle(queue, item, place)
  while place > 1 and isSooner(item, queue[math.floor(place / 2)]) do
    local parent = queue[math.floor(place / 2)]
    queue[place], parent.place, place = parent, place, parent.place
  end
  while queue[2 * place] do
    local child, other = queue[2 * place], queue[2 * place + 1]
    child = other and isSooner(other, child) and other or child
    if not isSooner(child, item) then
      break
    end
    queue[place], child.place, place = child, place, child.place
  end
  queue[place], item.place = item, place
end

local function dequeue(self, item)
  if item.place then
    local last = table.remove(self.queue)
    if last ~= item then
      settle(self.queue, last, item.place)
    end
    item.place = nil
  end
end

local function enqueue(self, item, due, rounds)
  item.due, item.rounds, item.roundsIn = due, rounds, self.updates
  settle(self.queue, item, item.place or #self.queue + 1)
end

local function remove(self, item, state)
  local fields = item.fields
  for i = 1, item.state == "running" and fields and #fields or 0, stride do
    local owned = self.owners[fields[i]]
    owned[fields[i + 1]] = nil
    if not next(owned) then
      self.owners[fields[i]] = nil
    end
  end
  dequeue(self, item)
  item.state, self.live[item], self.count = state, nil, self.count - 1
end

---Cancels it with the rest of its chain.
---@param self corsac.internal.Schedule
---@param first corsac.internal.Scheduled
function schedule.cancel(self, first)
  local chain = { first }
  while chain[1] do
    local item = table.remove(chain)
    if self.live[item] then
      remove(self, item, "cancelled")
      chain[#chain + 1] = item.previous
      for _, follower in ipairs(item.followers or {}) do
        chain[#chain + 1] = follower
      end
    end
  end
end

local function progressOf(self, item)
  return item.seconds > 0 and math.max(0, math.min(1, 1 - (item.due - self.now) / item.seconds)) or 0
end

---@return number amount how far it is from its start to its goal
local function move(item, progress)
  local amount = item.yoyo and item.pass % 2 == 1 and 1 - progress or progress
  amount = item.curve and item.curve(amount) or amount
  local fields = item.fields
  for i = 1, fields and #fields or 0, stride do
    local start, goal = fields[i + 2], fields[i + 3]
    fields[i][fields[i + 1]] = amount == 1 and goal or start + (goal - start) * amount
  end
  return amount
end

---Brings a tween up to this moment, and takes a field from it.
local function takeField(self, other, holder, key)
  move(other, progressOf(self, other))
  local fields = other.fields
  for i = #fields - stride + 1, 1, -stride do
    if rawequal(fields[i], holder) and fields[i + 1] == key then
      for _ = 1, stride do
        table.remove(fields, i)
      end
    end
  end
  if #fields == 0 then
    schedule.cancel(self, other)
  end
end

local function start(self, item, rounds)
  local fields = item.fields
  for i = 1, fields and #fields or 0, stride do
    local holder, key = fields[i], fields[i + 1]
    local other = self.owners[holder] and self.owners[holder][key]
    if other and other ~= item then
      takeField(self, other, holder, key)
    end
    -- If the field has stopped being a number meanwhile, it starts from what it was when the tween was made.
    if not item.hasStarts and type(holder[key]) == "number" then
      fields[i + 2] = holder[key]
    end
  end
  if not self.live[item] then
    return
  end
  for i = 1, fields and #fields or 0, stride do
    self.owners[fields[i]] = self.owners[fields[i]] or {}
    self.owners[fields[i]][fields[i + 1]] = item
  end
  item.state = "running"
  enqueue(self, item, self.now + item.seconds, rounds)
  if fields or item.step then
    self.moving[#self.moving + 1] = item
  end
end

local function begin(self, item, rounds)
  item.previous = nil
  if item.delay > 0 then
    enqueue(self, item, self.now + item.delay, rounds)
  else
    start(self, item, rounds)
  end
end

---The schedule is whole before any callback, which may raise an error.
local function complete(self, item)
  remove(self, item, "done")
  local amount, followers = move(item, 1), item.followers
  item.followers = nil
  for i = 1, followers and #followers or 0 do
    if self.live[followers[i]] then
      begin(self, followers[i], self.rounds + 1)
    end
  end
  if item.step then
    item.step(amount)
  end
  if item.done then
    item.done()
  end
end

local function endPass(self, item)
  if item.pass + 1 == item.repeats then
    complete(self, item)
  else
    item.pass = item.pass + 1
    enqueue(self, item, self.now + item.seconds, self.rounds + 1)
  end
  if item.eachPass then
    item.eachPass()
  end
end

---@param self corsac.internal.Schedule
---@param item corsac.internal.Scheduled
---@param previous? corsac.internal.Scheduled which it waits for
function schedule.add(self, item, previous)
  if previous and previous.state == "cancelled" then
    item.state = "cancelled"
    return
  end
  self.lastId, self.live[item], self.count = self.lastId + 1, true, self.count + 1
  item.id, item.pass, item.state = self.lastId, 0, "waiting"
  if previous and self.live[previous] then
    item.previous, previous.followers = previous, previous.followers or {}
    table.insert(previous.followers, item)
  else
    begin(self, item, item.seconds == 0 and item.delay == 0 and maxRounds or self.rounds + 1)
  end
end

---@param self corsac.internal.Schedule
---@param last corsac.internal.Scheduled
function schedule.finish(self, last)
  local chain = { last }
  while chain[#chain].previous do
    chain[#chain + 1] = chain[#chain].previous
  end
  for i = #chain, 1, -1 do
    local item = chain[i]
    if item.state == "waiting" then
      start(self, item, 0)
    end
    if item.state == "running" then
      item.pass = item.repeats > 0 and item.repeats - 1 or item.pass
      complete(self, item)
    end
  end
end

local function runEvents(self, finish)
  local queue = self.queue
  while self.held[1] do
    local item = table.remove(self.held)
    if self.live[item] then
      enqueue(self, item, item.due, 0)
    end
  end
  while queue[1] and queue[1].due <= finish + slack do
    local item = queue[1]
    self.rounds = item.roundsIn == self.updates and item.rounds or 0
    if self.rounds >= maxRounds then
      dequeue(self, item)
      item.due, self.held[#self.held + 1] = finish, item
    else
      self.now = math.max(self.now, item.due)
      if item.state == "running" then
        endPass(self, item)
      else
        start(self, item, self.rounds + 1)
      end
    end
  end
  self.now, self.rounds = math.max(self.now, finish), 0
end

local function dropEnded(moving)
  local kept = 0
  for i = 1, #moving do
    local item = moving[i]
    moving[i] = nil
    if item.state == "running" then
      kept = kept + 1
      moving[kept] = item
    end
  end
end

---@param self corsac.internal.Schedule
---@param dt number
function schedule.update(self, dt)
  self.updates = self.updates + 1
  runEvents(self, self.now + dt)
  local moving, anyEnded = self.moving, false
  for i = 1, #moving do
    local item = moving[i]
    if item and item.state == "running" then
      local amount = move(item, progressOf(self, item))
      if item.step then
        item.step(amount)
      end
    else
      anyEnded = true
    end
  end
  if anyEnded then
    dropEnded(moving)
  end
end

return schedule
