-- The methods that `assets` has for text.

local Font = require("corsac.text.font")
local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "font", "text")

---@class corsac.FontOptions
---@field filter? "linear"|"nearest" "nearest" is for pixel fonts, which are drawn unsmoothed and magnified as blocks
---@field index? integer which font of a collection (.ttc), from 0

---@class corsac.Assets
local Assets = {}

local checkOptions = check.options({ "filter", "index" })
local checkFilter = check.choice({ "linear", "nearest" })

---Loads a TrueType or OpenType font, or given only a size gives the default font at that size.
---@param path string|number
---@param size? number units to the em; 16 unless given
---@param options? corsac.FontOptions
---@return corsac.Font
function Assets:font(path, size, options)
  local call = "assets:font"
  local assets = check.object(self, "_assets", call, "self")
  if type(path) == "number" and size == nil and options == nil then
    return Font._wrap(C.corsac_assets_default_font(assets, path))
  end
  path, size = check.name(path, call, "path"), check.number(size, call, "size", 16)
  options = checkOptions(options, call)
  local filter = checkFilter(options.filter, call, "filter", "linear")
  return Font._wrap(C.corsac_assets_font(assets, path, size, filter, check.integer(options.index, call, "index", 0)))
end

return Assets
