local both = require("tests.support.both")

both.test("the version", [[
  case("numbers", love.getVersion)
  case("fields", function()
    return love._version, love._version_major, love._version_minor, love._version_revision, love._version_codename,
      love._version_compat, love._os
  end)
  for _, version in ipairs({ "11.0", "11.4", "11.5", "11.3.0", "11.3.1", "11", "0.10.2", "12.0", "" }) do
    case(version, function() return love.isVersionCompatible(version) end)
  end
  case("in numbers", function()
    local compatible = love.isVersionCompatible
    return compatible(11, 2), compatible(11, 2, 0), compatible(11, 2, 1), compatible(0, 10, 2), fails(compatible, 11)
  end)
  case("deprecation", function()
    local before = love.hasDeprecationOutput()
    love.setDeprecationOutput(false)
    return before, love.hasDeprecationOutput(), fails(love.setDeprecationOutput)
  end)
]])
