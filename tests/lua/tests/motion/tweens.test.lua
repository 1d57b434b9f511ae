local corsac = require("corsac")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local Tweens, Vec2 = corsac.tweens, corsac.math.Vec2

test.it("moves numbers, tables and vectors, and ends on the goal", function()
  local tweens, thing, done = Tweens.new(), { x = 0.1, color = { 1, 1, 1, 1 }, at = Vec2.new(0, 8) }, 0
  local tween = tweens:to(thing, 1, { x = 0.3, color = { [4] = 0 }, at = Vec2.new(4, 0) }, {
    ease = "in-quad",
    done = function()
      done = done + 1
    end,
  })
  tweens:update(0.5)
  test.deepEqual({ thing.color, thing.at.x, thing.at.y, done }, { { 1, 1, 1, 0.75 }, 1, 6, 0 })
  for _ = 1, 30 do
    tweens:update(1 / 60)
  end
  test.deepEqual({ thing.x, done, tween:isActive(), tweens:count() }, { 0.3, 1, false, 0 })
end)

test.it("has curves that are continuous from 0 to 1", function()
  for family in ("quad cubic quart quint sine expo circ back elastic bounce"):gmatch("%a+") do
    for _, kind in ipairs({ "in-", "out-", "in-out-" }) do
      local before = Tweens.ease(kind .. family, -1)
      test.equal(before, 0)
      for i = 1, 2000 do
        local value = Tweens.ease(kind .. family, i / 2000)
        test.near(value, before, 0.04, kind .. family)
        before = value
      end
      test.equal(before, 1)
    end
  end
  test.deepEqual({ Tweens.ease("out-cubic", 0.5), Tweens.ease("in-out-quad", 0.25) }, { 0.875, 0.125 })
  test.near(Tweens.ease("out-bounce", 1.5 / 2.75), 0.75, 1e-12)
end)

test.it("carries time through delays, repeats and chains, at any frame rate", function()
  for _, steps in ipairs({ 1, 3, 100 }) do
    local tweens, thing = Tweens.new(), { x = 0, y = 5 }
    tweens:to(thing, 1, { x = 8 }, { delay = 0.5, repeats = 3, yoyo = true }):after(1):to(thing, 2, { x = 0 })
    tweens:from(thing, 10, { y = 15 }, { delay = 1 })
    test.equal(thing.y, 15)
    for _ = 1, steps do
      tweens:update(5 / steps)
    end
    test.near(thing.x, 6, 1e-9)
    test.near(thing.y, 11, 1e-9)
  end
end)

test.it("calls back in order of time and of making", function()
  local tweens, log = Tweens.new(), {}
  local function note(text)
    return function()
      log[#log + 1] = text
    end
  end
  tweens:every(1, note("e"), 3)
  tweens:after(2, note("a"))
  tweens:after(0.5, function()
    tweens:after(1, note("n"))
  end)
  tweens:after(2.5, note("c")):cancel()
  tweens:update(10)
  test.equal(table.concat(log), "eneae")

  local random, times = corsac.math.Random.new(1), {}
  for i = 1, 300 do
    local time = random:number()
    local timer = tweens:after(time, function()
      test.truthy(time >= (times[#times] or 0))
      times[#times + 1] = time
    end)
    if i % 3 == 0 then
      tweens:after(time / 2, function()
        timer:cancel()
      end)
    end
  end
  tweens:update(1)
  test.equal(#times, 200)
end)

test.it("never stays in one update for ever", function()
  local tweens, again, often = Tweens.new(), 0, 0
  local function repeatAtOnce()
    again = again + 1
    tweens:after(0, repeatAtOnce)
  end
  tweens:after(0, repeatAtOnce)
  tweens:every(1e-300, function()
    often = often + 1
  end)
  tweens:update(1)
  tweens:update(1)
  test.deepEqual({ again, often }, { 2, 20000 })
end)

test.it("hands a field to the newer tween, and cancels or finishes a whole chain", function()
  local tweens, thing = Tweens.new(), { x = 0, y = 0 }
  local first = tweens:to(thing, 4, { x = 4, y = 4 })
  tweens:to(thing, 1, { x = 0 }, { delay = 1 })
  tweens:update(1.5)
  test.deepEqual(thing, { x = 0.5, y = 1.5 })
  local last = tweens:to(thing, 1, { y = 0 }):to(thing, 1, { y = 9 })
  test.falsy(first:isActive())
  last:finish()
  test.equal(thing.y, 9)
  tweens:to(thing, 1, { y = 0 }):after(1, error):cancel()
  tweens:cancel(thing)
  tweens:update(9)
  test.deepEqual({ thing, tweens:count() }, { { x = 0.5, y = 9 }, 0 })
end)

test.it("goes on after an error in a callback", function()
  local tweens, steps = Tweens.new(), {}
  tweens:after(1, error):during(2, function(progress)
    steps[#steps + 1] = progress
  end)
  test.falsy(pcall(tweens.update, tweens, 1))
  tweens:update(1)
  tweens:update(5)
  test.deepEqual(steps, { 0.5, 1 })
end)

test.it("names what is wrong, and starts nothing", function()
  local tweens = Tweens.new()
  refuses("the object's at.z is nil", tweens.to, tweens, { at = Vec2.new() }, 1, { at = { z = 1 } })
  refuses("the value for x is nan", tweens.to, tweens, { x = 1 }, 1, { x = 0 / 0 })
  refuses('ease is the string "quadout"', tweens.to, tweens, {}, 1, {}, { ease = "quadout" })
  refuses("seconds is -1", tweens.after, tweens, -1)
  refuses("takes 0 seconds", tweens.every, tweens, 0, print)
  refuses("colon", tweens.update, 1)
  test.equal(tweens:count(), 0)
end)
