local data = require("corsac").data

-- The bytes of a zip of `entries`, each { name, content }. One may also have a Unix `mode`, or claim another `size`.
return function(entries)
  local body, index, offset = {}, {}, 0
  for i, entry in ipairs(entries) do
    local name, content = entry[1], entry[2]
    local packed, checksum = data.compress(content, "deflate"), tonumber(data.hash(content, "crc32"), 16)
    local shared = data.pack("<HHHI4I4I4I4HH", 20, 0, 8, 0, checksum, #packed, entry.size or #content, #name, 0)
    body[i] = "PK\3\4" .. shared .. name .. packed
    index[i] = "PK\1\2\20\3" .. shared .. data.pack("<HHHHHI4", 0, 0, 0, 0, entry.mode or 0, offset) .. name
    offset = offset + #body[i]
  end
  local all = table.concat(index)
  return table.concat(body) .. all .. "PK\5\6" .. data.pack("<HHHHI4I4H", 0, 0, #entries, #entries, #all, offset, 0)
end
