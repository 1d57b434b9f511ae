-- What the build runs: main.lua GENERATOR LUA OUTPUT INCLUDES FILE...
--
-- GENERATOR is this folder, FILEs are relative to the folder LUA, and INCLUDES lists the folders of headers with ";"
-- between them. It writes OUTPUT/{lua,bytecode}/FILE and OUTPUT/SUBJECT.cpp, but leaves alone those that are current.

local generator, folder, output, includes = ...
package.path = generator .. "/?.lua"

local function read(path)
  local file = io.open(path, "rb")
  return file and file:read("*a"), file and file:close()
end

local function write(path, bytes)
  local file = assert(io.open(output .. "/" .. path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local function update(path, bytes)
  if read(output .. "/" .. path) ~= bytes then
    write(path, bytes)
  end
end

local files, used = {}, {}
for i, file in ipairs({ select(5, ...) }) do
  files[i] = { file = file, source = assert(read(folder .. "/" .. file)) }
end

local function readHeader(name)
  for include in includes:gmatch("[^;]+") do
    local text = read(include .. "/" .. name)
    if text then
      table.insert(used, ((include .. "/" .. name):gsub(" ", "\\ ")))
      return text
    end
  end
  error(("there is no header <%s>"):format(name), 0)
end

local lua, cpp = require("generate")(files, readHeader)
for file, source in pairs(lua) do
  update("lua/" .. file, source)
  -- "d" makes the bytecode the same on every run.
  update("bytecode/" .. file, string.dump(assert(loadstring(source, "=corsac/" .. file)), "d"))
end
for subject, source in pairs(cpp) do
  update(subject .. ".cpp", source)
end
write("stamp.d", ("%s/stamp: %s\n"):format(output:gsub(" ", "\\ "), table.concat(used, " ")))
write("stamp", "")
