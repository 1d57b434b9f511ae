-- Saves whose names Windows reserves or folds, and writers that are killed.

local command = require("tests.support.command")
local storage = require("corsac").storage
local system = require("tests.support.system")
local test = require("corsac.test")

test.it("keeps apart names that differ only in letter case, and takes the names of Windows' devices", function()
  local names = { "COM1", "Slot", "aux", "con.old", "nul", "slot", "Été", "été" }
  for _, name in ipairs(names) do
    test.falsy(storage.exists(name), name)
    storage.save(name, { name })
  end
  test.deepEqual(storage.list(), names)
  for _, name in ipairs(names) do
    test.deepEqual(storage.load(name), { name })
    test.truthy(storage.remove(name))
    test.equal(storage.load(name), nil)
  end
  test.deepEqual(storage.list(), {})
end)

system.onLinux("a file named after a device")("opens a save that 0.1.0 gave such a name", function()
  storage.save("plain", { 1 })
  assert(os.rename(storage.folder() .. "/plain.json", storage.folder() .. "/prn.json"))
  test.deepEqual(storage.load("prn"), { 1 })
  test.truthy(storage.remove("prn"))
end)

test.it("keeps apart identities that differ only in letter case", function()
  for _, identity in ipairs({ "Fox", "fox", "prn" }) do
    storage.setIdentity(identity)
    test.equal(storage.load("slot"), nil, identity)
    storage.save("slot", { identity })
  end
  storage.setIdentity("fox")
  test.deepEqual(storage.load("slot"), { "fox" })
end)

test.it("has a whole save after two writers race and are killed", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage, letter = require("corsac").storage, ...
      storage.setIdentity("race")
      while letter do
        storage.save("slot", { letter:rep(100000) })
        io.open(letter, "w"):close()
      end
      local text = storage.load("slot")[1]
      print(text == text:sub(1, 1):rep(100000), unpack(storage.list()))
    ]],
  })
  local script = [[
    for round in 1 2 3; do
      rm -f a b
      "$0" . -- a & first=$!
      "$0" . -- b & second=$!
      until [ -e a ] && [ -e b ]; do kill -0 $first $second; sleep 0.02; done
      kill -9 $first $second
      wait
      "$0" .
    done
  ]]
  local options = { program = "sh", folder = folder, env = { XDG_DATA_HOME = folder } }
  test.match(command.run({ "-ec", script, command.program }, options), { stdout = ("true\tslot\n"):rep(3) })
end)
