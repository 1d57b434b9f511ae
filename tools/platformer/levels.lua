-- The levels, as Tiled would save them.

local corsac = require("corsac")
local paint = require("paint")
local tiles = require("tiles")

-- # is rock, / and \ slopes, = a plank and ^ spikes. S is the start, D the door and M a shaft of moonlight.
local props = { c = "crate", ["*"] = "gem", t = "torch", b = "blue", p = "pink", m = "mushroom", L = "lamp" }

local levels = {
  { file = "1-moss", name = "The Mossy Halls", ambient = "545f8c", mist = "#b4e6e0", wall = "#b8b4b0", rows = [[
#######M #############################M ########################
#######  #############################  ########################
#####     #######      ######   #####    #########     #########
###         ###          ###     ##        #####    L     ######
##                                                          ####
#                                                             ##
#                         *                                    #
#                        ===    *                      t     t #
#              t     *         ===                             #
#                   ===              *           *  m     D    #
#               *                   ===     t  #################
#          /#######\                           #################
#  m S    /#########\ b       m         c      #################
#########################   ####################################
#########################^^^####################################
################################################################
################################################################]] },
  { file = "2-crystal", name = "The Crystal Deep", ambient = "524680", mist = "#d8b4ff", wall = "#a8a0c0", rows = [[
########################################################M ######
#####    ##########      #########     #################  ######
###        ######          #####    L    #####     ####     ####
##           ##              #             ##                 ##
#                                                              #
#                                                              #
#  t S  *                        *                             #
##########\                *    ===                            #
###########\         *    ===         ===    *                 #
############\  p    ===                     ===        b  D  p #
##################\                 t                ###########
###################\                    *           /###########
####################\ b      m  c      ####        /############
########################   ################\      /#############
########################^^^#################\p*  /##############
################################################################
################################################################]] },
}

local function tileLayer(name, attributes, width, height, tileAt)
  local rows = {}
  for y = 0, height - 1 do
    local row = {}
    for x = 0, width - 1 do row[x + 1] = (tileAt(x, y) or -1) + 1 end
    rows[y + 1] = table.concat(row, ",")
  end
  return ('<layer name="%s" width="%d" height="%d"%s><data encoding="csv">\n%s\n</data></layer>'):format(
    name, width, height, attributes, table.concat(rows, ",\n"))
end

local function mapOf(level, seed)
  local rows, objects, lit = {}, {}, {}
  for row in level.rows:gmatch("[^\n]+") do rows[#rows + 1] = row end
  local width, height, noise = #rows[1], #rows, corsac.math.Noise.new({ seed = seed })
  local function at(x, y) return (x < 0 or x >= width or not rows[y + 1]) and "#" or rows[y + 1]:sub(x + 1, x + 1) end
  local function isOpen(x, y) return not at(x, y):find("[#/\\]") end
  local function variant(x, y) return x % 2 + y % 2 * 2 end

  local function ground(x, y)
    local slope = ({ ["/"] = tiles.rising, ["\\"] = tiles.falling })[at(x, y)]
      or at(x, y) == "#" and ({ ["/"] = tiles.underRising, ["\\"] = tiles.underFalling })[at(x, y - 1)]
    if slope then return slope + variant(x, y) end
    if at(x, y) ~= "#" then return at(x, y) == "=" and tiles.plank or nil end
    local open = 0
    for i, way in ipairs({ { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } }) do
      open = open + (isOpen(x + way[1], y + way[2]) and 2 ^ (i - 1) or 0)
    end
    return tiles.rock + 4 * open + variant(x, y)
  end

  local function decor(x, y)
    local pick = math.floor(paint.hash(x, y + seed) * 4.5)
    if at(x, y) == "^" then return tiles.spikes end
    for i, way in ipairs({ { 0, 1 }, { -1, 1 }, { 0, 0 }, { -1, 0 } }) do
      if at(x + way[1], y + way[2]) == "D" then return tiles.door + (i - 1) % 2 + (i > 2 and 16 or 0) end
    end
    if pick < 3 and at(x, y) == " " and y > 0 then
      return at(x, y + 1) == "#" and tiles.grass + pick or at(x, y - 1) == "#" and tiles.vine + pick or nil
    end
  end

  -- Walls stand behind the torches, lamps and doors, and have fallen elsewhere.
  local function wall(x, y)
    for _, column in ipairs(lit) do
      if math.abs(x - column) < 3.6 + 3 * noise:at(x * 0.3 + 0.5, y * 0.45 + 0.5) + y * 0.1 then
        return tiles.bricks + variant(x, y)
      end
    end
  end

  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local letter = at(x, y)
      local start = ('<object id="%d" '):format(#objects + 1)
      if letter:find("[tLD]") then lit[#lit + 1] = x end
      objects[#objects + 1] = props[letter]
          and ('%sgid="%d" x="%d" y="%d" width="16" height="16"/>'):format(start, tiles[props[letter]] + 1, 16 * x,
            16 * y + 16)
        or letter == "S" and ('%stype="start" x="%d" y="%d"><point/></object>'):format(start, 16 * x + 8, 16 * y + 7)
        or letter == "D" and ('%stype="door" x="%d" y="%d" width="8" height="24"><properties><property name="light" '
          .. 'type="color" value="#ffffc070"/><property name="radius" type="int" value="90"/></properties></object>'
          ):format(start, 16 * x + 12, 16 * y - 8)
        or letter == "M" and ('%stype="moon" x="%d" y="-60" rotation="84"><properties><property name="light" '
          .. 'type="color" value="#ffb4dcff"/><property name="radius" type="int" value="520"/></properties><point/>'
          .. "</object>"):format(start, 16 * x + 8)
        or nil
    end
  end

  local function backdrop(name, parallax)
    return ('<imagelayer name="%s" repeatx="1" parallaxx="%g" parallaxy="%g" offsety="-8">'
      .. '<image source="../art/%s.png"/></imagelayer>'):format(name, parallax, parallax, name)
  end
  return table.concat({
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" '
      .. 'tileheight="16" infinite="0" parallaxoriginy="136" nextobjectid="%d">'):format(width, height, #objects + 1),
    ('<properties><property name="ambient" type="color" value="#ff%s"/><property name="name" value="%s"/></properties>'
    ):format(level.ambient, level.name),
    '<tileset firstgid="1" source="cave.tsx"/>',
    '<group name="scenery">',
    ('<group name="distance" tintcolor="%s">'):format(level.mist), backdrop("far", 0.3), backdrop("near", 0.6),
      "</group>",
    tileLayer("wall", (' tintcolor="%s"'):format(level.wall), width, height, wall),
    tileLayer("decor", "", width, height, decor),
    tileLayer("ground", "", width, height, ground),
    "</group>",
    '<objectgroup name="things">', table.concat(objects, "\n"), "</objectgroup>",
    "</map>\n",
  }, "\n")
end

local function write(save)
  for seed, level in ipairs(levels) do
    save("levels/" .. level.file .. ".tmx", mapOf(level, seed))
  end
end

return { write = write }
