-- The methods of `draw` for views, cameras and coordinates.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local light = require("corsac.draw.light")
local native = require("corsac.internal.native")

local C, out = engine.C, engine.out
local number, object, vector, ok = check.number, check.object, check.vector, native.check

---A game may keep fields of its own in it.
---@class corsac.Camera
---@field position corsac.Vec of the eye
---@field target? corsac.Vec the origin by default
---@field up? corsac.Vec +Y by default
---@field fov? number vertical, in radians; pi / 3 by default
---@field near? number 0.1 by default
---@field far? number 1000 by default
---@field orthoHeight? number makes it orthographic, seeing this many units from bottom to top

---@class corsac.ViewOptions
---@field viewport? number[] x, y, width and height, from the target's bottom left
---@field canvas? corsac.Canvas the target, instead of the window
---@field clear? number[] a colour that fills the viewport first

---@class corsac.OrthoOptions
---@field width? number a virtual resolution, scaled to fit with black bars
---@field height? number if only one of the two is given, the other follows the viewport's shape
---@field yDown? boolean the origin is at the top left
---@field pixelPerfect? boolean scale by a whole number only

---@class corsac.Draw
local Draw = {}

---@type any, any, any
local lens, viewport, clear = ffi.new("corsac_camera"), ffi.new("double[4]"), ffi.new("double[4]")
local position, target, up = lens.position, lens.target, lens.up
local Mat4 = ffi.typeof("corsac_mat4")
local cameraOptions = check.openOptions({ "position", "target", "up", "fov", "near", "far", "orthoHeight" })
local viewOptions = check.options({ "viewport", "canvas", "clear" })
local orthoOptions = check.options({ "width", "height", "yDown", "pixelPerfect" })

---Starts a view that lasts until the next `beginView`, `endView` or the frame's end. One on the window starts with the
---main view's camera and lighting; one on a canvas starts in 2D, unlit.
---@param options? corsac.ViewOptions
function Draw:beginView(options)
  local call = "draw:beginView"
  local draw = object(self, "_draw", call, "self")
  options = viewOptions(options, call)
  if options.viewport ~= nil then
    local rect = check.table(options.viewport, call, "viewport")
    viewport[0] = number(rect[1] or rect.x, call, "the viewport's x")
    viewport[1] = number(rect[2] or rect.y, call, "the viewport's y")
    viewport[2] = number(rect[3] or rect.width, call, "the viewport's width")
    viewport[3] = number(rect[4] or rect.height, call, "the viewport's height")
  end
  if options.clear ~= nil then
    clear[0], clear[1], clear[2], clear[3] = check.color(options.clear, call, "clear")
  end
  local canvas = options.canvas ~= nil and object(options.canvas, "_canvas", call, "canvas") or nil
  ok(C.corsac_draw_begin_view(draw, options.viewport and viewport, canvas, options.clear and clear))
  self._inView = true
  light.readSplits(self)
end

---Returns to the main view.
function Draw:endView()
  ok(C.corsac_draw_end_view(object(self, "_draw", "draw:endView", "self")))
  self._inView = false
  light.readSplits(self)
end

---The viewport of `player` among 1 to 4 `players`.
---@param player integer from 1
---@param players integer
---@return number[] viewport x, y, width and height
function Draw:split(player, players)
  local call = "draw:split"
  player, players = check.integer(player, call, "player"), check.integer(players, call, "players")
  ok(C.corsac_draw_split(object(self, "_draw", call, "self"), player, players, out))
  return { out[0], out[1], out[2], out[3] }
end

---The size of the current view in its 2D coordinates.
---@return number width, number height
function Draw:viewSize()
  ok(C.corsac_draw_view_size(object(self, "_draw", "draw:viewSize", "self"), out))
  return out[0], out[1]
end

---Later shapes of this view are 2D, unlit, and on top.
function Draw:beginOverlay()
  ok(C.corsac_draw_begin_overlay(object(self, "_draw", "draw:beginOverlay", "self")))
end

---In the main view, the window's background. In another, what fills its viewport first.
---@param r number
---@param g number
---@param b number
---@param a? number counts only on a canvas
function Draw:setClearColor(r, g, b, a)
  local call = "draw:setClearColor"
  r, g, b, a = number(r, call, "r"), number(g, call, "g"), number(b, call, "b"), number(a, call, "a", 1)
  ok(C.corsac_draw_set_clear_color(object(self, "_draw", call, "self"), r, g, b, a))
end

---@param draw corsac.Draw
---@param camera? corsac.Camera
local function keepCamera(draw, camera)
  if not draw._inView then
    draw._camera = camera
  end
end

---Makes the whole view 3D, earlier shapes too: the last call wins.
---@param camera corsac.Camera
function Draw:setCamera(camera)
  local call = "draw:setCamera"
  local draw = object(self, "_draw", call, "self")
  if type(cameraOptions(check.table(camera, call, "camera"), call).position) == "nil" then
    errors.raise(call .. ": the camera has no position; pass one, as in { position = {0, 2, 5} }")
  end
  position[0], position[1], position[2] = vector(camera.position, call, "position", 0, 0, 0)
  target[0], target[1], target[2] = vector(camera.target, call, "target", 0, 0, 0)
  up[0], up[1], up[2] = vector(camera.up, call, "up", 0, 1, 0)
  lens.fov = number(camera.fov, call, "fov", math.pi / 3)
  lens.near, lens.far = number(camera.near, call, "near", 0.1), number(camera.far, call, "far", 1000)
  lens.orthographic, lens.orthoHeight = camera.orthoHeight ~= nil, number(camera.orthoHeight, call, "orthoHeight", 0)
  ok(C.corsac_draw_set_camera(draw, lens))
  keepCamera(self, camera)
end

---Gives the view a matrix of the game's own in place of a camera, with depth from 0 to 1.
---@param matrix corsac.Mat4 it is copied
function Draw:setViewProjection(matrix)
  local call = "draw:setViewProjection"
  if not check.isInstance(Mat4, matrix) then
    check.wrong(matrix, call, "matrix", "a matrix, such as mat4.perspective() makes")
  end
  ok(C.corsac_draw_set_view_projection(object(self, "_draw", call, "self"), matrix))
  keepCamera(self, nil)
end

---Returns to 2D, in the viewport's own units or in the coordinates given, which the overlay uses too. Inside the
---overlay, a call with options changes only the overlay's.
---@param options? corsac.OrthoOptions
function Draw:setOrtho(options)
  local call = "draw:setOrtho"
  local draw = object(self, "_draw", call, "self")
  if options == nil then
    ok(C.corsac_draw_reset_ortho(draw))
  else
    options = orthoOptions(options, call)
    local width, height = number(options.width, call, "width", 0), number(options.height, call, "height", 0)
    local yDown = check.boolean(options.yDown, call, "yDown", false)
    local whole = check.boolean(options.pixelPerfect, call, "pixelPerfect", false)
    ok(C.corsac_draw_set_ortho(draw, options.width ~= nil, width, options.height ~= nil, height, yDown, whole))
  end
  keepCamera(self, nil)
end

---Where a point of the world shows, in the coordinates of this view's overlay.
---@param x number
---@param y number
---@param z number
---@return number x, number y
---@return number depth in front of the camera; negative behind it
---@return boolean visible inside the view's frustum
function Draw:project(x, y, z)
  local call = "draw:project"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  ok(C.corsac_draw_project(object(self, "_draw", call, "self"), x, y, z, out))
  return out[0], out[1], out[2], out[3] ~= 0
end

---The ray through a point given in the overlay's coordinates, as `input:pointer()` gives the mouse.
---@param x number
---@param y number
---@return number x, number y, number z where it starts
---@return number dx, number dy, number dz its direction, of length 1
---@return number? curve under `setCurvature`, it rises by this times the square of the distance along it
function Draw:pickRay(x, y)
  local call = "draw:pickRay"
  x, y = number(x, call, "x"), number(y, call, "y")
  ok(C.corsac_draw_pick_ray(object(self, "_draw", call, "self"), x, y, out))
  if out[6] ~= 0 then
    return out[0], out[1], out[2], out[3], out[4], out[5], out[6]
  end
  return out[0], out[1], out[2], out[3], out[4], out[5]
end

---A position from the window's top left, as the mouse has it, in the current view's 2D coordinates.
---@param x number
---@param y number
---@return number x, number y
function Draw:windowToView(x, y)
  local call = "draw:windowToView"
  x, y = number(x, call, "x"), number(y, call, "y")
  ok(C.corsac_draw_window_to_view(object(self, "_draw", call, "self"), x, y, out))
  return out[0], out[1]
end

return Draw
