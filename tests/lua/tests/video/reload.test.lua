local command = require("tests.support.command")
local test = require("corsac.test")
local watch = require("tests.support.watch")

local files = {
  ["counter.ogv"] = command.read("tests/video/counter.ogv"),
  ["odd.ogv"] = command.read("tests/video/odd.ogv"),
  ["short.ogg"] = command.read("tests/love/tones.ogg"),
  ["long.ogg"] = command.read("../../examples/audio/theme.ogg"),
}

test.it("a saved video goes on from the same time, unless it is damaged or of another size", function()
  watch.play(files, function(driver, t)
    local whole = driver.read("counter.ogv")
    driver.write("film.ogv", whole)
    local video = driver.assets:video("film.ogv")
    video:seek(0.5)
    driver.saveBad("film.ogv", whole:sub(1, -20), "it is cut short")
    driver.saveBad("film.ogv", driver.read("odd.ogv"), "has changed")
    t.deepEqual({ video:time(), video:duration() }, { 0.5, 2 })
    driver.save("film.ogv", whole:sub(1, whole:match(".*()OggS") - 1))
    t.less(video:duration(), 2)
    t.deepEqual({ video:time(), video:texture().width }, { 0.5, 32 })
  end)
end)

test.it("a saved file replaces the sound of LÖVE's sources and of their clones", function()
  watch.play(files, function(driver, t)
    driver.write("tune.ogg", driver.read("short.ogg"))
    local source = require("love.audio").newSource("tune.ogg", "static"):clone()
    source:setLooping(true)
    source:play()
    t.less(source:getDuration(), 2)
    driver.save("tune.ogg", driver.read("long.ogg"))
    t.greater(source:getDuration(), 3)
    t.equal(source:isPlaying(), true)
  end)
end)
