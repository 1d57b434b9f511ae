-- Lays the results out as Markdown.

local report = {}

local function line(...)
  return "| " .. table.concat({ ... }, " | ") .. " |"
end

local function figure(value)
  return (value >= 100 and "%.0f" or value >= 10 and "%.1f" or "%.2f"):format(value)
end

local function verdict(target, met, judged)
  return not judged and target or met and target .. ": met" or target .. ": **missed**"
end

local function processor()
  local file = io.open("/proc/cpuinfo")
  local text = file and file:read("*a") or ""
  if file then
    file:close()
  end
  return text:match("model name%s*: ([^\n]+)") or jit.arch
end

local function comparedTarget(scene, ours, ratio, judged)
  if scene.timesGpu then
    local met = ratio >= scene.ratio or ours.frameMs <= scene.timesGpu * ours.gpuMs
    return verdict(("%gx, or %g times the GPU"):format(scene.ratio, scene.timesGpu), met, judged)
  elseif scene.fps then
    return verdict(scene.fps .. " fps", 1000 / ours.frameMs >= scene.fps, judged)
  end
  return scene.ratio and verdict(scene.ratio .. "x", ratio >= scene.ratio, judged) or ""
end

-- Gives the ratio against the idiom that sets the target.
local function addComparison(lines, row, judged)
  local ours, scene = row.corsac, row.scene
  local best
  for _, theirs in ipairs(row.love) do
    if not theirs.idiom.aside and (not best or theirs.frameMs < best.frameMs) then
      best = theirs
    end
  end
  for i, theirs in ipairs(row.love) do
    local ratio = theirs.frameMs / ours.frameMs
    lines[#lines + 1] = line(
      i == 1 and scene.title or "",
      i == 1 and figure(ours.frameMs) or "",
      i == 1 and figure(ours.cpuMs) or "",
      i == 1 and figure(ours.gpuMs) or "",
      theirs.idiom.name,
      figure(theirs.frameMs),
      figure(theirs.cpuMs),
      figure(ratio) .. "x",
      figure(theirs.cpuMs / ours.cpuMs) .. "x",
      theirs == best and comparedTarget(scene, ours, ratio, judged) or "",
      ("%.1f%%"):format(100 * theirs.difference)
    )
  end
  return best and best.frameMs / ours.frameMs
end

-- Adds nothing unless every scene of the group has a ratio, since the mean of some would pass for the mean of all.
local function addSummary(lines, group, ratios, judged)
  local product, worst = 1, group.scenes[1]
  for _, scene in ipairs(group.scenes) do
    if not ratios[scene] then
      return
    end
    product = product * ratios[scene]
    worst = ratios[scene] < ratios[worst] and scene or worst
  end
  local function add(what, ratio, least)
    local title, target = ("**%s: %s**"):format(group.title, what), verdict(least .. "x", ratio >= least, judged)
    lines[#lines + 1] = line(title, "", "", "", "", "", "", figure(ratio) .. "x", "", target, "")
  end
  add("geometric mean", product ^ (1 / #group.scenes), group.meanRatio)
  add(("the worst, `%s`"):format(worst.name), ratios[worst], group.worstRatio)
end

local function addAlone(lines, row, baseline, judged)
  local ours, scene = row.corsac, row.scene
  local target = ""
  if scene.fps then
    target = verdict(scene.fps .. " fps", 1000 / ours.frameMs >= scene.fps, judged)
  elseif scene.gpuMs and baseline then
    local added = ours.gpuMs - baseline.gpuMs
    target = verdict(("adds %.2f ms of GPU, under %g"):format(added, scene.gpuMs), added < scene.gpuMs, judged)
  elseif scene.times and baseline then
    local times = ours.frameMs / baseline.frameMs
    target = verdict(("%.2f times that, at most %g"):format(times, scene.times), times <= scene.times, judged)
  elseif scene.cpuMs then
    local met = ours.cpuMs < scene.cpuMs and ours.submissions == 1
    target = verdict(("under %g ms of CPU, 1 submission"):format(scene.cpuMs), met, judged)
  end
  lines[#lines + 1] = line(
    scene.title .. (ours.note and (" (%s)"):format(ours.note) or ""),
    ("%dx%d"):format(ours.width, ours.height),
    figure(1000 / ours.frameMs),
    figure(ours.frameMs),
    figure(ours.cpuMs),
    figure(ours.gpuMs),
    ours.drawCalls,
    ours.submissions,
    target
  )
end

function report.markdown(rows, settings)
  if #rows == 0 then
    return ""
  end
  local device = rows[1].corsac.device
  local software = device:find("llvmpipe")
  local judged = not (software or settings.quick)
  local compared, alone, measured, ratios, love = {}, {}, {}, {}, nil
  for _, row in ipairs(rows) do
    love = love or row.love[1]
    if #row.love > 0 then
      local isFirst = not ratios[row.scene]
      ratios[row.scene] = addComparison(compared, row, judged)
      if isFirst and row.scene.group then
        addSummary(compared, row.scene.group, ratios, judged)
      end
    elseif not row.scene.figuresOnly then
      measured[row.scene.name] = row.corsac
      addAlone(alone, row, measured[row.scene.baseline], not settings.quick and not software == not row.scene.software)
    end
  end

  local parts = { ("Processor: %s. Corsac draws on %s."):format(processor(), device) }
  if love then
    parts[1] = ("%s LÖVE %s draws on %s."):format(parts[1], love.version, love.device)
  end
  if settings.quick then
    table.insert(parts, "A quick run: it has a hundredth of the objects, and its times mean nothing.")
  elseif software then
    table.insert(parts, "This device is a software rasteriser, so only the CPU times mean anything.")
  end
  if love then
    table.insert(parts, ([[
| Scene, %dx%d | Corsac ms | CPU ms | GPU ms | LÖVE idiom | LÖVE ms | CPU ms | Ratio | CPU ratio | Target | Differ |
|---|--:|--:|--:|---|--:|--:|--:|--:|---|--:|
]]):format(love.width, love.height) .. table.concat(compared, "\n"))
  end
  if #alone > 0 then
    table.insert(parts, [[
| Scene | Size | fps | Frame ms | CPU ms | GPU ms | Draw calls | Submissions | Target |
|---|---|--:|--:|--:|--:|--:|--:|---|
]] .. table.concat(alone, "\n"))
  end
  return table.concat(parts, "\n\n") .. "\n"
end

-- Each row has a scene, one of its idioms, and what `corsac` and `love` measured of that same code.
function report.unchanged(rows, settings)
  local judged = not (rows[1].corsac.device:find("llvmpipe") or settings.quick)
  local lines = {
    ("LÖVE's side, unchanged. Corsac draws on %s, and LÖVE on %s."):format(rows[1].corsac.device, rows[1].love.device),
    "",
    "| Scene | Idiom | Corsac ms | Recording ms | LÖVE ms | Ratio | Target | Differ |",
    "|---|---|--:|--:|--:|--:|---|--:|",
  }
  local logarithms = 0
  for _, row in ipairs(rows) do
    local ours, ratio, least = row.corsac, row.love.frameMs / row.corsac.frameMs, row.scene.many and 5 or 1
    logarithms = logarithms + math.log(ratio)
    lines[#lines + 1] = line(
      row.scene.title,
      row.idiom.name,
      figure(ours.frameMs),
      figure(ours.cpuMs),
      figure(row.love.frameMs),
      figure(ratio) .. "x",
      verdict(least .. "x", ratio >= least, judged),
      ("%.1f%%"):format(100 * row.difference)
    )
  end
  if settings.isWhole then
    local mean = math.exp(logarithms / #rows)
    local target = verdict("3x", mean >= 3, judged)
    lines[#lines + 1] = line("**Geometric mean**", "", "", "", "", figure(mean) .. "x", target, "")
  end
  return table.concat(lines, "\n") .. "\n"
end

function report.start(sides, settings)
  local most, ours = 1.25, sides[1]
  local lines = { "| An empty game | First frame, ms | Peak memory, MiB | Corsac's time | Corsac's memory | Target |" }
  table.insert(lines, "|---|--:|--:|--:|--:|---|")
  table.insert(lines, line(ours.name, figure(ours.ms), figure(ours.mib), "", "", ""))
  for _, theirs in ipairs({ unpack(sides, 2) }) do
    local time, memory = ours.ms / theirs.ms, ours.mib / theirs.mib
    lines[#lines + 1] = line(
      theirs.name,
      figure(theirs.ms),
      figure(theirs.mib),
      figure(time) .. "x",
      figure(memory) .. "x",
      theirs.isFloor and "" or verdict(("at most %gx"):format(most), math.max(time, memory) <= most, not settings.quick)
    )
  end
  return table.concat(lines, "\n") .. "\n"
end

return report
