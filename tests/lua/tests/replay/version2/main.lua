-- `run` is this game, recorded in a window, and printed.txt is what it prints. The recording's second frame was given
-- an event of each kind that version 2 added.

local corsac = require("corsac")

local system = corsac.system

local app = {}

function app:start(_, input)
  system.setClipboard(tostring(corsac.replay.isRecording()))
  print(system.clipboard(), system.locales()[1], system.displays()[1].width, input:label("physical:w"))
  local file = corsac.files.openDialog()
  print(file.name, file:read())
end

function app:update(_, input)
  for _, event in ipairs(input:events()) do
    print(event.type, event.name, event.number, event.x, event.y, event.index, event.value)
  end
end

corsac.run(app, { width = 40, height = 30, frames = 3 })
