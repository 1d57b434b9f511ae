local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local voxel = corsac.voxel
local draw = picture.newDraw(64)

local inks = { r = { 255, 0, 0 }, g = { 0, 255, 0 }, y = { 255, 255, 0 }, ["."] = { 9, 9, 9, 0 } }
inks["-"] = { 255, 0, 0, 127 }

local function sheet(rows)
  return #rows[1], #rows, picture.pixels(#rows[1], #rows, function(x, y)
    return unpack(inks[rows[y + 1]:sub(x + 1, x + 1)])
  end)
end

local function modelOf(rows, options)
  local width, height, pixels = sheet(rows)
  return voxel.fromSheet(width, height, pixels, options)
end

local shipRows = {
  "...." .. "...." .. "....",
  ".r.." .. ".g.." .. "....",
  "rrr-" .. "...." .. "..g.",
  "y.y." .. "r..." .. "....",
}
local ship = modelOf(shipRows, { glow = { { 1, 1, 0 } } })

test.it("layers stack from the left, with the front at the top", function()
  test.match(ship, { mass = 9, glowCount = 2, width = 3, height = 3, length = 3 })
  test.deepEqual({ ship:at(1, 1, 0) }, { { 0, 1, 0 }, false })
  test.deepEqual({ ship:at(2, 0, 2) }, { { 1, 1, 0 }, true })
  test.deepEqual({ ship:at(0, 0, 0), ship:at(-1, 0, 0), (ship:at(0, 3, 0)) }, {})
end)

test.it("mass, size, faces and shadow match random sheets counted independently", function()
  local random = corsac.math.Random.new(7)
  for _ = 1, 30 do
    local width, length, layers = random:integer(1, 9), random:integer(1, 9), random:integer(1, 5)
    local rows, solid, shadow = {}, {}, {}
    local mass, touching, shaded, low, high = 0, 0, 0, { 99, 99, 99 }, { 0, 0, 0 }
    for z = 1, length do
      rows[z] = ""
      for y = 1, layers do
        for x = 1, width do
          local ink = mass == 0 and x == width and "r" or random:pick({ ".", ".", ".", "r", "y" })
          rows[z] = rows[z] .. ink
          if ink ~= "." then
            local key = x + 16 * z + 256 * y
            solid[key], mass = 1, mass + 1
            touching = touching + (solid[key - 1] or 0) + (solid[key - 16] or 0) + (solid[key - 256] or 0)
            if ink == "r" and not shadow[key % 256] then
              shadow[key % 256], shaded = true, shaded + 1
            end
            for axis, at in ipairs({ x, y, z }) do
              low[axis], high[axis] = math.min(low[axis], at), math.max(high[axis], at)
            end
          end
        end
      end
    end
    local model = modelOf(rows, { layers = layers, glow = { { 1, 1, 0 } } })
    test.equal(model.mass, mass)
    for axis, name in ipairs({ "width", "height", "length" }) do
      test.equal(model[name], high[axis] - low[axis] + 1, name)
    end
    test.equal(model:mesh().indexCount + model:glowMesh().indexCount, 6 * (6 * mass - 2 * touching))
    test.equal(model:shadowMesh().indexCount, 6 * shaded)
  end
end)

test.it("a region picks one row of a PNG file", function()
  local folder = command.folder({ ["ships.png"] = corsac.png.encode(sheet(shipRows)) })
  local model = voxel.loadSheet(folder .. "/ships.png", { region = { 0, 2, 12, 1 }, layers = 3 })
  test.match(model, { mass = 4, width = 3, height = 3, length = 1 })
end)

local function fromAbove(body)
  return picture.render(draw, function()
    draw:setCamera({ position = { 0, 20, 0 }, up = { 0, 0, -1 }, orthoHeight = 4 })
    body()
  end)
end

test.it("chosen colours glow in the dark, and the model turns with the model matrix", function()
  local function dim(angle)
    return fromAbove(function()
      draw:setLighting({ ambient = { 0.2, 0.2, 0.2 } })
      draw:rotate(angle, 0, 1, 0)
      ship:draw(draw)
    end)
  end
  local shown = dim(0)
  shown:expect(32, 48, { 0, 51, 0 }, 1)
  shown:expect(48, 16, { 255, 255, 0 })
  shown:expect(16, 16, { 51, 0, 0 }, 1)
  shown:expect(32, 16, { 0, 0, 0 })
  dim(math.pi / 2):expect(48, 48, { 255, 255, 0 })
end)

test.it("the shadow is the layers merged, less the glowing voxels", function()
  local rows = { ".#.", "###", "#.." }
  fromAbove(function()
    draw:setColor(0, 0, 1)
    ship:drawShadow(draw)
  end):expectAll(function(x, y)
    local row, column = rows[3 - math.floor((y - 8) / 16)] or "", math.floor((x + 8) / 16)
    return { 0, 0, row:sub(column, column) == "#" and 255 or 0 }
  end)
end)

test.it("faces look outwards, and occlusion darkens corners", function()
  local step = modelOf({ "rr" .. "r." }, { layers = 2, occlusion = 0.9 })
  local shown = fromAbove(function()
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, -1, 0 } } } })
    step:draw(draw)
  end)
  shown:expect(24, 32, { 255, 0, 0 })
  test.near(shown:at(32, 32), 255 * 0.7, 4)
  test.near(shown:at(47, 32), 255, 4)
end)

test.it("the face that is seen from each side is there, and is lit as one that looks that way", function()
  local voxelOnly = modelOf({ "r" }, { layers = 1 })
  for _, side in ipairs({ { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }) do
    local x, y, z = unpack(side)
    picture.render(draw, function()
      draw:setCamera({ position = { 9 * x, 9 * y, 9 * z }, up = { y, z, x }, orthoHeight = 2 })
      draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { -x, -y, -z } } } })
      voxelOnly:draw(draw, 0, -0.5, 0)
    end):expectAll(function(column, row)
      return { math.max(math.abs(column - 31.5), math.abs(row - 31.5)) < 16 and 255 or 0, 0, 0 }
    end, 1, table.concat(side, ", "))
  end
end)

test.it("many models under any rotation take one draw call", function()
  local block = modelOf({ "rrrr", "rrrr" })
  local shown = fromAbove(function()
    for i = 1, 200 do
      draw:resetModel()
      draw:rotate(i, 1, 2, 3)
      block:draw(draw, 100 * (i % 2), 0, 0, 0.1)
      ship:draw(draw, 0, -50, 0, 0.001)
    end
  end)
  shown:expect(32, 32, { 255, 0, 0 })
  test.lessEqual(draw:stats().drawCalls, 1)
end)

test.it("misuse is an error that names the place and the cause", function()
  local path = command.folder({ ["ships.png"] = corsac.png.encode(sheet(shipRows)) }) .. "/ships.png"
  local cases = {
    ["ships.png': a row 12 pixels wide does not divide into 5 layers"] = { layers = 5 },
    ["a row of 11 by 4 pixels does not divide into square layers"] = { region = { 0, 0, 11, 4 } },
    ["layers is 0"] = { layers = 0 },
    ["is not inside the sheet of 12 by 4"] = { region = { 0, 1, 12, 4 } },
    ["every pixel of the row at 0, 0 is transparent"] = { region = { 0, 0, 12, 1 } },
    ["a glow colour has the channel 255"] = { glow = { { 255, 0, 0 } } },
    ["glow is a table; pass a list"] = { glow = { r = 1, g = 0, b = 0 } },
    ["glow[1] is 1"] = { glow = { 1, 0, 0 } },
    ["occlusion is 2"] = { occlusion = 2 },
    ['there is no option "layer"'] = { layer = 3 },
  }
  for text, options in pairs(cases) do
    test.includes(select(2, pcall(voxel.loadSheet, path, options)), text)
  end
  test.includes(select(2, pcall(voxel.loadSheet, "none.png")), "'none.png': cannot open it")
  test.includes(select(2, pcall(voxel.fromSheet, 4, 4, "short")), "64 are needed")
  test.includes(select(2, pcall(voxel.fromSheet, 5000, 1, ("\255"):rep(20000))), "1 by 5000 by 1, over the limit")
  test.includes(select(2, pcall(voxel.fromSheet, 16386, 1, ("\255"):rep(4 * 16386), { layers = 6 })), "limit of 16384")
  test.includes(select(2, pcall(ship.draw, ship, draw, 0 / 0)), "model:draw: x is NaN")
  local gone = modelOf(shipRows)
  gone:release()
  test.includes(select(2, pcall(gone.draw, gone, draw)), "model:draw: the voxel model was released")
end)
