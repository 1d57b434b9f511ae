-- Files, workers and hosts under live reload.

local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("a top level that runs again does not write, start or listen again", function()
  watch.play({
    ["m.lua"] = [[
      local corsac = require("corsac")
      local m = { runs = (tonumber((corsac.files.read("runs"))) or 0) + 1, speed = 1 }
      corsac.files.write("runs", tostring(m.runs))
      corsac.files.append("log", "x")
      m.out = corsac.threads.channel()
      m.out:push("once")
      m.worker = corsac.threads.startFromString("(...):push('started')", m.out)
      m.host = corsac.net.listen("127.0.0.1", 0)
      m.port = m.host:port()
      m.raw = require("enet").host_create("127.0.0.1:0")
      return m
    ]],
  }, function(driver, t)
    local m, files = require("m"), require("corsac").files
    local host, port, raw = m.host, m.port, m.raw
    driver.edit("m.lua", "speed = 1", "speed = 2")
    m.worker:wait()
    t.deepEqual({ m.speed, m.runs, files.read("runs"), files.read("log"), m.out:count() }, { 2, 1, "1", "x", 2 })
    t.truthy(m.host == host and m.port == port and m.raw == raw)
  end)
end)

test.it("a mounted folder's files are reloaded", function()
  watch.play({
    ["m.lua"] = 'require("corsac").files.mount("mod") return require("extra")',
    ["mod/extra.lua"] = "return { speed = 1 }",
  }, function(driver, t)
    driver.edit("mod/extra.lua", "1", "2")
    t.equal(require("extra").speed, 2)
  end)
end)

test.it("an endless worker starts again when its file or its module is saved", function()
  watch.play({
    ["w.lua"] = "(...):push('a' .. require('part')) while true do end",
    ["part.lua"] = "return 1",
  }, function(driver, t)
    local threads = require("corsac").threads
    local out = threads.channel()
    threads.start("w.lua", out)
    t.equal(out:wait(), "a1")
    driver.edit("w.lua", "'a'", "'b'")
    t.equal(out:wait(), "b1")
    driver.edit("part.lua", "1", "2")
    t.equal(out:wait(), "b2")
  end)
end)
