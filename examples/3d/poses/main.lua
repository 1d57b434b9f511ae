-- Poses that the game drives. One figure walks by its own root motion, and waves from a layer. The other watches it,
-- keeps a foot on a step and a hand on the chest's lid. Point at either to see which joint is there.
-- Space hides the gold.

local corsac = require("corsac")

local game = {}

local lighting = {
  ambient = { 0.5, 0.52, 0.6 },
  lights = { { dir = { -0.5, -0.8, -0.5 }, color = { 0.65, 0.6, 0.5 }, shadows = { distance = 14, size = 2048 } } },
}

function game:start(assets)
  local figure = assets:model("figure.glb")
  figure:setEvents("walk", { { name = "left", time = 0.25 }, { name = "right", time = 0.75 } })
  self.time, self.prints, self.x, self.z, self.heading = 0, {}, -1.9, -0.3, 0

  self.walker = figure:pose()
  self.walker:play("walk")
  self.walker:setRootMotion("root")
  self.walker:layer("arm", { mask = "shoulder.L" })

  self.chest = assets:model("chest.glb"):pose()
  self.chest:place(0.6, 0, 0)
  self.keeper = figure:pose()
  self.keeper:play("idle")
  self.keeper:place(-0.15, 0, -0.1)
  self.keeper:reach("foot.R", { -0.27, 0.31, 0.2 }, { pole = { -0.3, 0.8, 2 }, keepRotation = true })

  -- The walker carries a small chest wherever it is drawn.
  local grip = { offset = { 0, -0.3, 0 }, angle = math.pi / 2, scale = 0.35 }
  self.walker:attach("hand.R", assets:model("chest.glb"), grip)
end

local function updateWalker(self, dt)
  local walker = self.walker
  if self.time % 4 < 2 then
    walker:layer("arm"):play("wave", { fade = 0.3 })
  else
    walker:layer("arm"):stop(0.4)
  end
  walker:update(dt)
  local dx, _, dz = walker:rootMotion()
  self.x, self.z, self.heading = self.x + dx, self.z + dz, self.heading + 0.7 * dt
  walker:place(self.x, 0, self.z, self.heading)

  for _, event in ipairs(walker:events()) do
    table.insert(self.prints, 1, { walker:position(event.name == "left" and "foot.L" or "foot.R") })
    self.prints[9] = nil
  end
end

function game:update(dt, input)
  self.time, self.mouse = self.time + dt, { input:pointer() }
  updateWalker(self, dt)

  local open = 0.7 + 0.3 * math.sin(2 * self.time)
  self.chest:setRotation("lid", -open, 1, 0, 0)
  self.chest:hide("gold", input:isHeld("space"))

  local keeper = self.keeper
  keeper:update(dt)
  keeper:reach("hand.L", { 0.2, 0.62 + 0.55 * math.sin(open), -0.3 + 0.5 * math.cos(open) }, { pole = { 1, 1, -1 } })
  keeper:aim("head", { self.walker:position("head") }, { limit = 1 })
  keeper:setMorph("smile", self.walker:layer("arm"):clip() and 1 or 0)
  keeper:setMorph("blink", self.time % 3 > 2.85 and 1 or 0)
end

function game:draw(draw)
  draw:setClearColor(0.72, 0.84, 0.94)
  draw:setCamera({ position = { 0.4, 2.1, 4.6 }, target = { -0.2, 0.8, 0 }, fov = 0.65 })
  draw:setLighting(lighting)
  draw:setColor(0.5, 0.7, 0.45)
  draw:plane(0, 0, 0, 60, 60)
  draw:setColor(0.6, 0.6, 0.62)
  draw:cube(-0.27, 0.05, 0.3, 0.4)
  draw:setColor(0.36, 0.52, 0.32)
  for _, at in ipairs(self.prints) do
    draw:plane(at[1], 0.005, at[3], 0.14, 0.14)
  end

  draw:setColor(1, 1, 1)
  draw:model(self.walker)
  draw:model(self.keeper)
  draw:model(self.chest)

  -- Anything else can be drawn on a node too.
  draw:pushNode(self.keeper, "head")
  draw:setColor(0.85, 0.25, 0.2)
  draw:sphere(0, 0.31, 0, 0.06)
  draw:popModel()

  local x, y, z, dx, dy, dz = draw:pickRay(unpack(self.mouse or { 0, 0 }))
  local origin, direction = { x, y, z }, { dx, dy, dz }
  local hit = self.walker:raycast(origin, direction) or self.keeper:raycast(origin, direction)
  if hit then
    draw:sphere(hit.position, 0.03)
    draw:beginOverlay()
    draw:text(hit.joint, 20, 20)
  end
end

corsac.run(game, { title = "Poses", width = 1280, height = 720, msaa = 4 })
