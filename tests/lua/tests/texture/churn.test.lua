-- Textures and meshes made, changed and freed at random, in and between frames, against a model of what they hold.

local corsac = require("corsac")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local side = 8

local function churn(seed, frames)
  local random = corsac.math.Random.new(seed)
  local draw, assets = picture.newDraw(side)
  local slots = {}

  local function paint(count)
    local color = { random:integer(0, 255), random:integer(0, 255), random:integer(0, 255) }
    return color, string.char(color[1], color[2], color[3], 255):rep(count)
  end

  -- A square at x, 0, after some unused vertices.
  local function geometry(slot)
    local unused, vertices, indices = random:integer(0, 2 ^ random:integer(0, 9)), {}, {}
    slot.x = random:integer(0, 100)
    for i = 1, 8 * unused do
      vertices[i] = 0
    end
    for _, value in ipairs(solids.quad(slot.x, 0, 1, 1)) do
      table.insert(vertices, value)
    end
    for i, index in ipairs(solids.quadIndices) do
      indices[i] = unused + index
    end
    return vertices, indices
  end

  local function change(slot, largest)
    local choice = random:integer(1, 4)
    local pixels
    if slot.texture and choice == 1 then
      slot.color, pixels = paint(slot.texture.width * slot.texture.height)
      slot.texture:update(pixels)
    elseif slot.texture and choice == 2 then
      slot.mesh:update(geometry(slot))
    else
      if slot.texture then
        slot.texture:release()
        draw:releaseMesh(slot.mesh)
      end
      local width, height = random:integer(1, largest), random:integer(1, largest)
      slot.color, pixels = paint(width * height)
      slot.texture = assets:texture(width, height, pixels)
      slot.mesh = choice == 3 and slot.mesh or assets:mesh(geometry(slot))
    end
  end

  for i = 1, 16 do
    slots[i] = {}
    change(slots[i], 8)
  end
  for frame = 1, frames do
    -- The atlas grows and shrinks as the sizes do.
    local largest, expected = frame % 12 < 4 and 560 or 20, {}
    change(random:pick(slots), largest)
    draw:beginFrame()
    for i = 0, side * side - 1 do
      local slot = random:pick(slots)
      if random:chance(0.15) then
        change(slot, largest)
      end
      expected[i] = slot.color
      draw:setTexture(slot.texture)
      if random:chance(0.5) then
        draw:rect(i % side, math.floor(i / side), 1, 1)
      else
        draw:mesh(slot.mesh, i % side - slot.x, math.floor(i / side))
      end
    end
    -- Some frames are dropped, and some are still on the GPU when the next is recorded.
    local fate = random:integer(1, 5)
    if fate > 1 then
      draw:endFrame()
    end
    if fate > 2 then
      local note = ("seed %d, frame %d"):format(seed, frame)
      picture.of(draw:capturePixels()):expectAll(function(x, y) return expected[side * y + x] end, 0, note)
    end
  end
  draw:release()
end

test.it("every shape shows what its texture and mesh held when it was drawn", function()
  churn(1, 40)
end)
