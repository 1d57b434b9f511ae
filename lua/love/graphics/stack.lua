-- The transform, and the stack that saves it and the rest of the state.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C, painter, state, graphics = core.C, core.painter, core.state, core.graphics
local number, ok = arguments.number, native.check

local maxDepth = 128

local defaults = {
  background = { 0, 0, 0, 1 },
  minFilter = "linear",
  magFilter = "linear",
  anisotropy = 1,
  mipmapFilter = "linear",
  mipmapSharpness = 0,
}

local function copyPlainState(from, to)
  to.background, to.font = from.background, from.font
  to.minFilter, to.magFilter, to.anisotropy = from.minFilter, from.magFilter, from.anisotropy
  to.mipmapFilter, to.mipmapSharpness = from.mipmapFilter, from.mipmapSharpness
end

local function restore(from)
  copyPlainState(from, state)
  core.useShader(from.shader, from.shaderState)
  core.restoreCanvas(from.targets)
end

copyPlainState(defaults, state)

-- By the depth before a push: whether it saved all, and the table that it saved into.
local savesAll, saved = ffi.new("uint8_t[?]", maxDepth), {}

local readStackType = core.enum("graphics stack type", { "transform", "all" })

function graphics.push(kind, transform)
  local all = kind == nil and 0 or readStackType(kind, 1, "push")
  local depth = C.corsac_love_push(painter)
  if depth == maxDepth then
    arguments.raise("Maximum stack depth reached (more pushes than pops?)")
  end
  savesAll[depth] = all
  if all == 1 then
    ok(C.corsac_love_push_settings(painter))
    local copy = saved[depth] or {}
    copyPlainState(state, copy)
    saved[depth], copy.shader, copy.shaderState, copy.targets = copy, state.shader, state.shaderState, state.targets
  end
  transform = objects.test(transform, "Transform")
  if transform then
    ok(C.corsac_love_apply_transform(painter, transform.matrix, 0))
  end
end

local function pop()
  local depth = C.corsac_love_pop(painter) - 1
  if depth < 0 then
    arguments.raise("Minimum stack depth reached (more pops than pushes?)")
  elseif savesAll[depth] == 1 then
    local copy = saved[depth]
    C.corsac_love_pop_settings(painter)
    restore(copy)
    copy.font, copy.shader, copy.shaderState, copy.targets = nil, nil, nil, nil
  end
end
graphics.pop = pop

function graphics.getStackDepth()
  return (C.corsac_love_stack_depth(painter))
end

local function reset()
  core.endStencil()
  C.corsac_love_reset_settings(painter)
  restore(defaults)
  C.corsac_love_origin(painter)
end
graphics.reset = reset

---Empties the stack too.
function core.resetAll()
  for _ = 1, C.corsac_love_stack_depth(painter) do
    pop()
  end
  reset()
end

function graphics.origin()
  C.corsac_love_origin(painter)
end

function graphics.translate(x, y)
  C.corsac_love_translate(painter, number(x, 1, "translate"), number(y, 2, "translate"))
end

function graphics.rotate(angle)
  C.corsac_love_rotate(painter, number(angle, 1, "rotate"))
end

function graphics.scale(x, y)
  x = number(x, 1, "scale", 1)
  C.corsac_love_scale(painter, x, number(y, 2, "scale", x))
end

function graphics.shear(x, y)
  C.corsac_love_shear(painter, number(x, 1, "shear"), number(y, 2, "shear"))
end

function graphics.applyTransform(transform)
  ok(C.corsac_love_apply_transform(painter, objects.check(transform, "Transform", 1, "applyTransform").matrix, 0))
end

function graphics.replaceTransform(transform)
  ok(C.corsac_love_apply_transform(painter, objects.check(transform, "Transform", 1, "replaceTransform").matrix, 1))
end

local point = ffi.new("float[2]")

local function transformPoint(call, x, y, inverts)
  point[0], point[1] = number(x, 1, call), number(y, 2, call)
  C.corsac_love_transform_point(painter, point, inverts)
  return point[0], point[1]
end

function graphics.transformPoint(x, y)
  return transformPoint("transformPoint", x, y, 0)
end

function graphics.inverseTransformPoint(x, y)
  return transformPoint("inverseTransformPoint", x, y, 1)
end
