-- A voxel model from three layers of pixels, with glowing engines and its flat shadow. `voxel.loadSheet` does the same
-- from a PNG file.

local corsac = require("corsac")

local inks = { ["."] = "\0\0\0\0", r = "\230\60\50\255", w = "\240\240\235\255", b = "\50\90\170\255" }
inks.y = "\255\255\0\255"
local sheet = table.concat({
  "...ww..." .. "........" .. "........",
  "...rr..." .. "...ww..." .. "........",
  "..rrrr.." .. "...rr..." .. "........",
  "w.rrrr.w" .. "...bb..." .. "........",
  "rrrrrrrr" .. "..rbbr.." .. "...bb...",
  "rrrrrrrr" .. "w.rrrr.w" .. "...rr...",
  "r.wrrw.r" .. "r.wrrw.r" .. "w......w",
  "..y..y.." .. "..y..y.." .. "........",
}):gsub(".", inks)
local ship = corsac.voxel.fromSheet(24, 8, sheet, { glow = { { 1, 1, 0 } }, occlusion = 0.5 })

local game = { time = 0 }

function game:update(dt)
  self.time = self.time + dt
end

function game:draw(draw)
  draw:setCamera({ position = { 0, 11, 14 }, target = { 0, 2, 0 } })
  draw:setLighting({ ambient = { 0.5, 0.5, 0.6 }, lights = { { dir = { -1, -2, -1 }, color = { 0.6, 0.55, 0.45 } } } })
  draw:setColor(0.35, 0.45, 0.55)
  draw:plane(0, 0, 0, 1000, 1000)

  draw:pushModel()
  draw:rotate(0.6 + self.time, 0, 1, 0)
  draw:setColor(0, 0, 0, 0.4)
  ship:drawShadow(draw, 0, 0.05, 0)
  draw:setColor(1, 1, 1)
  draw:rotate(0.2 * math.sin(2 * self.time), 0, 0, 1)
  ship:draw(draw, 0, 2.5, 0)
  draw:popModel()

  draw:beginOverlay()
  draw:text(("%d voxels, %d wide and %d long"):format(ship.mass, ship.width, ship.length), 16, 12)
end

corsac.run(game, { title = "Voxels" })
