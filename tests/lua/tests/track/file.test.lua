local command = require("tests.support.command")
local test = require("corsac.test")
local track = require("corsac.track")

local path = "tests/track/version1.track"

local function fields(road)
  return { road.blocks, road.profile, road.marks, road.properties, road.length, road.width, { road:edges(420) } }
end

test.it("version 1 reads as the same track from the builder", function()
  local built = track.builder({
    properties = { name = "The Long Way", laps = "3" },
    blockLength = 32,
    width = 160,
    taper = 8,
    profile = {
      { width = 10, roll = -math.pi / 2, bit = 16, color = { 1, 0, 0 } },
      { width = 60 },
      { width = 10, roll = math.pi / 4, bit = 1 },
    },
    marks = { { name = "boost", bit = 512, from = -20, to = 10, color = { 0, 1, 1 } } },
  })
  built:setColor({ 16 / 255, 32 / 255, 48 / 255 }, { 64 / 255, 80 / 255, 96 / 255 }):straight(4):put(512, 1, 2)
  built:turn(8, 2.5, { rise = 40, ease = "none" }):force(21, 7)
  built:setColor({ 1, 1, 1 }):hill(4, -40, { curve = -1, ease = "linear", type = 5 }):put(1024)
  local loaded = track.load(path)
  test.deepEqual(fields(loaded), fields(built:build()))
  test.match(loaded.blocks[9], { height = 20, curve = 2.5, type = 20 })
  test.deepEqual({ loaded.length, loaded.profile[2].width, loaded.properties.name }, { 512, 120, "The Long Way" })
end)

test.it("a byte-order mark, CRLF, tabs, no-break spaces and no last line ending change nothing", function()
  local text = command.read(path):gsub("\n$", ""):gsub("\n", " \r\n"):gsub("turn 8 ", "turn\t8\194\160")
  test.deepEqual(fields(track.parse("\239\187\191" .. text)), fields(track.load(path)))
end)

test.it("a bad file is an error with its line and cause", function()
  local cases = {
    ["straight 4\nbend 4 1"] = "3: there is no statement 'bend'",
    ["turn 4"] = "2: 'turn' lacks a curve",
    ["\n\nturn 4 1,5"] = "4: '1,5' is not a curve",
    ["straight 2.5"] = "2: 2.5 is not a number of blocks",
    ["straight 0"] = "2: the section has 0 blocks",
    ["straight 99999999"] = "2: 99999999 more blocks take the track over its limit",
    ["turn 4 900"] = "2: curve is 900",
    ["straight 4 up 3"] = "2: a section has no option 'up'",
    ["hill 4 9 ease soft"] = "2: there is no ease 'soft'",
    ["straight 4 type 64"] = "2: the type 64 has the bit 64, which no strip has",
    ["color #ff8800"] = "2: 'color' lacks a colour, as in ff8800 with no #",
    ["color ff8800 #00ff00"] = "2: '#00ff00' starts a comment",
    ["strip 5 0 4\t#00ff00\r\n"] = "2: '#00ff00' starts a comment",
    ["mark pad 512 0 9 #00FFFF # cyan"] = "2: '#00FFFF' starts a comment",
    ["mark pad 512 0 9 # facade\nstraight 0"] = "3: the section has 0 blocks",
    ["color red"] = "2: 'red' is not a colour",
    ["width 100 200"] = "2: '200' is one word too many",
    ["width -1"] = "2: width is -1",
    ["strip 5 0 4\nstrip 5 120 2"] = "3: strips 1 and 2 (counting from 1) meet at more than a right angle",
    ["mark pad 512 0 9\nmark pad 1024 0 9"] = "3: the mark 'pad' already has that name or bit",
    ["straight 4\nput pad"] = "3: there is no mark called 'pad'",
    ["straight 4\nforce 30 after 4"] = "3: 1 blocks after the first 4 are not among the last section's 4",
    ["put 512"] = "2: there is no section to change",
    ["straight 4\nwidth 90"] = "3: 'width' comes after the road has begun",
    ["straight 4\nhill 4 25\n"] = "3: the road ends 25 above its start",
    [""] = "1: the track has no sections",
  }
  local function refusal(text)
    return select(2, pcall(track.parse, text, "loop.track"))
  end
  for body, message in pairs(cases) do
    test.includes(refusal("corsac-track 1\n" .. body), "loop.track:" .. message)
  end
  test.includes(refusal("straight 4"), "loop.track:1: it is not a track file")
  test.includes(refusal("corsac-track 2\n"), "loop.track:1: the file is of version 2")
  test.includes(refusal("c\0o\0"), "save it as UTF-8")
  test.includes(select(2, pcall(track.load, "none.track")), "cannot open 'none.track': there is no such file")
end)
