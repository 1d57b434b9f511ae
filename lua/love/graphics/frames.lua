-- Showing a frame, capturing it, and its counts.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local objects = require("love.internal.objects")
local screen = require("love.internal.screen")

local C, painter, graphics, switches = core.C, core.painter, core.graphics, core.switches

local stats = C.corsac_love_stats_of(painter)

---Each is given an ImageData when the frame has ended.
---@type function[]
local takers = {}

local function deliverScreenshots()
  local waiting, width, height, pixels = takers, screen.draw:capturePixels()
  -- A minimised window has no picture, so they wait for one.
  if not pixels then
    return
  end
  takers = {}
  for _, take in ipairs(waiting) do
    local image = require("love.image").newImageData(width, height, "rgba8", pixels)
    local bytes = objects.state(image).pointer
    for alpha = 3, #pixels - 1, 4 do
      bytes[alpha] = 255
    end
    take(image)
  end
end

screen.listen({
  frameEnding = function()
    if takers[1] then
      screen.draw:captureFrame()
    end
  end,
  frameEnded = function()
    stats.draws, stats.batches, stats.calls, switches.canvas, switches.shader = 0, 0, 0, 0, 0
    if takers[1] then
      deliverScreenshots()
    end
  end,
})

local readFormat = arguments.enum("encoded image format", { png = "png", tga = "tga" })

function graphics.captureScreenshot(destination)
  local take = destination
  if type(destination) == "string" or type(destination) == "number" then
    local name = tostring(destination)
    local format = readFormat((name:match("%.([^.]*)$") or ""):lower(), 1, "captureScreenshot")
    take = function(image)
      local succeeded, problem = pcall(image.encode, image, format, name)
      if not succeeded then
        print("Screenshot encoding or saving failed: " .. tostring(problem))
      end
    end
  elseif objects.test(destination, "Channel") then
    take = function(image)
      destination:push(image)
    end
  elseif type(destination) ~= "function" then
    arguments.expected(1, "captureScreenshot", "function, string, or Channel", type(destination))
  end
  table.insert(takers, take)
end

function graphics.present()
  if screen.draw and not screen.isOpen then
    return
  elseif core.state.targets then
    arguments.raise("present cannot be called while a Canvas is active.")
  end
  screen.present()
end

function graphics.flushBatch()
  C.corsac_love_end_batch(painter)
end

function graphics.getStats(into)
  into = type(into) == "table" and into or {}
  into.drawcalls, into.drawcallsbatched = stats.calls, math.max(stats.draws - stats.batches, 0)
  into.canvasswitches, into.shaderswitches = switches.canvas, switches.shader
  local memory = 0
  for kind, tracked in pairs(core.tracked) do
    local count = 0
    for object, bytes in pairs(tracked) do
      if objects.test(object, "Object") then
        count, memory = count + 1, memory + bytes
      end
    end
    into[kind] = count
  end
  into.texturememory = memory
  return into
end
