-- `corsac view`: shows one model. docs/viewer.md lists its options and keys.

local Orbit = require("corsac.internal.viewer.orbit")
local Subject = require("corsac.internal.viewer.subject")
local corsac = require("corsac")
local drawPanel = require("corsac.internal.viewer.panel")

---@class corsac.internal.ViewerOptions
---@field clip? string
---@field time? string
---@field camera? string
---@field light? string
---@field yaw string in degrees
---@field pitch string
---@field bare? string

---@class corsac.internal.Viewer: corsac.App
---@field path string
---@field options corsac.internal.ViewerOptions
---@field subject corsac.internal.Subject
---@field orbit corsac.internal.Orbit
---@field panorama? corsac.Panorama
---@field lights { name: string }[]
---@field light integer in `lights`
---@field clip integer in the subject's clips; 0 at rest
---@field camera integer in its cameras; 0 for the orbit
---@field exposure number
---@field physical boolean
---@field paused boolean
---@field bare boolean
---@field height number of the view
local Viewer = {}

---@param list { name: string }[]
---@param name? string
---@return integer?
local function find(list, name)
  for i, item in ipairs(list) do
    if item.name == name then
      return i
    end
  end
  return nil
end

---The place in `list` of what an option names.
---@param list { name: string }[]
---@param option string
---@return integer?
function Viewer:chosen(list, option)
  local name, names = self.options[option], {}
  if not name or find(list, name) then
    return find(list, name)
  end
  for i, item in ipairs(list) do
    names[i] = '"' .. item.name .. '"'
  end
  local remedy = names[1] and "use " .. table.concat(names, ", ") or "leave the option out"
  error(('--%s: %s has no %s called "%s"; %s'):format(option, self.path, option, name, remedy), 0)
end

---@param clip integer
function Viewer:play(clip)
  local pose, clips = self.subject.pose, self.subject.clips
  self.clip = clip % (#clips + 1)
  if pose and self.clip > 0 then
    pose:play(clips[self.clip].name, { restart = true })
  elseif pose then
    pose:stop()
  end
end

function Viewer:frame()
  self.subject:measure(self.subject.clips[self.clip])
  self.orbit = Orbit.new(self.orbit.yaw, self.orbit.pitch)
end

---@param assets corsac.Assets
function Viewer:load(assets)
  self.subject = Subject.load(assets, self.path)
  self.lights = { { name = "studio" }, { name = "noon" }, { name = "dusk" } }
  if self.subject.lamps[1] then
    table.insert(self.lights, 1, { name = "lamps" })
  end
  if self.panorama then
    table.insert(self.lights, 1, { name = self.options.light })
  end
end

---@return string
function Viewer:lightName()
  return self.lights[self.light].name
end

---@param assets corsac.Assets
function Viewer:start(assets)
  local options = self.options
  self.panorama = options.light and options.light:lower():find("%.hdr$") and assets:panorama(options.light) or nil
  self:load(assets)
  self.light = self:chosen(self.lights, "light") or 1
  self.camera = self:chosen(self.subject.cameras, "camera") or 0
  self:play(self:chosen(self.subject.clips, "clip") or 1)
  if options.time and self.clip > 0 then
    self.subject.pose:seek(tonumber(options.time) or 0)
  end
  self.orbit = Orbit.new(math.rad(tonumber(options.yaw) or 0), math.rad(tonumber(options.pitch) or 0))
  self:frame()
end

---What was chosen stays chosen if it is still there, and the model stays where it was on the screen.
---@param assets corsac.Assets
function Viewer:reloaded(assets)
  local old, light = self.subject, self:lightName()
  local clip, camera, time = old.clips[self.clip], old.cameras[self.camera], old.pose and old.pose:time()
  self:load(assets)
  self.subject.center, self.subject.radius = old.center, old.radius
  self.light = find(self.lights, light) or 1
  self.camera = camera and find(self.subject.cameras, camera.name) or 0
  self:play(clip and find(self.subject.clips, clip.name) or (clip or not old.clips[1]) and 1 or 0)
  if self.clip > 0 then
    self.subject.pose:seek(time or 0)
  end
end

---@param input corsac.Input
---@param less string
---@param more string
---@return integer
local function stepOf(input, less, more)
  local function struck(key)
    return (input:wasPressed(key) or input:wasRepeated(key)) and 1 or 0
  end
  return struck(more) - struck(less)
end

---@param dt number
---@param input corsac.Input
function Viewer:animate(dt, input)
  local turn, step = stepOf(input, "up", "down"), stepOf(input, "left", "right")
  if turn ~= 0 then
    self:play(self.clip + turn)
  end
  self.paused = step ~= 0 or self.paused ~= input:wasPressed("space")
  local pose = self.subject.pose
  if pose and self.clip > 0 and step ~= 0 then
    pose:seek(pose:time() + step / 30)
  elseif pose and not self.paused then
    pose:update(dt)
  end
end

---@param dt number
---@param input corsac.Input
function Viewer:update(dt, input)
  if input:wasPressed("escape") then
    self:quit()
  end
  if input:wasPressed("f") then
    self:frame()
  end
  if self.orbit:follow(input, self.height) or input:wasPressed("f") then
    self.camera = 0
  elseif input:wasPressed("c") then
    self.camera = (self.camera + 1) % (#self.subject.cameras + 1)
  end
  self.light = input:wasPressed("l") and self.light % #self.lights + 1 or self.light
  self.physical = self.physical ~= input:wasPressed("p")
  self.bare = self.bare ~= input:wasPressed("h")
  self.exposure = math.min(math.max(self.exposure + stepOf(input, "-", "=") / 2, -24), 24)
  self:animate(dt, input)
end

---Grey surroundings that tint nothing, and a light that comes over the camera's left shoulder.
---@param yaw number
---@param shadows corsac.ShadowOptions
---@return corsac.Lighting
local function studio(yaw, shadows)
  local dir = { -math.sin(yaw - 0.7), -1.1, -math.cos(yaw - 0.7) }
  return {
    ambient = { 0.42, 0.42, 0.42 },
    lights = { { dir = dir, color = { 0.85, 0.85, 0.85 }, shadows = shadows } },
    fog = { color = { 0.42, 0.42, 0.42 }, near = 900, far = 1000 },
    sky = { middle = { 0.62, 0.62, 0.62 }, zenith = { 0.9, 0.9, 0.9 }, sun = { 0, 0, 0 }, glow = { 0, 0, 0 } },
  }
end

---@param draw corsac.Draw
---@param shadows corsac.ShadowOptions
function Viewer:lightUp(draw, shadows)
  local name, subject = self:lightName(), self.subject
  local lighting ---@type corsac.Lighting
  if name == "studio" then
    lighting = studio(self.orbit.yaw, shadows)
  elseif name == "noon" or name == "dusk" then
    lighting = corsac.sky.lighting(name, { shadows = shadows, physical = self.physical })
  elseif name == "lamps" then
    lighting = { ambient = { 0.2, 0.2, 0.2 }, lights = {} }
    local intensity = subject:lampIntensity()
    for _, lamp in ipairs(subject.pose:lights({ shadows = shadows, intensity = intensity })) do
      if not lamp.pos and #lighting.lights < 8 then
        table.insert(lighting.lights, lamp)
      end
    end
    local x, y, z, scale = subject:placement()
    draw:modelLights(subject.pose, x, y, z, scale, { shadows = true, intensity = intensity })
  else
    lighting = self.physical and { environment = { panorama = self.panorama } } or { ambient = { 1, 1, 1 } }
  end
  lighting.physical, lighting.exposure = self.physical, self.physical and self.exposure or nil
  draw:setLighting(lighting)
end

---@param draw corsac.Draw
function Viewer:draw(draw)
  local subject, width, height = self.subject, draw:viewSize()
  self.height = math.max(height, 1)
  local camera, distance = self.orbit:camera(math.max(width, 1) / self.height)
  if self.camera > 0 then
    draw:setModelCamera(subject.pose, subject.cameras[self.camera].name, subject:placement())
  else
    draw:setCamera(camera)
  end
  draw:setClearColor(0.13, 0.13, 0.14)
  self:lightUp(draw, { distance = distance + 2, split = 0, cascades = 4, size = 1024, filter = 1, normalBias = 2 })
  draw:setColor(1, 1, 1)
  subject:draw(draw)
  if not self.bare then
    drawPanel(draw, self)
  end
end

---@param path string
---@param ... string each as "name=value"
return function(path, ...)
  local options = {}
  for _, word in ipairs({ ... }) do
    local name, value = word:match("^(%a+)=(.*)$")
    options[name] = value
  end
  local viewer = { path = path, options = options, exposure = 0, physical = true, height = 1 }
  viewer.paused, viewer.bare = options.time ~= nil, options.bare ~= nil
  corsac.run(setmetatable(viewer, { __index = Viewer }), { title = path:match("[^/\\]*$"), msaa = 4 })
end
