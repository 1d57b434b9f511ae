-- Finds the signatures of functions in C++ headers. C++ offers no way to ask for a parameter's default, so the bindings
-- copy its text. The compiler then checks whatever was read here.

local headers = {}

---@class generator.Parameter
---@field type string
---@field name string
---@field default? string

---@class generator.Signature
---@field returns string
---@field parameters generator.Parameter[]

local function trimmed(text)
  return (text:gsub("%s+", " "):match("^ ?(.-) ?$"))
end

---@param list string the text between a function's parentheses
---@return generator.Parameter[]
local function parametersOf(list)
  local parameters, start, depth, inDefault = {}, 1, 0, false
  list = list:find("%S") and list .. "," or ""
  -- A default may hold a quoted comma, or a shift, whose angle brackets do not pair.
  local masked = list:gsub('%b""', function(quoted) return ("_"):rep(#quoted) end):gsub("<<", "__")
  for at, mark in masked:gmatch("()([,=<>(){}])") do
    if mark == "," and depth == 0 then
      local declared, default = list:sub(start, at - 1):match("^([^=]*)=?(.*)$")
      local type, name = trimmed(declared):match("^(.-) ?([%w_]*)$")
      table.insert(parameters, { type = type, name = name, default = inDefault and trimmed(default) or nil })
      start, inDefault = at + 1, false
    end
    inDefault = inDefault or mark == "="
    depth = depth + (mark:find("[<({]") and 1 or mark:find("[>)}]") and -1 or 0)
  end
  return parameters
end

---@param text string
---@param scope string
---@param found table<string, generator.Signature[]>
local function scan(text, scope, found)
  local start, at, pastName = 1, text:find("[({;]"), false
  while at do
    local head, group = text:sub(start, at - 1), text:match("^%b()", at) or text:match("^%b{}", at) or ";"
    if group:find("^%(") then
      local returns, name = trimmed(head:gsub("%l+:%s", "")):match("^([^=]-) ?([%w_]+)$")
      if name and not pastName and not returns:find("~$") then
        found[scope .. name] = found[scope .. name] or {}
        table.insert(found[scope .. name], { returns = returns, parameters = parametersOf(group:sub(2, -2)) })
      end
      pastName = true
    else
      local inner = head:match("namespace%s+([%w_:]+)") or head:match("class%s+([%w_]+)")
        or head:match("struct%s+([%w_]+)")
      if inner and group ~= ";" and not pastName then
        scan(group:sub(2, -2), scope .. inner .. "::", found)
      end
      start, pastName = at + #group, false
    end
    at = text:find("[({;]", at + #group)
  end
end

---@param source string a header's text
---@return table<string, generator.Signature[]> overloads by full name, such as "corsac::Emitter::burst"
function headers.signatures(source)
  local found = {}
  scan(("\n" .. source):gsub("//[^\n]*", ""):gsub("/%*.-%*/", ""):gsub("\n#[^\n]*", "\n"), "", found)
  return found
end

---The overload that takes these arguments: one with as many parameters, or else with defaults for the rest. The most
---names in common break a tie.
---@param overloads generator.Signature[]
---@param names string[]
---@return generator.Signature? chosen, string? problem
function headers.choose(overloads, names)
  local best, bestScore, tied = nil, -1, false
  for _, signature in ipairs(overloads) do
    local parameters = signature.parameters
    local score = #parameters == #names and 100 or parameters[#names + 1] and parameters[#names + 1].default and 0
    for i, name in ipairs(score and names or {}) do
      score = score + (parameters[i].name == name and 1 or 0)
    end
    if score and score >= bestScore then
      best, bestScore, tied = signature, score, score == bestScore
    end
  end
  if not best then
    return nil, ("does not take %d parameters; declare one for each of its own"):format(#names)
  end
  -- Overloads often stand in for defaults, so a parameter shares that of its namesake in another.
  for _, signature in ipairs(overloads) do
    for i, other in ipairs(signature.parameters) do
      local own = best.parameters[i]
      if own and own.name == other.name then
        own.default = own.default or other.default
      end
    end
  end
  return not tied and best or nil, "has several overloads that fit; name the parameters as one of them does"
end

return headers
