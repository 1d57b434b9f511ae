-- Tells a misspelt option from a field of the game's own. Short words lie close together (`far` and `car`, `near` and
-- `gear`), so the shorter an option's name is, the fewer kinds of slip count.

local spelling = {}

-- No option's name is near this long, and the cost of comparing grows with the length.
local longestKey = 40

-- What other engines call these options.
local otherNames = { pos = "position", fovY = "fov", zNear = "near", zFar = "far", premultiply = "premultiplied" }

---Removes the differences of letter case, of snake_case and of British spelling.
---@param word string
---@return string
local function plain(word)
  return (word:lower():gsub("[_%- ]", ""):gsub("colour", "color"):gsub("centre", "center"))
end

---The fewest letters to add, drop, replace or swap with a neighbour, in order to make `b` of `a`.
---@param a string
---@param b string
---@return integer
local function editDistance(a, b)
  local rows = {}
  for i = 0, #a do
    local row, above = { [0] = i }, rows[i - 1]
    for j = 1, #b do
      local replacing = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = i == 0 and j or math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + replacing)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
      end
    end
    rows[i] = row
  end
  return rows[#a][#b]
end

---Whether `key` is `name` with a word or a number before or after it, as `targetX` and `vTarget` are.
---@param key string
---@param name string
---@return boolean
local function isCompound(key, name)
  local after = key:sub(1, #name) == name and key:sub(#name + 1) or ""
  local before = key:sub(-#name):lower() == name:lower() and key:sub(1, -#name - 1) or ""
  if before ~= "" then
    return (before:find("_$") or key:find("^%u", #before + 1)) ~= nil
  end
  return after:find("^[%u%d_]") ~= nil and after ~= name:sub(-1)
end

---@param word string
---@return string
local function sortedLetters(word)
  local letters = { word:byte(1, -1) }
  table.sort(letters)
  return string.char(unpack(letters))
end

---How far `key` is from `name`, or nil if it is another word.
---@param key string
---@param name string
---@return integer? distance
---@return boolean? mayBeOwn whether a game might keep such a field beside the option, as `targets` beside `target`
local function slip(key, name)
  local typed, meant = plain(key), plain(name)
  if typed == meant then
    return 0, false
  elseif typed == meant .. "s" or typed .. "s" == meant or otherNames[key] == name then
    return 1, true
  elseif isCompound(key, name) then
    return nil
  elseif #meant >= 3 and (typed:match("^(.*)[xyz]$") == meant or typed:match("^[xyz](.*)$") == meant) then
    return 1, true
  end
  local distance, sameStart = editDistance(typed, meant), typed:byte() == meant:byte()
  if distance ~= 1 then
    return distance == 2 and #meant >= 8 and sameStart and 2 or nil, true
  elseif sortedLetters(typed) == sortedLetters(meant) or typed:gsub("(.)%1", "%1") == meant:gsub("(.)%1", "%1") then
    return 1, false
  elseif #typed < #meant then
    return (#meant >= 6 or #meant >= 3 and sameStart) and 1 or nil, #meant < 6
  elseif #typed > #meant then
    return (#meant >= 6 or #meant >= 4 and sameStart) and 1 or nil, #meant < 6 or typed:sub(1, -2) == meant
  end
  local onlyAVowel = typed:gsub("[aeiou]", "a") == meant:gsub("[aeiou]", "a")
  return (#meant >= 5 and sameStart or #meant == 4 and onlyAVowel) and 1 or nil, #meant < 6
end

---The one of `names` that `key` is most likely a misspelling of, if any. A key that starts with `_` is the game's own.
---@param key any
---@param names string[]
---@return string? name
---@return boolean? mayBeOwn whether it may as well be a word of its own, as `targets` may
function spelling.meant(key, names)
  if type(key) ~= "string" or #key > longestKey or key:find("^_") then
    return nil
  end
  local best, least, bestMayBeOwn = nil, math.huge, nil
  for _, name in ipairs(names) do
    local distance, mayBeOwn = slip(key, name)
    if distance and distance < least then
      best, least, bestMayBeOwn = name, distance, mayBeOwn
    end
  end
  return best, bestMayBeOwn
end

return spelling
