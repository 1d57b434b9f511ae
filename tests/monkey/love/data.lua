-- Hints for love.filesystem, data, math and thread. docs/sanitizers.md has the format.

local dice = require("dice")
local given = require("love_api.given")
local pool = require("love_api.pool")

local function container()
  return dice.oneOf("string", "data")
end

local function compressed()
  return love.data.compress("data", dice.oneOf("lz4", "zlib", "gzip", "deflate"), ("fox"):rep(40))
end

local function opened(mode, ...)
  local rest = given(...)
  return function(file)
    file:close()
    file:open(mode)
    return rest()
  end
end

return {
  ByteData = function()
    return love.data.newByteData(64)
  end,
  Data = function()
    return love.data.newByteData(64)
  end,
  DataView = function()
    return love.data.newDataView(love.data.newByteData(64), 8, 16)
  end,
  CompressedData = compressed,
  File = function()
    love.filesystem.write("notes", "one\ntwo\n")
    return love.filesystem.newFile("notes")
  end,
  FileData = function()
    return love.filesystem.newFileData("fox.png")
  end,
  RandomGenerator = love.math.newRandomGenerator,
  Transform = love.math.newTransform,
  BezierCurve = function()
    return love.math.newBezierCurve(0, 0, 5, 9, 10, 0, 20, 20)
  end,
  Channel = love.thread.newChannel,
  Thread = function()
    return love.thread.newThread("require('love.event').push('focus', ...)\n")
  end,

  -- These would lose the game's own files.
  ["love.filesystem.init"] = false,
  ["love.filesystem.setSource"] = false,
  ["love.filesystem.setRequirePath"] = { arguments = given("?.lua;?/init.lua"), isNeverSpoiled = true },
  ["love.filesystem.write"] = given("notes", "one\ntwo\n"),
  ["love.filesystem.append"] = given("notes", "three"),
  ["love.filesystem.lines"] = given("fox.obj"),
  ["love.filesystem.load"] = given("extremes.lua"),
  ["love.filesystem.newFileData"] = given("one", "notes"),
  ["File:read"] = opened("r", 3),
  ["File:write"] = opened("a", "four"),
  ["File:lines"] = opened("r"),
  ["love.data.compress"] = function()
    return container(), dice.oneOf("lz4", "zlib", "gzip", "deflate"), "fox", 3
  end,
  ["love.data.decompress"] = function()
    return container(), compressed()
  end,
  ["love.data.newByteData"] = given(16),
  ["love.data.newDataView"] = function()
    return pool.right("Data"), 0, 1
  end,
  ["love.data.encode"] = given("string", "base64", "fox", 8),
  ["love.data.decode"] = given("data", "hex", "66ff"),
  ["love.data.hash"] = given("sha256", "fox"),
  ["love.data.pack"] = given("string", "<i2zd", 1, "fox", 0.5),
  ["love.data.unpack"] = given("<i2B", "fox", 1),
  ["love.data.getPackedSize"] = given("<i2d"),
  ["love.math.compress"] = given("fox", "zlib"),
  ["love.math.decompress"] = function()
    return compressed()
  end,
  ["love.math.newBezierCurve"] = given(0, 0, 5, 9, 10, 0),
  ["love.math.triangulate"] = given(0, 0, 9, 0, 9, 9, 5, 2),
  ["love.math.noise"] = given(0.5, 1.5, 2.5),
  ["love.math.setRandomState"] = given("0x0123456789abcdef"),
  ["RandomGenerator:setState"] = given("0x0123456789abcdef"),
  ["BezierCurve:render"] = { most = 8 },
  ["BezierCurve:renderSegment"] = { most = 8, arguments = given(0.2, 0.7, 3) },
  ["BezierCurve:getSegment"] = given(0.2, 0.7),
  ["Transform:setMatrix"] = given("row", { 1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 1, 0, 0, 0, 0, 1 }),
  ["love.thread.newThread"] = given("return 1\n"),
  ["Channel:push"] = given({ 1, fox = "hare" }),
  ["Channel:demand"] = { arguments = given(0), isNeverSpoiled = true },
  ["Channel:supply"] = { arguments = given(1, 0), isNeverSpoiled = true },
}
