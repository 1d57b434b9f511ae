-- Runs each scene on Corsac and on LÖVE, one process at a time, and prints the results as Markdown.

local options = require("harness.options")
local picture = require("harness.picture")
local process = require("harness.process")
local report = require("harness.report")
local scenes = require("scenes")
local start = require("harness.start")

local settings = options.parse({ ... }, scenes)
local rows, faults = {}, {}

-- Gives what one side measured, or nil if it failed.
local function measure(scene, idiom, onCorsac)
  local engine = idiom and not onCorsac and "LÖVE" or "Corsac"
  local label = ("%s on %s%s"):format(scene.name, engine, idiom and ", " .. idiom.name or "")
  io.stderr:write(label, "\n")
  local result, output = process.run(scene, idiom, settings, onCorsac)
  if not result then
    table.insert(faults, ("%s failed:\n%s"):format(label, output))
  elseif picture.contrast(result.picture) < 0.1 then
    table.insert(faults, label .. " drew a blank picture")
  end
  if result and settings.pictures then
    local name = ("%s-%s"):format(scene.name, engine == "Corsac" and "corsac" or "love")
    name = idiom and name .. "-" .. idiom.name:gsub("%W+", "-") or name
    picture.save(result.picture, ("%s/%s.png"):format(settings.pictures, name))
  end
  return result
end

local function measureSides(scene)
  local row = { scene = scene, corsac = measure(scene), love = {} }
  for _, idiom in ipairs(row.corsac and not settings.corsacOnly and scene.love or {}) do
    local result = measure(scene, idiom)
    if result then
      result.idiom = idiom
      result.difference = picture.difference(row.corsac.picture, result.picture, scene.blur or 1)
      if result.difference > (scene.tolerance or 0.05) then
        local fault = "%s: the picture from LÖVE's %s differs by %.0f%%; look at both with --pictures"
        table.insert(faults, fault:format(scene.name, idiom.name, 100 * result.difference))
      end
      table.insert(row.love, result)
    end
  end
  return row.corsac and row
end

local function quicker(a, b)
  return b.frameMs < a.frameMs and b or a
end

-- Runs one of LÖVE's idioms on both engines, which must draw the same picture.
local function measureUnchanged(scene, idiom)
  local row = { scene = scene, idiom = idiom }
  for _ = 1, settings.rounds do
    local ours, theirs = measure(scene, idiom, true), measure(scene, idiom)
    if not (ours and theirs) then
      return nil
    end
    row.corsac, row.love = quicker(row.corsac or ours, ours), quicker(row.love or theirs, theirs)
  end
  row.difference = picture.difference(row.corsac.picture, row.love.picture, 1)
  if row.difference > 0.03 then
    local fault = "%s: %s draws a picture on Corsac that differs by %.0f%%; look at both with --pictures"
    table.insert(faults, fault:format(scene.name, idiom.name, 100 * row.difference))
  end
  return row
end

for _, scene in ipairs(settings.unchanged and {} or settings.scenes) do
  local row = measureSides(scene)
  -- What a scene of figures alone reports does not follow from its frame time.
  for _ = 2, scene.figuresOnly and 1 or settings.rounds do
    local again = row and measureSides(scene)
    if again and #again.love == #row.love then
      row.corsac = quicker(row.corsac, again.corsac)
      for i, result in ipairs(again.love) do
        row.love[i] = quicker(row.love[i], result)
      end
    end
  end
  rows[#rows + 1] = row
end

io.write(report.markdown(rows, settings))
for _, row in ipairs(rows) do
  if row.corsac.figure1 then
    io.write(("\n| %s | |\n|---|---|\n"):format(row.scene.title))
  end
  local i = 1
  while row.corsac["figure" .. i] do
    io.write("| ", row.corsac["figure" .. i], " |\n")
    i = i + 1
  end
end
if settings.unchanged or settings.isWhole and not settings.corsacOnly then
  local unchanged = {}
  for _, scene in ipairs(settings.scenes) do
    for _, idiom in ipairs(not scene.repeatsLove and scene.love or {}) do
      unchanged[#unchanged + 1] = measureUnchanged(scene, idiom)
    end
  end
  io.write(unchanged[1] and "\n" .. report.unchanged(unchanged, settings) or "")
end
if settings.cpp then
  io.stderr:write("cpp\n")
  local words = { process.program("cpp_features"), unpack(settings.corsacOptions) }
  table.insert(words, "--")
  table.insert(words, settings.quick and 0 or settings.seconds)
  local succeeded, output = process.shell(words)
  io.write(succeeded and "\n" .. output or "")
  faults[#faults + 1] = not succeeded and "cpp failed:\n" .. output or nil
end
if settings.start then
  io.stderr:write("start\n")
  local sides, fault = start.run(settings)
  io.write(sides and "\n" .. report.start(sides, settings) or "")
  faults[#faults + 1] = fault
end
for _, fault in ipairs(faults) do
  io.stderr:write("bench: ", fault, "\n")
end
os.exit(#faults == 0)
