-- Wording that both looks share.

local text = {}

---@param seconds? number
---@return string as in "1:07.25"
function text.time(seconds)
  if not seconds then
    return "-:--.--"
  end
  local hundredths = math.floor(math.max(seconds, 0) * 100)
  return ("%d:%02d.%02d"):format(hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
end

---@param place integer 1 to 8
---@return string
function text.suffix(place)
  return ({ "st", "nd", "rd" })[place] or "th"
end

---@param place? integer
---@return string
function text.place(place)
  return place and place .. text.suffix(place) or ""
end

---What is in the middle of a player's view now, and for how long it has been.
---@param racing halfpipe.Racing
---@param racer halfpipe.Racer
---@return string? title, string? detail, number age
function text.notice(racing, racer)
  local now, notice = racing.race.time, racing.notices[racer.player]
  if now < -3 then
    return racing.race.course.name, racing.race.course.laps .. " laps", now + racing.race.countdown
  elseif now < 0 then
    return tostring(math.ceil(-now)), nil, now % 1
  elseif notice and now < notice.time + notice.lasts then
    return notice.title, notice.detail, now - notice.time
  elseif now < 1 then
    return "Go!", nil, now
  elseif racing.deadline - now < 10 then
    return "Hurry!", tostring(math.ceil(math.max(racing.deadline - now, 0))), 1
  end
  return nil, nil, 0
end

---What is filling or draining a racer's energy.
---@param racer halfpipe.Racer
---@return string
function text.energy(racer)
  return racer.cold and "Warming up"
    or racer.charging and "Charging"
    or racer.boosting and "Boost"
    or racer.carving and "Carving"
    or racer.draft > 0.5 and "Slipstream"
    or racer.energy < 0.2 and "Low energy"
    or "Energy"
end

return text
