-- Turns a table and all that it leads to into the arrays of src/runtime/script/c/storage.h.

local classes = require("corsac.internal.saves.classes")
local errors = require("corsac.internal.errors")
local native = require("corsac.internal.native")

local C = native.declare("storage")

local getmetatable, next, type = debug.getmetatable, next, type

local isKey = { number = true, string = true, boolean = true }

---What a first walk finds. Objects are numbered from 1, level by level.
---@class corsac.internal.SaveSurvey
---@field call string
---@field fields table[] of each object: itself, or what stands for one of Corsac's
---@field numbers table<any, integer> by object
---@field isShared table<integer, true>
---@field classNames table<integer, string>
---@field entries integer

---As Lua would write it: data.levels[3].name
---@param survey corsac.internal.SaveSurvey
---@param number integer of an object
---@param key? any in that object
---@return string
local function placeOf(survey, number, key)
  local holders, keys = {}, {}
  for holder = 1, number - 1 do
    for name, value in next, survey.fields[holder] do
      local held = type(value) == "table" and survey.numbers[value]
      if held and not holders[held] then
        holders[held], keys[held] = holder, name
      end
    end
  end
  local steps = { key }
  while number > 1 do
    steps[#steps + 1], number = keys[number], holders[number]
  end
  local text = "data"
  for index = #steps, math.max(#steps - 11, 1), -1 do
    local step = steps[index]
    if type(step) ~= "string" then
      text = ("%s[%s]"):format(text, tostring(step))
    elseif #step <= 40 and step:find("^[A-Za-z_][A-Za-z0-9_]*$") then
      text = text .. "." .. step
    else
      text = ("%s[%q]"):format(text, step:sub(1, 40))
    end
  end
  return #steps > 12 and text .. "..." or text
end

---@param survey corsac.internal.SaveSurvey
---@param format string
---@param number integer
---@param key any
---@param detail any
local function refuse(survey, format, number, key, detail)
  errors.raise(survey.call .. ": " .. format:format(placeOf(survey, number, key), detail))
end

---@param data table
---@param call string
---@return corsac.internal.SaveSurvey
local function surveyOf(data, call)
  local fields, numbers, isShared, classNames, count, entries = {}, {}, {}, {}, 0, 0
  local survey = { call = call, fields = fields, numbers = numbers, isShared = isShared, classNames = classNames }
  local describe, firstNameless = classes.describer(), nil

  ---@return boolean isSaved
  local function add(object)
    local name, contents
    if type(object) ~= "table" or getmetatable(object) then
      name, contents = describe(object)
    else
      name, contents = classes.awaited[object], object
    end
    if contents then
      count = count + 1
      fields[count], numbers[object], classNames[count] = contents, count, name or nil
      firstNameless = firstNameless or name == false and count or nil
    end
    return contents ~= nil
  end

  add(data)
  local number = 1
  while number <= count do
    for key, value in next, fields[number] do
      entries = entries + 1
      if entries > C.CORSAC_SAVE_MAX_VALUES then
        refuse(survey, "by %s there are over %d values; split them among saves", number, key, entries - 1)
      elseif not isKey[type(key)] then
        refuse(survey, "%s has a %s as a key; use strings, numbers or booleans", number, nil, type(key))
      elseif not isKey[type(value)] then
        if numbers[value] then
          isShared[numbers[value]] = true
        elseif not add(value) then
          refuse(survey, "%s is a %s; save only tables, strings, numbers and booleans", number, key, type(value))
        end
      end
    end
    number = number + 1
  end
  if firstNameless then
    classes.warnOfNameless(call, function()
      return placeOf(survey, firstNameless)
    end)
  end
  survey.entries = entries
  return survey
end

---@param data table
---@param name string the save's
---@return ffi.cdata* save
return function(data, name)
  local survey = surveyOf(data, ('storage.save: "%s"'):format(name))
  local save = native.own(C.corsac_save_new(#survey.fields, survey.entries), C.corsac_save_free)
  local view = C.corsac_save_view(save)
  local tables, entries, numbers, strings, stringCount, at = view.tables, view.entries, survey.numbers, {}, 0, 0

  -- Objects are met in the same order as in the survey, which saves looking most of them up.
  local all, upcoming = survey.fields, 2

  ---@return integer kind, number number
  local function cellOf(value)
    local kind = type(value)
    if kind == "number" then
      return C.CORSAC_SAVE_NUMBER, value
    elseif kind == "boolean" then
      return C.CORSAC_SAVE_BOOLEAN, value and 1 or 0
    elseif kind == "string" then
      native.check(C.corsac_save_add_string(save, name, value, #value))
      stringCount = stringCount + 1
      return C.CORSAC_SAVE_STRING, stringCount - 1
    end
    local number = rawequal(value, all[upcoming]) and upcoming or numbers[value]
    upcoming = math.max(upcoming, number + 1)
    return C.CORSAC_SAVE_TABLE, number - 1
  end

  ---The names of fields and classes come again and again.
  ---@param text string
  ---@return number
  local function indexOfName(text)
    strings[text] = strings[text] or select(2, cellOf(text))
    return strings[text]
  end

  for number, fields in ipairs(survey.fields) do
    local record, className = tables[number - 1], survey.classNames[number]
    record.first, record.isShared = at, survey.isShared[number] == true
    if className then
      record.className = indexOfName(className)
    end
    for key, value in next, fields do
      -- A finaliser that the collector runs meanwhile may add to a table.
      if at == survey.entries then
        errors.raise(survey.call .. ": the data changed while it was being saved; save it again")
      end
      local entry = entries[at]
      if type(key) == "string" then
        entry.keyKind, entry.key = C.CORSAC_SAVE_STRING, indexOfName(key)
      else
        entry.keyKind, entry.key = cellOf(key)
      end
      entry.valueKind, entry.value = cellOf(value)
      at = at + 1
    end
    record.count = at - record.first
  end
  return save
end
