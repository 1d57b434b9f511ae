local rigs = require("tests.support.rigs")
local test = require("corsac.test")

local at, refuses, pi = rigs.at, rigs.refuses, math.pi

local function turning(from, to)
  local keys = { rigs.turn(from, 0, 0, 1) }
  keys[5], keys[6], keys[7], keys[8] = rigs.turn(to, 0, 0, 1)
  return keys
end

local function arm()
  return rigs.arm({
    slide = { { 0, "translation", { 0, 0, 0, 8, 0, 0 } } },
    up = { { 0, "translation", { 0, 4, 0, 0, 4, 0 } }, { 2, "translation", { 1, 0, 2, 1, 0, 2 } } },
    bob = { { 0, "translation", { 0, 5, 0, 0, 7, 0 } }, { 1, "scale", { 2, 2, 2, 6, 6, 6 } } },
    bend = { { 2, "rotation", turning(pi / 2, pi / 2) } },
    swing = { { 2, "rotation", turning(0.4, 2.4) } },
    long = { { 0, "translation", { 0, 0, 0, 0, 0, 8 }, times = { 0, 8 } } },
  })
end

test.it("rotations between keys are at an even pace, however far apart the keys are", function()
  for _, angle in ipairs({ 0.01, 0.27, 0.3, 1, 1.58, 1.6, 3.1 }) do
    local pose = rigs.arm({ turn = { { 1, "rotation", turning(0, angle) } } }):pose()
    pose:play("turn")
    for share = 0.125, 1, 0.25 do
      pose:seek(2 * share)
      at(pose, "elbow", { math.cos(angle * share), math.sin(angle * share), 0 }, 2e-6)
    end
  end
end)

test.it("a layer replaces only what its clip moves, by its weight", function()
  local pose = arm():pose()
  pose:play("slide")
  local layer = pose:layer("arms")
  layer:play("bend")
  pose:update(0.5)
  at(pose, "hand", { 3, 1, 0 })
  layer:setWeight(1 / 3)
  at(pose, "hand", { 3 + math.cos(pi / 6), 0.5, 0 })
  test.equal(pose:layer("arms"), layer)
  test.deepEqual({ pose:clip(), layer:clip(), layer:time() }, { "slide", "bend", 0.5 })
end)

test.it("a mask has whole branches, and shares overrule it", function()
  local pose = arm():pose()
  pose:layer("a", { mask = "arm" }):play("up")
  at(pose, "elbow", { 1, 0, 2 })
  pose:layer("a", { mask = { "body" }, shares = { elbow = 0.25 } })
  at(pose, "elbow", { 1, 4, 0.5 })
  pose:layer("a", { shares = { arm = 0 } })
  at(pose, "elbow", { 1, 4, 0 })
  pose:layer("a", { shares = { arm = 0.5 } })
  at(pose, "elbow", { 1, 0, 1 })
end)

test.it("an additive layer adds the change since its start, or from rest", function()
  local pose = arm():pose()
  pose:play("slide")
  pose:layer("bob", { additive = true, weight = 0.5 }):play("bob")
  pose:update(1)
  at(pose, "elbow", { 4 + 1.5, 0.5, 0 })
  pose:layer("bob", { additive = true, reference = "rest", weight = 1 })
  at(pose, "elbow", { 4 + 4, 6, 0 })

  pose = arm():pose()
  pose:play("bend")
  pose:layer("swing", { additive = true }):play("swing")
  pose:update(0.5)
  at(pose, "hand", { 1 - math.sin(0.5), math.cos(0.5), 0 })
end)

test.it("a layer fades in and out, and a weight that is set every frame fades once", function()
  local pose = arm():pose()
  local layer = pose:layer("a", { mask = "body" })
  layer:play("up", { fade = 1 })
  pose:update(0.25)
  at(pose, "body", { 0, 1, 0 })
  pose:update(1)
  for _ = 1, 3 do
    layer:setWeight(0, 1)
    pose:update(0.25)
  end
  test.equal(layer:weight(), 0.25)
  layer:stop(1)
  pose:update(0.125)
  at(pose, "body", { 0, 4 * 0.125 * 0.875, 0 })
end)

test.it("a clip with fadeOut gives way by itself, and sync keeps the phase", function()
  local pose = arm():pose()
  pose:play("slide")
  pose:layer("once"):play("up", { loop = false, fadeOut = 0.5, speed = 2 })
  pose:update(0.75)
  at(pose, "body", { 1.5, 2, 0 })
  pose:update(0.75)
  at(pose, "body", { 6, 0, 0 })
  test.truthy(pose:layer("once"):finished())
  pose:play("long", { sync = true, fade = 0.2 })
  test.equal(pose:time(), 6)
end)

test.it("nothing jumps, however often the fades of layers are interrupted", function()
  local model = arm()
  local pose, clips = model:pose(), model:clips()
  local players = { pose, pose:layer("a", { shares = { arm = 0.6 }, weight = 0.7 }) }
  players[3] = pose:layer("b", { additive = true })
  math.randomseed(2)
  for _ = 1, 300 do
    local before = { pose:position("hand") }
    players[math.random(3)]:play(clips[math.random(#clips)].name, { fade = 1 })
    at(pose, "hand", before, 2e-4)
    pose:update(0.02 * math.random(0, 5))
  end
end)

test.it("misuse of a layer is an error that changes nothing", function()
  local pose = arm():pose()
  local layer = pose:layer("a", { mask = "arm" })
  layer:play("up")
  refuses('has no node called "leg"; use "body", "arm"', pose.layer, pose, "a", { mask = "leg" })
  refuses("a share is 2; pass 0 to 1", pose.layer, pose, "a", { shares = { arm = 2 } })
  refuses("the name is empty", pose.layer, pose, "")
  refuses("pose:layer: name", pose.layer, pose)
  refuses("layer:setWeight: weight is inf", layer.setWeight, layer, math.huge)
  refuses("pass loop = false", layer.play, layer, "slide", { fadeOut = 1 })
  refuses("call layer:play first", layer.seek, pose:layer("b"), 1)
  at(pose, "elbow", { 1, 0, 2 })
  refuses("at most 64 layers", function()
    for i = 1, 65 do
      pose:layer("layer" .. i)
    end
  end)
  pose:model():release()
  refuses("was released", layer.time, layer)
end)

-- Events

local function withEvents()
  local model = arm()
  model:setEvents("slide", { { name = "z", time = 2 }, { name = "a", time = 0 }, { name = "m", time = 0.5 } })
  model:setEvents("bend", { { name = "B", time = 1 } })
  local pose = model:pose()
  return pose, function(...)
    local names = ""
    for i, dt in ipairs({ ... }) do
      pose:update(dt)
      names = names .. (i > 1 and "|" or "")
      for _, event in ipairs(pose:events()) do
        names = names .. event.name
      end
    end
    return names
  end
end

test.it("an event fires once each time that it is passed, in order", function()
  local pose, steps = withEvents()
  pose:play("slide")
  test.equal(steps(0, 0.25, 0.25, 0, 1.5, 0.25, 6, 0.25), "|a|m||z|a|mzamzamza|m")
  test.truthy(pose:fired("m"))
  test.falsy(pose:fired("a"))
  test.deepEqual(pose:events(), { { name = "m", clip = "slide", time = 0.5 } })
  pose:setSpeed(-1)
  test.equal(steps(0.25, 0.25, 0.25, 4), "|a|z|mazmaz")
end)

test.it("events are the same whatever the length of the steps", function()
  math.randomseed(5)
  for _, speed in ipairs({ 1, -1, 0.37, -13 }) do
    local pose, steps = withEvents()
    local names, total = "", 0
    pose:play("slide", { speed = speed })
    for _ = 1, 400 do
      local dt = ({ 1 / 60, 0.1, 0.5, 2, 0 })[math.random(5)]
      names, total = names .. steps(dt), total + dt
    end
    names, total = names .. steps(0.0123), total + 0.0123
    pose:play("slide", { speed = speed, restart = true })
    test.equal(steps(total), names)
    test.equal(names:sub(1, 6), speed > 0 and "amzamz" or "zmazma")
  end
end)

test.it("a clip that ends, is skipped, is fading out or has no weight fires no more", function()
  local pose, steps = withEvents()
  pose:play("slide", { loop = false })
  test.equal(steps(9, 9), "amz|")
  pose:play("slide")
  pose:seek(0.5)
  test.equal(steps(0.25), "m")
  pose:play("up", { fade = 5 })
  test.equal(steps(4), "")
  pose:play("slide")
  pose:layer("arms"):play("bend")
  test.equal(steps(3.25), "amBzamB")
  test.equal(pose:events()[3].layer, "arms")
  pose:layer("arms"):setWeight(0)
  test.equal(steps(2), "zam")
  pose:update(1e12)
  test.less(#pose:events(), 70000)
  pose:model():clearEvents("slide")
  test.equal(steps(2), "")
  refuses("lasts 2 seconds", pose:model().setEvents, pose:model(), "slide", { { name = "x", time = 24 } })
end)

-- Root motion

test.it("root motion gives the travel across loops, backwards and in fades, and holds the node", function()
  local pose = arm():pose()
  pose:setRootMotion("body")
  pose:play("slide")
  pose:update(4.5)
  rigs.near({ pose:rootMotion() }, { 18, 0, 0, 0 })
  at(pose, "body", { 0, 0, 0 })
  pose:setSpeed(-1)
  pose:place(1e6, 0, 0, pi / 2, 2)
  pose:update(1)
  rigs.near({ pose:rootMotion() }, { 0, 0, 8, 0 })
  pose:place(0, 0, 0)
  pose:play("long", { fade = 1 })
  pose:update(1)
  rigs.near({ pose:rootMotion() }, { -2, 0, 0.5, 0 })

  pose:play("bob")
  pose:update(1)
  rigs.near({ pose:rootMotion() }, { 0, 0, 0, 0 })
  at(pose, "body", { 0, 6, 0 })
  pose:setRootMotion("body", { vertical = true })
  pose:update(0.5)
  rigs.near({ pose:rootMotion() }, { 0, 0.5, 0, 0 })
  at(pose, "body", { 0, 5, 0 })
  pose:clearRootMotion()
  at(pose, "body", { 0, 6.5, 0 })
end)

test.it("a character that follows its root motion goes where the clip would take it, under any rig", function()
  local rig = { rotation = { rigs.turn(-pi / 2, 1, 0, 0) }, translation = { 1, 0, 2 } }
  for _, scale in ipairs({ { 0.01, 0.01, 0.01 }, { -2, 2, 2 } }) do
    rig.scale = scale
    local curve = { { 1, "translation", { 1, 2, 0, 4, 9, 1 } }, { 1, "rotation", turning(0.3, 1.7) } }
    local model = rigs.arm({ curve = curve }, rig)
    local free = model:pose()
    local function follow(count, dt)
      local pose, x, z, heading = model:pose(), 0, 0, 0
      pose:setRootMotion("arm", { turn = true })
      pose:play("curve")
      for _ = 1, count do
        pose:update(dt)
        local dx, _, dz, angle = pose:rootMotion()
        x, z, heading = x + dx, z + dz, heading + angle
        pose:place(x, 0, z, heading)
      end
      return pose
    end
    free:play("curve")
    free:update(1.75)
    at(follow(7, 0.25), "hand", { free:position("hand") }, 1e-4)
    at(follow(1, 10.5), "hand", { follow(105, 0.1):position("hand") }, 1e-3)
  end
end)
