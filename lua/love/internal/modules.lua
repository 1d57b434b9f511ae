-- The names of LÖVE's modules.

local modules = {
  ---Those that conf.lua may turn off, in the order in which they start.
  optional = {
    "data", "thread", "timer", "event", "keyboard", "joystick", "mouse", "touch", "sound", "system", "audio", "image",
    "video", "font", "window", "graphics", "math", "physics",
  },
  ---@type table<any, true>
  isModule = { filesystem = true },
}

for _, name in ipairs(modules.optional) do
  modules.isModule[name] = true
end

return modules
