---@class love.internal.Characters
---@cpp class love::Characters <love/font/characters.hpp>
local Characters = { _kind = "list of characters" }
Characters.__index = Characters

---@return love.internal.Characters
function Characters.new() end

---@param text string
---@cpp binary text
function Characters:set(text) end

function Characters:clear() end

---@param text string
---@param r number
---@param g number
---@param b number
---@param a number
---@cpp binary text
function Characters:add(text, r, g, b, a) end

---@return integer
function Characters:size() end

---@param index integer from 0
---@return integer
function Characters:codeAt(index) end

---@param text string
---@return integer
---@cpp calls love::firstCode
---@cpp binary text
function Characters.firstCode(text) end

return Characters
