-- The methods of `draw` for views, cameras and coordinates.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local light = require("corsac.draw.light")
local native = require("corsac.internal.native")

---A game may keep fields of its own in it.
---@class corsac.Camera
---@field position corsac.Vec of the eye
---@field target? corsac.Vec the origin by default
---@field up? corsac.Vec +Y by default
---@field fov? number vertical, in radians; pi / 3 by default
---@field near? number 0.1 by default
---@field far? number 1000 by default
---@field orthoHeight? number makes it orthographic, seeing this many units from bottom to top
---@cpp open

---@class corsac.ViewOptions
---@field viewport? corsac.Rect from the target's bottom left
---@field canvas? corsac.Canvas the target, instead of the window
---@field clear? corsac.Color fills the viewport first
---@field canvases? corsac.Canvas[] several targets, in place of `canvas`; a game's shader writes the later ones
---@field depth? corsac.Canvas a depth canvas to test against and draw into; alone, it is the only target
---@field clearDepth? boolean empties `depth` first; by default, only if the view has a clear colour

---@class corsac.OrthoOptions
---@field width? number a virtual resolution, scaled to fit with black bars
---@field height? number if only one of the two is given, the other follows the viewport's shape
---@field yDown? boolean the origin is at the top left
---@field pixelPerfect? boolean scale by a whole number only

---@class corsac.Draw
local Draw = {}

---Starts a view that lasts until the next `beginView`, `endView` or the frame's end. One on the window starts with the
---main view's camera and lighting; one on a canvas starts in 2D, unlit.
---@param options? corsac.ViewOptions
function Draw:beginView(options)
  local canvases = type(options) == "table" and options.canvases
  if type(canvases) == "table" and next(canvases) == nil then
    errors.raise("draw:beginView: canvases is empty; put a canvas in it, or leave it out")
  end
  native.forward(self, options)
  self._inView = true
  light.readSplits(self)
end

---Returns to the main view.
function Draw:endView()
  native.forward(self)
  self._inView = false
  light.readSplits(self)
end

---The viewport of `player` among 1 to 4 `players`.
---@param player integer from 1
---@param players integer
---@return corsac.Rect viewport
function Draw:split(player, players) end

---The size of the current view in its 2D coordinates.
---@return number width, number height
---@cpp results x y
function Draw:viewSize() end

---Later shapes of this view are 2D, unlit, and on top.
function Draw:beginOverlay() end

---In the main view, the window's background. In another, what fills its viewport first.
---@param r number
---@param g number
---@param b number
---@param a? number counts only on a canvas
---@overload fun(self, color: corsac.Color, a?: number)
function Draw:setClearColor(r, g, b, a) end

---@param draw corsac.Draw
---@param camera? corsac.Camera
local function keepCamera(draw, camera)
  if not draw._inView then
    draw._camera = camera
  end
end

---Makes the whole view 3D, earlier shapes too: the last call wins.
---@param camera corsac.Camera
---@cpp calls script::setCamera <script/adapters/draw.hpp>
function Draw:setCamera(camera)
  if type(camera) == "table" and type(camera.position) == "nil" then
    check.openOptions({ "position" })(camera, "draw:setCamera")
    errors.raise("draw:setCamera: the camera has no position; pass one, as in { position = {0, 2, 5} }")
  end
  native.forward(self, camera)
  keepCamera(self, camera)
end

---Gives the view a matrix of the game's own in place of a camera, with depth from 0 to 1.
---@param matrix corsac.Mat4 it is copied
function Draw:setViewProjection(matrix)
  native.forward(self, matrix)
  keepCamera(self, nil)
end

---@cpp calls setOrtho
---@cpp name "draw:setOrtho"
function Draw:_resetOrtho() end

---Returns to 2D, in the viewport's own units or in the coordinates given, which the overlay uses too. Inside the
---overlay, a call with options changes only the overlay's.
---@param options? corsac.OrthoOptions
function Draw:setOrtho(options)
  if options == nil then
    Draw._resetOrtho(self)
  else
    native.forward(self, options)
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
---@overload fun(self, position: corsac.Vec): number, number, number, boolean
function Draw:project(x, y, z) end

---The ray through a point given in the overlay's coordinates, as `input:pointer()` gives the mouse.
---@param x number
---@param y number
---@return number x, number y, number z where it starts
---@return number dx, number dy, number dz its direction, of length 1
---@return number? curve under `setCurvature`, it rises by this times the square of the distance along it
---@cpp results origin.x origin.y origin.z direction.x direction.y direction.z
function Draw:pickRay(x, y)
  local fromX, fromY, fromZ, dx, dy, dz, curve = native.forward(self, x, y)
  if curve ~= 0 then
    return fromX, fromY, fromZ, dx, dy, dz, curve
  end
  return fromX, fromY, fromZ, dx, dy, dz
end

---A position from the window's top left, as the mouse has it, in the current view's 2D coordinates.
---@param x number
---@param y number
---@return number x, number y
function Draw:windowToView(x, y) end

return Draw
