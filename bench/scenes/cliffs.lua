-- Sizes at which a part of Corsac could be far slower than its work calls for. The times are the CPU's.

local process = require("harness.process")

-- A scene whose rows `measure(count)` gives.
local function scene(name, title, count, measure)
  local function corsac(job, draw)
    function job.figures()
      return measure(job.count)
    end
    return function()
      draw:circle(100, 100, 80)
    end
  end
  return { name = "cliffs-" .. name, title = title, count = count, figuresOnly = true, corsac = corsac }
end

-- Runs a program of bench/cliffs, which needs an option of the command or a process of its own for its peak of memory.
local function run(folder, ...)
  local succeeded, output = process.shell({ "env", "XDG_DATA_HOME=" .. folder, arg[-1], "run", "--headless", ... })
  assert(succeeded, output)
  return process.fields(output)
end

local function inTemporaryFolder(measure)
  return function(count)
    local folder = select(2, process.shell({ "mktemp", "-d" })):gsub("\n$", "")
    local succeeded, rows = pcall(measure, count, folder)
    process.shell({ "rm", "-r", folder })
    return assert(succeeded, rows) and rows
  end
end

local function ms(seconds)
  return ("%.3g ms"):format(1000 * seconds)
end

local function saves(count, folder)
  local rows = {}
  for _, step in ipairs({ "save", "overwrite", "load" }) do
    local result = run(folder, "cliffs/saves.lua", "--", step, count)
    table.insert(rows, { step, ("%.2f s, %s"):format(result.seconds, result.peak) })
  end
  return rows
end

local function orders(count, folder)
  local plain = run(folder, "cliffs/pairs.lua", "--", count)
  local recorded = run(folder, "cliffs/pairs.lua", "--record", folder .. "/run", "--", count)
  local rows = {}
  for _, name in ipairs({ "changing", "steady", "next" }) do
    table.insert(rows, { name, ms(recorded[name]) .. " against " .. ms(plain[name]) })
  end
  return rows
end

local function reloads(count, folder)
  assert(process.shell({ "cp", "cliffs/reload.lua", folder .. "/main.lua" }))
  local result = run(folder, folder, "--watch", "--size", "16x16", "--", count)
  local rows = {}
  for _, name in ipairs({ "start", "other", "own" }) do
    table.insert(rows, { name, ("%.2f s"):format(result[name]) })
  end
  return rows
end

local function queries(count)
  local rows = {}
  local function add(name, ask)
    local land = require("corsac").terrain.new({ seed = 1 })
    ask(land)
    local start = os.clock()
    for _ = 1, 3 do
      ask(land)
    end
    table.insert(rows, { name, ms((os.clock() - start) / 3) })
    land:release()
  end
  for _, points in ipairs({ 0.4 * count, count, 10 * count, 30 * count }) do
    add(("heightAt %d times"):format(points), function(land)
      for i = 1, points do
        land:heightAt(i * 7919 % 4001, i * 104729 % 4003)
      end
    end)
  end
  for _, rays in ipairs({ 3, 10, math.ceil(count / 30) }) do
    add(("%d rays that miss"):format(rays), function(land)
      for i = 1, rays do
        land:raycast({ 0, 400, 0 }, { math.cos(i), 0, math.sin(i) })
      end
    end)
  end
  return rows
end

return {
  scene("saves", "A save of 31 MB: time, and the process's peak of memory", 250000, inTemporaryFolder(saves)),
  scene("pairs", "pairs over 10,000 keys, and next(t): under --record and without", 10000, inTemporaryFolder(orders)),
  scene("reload", "--watch, 100,000 tables: start; edit another file; their own", 100000, inTemporaryFolder(reloads)),
  scene("terrain", "Terrain queries in a frame, at the same scattered places as in the last", 10000, queries),
}
