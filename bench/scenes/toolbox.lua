-- Files, data, bitmaps, threads and the network. `toolbox` names them all. None draws more than a bar, whose length is
-- a number that both sides should find. Sockets are on the loopback address.

local scenes = {}
local group = { name = "toolbox", title = "Files, data and threads", scenes = scenes, meanRatio = 1, worstRatio = 1 }

-- `corsac(count, corsac)` and `loveSide(count)` each give the work of one frame, which returns that number.
local function add(name, title, count, idiom, corsac, loveSide, ratio)
  local function bar(work)
    return 10, 10, 100 + work() % 200, 50
  end
  local scene = { name = name, title = title, count = count, ratio = ratio or 1, group = group }
  function scene.corsac(job, draw)
    local work = corsac(job.count, require("corsac"))
    return function()
      draw:rect(bar(work))
    end
  end
  local function make(job)
    local work = (loveSide or corsac)(job.count)
    return function()
      love.graphics.rectangle("fill", bar(work))
    end
  end
  scene.love = { { name = idiom, make = make } }
  table.insert(scenes, scene)
end

local function records(count)
  local items = {}
  for i = 1, count do
    items[i] = ('{"id": %d, "name": "thing %d", "x": %.2f, "solid": true, "tags": ["a", "b"]}'):format(i, i, i * 0.37)
  end
  return "[\n  " .. table.concat(items, ",\n  ") .. "\n]\n"
end

local function tiles(count)
  local items = {}
  for i = 1, count do
    items[i] = i * i % 613
  end
  return "[" .. table.concat(items, ", ") .. "]"
end

for _, kind in ipairs({ { "json", "5,000 objects", 5000, records }, { "json-tiles", "100,000 tiles", 1e5, tiles } }) do
  add(kind[1], "JSON of " .. kind[2], kind[3], "a parser in Lua", function(count, corsac)
    local text, decode = kind[4](count), corsac and corsac.json.decode or require("harness.plain_json")
    return function()
      return #decode(text)
    end
  end, nil, 5)
end

-- Each side gives a function from bytes to bytes.
local function ofBytes(name, title, idiom, corsac, loveSide)
  add(name, ("%s 400 kB, %s"):format(title, name), 5000, idiom, function(count, engine)
    local text, change = records(count), engine and corsac(engine.data) or loveSide
    return function()
      -- LÖVE 11.4 gets the MD5 of long text wrong.
      return name == "md5" and #change(text) or change(text):byte(-1)
    end
  end)
end

for _, formats in ipairs({ { "zlib", "zlib" }, { "lz4-block", "lz4" } }) do
  ofBytes(formats[2], "Compressing and unpacking", "love.data.compress", function(data)
    return function(text)
      return data.decompress(data.compress(text, formats[1]), formats[1])
    end
  end, function(text)
    return love.data.decompress("string", formats[2], love.data.compress("string", formats[2], text))
  end)
end

ofBytes("base64", "Encoding and decoding", "love.data.encode", function(data)
  return function(text)
    return data.decode(data.encode(text, "base64"), "base64")
  end
end, function(text)
  return love.data.decode("string", "base64", love.data.encode("string", "base64", text))
end)

for _, algorithm in ipairs({ "md5", "sha1", "sha256", "sha512" }) do
  ofBytes(algorithm, "Hashing", "love.data.hash", function(data)
    return function(text)
      return data.digest(text, algorithm)
    end
  end, function(text)
    return love.data.hash(algorithm, text)
  end)
end

local function summed(count, sample)
  return function()
    local sum = 0
    for i = 1, count do
      sum = sum + sample(i)
    end
    return math.floor(sum)
  end
end

add("pack", "10,000 records packed and unpacked", 10000, "love.data.pack", function(count, corsac)
  local data = corsac.data
  return summed(count, function(i)
    return (data.unpack("<I4ffs1", data.pack("<I4ffs1", i, 0.5, i, "fox")))
  end)
end, function(count)
  return summed(count, function(i)
    return (love.data.unpack("<I4ffs1", love.data.pack("string", "<I4ffs1", i, 0.5, i, "fox")))
  end)
end)

add("utf8", "2,000 lines counted and walked", 2000, "utf8", function(count)
  local utf8, line = require("utf8"), "The quick fox, der flinke Bär, 素早い狐"
  return summed(count, function()
    local sum = utf8.len(line) + utf8.offset(line, -1)
    for _, code in utf8.codes(line) do
      sum = sum + code
    end
    return sum
  end)
end)

local function overPixels(count, image, get, set)
  return summed(count, function(i)
    local x, y = i % 512, math.floor(i / 512)
    set(image, x, y, x % 2, 0.2, 1, 1)
    return (get(image, x, y))
  end)
end

add("pixels", "250,000 pixels set and read", 250000, "ImageData:setPixel", function(count, corsac)
  local bitmap = corsac.bitmap.new(512, 512)
  return overPixels(count, bitmap, bitmap.get, bitmap.set)
end, function(count)
  local image = love.image.newImageData(512, 512)
  return overPixels(count, image, image.getPixel, image.setPixel)
end)

add("paste", "5,000 tiles pasted", 5000, "ImageData:paste", function(count, corsac)
  local sheet, tile = corsac.bitmap.new(512, 512), corsac.bitmap.new(32, 32)
  return summed(count, function(i)
    return sheet:paste(tile, i % 480, i * 7 % 480) or 1
  end)
end, function(count)
  local sheet, tile = love.image.newImageData(512, 512), love.image.newImageData(32, 32)
  return summed(count, function(i)
    return sheet:paste(tile, i % 480, i * 7 % 480, 0, 0, 32, 32) or 1
  end)
end)

add("files", "A folder listed, and a small file read 500 times", 500, "love.filesystem.read", function(count, corsac)
  local files = corsac and corsac.files or love.filesystem
  local path, list = "main.lua", files.list or files.getDirectoryItems
  return summed(count, function(i)
    return files.read(path):byte() + (i == 1 and math.min(#list(""), 1) or 0)
  end)
end)

add("channel", "5,000 tables and numbers through a channel", 5000, "Channel:push", function(count, corsac)
  local channel = corsac and corsac.threads.channel() or love.thread.newChannel()
  return summed(count, function(i)
    channel:push(i)
    channel:push({ x = i, name = "fox" })
    return channel:pop() + channel:pop().x
  end)
end)

add("enet", "200 messages between two hosts", 200, "enet", function(count)
  local enet = require("enet")
  local server, client = enet.host_create("127.0.0.1:0"), enet.host_create()
  local peer = client:connect(server:get_socket_address())
  repeat
    client:service(1)
  until server:service(1)
  return function()
    for _ = 1, count do
      peer:send("a message of about the usual size")
    end
    local received = 0
    while received < count do
      client:service()
      while server:service() do
        received = received + 1
      end
    end
    return received
  end
end)

return scenes
