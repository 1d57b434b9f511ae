-- The pictures, all made of shapes. For an image instead: draw:sprite(assets:image("fox.png"), x, y).

local art = {}

---A band across the picture, from one colour at `low` to another at `high`.
---@param draw corsac.Draw
local function gradient(draw, low, high, below, above)
  draw:setColor(1, 1, 1)
  draw:triangles({
    { 0, low, 0, 0, unpack(below) },
    { 960, low, 0, 0, unpack(below) },
    { 960, high, 0, 0, unpack(above) },
    { 0, high, 0, 0, unpack(above) },
  }, { 0, 1, 2, 0, 2, 3 })
end

---@param draw corsac.Draw
local function hills(draw, height, swell, phase)
  local points = { { 960, 0 }, { 0, 0 } }
  for x = 0, 960, 16 do
    table.insert(points, { x, height + swell * (math.sin(x / 150 + phase) + math.sin(x / 67 + phase * 3) / 3) })
  end
  draw:polygon(points)
end

---@param draw corsac.Draw
---@param ground number
---@param time number
function art.steppe(draw, ground, time)
  gradient(draw, 130, 290, { 0.93, 0.53, 0.38 }, { 0.4, 0.25, 0.45 })
  gradient(draw, 290, 540, { 0.4, 0.25, 0.45 }, { 0.07, 0.08, 0.22 })
  for i = 1, 60 do
    local x, y = i * i * 37 % 960, 300 + i * 97 % 240
    draw:setColor(1, 1, 1, (y - 280) / 260 * (0.6 + 0.3 * math.sin(time * 2 + i)))
    draw:circle(x, y, 0.8 + i % 3 * 0.3)
  end
  draw:setColor(1, 0.95, 0.82)
  draw:circle(790, 430, 30)

  draw:setColor(0.42, 0.25, 0.4)
  hills(draw, 175, 20, 1)
  draw:setColor(0.25, 0.17, 0.33)
  hills(draw, 135, 14, 4)
  draw:setColor(0.11, 0.1, 0.2)
  draw:rect(0, 0, 960, ground)
  for x = 0, 960, 7 do
    draw:line(x, ground - 1, x + 2 + 3 * math.sin(time * 1.5 + x / 60), ground + 4 + x * x % 11, 1.5)
  end
end

---@param draw corsac.Draw
---@param fox { x: number, y: number, speedX: number, speedY: number, facing: number }
---@param time number
function art.fox(draw, fox, time)
  local stride = fox.speedY ~= 0 and 11 or math.sin(time * 20) * fox.speedX / 34
  draw:push2D()
  draw:translate2D(fox.x, fox.y + 26)
  draw:scale2D(fox.facing, 1)
  draw:rotate2D(fox.speedY / 1800)

  draw:setColor(0.62, 0.3, 0.18)
  draw:line(15, 0, 15 + stride, -26, 5)
  draw:line(-15, 0, -15 - stride, -26, 5)
  draw:line(9, 0, 9 + stride / 3, -26, 5)
  draw:line(-9, 0, -9 - stride / 3, -26, 5)

  draw:push2D()
  draw:translate2D(-20, 2)
  draw:rotate2D(math.sin(time * 3) * 0.15 - 0.3)
  draw:setColor(0.96, 0.58, 0.26)
  draw:ellipse(-19, 0, 22, 9)
  draw:setColor(1, 0.94, 0.84)
  draw:polygon({ -31, 7.6, -48, 0, -31, -7.6, -28, 0 })
  draw:pop2D()

  draw:setColor(0.96, 0.58, 0.26)
  draw:ellipse(0, 0, 25, 12)
  draw:circle(24, 11, 11)
  draw:polygon({ 14, 15, 14, 34, 23, 21, 29, 34, 33, 17, 46, 8, 24, 2 })
  draw:setColor(1, 0.94, 0.84)
  draw:polygon({ 17, 6, 46, 8, 29, 0, 20, -7 })
  draw:setColor(0.11, 0.1, 0.2)
  draw:circle(29, 13, 1.8)
  draw:circle(45, 8, 2.2)
  draw:pop2D()
end

---@param draw corsac.Draw
---@param firefly { x: number, y: number, age: number, phase: number }
function art.firefly(draw, firefly)
  local glow = math.min(0.3 + firefly.age * 2, 1) * (0.85 + 0.15 * math.sin(firefly.age * 6 + firefly.phase))
  draw:setBlend("add")
  draw:setColor(0.8, 1, 0.3, 0.06 * glow)
  for radius = 6, 20, 2 do
    draw:circle(firefly.x, firefly.y, radius * glow)
  end
  draw:setBlend("alpha")
  draw:setColor(1, 1, 0.75, glow)
  draw:circle(firefly.x, firefly.y, 4)
end

return art
