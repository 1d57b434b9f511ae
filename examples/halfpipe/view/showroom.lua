-- A ship on a turntable, and the game's name in voxels.

local showroom = {}

local night = { 0.05, 0.04, 0.14 }

---Begins a view, and draws the ship in it.
---@param draw corsac.Draw
---@param look halfpipe.Look
---@param art halfpipe.Art
---@param split integer[] the player, and how many there are
---@param ship halfpipe.Ship
---@param time number
---@param since number seconds since the ship came, or was chosen
---@param isChosen boolean its engines run
function showroom.draw(draw, look, art, split, ship, time, since, isChosen)
  local aspect, r, g, b = look:beginView(draw, split[1], split[2]), unpack(ship.color)
  -- Beside the figures where there is room, and otherwise above them.
  local x, y = aspect > 1.3 and -5 * math.min(aspect, 2.2) or 0, (aspect > 1.3 or split[2] > 1) and 4 or 2.5
  local fov = look.isRich and aspect < 1.3 and 0.9 or 0.68
  draw:setCamera({ position = { x, 17, 35 }, target = { x, y, 0 }, fov = fov, far = 900 })
  local haze = { near = night, far = { 0.1 + 0.22 * r, 0.06 + 0.22 * g, 0.2 + 0.22 * b } }
  local shadows = look.isRich and { distance = 50, cascades = 1 }
  draw:setLighting({
    ambient = look.isRich and { 0.55, 0.52, 0.66 } or { 0.72, 0.7, 0.76 },
    lights = {
      { dir = { 0.5, -1.2, -0.6 }, color = { 0.62, 0.58, 0.48 }, shadows = shadows },
      { dir = { -1, -0.2, 0.7 }, color = { 0.5 * r, 0.5 * g, 0.5 * b } },
    },
    fog = { near = 30, far = 200, curve = 0.8, towardsSun = haze, awayFromSun = haze },
    sky = { middle = night, zenith = night, sun = { 0, 0, 0 }, glow = { 0, 0, 0 } },
  })

  local spring = math.exp(-7 * since)
  local height = 4.2 + 0.35 * math.sin(2 * time) + (isChosen and 1.4 * (1 - spring) or 0)
  local angle = 2.5 + 0.7 * time - (isChosen and 2 * math.pi or 1.5) * spring
  draw:pushModel()
  draw:rotate(angle, 0, 1, 0)
  draw:setColor(1, 1, 1)
  ship.model:draw(draw, 0, height, 0, ship.scale * (isChosen and 1 or 1 - 0.5 * spring))
  draw:setShader(art.prop)
  draw:mesh(art.plinth)
  draw:setColor(r, g, b)
  draw:mesh(art.halo)
  draw:clearShader()
  if not look.isRich then
    draw:setColor(night[1], night[2], night[3])
    ship.model:drawShadow(draw, 0, 1.7, 0, ship.scale)
  end
  draw:popModel()

  local floor = art:shader("streets")
  floor:set("journey", 0, -30 * time, 11, 11)
  draw:setColor(0.45 * r, 0.45 * g, 0.45 * b)
  draw:setShader(floor)
  draw:plane(0, 0, 0, 900, 900)
  draw:clearShader()

  draw:setBlend("add")
  draw:setTexture(art.spot)
  local cosine, sine = math.cos(angle), math.sin(angle)
  for _, engine in ipairs(ship.engines) do
    draw:setColor(engine.color[1] ^ 2, engine.color[2] ^ 2, engine.color[3] ^ 2, 0.7)
    local back, size = engine.z + 0.6, (isChosen and 7 or 3.5) + 0.3 * math.sin(40 * time)
    draw:billboard(engine.x * cosine + back * sine, height + engine.y, back * cosine - engine.x * sine, size)
  end
  draw:setBlend("alpha")
  draw:clearTexture()
end

---Fills the current view, which should be about four times as wide as high.
---@param draw corsac.Draw
---@param art halfpipe.Art
---@param time number
---@param sway number how far it turns
function showroom.drawLogo(draw, art, time, sway)
  draw:setCamera({ position = { 0, 0, 70 }, fov = 0.19 })
  local light = { dir = { 0.2, -0.35, -1 }, color = { 0.5, 0.48, 0.42 } }
  draw:setLighting({ ambient = { 0.6, 0.6, 0.65 }, lights = { light } })
  draw:pushModel()
  draw:rotate(sway * (0.1 + 0.1 * math.sin(0.8 * time)), 0, 1, 0)
  draw:rotate(math.pi / 2 - 0.32 + 0.08 * sway * math.sin(1.1 * time), 1, 0, 0)
  draw:setColor(1, 1, 1)
  art.logo:draw(draw, 0, -1.5, 0)
  draw:popModel()
end

return showroom
