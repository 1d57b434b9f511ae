function love.conf(config)
  config.window = false
  for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    config.modules[unused] = false
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
