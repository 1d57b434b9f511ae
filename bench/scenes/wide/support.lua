-- What the scenes of single features share, and the list that they are added to.

local random = math.random

local scenes = {}

-- `setup(job)` makes the data that both sides share. `corsac(data, draw, assets, job)` and `love(data, job)` each give
-- the function that draws a frame.
local function add(scene, setup, corsac, loveSide)
  scene.ratio = 1
  function scene.corsac(job, draw, assets)
    return corsac(setup(job), draw, assets, job)
  end
  scene.love = {
    {
      name = scene.idiom,
      make = function(job)
        return loveSide(setup(job), job)
      end,
    },
  }
  table.insert(scenes, scene)
end

-- Gives a setup for a list of what `make(x, y, index)` gives at random places.
local function scattered(make)
  return function(job)
    local list = {}
    for i = 1, job.count do
      list[i] = make(math.floor(random() * job.width), math.floor(random() * job.height), i)
    end
    return list
  end
end

local function each(list, body)
  return function()
    for _, item in ipairs(list) do
      body(item)
    end
  end
end

local places = scattered(function(x, y)
  return { x = x, y = y, angle = 6 * random(), size = 4 + 6 * random() }
end)

-- For work that draws nothing. Each side draws a bar as long as a mean that both should find.
local function calculated(name, title, count, idiom, corsac, loveSide)
  local function frame(job, compute, rect)
    return function()
      rect(10, 10, math.floor(100.5 + compute(job.count)), 50)
    end
  end
  add({ name = name, title = title, count = count, idiom = idiom }, function() end, function(_, draw, assets, job)
    return frame(job, corsac(require("corsac"), assets), function(...)
      draw:rect(...)
    end)
  end, function(_, job)
    return frame(job, loveSide(), function(...)
      love.graphics.rectangle("fill", ...)
    end)
  end)
end

local function meanOf(sample)
  return function(count)
    local sum = 0
    for i = 1, count do
      sum = sum + sample(i)
    end
    return sum / count
  end
end

return {
  scenes = scenes,
  add = add,
  scattered = scattered,
  places = places,
  each = each,
  calculated = calculated,
  meanOf = meanOf,
}
