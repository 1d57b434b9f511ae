local command = require("tests.support.command")
local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, each = test.it, post.each
local draw, assets = picture.newDraw(32)
local check = post.chart(draw, assets)

local function saved(text) return command.folder({ ["look.cube"] = text }) .. "/look.cube" end
local function load(text) return assets:lut(saved(text)) end

local function latticeRows(size, formula)
  local rows = {}
  for i = 0, size ^ 3 - 1 do
    local r, g, b = i % size, math.floor(i / size) % size, math.floor(i / size ^ 2)
    rows[i + 1] = ("%.6f %.6f %.6f\n"):format(formula(r / (size - 1), g / (size - 1), b / (size - 1)))
  end
  return table.concat(rows)
end

local function same(r, g, b) return r, g, b end
-- Linear in each channel, so that a lattice of any size gives it exactly.
local function mixed(r, g, b) return g * b, 1 - r, 0.25 + b / 2 end
local rows = latticeRows(2, mixed)
local clean = "LUT_3D_SIZE 2\n" .. rows

it("changes nothing with an identity table", function()
  check({ lut = load("LUT_3D_SIZE 33\n" .. latticeRows(33, same)) }, same, 1e-9)
  check({ lut = load("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n") }, same, 1e-9)
end)

it("looks colours up in a 3D table, whose red changes fastest", function()
  check({ lut = load(clean) }, mixed, 1)
  local function curved(r, g, b) return b * b, r * r, g * g end
  check({ lut = load("LUT_3D_SIZE 17\n" .. latticeRows(17, curved)) }, curved, 1)
end)

it("looks each channel up on its own in a 1D table", function()
  check({ lut = load("LUT_1D_SIZE 3\n0 1 0\n1 0.5 0\n0 0 1\n") }, function(r, g, b)
    return 1 - math.abs(2 * r - 1), 1 - g, 2 * b - 1
  end, 1)
end)

it("takes the largest 1D table", function()
  local lines = { "LUT_1D_SIZE 65536" }
  for i = 0, 65535 do
    lines[i + 2] = ("%.6f "):format(math.sqrt(i / 65535)):rep(3)
  end
  check({ lut = load(table.concat(lines, "\n")) }, each(math.sqrt), 1)
end)

it("follows the range of inputs, as Adobe and as Resolve write it", function()
  local identity = "LUT_3D_SIZE 2\n%s\n" .. latticeRows(2, same)
  local function scaled(r, g, b) return r / 2, (g + 1) / 2, 2 * b - 0.5 end
  local domain = "DOMAIN_MIN 0 -1 0.25\nDOMAIN_MAX 2 1 0.75"
  check({ lut = load(identity:format(domain)) }, scaled, 1)
  check({ lut = load(domain .. "\nLUT_1D_SIZE 2\n0 0 0\n1 1 1") }, scaled, 1)
  check({ lut = load(identity:format("LUT_3D_INPUT_RANGE 0.0 4.0")) }, each(function(c) return c / 4 end), 1)
  check({ lut = load(identity:format("LUT_IN_VIDEO_RANGE")) }, each(function(c) return (64 + 876 * c) / 1023 end), 1)
  check({ lut = load(identity:format("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE")) }, same, 1)
end)

it("passes through a 1D shaper and then the 3D table of one file", function()
  local header = "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n"
  local lut = load(header .. "4 4 4\n-4 -4 -4\n" .. rows)
  check({ lut = lut }, function(r, g, b) return mixed(1 - r, 1 - g, 1 - b) end, 1)
end)

it("comes after the other controls, and fades by its intensity", function()
  check({ lut = load(clean), gain = 0.5, lutIntensity = 0.25 }, function(r, g, b)
    local full = { mixed(r / 2, g / 2, b / 2) }
    return each(function(c, i) return 0.75 * c / 2 + 0.25 * full[i] end)(r, g, b)
  end, 1)
end)

it("reads a file as people and their tools save it", function()
  for _, text in ipairs({
    (clean:gsub("\n", "\r\n")),
    (clean:gsub("\n", "\r")),
    "\239\187\191" .. clean,
    (clean:gsub(" ", "\t")),
    (clean:gsub("\n", "  \n\n  ")),
    clean:sub(1, -2),
    '#Created by: Adobe Photoshop Export Color Lookup Plugin\nTITLE "Dusk #2, caf\233"\n\n#LUT size\nLUT_3D_SIZE 2\n\n'
      .. "#data domain\nDOMAIN_MIN 0.0 0.0 0.0\nDOMAIN_MAX 1.0 1.0 1.0\n\n#LUT data points\n" .. rows .. "# the end",
    "# C:\\Looks\\\nTITLE untitled\n" .. clean:gsub("\n", " # row\n"),
    "LUT_3D_SIZE 2\n" .. rows:gsub("1%.000000", "+1"):gsub("0%.250000", "2.5E-01"):gsub("0%.750000", ".75"),
  }) do
    check({ lut = load(text) }, mixed, 1)
  end
end)

it("refuses a malformed file with its line", function()
  local size = "LUT_3D_SIZE 2\n"
  for _, case in ipairs({
    { "", ":1: the file has no LUT_3D_SIZE or LUT_1D_SIZE" },
    { "# look\n" .. rows, ":2: the table begins before its size" },
    { "TITLE x\nLUT_3D_SIZ 2\n" .. rows, ':2: there is no keyword "LUT_3D_SIZ"' },
    { "<html>\n", ":1: '<html>' is not a finite number" },
    { "LUT_3D_SIZE\n", ":1: LUT_3D_SIZE is followed by 0 values; give it 1" },
    { "LUT_3D_SIZE 1\n0 0 0", ":1: LUT_3D_SIZE is 1; write a whole number from 2 to 256" },
    { "LUT_3D_SIZE 2.5\n", ":1: LUT_3D_SIZE is 2.5" },
    { "LUT_3D_SIZE 4294967298\n", ":1: LUT_3D_SIZE is 4.29497e+09" },
    { "\r\n\r\nLUT_1D_SIZE 65537\r\n", ":3: LUT_1D_SIZE is 65537" },
    { size .. clean, ":2: LUT_3D_SIZE is given twice" },
    { "DOMAIN_MIN 0 0\n" .. clean, ":1: DOMAIN_MIN is followed by 2 values; give it 3" },
    { size .. "DOMAIN_MAX 1 0 1\n" .. rows, ":2: the inputs run from 0 to 0" },
    { "LUT_3D_SIZE 256\n" .. rows, ":9: the table ends after 8 of its 16777216 rows" },
    { clean .. "\n0 0 0\n", ":11: the table has more than the 8 rows" },
    { size .. "0 0 0\n0 0\n", ":3: the row has 2 values" },
    { size .. "0 0 0 1\n", ":2: the row has 4 values" },
    { size .. "0,5 0,5 0,5\n", ":2: '0,5' is not a finite number" },
    { size .. "0 0 0\nnan 0 0\n", ":3: 'nan' is not a finite number" },
    { size .. "0 0 1e99\n", ":2: '1e99' is not a finite number" },
    { clean .. "DOMAIN_MAX 2 2 2\n", ":10: 'DOMAIN_MAX' comes after the table has begun" },
    { "\255\254" .. clean:gsub(".", "%0\0"), ": it holds zero bytes" },
  }) do
    local path = saved(case[1])
    test.includes(test.errors(function() assets:lut(path) end), "assets:lut: " .. path .. case[2])
  end
  test.includes(test.errors(function() assets:lut("absent.cube") end), "cannot open look-up table 'absent.cube'")
  test.includes(test.errors(function() assets:lut() end), "assets:lut: path is nil")
end)

it("loads a file once, and again after its release", function()
  local path = saved(clean)
  local lut = assets:lut(path)
  test.equal(assets:lut(path), lut)
  draw:setPost({ lut = lut })
  lut:release()
  lut:release()
  picture.render(draw, function() end):expectAll({ 0, 255, 64 }, 1, "the view keeps its table")
  test.includes(test.errors(function() draw:setPost({ lut = lut }) end), "look.cube' was released")
  check({ lut = assets:lut(path) }, mixed, 1)
end)
