-- Vectors and colours in place of three numbers.

package.path = "../../src/runtime/script/?.lua;" .. package.path

local corsac = require("corsac")
local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local Vec3, mat4 = corsac.math.Vec3, corsac.math.mat4
local draw, assets = picture.newDraw(32)
local mesh = assets:cube()
local Struct = ffi.typeof("struct { float x, y, z; }")

local forms = {
  Vec3 = Vec3.new,
  list = function(x, y, z) return { x, y, z } end,
  fields = function(x, y, z) return { x = x, y = y, z = z } end,
  struct = Struct,
}

local function scene(body)
  return picture.render(draw, function()
    draw:setCamera({ position = { 3, 4, 12 }, target = { 0, 0, 0 } })
    body()
  end)
end

local function expectSame(plain, other, note)
  local wanted = scene(plain)
  test.greater(wanted:count(function(r) return r > 0 end), 0)
  test.equal(scene(other):differences(wanted), 0, note)
end

test.it("a terrain takes a vector for a place", function()
  local land = corsac.terrain.new({ generator = function() return 10, "rock" end })
  test.equal(land:materialAt(Vec3.new(5.5, 9, 5.5)), "rock")
  land:dig(Vec3.new(5.5, 10, 5.5), 3)
  test.equal(land:materialAt({ 5.5, 9, 5.5 }), nil)
  land:build({ x = 50.5, y = 20, z = 5.5 }, 2, "rock")
  test.equal(land:materialAt(50.5, 20, 5.5), "rock")
end)

test.it("each form of vector draws what its numbers do", function()
  for name, v in pairs(forms) do
    local function same(plain, other) expectSame(plain, other, name) end
    same(function() draw:cube(1, 2, 3, 2) end, function() draw:cube(v(1, 2, 3), 2) end)
    same(function() draw:sphere(1, 2, 3, 2, 4) end, function() draw:sphere(v(1, 2, 3), 2, 4) end)
    same(function() draw:plane(1, -2, 3, 2, 5) end, function() draw:plane(v(1, -2, 3), 2, 5) end)
    same(function() draw:mesh(mesh, 1, 2, 3, 4, 1, 2) end, function() draw:mesh(mesh, v(1, 2, 3), v(4, 1, 2)) end)
    same(function() draw:mesh(mesh, 1, 2, 3, 2) end, function() draw:mesh(mesh, v(1, 2, 3), 2) end)
    same(function() draw:billboard(1, 2, 3, 2, 1) end, function() draw:billboard(v(1, 2, 3), 2, 1) end)
    local function line() draw:line3D(1, 2, 3, -4, 0, 1, 3) end
    same(line, function() draw:line3D(v(1, 2, 3), v(-4, 0, 1), 3) end)
    same(line, function() draw:line3D(1, 2, 3, v(-4, 0, 1), 3) end)
    same(line, function() draw:line3D(v(1, 2, 3), -4, 0, 1, 3) end)
  end
end)

test.it("transforms, queries and emitters take vectors", function()
  draw:resetModel()
  draw:translate(Vec3.new(1, 2, 3))
  draw:rotate(1, { 1, 2, 0 })
  draw:scale({ 2, 3, 4 })
  local wanted = mat4.translate(1, 2, 3) * mat4.rotate(1, 1, 2, 0) * mat4.scale(2, 3, 4)
  local made = mat4.translate({ 1, 2, 3 }) * mat4.rotate(1, Vec3.new(1, 2, 0)) * mat4.scale({ 2, 3, 4 })
  for i = 0, 15 do
    test.less(math.abs(draw:modelMatrix().m[i] - wanted.m[i]), 1e-5)
    test.equal(made.m[i], wanted.m[i])
  end
  test.deepEqual({ draw:project({ 1, 2, 3 }) }, { draw:project(1, 2, 3) })
  local noise = corsac.math.Noise.new()
  test.equal(noise:at({ 0.3, 1.4, 2.6 }), noise:at(0.3, 1.4, 2.6))
  local function burst(...)
    local emitter = corsac.emitter.new({ seed = 1, size = 2 })
    emitter:burst(1, ...)
    return function() draw:emitter(emitter) end
  end
  expectSame(burst(1, 2, 3), burst(Vec3.new(1, 2, 3)))
end)

test.it("a missing component is 0, or 1 in a scale, and an FFI integer is a number", function()
  expectSame(function() draw:mesh(mesh, 0, 2, 0, 1, 3, 1) end, function() draw:mesh(mesh, { y = 2 }, { y = 3 }) end)
  expectSame(function() draw:cube(1, 2, 0) end, function() draw:cube(corsac.math.Vec2.new(1, 2)) end)
  expectSame(function() draw:mesh(mesh, 2) end, function() draw:mesh(mesh, 2LL) end)
end)

test.it("a colour may be a table, and an alpha after it replaces its own", function()
  local function color(...)
    draw:setColor(...)
    return { draw:color() }
  end
  test.deepEqual(color({ 1, 0.5, 0 }), color(1, 0.5, 0))
  test.deepEqual(color({ 1, 0.5, 0, 0.25 }), color(1, 0.5, 0, 0.25))
  test.deepEqual(color({ 1, 0.5, 0, 0.25 }, 0.75), color(1, 0.5, 0, 0.75))
  scene(function() draw:setClearColor({ 1, 0, 1 }) end):expectAll({ 255, 0, 255 })
end)

test.it("wrong values are refused at the game's line", function()
  for message, call in pairs({
    ["draw:cube: x is a table; pass a number"] = function() draw:cube({ 1, 2, 3 }, 0, 0) end,
    ["draw:mesh: x is a mesh; pass a number"] = function() draw:mesh(mesh, mesh) end,
    ["draw:translate: x is a table; pass a number"] = function() draw:translate({}) end,
    ['draw:cube: position is the string "a"; pass a number'] = function() draw:cube({ 1, "a", 3 }) end,
    ['draw:cube: size is the string "a"; pass a number'] = function() draw:cube({ 1, 2, 3 }, "a") end,
    ["draw:line3D: x2 is nil; pass a number"] = function() draw:line3D({ 1, 2, 3 }) end,
    ["draw:setColor: color is nil; pass a number"] = function() draw:setColor({ 1, 0 }) end,
    ["draw:setColor: r is a Vec3; pass a number"] = function() draw:setColor(Vec3.new()) end,
  }) do
    local _, problem = pcall(call)
    test.equal(tostring(problem):match("vectors%.test%.lua:%d+: (.*)"), message)
  end
end)

test.it("every function with x, y, z or r, g, b has the overload", function()
  local without = {}
  for name, class in pairs(require("generator.annotations").read("../../lua")) do
    local isExempt = name:find("^corsac%.internal") or name:find("^love%f[%W]")
    for _, definition in ipairs(isExempt and {} or class.functions) do
      local params = ""
      for _, param in ipairs(definition.params) do
        params = params .. " " .. param.name .. (param.type == "number" and "" or "!")
      end
      local hasThree = (params .. " "):find(" x%d? y%d? z%d? ") or params:find(" r g b ")
      if hasThree and not definition.overload and not definition.name:find("new$") and not params:find("z w$") then
        table.insert(without, name .. "." .. definition.name)
      end
    end
  end
  test.deepEqual(without, {})
end)
