-- Lays a file's new version over the running game. docs/reload.md has the rules.

local ffi = require("ffi")
local heap = require("corsac.internal.reload.heap")
local match = require("corsac.internal.reload.match")
local snapshot = require("corsac.internal.reload.snapshot")

jit.off(true, true) -- snapshot.lua says why

local merge = {}

---The file's own code after `run` still reads its locals where they first were.
---@type table<function, function> by the cell that a variable was moved to, the one that it came from
local origins = {}

-- The game may hold pointers into an array that was replaced.
local retired = {}

---The first statement or field of `source` that assigns to `name`, with no white space or comments.
---@param source string
---@param name? string
---@return string
local function definitionOf(source, name)
  local text = name and source:gsub("%-%-[^\n]*", "") or ""
  local start = name and text:find("%f[%w_]" .. name:gsub("%W", "%%%0") .. "%f[^%w_][%w_.,\t ]*=[^=]")
  if not start then
    return ""
  end
  local depth, stop = 0, #text
  for at, mark in text:sub(start):gmatch("()([(){}\n])") do
    depth = depth + ((mark == "(" or mark == "{") and 1 or mark == "\n" and 0 or -1)
    if depth < 0 or depth == 0 and mark == "\n" and not text:sub(start, start + at):find("=%s*$") then
      stop = start + at - 1
      break
    end
  end
  return (text:sub(start, stop):gsub("%s", ""))
end

---The objects that cannot be looked into, and that the new version's must replace.
---@param old corsac.internal.Snapshot
---@param new corsac.internal.Snapshot
---@param found corsac.internal.Match
---@return table<any, true>
local function outdated(old, new, found)
  local stale, hasPointer, hasStaleArray = {}, false, false
  for before, bytes in next, old.sealed do
    local after, label = found.partners[before], found.labels[before]
    local edited = after and definitionOf(old.source, label) ~= definitionOf(new.source, label)
    if after and bytes ~= true then
      local fits = ffi.sizeof(before) == ffi.sizeof(after) and (not edited or ffi.istype(ffi.typeof(before), after))
      stale[before] = not fits or bytes ~= new.sealed[after] and bytes == snapshot.bytesOf(before) or nil
      hasStaleArray = hasStaleArray or stale[before] == true
    elseif after then
      stale[before] = edited or nil
      hasPointer = hasPointer or type(before) == "cdata"
      hasStaleArray = hasStaleArray or type(before) == "cdata" and stale[before] == true
    end
  end
  -- Arrays and the pointers into them stay or go together.
  for before in next, old.sealed do
    if type(before) == "cdata" and found.partners[before] and hasPointer and hasStaleArray then
      stale[before] = true
    end
  end
  return stale
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  return rawequal(a, b) or type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

---Whether a field or variable takes the new version's value.
---@param first any what the old version gave it
---@param now any
---@param wanted any
---@return boolean
local function follows(first, now, wanted)
  return same(first, now) or type(first) == type(now) and wanted ~= nil and type(wanted) ~= type(first)
end

---@param object table
---@param key any
---@return any
function merge.get(object, key)
  if key == snapshot.metatable then
    return debug.getmetatable(object)
  end
  return rawget(object, key)
end

---@param object table
---@param key any
---@param value any
function merge.set(object, key, value)
  if key == snapshot.metatable then
    debug.setmetatable(object, value)
  else
    rawset(object, key, value)
  end
end

---@param old corsac.internal.Snapshot
---@param new corsac.internal.Snapshot it describes the running game afterwards
---@param assigned { [1]: table, [2]: any, [3]: any }[] table, key and value, for tables that it did not make
---@param given table<any, any> as for `match`
---@param root any what the game holds that the heap may not show
---@return boolean changed a field that is no function, which other files may have copied
function merge.apply(old, new, assigned, given, root)
  local found = match(old, new, given)
  local stale, successors, cells, changed = outdated(old, new, found), {}, {}, false
  for before, after in next, found.partners do
    if old.upvalues[before] or stale[before] then
      successors[before] = after
      changed = changed or stale[before] == true
    elseif old.names[before] then
      successors[after] = before
      new.sealed[after] = old.sealed[before]
    end
  end

  local function mergeField(object, key, first, wanted)
    local now = merge.get(object, key)
    if follows(first, now, wanted) and not same(now, wanted) then
      changed = changed or not (rawequal(successors[wanted], now) and now ~= nil or successors[now] ~= nil)
      merge.set(object, key, wanted)
    end
  end

  for before, first in next, old.fields do
    local after = new.fields[found.partners[before]]
    if after then
      -- The items of a list that the game has added to or taken from are no longer at their places.
      local resized, wanted = #first ~= #before, {}
      for key, value in next, after do
        wanted[type(key) == "table" and successors[key] or key] = value
      end
      for key, value in next, first do
        if wanted[key] == nil and not (resized and type(key) == "number") then
          mergeField(before, key, value, nil)
        end
      end
      for key, value in next, wanted do
        if not (resized and type(key) == "number") then
          mergeField(before, key, first[key], value)
        end
      end
    end
  end
  for _, write in ipairs(assigned) do
    local first = old.fields[write[1]] or {}
    mergeField(write[1], write[2], first[write[2]], write[3])
  end

  -- A table that the new version left alone, as with `world = world or {}`, is still what the old one made.
  for object, first in next, old.fields do
    if not found.partners[object] then
      local fields = new.fields[object] or {}
      for key, value in next, first do
        if fields[key] == nil then
          fields[key] = value
        end
      end
      new.fields[object], new.names[object] = fields, old.names[object]
    end
  end

  for _, before in ipairs(old.variables) do
    local after = found.partners[before]
    if after then
      local _, value = debug.getupvalue(before.cell, 1)
      if follows(before.first, value, after.first) then
        value = after.first
      end
      -- The JIT takes a variable that its own version never assigns to for a constant, so neither cell will do.
      local cell = snapshot.newCell(value)
      if not before.isMoved then
        origins[cell] = snapshot.newCell()
        debug.upvaluejoin(origins[cell], 1, before.cell, 1)
      else
        debug.upvaluejoin(cell, 1, before.cell, 1)
        debug.setupvalue(cell, 1, value)
      end
      cells[debug.upvalueid(before.cell, 1)], cells[debug.upvalueid(after.cell, 1)] = cell, cell
      after.isMoved = true
    end
  end

  local objects = heap.survey({ root, new })
  for _, origin in pairs(origins) do
    objects[origin] = nil
  end
  heap.replace(objects, successors, cells)
  for before in next, stale do
    table.insert(retired, type(before) == "cdata" and before or nil)
  end
  jit.flush()
  return changed
end

---Copies variables back to where they first were, for the code that follows `run`.
function merge.restoreOrigins()
  for cell, origin in pairs(origins) do
    debug.setupvalue(origin, 1, (select(2, debug.getupvalue(cell, 1))))
  end
end

return merge
