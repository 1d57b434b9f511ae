-- What can be called: the functions of LÖVE's modules, and the methods of each class of which an object turns up.
-- luacheck: globals love

local sortedKeys = require("sorted_keys")

local api = {
  -- Each has a `name`, a `callee`, an `owner`, its `hint` and, for a method, a `class`.
  entries = {},
  -- By class, a function that makes one.
  makers = {},
}

local hints, met = {}, {}

local function add(owner, separator, functions, class)
  for _, key in ipairs(sortedKeys(functions)) do
    local name = owner .. separator .. key
    local hint = hints[name]
    if hint == nil and class then
      hint = hints["*:" .. key]
    end
    if type(functions[key]) == "function" and key:find("^%a") and hint ~= false then
      hint = type(hint) == "function" and { arguments = hint } or hint or {}
      local entry = { name = name, callee = functions[key], owner = owner, class = class, hint = hint, worked = 0 }
      table.insert(api.entries, entry)
    end
  end
end

function api.meet(object)
  local class = object:type()
  if not met[class] then
    met[class] = true
    add(class, ":", getmetatable(object), class)
  end
end

function api.load(root)
  for _, file in ipairs(love.filesystem.getDirectoryItems("love")) do
    for name, hint in pairs(assert(loadfile("love/" .. file))(root)) do
      (name:find("[.:]") and hints or api.makers)[name] = hint
    end
  end
  add("corsac.love", ".", require("corsac.love"))
  for _, module in ipairs(sortedKeys(love)) do
    if package.loaded["love." .. module] then
      add("love." .. module, ".", love[module])
    end
  end
end

return api
