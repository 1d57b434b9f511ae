-- Describes what a version of a file made by its contents, so that it can be compared with another version's.

local bit = require("bit")
local effects = require("corsac.internal.reload.effects")
local fields = require("corsac.internal.reload.fields")

local next, type = next, type

---@class corsac.internal.Likeness
---@field hash fun(version: corsac.internal.Snapshot, value: any, identity: any): number equal for equal contents, or by
---`identity` if that is given
---@field features fun(version: corsac.internal.Snapshot, value: any): table<number, integer>, integer

local maxDepth = 16

---@param a number
---@param b number
---@return number hash a whole number below 2^40, so that sums of them are exact in any order
local function mix(a, b)
  local bits = (a * 0x9e3779b97f4a7c15ULL + b + 1) * 0xbf58476d1ce4e5b9ULL
  return tonumber(bit.rshift(bit.bxor(bits, bit.rshift(bits, 31)) * 0x94d049bb133111ebULL, 24)) --[[@as number]]
end

---@return corsac.internal.Likeness
return function()
  local ids, count = {}, 0
  local function idOf(value)
    local key = type(value) == "nil" and ids or effects.keyOf(value)
    if not ids[key] then
      count = count + 1
      ids[key] = count
    end
    return ids[key]
  end

  ---Calls `visit` with the place and the value of each leaf, and sums what it gives. An object that is held elsewhere
  ---too, such as a class, is a leaf whose contents do not count.
  local function sum(version, value, place, depth, visit)
    if fields.isScalar(value) then
      return visit(place, value)
    elseif not version.names[value] then
      return visit(place, type(value) == "cdata" and type(value) or value)
    elseif version.sealed[value] then
      return visit(place, version.sealed[value])
    elseif depth > maxDepth or depth > 0 and version.isShared[value] then
      return visit(place, type(value))
    end
    local total = 0
    if type(value) == "function" then
      local dumped, code = pcall(string.dump, value, true)
      total = visit(place, dumped and code)
      for name, variable in next, version.upvalues[value] do
        if type(name) == "string" and (fields.isScalar(variable.first) or not variable.isLocal) then
          total = total + sum(version, variable.first, mix(place, idOf(name)), depth + 1, visit)
        end
      end
    else
      for key, field in next, version.fields[value] do
        if not rawequal(key, fields.metatable) then
          local inner = mix(place, idOf(version.names[key] and type(key) or key))
          total = (total + sum(version, field, inner, depth + 1, visit)) % 2 ^ 40
        end
      end
    end
    return total
  end

  local function hashLeaf(place, value)
    return mix(place, idOf(value))
  end

  local likeness = {}

  function likeness.hash(version, value, identity)
    return identity and -idOf(identity) or sum(version, value, 0, 0, hashLeaf)
  end

  ---Gives the weight of each thing that could tell the value from its neighbours, and how many leaves it has.
  function likeness.features(version, value)
    local weights, leaves = {}, 0
    local function addLeaf(place, leaf)
      weights[hashLeaf(place, leaf)], leaves = type(leaf) == "string" and 3 or 1, leaves + 1
      return 0
    end
    sum(version, value, 0, 0, addLeaf)
    local info = version.upvalues[value] and debug.getinfo(value, "S")
    if info and info.source == "@" .. version.path then
      for line = info.linedefined, info.lastlinedefined do
        addLeaf(1, version.text():line(line))
      end
    end
    return weights, leaves
  end

  return likeness
end
