local both = require("tests.support.both")

both.test("ParticleSystem", [[
  local g = love.graphics
  local pixels = love.image.newImageData(8, 6)
  pixels:mapPixel(function(x, y) return x / 7, y / 5, 1, (x % 7 == 0 or y % 5 == 0) and 0 or 1 end)
  local image = g.newImage(pixels)
  local getters = "BufferSize Colors Count Direction EmissionArea AreaSpread EmissionRate EmitterLifetime InsertMode "
    .. "LinearAcceleration LinearDamping Offset ParticleLifetime Position Quads RadialAcceleration Rotation "
    .. "SizeVariation Sizes Speed Spin SpinVariation Spread TangentialAcceleration Texture"
  local function all(p)
    local values = { p:hasRelativeRotation(), p:isActive(), p:isPaused(), p:isStopped() }
    for name in getters:gmatch("%S+") do
      values[name] = { p["get" .. name](p) }
    end
    return values
  end
  local function busy()
    local p = g.newParticleSystem(image, 60)
    p:setParticleLifetime(0.3, 0.9) p:setEmissionRate(70) p:setSpeed(10, 60) p:setDirection(1) p:setSpread(4)
    p:setLinearAcceleration(-20, 0, 20, 50) p:setRadialAcceleration(-30, 10) p:setTangentialAcceleration(40)
    p:setLinearDamping(0, 2) p:setSizes(0.5, 2, 1) p:setSizeVariation(0.4) p:setRotation(0, 3) p:setSpin(1, -4)
    p:setSpinVariation(0.5) p:setColors({ 1, 0, 0 }, { 2, 1, 0, 0.9 }, { 0, 1, 1, 0.3 }) p:setPosition(30, 30)
    return p
  end
  local function played(p)
    local canvas = g.newCanvas(96, 96)
    for frame = 1, 40 do
      p:moveTo(30 + frame / 2, 30)
      p:update(1 / 60)
    end
    p:emit(3)
    canvas:renderTo(function() g.draw(p, 4, 8) end)
    return p:getCount(), canvas:newImageData()
  end
  case("settings", function()
    local p = busy()
    p:setEmissionArea("ellipse", 3, 4, 0.5, true) p:setInsertMode("bottom") p:setRelativeRotation(true)
    p:setQuads(g.newQuad(0, 0, 2, 4, 8, 6)) p:setParticleLifetime(2, 0) p:setColors(1, 0, 0.5, 1, 0, 1, -1, 0.25)
    p:emit(5)
    return all(g.newParticleSystem(image)), all(p), all(p:clone())
  end)
  for _, area in ipairs({ "none", "uniform", "normal", "ellipse", "borderellipse", "borderrectangle" }) do
    case(area, function()
      local p = busy()
      p:setEmissionArea(area, 14, 8, 0.3, area:find("e") ~= nil)
      return played(p)
    end)
  end
  case("quads, from the bottom, along their way", function()
    local p, quad = busy(), g.newQuad(0, 0, 1, 1, 8, 6)
    p:setQuads({ g.newQuad(0, 0, 4, 6, 8, 6), quad }) p:setInsertMode("bottom") p:setRelativeRotation(true)
    quad:setViewport(3, 0, 5, 6)
    return played(p)
  end)
  case("inserted at random", function()
    local p = busy()
    p:setInsertMode("random") p:setOffset(0, 0)
    g.setBlendMode("add")
    local count, picture = played(p)
    g.setBlendMode("alpha")
    return count, picture
  end)
  case("the emitter's life", function()
    local p, log = busy(), {}
    local function note(dt)
      p:update(dt)
      log[#log + 1] = { p:getCount(), p:isActive(), p:isPaused(), p:isStopped() }
    end
    p:setEmitterLifetime(0.5) note(0.2) p:pause() p:emit(9) note(0.05) p:start() note(0.2) note(0.2) note(5)
    p:start() p:emit(-1) note(0) p:reset() note(0.1) p:setBufferSize(3.5) note(50)
    return log
  end)
  case("errors", function()
    local p = busy()
    return fails(g.newParticleSystem, image, 0), fails(g.newParticleSystem), fails(p.setEmissionRate, p, -1),
      fails(p.setParticleLifetime, p, -1), fails(p.setSizeVariation, p, 2), not fails(p.setSizes, p),
      fails(p.setSizes, p, 1, 2, 3, 4, 5, 6, 7, 8, 9), fails(p.setColors, p, 1, 1),
      not fails(p.setColors, p, 1, 1, 1),
      not fails(p.setColors, p, { 1 }), fails(p.setEmissionArea, p, "uniform", -1, 0),
      fails(p.setInsertMode, p, "up"),
      not fails(p.setPosition, p, 1), not fails(p.setQuads, p, 1), fails(p.setBufferSize, p, 0),
      fails(p.setSpeed, p, 0 / 0),
      fails(g.newParticleSystem, g.newArrayImage({ pixels })), fails(p.update, p, 0.1), fails(g.draw, p)
  end)
]], { window = { 32, 32 }, levels = 6, pixels = 3 })
