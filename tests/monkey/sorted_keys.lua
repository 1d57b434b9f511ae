-- The string keys of a table, in an order that is the same in every run.
return function(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  return keys
end
