-- Uses each kind of thing that a recording or a save carries from one system to another.

local corsac = require("corsac")
local storage = corsac.storage

storage.setIdentity("crossing")
if ... == "save" then
  for _, name in ipairs({ "Slot", "aux", "狐", jit.os == "Windows" and "slot" or nil }) do
    storage.save(name, { name = name, third = 1 / 3, tiny = 5e-324, huge = math.huge, text = "a\r\nb\26\255" })
  end
  return
end

for _, name in ipairs(storage.list()) do
  local data = assert(storage.load(name))
  print(name, data.name == name, data.third == 1 / 3, data.tiny == 5e-324, data.huge == math.huge, #data.text)
end

local random, places = corsac.math.Random.new(), require("parts.places")
local app = {}

function app:update(dt)
  local x = places.next(random:number(0, 28) + dt)
  self.x = math.floor(x)
  print(("%.17g %.17g %d"):format(x, math.random(), os.time()))
end

function app:draw(draw)
  draw:setColor(1, 0.5, 0)
  draw:rect(self.x, 2, 4, 4)
end

corsac.run(app, { width = 32, height = 8, frames = 4 })
