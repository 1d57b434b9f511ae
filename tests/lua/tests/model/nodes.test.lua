local Vec3 = require("corsac").math.Vec3
local command = require("tests.support.command")
local mat4 = require("corsac").math.mat4
local rigs = require("tests.support.rigs")
local test = require("corsac.test")
local watch = require("tests.support.watch")

local at, refuses, pi = rigs.at, rigs.refuses, math.pi

local function place(pose, node)
  return Vec3.new(pose:position(node))
end

local function axisOf(pose, node, x, y, z)
  return mat4.transformDirection(pose:matrix(node), { x, y, z }):normalized()
end

test.it("every node is reached by its index and by a name of its own", function()
  local model = rigs.model({
    { mesh = 0, children = { 1, 2 } },
    { name = "wheel", translation = { 1, 0, 0 } },
    { name = "wheel", translation = { 2, 0, 0 }, children = { 3 } },
    { translation = { 1, 0, 0 } },
  })
  local pose, names = model:pose(), model:nodes()
  for i, name in ipairs(names) do
    at(pose, i, { i - 1, 0, 0 })
    at(pose, name, { i - 1, 0, 0 })
    test.truthy(model:hasNode(name))
  end
  test.deepEqual(model:node(1), { name = names[1], index = 1, children = { "wheel", names[3] } })
  test.deepEqual(model:node(names[4]), { name = names[4], index = 4, parent = names[3], children = {} })
  test.falsy(model:hasNode("door"))
  refuses("has no node 0; pass 1 to 4", pose.position, pose, 0)
  refuses("pose:position: node", pose.position, pose)
end)

test.it("a node is moved, turned and scaled on top of its clip, or of a matrix", function()
  local pose = rigs.arm({ slide = { { 2, "translation", { 1, 0, 0, 5, 0, 0 } } } }):pose()
  pose:play("slide")
  pose:update(1)
  for _ = 1, 2 do
    pose:setRotation("elbow", pi / 2, 0, 0, 1)
    pose:setScale("elbow", 3)
    pose:setOffset("elbow", { 0, 0, 2 })
  end
  at(pose, "hand", { 3, 3, 2 })
  pose:setScale("elbow", { y = 9 })
  at(pose, "hand", { 3, 1, 2 })
  pose:setScale("elbow", 2, 1, 1)
  at(pose, "hand", { 3, 2, 2 })
  pose:clearNode("elbow")
  at(pose, "hand", { 4, 0, 0 })

  pose = rigs.arm(nil, { matrix = { 0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1 } }):pose()
  pose:setRotation("body", pi / 2, 0, 0, 1)
  pose:setOffset("body", 1, 0, 0)
  at(pose, "hand", { 1, 1, 0 })
end)

test.it("a hidden node hides its branch from the picture, from rays and from the triangles", function()
  local pose = rigs.model({
    { name = "left", mesh = 0, translation = { -2, 0, 0 }, children = { 2 } },
    { name = "right", mesh = 0, translation = { 2, 0, 0 } },
    { name = "above", mesh = 0, translation = { 0, 2.5, 0 } },
  }):pose()
  pose:attach("above", pose:model(), { offset = { 2, -5, 0 }, scale = 0.5 })
  local red = rigs.render(function(draw) draw:model(pose) end)
  test.deepEqual({ red(-2, 0), red(-2, 2.5), red(1, -2.5) }, { 255, 255, 255 })
  pose:hide("left")
  red = rigs.render(function(draw) draw:model(pose) end)
  test.deepEqual({ red(-2, 0), red(-2, 2.5), red(1, -2.5), red(2, 0) }, { 0, 0, 0, 255 })
  test.deepEqual({ pose:isHidden("above"), pose:isHidden("right"), #pose:triangles().indices }, { true, false, 6 })
  test.falsy(pose:raycast({ -2, 0, 5 }, { 0, 0, -1 }))
  test.equal(pose:bounds().min.x, 1)
  pose:show("left")
  test.equal(pose:raycast({ -2, 0, 5 }, { 0, 0, -1 }).node, "left")
end)

local bodies = {
  {},
  { scale = { 0.01, 0.01, 0.01 }, rotation = { rigs.turn(1, 0.6, 0, 0.8) }, translation = { 3, 4, 5 } },
  { scale = { -1, 2, 3 } },
}

test.it("a limb reaches any point within its length, bent towards the pole, under any rig", function()
  math.randomseed(1)
  local function random(size)
    return Vec3.new(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * size
  end
  for _, body in ipairs(bodies) do
    local pose = rigs.arm(nil, body):pose()
    local toModel = pose:matrix("body")
    for i = 1, 60 do
      local target, pole = random(2.2), random(9)
      pose:setRotation("elbow", i % 3 * 0.7, random(1))
      pose:reach("hand", mat4.transformPoint(toModel, target), { pole = mat4.transformPoint(toModel, pole) })
      local hand = mat4.transformPoint(mat4.inverse(toModel), place(pose, "hand"))
      local elbow = mat4.transformPoint(mat4.inverse(toModel), place(pose, "elbow"))
      test.less(hand:distance(target), 5e-4)
      test.near(elbow:length(), 1, 5e-4)
      test.greater(target:cross(elbow):normalized():dot(target:cross(pole):normalized()), 0.9999)
    end
  end
end)

test.it("a limb points at what is out of reach, folds for what is too near, and keeps its bend with no pole", function()
  local pose = rigs.arm():pose()
  pose:reach("hand", { -9, 0, 0 })
  at(pose, "hand", { -2, 0, 0 })
  pose:reach("hand", { 0, 0, 0 }, { pole = { 0, 0, 0 } })
  at(pose, "hand", { 0, 0, 0 })
  pose:setRotation("elbow", 0.2, 0, 0, 1)
  pose:reach("hand", { math.sqrt(2), 0, 0 }, { keepRotation = true })
  at(pose, "elbow", { math.sqrt(0.5), -math.sqrt(0.5), 0 })
  rigs.near({ pose:rotation("hand") }, { 0.2, 0, 0, 1 })
end)

test.it("a limb may have joints between those that bend, and follows what turns above it", function()
  local pose = rigs.figure():pose()
  pose:play("walk")
  pose:update(0.3)
  pose:place(1e6, 0, -1e6, 2, 3)
  local target = place(pose, "chest") + Vec3.new(0.9, 0.3, -0.6)
  pose:reach("index3.L", target, { middle = "forearm.L", root = "arm.L" })
  pose:aim("spine", { 1e6 + 9, 3, -1e6 })
  test.less(place(pose, "index3.L"):distance(target), 1e-5)
  refuses("does not hang from two joints", pose.reach, pose, "hips", target)
  refuses("does not hang from `middle`", pose.reach, pose, "hand.L", target, { middle = "forearm.R" })
  refuses('no node called "elbow"', pose.reach, pose, "hand.L", target, { middle = "elbow" })
  refuses("target", pose.reach, pose, "index3.L", { 0 / 0, 0, 0 })
  test.less(place(pose, "index3.L"):distance(target), 1e-5)
end)

test.it("a node is aimed level, within a limit, about a hinge, and fades", function()
  for _, body in ipairs(bodies) do
    local pose = rigs.arm(nil, body):pose()
    pose:aim("arm", { -3, 9, 1 }, { axis = { 1, 0, 0 } })
    test.greater(axisOf(pose, "arm", 1, 0, 0):dot((Vec3.new(-3, 9, 1) - place(pose, "arm")):normalized()), 0.99999)
  end
  local pose = rigs.arm():pose()
  pose:aim("arm", { 1, 2, -2 })
  rigs.near(axisOf(pose, "arm", 0, 0, 1), { 1 / 3, 2 / 3, -2 / 3 })
  test.near(axisOf(pose, "arm", 1, 0, 0).y, 0, 1e-6)
  pose:aim("arm", { 5, 0, 0 }, { limit = 0.5 })
  rigs.near({ pose:rotation("arm") }, { 0.5, 0, 1, 0 })
  pose:aim("arm", { -1, 7, 1 }, { hinge = { 0, 1, 0 } })
  rigs.near({ pose:rotation("arm") }, { pi / 4, 0, -1, 0 })
  for _ = 1, 2 do
    pose:clearAim("arm", 1)
    pose:update(0.25)
  end
  test.near(pose:rotation("arm"), pi / 8, 1e-5)
  pose:aim("arm", { 0, 0, 0 })
  at(pose, "hand", { 2, 0, 0 })
  refuses("axis has no length", pose.aim, pose, "arm", { 1, 0, 0 }, { axis = { 0, 0, 0 } })
end)

test.it("a pinned node is where position and rotation then find it", function()
  for i = 1, 3 do
    local pose = rigs.arm(nil, i == 3 and { scale = { -2, 2, 2 } } or bodies[i]):pose()
    pose:place(1e6, 0, 0, 1)
    pose:pin("elbow", { position = { 1e6 + 0.125, 2, 3 }, angle = 0.7, axis = { 0.6, 0.8, 0 } })
    at(pose, "elbow", { 1e6 + 0.125, 2, 3 })
    rigs.near({ pose:rotation("elbow") }, { 0.7, 0.6, 0.8, 0 })
  end
end)

test.it("a thing stays on its node under any transform, a million units out", function()
  local square = rigs.model({ { mesh = 0 } })
  local mesh = rigs.assets:mesh({ -1, -1, 0, 0, 0, 1, 0, 0, 1, -1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, -1, 1, 0,
    0, 0, 1, 0, 0 }, { 0, 1, 2, 0, 2, 3 })
  -- The rig is in centimetres, as many are.
  local model = rigs.model({
    { scale = { 0.01, 0.01, 0.01 }, mesh = 0, children = { 1 } },
    { name = "hand", translation = { 100, 0, 0 } },
  })
  local _, expected = rigs.render(function(draw) draw:model(square, 0.5, 2.5, 0, 0.5) end)
  for _, far in ipairs({ 0, 1e6 + 0.03, -1e9 }) do
    local function check(body)
      local _, pixels = rigs.render(function(draw)
        draw:rotate(pi / 2, 0, 0, 1)
        body(draw)
      end, { far, far, far })
      test.truthy(pixels == expected, far)
    end
    for _, thing in ipairs({ square, square:pose(), mesh }) do
      local pose = model:pose()
      pose:attach("hand", thing)
      pose:attach("hand", thing, { offset = { 0.25, -0.25, 0 }, scale = 0.25 })
      check(function(draw) draw:model(pose, far, far, far, 2) end)
      pose:place(far, far, far, pi / 2, 2, { 0, 0, 1 })
      check(function(draw)
        draw:resetModel()
        draw:model(pose)
      end)
      pose:detach("hand")
      check(function(draw)
        draw:resetModel()
        draw:model(pose)
        draw:pushNode(pose, "hand")
        draw:translate(0.25, -0.25, 0)
        draw:model(square, 0, 0, 0, 0.25)
        draw:popModel()
      end)
    end
    check(function(draw)
      draw:pushNode(model:pose(), "hand", { far, far, far }, 2)
      draw:translate(0.25, -0.25, 0)
      draw:model(square, 0, 0, 0, 0.25)
    end)
  end
end)

test.it("poses cannot be attached in a ring", function()
  local model = rigs.arm()
  local a, b = model:pose(), model:pose()
  a:attach("hand", b)
  refuses("attached to itself", b.attach, b, "hand", a)
  refuses("attached to itself", a.attach, a, "hand", a)
  refuses("a model, a pose or a mesh", a.attach, a, "hand", "sword")
end)

test.it("a crowd is drawn the same whether its poses change before the drawing or during it", function()
  local figure, pictures = rigs.figure(), {}
  for way = 1, 2 do
    local poses = {}
    local function move(i)
      poses[i] = poses[i] or figure:pose()
      poses[i]:play("walk", { speed = i / 50 })
      poses[i]:update(0.2)
    end
    for _ = 1, 4 do
      pictures[way] = select(2, rigs.render(function(draw)
        for i = 1, way == 1 and 80 or 0 do
          move(i)
        end
        for i = 1, 80 do
          if way == 2 then
            move(i)
          end
          draw:model(poses[i], i % 4 * 2 - 3, i > 76 and -3 or 99, 0, 3)
        end
      end))
    end
  end
  test.truthy(pictures[1] == pictures[2] and pictures[1]:find("[\1-\254]"))
end)

test.it("all that a game has set survives a reload, and waits for a node that is missing", function()
  local files = {}
  local function version(name, extra, elbow)
    local nodes = {
      { name = "body", mesh = 0, children = { 1 } },
      { name = "arm", children = { 2 } },
      { name = elbow, translation = { 1, 0, 0 }, children = { 3 } },
      { name = "hand", translation = { 1, 0, 0 } },
      extra and { name = "hat" } or nil,
    }
    local clips = { slide = { { 0, "translation", { 0, 0, 0, 8, 0, 0 } } } }
    clips.up = { { 0, "scale", { 9, 9, 9, 9, 9, 9 } }, { 1, "translation", { 0, 4, 0, 0, 4, 0 } } }
    local path = rigs.path(nodes, clips, function(document, accessor)
      local target = { POSITION = accessor("VEC3", { 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0 }) }
      document.meshes[1].primitives[1].targets = { target, extra and target or nil }
      document.meshes[1].extras = { targetNames = extra and { "blink", "smile" } or { "smile" } }
    end)
    files[name .. "/arm.gltf"] = command.read(path)
    files[name .. "/data.bin"] = command.read((path:gsub("[^/]*$", "data.bin", 1)))
  end
  version(".", false, "elbow")
  version("more", true, "elbow")
  version("renamed", false, "knee")
  watch.play(files, function(driver, t)
    local model = driver.assets:model("arm.gltf")
    local pose = model:pose()
    model:setEvents("slide", { { name = "step", time = 1 } })
    pose:play("slide")
    pose:setRootMotion("body")
    pose:layer("arm", { mask = "arm", weight = 0.5 }):play("up")
    pose:reach("hand", { 1, 2, 1 })
    pose:setMorph("smile", 0.5)
    pose:hide("elbow")
    for _, name in ipairs({ "more", "renamed", "more" }) do
      driver.reloading(function()
        driver.write("data.bin", driver.read(name .. "/data.bin"))
        driver.write("arm.gltf", driver.read(name .. "/arm.gltf"))
      end)
      pose:update(2)
      t.deepEqual({ pose:fired("step"), pose:morph("smile"), (pose:rootMotion()) }, { true, 0.5, 8 })
      t.equal(pose:isHidden("hand"), name == "more")
      t.deepEqual({ pose:position("arm") }, { 0, 2, 0 })
      t.near(select(3, pose:position("hand")), 1, 1e-5)
      t.near(pose:raycast({ 1.25, 0, 3 }, { 0, 0, -1 }).distance, 3, 1e-6)
    end
  end)
end)
