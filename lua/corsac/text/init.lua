-- Text with tags in it. See docs/text.md.

local native = require("corsac.internal.native")

require("corsac.text.font")

---What a tag changes. What is left out is as round the tag.
---@class corsac.TextStyle
---@field color? corsac.Color
---@field size? number
---@field font? corsac.Font

---Makes spans for `draw:text`.
---@class corsac.text
---@cpp namespace text <corsac/font.hpp>
local text = {}

---Turns `"[color=#fc0]{name}[/] wins"` into spans. The other tags are `[size=30]` and the names of `styles`. A value is
---put in as plain text, so it can be a player's. `[[` and `{{` stand for `[` and `{`.
---@param source string
---@param values? table<string, string> numbers may be among them, and a list gives `{1}`, `{2}` and so on
---@param styles? table<string, corsac.TextStyle>
---@return corsac.TextSpan[]
function text.markup(source, values, styles)
  if type(values) == "table" then
    local strings = {}
    for name, value in pairs(values) do
      local isText = type(value) == "string" or type(value) == "number"
      strings[tostring(name)] = isText and tostring(value):gsub("%z", "") or value
    end
    values = strings
  end
  return (native.forward(source, values, styles))
end

return text
