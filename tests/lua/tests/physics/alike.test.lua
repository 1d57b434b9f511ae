-- What holds of both modules, in the same words.

local corsac = require("corsac")
local test = require("corsac.test")

for name, ball in pairs({ physics2d = "circle", physics3d = "sphere" }) do
  local function at(x, y)
    return { x, y, name == "physics3d" and 0 or nil }
  end

  local function weightless()
    return corsac[name].new({ gravity = at(0, 0) })
  end

  -- The contacts of sensors in that time, as text. Bodies are named by their ids.
  local function sensed(world, seconds)
    local found, first = {}, nil
    for _ = 1, seconds * 60 do
      world:step(1 / 60)
      for _, contact in ipairs(world:contacts()) do
        if contact.sensor then
          first = first or contact
          table.insert(found, ("%s %d %d"):format(contact.phase, contact.a:id(), contact.b:id()))
        end
      end
    end
    return table.concat(found, ", "), first
  end

  local function gate(world, x, options)
    options = options or {}
    options.type, options.sensor, options.position = options.type or "static", true, at(x, 0)
    options.box = options.box or { 0.05, 9, name == "physics3d" and 9 or nil }
    return world:body(options)
  end

  test.it(name .. ": a thin sensor notices whatever crosses it once, at any speed", function()
    for _, speed in ipairs({ 7, 13, 29, 47, 120, 311, 2500 }) do
      for _, mover in ipairs({ "dynamic", "kinematic", "character", "compound" }) do
        local world = weightless()
        gate(world, 3.37)
        if mover == "character" then
          world:character():walk(speed, 0)
        elseif mover == "compound" then
          world:body({ velocity = at(speed, 0), capsule = { 0.05, 0.5 } })
        else
          world:body({ type = mover, velocity = at(speed, 0), [ball] = 0.05 })
        end
        test.equal(sensed(world, 1), "begin 1 2, end 1 2", mover .. " at " .. speed)
      end
    end
  end)

  test.it(name .. ": a crossing has its point, normal and speed, and the nearer sensor comes first", function()
    local world = weightless()
    gate(world, 1e6 + 8)
    local nearer = gate(world, 1e6 + 5)
    world:body({ position = at(1e6, 1), velocity = at(900, 0), [ball] = 0.1 })
    local _, first = sensed(world, 0.1)
    test.truthy(first.a == nearer)
    for field, value in pairs({ x = 1e6 + 4.975, y = 1, nx = -1, ny = 0, speed = 900 }) do
      test.near(first[field], value, 1e-3, field)
    end
  end)

  test.it(name .. ": a fast sensor notices a thin wall, and two fast bodies meet once", function()
    local world = weightless()
    gate(world, 0, { type = "dynamic", box = 0.1, velocity = at(300, 0) })
    world:body({ type = "static", box = 0.1, position = at(7, 0) })
    test.equal(sensed(world, 0.2), "begin 1 2, end 1 2")
    world = weightless()
    gate(world, 0, { type = "kinematic", velocity = at(60, 0) })
    world:body({ box = 0.1, position = at(7.5, 0), velocity = at(-240, 0) })
    test.equal(sensed(world, 0.2), "begin 1 2, end 1 2")
  end)

  test.it(name .. ": a sensor does not notice what misses it, stops short, keeps pace, jumps or is ignored", function()
    local world = weightless()
    gate(world, 10, { ignores = "ghost" })
    world:body({ position = at(0, 4.7), velocity = at(400, 0), [ball] = 0.1 })
    world:body({ position = at(0, -3), velocity = at(400, 0), [ball] = 0.1, layer = "ghost" })
    world:body({ type = "static", position = at(9, 0), box = 1 })
    world:body({ velocity = at(400, 0), [ball] = 0.1 })
    local jumper = world:body({ position = at(0, 3), [ball] = 0.1 })
    gate(world, 100, { type = "kinematic", velocity = at(400, 0) })
    world:body({ position = at(99, 0), velocity = at(400, 0), [ball] = 0.1 })
    test.equal(sensed(world, 0.1), "")
    jumper:setPosition(at(20, 3))
    test.equal(sensed(world, 0.1), "")
  end)

  test.it(name .. ": an uneven stack of small crates stands", function()
    for _, stack in ipairs({ { 0.3, 12 }, { 0.6, 16 } }) do
      local world, size, count = corsac[name].new(), unpack(stack)
      local top = world:body({ type = "static", position = at(0, -5), box = 10 })
      for i = 1, count do
        top = world:body({ box = size, position = at(i % 3 * size / 30, i * (size + 0.02) - size / 2) })
      end
      sensed(world, 60)
      test.near(top:position(), count % 3 * size / 30, 0.05)
      test.truthy(select(2, top:position()) > (count - 1) * size and not top:isAwake())
    end
  end)

  test.it(name .. ": a static body refuses a velocity", function()
    local world = weightless()
    local wall = world:body({ type = "static", box = 1, velocity = at(0, 0) })
    for _, misuse in ipairs({
      function() world:body({ type = "static", box = 1, velocity = at(1, 0) }) end,
      function() wall:setVelocity(at(1, 0)) end,
      function() wall:setAngularVelocity(name == "physics3d" and at(1, 0) or 1) end,
    }) do
      test.includes(select(2, pcall(misuse)), "a static body has no velocity")
    end
    test.equal(world:bodyCount(), 1)
  end)

  test.it(name .. ": a body gives its options back", function()
    local world = weightless()
    local body = world:body({ box = 1, damping = 1, angularDamping = 2, gravityScale = 3, continuous = true })
    test.deepEqual({ body:damping(), body:angularDamping(), body:gravityScale() }, { 1, 2, 3 })
    test.deepEqual({ body:isContinuous(), body:hasFixedRotation(), body:maySleep() }, { true, false, true })
    world:step(1)
    test.truthy(not body:isAwake())
    body:setSleep(false)
    world:step(1)
    test.truthy(body:isAwake() and not body:maySleep())
  end)
end
