local corsac = require("corsac")
local lupa = require("lupa")
local test = require("corsac.test")

local function run(app, options)
  options = options or {}
  options.headless, options.width, options.height = true, options.width or 16, options.height or 16
  corsac.run(app, options)
end

-- An app that notes each callback's first letter.
local function recorder()
  local app = { log = "" }
  for _, name in ipairs({ "start", "fixedUpdate", "update", "draw" }) do
    app[name] = function(self)
      self.log = self.log .. name:sub(1, 1)
    end
  end
  return app
end

test.it("calls start once, then fixedUpdate, update and draw for each frame", function()
  local app = recorder()
  run(app, { frames = 3 })
  test.equal(app.log, "sfudfudfud")
  run(app, { frames = 0 })
  test.equal(app.log, "sfudfudfuds")
end)

test.it("every callback is optional, and a headless dt is exactly 1/60", function()
  run({}, { frames = 1 })
  local steps = {}
  run({
    update = function(_, dt, input)
      table.insert(steps, dt)
      test.equal(input.window, nil)
    end,
  }, { frames = 2 })
  test.deepEqual(steps, { 1 / 60, 1 / 60 })
end)

test.it("quit ends the run once the frame is drawn", function()
  for callback, expected in pairs({ start = "s", fixedUpdate = "sfud", update = "sfud", draw = "sfud" }) do
    local app = recorder()
    local plain = app[callback]
    app[callback] = function(self)
      plain(self)
      self:quit()
    end
    run(app)
    test.equal(app.log, expected)
    app.quit()
  end
end)

test.it("input fed in update is there at once, and its edges are gone by draw", function()
  local seen, input = {}, nil
  run({
    start = function(_, _, given)
      input = given
    end,
    update = function()
      if #seen == 0 then
        input:registerPressed("w")
      end
      table.insert(seen, { input:isHeld("w"), input:wasPressed("w") })
    end,
    draw = function()
      test.falsy(input:wasPressed("w"))
    end,
  }, { frames = 2 })
  test.deepEqual(seen, { { true, true }, { true, false } })
end)

for _, case in ipairs({ { 1 / 240, 48 }, { 1 / 60, 12 }, { 1 / 50, 10 }, { 0.1, 2 } }) do
  test.it(("with steps of %.4f s, an edge reaches exactly one of them"):format(case[1]), function()
    local steps, presses, scroll, frame = 0, 0, 0, 0
    run({
      fixedUpdate = function(_, dt, input)
        test.equal(dt, case[1])
        steps = steps + 1
        presses = presses + (input:wasPressed("space") and 1 or 0)
        scroll = scroll + input:mouseScroll()
      end,
      update = function(_, _, input)
        frame = frame + 1
        test.falsy(input:wasPressed("space"))
        if frame == 1 or frame == 8 then
          input:registerPressed("space")
          input:registerReleased("space")
          input:registerMouseScroll(1, 0)
        end
      end,
    }, { frames = 12, fixedStep = case[1] })
    test.deepEqual({ steps, presses, scroll }, { case[2], 2, 2 })
  end)
end

test.it("interpolation is the share of a step since the last one", function()
  local shares = {}
  run({
    fixedUpdate = function() end,
    draw = function(self)
      table.insert(shares, self:interpolation())
    end,
  }, { frames = 5, fixedStep = 4 / 60 })
  test.deepEqual(shares, { 0.25, 0.5, 0.75, 0, 0.25 })
end)

test.it("the pointer is the mouse in the 2D view", function()
  local seen = {}
  run({
    update = function(self, _, input)
      self.input = input
      input:registerMouseMove(30, 5)
      table.insert(seen, { input:pointer() })
    end,
    draw = function(_, draw)
      draw:setOrtho({ width = 10, height = 10, yDown = true })
    end,
  }, { frames = 2, width = 40, height = 20 })
  test.deepEqual(seen[1], { 30, 15 })
  test.near(seen[2][1], 10, 1e-4)
  test.near(seen[2][2], 2.5, 1e-4)
end)

test.it("the last frame can be read after a headless run, which is 800x600 unless told otherwise", function()
  local app = {}
  function app:draw(draw)
    self.target = draw
    draw:setClearColor(1, 0, 0)
  end
  corsac.run(app, { headless = true, frames = 1 })
  local width, height, pixels = app.target:capturePixels()
  test.deepEqual({ width, height, pixels:sub(1, 4) }, { 800, 600, "\255\0\0\255" })
end)

test.it("an error in any callback passes on unchanged, and another run can follow", function()
  for _, callback in ipairs({ "start", "fixedUpdate", "update", "draw" }) do
    local raised = {}
    local ok, caught = pcall(run, {
      [callback] = function()
        error(raised)
      end,
    })
    test.deepEqual({ ok, caught == raised }, { false, true })
  end
  local app = recorder()
  run(app, { frames = 1 })
  test.equal(app.log, "sfud")
end)

test.it("a run keeps the draw's fields as beginFrame and endFrame do", function()
  local app = {}
  function app:draw(draw)
    test.equal(draw.casterCounts, nil)
    draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadows = { cascades = 1 } } } })
    draw:endShadowCasters({ 0 })
    test.truthy(draw.casterCounts)
  end
  run(app, { frames = 2 })
end)

test.it("the draw cannot be released until its run is over", function()
  local app = {}
  function app:draw(draw)
    self.target = draw
    test.includes(select(2, pcall(draw.release, draw)), "call quit instead")
  end
  run(app, { frames = 1 })
  app.target:release()
end)

test.it("bad options are errors, before the game starts", function()
  local cases = {
    ["width is 0"] = { width = 0 },
    ["height is 1.5"] = { height = 1.5 },
    ["frames is -1"] = { frames = -1 },
    ["msaa is -4"] = { msaa = -4 },
    ["fixedStep is 60"] = { fixedStep = 60 },
    ["nan; pass seconds"] = { fixedStep = 0 / 0 },
    ["vsync is 1"] = { vsync = 1 },
    ["title is 5"] = { title = 5 },
    ['no option "fulscreen"'] = { fulscreen = true },
  }
  for expected, options in pairs(cases) do
    local app = recorder()
    test.includes(select(2, pcall(run, app, options)), expected)
    test.equal(app.log, "")
  end
  test.includes(select(2, pcall(corsac.run)), "app is nil")
  test.includes(select(2, pcall(run, { update = 5 })), "app.update is 5")
end)

test.it("lupa.run demands its three callbacks, in order", function()
  local app = {}
  for _, callback in ipairs({ "start(assets)", "update(dt, input)", "draw(draw)" }) do
    test.errors(function()
      lupa.run(app)
    end, ("lupa: App:%s is required"):format(callback))
    app[callback:match("%a+")] = print
  end
end)

test.it("lupa.run calls nothing else, and ignores options that it does not know", function()
  local app = recorder()
  lupa.run(app, { headless = true, frames = 2, width = 8, height = 8, colour = "blue" })
  test.equal(app.log, "sudud")
  test.equal(app.interpolation, nil)
end)

test.it("now goes forward", function()
  local before = lupa.now()
  run({}, { frames = 1 })
  test.greater(corsac.now(), before)
end)
