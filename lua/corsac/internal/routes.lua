-- Lets replays and live reload see which files a game uses through Lua's own library, and put others in their place.

local errors = require("corsac.internal.errors")

local routes = {}

---@alias corsac.internal.FileAccess "read" | "write" | "append" | "remove"
---Gives the path to use in place of the game's.
---@alias corsac.internal.Route fun(path: string, access: corsac.internal.FileAccess): string

---Puts the game's path back into a failed call's message.
---@param path string
---@param real string
local function naming(path, real, result, ...)
  local problem, code = ...
  if result == nil and type(problem) == "string" and real ~= path then
    return nil, problem:gsub(real:gsub("%p", "%%%0"), (path:gsub("%%", "%%%%"))), code
  end
  return result, ...
end

---@param route corsac.internal.Route
local function routeIo(route)
  local open = io.open
  rawset(io, "open", function(path, mode)
    if type(path) ~= "string" then
      return open(path, mode)
    end
    local letters = type(mode) == "string" and mode or "r"
    local access = letters:find("^w") and "write" or letters:find("[a+]") and "append" or "read"
    if access == "append" and letters:find("+", 1, true) then
      route(path, "read")
    end
    local real = route(path, access)
    if real == path then
      return open(path, mode)
    end
    return naming(path, real, open(real, mode))
  end)

  for name, access in pairs({ lines = "read", input = "read", output = "write" }) do
    local original = io[name]
    rawset(io, name, function(...)
      local path = ...
      if type(path) ~= "string" then
        return original(...)
      end
      local real = route(path, access)
      if real ~= path and access == "read" then
        local file, problem = naming(path, real, open(real))
        if file then
          file:close()
        else
          errors.raise(problem)
        end
      end
      return original(real, select(2, ...))
    end)
  end
end

---@param route corsac.internal.Route
local function routeOs(route)
  local remove, rename = os.remove, os.rename
  rawset(os, "remove", function(path)
    if type(path) ~= "string" then
      return remove(path)
    end
    local real = route(path, "remove")
    return naming(path, real, remove(real))
  end)
  rawset(os, "rename", function(from, to)
    if type(from) ~= "string" or type(to) ~= "string" then
      return rename(from, to)
    end
    route(from, "read")
    local real = route(from, "remove")
    return naming(from, real, rename(real, route(to, "remove")))
  end)
end

---Makes `loadfile` and `dofile` find a file wherever `io.open` does at this moment.
function routes.loadThroughOpen()
  local open, original = io.open, loadfile
  local function loadFile(path, ...)
    if type(path) ~= "string" then
      return original(path, ...)
    end
    local file, problem = open(path, "rb")
    if not file then
      return nil, "cannot open " .. problem
    end
    local source, cause = file:read("*a")
    file:close()
    if not source then
      return nil, ("cannot read %s: %s"):format(path, cause)
    end
    return load(source, "@" .. path, ...)
  end
  rawset(_G, "loadfile", loadFile)
  rawset(_G, "dofile", function(path)
    local chunk, problem = loadFile(path)
    return (chunk or error(problem, 0))()
  end)
end

---What comes from a command, a device or the terminal cannot be read beforehand, so each read must be kept by itself.
---@param read fun(name: string, original: function, file: file*, ...: any): ... stands in for a stream's `read`
---@return fun(name: string, file: file*?, ...: any): ... mark makes a file a stream, and gives it and the rest back
function routes.interceptStreams(read)
  local names = setmetatable({ [io.stdin] = "stdin" }, { __mode = "k" })
  local methods, input, readInput = getmetatable(io.stdin).__index, io.input, io.read
  local original, lines = methods.read, methods.lines
  function methods.read(file, ...)
    if names[file] then
      return read(names[file], original, file, ...)
    end
    return original(file, ...)
  end
  function methods.lines(file, ...)
    if not names[file] or ... then
      return lines(file, ...)
    end
    return function()
      return file:read()
    end
  end
  rawset(io, "read", function(...)
    if names[input()] then
      return input():read(...)
    end
    return readInput(...)
  end)
  return function(name, file, ...)
    if file then
      names[file] = name
    end
    return file, ...
  end
end

---@param route corsac.internal.Route
function routes.install(route)
  routeIo(route)
  routes.loadThroughOpen()
  routeOs(route)
end

return routes
