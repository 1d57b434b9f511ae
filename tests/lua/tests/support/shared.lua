-- Other people's test files, which live beside the repository rather than in it.

local test = require("corsac.test")

local shared = {}

local folder = "../../../shared/assets"

shared.present = os.execute("test -d " .. folder) == 0

-- Like test.it, but skips where the files are absent.
shared.it = test.skipIf(not shared.present, "../shared/assets is absent")

function shared.path(name)
  return folder .. "/" .. name
end

function shared.read(name)
  local file = assert(io.open(shared.path(name), "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

return shared
