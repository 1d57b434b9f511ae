-- The things that move, each a model of its own.

local Model = require("model")
local Surface = require("surface")

local random = require("corsac").math.Random.new(3)
local brass = { 0.8, 0.62, 0.36 }

local function plank(shade)
  shade = shade * random:number(0.85, 1.1)
  return { 0.66 * shade, 0.47 * shade, 0.31 * shade }
end

local function modelOf(...)
  local model = Model.new()
  model:node({ mesh = model:mesh(...) })
  return model
end

local function crate()
  local wood, metal = Surface.new("wood"), Surface.new("metal")
  for i = -1.5, 1.5 do
    wood:block({ 0, 0.21 * i, 0 }, { 0.92, 0.205, 0.92 }, plank(1.1), 0.015)
    wood:block({ 0.21 * i, 0, 0 }, { 0.205, 0.93, 0.84 }, plank(1.1), 0.015)
  end
  for a = -0.42, 0.42, 0.84 do
    for b = -0.42, 0.42, 0.84 do
      wood:block({ a, b, 0 }, { 0.14, 0.14, 0.9 }, plank(0.8), 0.015)
      wood:block({ a, 0, b }, { 0.14, 0.9, 0.14 }, plank(0.8), 0.015)
      wood:block({ 0, a, b }, { 0.9, 0.14, 0.14 }, plank(0.8), 0.015)
      metal:block({ a, b, -0.41 }, { 0.17, 0.17, 0.19 }, brass, 0.02)
      metal:block({ a, b, 0.41 }, { 0.17, 0.17, 0.19 }, brass, 0.02)
    end
  end
  return modelOf(wood, metal)
end

-- One leaf of the gate, with its hinge on the Y axis.
local function door()
  local wood, metal = Surface.new("wood"), Surface.new("metal")
  for x = 0.12, 1.3, 0.22 do
    local height = 1.95 + math.sqrt(1.44 ^ 2 - (1.24 - x) ^ 2)
    wood:block({ x, 0.03 + height / 2, 0 }, { 0.235, height, 0.12 }, plank(0.8), 0.02)
    for y = 0.5, 2, 1.4 do
      metal:block({ x, y, 0 }, { 0.07, 0.07, 0.22 }, brass, 0.025)
    end
  end
  for y = 0.5, 2, 1.4 do
    metal:block({ 0.67, y, 0 }, { 1.3, 0.16, 0.16 }, { 0.4, 0.36, 0.33 }, 0.015)
  end
  return modelOf(wood, metal)
end

-- A slab that floats, with its top at the origin.
local function ferry()
  local stone, rune = Surface.new("stone"), Surface.new("rune")
  stone:lathe({ 0, -0.9, 0.7, -0.75, 1.4, -0.35, 1.4, -0.22, 1.55, -0.2, 1.55, -0.05, 1.5, 0, 0, 0 },
    { 0.66, 0.66, 0.66 }, 12)
  rune:lathe({ 1.15, 0.004, 1.09, 0.004 }, { 0, 0, 0 }, 12):lathe({ 0.5, 0.004, 0.45, 0.004 }, { 0, 0, 0 }, 4)
  rune:lathe({ 1.42, -0.33, 1.42, -0.24 }, { 0, 0, 0 }, 12)
  return modelOf(stone, rune)
end

return { crate = crate(), door = door(), ferry = ferry() }
