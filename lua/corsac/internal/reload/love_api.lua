-- Live reload of what uses LÖVE's API. The game's files write into the tables of `love` as they do into the globals,
-- and what their top levels do through it goes through the journal.

local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")
local outside = require("corsac.internal.reload.outside")

---For each module, the pattern of the functions that are not called again, and the classes none of whose methods are.
---Images, fonts and the like are made again, as Corsac's are, since they must follow their files.
local kept = {
  ["love.audio"] = { ".", "Source" },
  ["love.event"] = { "." },
  ["love.filesystem"] = { "^write$ ^append$ ^remove$ ^createDirectory$ mount$ ^setIdentity$" },
  ["love.graphics"] = { "^setBackgroundColor$ ^present$" },
  ["love.joystick"] = { "." },
  ["love.keyboard"] = { "." },
  ["love.math"] = { "andom$ ^randomNormal$ RandomS" },
  ["love.mouse"] = { "." },
  ["love.physics"] = {
    ".", "World", "Body", "Fixture", "CircleShape", "PolygonShape", "EdgeShape", "ChainShape", "DistanceJoint",
    "FrictionJoint", "GearJoint", "MotorJoint", "MouseJoint", "PrismaticJoint", "PulleyJoint", "RevoluteJoint",
    "RopeJoint", "WeldJoint", "WheelJoint",
  },
  ["love.system"] = { "." },
  ["love.thread"] = { ".", "Thread", "Channel" },
  ["love.timer"] = { "." },
  ["love.window"] = { "^set ^update ^show mize$ ^restore$ ^close$" },
}

---A source that a top level no longer makes falls silent, and its body, fixture or joint goes.
---@param made any
local function discard(made)
  if fields.kept[made] and made.stop then
    pcall(made.stop, made)
  elseif fields.kept[made] and made.destroy then
    pcall(made.destroy, made)
  end
end

local function note(made)
  if type(made) == "userdata" then
    fields.kept[made] = true
  end
end

---@param owner table
---@param prefix string
---@param patterns string
local function wrapAll(owner, prefix, patterns)
  for name, value in pairs(fields.copy(owner)) do
    local isKept = false
    for pattern in patterns:gmatch("%S+") do
      isKept = isKept or type(value) == "function" and name:find("^%a") and name:find(pattern)
    end
    if isKept and prefix == "love.filesystem." then
      outside.wrapWriting(owner, name, prefix .. name)
    elseif isKept then
      outside.wrap(owner, name, prefix .. name, name:find("^new") and { after = note, undo = discard } or nil)
    end
  end
end

---@param name string
---@param module any
return function(name, module)
  local rule = kept[name]
  if rule then
    wrapAll(module, name .. ".", rule[1])
    for index = 2, #rule do
      wrapAll(debug.getregistry()[rule[index]] or {}, rule[index] .. ":", ".")
    end
  end
  if name == "love.filesystem" then
    outside.wrapReading(module, "read", "love.filesystem.read")
  end
  if name == "love" or name:find("^love%.%a+$") then
    history.share(module)
  end
end
