function love.conf(t)
  t.window.title = "A game for LÖVE over a planet"
  t.window.width, t.window.height, t.window.resizable = 960, 540, true
end
