-- Every form of shape, in the debug view. Hold the left mouse button to drag a body, and press space for a blast.

local corsac = require("corsac")

local world = corsac.physics2d.new()
world:body({ type = "static", chain = { 0.5, 8, 0.5, 1, 4, 0.5, 8, 1.2, 12, 0.5, 15.5, 1, 15.5, 8 } })

local forms = {
  { box = { 1.2, 0.7 } },
  { circle = 0.45, bounce = 0.6 },
  { capsule = { 0.3, 1.4 } },
  { polygon = { -0.6, -0.6, 0.6, -0.6, 0.6, 0.6, 0, -0.1, -0.6, 0.6 } },
  { shapes = { { box = { 1.4, 0.2 } }, { circle = 0.35, offset = { 0.6, 0 }, density = 5 } } },
}
for i = 0, 29 do
  local form = forms[i % #forms + 1]
  form.position, form.angle = { 1.6 + i % 8 * 1.8, 2.5 + math.floor(i / 8) * 1.8 }, i
  world:body(form)
end

local Game = {}

function Game:update(dt, input)
  local x, y = input:pointer()
  local under = input:wasMousePressed("left") and world:overlapPoint(x, y, { type = "dynamic" })[1]
  if under then
    self.hand = world:joint({ type = "mouse", a = under, anchor = { x, y } })
  elseif self.hand and input:isMouseHeld("left") then
    self.hand:setTarget(x, y)
  elseif self.hand then
    self.hand:destroy()
    self.hand = nil
  end
  for _, body in ipairs(input:wasPressed("space") and world:overlap({ circle = 4 }, 8, 1) or {}) do
    body:applyImpulse((body:position() - 8) * body:mass(), 9 * body:mass())
  end
  world:step(dt)
end

function Game.draw(_, draw)
  draw:setOrtho({ width = 16, height = 9 })
  draw:setClearColor(0.07, 0.08, 0.12)
  world:draw(draw)
end

corsac.run(Game)
