-- Reads a version of a file as tokens, so that white space and comments count for nothing.

local byte, sub = string.byte, string.sub

---@class corsac.internal.Text
---@field tokens string[] names, numbers, strings with their quotes, and single marks
---@field lines integer[] the line of each token
---@field places table<string, integer[]>? where each token is
---@field byLine table<integer, string>?
---@field lineSet table<string, true>?
---@field newLines string[]? those that the version before lacks
---@field definitions table<string, table<integer, string>>
local Text = {}
Text.__index = Text

---The class of each byte that is not a mark of its own.
---@type table<integer, string>
local classes = { [10] = "newline", [34] = "quote", [39] = "quote", [45] = "dash", [91] = "bracket" }
for code = 0, 255 do
  local character = string.char(code)
  classes[code] = classes[code] or (code > 127 or character:find("[%w_]")) and "word" or code <= 32 and "space" or nil
end

local depths = { ["("] = 1, ["{"] = 1, ["["] = 1, [")"] = -1, ["}"] = -1, ["]"] = -1 }

---The end of the long string or comment that opens at `at`, if one does.
---@param source string
---@param at integer
---@return integer?
local function longEnd(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and (select(2, source:find("]" .. level .. "]", at, true)) or #source)
end

---@param source string
---@return corsac.internal.Text
function Text.new(source)
  local tokens, lines, count, line, at = {}, {}, 0, 1, source:find("^\239\187\191") and 4 or 1
  while at <= #source do
    local code = byte(source, at)
    local class, last, isToken, spansLines = classes[code], at, true, false
    if class == "word" then
      while classes[byte(source, last + 1) or 0] == "word" do
        last = last + 1
      end
    elseif class == "space" or class == "newline" then
      isToken, line = false, class == "newline" and line + 1 or line
    elseif class == "quote" then
      repeat
        spansLines = spansLines or byte(source, last) == 92
        last = last + (byte(source, last) == 92 and 2 or 1)
      until last >= #source or byte(source, last) == code
    elseif class == "dash" and byte(source, at + 1) == 45 then
      isToken, spansLines = false, true
      last = longEnd(source, at + 2) or (source:find("\n", at, true) or #source + 1) - 1
    elseif class == "bracket" then
      last = longEnd(source, at) or at
      spansLines = last > at
    end
    if isToken then
      count = count + 1
      tokens[count], lines[count] = sub(source, at, last), line
    end
    if spansLines then
      line = line + select(2, sub(source, at, last):gsub("\n", ""))
    end
    at = last + 1
  end
  return setmetatable({ tokens = tokens, lines = lines, definitions = {} }, Text)
end

---How many tokens were overwritten to make `other`. It is infinite if any were added or removed.
---@param other corsac.internal.Text
---@return number
function Text:distanceTo(other)
  if #self.tokens ~= #other.tokens then
    return math.huge
  end
  local count = 0
  for index, token in ipairs(self.tokens) do
    count = count + (token == other.tokens[index] and 0 or 1)
  end
  return count
end

---@param token string
---@return integer[]
function Text:placesOf(token)
  if not self.places then
    self.places = {}
    for index, each in ipairs(self.tokens) do
      local places = self.places[each] or {}
      self.places[each], places[#places + 1] = places, index
    end
  end
  return self.places[token] or {}
end

---@param number integer
---@return string
function Text:line(number)
  if not self.byLine then
    local first = 1
    self.byLine, self.lineSet = {}, { [""] = true }
    for index, line in ipairs(self.lines) do
      if self.lines[index + 1] ~= line then
        local joined = table.concat(self.tokens, " ", first, index)
        self.byLine[line], self.lineSet[joined], first = joined, true, index + 1
      end
    end
  end
  return self.byLine[number] or ""
end

---@param line string as `line` gives one
---@return boolean
function Text:hasLine(line)
  self:line(0)
  return self.lineSet[line] == true
end

---@param other corsac.internal.Text
---@return string[]
function Text:linesNotIn(other)
  local lines = {}
  for number = 1, self.lines[#self.lines] or 0 do
    lines[#lines + 1] = not other:hasLine(self:line(number)) and self:line(number) or nil
  end
  return lines
end

---The line that `line` of an older text has become: itself, or else the new one that starts and ends most like it.
---@param line string
---@param older corsac.internal.Text
---@return string?
function Text:successorOf(line, older)
  if self:hasLine(line) then
    return line
  end
  self.newLines = self.newLines or self:linesNotIn(older)
  local best, most = nil, 0
  for _, other in ipairs(self.newLines) do
    local start, ending, shorter = 0, 0, math.min(#line, #other)
    while start < shorter and byte(line, start + 1) == byte(other, start + 1) do
      start = start + 1
    end
    while start + ending < shorter and byte(line, -ending - 1) == byte(other, -ending - 1) do
      ending = ending + 1
    end
    -- The start names what is assigned, which says more than the end does.
    if not best or 4 * start + ending > most then
      best, most = other, 4 * start + ending
    end
  end
  return best
end

---The index of the bracket that closes the one at `open`.
---@param open integer
---@return integer
function Text:closing(open)
  local depth = 0
  for index = open, #self.tokens do
    depth = depth + (depths[self.tokens[index]] or 0)
    if depth <= 0 then
      return index
    end
  end
  return #self.tokens
end

---The index of the bracket that `inside` is within, or 1.
---@param inside integer
---@return integer
function Text:opening(inside)
  local depth = 0
  for index = inside - 1, 1, -1 do
    depth = depth + (depths[self.tokens[index]] or 0)
    if depth > 0 then
      return index
    end
  end
  return 1
end

---What is assigned to the name at `at`, or nil if that is no assignment.
---@param at integer
---@return string?
function Text:valueAt(at)
  local tokens, lines, sign = self.tokens, self.lines, at + 1
  while (tokens[sign] == "," or tokens[sign] == ".") and lines[sign + 1] == lines[at] do
    sign = sign + 2
  end
  if tokens[sign] ~= "=" or tokens[sign + 1] == "=" or not tokens[sign + 1] then
    return nil
  end
  local isOneOfSeveral = sign > at + 1 or tokens[at - 1] == "," and self:opening(at) == 1
  local last = self:closing(sign + 1)
  while lines[last + 1] == lines[last] and depths[tokens[last + 1]] ~= -1 and tokens[last + 1] ~= ";" do
    if tokens[last + 1] == "," and not isOneOfSeveral then
      break
    end
    last = self:closing(last + 1)
  end
  return table.concat(tokens, " ", sign + 1, last)
end

---What each statement or field that assigns to `name` gives it, by the name's place.
---@param name string
---@return table<integer, string>
function Text:definitionsOf(name)
  if not self.definitions[name] then
    self.definitions[name] = {}
    for _, at in ipairs(self:placesOf(name)) do
      self.definitions[name][at] = self:valueAt(at)
    end
  end
  return self.definitions[name]
end

---Whether a line starts by assigning to the name, as one that sets a global does.
---@param name string
---@return boolean
function Text:assigns(name)
  for at in next, self:definitionsOf(name) do
    if self.lines[at - 1] ~= self.lines[at] and self:opening(at) == 1 then
      return true
    end
  end
  return false
end

---How the file asks for a global before it sets it, if it does: as in `if not X then`, or only as in `X = X or {}`.
---@param name string
---@return "test"|"default"|nil
function Text:asksFirst(name)
  local places = self:placesOf(name)
  local value = places[1] and self:valueAt(places[1])
  if not value then
    return places[1] and self:line(self.lines[places[1]]):find("^if ") and "test" or nil
  elseif not value:find("%f[%w_]" .. name .. '"? [ )]*or ') then
    return nil
  end
  for _, at in ipairs(places) do
    if self.tokens[at - 1] == "not" and self.tokens[at - 2] == "if" then
      return "test"
    end
  end
  return "default"
end

---All that follows the call of `run` that starts on that line.
---@param line integer
---@return string
function Text:afterRun(line)
  for _, at in ipairs(self:placesOf("run")) do
    if self.lines[at] == line then
      return table.concat(self.tokens, " ", self:closing(at + 1) + 1)
    end
  end
  return ""
end

return Text
