-- Turns a chunk's blocks into a stride-9 mesh, with a quad for each face that shows.

local ffi = require("ffi")
local kinds = require("blocks.kinds")
local land = require("blocks.land")

local mesher = {}

local mostQuads = 3 * (land.side + 1) ^ 2 * (land.height + 1)
local vertices, indices = ffi.new("float[?]", 36 * mostQuads), ffi.new("int32_t[?]", 6 * mostQuads)
for i = 0, 6 * mostQuads - 1, 6 do
  local first = i / 6 * 4
  indices[i], indices[i + 1], indices[i + 2] = first, first + 2, first + 1
  indices[i + 3], indices[i + 4], indices[i + 5] = first + 1, first + 2, first + 3
end

-- Each face's normal, the corner where its tile starts, and the directions of the tile's u and v.
local faces = {
  { { 0, 1, 0 }, { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
  { { 0, -1, 0 }, { 0, 0, 1 }, { 1, 0, 0 }, { 0, 0, -1 } },
  { { 1, 0, 0 }, { 1, 1, 1 }, { 0, 0, -1 }, { 0, -1, 0 } },
  { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, -1, 0 } },
  { { 0, 0, 1 }, { 0, 1, 1 }, { 1, 0, 0 }, { 0, -1, 0 } },
  { { 0, 0, -1 }, { 1, 1, 0 }, { -1, 0, 0 }, { 0, -1, 0 } },
}

local function stepOf(direction)
  return land.index(unpack(direction)) - land.index(0, 0, 0)
end

local function writeQuad(quad, x, y, z, face, tile)
  local normal, start, across, down = face[1], face[2], face[3], face[4]
  for corner = 0, 3 do
    local vertex, u, v = vertices + 9 * (4 * quad + corner), corner % 2, math.floor(corner / 2)
    vertex[0] = x + start[1] + u * across[1] + v * down[1]
    vertex[1] = y + start[2] + u * across[2] + v * down[2]
    vertex[2] = z + start[3] + u * across[3] + v * down[3]
    vertex[3], vertex[4], vertex[5], vertex[6], vertex[7], vertex[8] = normal[1], normal[2], normal[3], u, v, tile
  end
end

---Fills `mesh` with the faces of the blocks numbered `first` to `last`.
function mesher.fill(mesh, blocks, first, last)
  local quads = 0
  local function solid(at)
    return blocks[at] ~= kinds.air and 1 or 0
  end
  for number, face in ipairs(faces) do
    local out, across, down = stepOf(face[1]), stepOf(face[3]), stepOf(face[4])
    for column = 0, land.side ^ 2 - 1 do
      local x, z = column % land.side, math.floor(column / land.side)
      local bottom = land.index(x, 0, z)
      for at = bottom, bottom + land.height - 1 do
        local block, beyond = blocks[at], blocks[at + out]
        local shows = beyond == kinds.air or beyond >= kinds.leaves and block < kinds.leaves
        if block >= first and block <= last and shows then
          local tiles, front = number == 1 and kinds[block].top or kinds[block].side, at + out
          local edges = 8 * solid(front + down)
          if number == 1 then
            edges = edges + solid(front - across) + 2 * solid(front + across) + 4 * solid(front - down)
          end
          writeQuad(quads, x, at - bottom, z, face, tiles[edges] or tiles[0])
          quads = quads + 1
        end
      end
    end
  end
  mesh:updateFromData(vertices, 4 * quads, indices, 6 * quads, 9)
end

return mesher
