-- Writes docs/reference/, or the folder given after --, from the annotations in lua/corsac/. Run it as `./dev docs`.

local annotations = dofile("../../src/runtime/script/generator/annotations.lua")
local markdown = require("markdown")

local folder = arg[1] or "../../docs/reference"

local function titleOf(guide)
  return (io.lines(("../../docs/%s.md"):format(guide))():gsub("^# ", ""))
end

for name, text in pairs(markdown.pages(annotations.read("../../lua/corsac"), titleOf)) do
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(text))
  assert(file:close())
end
