-- Live reload of Lua: runs the game's files again when they are saved, and merges what they make with the running game.

local arrays = require("corsac.internal.reload.arrays")
local heap = require("corsac.internal.reload.heap")
local loads = require("corsac.internal.reload.loads")
local merge = require("corsac.internal.reload.merge")
local outside = require("corsac.internal.reload.outside")
local watching = require("corsac.internal.watching")

local next = next

local reload = {}

---@type corsac.internal.Launch
local host
---How many saves have changed a file's code.
local editCount = 0

---Gives a function that prints a note on a reload, each only once and not too many.
---@param subject string
---@return fun(message: string)
local function speaker(subject)
  local said, count = {}, 0
  return function(message)
    count = count + (said[message] and 0 or 1)
    if not said[message] and count <= 11 then
      io.stdout:flush()
      io.stderr:write("corsac: ", subject, ": ", count <= 10 and message or "there are more such notes", "\n")
    end
    said[message] = true
  end
end

---Tells of the edits in and after a call of `run` that is under way.
---@param first corsac.internal.RunCall?
---@param now corsac.internal.RunCall?
---@param say fun(message: string)
local function compareRuns(first, now, say)
  if not (first and now and first.line and now.line) then
    return
  end
  local before, after = first.options or {}, now.options or {}
  for _, options in ipairs({ before, after }) do
    for name in next, options do
      if before[name] ~= after[name] then
        say(("run's option %s has changed; restart to apply it"):format(tostring(name)))
      end
    end
  end
  if first.text():afterRun(first.line) ~= now.text():afterRun(now.line) then
    say("the code after run has changed, but the old code will run; restart to apply it")
  end
end

---@param file corsac.internal.File
---@param source string
---@param saved table<string, true>
---@param app corsac.App
---@return string problem, corsac.internal.Edits? edits
local function rerun(file, source, saved, app)
  local say, old = speaker(file.path), file.version
  local load, new, problem = loads.rerun(file, source, saved, say)
  local edits
  if new then
    load.isAlone = (file.editsSeen or 0) == editCount
    edits = merge.apply(file, load, new, app, say)
    editCount = editCount + ((edits.match.distance > 0 or edits.changed) and 1 or 0)
    compareRuns(file.run, load.run, say)
    file.source, file.version, file.journal, file.requires = source, new, load.journal, load.requires
    file.editsSeen = editCount
    if file.name and old.exports.module ~= nil then
      package.loaded[file.name] = old.exports.module
    end
  end
  for _, made in ipairs(load.nested) do
    merge.bringForward(made, file.time, app, say)
  end
  return problem, edits
end

---The game's files, each after those that it requires.
---@return corsac.internal.File[]
local function filesInOrder()
  local ordered, isSeen = {}, {}
  local function add(file)
    if file and not isSeen[file] then
      isSeen[file] = true
      for name in next, file.requires do
        add(loads.byName[name])
      end
      table.insert(ordered, file)
    end
  end
  for _, file in ipairs(loads.files) do
    add(file)
  end
  return ordered
end

---Handles keep some facts, such as an image's size, in fields.
---@param app corsac.App
---@param paths string[] those saved
local function refreshHandles(app, paths)
  if not (table.concat(paths, "\n") .. "\n"):gsub("[^\n]*%.lua\n", ""):find(".") then
    return
  end
  for object in next, heap.survey(app) do
    local class = type(object) == "table" and debug.getmetatable(object)
    if class and rawget(class, "_kind") and not rawget(object, "_kind") and class._refresh then
      -- It fails for one that was released.
      pcall(class._refresh, object)
    end
  end
end

---Runs the files that were saved again, and those whose values may depend on them.
---@param paths string[] it gets the files that have been waiting for one of these
---@param app corsac.App
---@return table<string, true> used the paths that have led to a run
local function rerunAll(paths, app)
  local saved, used, changedModules, numbers = {}, {}, {}, {}
  for _, path in ipairs(paths) do
    saved[path] = true
  end
  for _, file in ipairs(filesInOrder()) do
    -- What broke a file may have been the lack of another.
    local source = (saved[file.path] or file.isBroken) and host.read(file.path)
    used[file.path] = true
    for name in next, file.requires do
      source = source or changedModules[name] and file.source
    end
    for path in next, file.journal.files do
      source, used[path] = source or saved[path] and file.source, true
    end
    if source then
      local problem, edits = rerun(file, source, saved, app)
      watching.report(file.path, problem)
      if file.isBroken and not saved[file.path] then
        table.insert(paths, file.path)
      end
      file.isBroken, changedModules[file.name or file] = problem ~= "", edits and edits.changed
      for _, number in ipairs(edits and edits.numbers or {}) do
        table.insert(numbers, number)
      end
    end
  end
  local versions = {}
  for index, file in ipairs(loads.files) do
    versions[index] = file.version
  end
  arrays.grow(numbers, versions, app, speaker("reload"))
  return used
end

---Reloads what was saved. Gives the files for which that worked, or nil if there are none.
---@param app corsac.App
---@return string[]?
function reload.poll(app)
  local paths, good = {}, {}
  for _, path in ipairs(watching.poll()) do
    paths[#paths + 1] = not outside.isOwnWrite(path) and path or nil
  end
  if #paths == 0 then
    return nil
  end
  refreshHandles(app, paths)
  local used = rerunAll(paths, app)
  for _, path in ipairs(paths) do
    if not watching.hasProblem(path) then
      table.insert(good, path)
      if not (used[path] or app.reloaded or path:find("%.lua$") or watching.replaces(path)) then
        speaker(path)("what the game made of it stays; load it again in the game's `reloaded`, or restart")
      end
    end
  end
  return good[1] and good
end

reload.enterRun = loads.enterRun
reload.leaveRun = merge.restoreOrigins

---@param name string
---@param module any
local function followLove(name, module)
  require("corsac.internal.reload.love_api")(name, module)
end

---@param launch corsac.internal.Launch
function reload.install(launch)
  host = launch
  loads.install()
  require("corsac.internal.modules").loveLoaded = followLove
end

return reload
