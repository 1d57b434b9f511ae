-- A canvas that is never cleared collects a drawing. A second one holds a 3D view of a cube that wears the first.

local Game = { turn = 0, drawnTo = 0 }

function Game:start(assets)
  self.paper = assets:canvas(512, 512, { mipmaps = true })
  self.monitor = assets:canvas(512, 512, { msaa = 4 })
end

function Game:update(dt)
  self.turn = self.turn + dt
end

local function pen(time)
  local angle = 14 * time
  return 256 + 140 * math.cos(angle) + 96 * math.cos(2.44 * angle),
    256 + 140 * math.sin(angle) - 96 * math.sin(2.44 * angle)
end

function Game:draw(draw)
  -- Only the newest piece of the curve is drawn. The rest is still there from earlier frames.
  draw:beginView({ canvas = self.paper, clear = self.drawnTo == 0 and { 0.96, 0.93, 0.86 } or nil })
  local points = {}
  for i = 0, 8 do
    table.insert(points, { pen(self.drawnTo + (self.turn - self.drawnTo) * i / 8) })
  end
  self.drawnTo = self.turn
  draw:setColor(0.5 + 0.4 * math.sin(self.turn), 0.25, 0.5 + 0.3 * math.cos(self.turn))
  draw:polyline(points, { width = 3, join = "round", cap = "round" })

  draw:beginView({ canvas = self.monitor, clear = { 0.16, 0.2, 0.32 } })
  draw:setCamera({ position = { 2.6 * math.sin(self.turn / 2), 1.5, 2.6 * math.cos(self.turn / 2) }, fov = 0.75 })
  draw:setLighting({ ambient = { 0.5, 0.5, 0.6 }, lights = { { dir = { -1, -3, -2 }, color = { 0.6, 0.55, 0.45 } } } })
  draw:setColor(1, 1, 1)
  draw:setTexture(self.paper)
  draw:cube(0, 0, 0, 1.1)
  draw:clearTexture()
  draw:endView()

  draw:setOrtho({ width = 960, height = 540 })
  draw:setClearColor(0.07, 0.08, 0.12)
  draw:sprite(self.paper, 255, 290, 0, 0.8)
  draw:setTexture(self.monitor)
  draw:roundedRect(500, 85, 410, 410, 48)
  draw:clearTexture()
  draw:text("A 2D canvas, drawn as a sprite", 255, 38, { size = 20, align = "center" })
  draw:text("A 3D canvas, as a shape's texture", 705, 38, { size = 20, align = "center" })
end

require("corsac").run(Game)
