-- Opens a new game as an editor does: through lua-language-server's protocol, with no settings but the folder's own.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local server = "../../tools/language-server"
local missing = command.run({ "--version" }, { program = server }).status == 127
local it = system.windows and system.onLinux("a named pipe to the language server")
  or test.skipIf(missing, "there is no lua-language-server, nor micromamba to fetch it")

local function quoted(text)
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

local function connect(folder)
  local scratch = command.folder()
  local start = 'mkfifo "$1/in" && exec 3<>"$1/in" && echo'
    .. ' && exec timeout 300 "$0" --logpath "$1/log" --metapath "$1/meta" <"$1/in" 3>&-'
  local from = assert(io.popen(("sh -c %s %s %s"):format(command.quote(start), server, command.quote(scratch))))
  from:read("*l")
  local to = assert(io.open(scratch .. "/in", "w"))
  local editor, id = {}, 0

  local function send(fields)
    local body = '{"jsonrpc":"2.0",' .. fields .. "}"
    to:write(("Content-Length: %d\r\n\r\n%s"):format(#body, body))
    to:flush()
  end

  function editor.await(pattern)
    while true do
      local length = assert(from:read("*l"), "the server has ended"):match("%d+")
      from:read("*l")
      local message = from:read(tonumber(length))
      if message:find(pattern) then
        return message
      end
    end
  end

  function editor.tell(method, params)
    send(('"method":"%s","params":%s'):format(method, params))
  end

  function editor.ask(method, params)
    id = id + 1
    send(('"id":%d,"method":"%s","params":%s'):format(1000 + id, method, params))
    return editor.await(('"id":%d[,}]'):format(1000 + id))
  end

  function editor.close()
    editor.tell("exit", "{}")
    to:close()
    from:close()
  end

  editor.ask("initialize", ('{"rootUri":%s,"capabilities":{}}'):format(quoted("file://" .. folder)))
  editor.tell("initialized", "{}")
  return editor
end

local function newGame()
  local folder = command.folder() .. "/fox"
  test.equal(command.run({ "new", folder }).status, 0)
  return folder
end

it("finds nothing wrong in a new game", function()
  local logs = command.folder()
  local result = command.run(
    { "--check", newGame(), "--checklevel", "Information", "--logpath", logs, "--metapath", logs .. "/meta" },
    { program = server }
  )
  test.equal(result.status, 0, result.stdout)
  test.includes(result.stdout, "no problems found")
end)

it("completes, explains and checks the calls that a user adds to the game's callbacks", function()
  local folder = newGame()
  local text = command.read(folder .. "/game.lua")
  text = text:gsub("function game:draw%(draw%)\n", '%0  draw:circle("wide", 1, 2)\n  draw:cirlce(1, 2, 3)\n')
  text = text:gsub("function game:start%(assets, input%)\n", '%0  local yip = assets:sound("yip.ogg"):play()\n')
  local uri = quoted("file://" .. folder .. "/game.lua")

  local editor = connect(folder)
  local function after(prefix, method)
    local before = text:sub(1, select(2, text:find(prefix, 1, true)))
    local position = ('{"line":%d,"character":%d}'):format(select(2, before:gsub("\n", "")), #before:match("[^\n]*$"))
    return editor.ask("textDocument/" .. method, ('{"textDocument":{"uri":%s},"position":%s}'):format(uri, position))
  end
  local document = ('{"uri":%s,"languageId":"lua","version":1,"text":%s}'):format(uri, quoted(text))
  editor.tell("textDocument/didOpen", ('{"textDocument":%s}'):format(document))
  local problems = editor.await("publishDiagnostics.*unused%-local")
  local answers = {
    draw = after("  draw:", "completion"),
    input = after("if input:", "completion"),
    sound = after('"yip.ogg"):', "completion"),
    math = after("corsac.math.", "completion"),
    hover = after("draw:setOr", "hover"),
  }
  editor.close()

  test.includes(problems, "Undefined field `cirlce`")
  test.includes(problems, "Cannot assign `string` to parameter `number`")
  test.includes(answers.draw, '"isIncomplete":false', "a Draw has more calls than the server lists by default")
  test.includes(answers.draw, '"label":"roundedRect(')
  test.includes(answers.draw, '"label":"setCamera(')
  test.falsy(answers.draw:find('"label":"_', 1, true), "private names are not offered")
  test.includes(answers.input, '"label":"actionVector(')
  test.includes(answers.sound, '"label":"play(')
  test.includes(answers.math, '"label":"smoothstep(')
  test.includes(answers.hover, "corsac.OrthoOptions")
end)
