-- Makes a hint that always gives these arguments. Tables are copied, since a call or the spoiling may change them.

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local made = {}
  for key, field in pairs(value) do
    made[key] = copy(field)
  end
  return made
end

return function(...)
  local values = { n = select("#", ...), ... }
  return function()
    return unpack(copy(values), 1, values.n)
  end
end
