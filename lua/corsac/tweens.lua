local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local schedule = require("corsac.internal.schedule")

local next = next

---Tweens and timers that share a clock, which only `update` moves.
---@class corsac.Tweens
---@field _tweens corsac.internal.Schedule
---@field _callbacks function[] the first that it was given, where live reload can pair them with their new versions
---@field _hasRun? boolean
local Tweens = { _kind = "group of tweens" }
Tweens.__index = Tweens

---A handle of a tween or a timer, which runs whether or not this is kept.
---@class corsac.Tween
---@field _tween corsac.Tweens its group
---@field _sealed ffi.cdata*
---@field _item corsac.internal.Scheduled
local Tween = { _kind = "tween" }
Tween.__index = Tween

---How a tween gathers and loses speed. "in" starts gently, and "out" ends gently.
---@alias corsac.Ease "linear"|"in-quad"|"out-quad"|"in-out-quad"|"in-cubic"|"out-cubic"|"in-out-cubic"
---|"in-quart"
---|"out-quart"
---|"in-out-quart"
---|"in-quint"
---|"out-quint"
---|"in-out-quint"
---|"in-sine"
---|"out-sine"
---|"in-out-sine"
---|"in-expo"
---|"out-expo"
---|"in-out-expo"
---|"in-circ"
---|"out-circ"
---|"in-out-circ"
---|"in-back"
---|"out-back"
---|"in-out-back"
---|"in-elastic"
---|"out-elastic"
---|"in-out-elastic"
---|"in-bounce"
---|"out-bounce"
---|"in-out-bounce"

---@class corsac.TweenOptions
---@field ease? corsac.Ease "linear" by default
---@field delay? number seconds before it starts
---@field repeats? integer passes, or 0 for no end; 1 by default
---@field yoyo? boolean every second pass runs backwards
---@field done? fun() called when its last pass ends, and not if it is cancelled

---The curve at `progress`, which is kept from 0 to 1. It gives exactly 0 and 1 at the ends.
---@param curve corsac.Ease
---@param progress number
---@return number
---@cpp calls tweens::ease <corsac/tweens.hpp>
---@cpp name "tweens.ease"
function Tweens.ease(curve, progress) end

local checkOptions = check.options({ "ease", "delay", "repeats", "yoyo", "done" })
local maxNesting, maxNumber, maxListed = 8, 1e18, 256

---@type table<string, fun(progress: number): number>
local curves = {}

local function curveOf(name, call)
  if name == nil or name == "linear" then
    return nil
  elseif not curves[name] then
    local ease = Tweens.ease
    if not pcall(ease, name, 0) then
      check.wrong(name, call, "ease", '"linear", or a curve such as "in-quad", "out-back" or "in-out-sine"')
    end
    curves[name] = function(progress)
      return (ease(name, progress))
    end
  end
  return curves[name]
end

local function checkSeconds(value, call, name, default)
  local seconds = check.number(value, call, name, default)
  if not (seconds >= 0 and seconds <= maxNumber) then
    check.wrong(value, call, name, "0 or more seconds")
  end
  return seconds
end

local function checkFunction(value, call, name, isOptional)
  if type(value) ~= "function" and not (isOptional and type(value) == "nil") then
    check.wrong(value, call, name, "a function")
  end
  return value
end

---@return corsac.internal.Scheduled
local function newItem(call, seconds, options)
  options = checkOptions(options, call)
  if type(options.yoyo) ~= "nil" and type(options.yoyo) ~= "boolean" then
    check.wrong(options.yoyo, call, "yoyo", "true or false")
  end
  local item = {
    seconds = checkSeconds(seconds, call, "seconds"),
    delay = checkSeconds(options.delay, call, "delay", 0),
    repeats = check.integer(options.repeats, call, "the count of repeats", 1),
    yoyo = options.yoyo,
    curve = curveOf(options.ease, call),
    done = checkFunction(options.done, call, "done", true),
  }
  if item.repeats < 0 then
    check.wrong(item.repeats, call, "the count of repeats", "1 or more, or 0 for no end")
  elseif item.repeats ~= 1 and item.seconds == 0 then
    errors.raise(call .. ": it repeats, and takes 0 seconds; give it some time")
  end
  return item
end

local function rawField(holder, key)
  return holder[key]
end

---An FFI struct raises an error for a field that it lacks.
local function fieldOf(holder, key)
  if type(holder) == "table" then
    return holder[key]
  end
  local found, value = pcall(rawField, holder, key)
  return found and value or nil
end

local function isHolder(value)
  return type(value) == "table" or type(value) == "userdata" or type(value) == "cdata" and value ~= nil
end

local function isUsable(value)
  return type(value) == "number" and math.abs(value) <= maxNumber
end

---Adds each number of `goals` to `fields`, with its place in `holder`.
local function gather(fields, holder, goals, call, path, depth)
  if type(goals) == "cdata" then
    goals = { x = fieldOf(goals, "x"), y = fieldOf(goals, "y"), z = fieldOf(goals, "z") }
  end
  for key, goal in pairs(goals) do
    -- An FFI array would be read outside its bounds.
    local value = (type(holder) ~= "cdata" or type(key) == "string") and fieldOf(holder, key) or nil
    if isUsable(goal) and isUsable(value) then
      local count = #fields
      fields[count + 1], fields[count + 2], fields[count + 3], fields[count + 4] = holder, key, value, goal
    elseif isHolder(goal) and type(goal) ~= "userdata" and isHolder(value) and depth < maxNesting then
      gather(fields, value, goal, call, path .. tostring(key) .. ".", depth + 1)
    elseif isUsable(goal) or isHolder(goal) and depth < maxNesting then
      local wanted = isUsable(goal) and "a number" or "a table"
      errors.raise(("%s: the object's %s%s is %s; set it to %s first"):format(call, path, tostring(key),
        check.describe(value), wanted))
    else
      check.wrong(goal, call, "the value for " .. path .. tostring(key), "a finite number, or a table of them")
    end
  end
  return fields
end

local function newTween(call, object, seconds, goals, options)
  if not isHolder(object) then
    check.wrong(object, call, "object", "the table whose fields are to change")
  end
  local item = newItem(call, seconds, options)
  if type(goals) ~= "table" and (type(goals) ~= "cdata" or goals == nil) then
    check.wrong(goals, call, "values", "a table of the fields to change, such as { x = 10 }")
  end
  item.object, item.fields = object, gather({}, object, goals, call, "", 0)
  return item
end

local function newSteps(call, seconds, step, options)
  local item = newItem(call, seconds, options)
  item.step = checkFunction(step, call, "step")
  return item
end

local function newWait(call, seconds, callback)
  local item = newItem(call, seconds)
  item.done = checkFunction(callback, call, "callback", true)
  return item
end

local function newRepeater(call, seconds, callback, count)
  local item = newItem(call, seconds, { repeats = check.integer(count, call, "count", 0) })
  item.eachPass = checkFunction(callback, call, "callback")
  return item
end

---@param starter corsac.Tweens|corsac.Tween
---@param item corsac.internal.Scheduled
---@return corsac.Tween
local function add(starter, item)
  local group = rawget(starter, "_tween") or starter
  if not group._hasRun and #group._callbacks < maxListed then
    group._callbacks[#group._callbacks + 1] = item.step or item.eachPass
    group._callbacks[#group._callbacks + 1] = item.done
  end
  schedule.add(group._tweens, item, rawget(starter, "_item"))
  return setmetatable({ _tween = group, _sealed = group._tweens._sealed, _item = item }, Tween)
end

---Makes an empty group. Call its `update` in each frame.
---@return corsac.Tweens
function Tweens.new()
  return setmetatable({ _tweens = schedule.new(), _callbacks = {} }, Tweens)
end

---Moves fields of `object` to `values`, from wherever they are when it starts. It takes them over from other tweens.
---@param object table
---@param seconds number
---@param values table numbers, or tables of them for the object's own tables and vectors
---@param options? corsac.TweenOptions
---@return corsac.Tween
function Tweens:to(object, seconds, values, options)
  check.object(self, "_tweens", "tweens:to", "self")
  return (add(self, newTween("tweens:to", object, seconds, values, options)))
end

---Sets fields of `object` to `values` now, and moves them back to what they were.
---@param object table
---@param seconds number
---@param values table
---@param options? corsac.TweenOptions
---@return corsac.Tween
function Tweens:from(object, seconds, values, options)
  check.object(self, "_tweens", "tweens:from", "self")
  local item = newTween("tweens:from", object, seconds, values, options)
  item.hasStarts = true
  local tween, fields = add(self, item), item.fields or {}
  for i = 1, #fields, 4 do
    fields[i + 2], fields[i + 3] = fields[i + 3], fields[i + 2]
    fields[i][fields[i + 1]] = fields[i + 2]
  end
  return tween
end

---Calls `step` with the eased progress in each update, and once more at the end.
---@param seconds number
---@param step fun(progress: number)
---@param options? corsac.TweenOptions
---@return corsac.Tween
function Tweens:during(seconds, step, options)
  check.object(self, "_tweens", "tweens:during", "self")
  return (add(self, newSteps("tweens:during", seconds, step, options)))
end

---Calls back once. With no callback it only waits, for what is chained to it.
---@param seconds number
---@param callback? fun()
---@return corsac.Tween
function Tweens:after(seconds, callback)
  check.object(self, "_tweens", "tweens:after", "self")
  return (add(self, newWait("tweens:after", seconds, callback)))
end

---Calls back again and again.
---@param seconds number
---@param callback fun()
---@param count? integer how many times; by default 0, for no end
---@return corsac.Tween
function Tweens:every(seconds, callback, count)
  check.object(self, "_tweens", "tweens:every", "self")
  return (add(self, newRepeater("tweens:every", seconds, callback, count)))
end

---Moves the clock. Callbacks are called in the order of their times, and what they start begins at that time.
---@param dt number seconds
function Tweens:update(dt)
  check.object(self, "_tweens", "tweens:update", "self")
  self._hasRun = true
  schedule.update(self._tweens, checkSeconds(dt, "tweens:update", "dt"))
end

---Cancels the tweens that were given `object`.
---@param object table
function Tweens:cancel(object)
  check.object(self, "_tweens", "tweens:cancel", "self")
  if not isHolder(object) then
    check.wrong(object, "tweens:cancel", "object", "what was tweened, or call clear to cancel everything")
  end
  local handled = getmetatable(object) == Tween and rawget(object, "_item")
  for item in next, self._tweens.live do
    if rawequal(item.object, object) or item == handled then
      schedule.cancel(self._tweens, item)
    end
  end
end

---Cancels them all.
function Tweens:clear()
  check.object(self, "_tweens", "tweens:clear", "self")
  for item in next, self._tweens.live do
    schedule.cancel(self._tweens, item)
  end
end

---How many are running or waiting.
---@return integer
function Tweens:count()
  check.object(self, "_tweens", "tweens:count", "self")
  return self._tweens.count
end

---As `tweens:to`, when this one ends.
---@param object table
---@param seconds number
---@param values table
---@param options? corsac.TweenOptions
---@return corsac.Tween
function Tween:to(object, seconds, values, options)
  check.object(self, "_tween", "tween:to", "self")
  return (add(self, newTween("tween:to", object, seconds, values, options)))
end

---As `tweens:during`, when this one ends.
---@param seconds number
---@param step fun(progress: number)
---@param options? corsac.TweenOptions
---@return corsac.Tween
function Tween:during(seconds, step, options)
  check.object(self, "_tween", "tween:during", "self")
  return (add(self, newSteps("tween:during", seconds, step, options)))
end

---As `tweens:after`, when this one ends.
---@param seconds number
---@param callback? fun()
---@return corsac.Tween
function Tween:after(seconds, callback)
  check.object(self, "_tween", "tween:after", "self")
  return (add(self, newWait("tween:after", seconds, callback)))
end

---As `tweens:every`, when this one ends.
---@param seconds number
---@param callback fun()
---@param count? integer
---@return corsac.Tween
function Tween:every(seconds, callback, count)
  check.object(self, "_tween", "tween:every", "self")
  return (add(self, newRepeater("tween:every", seconds, callback, count)))
end

---Stops it where it is, with the rest of its chain. No callback of theirs is called.
function Tween:cancel()
  check.object(self, "_tween", "tween:cancel", "self")
  schedule.cancel(self._tween._tweens, self._item)
end

---Goes to its end now, after finishing what it waits for.
function Tween:finish()
  check.object(self, "_tween", "tween:finish", "self")
  schedule.finish(self._tween._tweens, self._item)
end

---Whether it is running or waiting.
---@return boolean
function Tween:isActive()
  check.object(self, "_tween", "tween:isActive", "self")
  return self._tween._tweens.live[self._item] or false
end

return Tweens
