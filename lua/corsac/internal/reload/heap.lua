-- Finds everything that a Lua state holds, and changes references throughout it.

local errors = require("corsac.internal.errors")
local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")

local getupvalue, next, type = debug.getupvalue, next, type

local heap = {}

local holdsReferences = { table = true, ["function"] = true, thread = true }

local ownFolder = debug.getinfo(1, "S").source:match("^.*/")
local cellSource = debug.getinfo(fields.newCell(), "S").source

---Whether a function belongs to this folder. The JIT's listeners may hold any closure that has run, and through one of
---these a walk would find, and then change, the tables that it is working from.
---@param closure function
---@return boolean
local function isReloaders(closure)
  local source = debug.getinfo(closure, "S").source
  return source ~= cellSource and source:sub(1, #ownFolder) == ownFolder
end

---Calls `visit(level, index, value)` for the game's locals on a stack, and with index 0 for each function.
---@param thread? thread nil for the main one, while it runs
---@param visit fun(level: integer, index: integer, value: any): any a new value for the local, or nil
local function eachLocal(thread, visit)
  local getinfo, getlocal, setlocal = debug.getinfo, debug.getlocal, debug.setlocal
  for level = 0, math.huge do
    local frame
    if thread then
      frame = getinfo(thread, level, "Sf")
    else
      frame = getinfo(level, "Sf")
    end
    if not frame then
      return
    end
    visit(level, 0, frame.func)
    for index = 1, (frame.what == "C" or errors.isOwn(frame.source)) and 0 or math.huge do
      local name, value
      if thread then
        name, value = getlocal(thread, level, index)
      else
        name, value = getlocal(level, index)
      end
      if not name then
        break
      end
      value = visit(level, index, value)
      if value and thread then
        setlocal(thread, level, index, value)
      elseif value then
        setlocal(level, index, value)
      end
    end
  end
end

---Calls `visit` once with each object that `roots` lead to, and does not look into those for which it gives true.
---@param roots any[]
---@param visit fun(value: any): any
---@return table<any, true> found the tables, functions and coroutines that it looked into
function heap.eachHeld(roots, visit)
  local found, passed, queue, count = {}, {}, {}, 0
  local function add(value)
    -- One of LÖVE's objects keeps its state there, such as a world's callbacks.
    value = type(value) == "userdata" and debug.getfenv(value) or value
    local kind = type(value)
    if (holdsReferences[kind] or kind == "cdata") and not found[value] and not passed[value] then
      if visit(value) or kind == "cdata" then
        passed[value] = true
      else
        found[value], count = true, count + 1
        queue[count] = value
      end
    end
  end
  local function addLocal(_, _, value)
    add(value)
  end
  for _, root in next, roots do
    add(root)
  end
  eachLocal(nil, addLocal)
  while count > 0 do
    local object = queue[count]
    count = count - 1
    if type(object) == "table" then
      add(debug.getmetatable(object))
      for key, value in next, object do
        add(key)
        add(value)
      end
    elseif type(object) == "thread" then
      eachLocal(object, addLocal)
    elseif not isReloaders(object) then
      add(debug.getfenv(object))
      for index = 1, debug.getinfo(object, "u").nups do
        add((select(2, getupvalue(object, index))))
      end
    end
  end
  return found
end

---The set of the tables, functions and coroutines that can be reached from the globals, the stack, history or
---`root`.
---@param root any
---@param isLeftOut? fun(value: any): any
---@return table<any, true>
function heap.survey(root, isLeftOut)
  return heap.eachHeld({ root, _G, debug.getregistry(), history.contents() }, isLeftOut or function() end)
end

---@param object table
---@param successors table
local function replaceFields(object, successors)
  local oldKeys
  for key, value in next, object do
    if successors[value] then
      rawset(object, key, successors[value])
    end
    if successors[key] then
      oldKeys = oldKeys or {}
      table.insert(oldKeys, key)
    end
  end
  for i = 1, oldKeys and #oldKeys or 0 do
    rawset(object, successors[oldKeys[i]], rawget(object, oldKeys[i]))
    rawset(object, oldKeys[i], nil)
  end
  local metatable = successors[debug.getmetatable(object)]
  if metatable then
    debug.setmetatable(object, metatable)
  end
end

---Makes each of `objects` refer to the successors of what it refers to now.
---@param objects table<any, true>
---@param successors table<any, any>
---@param variables table<lightuserdata, function> by an upvalue's id, a function whose first upvalue takes its place
function heap.replace(objects, successors, variables)
  local function replaceLocal(_, index, value)
    return index > 0 and successors[value] or nil
  end
  eachLocal(nil, replaceLocal)
  for object in next, objects do
    if type(object) == "table" then
      replaceFields(object, successors)
    elseif type(object) == "thread" then
      eachLocal(object, replaceLocal)
    elseif debug.getinfo(object, "S").what ~= "C" then
      for index = 1, debug.getinfo(object, "u").nups do
        local variable = variables[debug.upvalueid(object, index)]
        if variable then
          debug.upvaluejoin(object, index, variable, 1)
        end
        local successor = successors[select(2, getupvalue(object, index))]
        if successor then
          debug.setupvalue(object, index, successor)
        end
      end
      if successors[debug.getfenv(object)] then
        debug.setfenv(object, successors[debug.getfenv(object)])
      end
    end
  end
end

return heap
