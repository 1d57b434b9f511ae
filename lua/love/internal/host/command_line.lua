-- love.arg and love.path, with which LÖVE reads its command line. Games' own love.run use them.

---@param love love
return function(love)
  local path = {}
  love.path = path

  function path.normalslashes(name)
    return name:gsub("\\", "/")
  end

  function path.endslash(name)
    return name:find("/$") and name or name .. "/"
  end

  function path.abs(name)
    return (name:find("^[/\\]") or name:find("^%a:")) ~= nil
  end

  function path.getFull(name)
    if not path.abs(name) then
      name = (path.endslash((love.filesystem.getWorkingDirectory():gsub("\\", "/"))) .. name):gsub("/%.$", "")
    end
    return (name:gsub("\\", "/"))
  end

  function path.leaf(name)
    return name:match("[^/\\]*$")
  end

  local line = { options = { console = { a = 0 }, fused = { a = 0 }, game = { a = 1 } }, optionIndices = {} }
  love.arg = line

  function line.getLow(words)
    local lowest = math.huge
    for index in pairs(words) do
      lowest = math.min(lowest, index)
    end
    return words[lowest], lowest
  end

  ---Takes an option's arguments, the first of which is `arg[first]`.
  function line.parseOption(option, first)
    option.set, option.arg = true, option.a > 0 and { unpack(arg, first, first + option.a - 1) } or nil
    for index = first, first + option.a - 1 do
      line.optionIndices[index] = true
    end
    return option.a
  end

  ---Corsac has found the game already, and it is the first word unless it is packed.
  function line.parseOptions()
    if not line.options.game.set then
      line.parseOption(line.options.game, 1)
    end
    for index, word in ipairs(arg) do
      local option = line.options[word:match("^%-%-(.+)")]
      if option and not option.set then
        line.optionIndices[index] = true
        line.parseOption(option, index + 1)
      end
    end
  end

  function line.parseGameArguments(words)
    local _, lowest = line.getLow(words)
    local own, count = {}, lowest
    for index = lowest, #words do
      if not line.optionIndices[index] then
        own[count], count = words[index], count + 1
      end
    end
    return own
  end
end
