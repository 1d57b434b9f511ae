-- The high score. Trouble with the save is reported, and never stops the game.

local storage = require("corsac").storage

local name = "record"

local record = {}

---@return integer best 0 if there is none that can be read
function record.load()
  local ok, saved = pcall(storage.load, name)
  if not ok then
    io.stderr:write("starting without a high score: ", tostring(saved), "\n")
    return 0
  end
  local best = saved and saved.best
  return type(best) == "number" and best >= 0 and best < 1e12 and math.floor(best) or 0
end

---@param best integer
function record.save(best)
  local ok, problem = pcall(storage.save, name, { best = best })
  if not ok then
    io.stderr:write("the high score was not saved: ", tostring(problem), "\n")
  end
end

return record
