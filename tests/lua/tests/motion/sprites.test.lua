local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")
local watch = require("tests.support.watch")

local draw, assets = picture.newDraw(16)

-- Four cells of 4x4 pixels: red, green, blue and white.
local png = corsac.png.encode(16, 4, (("\255\0\0\255"):rep(4) .. ("\0\255\0\255"):rep(4) .. ("\0\0\255\255"):rep(4)
  .. ("\255\255\255\255"):rep(4)):rep(4))

local function described()
  local frames = {}
  for i = 1, 4 do
    frames[i] = {
      frame = { x = 4 * i - 4, y = 0, w = 4, h = 4 }, spriteSourceSize = { x = i, y = 2, w = 4, h = 4 },
      sourceSize = { w = 8, h = 8 }, duration = 100 * i,
    }
  end
  return {
    frames = frames,
    meta = {
      image = "C:\\Users\\artist\\Sheet.png",
      frameTags = {
        { name = "back", from = 0, to = 2, direction = "reverse", data = "loud" },
        { name = "swing", from = 1, to = 3, direction = "pingpong", ["repeat"] = "3" },
        { name = "gniws", from = 1, to = 3, direction = "pingpong_reverse" },
        { name = "once", from = 0, to = 1, direction = "forward", ["repeat"] = "1" },
      },
      slices = { { name = "jaw", data = "5", keys = {
        { frame = 1, bounds = { x = 3, y = 3, w = 4, h = 2 }, pivot = { x = 1, y = 0 },
          center = { x = 1, y = 1, w = 2, h = 1 } },
        { frame = 3, bounds = { x = 0, y = 0, w = 0, h = 0 } },
      } } },
    },
  }
end

local function load(data, options)
  local text = type(data) == "string" and data or corsac.json.encode(data, { indent = 1 })
  return assets:spriteSheet(command.folder({ ["a.json"] = text, ["Sheet.png"] = png }) .. "/a.json", options)
end

-- The frames that it shows, each for its whole duration.
local function shown(sheet, tag, count)
  local animation, frames = sheet:animation(tag), {}
  for i = 1, count do
    frames[i] = animation:frame()
    animation:update(sheet:duration(frames[i]))
  end
  return table.concat(frames), animation:isFinished()
end

test.it("plays tags in every direction, as often as they repeat", function()
  local sheet = load(described())
  test.deepEqual({ shown(sheet, nil, 6) }, { "123412", false })
  test.deepEqual({ shown(sheet, "back", 5) }, { "32132", false })
  test.deepEqual({ shown(sheet, "swing", 6) }, { "234323", false })
  test.deepEqual({ shown(sheet, "swing", 9) }, { "234323444", true })
  test.deepEqual({ shown(sheet, "gniws", 7) }, { "4323432", false })
  test.deepEqual({ shown(sheet, "once", 2) }, { "12", true })
  test.deepEqual(sheet:tags(), { "back", "gniws", "once", "swing" })
  test.match(sheet:tag("back"), { from = 1, to = 3, direction = "reverse", repeats = 0, data = "loud" })
  test.equal(sheet:tag("absent"), nil)
end)

test.it("keeps the order of the Hash layout, whatever the names", function()
  local function cell(name, x)
    return ('"%s": {"frame": {"x": %d, "y": 0, "w": 4, "h": 4}, "duration": %d}'):format(name, x, x + 10)
  end
  local cells = table.concat({ cell("a 9", 8), cell("a 10", 0), cell("a 9", 4) }, ",")
  local sheet = load('\239\187\191{"frames": {' .. cells .. '},\r\n"meta": {"image": "sheet.png"}}')
  test.deepEqual({ sheet:duration(1), sheet:duration(2), sheet:duration(3) }, { 0.018, 0.01, 0.014 })
end)

test.it("puts a trimmed or padded frame where it was, mirrored too", function()
  local data = described()
  data.frames[3].spriteSourceSize = { x = 3, y = 2, w = 2, h = 2 }
  local sheet = load(data, { origin = { 0, 0 } })
  local function expectBox(frame, x, scale, left, side, color)
    picture.render(draw, function()
      draw:setOrtho({ yDown = true })
      sheet:draw(draw, frame, x, 0, 0, scale, 1)
    end):expectAll(function(px, py)
      return px >= left and px < left + side and 15 - py >= 2 and 15 - py < 2 + side and color or { 0, 0, 0 }
    end)
  end
  expectBox(2, 0, 1, 2, 4, { 0, 255, 0 })
  expectBox(1, 16, -1, 11, 4, { 255, 0, 0 })
  expectBox(3, 0, 1, 3, 2, { 0, 0, 255 })
  test.deepEqual({ load(data):image(2):origin() }, { 2, 2 })
end)

test.it("gives slices from the origin, from each key until the next", function()
  local sheet = load(described())
  test.deepEqual({ sheet:slice("jaw", 1), sheet:slice("jaw", 4) }, {})
  local jaw = sheet:slice("jaw", 3)
  test.match(jaw, { bounds = { -1, -1, 4, 2 }, center = { 0, 0, 2, 1 }, data = "5" })
  test.deepEqual({ jaw.pivot.x, jaw.pivot.y }, { 0, -1 })
  local animation, image = sheet:animation("swing"), sheet:sliceImage("jaw", 2)
  test.deepEqual({ animation:slice("jaw") }, { -1, -1, 4, 2 })
  test.deepEqual({ image.width, image.height, image:origin() }, { 3, 2, 1, 0 })
  refuses("there is no slice 'jaws'; use one of 'jaw'", animation.slice, animation, "jaws")
end)

test.it("keeps time at any frame rate, and tells of each frame once", function()
  local sheet = load(described())
  local fine, coarse, visits = sheet:animation(), sheet:animation(), { 0, 0, 0, 0 }
  for _ = 1, 186 do
    fine:play("")
    fine:update(1 / 60)
    for frame = 1, 4 do
      visits[frame] = visits[frame] + (fine:entered(frame) and 1 or 0)
    end
  end
  coarse:update(1e9 + 0.15)
  test.deepEqual({ fine:frame(), coarse:frame(), coarse:entered(4), visits }, { 2, 2, true, { 4, 4, 3, 3 } })
  coarse:play("swing", { repeats = 2e9 })
  coarse:update(1e17)
  test.deepEqual({ coarse:frame(), coarse:tagFrame(), coarse:isFinished() }, { 2, 1, true })
  coarse:seek(0.25)
  coarse:setSpeed(0)
  coarse:update(5)
  test.deepEqual({ coarse:frame(), coarse:isFinished(), coarse:entered(2) }, { 3, false, false })
  coarse:play("swing", { restart = true })
  test.equal(coarse:frame(), 2)
end)

test.it("makes a sheet of a grid", function()
  local cells = assets:texture(16, 4, ("rgba"):rep(64)):grid(4, 4)
  local sheet = corsac.sprites.sheet(cells, { origin = { 1, 4 }, durations = { 1, 2, 3, 4 }, tags = {
    odd = { frames = { 4, 1, 3 }, direction = "pingpong" }, still = { from = 2 }, quick = { to = 4, duration = 0.5 },
  } })
  test.equal(shown(sheet, "odd", 6) .. shown(sheet, "still", 2) .. shown(sheet, "quick", 3), "41314122131")
  test.deepEqual({ sheet:image(1):origin() }, { 1, 4 })
  test.deepEqual({ cells[1]:origin() }, { 2, 2 })
  refuses("the tag 'a' has frame 5; count from 1 to 4", corsac.sprites.sheet, cells, { tags = { a = { to = 5 } } })
  refuses("a duration is 0", corsac.sprites.sheet, cells, { duration = 0 })
  refuses("there are 0 frames", corsac.sprites.sheet, {})
  refuses("there is no tag 'od'; use one of 'odd'", sheet.animation, sheet, "od")
end)

test.it("gives the file, the place and the cause of damage", function()
  for cause, spoil in pairs({
    ["frame 2 is 4x4 pixels at 13, 0, which is outside the 16x4"] = function(data) data.frames[2].frame.x = 13 end,
    ['frame 3 has no "frame"'] = function(data) data.frames[3].frame = nil end,
    ['"w" of frame 1 is not a number'] = function(data) data.frames[1].frame.w = "4" end,
    ["frame 1 is rotated"] = function(data) data.frames[1].rotated = true end,
    ["frame 4 lasts -1 ms"] = function(data) data.frames[4].duration = -1 end,
    ["the tag 'back' runs from frame 1 to 5"] = function(data) data.meta.frameTags[1].to = 4 end,
    ["the direction of the tag 'back' is unknown"] = function(data) data.meta.frameTags[1].direction = "up" end,
    ["the slice 'jaw' has no \"bounds\""] = function(data) data.meta.slices[1].keys[2].bounds = nil end,
    ['it has no list of "frames"'] = function(data) data.frames = 1 end,
  }) do
    local data = described()
    spoil(data)
    local problem = test.errors(function()
      load(data)
    end)
    test.includes(problem, cause)
    test.truthy(problem:find("a.json': line %d+, column %d+: "), problem)
  end
  refuses("a.json': line 1", load, '{"frames": [')
  refuses("its image", load, '{"frames": [{}], "meta": {"image": "absent.png"}}')
  refuses("Aseprite's own file", load, "\0\1\0\0\224\165\4\0")
  refuses("there are 65537 frames", load, '{"frames": [' .. ("{},"):rep(65536) .. "{}]}")
end)

test.it("follows an export under --watch, and keeps timers", function()
  watch.play({ ["m.lua"] = [[
    local m = { tweens = require("corsac").tweens.new(), total = 0 }
    m.tweens:every(1, function() m.total = m.total + 1 end)
    return m]], ["n.lua"] = [[
    local m = require("m")
    local function pay() m.paid = 1 end
    m.tweens:after(2, pay)]], ["main.lua"] = 'require("n") require("corsac").run(require("driver").attach({}))',
  }, function(driver, t)
    local function json(count)
      local frames = {}
      for i = 1, count do
        frames[i] = ('{"frame": {"x": %d, "y": 0, "w": 4, "h": 4}}'):format(4 * i - 4)
      end
      return ('{"frames": [%s], "meta": {"frameTags": [{"name": "run", "from": 0, "to": %d}]}}')
        :format(table.concat(frames, ","), count - 1)
    end
    driver.write("a.png", driver.png(12, 4, "\255\0\0\255"))
    driver.write("a.json", json(3))
    local sheet = driver.assets:spriteSheet("a.json")
    t.equal(driver.assets:spriteSheet("a.json", { filter = "nearest" }), sheet)
    local fox, first = sheet:animation("run"), sheet:image(1)
    fox:update(0.25)
    driver.save("a.json", json(2))
    driver.save("a.png", driver.png(8, 4, "\0\255\0\255"))
    local at = driver.picture(function(frame)
      fox:draw(frame, 2, 2)
      frame:sprite(first, 14, 2)
    end)
    t.deepEqual({ sheet:frameCount(), fox:tag(), at(2, 14), at(14, 14) }, { 2, "run", 0x00ff00, 0x00ff00 })

    local m = require("m")
    m.tweens:update(1.5)
    driver.edit("m.lua", "+ 1", "+ 10")
    driver.edit("n.lua", "= 1", "= 2")
    t.equal(m.tweens:count(), 2)
    m.tweens:update(0.5)
    t.deepEqual({ m.total, m.paid, m.tweens:count() }, { 11, 2, 1 })
    driver.saveBad("a.json", json(3), "outside the 8x4 image")
    t.equal(sheet:frameCount(), 2)
  end, "16x16")
end)
