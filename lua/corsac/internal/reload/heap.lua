-- Finds everything that a Lua state holds, and changes references throughout it.

local errors = require("corsac.internal.errors")

local getupvalue, next, type = debug.getupvalue, next, type

local heap = {}

local holdsReferences = { table = true, ["function"] = true, thread = true }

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

---The set of the tables, functions and coroutines that can be reached from the globals, the stack or `root`.
---@param root any
---@return table<any, true>
function heap.survey(root)
  local found, queue, count = {}, {}, 0
  local function add(value)
    if holdsReferences[type(value)] and not found[value] then
      found[value], count = true, count + 1
      queue[count] = value
    end
  end
  local function addLocal(_, _, value)
    add(value)
  end
  add(root)
  add(_G)
  add(debug.getregistry())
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
    else
      add(debug.getfenv(object))
      for index = 1, debug.getinfo(object, "u").nups do
        add((select(2, getupvalue(object, index))))
      end
    end
  end
  return found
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

-- Walking a heap makes many traces, and none that is used twice.
jit.off(true, true)

return heap
