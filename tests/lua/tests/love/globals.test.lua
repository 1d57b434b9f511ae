local both = require("tests.support.both")

both.test("a game's own globals", [[
  local graphics, globals, pcall, ipairs = love.graphics, _G, pcall, ipairs
  case("table has nothing that LÖVE's lacks", function()
    love.audio.newSource(love.sound.newSoundData(8)):clone()
    return table.clone, table.nkeys
  end)
  case("that have the names of Lua's library", function()
    local names, kept = {}, {}
    for name in ("assert bit coroutine debug error io ipairs jit load math next os pairs select string table "
      .. "tonumber tostring type unpack"):gmatch("%S+") do
      names[#names + 1], kept[name] = name, globals[name]
    end
    for _, name in ipairs(names) do globals[name] = true end
    local results = { pcall(function()
      local canvas = graphics.newCanvas(32, 16)
      local shader = graphics.newShader("extern vec4 k; vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return k; }")
      shader:send("k", { 0, 1, 0, 1 })
      canvas:renderTo(function()
        graphics.printf({ { 1, 0, 0 }, "ab" }, 0, 0, 32, "right")
        graphics.setShader(shader)
        graphics.draw(graphics.newMesh({ { 0, 0 }, { 8, 0 }, { 8, 8 }, { 0, 8 } }))
        graphics.setShader()
      end)
      local world = love.physics.newWorld(0, 10)
      local body = love.physics.newBody(world, 0, 0, "dynamic")
      love.physics.newFixture(body, love.physics.newPolygonShape(0, 0, 9, 0, 0, 9))
      world:update(0.1)
      love.filesystem.write("note", "text")
      local channel = love.thread.newChannel()
      channel:push({ a = 1 })
      graphics.present()
      love.event.pump()
      return canvas:newImageData(), body:getY(), love.filesystem.read("note"), channel:pop(),
        love.filesystem.isFile("note"), pcall(function() graphics.newImage("missing.png") end)
    end) }
    for _, name in ipairs(names) do globals[name] = kept[name] end
    return assert(unpack(results))
  end)
  case("an emptied package.loaded", function()
    local canvas = graphics.newCanvas(4, 4)
    for name in pairs(package.loaded) do package.loaded[name] = nil end
    require("love.graphics").draw(canvas)
    graphics.newImage(canvas:newImageData()):replacePixels(require("love.image").newImageData(4, 4))
    return require("love.data").decompress("string", love.math.compress("text")), require("utf8").char(233)
  end)
]], { window = { 32, 32 }, audio = true })

both.test("love.data is there whatever conf.lua says", [[
  case("in conf.lua and after it", function() return IN_CONF, love.data.newByteData(3):getSize() end)
]], { conf = "t.modules.data = false IN_CONF = love.data.encode('string', 'hex', 'a')" })
