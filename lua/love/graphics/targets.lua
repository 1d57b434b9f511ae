-- What is drawn into: canvases, clearing, and the stencil.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local screen = require("love.internal.screen")

local C, painter, state, graphics = core.C, core.painter, core.state, core.graphics
local integer, number, raise, ok, type = arguments.integer, arguments.number, arguments.raise, native.check, type

---@class love.graphics.Target
---@field object userdata
---@field canvas table its state
---@field slice integer from 0
---@field level integer from 0

---@class love.graphics.Targets
---@field [integer] love.graphics.Target for colours
---@field depthStencil? love.graphics.Target
---@field depth boolean whether there is such a buffer, which is lent if `depthStencil` is nil
---@field stencil boolean

local function hasDepth(canvas)
  return canvas.format:sub(1, 5) == "depth"
end

local function hasStencil(canvas)
  return canvas.format:sub(-8) == "stencil8"
end

---@return love.graphics.Target
local function targetOf(object, position)
  return { object = object, canvas = objects.check(object, "Canvas", position, "setCanvas"), slice = 0, level = 0 }
end

local function integerField(options, key, default)
  local value = options[key] == nil and default or options[key]
  if not tonumber(value) then
    raise(("bad argument #3 to 'setCanvas' (expected integer field %s in table)"):format(key))
  end
  return integer(value, -1, "setCanvas")
end

local sliceFields = { array = "layer", volume = "layer", cube = "face" }

local function targetIn(options)
  local target = targetOf(arguments.table(options, 1, "setCanvas")[1], 1)
  local field = sliceFields[target.canvas.textureType]
  target.slice, target.level = field and integerField(options, field) - 1 or 0, integerField(options, "mipmap", 1) - 1
  return target
end

local function shrunk(side, level)
  return math.max(bit.rshift(side, level), 1)
end

local function checkTarget(target, first, holdsColors)
  local canvas, level = target.canvas, target.level
  local isColor = not (hasDepth(canvas) or hasStencil(canvas))
  if holdsColors and not isColor then
    raise(
      "Depth/stencil format Canvases must be used with the 'depthstencil' field of the table passed into setCanvas."
    )
  elseif isColor and not holdsColors then
    raise(
      "Only depth/stencil format Canvases can be used with the 'depthstencil' field of the table passed into setCanvas."
    )
  elseif level < 0 or level >= canvas.mipmaps then
    raise(("Invalid mipmap level %d."):format(level + 1))
  elseif target.slice < 0 or target.slice >= shrunk(canvas.layers, canvas.textureType == "volume" and level or 0) then
    raise(("Invalid slice index: %d."):format(target.slice + 1))
  elseif
    shrunk(canvas.pixelWidth, level) ~= shrunk(first.canvas.pixelWidth, first.level)
    or shrunk(canvas.pixelHeight, level) ~= shrunk(first.canvas.pixelHeight, first.level)
  then
    raise("All canvases must have the same pixel dimensions.")
  elseif math.max(canvas.msaa, 1) ~= math.max(first.canvas.msaa, 1) then
    raise("All Canvases must have the same MSAA value.")
  end
end

local function isSameTarget(a, b)
  return a == b or a and b and a.canvas == b.canvas and a.slice == b.slice and a.level == b.level
end

---@return love.graphics.Targets?
local function checked(targets)
  local first, depthStencil = targets[1] or targets.depthStencil, targets.depthStencil
  if #targets > core.limits.canvases then
    raise(("This system can't simultaneously render to %d canvases."):format(#targets))
  end
  for index, target in ipairs(targets) do
    checkTarget(target, first, true)
    for earlier = 1, index - 1 do
      if isSameTarget(target, targets[earlier]) then
        raise("The same image of a Canvas cannot be given to setCanvas twice.")
      end
    end
  end
  if depthStencil then
    checkTarget(depthStencil, first, false)
    targets.depth, targets.stencil = hasDepth(depthStencil.canvas), hasStencil(depthStencil.canvas)
  end
  return first and targets
end

local function targetsInTable(options)
  local both = options.depthstencil == true
  local targets = { depth = both or not not options.depth, stencil = both or not not options.stencil }
  for index = 1, #options do
    targets[index] = type(options[1]) == "table" and targetIn(options[index]) or targetOf(options[index], 1)
    if type(options[1]) ~= "table" and targets[index].canvas.textureType ~= "2d" then
      raise("Non-2D canvases must use the table-of-tables variant of setCanvas.")
    end
  end
  if type(options.depthstencil) == "table" then
    targets.depthStencil = targetIn(options.depthstencil)
  elseif options.depthstencil and not both then
    targets.depthStencil = targetOf(options.depthstencil, 1)
  end
  return checked(targets)
end

local function targetsInList(list)
  local targets, position = { depth = false, stencil = false }, 1
  while list[position] ~= nil do
    local target = targetOf(list[position], position)
    targets[#targets + 1] = target
    if target.canvas.textureType ~= "2d" then
      if position > 1 then
        raise("This variant of setCanvas only supports 2D texture types.")
      end
      target.slice, target.level = integer(list[2], 2, "setCanvas") - 1, integer(list[3], 3, "setCanvas", 1) - 1
      break
    elseif tonumber(list[position + 1]) then
      position = position + 1
      target.level = integer(list[position], position, "setCanvas") - 1
    end
    position = position + 1
  end
  return checked(targets)
end

local function areSame(a, b)
  if not (a and b) or #a ~= #b or a.depth ~= b.depth or a.stencil ~= b.stencil then
    return false
  end
  for index = 1, #a do
    if not isSameTarget(a[index], b[index]) then
      return false
    end
  end
  return isSameTarget(a.depthStencil, b.depthStencil)
end

local slices, noTargets = ffi.new("corsac_love_target[9]"), { depth = true, stencil = true }

local function setSlice(index, target)
  local slice = slices[index]
  if target then
    slice.canvas, slice.layer, slice.level = target.canvas.base, target.slice, target.level
  else
    slice.canvas = nil
  end
end

---@param targets? love.graphics.Targets none for the screen
function core.restoreCanvas(targets)
  if targets == state.targets or areSame(targets, state.targets) then
    return
  end
  local wanted = targets or noTargets
  setSlice(0, wanted[1])
  for index = 2, #wanted do
    setSlice(index - 1, wanted[index])
  end
  setSlice(#wanted, wanted.depthStencil)
  ok(C.corsac_love_set_targets(painter, slices, #wanted, wanted.depth, wanted.stencil))
  state.targets = targets
  core.switches.canvas = core.switches.canvas + 1
end

---@return love.graphics.Targets?
function core.saveCanvas()
  return state.targets
end

---Whether that layer of a canvas is being drawn into.
function core.isTarget(canvas, slice)
  for _, target in ipairs(state.targets or noTargets) do
    if target.canvas == canvas and target.slice == slice then
      return true
    end
  end
  return false
end

function core.endStencil()
  C.corsac_love_set_stencil_action(painter, 0, 0)
end

local function setOneCanvas(first)
  local targets
  if type(first) == "table" then
    targets = targetsInTable(first)
  elseif first ~= nil then
    local canvas = objects.check(first, "Canvas", 1, "setCanvas")
    canvas.asTargets = canvas.asTargets or targetsInList({ first })
    targets = canvas.asTargets
  end
  core.endStencil()
  core.restoreCanvas(targets)
end

function core.setCanvas(first, second, ...)
  if second == nil or type(first) ~= "userdata" then
    return setOneCanvas(first)
  end
  core.endStencil()
  core.restoreCanvas(targetsInList({ first, second, ... }))
end
graphics.setCanvas = core.setCanvas

local function objectOf(target)
  target.object = core.revived(target.object, target.canvas)
  return target.object
end

local function tableOf(target)
  local options, field = { objectOf(target), mipmap = target.level + 1 }, sliceFields[target.canvas.textureType]
  if field then
    options[field] = target.slice + 1
  end
  return options
end

local function isPlain(target)
  return target.level == 0 and target.canvas.textureType == "2d"
end

function core.getCanvas()
  local targets = state.targets
  if not (targets and targets[1]) then
    return nil
  elseif not targets[2] and not targets.depthStencil and isPlain(targets[1]) then
    return objectOf(targets[1])
  end
  local list, needsTables = {}, targets.depthStencil ~= nil
  for _, target in ipairs(targets) do
    needsTables = needsTables or not isPlain(target)
  end
  for index, target in ipairs(targets) do
    list[index] = needsTables and tableOf(target) or objectOf(target)
  end
  if not needsTables then
    return unpack(list)
  end
  list.depthstencil = targets.depthStencil and tableOf(targets.depthStencil)
  return list
end
graphics.getCanvas = core.getCanvas

-- `stencil` and `depth` are each a value, false to leave it, or anything else for the usual one.
local function clearWith(target, r, g, b, a, stencil, depth)
  local value = stencil == false and -1 or type(stencil) == "number" and integer(stencil, 5, "clear") % 256 or 0
  ok(C.corsac_love_clear(painter, target, r, g, b, a, value, depth ~= false, type(depth) == "number" and depth or 1))
end

local function clearEach(count, list)
  local position = 1
  while position <= count and type(list[position]) ~= "number" and type(list[position]) ~= "boolean" do
    local color = list[position]
    if color ~= nil and #arguments.table(color, position, "clear") > 0 then
      local r, g, b, a = core.color(position, "clear", color)
      clearWith(position - 1, r, g, b, a, false, false)
    end
    position = position + 1
  end
  clearWith(-1, 0, 0, 0, 0, list[position], list[position + 1])
end

local function clear(r, g, b, a, stencil, depth)
  core.start()
  if r == nil then
    r, g, b, a, stencil, depth = 0, 0, 0, 0, nil, nil
  elseif type(r) == "boolean" then
    if not r then
      return clearWith(-1, 0, 0, 0, 0, g, b)
    end
    r, g, b, a, stencil, depth = 0, 0, 0, 0, g, b
  end
  r, g, b, a = number(r, 1, "clear"), number(g, 2, "clear"), number(b, 3, "clear"), number(a, 4, "clear", 1)
  clearWith(0, r, g, b, a, stencil, depth)
  for target = 1, #(state.targets or noTargets) - 1 do
    clearWith(target, r, g, b, a, false, false)
  end
end

function graphics.clear(first, ...)
  if type(first) ~= "table" then
    return clear(first, ...)
  end
  core.start()
  clearEach(select("#", first, ...), { first, ... })
end

---It only permits the contents to be lost, so keeping them is right too.
function graphics.discard()
  C.corsac_love_end_batch(painter)
end

-- As gfx::StencilOp.
local readAction = arguments.enum(
  "stencil draw action",
  { replace = 2, increment = 3, decrement = 4, invert = 5, incrementwrap = 6, decrementwrap = 7 }
)

function graphics.stencil(body, action, value, keeps)
  local call = "stencil"
  if type(body) ~= "function" then
    arguments.expected(1, call, "function", type(body))
  end
  action, value = readAction(action, 2, call, "replace"), integer(value, 3, call, 1)
  core.start()
  if type(keeps) == "number" or not arguments.boolean(keeps or false, 4, call) then
    clearWith(-1, 0, 0, 0, 0, keeps or 0, false)
  end
  if state.targets and not state.targets.stencil then
    raise(
      "Drawing to the stencil buffer with a Canvas active requires either stencil=true or a custom stencil-type Canvas "
        .. "to be used, in setCanvas."
    )
  elseif not state.targets and not screen.settings.stencil then
    raise("The window must have stenciling enabled to draw to the main screen's stencil buffer.")
  end
  C.corsac_love_set_stencil_action(painter, action, value)
  body()
  core.endStencil()
end
