-- The text that `corsac view` lays over its picture.

local margin, size = 12, 15
local plain, dim, chosen, warning = { 1, 1, 1 }, { 0.72, 0.75, 0.8 }, { 0.55, 0.9, 1 }, { 1, 0.8, 0.35 }
local mostClips, mostWarnings, longestLine = 9, 5, 400

---@alias corsac.internal.PanelLine { [1]: string, [2]: number[] }

---Stacks lines from the top of the view down, or from its bottom up, on a dark card.
---@param draw corsac.Draw
---@param lines corsac.internal.PanelLine[]
---@param atTop boolean
local function card(draw, lines, atTop)
  local viewWidth, viewHeight = draw:viewSize()
  local options = { size = size, width = math.max(viewWidth - 4 * margin, 1), valign = "top" }
  local texts, heights, width, height = {}, {}, 0, 0
  for i, line in ipairs(lines) do
    -- A name in a file may be of any length.
    texts[i] = #line[1] > longestLine and line[1]:sub(1, longestLine):gsub("[\128-\255]+$", "") .. "..." or line[1]
    local lineWidth, lineHeight = draw:font():measure(texts[i], options)
    heights[i], width, height = lineHeight, math.max(width, lineWidth), height + lineHeight
  end
  local top = atTop and viewHeight - 1.5 * margin or height + 1.5 * margin
  draw:setColor(0.05, 0.06, 0.08, 0.72)
  draw:roundedRect(margin, top - height - margin / 2, width + 2 * margin, height + margin, 6)
  for i, line in ipairs(lines) do
    draw:setColor(unpack(line[2]))
    draw:text(texts[i], 2 * margin, top, options)
    top = top - heights[i]
  end
end

---@param viewer corsac.internal.Viewer
---@param lines corsac.internal.PanelLine[]
local function listClips(viewer, lines)
  local clips = viewer.subject.clips
  local first = math.max(math.min(viewer.clip - math.floor(mostClips / 2), #clips - mostClips + 1), 1)
  table.insert(lines, { ("Clips (%d)"):format(#clips), dim })
  for i = first, math.min(first + mostClips - 1, #clips) do
    local time = i == viewer.clip and ("%.2f / "):format(viewer.subject.pose:time()) or ""
    local text = ("  %s   %s%.2f s"):format(clips[i].name, time, clips[i].duration)
    table.insert(lines, { text, i == viewer.clip and chosen or plain })
  end
end

---@param viewer corsac.internal.Viewer
---@return corsac.internal.PanelLine[]
local function summary(viewer)
  local subject = viewer.subject
  local extent, shading = subject.size, viewer.physical and ("%+g stops"):format(viewer.exposure) or "plain shading"
  local lines = {
    { viewer.path:match("[^/\\]*$"), plain },
    { ("%d triangles, %.3g x %.3g x %.3g"):format(subject.triangles, extent.x, extent.y, extent.z), dim },
    { ("Light: %s, %s"):format(viewer:lightName(), shading), dim },
  }
  if subject.cameras[1] then
    table.insert(lines, { "Camera: " .. (viewer.camera > 0 and subject.cameras[viewer.camera].name or "orbit"), dim })
  end
  if subject.clips[1] then
    listClips(viewer, lines)
  end
  return lines
end

---@param subject corsac.internal.Subject
---@return corsac.internal.PanelLine[]
local function footer(subject)
  local lines, warnings = {}, subject.warnings
  for i = 1, math.min(#warnings, mostWarnings) do
    lines[i] = { warnings[i], warning }
  end
  if #warnings > mostWarnings then
    table.insert(lines, { ("The terminal has %d more warnings."):format(#warnings - mostWarnings), warning })
  end
  local keys = "Drag: orbit   Right drag: pan   Wheel: zoom   F: frame   L: light   P: plain   - =: exposure   H: hide"
  keys = keys .. (subject.cameras[1] and "   C: camera" or "")
  keys = keys .. (subject.clips[1] and "   Up Down: clip   Space: pause   Left Right: step" or "")
  table.insert(lines, { keys, dim })
  return lines
end

---@param draw corsac.Draw
---@param viewer corsac.internal.Viewer
return function(draw, viewer)
  draw:beginOverlay()
  card(draw, summary(viewer), true)
  card(draw, footer(viewer.subject), false)
end
