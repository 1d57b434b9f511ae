-- Carries a game's function, with the locals that it uses, into the Lua states of a terrain's workers.
--
-- Every table and function becomes a node of a list. A value is a plain one, or { the number of its node }.

local Noise = require("corsac.math.noise")
local buffer = require("string.buffer")
local errors = require("corsac.internal.errors")

local generator = {}

local maxNodes, maxDepth = 1e5, 200
local libraries = { "_G", "bit", "coroutine", "io", "math", "os", "string", "table" }

---What every state has already, with the module and the field that it is found under.
---@return table<any, string[]>
local function builtIns()
  local places = {}
  local function add(name)
    local module = package.loaded[name]
    for key, value in pairs(type(module) == "table" and module or {}) do
      if type(value) == "function" and type(key) == "string" then
        local source = debug.getinfo(value, "S").source
        if source == "=[C]" or source:find("^=corsac/") then
          places[value] = places[value] or { name, key }
        end
      end
    end
    if type(module) == "table" or type(module) == "function" then
      places[module] = { name }
    end
  end
  for _, name in ipairs(libraries) do
    add(name)
  end
  for name in pairs(package.preload) do
    add(name)
  end
  return places
end

---@param root function
---@return string
function generator.pack(root)
  local places, numbers, nodes, firstUsers = builtIns(), {}, {}, {}

  local function refuse(name, what)
    errors.raise(("terrain.new: the generator uses %s, %s, which cannot be copied to the workers; use only numbers, "
      .. "strings, tables, Lua functions and Noise"):format(name, what))
  end

  local function pack(value, name, depth)
    local kind = type(value)
    if kind == "nil" or kind == "boolean" or kind == "number" or kind == "string" then
      return value
    elseif numbers[value] then
      return { numbers[value] }
    elseif #nodes >= maxNodes or depth > maxDepth then
      refuse(name:sub(1, 80), "one of too many tables")
    end
    local node = {}
    table.insert(nodes, node)
    numbers[value] = #nodes
    if places[value] then
      node.place = places[value]
    elseif getmetatable(value) == Noise then
      node.noise = value._options
    elseif kind == "table" then
      node.keys, node.values, node.metatable = {}, {}, pack(getmetatable(value), name, depth + 1)
      for key, item in next, value do
        local itemName = type(key) == "string" and name .. "." .. key or name
        table.insert(node.keys, (pack(key, name, depth + 1)))
        table.insert(node.values, (pack(item, itemName, depth + 1)))
      end
    elseif kind == "function" and debug.getinfo(value, "S").what ~= "C" then
      node.code, node.upvalues, node.shared = string.dump(value), {}, {}
      for i = 1, debug.getinfo(value, "u").nups do
        local upvalueName, upvalue = debug.getupvalue(value, i)
        local id = debug.upvalueid(value, i)
        -- Functions that use the same local must still see each other's assignments to it.
        if firstUsers[id] then
          node.shared[i] = firstUsers[id]
        else
          firstUsers[id] = { numbers[value], i }
          node.upvalues[i] = pack(upvalue, upvalueName, depth + 1)
        end
      end
    else
      refuse(name, "a " .. (kind == "function" and "C function" or kind))
    end
    return { numbers[value] }
  end

  pack(root, "generator", 0)
  local globals = {}
  for name in next, _G do
    if type(name) == "string" then
      globals[name] = true
    end
  end
  return buffer.encode({ nodes = nodes, globals = globals })
end

---A global of the game's would read as nil here, and quietly make other land.
---@param globals table<string, boolean>
local function forbid(globals)
  setmetatable(_G, {
    __index = function(_, name)
      if globals[name] then
        error(("it reads the game's global %s; copy that into a local first"):format(name), 2)
      end
    end,
  })
end

---@param packed string
---@return function
function generator.unpack(packed)
  -- Without this, a compiled loop that never ends could not be interrupted.
  require("jit.opt").start("checkhook=1")
  local decoded = buffer.decode(packed) --[[@as { nodes: table[], globals: table<string, boolean> }]]
  local nodes, made = decoded.nodes, {}
  for i, node in ipairs(nodes) do
    if node.place then
      local module = require(node.place[1])
      made[i] = node.place[2] and module[node.place[2]] or module
    else
      made[i] = node.noise and Noise.new(node.noise) or node.code and assert(load(node.code, nil, "b")) or {}
    end
  end
  local function valueOf(value)
    return type(value) == "table" and made[value[1]] or value
  end
  for i, node in ipairs(nodes) do
    for position, upvalue in pairs(node.upvalues or {}) do
      debug.setupvalue(made[i], position, valueOf(upvalue))
    end
    for position, user in pairs(node.shared or {}) do
      debug.upvaluejoin(made[i], position, made[user[1]], user[2])
    end
    for position, key in ipairs(node.keys or {}) do
      made[i][valueOf(key)] = valueOf(node.values[position])
    end
    if node.metatable then
      setmetatable(made[i], valueOf(node.metatable))
    end
  end
  forbid(decoded.globals)
  return made[1]
end

return generator
