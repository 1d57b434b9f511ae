-- The four places. `near` and `far` list props with the range of their sizes; `ground` names a file of shaders/.

---@class halfpipe.Theme
---@field accent number[] of rails and gates
---@field trim number[] of the road's markings
---@field paints string[] of the road in the retro look; see shaders/road_retro.glsl
---@field sheen number[] what the road reflects
---@field glare number the brightness above which light blooms
---@field sun number[] its bearing to the right of the start, and its height, in radians
---@field light number[]
---@field ambient number[]
---@field towardsSun corsac.FogColors
---@field awayFromSun corsac.FogColors
---@field sky corsac.Sky
---@field ground string
---@field depth number of the ground, under the road's lowest point
---@field near {[1]: string, [2]: number, [3]: number}[]
---@field crowd number props for each block
---@field far {[1]: string, [2]: number, [3]: number, count: integer}

---@type table<string, halfpipe.Theme>
return {
  coral = {
    accent = { 0.2, 0.95, 0.95 },
    trim = { 1, 0.42, 0.45 },
    paints = { "slate", "navy", "purple", "magenta", "white" },
    sheen = { 0.5, 0.26, 0.25 },
    glare = 0.85,
    sun = { 0.45, 0.1 },
    light = { 0.85, 0.58, 0.36 },
    ambient = { 0.52, 0.46, 0.68 },
    towardsSun = { near = { 1, 0.5, 0.42 }, far = { 1, 0.7, 0.42 } },
    awayFromSun = { near = { 0.5, 0.4, 0.75 }, far = { 0.92, 0.55, 0.62 } },
    sky = {
      middle = { 0.66, 0.34, 0.62 },
      zenith = { 0.16, 0.16, 0.48 },
      sun = { 2, 1.7, 1.1 },
      glow = { 0.4, 0.2, 0.04 },
      sunRadius = 0.085,
      clouds = 0.4,
      cloudLight = { 1, 0.66, 0.5 },
      cloudShade = { 0.5, 0.3, 0.58 },
    },
    ground = "sea",
    depth = 110,
    near = { { "island", 150, 330 }, { "stack", 220, 520 } },
    crowd = 0.5,
    far = { "hill", 200, 560, count = 24 },
  },
  glacier = {
    accent = { 1, 0.5, 0.12 },
    trim = { 0.9, 0.97, 1 },
    paints = { "slate", "navy", "blue", "teal", "white" },
    sheen = { 0.25, 0.36, 0.46 },
    glare = 0.95,
    sun = { -1.1, 0.42 },
    light = { 0.62, 0.55, 0.42 },
    ambient = { 0.48, 0.58, 0.78 },
    towardsSun = { near = { 0.6, 0.78, 0.95 }, far = { 0.86, 0.92, 0.96 } },
    awayFromSun = { near = { 0.42, 0.62, 0.92 }, far = { 0.7, 0.85, 0.97 } },
    sky = { middle = { 0.28, 0.58, 0.93 }, zenith = { 0.08, 0.26, 0.7 }, glow = { 0.2, 0.2, 0.16 }, clouds = 0.3 },
    ground = "ice",
    depth = 90,
    near = { { "peak", 400, 950 }, { "crystal", 250, 620 } },
    crowd = 0.6,
    far = { "peak", 900, 1700, count = 36 },
  },
  neon = {
    accent = { 1, 0.2, 0.7 },
    trim = { 0.15, 0.85, 1 },
    paints = { "slate", "navy", "blue", "purple", "cyan" },
    sheen = { 0.22, 0.1, 0.36 },
    glare = 0.5,
    sun = { 3.6, -0.3 },
    light = { 0.3, 0.36, 0.55 },
    ambient = { 0.58, 0.52, 0.8 },
    towardsSun = { near = { 0.1, 0.1, 0.34 }, far = { 0.14, 0.3, 0.56 } },
    awayFromSun = { near = { 0.16, 0.07, 0.34 }, far = { 0.52, 0.14, 0.5 } },
    sky = {
      middle = { 0.1, 0.06, 0.28 },
      zenith = { 0.02, 0.02, 0.1 },
      sun = { 0, 0, 0 },
      glow = { 0, 0, 0 },
      moon = { 0.9, 0.95, 1.1 },
      stars = { 1, 1, 1 },
      sunRadius = 0.07,
    },
    ground = "streets",
    depth = 260,
    near = { { "tower", 420, 1000 } },
    crowd = 0.9,
    far = { "tower", 700, 1700, count = 60 },
  },
  cinder = {
    accent = { 1, 0.8, 0.2 },
    trim = { 1, 0.3, 0.12 },
    paints = { "slate", "navy", "grey", "slate", "orange" },
    sheen = { 0.42, 0.14, 0.08 },
    glare = 0.65,
    sun = { -0.5, 0.2 },
    light = { 0.75, 0.45, 0.3 },
    ambient = { 0.66, 0.5, 0.56 },
    towardsSun = { near = { 0.55, 0.13, 0.1 }, far = { 0.92, 0.36, 0.14 } },
    awayFromSun = { near = { 0.28, 0.08, 0.14 }, far = { 0.62, 0.17, 0.14 } },
    sky = {
      middle = { 0.26, 0.07, 0.14 },
      zenith = { 0.07, 0.03, 0.09 },
      sun = { 1.6, 0.9, 0.45 },
      glow = { 0.3, 0.08, 0.02 },
      sunRadius = 0.12,
      clouds = 0.55,
      cloudLight = { 0.62, 0.2, 0.12 },
      cloudShade = { 0.16, 0.06, 0.1 },
    },
    ground = "lava",
    depth = 120,
    near = { { "spire", 250, 650 }, { "spire", 200, 400 }, { "volcano", 250, 520 } },
    crowd = 0.75,
    far = { "volcano", 500, 1200, count = 24 },
  },
}
