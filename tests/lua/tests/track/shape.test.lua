local corsac = require("corsac")
local test = require("corsac.test")

local track = corsac.track

local function distance(x, y, z, x2, y2, z2)
  return math.sqrt((x - x2) ^ 2 + (y - y2) ^ 2 + (z - z2) ^ 2)
end

local function apart(road, across, along, lift, across2, along2)
  local x, y, z = road:fold(across, along, lift)
  return distance(x, y, z, road:fold(across2, along2, lift))
end

local winding = track.builder():straight(5):turn(20, 3, { rise = 150 }):hill(9, -200):turn(13, -5):hill(6, 50):build()

test.it("a block is 64 by 112, and its strips rise in two steps", function()
  local road = track.builder():straight(3):build()
  test.match(road, { length = 192, blockLength = 64, width = 112 })
  local degrees = { [-50] = -60, [-30] = -30, [-10] = 0, [10] = 0, [30] = 30, [50] = 60 }
  for across, roll in pairs(degrees) do
    test.near(select(4, road:fold(across, 0)), math.rad(roll))
  end
  local x, y, z = road:fold(56, 100)
  test.near(x, 24 + 16 * math.cos(math.rad(30)) + 8)
  test.near(y, 8 + 16 * math.sin(math.rad(60)))
  test.equal(z, -100)
end)

test.it("a straight is flat, a turn gets its outside walls, and any block can force its type", function()
  local builder = track.builder():straight(2):turn(2, 1):turn(2, -1):turn(4, 1, { type = 31 })
  local types = {}
  for i, block in ipairs(builder:force(30, 1, 2):put(512, 2, 2):build().blocks) do
    types[i] = block.type
  end
  test.deepEqual(types, { 4 + 256, 4, 28, 28, 7, 7, 31, 30, 30 + 512, 31 + 512 })
end)

test.it("sections ease their curve in and out, and their rise", function()
  local blocks = track.builder():turn(16, 4):hill(4, 80):hill(4, -80, { ease = "linear" }):build().blocks
  test.near(blocks[1].curve, 4 * (3 / 64 - 2 / 512))
  test.deepEqual({ blocks[5].curve, blocks[12].curve, blocks[16].curve }, { 4, 4, blocks[1].curve })
  test.deepEqual({ blocks[17].height, blocks[18].height, blocks[19].height }, { 0, 12.5, 40 })
  test.deepEqual({ blocks[21].height, blocks[22].height, blocks[24].height }, { 80, 60, 20 })
end)

test.it("fold is continuous across strips, at any lift, and across blocks and laps", function()
  for _, lift in ipairs({ 0, 3, 10 }) do
    for across = -60, 60, 0.25 do
      test.less(apart(winding, across - 1e-6, 700, lift, across + 1e-6, 700), 1e-5, "across " .. across)
    end
    for along = -128, winding.length + 128, 64 do
      test.less(apart(winding, 45, along - 1e-6, lift, 45, along + 1e-6), 1e-5, "along " .. along)
      test.near(select(5, winding:fold(0, along - 1e-6)), select(5, winding:fold(0, along + 1e-6)), 1e-5)
    end
  end
end)

test.it("fold keeps distances across the road, and lifts along the strip's normal", function()
  for across = -56, 55 do
    test.near(apart(winding, across, 900, 0, across + 1, 900), 1, 1e-9)
  end
  for across = -55.5, 56 do
    local x, y, _, roll = winding:fold(across, 900)
    local x2, y2 = winding:fold(across, 900, 3)
    test.near((y2 - y) * math.cos(roll) - (x2 - x) * math.sin(roll), 3, 1e-9)
    if math.abs(across) == 47.5 then
      test.near(distance(x, y, 0, x2, y2, 0), 3, 1e-3)
    end
  end
end)

test.it("the road passes through its blocks' heights, and level ones stay level", function()
  for i, block in ipairs(winding.blocks) do
    test.near(select(2, winding:fold(0, (i - 1) * 64 + 3 * winding.length)), block.height, 1e-9)
  end
  for along = 0, 320, 8 do
    test.equal(select(2, winding:fold(0, along)), 0)
  end
end)

test.it("edges follow the type, and a wall tapers over the blocks that lack it", function()
  local road = track.builder():straight(8):straight(2, { type = 30 }):straight(8):build()
  local wanted = { [6] = { -24, 24 }, [7] = { -40, 24 }, [8] = { -56, 40 }, [10] = { -56, 40 }, [10.5] = { -48, 32 } }
  for block, edges in pairs(wanted) do
    test.deepEqual({ road:edges(block * 64) }, edges, "block " .. block)
  end
  test.truthy(road:isRoad(-47, 10.5 * 64))
  test.falsy(road:isRoad(-49, 10.5 * 64))
end)

test.it("a game gives its own profile, width and marks", function()
  local road = track.new({ { type = 4 + 32 + 512 + 2048 }, {} }, {
    width = 60,
    profile = { { width = 1, roll = -math.pi / 2, bit = 32 }, { width = 2 } },
    marks = { { bit = 512, from = 0, to = 10 } },
  })
  local x, y = road:fold(-30, 0)
  test.near(x, -10)
  test.near(y, 20)
  test.deepEqual({ road:marksAt(5, 10), road:marksAt(-5, 10), road:marksAt(5, 70) }, { 2560, 2048, 0 })
  test.deepEqual({ road:blockAt(-1) }, { road.blocks[2], 2 })
end)

test.it("curves add to a rate, and the rate to an offset, from wherever the view is", function()
  local view = winding:view()
  for _, first in ipairs({ 0, 11, 40, 53 * 1000 + 40, -7 }) do
    view:moveTo(first * 64)
    local rate, offset = 0, 0
    for block = first, first + 47 do
      test.near(view:offset(block * 64), offset, 1e-6)
      local curve = winding:blockAt(block * 64 + 1).curve
      rate, offset = rate + curve, offset + rate + curve / 2
    end
    test.near(winding:heading((first + 48) * 64) - winding:heading(first * 64), rate / 64, 1e-9)
  end
end)

test.it("the offset is smooth as the view crosses blocks and the start line", function()
  local view = winding:view()
  for along = -192, winding.length + 192, 64 do
    local offsets = {}
    for i = 1, 3 do
      view:moveTo(along + (i - 2) * 0.01)
      offsets[i] = view:offset(along + 1500)
    end
    test.near(offsets[1], offsets[2], 0.03)
    test.near(offsets[3], offsets[2], 0.03)
  end
end)

test.it("a view shows things in the lap that it is in", function()
  local view = winding:view({ ahead = 10 })
  view:moveTo(3 * winding.length - 100)
  test.deepEqual({ view:fold(30, 200, 2) }, { view:fold(30, 3 * winding.length + 200, 2) })
  test.deepEqual({ view:sees(500), view:sees(600), view:sees(-220), view:sees(-240) }, { true, false, true, false })
  test.near(winding:gap(winding.length - 5, 7), 12)
end)

test.it("misuse is an error that names the call and the cause", function()
  local function builder()
    return track.builder():straight(4)
  end
  local view = winding:view()
  local cases = {
    ["track.new: there are 0 blocks"] = { track.new, {} },
    ["block 2 (counting from 1): height is nan"] = { track.new, { {}, { height = math.abs(0 / 0) } } },
    ['blocks[1]: there is no option "colour"'] = { track.new, { { colour = { 1, 1, 1 } } } },
    ["has the bit 32, which no strip has"] = { track.new, { { type = 36 } } },
    ["the type -1 is negative"] = { track.new, { { type = -1 } } },
    ["track.builder: blockLength is 0"] = { track.builder, { blockLength = 0 } },
    ["the strip's bit is 3"] = { track.builder, { profile = { { width = 1, bit = 3 } } } },
    ["more than a right angle"] = { track.builder, { profile = { { width = 1 }, { width = 1, roll = 2 } } } },
    ["the mark's bit is 256"] = { track.builder, { marks = { { bit = 256, from = 0, to = 1 } } } },
    ["marks is a table; pass a list"] = { track.builder, { marks = { bit = 512, from = 0, to = 1 } } },
    ["profile is a table; pass a list"] = { track.builder, { profile = { width = 9 } } },
    ["builder:turn: curve is 65"] = { builder().turn, builder(), 4, 65 },
    ["over its limit of 65536"] = { builder().straight, builder(), 2 ^ 31 - 1 },
    ['ease is the string "soft"'] = { builder().hill, builder(), 4, 1, { ease = "soft" } },
    ["not among the last section's 4"] = { builder().put, builder(), 512, 3, 2 },
    ["ends 30 above its start, so it cannot loop; add a rise of -30"] = { builder().build, builder():hill(2, 30) },
    ["the track has no sections"] = { builder().build, track.builder() },
    ["track:fold: along is inf"] = { winding.fold, winding, 0, math.huge },
    ["call it with a colon"] = { winding.fold, 0, 0 },
    ["track:view: ahead is 0"] = { winding.view, winding, { ahead = 0 } },
    ["view:moveTo: along is 1e+20"] = { view.moveTo, view, 1e20 },
    ["view:draw: draw is nil"] = { view.draw, view },
  }
  for text, case in pairs(cases) do
    test.includes(test.errors(function()
      case[1](unpack(case, 2))
    end), text)
  end
end)
