-- What lasts between runs: best times, trophies and the last choices. Trouble with the save never stops the game.

local storage = require("corsac").storage

local saveName = "profile"

---@class halfpipe.Profile
---@field times table<string, number> by "<course> lap" and "<course> race"
---@field places table<string, number> the best, by "<course or cup> <level>"
---@field choices table<string, number>
---@field changed? boolean
local Profile = {}
Profile.__index = Profile

---Keeps only positive numbers under names, whatever the file held.
---@param saved any
---@return table<string, number>
local function numbersOf(saved)
  local kept = {}
  for name, value in pairs(type(saved) == "table" and saved or {}) do
    kept[name] = type(name) == "string" and type(value) == "number" and value > 0 and value < 1e6 and value or nil
  end
  return kept
end

---@return halfpipe.Profile
function Profile.load()
  local ok, saved = pcall(storage.load, saveName)
  if not ok then
    io.stderr:write("starting with no best times: ", tostring(saved), "\n")
  end
  saved = ok and saved or {}
  local self = { times = numbersOf(saved.times), places = numbersOf(saved.places), choices = numbersOf(saved.choices) }
  return setmetatable(self, Profile)
end

---Does nothing unless something has changed.
function Profile:save()
  if not self.changed then
    return
  end
  local data = { version = 1, times = self.times, places = self.places, choices = self.choices }
  local ok, problem = pcall(storage.save, saveName, data)
  self.changed = not ok
  if not ok then
    io.stderr:write("the best times were not saved: ", tostring(problem), "\n")
  end
end

---The number from 1 to `count` that was last chosen.
---@param name string
---@param count integer
---@param default? integer
---@return integer
function Profile:choice(name, count, default)
  local saved = self.choices[name]
  return saved and saved <= count and math.ceil(saved) or default or 1
end

---@param name string
---@param number integer
function Profile:choose(name, number)
  self.changed = self.changed or self.choices[name] ~= number
  self.choices[name] = number
end

---@param list table<string, number>
---@param name string
---@param value number
---@return boolean isRecord
function Profile:lower(list, name, value)
  local isRecord = value < (list[name] or math.huge)
  list[name], self.changed = isRecord and value or list[name], self.changed or isRecord
  return isRecord
end

---@param course halfpipe.Course
---@param kind "lap"|"race"
---@return number?
function Profile:time(course, kind)
  return self.times[course.id .. " " .. kind]
end

---@param course halfpipe.Course
---@param kind "lap"|"race"
---@param time number
---@return boolean isRecord
function Profile:offerTime(course, kind, time)
  return self:lower(self.times, course.id .. " " .. kind, time)
end

---@param id string of a course, or "cup"
---@param level integer
---@return number?
function Profile:place(id, level)
  return self.places[id .. " " .. level]
end

---@param id string
---@param level integer
---@param place integer
function Profile:offerPlace(id, level, place)
  self:lower(self.places, id .. " " .. level, place)
end

return Profile
