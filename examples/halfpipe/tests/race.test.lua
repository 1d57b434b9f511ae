local Cup = require("race.cup")
local Race = require("race")
local corsac = require("corsac")
local courses = require("race.courses")
local test = require("corsac.test")

local ships, all = require("race.ships").load(), courses.load()

local function newCup(options)
  options.ships, options.chosen, options.seed = ships, options.chosen or { ships[1] }, 7
  return Cup.new(options)
end

local function courseOf(sections)
  local marks = "mark boost 512 -24 24\nmark charge 1024 -24 24\nmark hazard 2048 -24 24\n"
  return courses.new("test", corsac.track.parse("corsac-track 1\nproperty laps 2\n" .. marks .. sections))
end

-- Steps a race for some seconds, and gives how many events there were of each kind.
local function run(race, seconds)
  local counts = {}
  for _ = 1, seconds * 60 do
    race:step()
    for _, event in ipairs(race.events) do
      counts[event.kind] = (counts[event.kind] or 0) + 1
    end
  end
  return counts
end

-- A lone player with the throttle open, just after the start.
local function solo(sections, ship)
  local race = Race.new(courseOf(sections), { { ship = ship or ships[1], player = 1 } }, 1)
  race.players[1].controls.throttle = 1
  run(race, Race.countdown + 0.1)
  return race, race.players[1]
end

for _, course in ipairs(all) do
  test.it("computer drivers finish " .. course.name .. ", with the same result twice", function()
    local function result()
      local race = newCup({ courses = { course }, level = 3, demo = true }):newRace()
      local counts = run(race, 45)
      test.greater(counts.boost, 8)
      test.greater(counts.pad, 30)
      test.less(counts.wreck or 0, 4)
      race:runOut()
      local rows, moved = {}, 0
      for grid, racer in ipairs(race.racers) do
        test.equal(#racer.lapTimes, course.laps)
        test.near(racer.lapTimes[1] + racer.lapTimes[2] + racer.lapTimes[3], racer.time, 1e-9)
        test.truthy(racer.time > 55 and racer.time < 100, racer.time)
        test.greaterEqual(racer.time, race.ranking[math.max(racer.place - 1, 1)].time)
        rows[grid], moved = { racer.ship.name, racer.place, racer.time }, moved + (racer.place < grid and 1 or 0)
      end
      test.greater(moved, 1, "overtaking")
      return rows
    end
    test.deepEqual(result(), result())
  end)
end

test.it("a player who only holds the throttle is beaten by most rookies", function()
  local race = newCup({ courses = { all[1] }, level = 1 }):newRace()
  local player = race.players[1]
  player.controls.throttle = 1
  while not player.time do
    race:step()
  end
  test.greaterEqual(player.place, 6)
end)

test.it("thrust and boost from the back of the grid do not take the lead from rookies in ten seconds", function()
  for _, course in ipairs(all) do
    local race = newCup({ courses = { course }, level = 1 }):newRace()
    local player = race.players[1]
    run(race, Race.countdown - 0.3)
    player.controls.throttle, player.controls.boost = 1, true
    for _ = 1, 10 do
      run(race, 1)
      test.greaterEqual(player.place, 3, course.name)
    end
  end
end)

test.it("handling follows from the voxels", function()
  local wasp, bulwark = ships[2], ships[4]
  test.greater(bulwark.model.mass, 2 * wasp.model.mass)
  test.equal(#bulwark.engines, bulwark.model.glowCount)
  local function speeds(ship)
    local race, player = solo("straight 400", ship)
    run(race, 1)
    local early = player.speed
    run(race, 14)
    test.near(player.speed, ship.topSpeed, 1)
    return early, player.speed
  end
  local waspEarly, waspLate = speeds(wasp)
  local bulwarkEarly, bulwarkLate = speeds(bulwark)
  test.truthy(waspEarly > bulwarkEarly and waspLate < bulwarkLate)
  test.truthy(wasp.agility > bulwark.agility and wasp.armor < bulwark.armor)
end)

test.it("nobody moves before the countdown ends, and a late throttle gives a flying start", function()
  local entries = { { ship = ships[1], player = 1 }, { ship = ships[1], player = 2 } }
  local race = Race.new(courseOf("straight 400"), entries, 1)
  local early, late = unpack(race.players)
  early.controls.throttle = 1
  test.deepEqual(run(race, Race.countdown - 0.2), { count = 3 })
  test.equal(early.speed, 0)
  late.controls.throttle = 1
  test.deepEqual(run(race, 1.2), { go = 1, launch = 1 })
  test.deepEqual({ late.place, early.place }, { 1, 2 })
end)

test.it("boost spends energy but never all of it, and a strip gives it back", function()
  local race, player = solo("straight 130\nstraight 200\nput charge for 190")
  player.controls.boost = true
  test.equal(run(race, 0.1).boost, nil)
  race.time = Race.warmUp
  run(race, 3)
  test.near(player.energy, 0.4, 0.01)
  test.greater(player.speed, 1.3 * player.ship.topSpeed)
  test.equal(run(race, 4).boost, nil)
  test.truthy(player.energy > 0 and player.energy < 0.05 and not player.boosting)
  player.controls.boost = false
  run(race, 5)
  test.equal(player.energy, 1)
end)

test.it("a pad boosts for nothing", function()
  local race, player = solo("straight 400\nput boost after 60 for 2")
  local fastest = 0
  for _ = 1, 600 do
    race:step()
    fastest = math.max(fastest, player.speed)
  end
  test.greater(fastest, 1.2 * player.ship.topSpeed)
  test.equal(player.energy, 1)
end)

test.it("rails and hazards wreck a ship, which comes back on the road", function()
  for sections, steer in pairs({ ["straight 400"] = 1, ["straight 400\nput hazard for 400"] = 0 }) do
    local race, player = solo(sections)
    player.controls.steer, player.energy = steer, 0.1
    test.match(run(race, 4), { wreck = 1, respawn = 1 })
    test.greater(player.energy, 0.3)
  end
end)

test.it("a ship that falls through a gap comes back beyond it", function()
  local race, player = solo("straight 4\nstraight 20 type 0\nstraight 400")
  test.match(run(race, 5), { wreck = 1, respawn = 1 })
  test.greater(player.along, 24 * 64)
  test.near(player.lift, 3, 0.5)
end)

test.it("a course with no floor to come back on does not hang the game", function()
  test.greater(run(solo("straight 20 type 27"), 5).respawn, 0)
end)

test.it("a course's laps must be a count", function()
  for _, laps in ipairs({ "0", "2.5", "five" }) do
    local road = corsac.track.parse("corsac-track 1\nproperty laps " .. laps .. "\nstraight 9")
    test.includes(select(2, pcall(courses.new, "mine", road)), "mine: the property laps must be")
  end
end)

test.it("a Grand Prix adds up points, and its leader starts last", function()
  local short = courseOf("straight 40")
  local cup = newCup({ chosen = { ships[3], ships[3] }, courses = { short, short }, level = 2 })
  for round = 1, 2 do
    cup.round = round
    local race = cup:newRace()
    test.equal(race.racers[8].ship, cup.standings[1].ship)
    race:runOut()
    cup:score(race)
    local total = 0
    for _, standing in ipairs(cup.standings) do
      total = total + standing.points
      if standing.player then
        test.equal(standing.gained, ({ 10, 8, 6, 5, 4, 3, 2, 1 })[race.players[standing.player].place])
      end
    end
    test.equal(total, 39 * round)
  end
end)
