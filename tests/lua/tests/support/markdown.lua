-- Reads the project's Markdown files. Paths are from the repository's root.

local command = require("tests.support.command")

local markdown = { root = "../.." }

function markdown.files()
  local search = "ls *.md; find docs examples bench templates tests -name '*.md' | LC_ALL=C sort"
  local paths = {}
  for path in command.run({ "-c", search }, { program = "sh", folder = markdown.root }).stdout:gmatch("[^\n]+") do
    table.insert(paths, path)
  end
  return paths
end

-- Gives the fenced blocks, each as { language, text, line }, and the text with their lines left blank.
function markdown.read(path)
  local blocks, prose, block = {}, {}, nil
  for line in command.read(markdown.root .. "/" .. path):gmatch("([^\n]*)\n") do
    local fence = line:match("^%s*```(%w*)$")
    table.insert(prose, (block or fence) and "" or line)
    if fence and not block then
      block = { language = fence, text = "", line = #prose }
      table.insert(blocks, block)
    elseif fence then
      block = nil
    elseif block then
      block.text = block.text .. line .. "\n"
    end
  end
  assert(not block, path .. ": a block of code has no end")
  return blocks, table.concat(prose, "\n")
end

-- Fails with every problem of the list, if it has any.
function markdown.expectNone(problems)
  table.sort(problems)
  if #problems > 0 then
    error("\n" .. table.concat(problems, "\n"), 2)
  end
end

return markdown
