-- The tutorial, as the steps that its reader takes.

local markdown = require("tests.support.markdown")

local tutorial = {}

local function applyDiff(text, block)
  for hunk in (block.text .. "@@\n"):gmatch("(.-)@@\n") do
    local old, new = "\n", "\n"
    for mark, line in hunk:gmatch("([ +-])([^\n]*\n)") do
      old, new = old .. (mark ~= "+" and line or ""), new .. (mark ~= "-" and line or "")
    end
    local from, to = text:find(old, 1, true)
    local place = ("docs/tutorial.md:%d: game.lua"):format(block.line)
    assert(from, place .. " does not have" .. old)
    assert(not text:find(old, from + 1, true), place .. " has this twice:" .. old)
    text = text:sub(1, from - 1) .. new .. text:sub(to + 1)
  end
  return text
end

-- Each step is a `line` for the shell, or the new `text` of the file at `path`. `game` is game.lua at the start.
function tutorial.steps(game)
  local steps = {}
  for _, block in ipairs((markdown.read("docs/tutorial.md"))) do
    if block.language == "sh" then
      for line in block.text:gmatch("[^\n]+") do
        table.insert(steps, { line = line })
      end
    elseif block.language == "diff" then
      game = applyDiff(game, block)
      table.insert(steps, { path = "game.lua", text = game })
    else
      table.insert(steps, { path = assert(block.text:match("^%-%- (%S+%.lua)\n")), text = block.text })
    end
  end
  return steps
end

return tutorial
