-- What the functions called isDown share.

---Whether any of some controls is held. They are given one by one, or in a list.
---@param isHeld fun(state: any, control: any, position: integer): boolean raises an error for a wrong control
---@param state any
---@param ... any
---@return boolean
return function(isHeld, state, ...)
  local isList, found = type((...)) == "table", false
  local controls = isList and ... or { ... }
  for index = 1, isList and #controls or select("#", ...) do
    found = isHeld(state, controls[index], index) or found
  end
  return found
end
