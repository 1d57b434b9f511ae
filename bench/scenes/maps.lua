-- Tile maps and 2D light. LÖVE has neither.

local things = require("harness.things")

-- Writes a map of 16-pixel tiles, and gives its path and a function that removes it.
-- `tileAt(layer, x, y)` is from 0 to 64.
local function writeMap(side, layers, format, tileAt)
  local corsac, ffi = require("corsac"), require("ffi")
  local base, parts = os.tmpname(), {}
  local function write(path, bytes)
    local file = assert(io.open(path, "wb"))
    assert(file:write(bytes))
    file:close()
  end
  write(base .. ".png", corsac.bitmap.new(128, 128):map(function(x, y)
    local tile = math.floor(x / 16) + 8 * math.floor(y / 16)
    return 0.5 + tile % 4 / 8, 0.5 + tile % 5 / 10, 0.5 + (x + y) % 16 / 32, tile < 32 and 1 or (x + y) % 2
  end):encode())
  for layer = 1, layers do
    local gids, words = ffi.new("uint32_t[?]", side * side), {}
    for i = 0, side * side - 1 do
      gids[i] = tileAt(layer, i % side, math.floor(i / side))
      words[i + 1] = format ~= "zlib" and gids[i] or nil
    end
    local data = format ~= "zlib" and table.concat(words, ",")
      or corsac.data.encode(corsac.data.compress(ffi.string(gids, 4 * side * side), "zlib", 1), "base64")
    parts[layer] = (format == "json" and '{"type": "tilelayer", "name": "%d", "data": [%s]}'
      or format == "csv" and '<layer name="%d"><data encoding="csv">%s</data></layer>'
      or '<layer name="%d"><data encoding="base64" compression="zlib">%s</data></layer>'):format(layer, data)
  end
  write(base, (format == "json"
    and '{"orientation": "orthogonal", "width": %d, "height": %d, "tilewidth": 16, "tileheight": 16, "tilesets": '
      .. '[{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "%s.png"}], "layers": [%s]}'
    or '<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16"><tileset firstgid="1" '
      .. 'tilewidth="16" tileheight="16"><image source="%s.png"/></tileset>%s</map>'
  ):format(side, side, base:match("[^/\\]*$"), table.concat(parts, format == "json" and "," or "")))
  return base, function()
    os.remove(base)
    os.remove(base .. ".png")
  end
end

local tilemap = { name = "tiled", title = "A map of 1,024 by 1,024 tiles in four full layers, scrolling", count = 1024,
  size = { 1920, 1080 }, cpuMs = 0.1 }

function tilemap.corsac(job, draw, assets)
  local side, rows, map, frame = math.max(job.count, 128), {}, nil, 0
  for i, format in ipairs({ "zlib", "csv", "json" }) do
    local path, remove = writeMap(side, 4, format, function(layer) return math.random(32) + (layer > 1 and 32 or 0) end)
    local start = os.clock()
    map = assets:tilemap(path, { filter = "nearest" })
    rows[i] = { "Loading it from " .. format .. " (target: 300 ms)", ("%.0f ms"):format(1000 * (os.clock() - start)) }
    remove()
  end
  local isDrawn = true
  function job.figures(timer)
    local times = {}
    isDrawn = false
    for i = 1, job.seconds == 0 and 3 or 500 do times[i] = 1000 * timer.frame() end
    local median = require("harness.measure").median(times)
    rows[4] = { "CPU of a frame with one rect in the map's place", ("%.2f ms"):format(median) }
    return rows
  end
  draw:setOrtho({ yDown = true })
  return function()
    if not isDrawn then return draw:rect(0, 0, 1, 1) end
    frame = frame + 1
    local function swing(speed, room) return -math.abs(frame * speed % (2 * room) - room) end
    draw:tilemap(map, swing(5, map.width - job.width), swing(3, map.height - job.height))
  end
end

local lights = { name = "lights2d", count = 200, size = { 1920, 1080 }, fps = 200,
  title = "200 moving 2D lights of radius 200, with shadows from a map and 100 crates" }

function lights.corsac(job, draw, assets)
  local path, remove = writeMap(120, 2, "csv", function(layer, x, y)
    return layer == 1 and 1 or (x % 7 < 2 and (y + math.floor(x / 7) * 3) % 6 < 1 + x % 2) and 20 or 0
  end)
  local map, set = assets:tilemap(path), require("corsac").lights2d.new({ ambient = { 0.1, 0.1, 0.15 } })
  remove()
  set:addMap(map, { layers = "2" })
  local swarm, crates = things.swarm(job.count, job.width, job.height),
    things.swarm(job.count / 2, job.width, job.height, 0.3)
  local options = {}
  for i = 1, job.count do options[i] = { color = { swarm.r[i], swarm.g[i], swarm.b[i] }, intensity = 0.6 } end
  draw:setOrtho({ yDown = true })
  return function()
    swarm.move()
    crates.move()
    draw:tilemap(map)
    for i = 1, job.count / 2 do
      draw:rect(crates.y[i] * 16 / 9 - 8, crates.x[i] * 9 / 16 - 8, 16, 16)
      set:box(crates.y[i] * 16 / 9, crates.x[i] * 9 / 16, 16, 16)
    end
    for i = 1, job.count do set:point(swarm.x[i], swarm.y[i], 200, options[i]) end
    set:draw(draw)
  end
end

return { tilemap, lights }
