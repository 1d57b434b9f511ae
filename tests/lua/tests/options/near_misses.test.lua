-- Tables that may hold other keys than their options: which keys are slips, and which are the game's own.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)

local function camera(fields)
  fields.position = { 1, 2, 3 }
  draw:setCamera(fields)
end

test.it("each kind of slip is an error at the game's line, with the name that was meant", function()
  for meant, keys in pairs({
    target = "traget taget targett targets tarrget targit Target TARGET arget",
    orthoHeight = "ortho_height orthoheight OrthoHeight orthoHieght ortoHeigt",
    fov = "FOV Fov fvo fovv fovy fovY",
    near = "naer ner neer znear zNear",
    far = "Far farr zfar zFar",
    up = "Up pu upp",
  }) do
    for key in keys:gmatch("%S+") do
      local _, message = pcall(camera, { [key] = 1 })
      test.includes(message, ("lua:12: draw:setCamera: there is no option %q; did you mean %q?"):format(key, meant))
    end
  end
  test.includes(test.errors(function() draw:setCamera({ pos = { 1, 2, 3 } }) end), 'did you mean "position"?')
  test.errors(
    function() draw:setLighting({ lights = { { dir = { 0, -1, 0 }, colour = { 1, 0, 0 } } } }) end,
    'draw:setLighting: light 1: there is no option "colour"; did you mean "color"?'
  )
end)

test.it("a game keeps fields of its own in its camera and its lights", function()
  local own = [[
    x y z w dx dy vx vy id hp yaw pitch roll speed zoom distance shake follow tilt pan angle offset forward right down
    car bar war fan fat fur fair fear farm for fog fox fps rear gear year next neat nearest clear top cup dip aspect ar
    targetX targetY targetZ target_x target2 targetYaw targetFov oldTarget vTarget baseFov fovKick maxFar upAxis
    height lastPosition position0 rotation _target _fov update __index
  ]]
  for key in own:gmatch("%S+") do
    camera({ [key] = 1 })
  end
  camera({ "a name", [true] = 1, [camera] = 1, [("target"):rep(1e5)] = 1 })
  local torch = { pos = { 0, 0, 0 }, name = "torch", flicker = 1, phase = 2, post = true, pose = 1, dirt = 0, x = 1 }
  draw:setLighting({ lights = { torch }, time = 3, nights = 2 })
  test.equal(assets:texture(1, 1, "rgba", { label = "a" }).width, 1)
end)

test.it("a plural is the game's own beside the option itself, and a swap is not", function()
  camera({ target = { 0, 0, 0 }, targets = {} })
  test.errors(function() camera({ targets = {} }) end)
  test.errors(function() camera({ target = { 0, 0, 0 }, traget = {} }) end)
end)

test.it("a slip is found in a table that has passed before, in a compiled loop, and after many other keys", function()
  local kept, count = { position = { 1, 2, 3 } }, 0
  local message = test.errors(function()
    for i = 1, 5000 do
      kept["own" .. i - 1], kept["own" .. i], kept.traget, count = nil, true, i == 4000 or nil, i
      draw:setCamera(kept)
    end
  end)
  test.includes(message, 'did you mean "target"?')
  test.equal(count, 4000)
end)

test.it("a misspelt callback is an error, in the game's class too", function()
  local function run(app)
    corsac.run(app, { headless = true, width = 4, height = 4, frames = 1 })
  end
  local class = { __index = { fixed_update = function() end } }
  test.includes(test.errors(function() run(setmetatable({}, class)) end), 'did you mean "fixedUpdate"?')
  local frames = 0
  local function count() frames = frames + 1 end
  run({ update = count, Update = count, Draw = 0, stars = count, restart = count, reload = count, drawHud = count })
  run(setmetatable({ update = false }, { __index = { update = count } }))
  test.equal(frames, 1)
end)

test.it("a lupa game is warned once of each, and runs on as if the option were not there", function()
  local folder = command.folder({
    ["main.lua"] = [[
local app = {}
function app:start(assets) print(assets:texture(1, 1, "rgba", { fliter = "nearest" }).filter) end
function app:update() end
function app:draw(draw)
  draw:setCamera({ position = { 1, 2, 3 }, traget = { 0, 1, 0 } })
  draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadow = true } } })
  print(draw.shadowEnabled)
end
require("lupa").run(app, { headless = true, width = 4, hieght = 4, frames = 3 })
]],
  })
  local result = command.run({ "run", folder })
  test.equal(result.status, 0, result.stderr)
  test.equal(result.stdout, "linear\nfalse\nfalse\nfalse\n")
  local warnings = {}
  for line, key in result.stderr:gmatch('main.lua:(%d+): [^\n]*no option "(%a+)"; did you mean') do
    table.insert(warnings, line .. " " .. key)
  end
  test.deepEqual(warnings, { "9 hieght", "2 fliter", "5 traget", "6 shadow" })
end)
