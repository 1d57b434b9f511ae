-- Where a walk starts, and the fixed flight of --tour.

local corsac = require("corsac")

local Vec3 = corsac.math.Vec3

local tour = { firstHour = 7.1, speed = 50 }

local homeX, homeZ, homeYaw = 217, 219, -1.98
local knotSpacing, clearance, secondsPerHour = 32, 16, 2.5

function tour.home(land)
  return { x = homeX, y = land:heightAt(homeX, homeZ) or 0, z = homeZ, yaw = homeYaw, pitch = 0 }
end

-- The path winds towards the mountains and on. `along` is close to the distance flown.
local function groundPath(along)
  local ahead, aside = 0.96 * along, 100 * math.sin(along / 240)
  return homeX - 0.92 * ahead + 0.39 * aside, homeZ - 0.39 * ahead - 0.92 * aside
end

local function knotHeight(land, knot)
  local highest = 0
  for step = -4, 4 do
    highest = math.max(highest, land:heightAt(groundPath((knot + step / 3) * knotSpacing)) or 0)
  end
  return highest + clearance
end

-- A cubic B-spline over the highest ground round each knot.
local function place(land, along)
  local knot = math.floor(along / knotSpacing)
  local t, y = along / knotSpacing - knot, 0
  for i, weight in ipairs({ (1 - t) ^ 3, 3 * t ^ 3 - 6 * t ^ 2 + 4, 1 + 3 * (t + t ^ 2 - t ^ 3), t ^ 3 }) do
    y = y + weight / 6 * knotHeight(land, knot + i - 2)
  end
  local x, z = groundPath(along)
  return Vec3.new(x, y, z)
end

-- Gives the eye, the way that it looks, and the hour.
function tour.at(land, seconds)
  local eye, ahead = place(land, tour.speed * seconds), place(land, tour.speed * seconds + 70)
  ahead.y = corsac.math.lerp(eye.y, ahead.y, 0.3) - 11
  return eye, (ahead - eye):normalized(), (tour.firstHour + seconds / secondsPerHour) % 24
end

return tour
