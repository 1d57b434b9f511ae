-- Modules by name, each loaded when it is first used. The JIT cannot compile `require`.

return setmetatable({}, {
  __index = function(loaded, name)
    loaded[name] = require(name)
    return loaded[name]
  end,
})
