local command = require("tests.support.command")
local markdown = require("tests.support.markdown")
local test = require("corsac.test")

local files = markdown.files()

local function exists(path)
  local file, _, code = io.open(markdown.root .. "/" .. path)
  -- Windows denies access to a folder.
  return file and file:close() or code == 13
end

-- As GitHub makes them: lower case, with no punctuation, and numbered when they repeat.
local function anchorsOf(path)
  local anchors, seen = {}, {}
  for heading in ("\n" .. select(2, markdown.read(path))):gmatch("\n#+ ([^\n]+)") do
    local anchor = heading:gsub("%]%b()", ""):lower():gsub("Ö", "ö"):gsub("[^%w_ \128-\255-]", ""):gsub(" ", "-")
    anchors[seen[anchor] and anchor .. "-" .. seen[anchor] or anchor] = true
    seen[anchor] = (seen[anchor] or 0) + 1
  end
  return anchors
end

local function resolve(from, target)
  local path, count = from:match("^(.-)[^/]*$") .. target, 1
  while count > 0 do
    path, count = path:gsub("[^/.][^/]*/%.%./", "", 1)
  end
  return target == "" and from or path
end

test.it("every link and anchor leads somewhere, and the README leads to every page and picture", function()
  local problems, anchors, reached, queue, links = {}, {}, { ["README.md"] = true }, { "README.md" }, {}
  for _, file in ipairs(files) do
    links[file] = {}
    for link in select(2, markdown.read(file)):gsub("`[^`\n]*`", "code"):gmatch("%]%(([^)]*)%)") do
      local target, anchor = link:match("^([^#]*)#?(.*)$")
      local path = resolve(file, target)
      if not link:find("^https?://") then
        table.insert(links[file], path)
        table.insert(links[file], (path:gsub("/?$", "/README.md", 1)))
        anchors[path] = anchors[path] or path:find("%.md$") and exists(path) and anchorsOf(path) or {}
        local found = exists(path) and (anchor == "" or anchors[path][anchor])
        table.insert(problems, not found and ("%s: nothing is at %s"):format(file, link) or nil)
      end
    end
  end
  for _, file in ipairs(queue) do
    for _, path in ipairs(links[file] or {}) do
      table.insert(queue, not reached[path] and path or nil)
      reached[path] = true
    end
  end
  local all = command.run({ "docs", "-type", "f" }, { program = "find", folder = markdown.root }).stdout
  for path in all:gmatch("[^\n]+") do
    table.insert(problems, not reached[path] and path .. ": no link from the README leads here" or nil)
  end
  test.greater(#queue, 40)
  markdown.expectNone(problems)
end)

test.it("every block of Lua compiles", function()
  local problems, count = {}, 0
  for _, file in ipairs(files) do
    for _, block in ipairs((markdown.read(file))) do
      if block.language == "lua" then
        count = count + 1
        table.insert(problems, (select(2, load(("\n"):rep(block.line) .. block.text, "@" .. file))))
      end
    end
  end
  test.greater(count, 50)
  markdown.expectNone(problems)
end)

test.it("every function that a page names on one of Corsac's objects or modules exists", function()
  local types = dofile("../../src/runtime/script/generator/annotations.lua").read("../../lua/corsac")
  local classes = { draw = "Draw", input = "Input", assets = "Assets", window = "Window", voice = "Voice" }
  local methods, problems = {}, {}
  for object, class in pairs(classes) do
    for _, definition in ipairs(types["corsac." .. class].functions) do
      methods[object .. ":" .. definition.name] = true
    end
  end
  for _, file in ipairs(files) do
    local text = command.read(markdown.root .. "/" .. file)
    for object, name in text:gmatch("%f[%w](%l+):([%w_]+)") do
      local missing = classes[object] and not methods[object .. ":" .. name]
      table.insert(problems, missing and ("%s: %s:%s"):format(file, object, name) or nil)
    end
    for path in text:gmatch("%f[%w]corsac(%.[%w.]*%w)%(") do
      local value = require("corsac")
      for key in path:gmatch("%w+") do
        value = value and value[key]
      end
      table.insert(problems, not value and ("%s: corsac%s"):format(file, path) or nil)
    end
  end
  markdown.expectNone(problems)
end)

test.it("the table of pitfalls names tests that exist", function()
  local problems, count = {}, 0
  for name in command.read(markdown.root .. "/docs/pitfalls.md"):gmatch("`(%l+/[%l_]+)`") do
    count = count + 1
    table.insert(problems, not exists(("tests/lua/tests/%s.test.lua"):format(name)) and name or nil)
  end
  test.greater(count, 19)
  markdown.expectNone(problems)
end)
