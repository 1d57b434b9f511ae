-- What the files of love.graphics share: the painter, which is its half in C++, and the state that holds objects.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local screen = require("love.internal.screen")

local C = native.declare("math", "draw", "love_graphics")
local number, test, type = arguments.number, objects.test, type

local painter = native.own(C.corsac_love_painter_new(), C.corsac_love_painter_free)

---@type table<string, any>
local core = {
  ---The table love.graphics.
  ---@type table<string, function>
  graphics = {},
  Drawable = objects.class("Drawable"),
  C = C,
  painter = painter,
  settings = C.corsac_love_settings_of(painter),
  ---Valid once there is a screen.
  ---@type any
  limits = ffi.new("corsac_love_limits"),
  ---What push("all") saves beside the painter's settings. Its tables are replaced, and never changed.
  ---@type table<string, any>
  state = {},
  ---The functions of love.internal.direct while the JIT is off, or else false.
  direct = false,
  ---In this frame.
  switches = { canvas = 0, shader = 0 },
}

-- The Draw that the painter has. It is kept until the painter has moved on from it.
local attached, isGammaCorrect = nil, false

screen.listen({
  opened = function()
    if not attached then
      isGammaCorrect = screen.settings.gammaCorrect and true or false
    end
    native.check(C.corsac_love_attach(painter, screen.draw._draw, screen.settings.msaa, isGammaCorrect, core.limits))
    attached = screen.draw
  end,
  frameBegun = function()
    core.direct = not jit.status() and require("love.internal.direct")
  end,
})

---Makes sure that there is a screen.
function core.start()
  if not attached then
    screen.open()
  end
end

---@return boolean
function core.isGammaCorrect()
  if attached then
    return isGammaCorrect
  end
  return screen.settings.gammaCorrect and true or false
end

---@return number
function core.dpiScale()
  core.start()
  return screen.pixelHeight / screen.height
end

---@return integer width, integer height of the screen, in units
function core.dimensions()
  core.start()
  return screen.width, screen.height
end

---Says where the next drawable goes. `x` may be a Transform, and `position` is its place among the call's arguments.
function core.place(position, call, x, y, r, sx, sy, ox, oy, kx, ky)
  local transform = type(x) == "userdata" and test(x, "Transform")
  if transform then
    C.corsac_love_place_by(painter, transform.matrix)
    return
  end
  x, y = number(x, position, call, 0), number(y, position + 1, call, 0)
  if r == nil and sx == nil and sy == nil and ox == nil and oy == nil and kx == nil and ky == nil then
    C.corsac_love_place_at(painter, x, y)
    return
  end
  r, sx = number(r, position + 2, call, 0), number(sx, position + 3, call, 1)
  sy = number(sy, position + 4, call, sx)
  ox, oy = number(ox, position + 5, call, 0), number(oy, position + 6, call, 0)
  kx, ky = number(kx, position + 7, call, 0), number(ky, position + 8, call, 0)
  C.corsac_love_place(painter, x, y, r, sx, sy, ox, oy, kx, ky)
end

---Reads a colour that is a table, or three or four numbers. `position` is the place of `r` among the call's arguments.
---@return number r, number g, number b, number a
function core.color(position, call, r, g, b, a)
  if type(r) == "table" then
    r, g, b, a = r[1], r[2], r[3], r[4]
  end
  return number(r, position, call),
    number(g, position + 1, call),
    number(b, position + 2, call),
    number(a, position + 3, call, 1)
end

---The object that something holds, or a new one with its state if the game has released that.
---@param object userdata
---@param state table
---@return any
function core.revived(object, state)
  return objects.state(object) == state and object or objects.new(getmetatable(object), state)
end

---Makes the reader of an argument that is one of those words. It gives a word's place, from 0, as C++'s enums count.
---@param noun string
---@param words string[]
---@return fun(value: any, position: integer, call: string, default?: string): integer
---@return table<integer, string> words by place
function core.enum(noun, words)
  local places, byPlace = {}, {}
  for index, word in ipairs(words) do
    places[word], byPlace[index - 1] = index - 1, word
  end
  return arguments.enum(noun, places), byPlace
end

core.readUsage = core.enum("usage hint", { "stream", "dynamic", "static" })

---By kind, the bytes of each object.
---@type table<string, table<userdata, number>>
core.tracked = {}
for _, kind in ipairs({ "images", "canvases", "fonts" }) do
  core.tracked[kind] = setmetatable({}, { __mode = "k" })
end

---Counts an object in getStats, for as long as it lives.
---@param object userdata
---@param kind "images"|"canvases"|"fonts"
---@param bytes? number of its textures
function core.track(object, kind, bytes)
  core.tracked[kind][object] = bytes or 0
end

return core
