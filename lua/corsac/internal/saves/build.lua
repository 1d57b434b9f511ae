-- Makes Lua's tables from the arrays of src/runtime/script/c/storage.h.

local classes = require("corsac.internal.saves.classes")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local newTable = require("table.new")

local C = native.declare("storage")

---The keys are sorted, so the first and the last tell a list or a record. Any other table grows by itself.
---@param entries any
---@param record any
---@return table
local function sizedTable(entries, record)
  local count = record.count
  if count > 0 then
    local first, last = entries[record.first], entries[record.first + count - 1]
    if first.keyKind == C.CORSAC_SAVE_STRING then
      return newTable(0, count)
    elseif first.keyKind == C.CORSAC_SAVE_NUMBER and last.keyKind == first.keyKind and first.key == 1 then
      return newTable(last.key == count and count or 0, 0)
    end
  end
  return {}
end

---@param view any the arrays
---@param name string the save's
---@return table?
return function(view, name)
  local call = ('storage.load: "%s"'):format(name)
  local records, entries, text, starts = view.tables, view.entries, view.text, view.starts
  local strings, objects = newTable(view.stringCount, 0), newTable(view.tableCount, 0)
  for index = 0, view.stringCount - 1 do
    strings[index] = ffi.string(text + starts[index], starts[index + 1] - starts[index])
  end

  local function valueOf(kind, number)
    if kind == C.CORSAC_SAVE_NUMBER then
      return number
    elseif kind == C.CORSAC_SAVE_STRING then
      return strings[number]
    elseif kind == C.CORSAC_SAVE_TABLE then
      return objects[number]
    end
    return number ~= 0
  end

  local function fill(object, record)
    for at = record.first, record.first + record.count - 1 do
      local entry = entries[at]
      object[valueOf(entry.keyKind, entry.key)] = valueOf(entry.valueKind, entry.value)
    end
    return object
  end

  -- Every object exists before any is put into another.
  local isMade = {}
  for index = 0, view.tableCount - 1 do
    local record = records[index]
    local className = record.className >= 0 and strings[record.className]
    if className and classes.isNative(className) then
      objects[index], isMade[index] = classes.makeNative(className, fill({}, record)), true
      if not objects[index] then
        native.check(C.corsac_storage_mark_damaged(name))
        errors.raise(("%s: a %s in it is damaged; restore it from a backup, or save over it"):format(call, className))
      end
    else
      objects[index] = sizedTable(entries, record)
    end
  end
  local restore = classes.restorer(call)
  for index = 0, view.tableCount - 1 do
    local record = records[index]
    if not isMade[index] then
      fill(objects[index], record)
      if record.className >= 0 then
        restore(objects[index], strings[record.className])
      end
    end
  end
  return objects[view.root]
end
