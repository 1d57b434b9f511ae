local both = require("tests.support.both")

both.test("love.math", [=[
  local m = love.math
  for _, seed in ipairs({ { 0 }, { 7 }, { -3 }, { 1.5e15 }, { 2 ^ 63 + 2048 }, { 1, 2 }, { -1, 2 ^ 33 + 5 }, {} }) do
    case("the seed " .. table.concat(seed, " "), function()
      local g = m.newRandomGenerator(unpack(seed))
      return { g:getSeed() }, g:getState(), g:random(), g:random(6), g:random(-5.5, 5), g:random(3, 1),
        g:randomNormal(),
        g:randomNormal(2, 10), g:randomNormal(3), g:getState()
    end)
  end
  case("the shared generator", function()
    m.setRandomSeed(42)
    local first, state = m.random(), m.getRandomState()
    m.setRandomState("0xF00000000000abc")
    return first, state, m.random(100), m.randomNormal(), m.getRandomState(), { m.getRandomSeed() },
      fails(m.setRandomState, "12"), (pcall(m.setRandomSeed, 0 / 0)), (pcall(m.random, "3"))
  end)
  case("noise", function()
    local g, values = m.newRandomGenerator(1), {}
    for i = 1, 1500 do
      local p, reach = {}, 10 ^ (i % 7)
      for axis = 1, 4 do p[axis] = i % 5 == 0 and g:random(-3, 3) or (g:random() - 0.5) * reach end
      values[i] = { m.noise(p[1]), m.noise(p[1], p[2]), m.noise(p[1], p[2], p[3]), m.noise(unpack(p)) }
    end
    return values, m.noise(1.7e9), m.noise(1.7e9, 3), m.noise(0.5, 0.25, 1.7e9), m.noise(2.1e9, 0.5, 0.5)
  end)
  case("polygons", function()
    local g, results = m.newRandomGenerator(2), {}
    for i = 1, 60 do
      local points, count = {}, 3 + i % 11
      for corner = 1, count do
        local angle, radius = corner / count * 2 * math.pi * (i % 2 * 2 - 1), g:random(20, 100)
        points[2 * corner - 1], points[2 * corner] = radius * math.cos(angle), radius * math.sin(angle)
      end
      results[i] = { m.isConvex(points), select(2, pcall(m.triangulate, points)) }
    end
    return results, m.triangulate(0, 0, 1, 0, 2, 0, 2, 2, 0, 2), fails(m.triangulate, 0, 0, 1, 1), m.isConvex(0, 0)
  end)
  case("colours", function()
    return { m.gammaToLinear(0.5) }, { m.gammaToLinear({ 0.02, 0.7, 2, 0.3 }) }, { m.linearToGamma(0.001, 0.4, -1) },
      { m.colorToBytes(0.5, 2, 0) }, { m.colorFromBytes({ 127.6, 3, 300, 9 }) }
  end)
  case("Transform", function()
    local a = m.newTransform(1, 2, 0.3, 2, 3, 4, 5, 0.1, 0.2):translate(3.3, 4):rotate(1):scale(1.1):shear(0.2, 0.3)
    local b = m.newTransform():setMatrix("column", { { 1, 2, 3, 4 }, { 0, 1, 0.5, 0 }, { 7, 0, 1, 0 }, { 3, 2, 1, 1 } })
    local c = m.newTransform():setMatrix(b:getMatrix())
    return { a:getMatrix() }, { a:inverse():getMatrix() }, { (a * b):getMatrix() },
      { c:inverse():apply(a):getMatrix() },
      { a:transformPoint(3, 4) }, { a:inverseTransformPoint(3, 4) }, a:isAffine2DTransform(), b:isAffine2DTransform(),
      { a:clone():setTransformation(5):inverseTransformPoint(1, 1) }, { b:reset():getMatrix() }
  end)
  case("BezierCurve", function()
    local curve = m.newBezierCurve(0, 0, 10.1, 30, 40, -7.7, 55, 20)
    local results = { curve:render(2), curve:renderSegment(0.2, 0.7, 3), curve:renderSegment(0.7, 0.2, 1),
      { curve:evaluate(0.3) },
      curve:getSegment(0.25, 0.6):render(0), curve:getDerivative():render(0), curve:getDegree(),
      fails(curve.evaluate, curve, 2) }
    for _, index in ipairs({ -1, 1, 7, 20, -9 }) do curve:insertControlPoint(index, 1, index) end
    curve:removeControlPoint(-2)
    curve:setControlPoint(11, 5, 6)
    return results, curve:render(0), curve:getControlPoint(-1)
  end)
  case("moving a curve", function()
    local curve = m.newBezierCurve({ 1, 2, 30, 40, 50, 6 })
    curve:translate(1, 2) curve:rotate(0.5, 3, 4) curve:scale(1.5, 2)
    return curve:render(0)
  end, { tolerance = 1e-6 })
  case("compress", function() return m.decompress(m.compress("abc")),
    m.decompress(m.compress("d", "zlib"):getString(), "zlib") end)
]=], { tolerance = 0 })
