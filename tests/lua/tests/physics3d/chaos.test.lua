-- Random play in a closed room, whose walls have no thickness.

local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local function play(seed)
  local random = corsac.math.Random.new(seed)
  local function within(most)
    return { random:number(-most, most), random:number(-most, most), random:number(-most, most) }
  end
  local function form()
    local function size()
      return random:number(0.1, 1.2)
    end
    local shape = random:pick({
      { box = { size(), size(), size() } }, { sphere = size() / 2 }, { capsule = { 0.2, 0.4 + size() } },
      { cylinder = { size() / 2, size() } }, { hull = { within(1), within(1), within(1), within(1), within(1) } },
      { mesh = support.boxes({ -0.5, -0.5, -0.5, 0.5, -0.2, 0.5 }, { -0.5, -0.2, -0.5, -0.2, 0.5, 0.5 }) },
    })
    shape.angle, shape.axis = random:number(0, 6), within(1)
    return shape
  end
  local world = corsac.physics3d.new()
  world:body({ type = "static", mesh = support.boxes({ -6, -6, -6, 6, 6, 6 }) })
  local hills = support.grid(6, 1, function(x, z) return math.sin(x) * math.cos(z) - 4.5 end)
  world:body({ type = "static", mesh = hills })
  local bodies = {}
  local heroes = { world:character({ position = { 1, 0, 0 } }), world:character({ position = { -1, 0, 0 } }) }
  local function add()
    local shapes = { form(), random:chance(0.2) and form() or nil }
    return world:body({ position = within(3), shapes = shapes, mass = random:number(1, 10), bounce = random:number() })
  end
  for i = 1, 20 do
    bodies[i] = add()
  end
  support.run(world, 6, function(step)
    local i, hero = random:integer(1, #bodies), random:pick(heroes)
    if step % 20 == 0 then
      bodies[i]:destroy()
      bodies[i] = add()
    elseif step % 5 == 0 then
      bodies[i]:setVelocity(within(100))
    end
    if random:chance(0.1) then
      hero:walk(random:number(-20, 20), random:number(-20, 20))
      hero:jump(random:chance(0.3) and random:number(0, 30) or 0)
    end
    for _, body in ipairs(world:bodies()) do
      local x, y, z = body:centerOfMass()
      local note = ("seed %d, step %d, body %d at %g, %g, %g"):format(seed, step, body:id(), x, y, z)
      test.truthy(math.abs(x) < 6.01 and math.abs(y) < 6.01 and math.abs(z) < 6.01, note)
    end
  end)
end

test.it("lets nothing out of a closed room", function()
  for seed = 1, 6 do
    play(seed)
  end
end)
