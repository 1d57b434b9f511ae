-- Runs the corsac command as a user would, on files made for the test.

local system = require("tests.support.system")
local test = require("corsac.test")

-- Under Wine the program is a script that starts corsac.exe.
local command = { program = system.hostPaths(arg[-1]):gsub("%.exe$", ""), windows = system.windows }

function command.quote(word)
  return "'" .. system.hostPaths(word):gsub("'", [['\'']]) .. "'"
end

local quote = command.quote

function command.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function command.write(path, ...)
  local file = assert(io.open(path, "wb"))
  file:write(...)
  file:close()
end

local scratch
local folders = 0

test.afterAll(function()
  if scratch then
    os.execute("rm -rf " .. quote(scratch))
  end
end)

-- Makes a new folder that holds `files`, a table from relative path to content, and gives its path. It is removed
-- after the last test of the file.
function command.folder(files)
  if not scratch then
    local mktemp = assert(io.popen("mktemp -d"))
    scratch = assert(mktemp:read("*l"))
    mktemp:close()
  end
  folders = folders + 1
  local folder = ("%s/%d"):format(scratch, folders)
  system.makeFolder(folder)
  for name, content in pairs(files or {}) do
    local path = folder .. "/" .. name
    system.makeFolder(path:match("^(.*)/"))
    command.write(path, content)
  end
  return folder
end

-- Gives { status, stdout, stderr }. Options: `folder` to start in, `env` (a table), another `program`, and
-- `logs`, the folder for the files "out" and "err".
function command.run(arguments, options)
  options = options or {}
  local words = { "cd", quote(options.folder or "."), "&& env" }
  for name, value in pairs(options.env or {}) do
    table.insert(words, quote(name .. "=" .. value))
  end
  local program = options.program or command.program
  if program:find("%.exe$") then
    table.insert(words, quote(assert(os.getenv("CORSAC_WINE_RUN"))))
  end
  table.insert(words, quote(program))
  for _, argument in ipairs(arguments) do
    table.insert(words, quote(argument))
  end
  local logs = options.logs or command.folder()
  os.execute(("(%s) </dev/null >%s/out 2>%s/err; echo $? >%s/status"):format(
    table.concat(words, " "), quote(logs), quote(logs), quote(logs)
  ))
  return {
    status = tonumber(command.read(logs .. "/status")),
    stdout = system.hostPaths(command.read(logs .. "/out")),
    stderr = system.hostPaths(command.read(logs .. "/err")),
  }
end

return command
