-- What the tests of physics2d share.

local corsac = require("corsac")

local support = {}

---A world with a gravity of 10, and a wide floor whose top is at y = 0.
function support.floored(options)
  options = options or {}
  options.gravity = options.gravity or { 0, -10 }
  local world = corsac.physics2d.new(options)
  return world, world:body({ type = "static", position = { 0, -1 }, box = { 200, 2 } })
end

function support.weightless()
  return corsac.physics2d.new({ gravity = { 0, 0 } })
end

---Steps the world, calls `each` after each step, and gives all the contacts.
function support.run(world, seconds, each)
  local contacts = {}
  for step = 1, math.floor(seconds * 60 + 0.5) do
    world:step(1 / 60)
    for _, contact in ipairs(world:contacts()) do
      contacts[#contacts + 1] = contact
    end
    if each then
      each(step / 60)
    end
  end
  return contacts
end

function support.x(body)
  return (body:position())
end

function support.y(body)
  return (select(2, body:position()))
end

return support
