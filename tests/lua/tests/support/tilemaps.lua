-- Small maps in Tiled's XML, and pictures of them.

local command = require("tests.support.command")
local corsac = require("corsac")

local tilemaps = {}

-- Eight tiles of 8x8 pixels in a row. Red names the tile, and green and blue the pixel, so every flip shows.
tilemaps.png = corsac.bitmap.new(64, 8):map(function(x, y)
  return (math.floor(x / 8) + 1) * 30 / 255, x % 8 * 32 / 255, y * 32 / 255, 1
end):encode()

function tilemaps.tileset(inside, attributes)
  return ('<tileset firstgid="1" name="set" tilewidth="8" tileheight="8" %s><image source="set.png"/>%s</tileset>')
    :format(attributes or "", inside or "")
end

function tilemaps.layer(name, csv, attributes, inside)
  return ('<layer name="%s" %s>%s<data encoding="csv">%s</data></layer>'):format(name, attributes or "", inside or "",
    csv)
end

-- `fields` replace those of an orthogonal map of 2x2 tiles.
function tilemaps.map(fields, ...)
  local all, words = { orientation = "orthogonal", width = 2, height = 2, tilewidth = 8, tileheight = 8 }, {}
  for key, value in pairs(fields) do all[key] = value end
  for key, value in pairs(all) do words[#words + 1] = (' %s="%s"'):format(key, value) end
  return ("<map%s>\n%s\n</map>"):format(table.concat(words), table.concat({ ... }, "\n"))
end

-- Gives the path of the map, in a new folder with set.png and any other `files`.
function tilemaps.write(text, files)
  files = files or {}
  files["map.tmx"], files["set.png"] = text, files["set.png"] or tilemaps.png
  return command.folder(files) .. "/map.tmx"
end

function tilemaps.flag(name)
  return ('<properties><property name="%s" type="bool" value="true"/></properties>'):format(name)
end

return tilemaps
