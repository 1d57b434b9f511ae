function love.conf(config)
  for i = 2, #arg do
    config.modules[arg[i]] = false
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
