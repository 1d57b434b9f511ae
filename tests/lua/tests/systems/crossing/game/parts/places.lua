local places, last = {}, 0

function places.next(aim)
  last = last + (aim - last) / math.sqrt(2)
  return last
end

return places
